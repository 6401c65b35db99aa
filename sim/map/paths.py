"""Cheapest routes over land and sea, by A* with a ring of buckets in place of a heap."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64, mypyc_attr

from ..numbers import NONE, SeatNumber, Tile, filled, has_bit
from ..rules.records import AIR, LAND, MOVE, SEA, Rules, UnitType
from .grid import Grid
from .passability import DEFAULT, PATHFINDER_OBSTRUCTION, SHIP, UNRESTRICTED, coastal, navigable, walkable
from .world import ROAD, Chart, World

DETOUR: Final = 9  # the price of a tile that somebody else holds, or of open sea to a Trireme
RING: Final = 32  # more than the dearest step plus the most that the estimate can rise
DEAREST_GROUND: Final = (RING - DETOUR - 2) // MOVE  # the highest move_cost that this leaves room for


def barrier_of(kind: UnitType) -> i64:
    """The passability bits that stop this type."""
    if kind.domain == AIR:
        return UNRESTRICTED
    return PATHFINDER_OBSTRUCTION | (SHIP if kind.domain == SEA else DEFAULT)


@final
@mypyc_attr(serializable=True)
class Pathfinder:
    """Scratch space for searches. It holds nothing from one to the next."""

    def __init__(self, rules: Rules, grid: Grid) -> None:
        self.ground_cost = vec[i64]([MOVE * ground.move_cost for ground in rules.terrain])
        self.search: i64 = 0
        self.reached_in = grid.plane(0)  # the search that last touched a tile, which saves clearing
        self.cost = grid.plane(0)
        self.came_from = grid.plane(NONE)
        # Buckets are stacks threaded through one pool, in which a tile may stand more than once.
        self.entry_tile = grid.plane(0)
        self.entry_below = grid.plane(0)

    def step_cost(self, chart: Chart, kind: UnitType, owner: SeatNumber, start: Tile, end: Tile) -> i64:
        cost: i64 = MOVE
        if kind.domain == LAND:
            if chart.features[start] & chart.features[end] & ROAD:
                cost = 1
            elif kind.moves > 1:  # a unit with one move enters anything with it
                cost = self.ground_cost[chart.terrain[end]]
        elif kind.hugs_coast and not coastal(chart.passability[end]):
            cost += DETOUR
        holder = chart.holder[end]
        return cost if holder == NONE or holder == owner else cost + DETOUR

    def route(
        self, chart: Chart, kind: UnitType, owner: SeatNumber, start: Tile, goal: Tile, hasty: bool = False
    ) -> vec[i64]:
        """The tiles from the goal back to the start, both included; empty if there is no way.

        The goal itself need not be passable, so a ship can be sent to a port or a shore.
        Afterwards `cost[goal]` is the route's cost in thirds of a move.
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
        neighbours = grid.neighbours
        passability = chart.passability
        reached_in = self.reached_in
        costs = self.cost
        barrier = barrier_of(kind)
        cheapest_step: i64 = 1 if kind.domain == LAND else MOVE
        likely_step = MOVE if hasty else cheapest_step
        self.search += 1
        search = self.search
        reached_in[start] = search
        costs[start] = 0
        self.came_from[start] = NONE

        buckets = filled(RING, NONE)
        estimate = likely_step * grid.steps(start, goal)
        self._push(buckets, 0, start, estimate)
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
            so_far = costs[tile]
            cheapest_from_here = cheapest_step if chart.features[tile] & ROAD else MOVE
            for direction in range(i64(8)):
                beside = neighbours[8 * tile + direction]
                if passability[beside] & barrier and beside != goal:
                    continue
                known = reached_in[beside] == search
                if known and costs[beside] <= so_far + cheapest_from_here:
                    continue
                cost = so_far + self.step_cost(chart, kind, owner, tile, beside)
                if known and costs[beside] <= cost:
                    continue
                reached_in[beside] = search
                costs[beside] = cost
                self.came_from[beside] = tile
                if hasty and beside == goal:
                    return True
                whole_way = cost + likely_step * grid.steps(beside, goal)
                self._push(buckets, entries, beside, max(estimate, min(whole_way, estimate + RING - 1)))
                entries += 1
                waiting += 1
        return False

    def _push(self, buckets: vec[i64], entry: i64, tile: Tile, estimate: i64) -> None:
        if entry == len(self.entry_tile):
            self.entry_tile = append(self.entry_tile, 0)
            self.entry_below = append(self.entry_below, 0)
        self.entry_tile[entry] = tile
        self.entry_below[entry] = buckets[estimate & (RING - 1)]
        buckets[estimate & (RING - 1)] = entry

    def nearest(self, chart: Chart, kind: UnitType, start: Tile, plane: vec[i64], value: i64) -> Tile:
        """The tile fewest steps away, by a way that this type can go, where `plane` holds `value`."""
        barrier = barrier_of(kind)
        queue = self.entry_tile
        self.search += 1
        self.reached_in[start] = self.search
        queue[0] = start
        size: i64 = 1
        done: i64 = 0
        while done < size:
            tile = queue[done]
            done += 1
            for direction in range(i64(8)):
                beside = chart.grid.step(tile, direction)
                word = chart.passability[beside]
                if self.reached_in[beside] == self.search or word & barrier:
                    continue
                if kind.hugs_coast and not coastal(word):
                    continue
                if plane[beside] == value:
                    return beside
                self.reached_in[beside] = self.search
                queue[size] = beside
                size += 1
        return NONE

    def nearest_shore(self, world: World, ship: UnitType, start: Tile, wanted: i64, second_best: i64) -> Tile:
        """The nearest free land tile of a wanted continent, a bit for each, that the ship can safely sail to."""
        queue = self.entry_tile
        open_sea_run = self.cost
        self.search += 1
        self.reached_in[start] = self.search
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
                if self.reached_in[beside] == self.search:
                    continue
                if walkable(word) and world.holder[beside] == NONE:
                    if has_bit(wanted, world.continent[beside]):
                        return beside
                    if fallback == NONE and has_bit(second_best, world.continent[beside]):
                        fallback = beside
                run = 0 if coastal(word) else open_sea_run[tile] + 1
                if navigable(word) and not (ship.hugs_coast and run >= ship.moves):
                    self.reached_in[beside] = self.search
                    open_sea_run[beside] = run
                    queue[size] = beside
                    size += 1
        return fallback
