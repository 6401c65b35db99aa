"""The report's charts of both sides over time."""

from dataclasses import dataclass

import numpy as np

from ...arena.contests.plan import MEASURES, sample_turns
from .camps import Camp
from .setting import Setting

WIDTH, HEIGHT = 260, 140


@dataclass(frozen=True)
class Chart:
    title: str
    top: int
    paths: list[list[tuple[float, float]]]  # for each camp


def charts_of(camps: list[Camp], setting: Setting) -> list[Chart]:
    """Each line is a mean over all games. One that has ended counts as it ended."""
    means = np.array(  # camps x samples x measures
        [np.mean([np.hsplit(np.array(row["history"]), 2)[half] for row, half in camp.games], axis=0) for camp in camps]
    )
    # A sample is taken as a turn begins, and so shows how the one before ended.
    turns = np.array(sample_turns(setting.max_turns)) - 1 if setting.max_turns else np.arange(means.shape[1])
    xs = (WIDTH * turns / max(1, turns[-1])).round(1).tolist()
    charts = []
    for column, measure in enumerate(MEASURES):
        top = _round_up(means[..., column].max())
        heights = (HEIGHT * (1 - means[..., column] / top)).round(1).tolist()
        charts.append(Chart(measure.capitalize(), top, [list(zip(xs, ys, strict=True)) for ys in heights]))
    return charts


def _round_up(value: float) -> int:
    return next(int(step * 10**power) for power in range(9) for step in (2, 4, 6, 8, 10) if step * 10**power >= value)
