"""Learning curves of methods, with bands over their seeds: as numbers, and as a figure for a paper."""

import csv
import io
import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import matplotlib
import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter
from numpy.typing import NDArray

from ..agents.runs.record import Run, read_run
from ..agents.runs.seeds import runs_in
from ..sim.errors import InputError
from .contests.methods import check_one_recipe, how_unfinished, listed_in
from .contests.statistics import band_over_runs
from .results.writing import as_text_cell

Scores = Literal["validation", "training"]
Axis = Literal["steps", "minutes"]
Band = Literal["interval", "range"]

SUFFIXES = (".pdf", ".svg", ".png", ".csv")
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")  # Okabe and Ito's
DASHES = ("-", "--", "-.", ":")  # for print without colour
SCORE_WORDS = {"validation": "Score on validation maps", "training": "Score in training games"}
BAND_WORDS = {"interval": "Mean and 95% interval over seeds", "range": "Mean and range over seeds"}
# Publishers refuse Type 3 fonts, and a dollar in a label is no mathematics.
STYLE: dict[Any, Any] = {"pdf.fonttype": 42, "text.parse_math": False, "font.size": 9}


@dataclass(frozen=True)
class Curve:
    label: str
    runs: dict[Path, Run]
    steps: NDArray[np.int64]
    minutes: NDArray[np.float64]  # the mean of the runs, at each of `steps`
    scores: NDArray[np.float64]  # runs x steps

    def band(self, kind: Band) -> tuple[NDArray[np.float64], NDArray[np.float64]] | None:
        if len(self.runs) == 1:
            return None
        return band_over_runs(self.scores) if kind == "interval" else (self.scores.min(0), self.scores.max(0))


def curve_of(method: str, label: str, scores: Scores) -> Curve:
    """Over the steps that all its runs have covered."""
    folders = [run for each in listed_in(method) for run in runs_in(Path(str(each)))]
    runs = [read_run(folder) for folder in folders]
    check_one_recipe([(run.recipe, run.rules_version) for run in runs])
    points = [np.array(sorted(getattr(run.progress, scores))).T for run in runs]
    for folder, own in zip(folders, points, strict=True):
        if not own.size:
            raise InputError(f"{folder} has no {scores} score yet: train it further, by the same command with --resume")
    first, last = max(at[0] for at, _ in points), min(at[-1] for at, _ in points)
    steps = np.unique(np.concatenate([at[(first <= at) & (at <= last)] for at, _ in points])).astype(np.int64)
    if not steps.size:
        raise InputError(
            f"the runs of {method} have {scores} scores for no common stretch of steps: train them further"
        )
    minutes = np.mean([[run.progress.seconds_at(each) for each in steps] for run in runs], axis=0) / 60
    table = np.array([np.interp(steps, *own) for own in points])
    return Curve(label, dict(zip(folders, runs, strict=True)), steps, minutes, table)


def notes_on(curves: Sequence[Curve]) -> Iterator[str]:
    """Whatever would make a reader misjudge the figure."""
    for curve in curves:
        for folder, run in curve.runs.items():
            if words := how_unfinished(folder, run):
                yield f"{words}. The curve of {curve.label} ends where its shortest run does."
        if start := _first(curve).recipe.get("start_from"):
            yield f"{curve.label} started from the weights of {start}, whose steps and minutes are not drawn."
    for curve in curves[1:]:
        if _task(curve) != _task(curves[0]):
            yield (
                f"{curves[0].label} and {curve.label} were scored on different games, rivals or rules, so their curves "
                "do not show which is stronger. `hegemon compare` does."
            )


def _first(curve: Curve) -> Run:
    return next(iter(curve.runs.values()))


def _task(curve: Curve) -> list[Any]:
    run = _first(curve)
    return [run.game_hash, run.rules_version, run.fog, *map(run.recipe.get, ("opponents", "ally"))]


def points_of(curves: Sequence[Curve], band: Band) -> list[dict[str, Any]]:
    points = []
    for curve in curves:
        ends = curve.band(band)
        for place, scores in enumerate(curve.scores.T):
            low, high = (None, None) if ends is None else (float(end[place]) for end in ends)
            points.append(
                {"method": curve.label, "steps": int(curve.steps[place]), "minutes": float(curve.minutes[place])}
                | {"runs": len(scores), "mean": float(scores.mean()), "low": low, "high": high}
                | {f"seed_{run.recipe['seed']}": float(s) for run, s in zip(curve.runs.values(), scores, strict=True)}
            )
    return points


def as_csv(points: list[dict[str, Any]]) -> str:
    table = csv.DictWriter(text := io.StringIO(), list(dict.fromkeys(itertools.chain(*points))))
    table.writeheader()
    table.writerows({key: as_text_cell(value) for key, value in point.items()} for point in points)
    return text.getvalue()


def as_picture(curves: Sequence[Curve], scores: Scores, against: Axis, band: Band, suffix: str) -> bytes:
    with matplotlib.rc_context(STYLE):
        figure = Figure(figsize=(5.5, 3.2), layout="constrained")  # as wide as the text of a one-column paper
        axes, lines, labels = figure.subplots(), [], []
        for curve, colour, dashes in zip(curves, itertools.cycle(COLOURS), itertools.cycle(DASHES)):
            along = curve.steps if against == "steps" else curve.minutes
            marker = "o" if scores == "validation" or len(along) == 1 else ""
            lines += axes.plot(along, curve.scores.mean(0), c=colour, ls=dashes, marker=marker, ms=2.5, clip_on=False)
            labels.append(f"{curve.label} ({len(curve.runs)} seed{'s' * (len(curve.runs) > 1)})")
            if ends := curve.band(band):
                axes.fill_between(along, *ends, color=colour, alpha=0.18, linewidth=0)
        axes.set(xlabel=f"{against.capitalize()} of training", ylabel=SCORE_WORDS[scores], xlim=(0, None), ylim=(0, 1))
        if against == "steps":
            axes.xaxis.set_major_formatter(EngFormatter(sep=""))
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(alpha=0.25, linewidth=0.5)
        title = BAND_WORDS[band] if any(len(curve.runs) > 1 for curve in curves) else None
        axes.legend(lines, labels, title=title, frameon=False, alignment="left", fontsize=8, title_fontsize=8)
        figure.savefig(file := io.BytesIO(), format=suffix.removeprefix("."), dpi=300)
    return file.getvalue()
