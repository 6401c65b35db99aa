"""Cheapest routes over land and sea, by A* with a ring of buckets in place of a heap."""

import threading
from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i8, i64

from ..numbers import NONE, SeatNumber, Tile, filled, has_bit
from ..rules.records import AIR, LAND, MOVE, SEA, Rules, UnitType
from .grid import Grid
from .passability import DEFAULT, PATHFINDER_OBSTRUCTION, SHIP, UNRESTRICTED, coastal, navigable, walkable
from .world import ROAD, Chart, World

DETOUR: Final = 9  # the price of a tile that somebody else holds, or of open sea to a Trireme
RING: Final = 32  # more than the dearest step plus the most that the estimate can rise
DEAREST_GROUND: Final = (RING - DETOUR - 2) // MOVE  # the highest move_cost that this leaves room for


def barrier_of(kind: UnitType) -> i8:
    """The passability bits that stop this type."""
    if kind.domain == AIR:
        return UNRESTRICTED
    if kind.domain == SEA:
        return PATHFINDER_OBSTRUCTION | SHIP
    return PATHFINDER_OBSTRUCTION | DEFAULT


_kept: Final = threading.local()


def pathfinder_for(rules: Rules, grid: Grid) -> "Pathfinder":
    """All the games of a thread search in the same space, which so stays in the processor's cache."""
    kept: Pathfinder | None = getattr(_kept, "pathfinder", None)
    if kept is None or len(kept.marks) <= grid.tiles:
        kept = _kept.pathfinder = Pathfinder(rules, grid)
    kept.rules = rules
    return kept


@final
class Pathfinder:
    """Scratch space for searches. It holds nothing from one to the next."""

    def __init__(self, rules: Rules, grid: Grid) -> None:
        self.rules = rules
        # A tile's mark is `floor` plus the cost of getting there. Each search lowers the floor by more than any cost,
        # so the marks of those before it stand for no way at all, and nothing needs clearing.
        self.floor: i64 = 0
        self.marks = grid.plane(0)
        self.came_from = grid.plane(NONE)
        # Buckets are stacks threaded through one pool, in which a tile may stand more than once.
        self.buckets = filled(RING, NONE)
        self.entry_tile = grid.plane(0)
        self.entry_below = grid.plane(0)
        self.worth_trying = filled(8, NONE)

    def _begin(self, start: Tile) -> i64:
        self.floor -= RING * len(self.marks)
        self.marks[start] = self.floor
        return self.floor

    def cost_to(self, goal: Tile) -> i64:
        """Of the last route, in thirds of a move."""
        return self.marks[goal] - self.floor

    def route(
        self, chart: Chart, kind: UnitType, owner: SeatNumber, start: Tile, goal: Tile, hasty: bool = False
    ) -> vec[i64]:
        """The tiles from the goal back to the start, both included; empty if there is no way.

        The goal itself need not be passable, so a ship can be sent to a port or a shore.
        A hasty search takes the roads that lie on its way, but looks for no others, and so sees far fewer tiles.
        """
        route = vec[i64]()
        if self._search(chart, kind, owner, start, goal, hasty):
            tile = goal
            while tile != NONE:
                route = append(route, tile)
                tile = self.came_from[tile]
        return route

    def _search(self, chart: Chart, kind: UnitType, owner: SeatNumber, start: Tile, goal: Tile, hasty: bool) -> bool:
        grid = chart.grid
        marks, buckets, worth_trying = self.marks, self.buckets, self.worth_trying
        passability, features, holders = chart.passability, chart.features, chart.holder
        xs, ys, strides = grid.xs, grid.ys, grid.strides
        goal_x, goal_y = i64(xs[goal]), i64(ys[goal])
        round_the_world = grid.width * (2 - i64(grid.wrap))
        barrier = barrier_of(kind)
        uses_roads = kind.domain == LAND
        minds_the_ground = kind.moves > 1 if uses_roads else kind.hugs_coast  # one move enters any land
        likely_step: i64 = 1 if uses_roads and not hasty else MOVE
        floor = self._begin(start)
        self.came_from[start] = NONE
        for bucket in range(i64(RING)):
            buckets[bucket] = NONE
        estimate = likely_step * grid.steps(start, goal)
        self._push(0, start, estimate)
        entries: i64 = 1
        waiting: i64 = 1
        while waiting > 0:
            entry = buckets[estimate & (RING - 1)]
            if entry == NONE:
                estimate += 1
                continue
            buckets[estimate & (RING - 1)] = self.entry_below[entry]
            waiting -= 1
            tile = self.entry_tile[entry]
            if tile == goal:
                return True
            so_far = marks[tile]
            is_on_a_road = uses_roads and features[tile] & ROAD != 0
            at_best = so_far + MOVE - (MOVE - 1) * i64(is_on_a_road)
            # Most neighbours have been reached as cheaply already. Sifting them takes no branch to mispredict.
            count: i64 = 0
            is_on_edge = grid.is_on_edge[tile]
            for direction in range(i64(8)):
                worth_trying[count] = beside = grid.step(tile, direction) if is_on_edge else tile + strides[direction]
                count += i64(marks[beside] > at_best)
            for place in range(count):
                beside = worth_trying[place]
                if passability[beside] & barrier and beside != goal:
                    marks[beside] = floor  # so that it is sifted out from now on
                    continue
                mark = so_far + MOVE
                if is_on_a_road and features[beside] & ROAD:
                    mark = so_far + 1
                elif minds_the_ground:
                    mark = so_far + self._ground_cost(chart, kind, beside)
                if holders[beside] != NONE and i64(holders[beside]) != owner:
                    mark += DETOUR
                if marks[beside] <= mark:
                    continue
                marks[beside] = mark
                self.came_from[beside] = tile
                if hasty and beside == goal:
                    return True
                across = abs(i64(xs[beside]) - goal_x)
                steps = max(min(across, round_the_world - across), abs(i64(ys[beside]) - goal_y))
                whole_way = mark - floor + likely_step * steps
                self._push(entries, beside, max(estimate, min(whole_way, estimate + RING - 1)))
                entries += 1
                waiting += 1
        return False

    def _ground_cost(self, chart: Chart, kind: UnitType, tile: Tile) -> i64:
        if kind.domain == LAND:
            ground = i64(chart.terrain[tile])
            return MOVE * self.rules.terrain[ground].move_cost
        return MOVE if coastal(chart.passability[tile]) else MOVE + DETOUR

    def _push(self, entry: i64, tile: Tile, estimate: i64) -> None:
        if entry == len(self.entry_tile):
            self._widen_pool()
        self.entry_tile[entry] = tile
        self.entry_below[entry] = self.buckets[estimate & (RING - 1)]
        self.buckets[estimate & (RING - 1)] = entry

    def _widen_pool(self) -> None:
        self.entry_tile = append(self.entry_tile, 0)
        self.entry_below = append(self.entry_below, 0)

    def nearest_blank(self, chart: Chart, kind: UnitType, start: Tile, plane: vec[i8]) -> Tile:
        """The tile fewest steps away, by a way that this type can go, where `plane` holds 0."""
        barrier = barrier_of(kind)
        queue = self.entry_tile
        floor = self._begin(start)
        queue[0] = start
        size: i64 = 1
        done: i64 = 0
        while done < size:
            tile = queue[done]
            done += 1
            for direction in range(i64(8)):
                beside = chart.grid.step(tile, direction)
                word = chart.passability[beside]
                if self.marks[beside] == floor or word & barrier:
                    continue
                if kind.hugs_coast and not coastal(word):
                    continue
                if plane[beside] == 0:
                    return beside
                self.marks[beside] = floor
                queue[size] = beside
                size += 1
        return NONE

    def nearest_shore(self, world: World, ship: UnitType, start: Tile, wanted: i64, second_best: i64) -> Tile:
        """The nearest free land tile of a wanted continent, a bit for each, that the ship can safely sail to."""
        queue = self.entry_tile
        open_sea_run = self.entry_below
        floor = self._begin(start)
        open_sea_run[start] = 0
        queue[0] = start
        size: i64 = 1 if wanted | second_best else 0
        done: i64 = 0
        fallback: i64 = NONE
        while done < size:
            tile = queue[done]
            done += 1
            for direction in range(i64(8)):
                beside = world.grid.step(tile, direction)
                word = world.passability[beside]
                if self.marks[beside] == floor:
                    continue
                if walkable(word) and world.holder[beside] == NONE:
                    if has_bit(wanted, i64(world.continent[beside])):
                        return beside
                    if fallback == NONE and has_bit(second_best, i64(world.continent[beside])):
                        fallback = beside
                run = 0 if coastal(word) else open_sea_run[tile] + 1
                if navigable(word) and not (ship.hugs_coast and run >= ship.moves):
                    self.marks[beside] = floor
                    open_sea_run[beside] = run
                    queue[size] = beside
                    size += 1
        return fallback
