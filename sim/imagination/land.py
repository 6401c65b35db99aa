"""A whole map that agrees with a seat's chart: in its terrain, its coasts, and which seen tiles share a land."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from ..fog.view import View
from ..map.passability import BUILDING_SHORE, is_water
from ..map.regions import NO_REGION
from ..map.world import HUT, RESOURCE, World, pattern_with_resource_on
from ..numbers import NONE, Tile, filled
from ..rules.rows import OCEAN, PEAKS, PLAINS, VOID
from ..setup.worldgen import generate_terrain
from ..state.chance import Chance
from ..state.scenario import MapPlan, Scenario

SKETCHES: Final = 4  # maps that are generated, of which the one most like the chart fills the fog
SMALLEST_GENERATED: Final = (16, 12)


def imagine_world(view: View, scenario: Scenario, chance: Chance) -> World:
    sketch = Sketch(view, _likeliest_terrain(view, scenario.map, chance), chance)
    sketch.fit_the_coasts()
    sketch.part_the_lands()
    sketch.join_the_lands()
    world = World(view.rules, view.grid, sketch.terrain, _pattern(view, chance), scenario.huts)
    for tile in range(view.grid.tiles):
        if view.has_seen(tile):
            world.features[tile] = view.intel.features[tile]
            world.passability[tile] &= ~BUILDING_SHORE  # a port stays one even if no water could be fitted to it
            world.passability[tile] |= view.intel.passability[tile] & BUILDING_SHORE
        elif world.features[tile] & HUT and chance.below(100) < view.turn():
            world.features[tile] &= ~HUT
    return world


def _likeliest_terrain(view: View, plan: MapPlan, chance: Chance) -> vec[i64]:
    grid = view.grid
    best = grid.plane(PLAINS)
    best[NONE] = VOID
    most: i64 = -1
    is_tiny = grid.width < SMALLEST_GENERATED[0] or grid.height < SMALLEST_GENERATED[1]
    for _ in range(0 if is_tiny else SKETCHES):
        terrain = generate_terrain(plan, view.civilizations, chance)
        alike: i64 = 0
        for tile in range(grid.tiles):
            alike += i64(view.has_seen(tile) and is_water(terrain[tile]) == is_water(i64(view.intel.terrain[tile])))
        if alike > most:
            best, most = terrain, alike
    return best


def _pattern(view: View, chance: Chance) -> i64:
    """One resource gives away where all lie."""
    for tile in range(view.grid.tiles):
        if view.intel.features[tile] & RESOURCE:
            return pattern_with_resource_on(view.grid, tile) + 16 * chance.below(2)
    return chance.below(32)


def _is_ground(terrain: i64) -> bool:
    return terrain != OCEAN and terrain != PEAKS and terrain != VOID


@final
class Sketch:
    """A generated map with the chart laid over it, which is then made to fit along the edge of the fog."""

    def __init__(self, view: View, terrain: vec[i64], chance: Chance) -> None:
        self.view = view
        self.grid = view.grid
        self.chance = chance
        self.terrain = terrain
        self.is_settled = view.grid.plane(0)  # nothing more may change it
        self.land = view.grid.plane(NO_REGION)  # the seen land that a tile belongs to
        self.is_settled[NONE] = 1
        for tile in range(view.grid.tiles):
            if view.has_seen(tile):
                terrain[tile] = i64(view.intel.terrain[tile])
                self.is_settled[tile] = 1
                self.land[tile] = view.land(tile)

    def _make(self, tile: Tile, wet: bool) -> None:
        if wet != is_water(self.terrain[tile]) or self.terrain[tile] == VOID:
            self.terrain[tile] = OCEAN if wet else PLAINS

    def fit_the_coasts(self) -> None:
        """A seat knows of each seen tile whether land and water meet there."""
        edge = [tile for tile in range(self.grid.tiles) if self._is_at_the_edge(tile)]
        for tile in edge:
            if not self.view.is_shore(tile):
                self._spread(tile)
        for tile in edge:
            if self.view.is_shore(tile):
                self._give_a_coast(tile)

    def _is_at_the_edge(self, tile: Tile) -> bool:
        if not self.view.has_seen(tile) or self.terrain[tile] == VOID or self.terrain[tile] == PEAKS:
            return False
        return any(not self.is_settled[self.grid.step(tile, direction)] for direction in range(i64(8)))

    def _spread(self, tile: Tile) -> None:
        wet = is_water(self.terrain[tile])
        for direction in range(i64(8)):
            beside = self.grid.step(tile, direction)
            if not self.is_settled[beside] and self.terrain[beside] != VOID:
                self._make(beside, wet)
                self.is_settled[beside] = 1
                beyond = self.grid.step(beside, direction)
                if not self.is_settled[beyond] and self.terrain[beyond] != VOID and self.chance.one_in(2):
                    self._make(beyond, wet)

    def _give_a_coast(self, tile: Tile) -> None:
        wet = is_water(self.terrain[tile])
        first = self.chance.below(8)
        pick: Tile = NONE
        for turn in range(i64(8)):
            beside = self.grid.step(tile, (first + turn) % 8)
            is_opposite = self.terrain[beside] != VOID and is_water(self.terrain[beside]) != wet
            if is_opposite and self.is_settled[beside]:
                return
            if not self.is_settled[beside] and (pick == NONE or is_opposite):
                pick = beside
        if pick != NONE:
            self._make(pick, not wet)
            self.is_settled[pick] = 1

    def part_the_lands(self) -> None:
        """Each seen land spreads over the ground in the fog, and water is put where two would meet."""
        queue = vec[i64]([tile for tile in range(self.grid.tiles) if self.land[tile] != NO_REGION])
        done: i64 = 0
        while done < len(queue):
            tile = queue[done]
            done += 1
            for direction in range(i64(8)):
                beside = self.grid.step(tile, direction)
                if self.land[beside] == NO_REGION and _is_ground(self.terrain[beside]):
                    if self._touches_another(beside, self.land[tile]):
                        self.terrain[beside] = OCEAN
                    else:
                        self.land[beside] = self.land[tile]
                        queue = append(queue, beside)

    def _touches_another(self, tile: Tile, land: i64) -> bool:
        for direction in range(i64(8)):
            other = self.land[self.grid.step(tile, direction)]
            if other != NO_REGION and other != land:
                return True
        return False

    def join_the_lands(self) -> None:
        """Where a seat knows that two shores are one land's, a bridge is laid between them."""
        is_joined = self.grid.plane(0)
        lands: list[i64] = []
        for tile in range(self.grid.tiles):
            land = self.land[tile]
            if land != NO_REGION and not is_joined[tile] and self.view.has_seen(tile):
                if land in lands:
                    self._bridge(tile, is_joined)
                else:
                    lands.append(land)
                self._flood(tile, is_joined)

    def _flood(self, start: Tile, is_joined: vec[i64]) -> None:
        queue = filled(1, start)
        is_joined[start] = 1
        done: i64 = 0
        while done < len(queue):
            for direction in range(i64(8)):
                beside = self.grid.step(queue[done], direction)
                if not is_joined[beside] and _is_ground(self.terrain[beside]):
                    is_joined[beside] = 1
                    self.land[beside] = self.land[start]
                    queue = append(queue, beside)
            done += 1

    def _bridge(self, start: Tile, is_joined: vec[i64]) -> None:
        land = self.land[start]
        came_from = self.grid.plane(NONE)
        came_from[start] = start
        queue = filled(1, start)
        done: i64 = 0
        while done < len(queue):
            tile = queue[done]
            done += 1
            if is_joined[tile]:
                while tile != start:
                    tile = came_from[tile]
                    self.terrain[tile] = self.terrain[tile] if _is_ground(self.terrain[tile]) else PLAINS
                return
            for direction in range(i64(8)):
                beside = self.grid.step(tile, direction)
                is_open = _is_ground(self.terrain[beside]) or not self.is_settled[beside]
                if is_open and came_from[beside] == NONE and not self._touches_another(beside, land):
                    came_from[beside] = tile
                    queue = append(queue, beside)
