"""The tiles that a unit could get to by the seat's own chart, nearest first."""

import threading
from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i8, i64

from ...sim.fog.view import View
from ...sim.map.grid import Grid
from ...sim.map.passability import coastal, walkable
from ...sim.map.paths import barrier_of
from ...sim.numbers import FAR, NONE, Tile, filled
from ...sim.rules.records import LAND, SEA, UnitType
from ...sim.state.intel import NEVER

_kept: Final = threading.local()


def flood_for(grid: Grid) -> "Flood":
    """All the seats of a thread search in the same space, which so stays in the processor's cache."""
    kept: Flood | None = getattr(_kept, "flood", None)
    if kept is None or len(kept.queue) <= grid.tiles:
        kept = _kept.flood = Flood(grid)
    return kept


@final
class Flood:
    """Scratch space for one search at a time: `begin`, then `next` until it gives NONE or the caller has enough."""

    def __init__(self, grid: Grid) -> None:
        self.search: i64 = 0
        self.reached_in = grid.plane(0)  # the search that last reached a tile, or one more if it found it barred
        self.steps = grid.plane(0)
        self.came_from = grid.plane(NONE)
        self.open_sea = grid.plane(0)  # steps since the last coast
        self.queue = grid.plane(0)
        self.untried = filled(8, NONE)
        self.size: i64 = 0
        self.done: i64 = 0
        self.barrier: i8 = 0
        self.longest_dash: i64 = FAR
        self.is_ship = False
        self.hopeful = False

    def begin(self, kind: UnitType, start: Tile, hopeful: bool) -> None:
        """A hopeful search takes unseen tiles to be open."""
        self.search += 2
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
        reached_in, untried, search = self.reached_in, self.untried, self.search
        # Most neighbours have been tried already. Sifting them takes no branch to mispredict.
        count: i64 = 0
        grid = view.grid
        for direction in range(i64(8)):
            untried[count] = beside = grid.step(tile, direction)
            count += i64(reached_in[beside] < search)
        steps, open_sea = self.steps[tile] + 1, self.open_sea[tile] + 1
        for place in range(count):
            beside = untried[place]
            word = intel.passability[beside]
            if self._is_barred(view, beside, word):
                reached_in[beside] = search + 1
                continue
            dash = open_sea * i64(not coastal(word))
            if dash <= self.longest_dash:
                reached_in[beside] = search
                self.steps[beside] = steps
                self.open_sea[beside] = dash
                self.came_from[beside] = tile
                self.queue[self.size] = beside
                self.size += 1
        return tile

    def _is_barred(self, view: View, tile: Tile, word: i8) -> bool:
        intel = view.intel
        if word & self.barrier and not (self.is_ship and intel.has_city[tile] and view.holds(tile)):
            return True
        if intel.seen_at[tile] == NEVER and not self.hopeful:
            return True
        return intel.holder[tile] != NONE and _is_in_the_way(view, tile)

    def is_safe_lookout(self, kind: UnitType, tile: Tile) -> bool:
        """Of a tile that has been reached. A Trireme can put out one tile from the coast, and get back."""
        return not kind.hugs_coast or self.open_sea[tile] <= i64(kind.moves > 1)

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
