"""Checking somebody's stored result: that its figures follow from its scores, and that the player gives those."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from ...play.seat.records.names import counted
from ...sim.checksum import RULES_VERSION
from ...sim.errors import InputError
from ..results.summary import Summary
from .matches import BOUTS, SIDES, VERSION, Bout
from .rating import stored_rivals
from .results import GAUNTLET, is_current, read_gauntlet, with_figures

MAY_DIFFER = 0.01  # of the scores, since a network may round otherwise on another processor


@dataclass(frozen=True)
class Claim:
    path: Path
    summary: Summary

    def refuted(self, reason: str) -> InputError:
        return InputError(f"{self.path} does not hold up: {reason}")

    def expect_runs(self, given: int) -> None:
        if given != (claimed := len(self.summary["conditions"])):
            raise InputError(f"{self.path} is the result of {counted(claimed, 'run')}, and you gave {given}")

    def confirmed_by(self, measured: Summary) -> str:
        """Raises if it is not. `measured` may have only the first of the maps."""
        again, maps = np.array(measured["by_map"]), measured["maps"]
        same = int(np.isclose(again, np.array(self.summary["by_map"])[..., :maps]).sum())
        claimed = counted(self.summary["maps"], "map")
        found = f"on {maps} of its {claimed}, {same:,} of {again.size:,} scores are the same"
        if same < (1 - MAY_DIFFER) * again.size:
            raise self.refuted(f"played again {found}")
        for ours, theirs in zip(measured["conditions"], self.summary["conditions"], strict=True):
            if ours["sees"] != theirs["sees"]:
                raise self.refuted(f"{ours['player']} sees {ours['sees']}, and not {theirs['sees']}")
        return f"{self.path} holds up: its figures follow from its scores, and played again {found}."


def read_claim(path: Path) -> Claim:
    """With all checked that needs no game."""
    path = path / GAUNTLET if path.is_dir() else path
    stored = read_gauntlet(path)
    if not is_current(stored):
        raise InputError(
            f"{path} is of gauntlet {stored['version']} and rules {stored['rules_version']}, "
            f"and this Hegemon can check only gauntlet {VERSION} and rules {RULES_VERSION}"
        )
    claim = Claim(path, stored)
    matches = [(Bout.of(match), match["even"]) for match in stored["matches"]]
    if matches != [(bout, 1 / SIDES[bout.game]) for bout in BOUTS]:
        raise claim.refuted("its matches are not those of the gauntlet")
    for key, value in with_figures(stored, stored_rivals()).items():
        if not _is_close(value, stored.get(key)):
            raise claim.refuted(f"its '{key}' does not follow from the scores in 'by_map'")
    return claim


def _is_close(ours: Any, theirs: Any) -> bool:
    """Another SciPy may give other last digits."""
    if isinstance(ours, dict) and isinstance(theirs, dict):
        return all(_is_close(value, theirs.get(key)) for key, value in ours.items())
    if isinstance(ours, list) and isinstance(theirs, list):
        return len(ours) == len(theirs) and all(map(_is_close, ours, theirs))
    return bool(ours == theirs or (isinstance(ours, float) and isinstance(theirs, float) and abs(ours - theirs) < 1e-6))
