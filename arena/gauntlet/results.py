"""A gauntlet's figures, and gauntlet.json. That holds every map's score, from which all the figures follow."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, Field

from ...configs.files import fill_form, write_whole
from ...play.seat.records.names import counted
from ...sim.checksum import RULES_VERSION
from ...sim.errors import InputError
from ..contests import statistics
from ..contests.conditions import together
from ..contests.plan import Contest, Row
from ..results.reading import Interval, read_result
from ..results.summary import Summary, map_scores, rows_of
from ..results.writing import as_stored
from .matches import BOUTS, USUAL_MAPS, VERSION
from .rating import Rivals, rate, stored_rivals

GAUNTLET = "gauntlet.json"
OF_A_MATCH = ("score", "interval", "even", "wins", "draws", "losses")
LIST_OF_NUMBERS = re.compile(r"\[\n[-+\d.e,\s]+\]")


def summarize_gauntlet(contests: Sequence[Contest], results: Sequence[tuple[Summary, list[Row]]]) -> Summary:
    summaries = [summary for summary, _ in results]
    (method,), maps = contests[0].methods, len(contests[0].seeds)
    runs, notes = range(len(method.players)), []
    if maps != USUAL_MAPS:
        notes.append(f"Each match had {counted(maps, 'map')}. The figures to report are those on {USUAL_MAPS}.")
    notes += dict.fromkeys(
        note for summary in summaries for note in summary["notes"] if note.startswith(f"{method.name} ")
    )
    measured = {
        "version": VERSION,
        "player": method.name,
        "maps": maps,
        "matches": [
            bout._asdict() | {key: summary[key] for key in OF_A_MATCH}
            for bout, summary in zip(BOUTS, summaries, strict=True)
        ],
        "play": summaries[0]["play"],
        "rules_version": RULES_VERSION,
        "conditions": [together([summary["conditions"][run] for summary in summaries]) for run in runs],
        "notes": notes,
        "by_map": [[map_scores(rows_of(rows, run)) for run in runs] for _, rows in results],
    }
    return with_figures(measured, stored_rivals())


def with_figures(measured: Summary, rivals: Rivals) -> Summary:
    """Works out all that follows from `by_map`, in place of any figures that it has."""
    by_map = np.array(measured["by_map"], float)  # matches x runs x maps
    matches = [match | _scored(scores) for match, scores in zip(measured["matches"], by_map, strict=True)]
    by_seed = by_map.mean(0)  # matches share their seeds, and some their maps, so the sample is a seed's mean over all
    figures = _rated(by_seed, rivals)
    verdict = "{} is rated {:+.0f} [{:+.0f}, {:+.0f}] and scores {:.3f} [{:.3f}, {:.3f}]".format(
        measured["player"], figures["rating"], *figures["rating_interval"], figures["score"], *figures["interval"]
    )
    figures |= {"verdict": f"{verdict} on version {VERSION} of the gauntlet.", "worst": weakest_first(matches)[0]}
    if len(by_seed) > 1:
        figures["runs"] = [
            {"player": entry["player"]} | _rated(scores[None], rivals)
            for entry, scores in zip(measured["conditions"], by_seed, strict=True)
        ]
    head = {key: measured[key] for key in ("version", "player", "maps")}
    return (head | figures | measured) | figures | {"matches": matches}  # with the figures near the top


def _scored(runs_by_maps: NDArray[np.float64]) -> Summary:
    return {"score": float(runs_by_maps.mean()), "interval": list(statistics.interval_over_runs(runs_by_maps))}


def _rated(runs_by_maps: NDArray[np.float64], rivals: Rivals) -> Summary:
    scored = _scored(runs_by_maps)
    rating, interval = rate(scored["score"], scored["interval"], runs_by_maps.size, rivals)
    return scored | {"rating": rating, "rating_interval": list(interval)}


def weakest_first(matches: list[Summary]) -> list[Summary]:
    """By the share of an equal's score, or the games of seven would nearly always come first."""
    return sorted(matches, key=lambda match: (match["score"] / match["even"], -match["even"]))


class _Match(BaseModel):
    game: str = Field(pattern=r"^[a-z-]+$")
    rival: str = Field(pattern=r"^[a-z-]+$")
    difficulty: int
    score: float
    interval: Interval
    even: float = Field(gt=0)
    wins: int
    draws: int
    losses: int


class _Scored(BaseModel):
    player: str
    score: float
    interval: Interval


class _Rated(_Scored):
    rating: float
    rating_interval: Interval


class _Condition(BaseModel):
    player: str
    sees: str


class _Version1(_Scored):
    version: int
    maps: int = Field(ge=1)
    matches: list[_Match]
    verdict: str
    rules_version: int
    conditions: list[_Condition] = Field(min_length=1)
    notes: list[str]


class _Version2(_Version1, _Rated):
    worst: _Match
    play: str
    runs: list[_Rated] = []
    by_map: list[list[list[Annotated[float, Field(ge=0, le=1)]]]]


def write_gauntlet(path: Path, summary: Summary) -> None:
    text = json.dumps(as_stored("gauntlet", summary), indent=1)
    write_whole(path, LIST_OF_NUMBERS.sub(lambda numbers: "".join(numbers[0].split()), text) + "\n")


def read_gauntlet(path: Path) -> Summary:
    """As it was measured, in any release."""
    stored, damaged = read_result(path, "gauntlet"), f"{path} is damaged"
    form = fill_form(_Version1, stored, damaged)
    if form.version > 1:
        by_map = fill_form(_Version2, stored, damaged).by_map
        shape = [[len(scores) for scores in runs] for runs in by_map]
        if shape != [[form.maps] * len(form.conditions)] * len(form.matches):
            raise InputError(f"{damaged}: by_map must have a score for each match, run and map")
    summary = {key: value for key, value in stored.items() if key not in ("kind", "format", "hegemon")}
    if form.rules_version != RULES_VERSION:
        summary["notes"].append(
            f"This was measured under version {form.rules_version} of the rules, not {RULES_VERSION}."
        )
    if form.version != VERSION:
        summary["notes"].append(f"Its score cannot be compared with those of version {VERSION} of the gauntlet.")
    return summary


def is_current(summary: Summary) -> bool:
    return (summary["version"], summary["rules_version"]) == (VERSION, RULES_VERSION)
