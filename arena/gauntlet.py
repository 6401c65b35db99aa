"""The gauntlet: nine fixed matches, whose mean score is the one number to report."""

import contextlib
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np
from pydantic import BaseModel, Field

from ..agents.user_classes import BotError
from ..configs.files import fill_form, is_vacant
from ..configs.games import load_game
from ..play.match import fair_seats, play_on
from ..play.players import PlayerSource, find_player
from ..play.seat.records.names import counted
from ..sim.checksum import RULES_VERSION
from ..sim.errors import InputError
from .contests import statistics
from .contests.plan import Contest, Row
from .measuring import plan_contest
from .results.reading import Interval, read_result
from .results.summary import Summary, map_scores
from .results.writing import ResultFolder

VERSION = 1  # other matches would be another version
USUAL_MAPS = 100
GAUNTLET = "gauntlet.json"
TRIAL_TURNS = 2


class Bout(NamedTuple):
    game: str
    rival: str
    difficulty: int = 3

    @property
    def folder(self) -> str:
        return f"{self.game}-{self.rival}"


BOUTS = (
    Bout("duel", "classic"),
    Bout("duel", "skirmish-rush"),
    Bout("duel", "marshal"),
    Bout("islands", "skirmish-naval"),
    Bout("islands", "marshal"),
    Bout("alliance", "marshal"),
    Bout("modern", "marshal"),
    Bout("world", "classic", 4),
    Bout("world", "marshal"),
)


def plan_gauntlet(source: PlayerSource, maps: int, greedy: bool) -> list[Contest]:
    """A contest for each of `BOUTS`. A player that cannot play one of them is refused now."""
    player = find_player(source, greedy)
    if player.policy and not player.policy.fog:
        raise InputError(f"the gauntlet is played with fog, and {player.name} was trained without")
    contests = [
        plan_contest(
            "evaluate", load_game(bout.game, difficulty=bout.difficulty), [player], bout.rival, 0, maps, greedy
        )
        for bout in BOUTS
    ]
    for contest in {contest.spec.name: contest for contest in contests}.values():
        try:
            play_on([contest.deal(0, 0, fair_seats(contest.spec, 0)[0])], TRIAL_TURNS)
        except (InputError, BotError) as error:
            raise InputError(f"{player.name} cannot play the gauntlet's game '{contest.spec.name}': {error}") from None
    return contests


def check_folder(folder: Path, contests: Sequence[Contest]) -> None:
    """Before any game is played: it must be empty, or hold a part of this very gauntlet."""
    if not is_vacant(folder) and not any((folder / bout.folder).is_dir() for bout in BOUTS):
        raise InputError(f"{folder} is not empty: choose another --out")
    for bout, contest in zip(BOUTS, contests, strict=True):
        if (folder / bout.folder).is_dir():
            ResultFolder(folder / bout.folder, contest)


def summarize_gauntlet(contests: Sequence[Contest], results: Sequence[tuple[Summary, list[Row]]]) -> Summary:
    """Matches share their seeds, and some their maps, so the sample is a seed's mean over all nine."""
    by_seed = np.mean([map_scores(rows) for _, rows in results], axis=0)
    summaries = [summary for summary, _ in results]
    player, maps = contests[0].players[0].name, len(by_seed)
    matches = [
        {**bout._asdict(), **{key: summary[key] for key in ("score", "interval", "even", "wins", "draws", "losses")}}
        for bout, summary in zip(BOUTS, summaries, strict=True)
    ]
    notes = []
    if maps != USUAL_MAPS:
        notes.append(f"Each match had {counted(maps, 'map')}. The score to report is that on {USUAL_MAPS}.")
    notes += dict.fromkeys(note for summary in summaries for note in summary["notes"] if note.startswith(player))
    score, (low, high) = fmean(match["score"] for match in matches), statistics.score_interval(by_seed)
    return {
        "version": VERSION,
        "player": player,
        "maps": maps,
        "score": score,
        "interval": [low, high],
        "matches": matches,
        "verdict": f"{player} scores {score:.3f} [{low:.3f}, {high:.3f}] on version {VERSION} of the gauntlet.",
        "play": summaries[0]["play"],
        "rules_version": RULES_VERSION,
        "conditions": [_pooled([summary["conditions"][0] for summary in summaries])],
        "notes": notes,
    }


def _pooled(conditions: list[dict[str, Any]]) -> dict[str, Any]:
    with contextlib.suppress(KeyError, ZeroDivisionError):  # only a policy has actions
        actions = sum(entry["actions"] for entry in conditions)
        masked = sum(entry["actions"] * entry["masked_share"] for entry in conditions)
        return conditions[0] | {"actions": actions, "masked_share": masked / actions}
    return conditions[0]


class _Match(BaseModel):
    game: str = Field(pattern=r"^[a-z-]+$")
    rival: str = Field(pattern=r"^[a-z-]+$")
    difficulty: int
    score: float
    interval: Interval
    even: float
    wins: int
    draws: int
    losses: int


class _Gauntlet(BaseModel):
    version: int
    player: str
    maps: int
    score: float
    interval: Interval
    matches: list[_Match]
    verdict: str
    rules_version: int
    conditions: list[dict[str, Any]] = Field(min_length=1)
    notes: list[str]


def read_gauntlet(path: Path) -> Summary:
    """As it was measured, in any release."""
    stored = read_result(path, "gauntlet")
    rules_version = fill_form(_Gauntlet, stored, f"{path} is damaged").rules_version
    summary = {key: value for key, value in stored.items() if key not in ("kind", "format", "hegemon")}
    if rules_version != RULES_VERSION:
        summary["notes"].append(f"This was measured under version {rules_version} of the rules, not {RULES_VERSION}.")
    return summary
