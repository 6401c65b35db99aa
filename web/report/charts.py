"""The report's charts of both sides over time."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ...arena.contests.plan import MEASURES, sample_turns
from ...arena.results.reading import Result
from .setting import Setting

WIDTH, HEIGHT = 260, 140
COLOURS = 7  # that report.css has
SHAPES = 4  # that end a line, so that it is not known by its colour alone


@dataclass(frozen=True)
class Line:
    label: str
    place: int  # among the players, which gives its colour and its shape
    is_rival: bool
    values: NDArray[np.float64]  # samples x measures

    @property
    def colour(self) -> int:
        return self.place % COLOURS

    @property
    def shape(self) -> int:
        return self.place % SHAPES


@dataclass(frozen=True)
class Chart:
    title: str
    top: int
    paths: list[list[tuple[float, float]]]  # for each line


def lines_of(result: Result, setting: Setting) -> list[Line]:
    """Each is a mean over all games. One that has ended counts as it ended."""
    pairings = result.rows_by_pairing
    sides = [np.split(np.mean([row["history"] for row in games], axis=0), 2, axis=1) for games in pairings]
    if result.plan.command == "tournament":
        return [
            Line(player, place, False, np.mean(_own(result, sides, place), axis=0))
            for place, player in enumerate(result.plan.players)
        ]
    lines = []
    for place, ((first, *_), (own, theirs)) in enumerate(zip(pairings, sides, strict=True)):
        lines.append(Line(first["player"], place, False, own))
        if setting.has_rival:
            facing = f", facing {first['player']}" if len(pairings) > 1 else ", the rival"
            lines.append(Line(first["rival"] + facing, place if len(pairings) > 1 else 1, True, theirs))
    return lines


def _own(result: Result, sides: list[list[NDArray[np.float64]]], place: int) -> list[NDArray[np.float64]]:
    return [both[pair.index(place)] for pair, both in zip(result.pairings, sides, strict=True) if place in pair]


def charts_of(lines: list[Line], setting: Setting) -> list[Chart]:
    samples = len(lines[0].values)  # evenly spread, even if the last turn is not known
    turns = np.array(sample_turns(setting.last_turn) if setting.last_turn else range(1, samples + 1))
    xs = (WIDTH * turns / turns[-1]).round(1).tolist()
    charts = []
    for column, measure in enumerate(MEASURES):
        top = _round_up(max(line.values[:, column].max() for line in lines))
        heights = [(HEIGHT * (1 - line.values[:, column] / top)).round(1).tolist() for line in lines]
        charts.append(Chart(measure.capitalize(), top, [list(zip(xs, ys, strict=True)) for ys in heights]))
    return charts


def _round_up(value: float) -> int:
    return next(int(step * 10**power) for power in range(9) for step in (2, 4, 6, 8, 10) if step * 10**power >= value)
