"""The command that plays a tournament's game again."""

import shlex
from dataclasses import dataclass
from pathlib import Path

from ...arena.results.reading import GAME, Result
from ...configs.files import packaged_names
from ...configs.games import load_game
from ...play.match import SELF
from ...sim.checksum import RULES_VERSION
from ..premise import Premise, most_of


@dataclass(frozen=True)
class Rematch:
    sides: list[tuple[int, ...]]
    ally: str
    options: list[str]

    def command(self, *players: str) -> str:
        """The first player takes seat 0."""
        seated = {
            seat: player if self.ally == SELF or seat == side[0] else self.ally
            for player, side in zip(players, self.sides, strict=True)
            for seat in side
        }
        return shlex.join(["hegemon", "play", *(seated[seat] for seat in sorted(seated)), *self.options])


def rematch_of(folder: Path, result: Result, premise: Premise | None) -> Rematch | None:
    """On the first map. None, if today's Hegemon cannot play that very game."""
    if premise is None or result.plan.rules_version != RULES_VERSION or not (game := _game(folder, result, premise)):
        return None
    sides = premise.sides()
    flags = ["--greedy"] * (result.summary["play"] == "greedy") + ["--as-tournament"] * (sum(map(len, sides)) > 2)
    options = [*game, *flags, "--record", "game.replay", "--seed", str(result.plan.first_seed)]
    return Rematch(sides, result.summary.get("ally", SELF), options)


def _game(folder: Path, result: Result, premise: Premise) -> list[str]:
    name = result.plan.game
    for limit in (None, most_of(premise.max_turns)) if name in packaged_names("presets") else ():
        if load_game(name, max_turns=limit).fingerprint == result.plan.game_hash:
            return ["--game", name, *["--max-turns", str(limit)] * (limit is not None)]
    return ["--game", str(folder / GAME)] if (folder / GAME).is_file() else []
