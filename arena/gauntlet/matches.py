"""Which matches the gauntlet has, and setting them up."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ...agents.user_classes import BotError
from ...configs.files import is_vacant
from ...configs.games import load_game
from ...play.match import fair_seats, play_on
from ...play.players import PlayerSource
from ...sim.errors import InputError
from ...sim.game import EVEN_DIFFICULTY
from ..contests.methods import find_method
from ..contests.plan import Contest
from ..measuring import plan_contest
from ..results.reading import PLAN
from ..results.writing import ResultFolder

VERSION = 2  # other matches would be another version
USUAL_MAPS = 100
TRIAL_TURNS = 2


class Bout(NamedTuple):
    """A match of the gauntlet. `Match` is the name of a single game."""

    game: str
    rival: str
    difficulty: int = EVEN_DIFFICULTY

    @classmethod
    def of(cls, match: Mapping[str, Any]) -> "Bout":
        return cls(match["game"], match["rival"], match["difficulty"])

    @property
    def folder(self) -> str:
        return f"{self.game}-{self.rival}"

    @property
    def opposition(self) -> str:
        return self.rival + ("" if self.difficulty == EVEN_DIFFICULTY else f" at difficulty {self.difficulty}")

    def __str__(self) -> str:
        return f"{self.game} against {self.opposition}"


BOUTS = (
    Bout("ages", "classic"),
    Bout("ages", "marshal-war"),
    Bout("ages", "marshal-growth"),
    Bout("ages", "marshal-space"),
    Bout("ages", "marshal"),
    Bout("duel", "skirmish-rush"),
    Bout("duel", "marshal"),
    Bout("islands", "skirmish-naval"),
    Bout("islands", "marshal"),
    Bout("alliance", "marshal"),
    Bout("world", "classic", 4),
    Bout("world", "marshal"),
)
RIVALS = tuple(dict.fromkeys(bout.rival for bout in BOUTS))
SIDES = {"ages": 2, "duel": 2, "islands": 2, "alliance": 2, "world": 7}


def plan_gauntlet(sources: Sequence[PlayerSource], maps: int, greedy: bool) -> list[Contest]:
    """A contest for each of `BOUTS`. A player that cannot play one of them is refused now."""
    method = find_method(sources, greedy)
    for player in method.players:
        if player.policy and not player.policy.fog:
            raise InputError(f"the gauntlet is played with fog, and {player.name} was trained without")
    contests = [
        plan_contest(
            "evaluate", load_game(bout.game, difficulty=bout.difficulty), [method], bout.rival, 0, maps, greedy
        )
        for bout in BOUTS
    ]
    for contest in {contest.spec.name: contest for contest in contests}.values():
        _try_out(contest)
    return contests


def _try_out(contest: Contest) -> None:
    for pairing, player in enumerate(contest.players[:-1]):
        try:
            play_on([contest.deal(pairing, 0, fair_seats(contest.spec, 0)[0])], TRIAL_TURNS)
        except (InputError, BotError) as error:
            raise InputError(f"{player.name} cannot play the gauntlet's game '{contest.spec.name}': {error}") from None


def is_begun(folder: Path) -> bool:
    return any((folder / bout.folder / PLAN).is_file() for bout in BOUTS)


def check_folder(folder: Path, contests: Sequence[Contest]) -> None:
    """Before any game is played: it must be empty, or hold a part of this very gauntlet."""
    if not is_vacant(folder) and not any((folder / bout.folder).is_dir() for bout in BOUTS):
        raise InputError(f"{folder} is not empty: choose another --out")
    for bout, contest in zip(BOUTS, contests, strict=True):
        ResultFolder(folder / bout.folder, contest)
