"""The tiles that a unit could get to by the seat's own chart, nearest first."""

from typing import final

from librt.vecs import append, vec
from mypy_extensions import i64, mypyc_attr

from ...sim.fog.view import View
from ...sim.map.grid import Grid
from ...sim.map.passability import coastal, walkable
from ...sim.map.paths import barrier_of
from ...sim.numbers import FAR, NONE, Tile
from ...sim.rules.records import LAND, SEA, UnitType
from ...sim.state.intel import NEVER


@final
@mypyc_attr(serializable=True)
class Flood:
    """Scratch space for one search at a time: `begin`, then `next` until it gives NONE or the caller has enough."""

    def __init__(self, grid: Grid) -> None:
        self.search: i64 = 0
        self.reached_in = grid.plane(0)
        self.steps = grid.plane(0)
        self.came_from = grid.plane(NONE)
        self.open_sea = grid.plane(0)  # steps since the last coast
        self.queue = grid.plane(0)
        self.size: i64 = 0
        self.done: i64 = 0
        self.barrier: i64 = 0
        self.longest_dash: i64 = FAR
        self.is_ship = False
        self.hopeful = False

    def begin(self, kind: UnitType, start: Tile, hopeful: bool) -> None:
        """A hopeful search takes unseen tiles to be open."""
        self.search += 1
        self.barrier = barrier_of(kind)
        self.longest_dash = kind.moves - 1 if kind.hugs_coast else FAR
        self.is_ship = kind.domain == SEA
        self.hopeful = hopeful
        self.reached_in[start] = self.search
        self.steps[start] = self.open_sea[start] = 0
        self.came_from[start] = NONE
        self.queue[0] = start
        self.size = 1
        self.done = 0

    def next(self, view: View) -> Tile:
        if self.done == self.size:
            return NONE
        tile = self.queue[self.done]
        self.done += 1
        intel = view.intel
        neighbours = view.grid.neighbours
        reached_in = self.reached_in
        for direction in range(i64(8)):
            beside = neighbours[8 * tile + direction]
            if reached_in[beside] == self.search:
                continue
            word = intel.passability[beside]
            if word & self.barrier and not (self.is_ship and intel.has_city[beside] and view.holds(beside)):
                continue
            if intel.seen_at[beside] == NEVER and not self.hopeful:
                continue
            if intel.holder[beside] != NONE and _is_in_the_way(view, beside):
                continue
            dash = 0 if coastal(word) else self.open_sea[tile] + 1
            if dash <= self.longest_dash:
                reached_in[beside] = self.search
                self.steps[beside] = self.steps[tile] + 1
                self.open_sea[beside] = dash
                self.came_from[beside] = tile
                self.queue[self.size] = beside
                self.size += 1
        return tile

    def has_reached(self, tile: Tile) -> bool:
        return self.reached_in[tile] == self.search

    def route_to(self, end: Tile) -> vec[i64]:
        """From the end back to the start."""
        route = vec[i64]()
        while end != NONE:
            route = append(route, end)
            end = self.came_from[end]
        return route


def _is_in_the_way(view: View, tile: Tile) -> bool:
    """A ship keeps off its own passengers at sea as well, since it would carry them away."""
    if not view.holds(tile):
        return view.intel.has_city[tile] == 1 or len(view.units_on(tile)) > 0
    return not walkable(view.intel.passability[tile]) and any(unit.kind.domain == LAND for unit in view.units_on(tile))
