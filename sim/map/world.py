"""The map as it stands in a game."""

from typing import Annotated, ClassVar, Final, final

from librt.vecs import vec
from mypy_extensions import i8, i64

from ..bounds import COUNT, ByContinent, Plane8, Plane16, below, none_or_below
from ..fields import Memo, State
from ..numbers import NONE, Tile, clamp, filled, truncated
from ..rules.records import Rules
from ..rules.rows import GRASSLAND, PLAINS, RIVER, VOID
from ..rules.stand_ins import NO_RULES
from .grid import NO_GRID, RADIUS, Grid
from .passability import FOUNDATION_OBSTRUCTION, UNRESTRICTED, buildable, walkable, words_for
from .regions import CONTINENT_NUMBERS, ISLETS, NO_REGION, NO_REGIONS, Regions

# The bits of `features`.
ROAD: Final = 1
RAILROAD: Final = 2
IRRIGATION: Final = 4
MINE: Final = 8
FORTRESS: Final = 16
HUT: Final = 32
RESOURCE: Final = 64
SHIELD: Final = 128

POOREST_SITE: Final = 8
CLAIM_REACH: Final = 3


class Chart(State):
    """What it takes to find a way: the true map, or one seat's memory of it."""

    def __init__(self, grid: Grid, terrain: vec[i8], passability: vec[i8]) -> None:
        self.grid = grid
        self.terrain: Annotated[Plane8, below("terrains")] = terrain
        self.passability: Annotated[Plane8, COUNT] = passability
        self.features: Annotated[Plane16, COUNT] = grid.plane16(0)
        # The owner of the city, or else of the units.
        self.holder: Annotated[Plane8, none_or_below("seats")] = grid.plane8(NONE)


@final
class World(Chart):
    FIXED: ClassVar[tuple[str, ...]] = ("continent", "area", "city_sites", "virgin_site")

    def __init__(self, rules: Rules, grid: Grid, terrain: vec[i64], pattern: i64, huts: bool) -> None:
        narrow = vec[i8]([i8(ground) for ground in terrain])
        super().__init__(grid, narrow, words_for(grid, narrow))
        self.city_at: Annotated[Plane16, none_or_below("cities")] = grid.plane16(NONE)  # a city's id
        self.worked_by: Annotated[Plane16, none_or_below("cities")] = grid.plane16(NONE)  # likewise
        self.regions: Regions = Regions(grid, self.passability) if grid.tiles else NO_REGIONS
        self.continent: Annotated[Plane8, below("continents")] = grid.plane8(NO_REGION)
        self.area: ByContinent = filled(CONTINENT_NUMBERS, 0)  # by continent, like the next
        self.city_sites: ByContinent = filled(CONTINENT_NUMBERS, 0)
        self.virgin_site: Plane8 = vec[i8]()  # each site's value before any city stood
        self.site: Plane8 = vec[i8]()  # 8 to 15, or 0 on poor ground and in a city's radius

        self._scatter_features(pattern, huts)
        self.virgin_site = _site_values(rules, self)
        self.site = self.virgin_site[:]
        for tile in range(grid.tiles):
            continent = min(i64(self.regions.land.of[tile]), ISLETS)
            self.continent[tile] = i8(continent)
            self.area[continent] += 1
            self.city_sites[continent] += i64(self.virgin_site[tile] > 0)

    @classmethod
    def stand_in(cls) -> "World":
        return World(NO_RULES, NO_GRID, vec[i64]([VOID]), 0, False)

    def clone(self, memo: Memo) -> "World":
        twin = World.stand_in()
        twin.grid, twin.regions, twin.continent, twin.area = self.grid, self.regions, self.continent, self.area
        twin.city_sites, twin.virgin_site = self.city_sites, self.virgin_site
        twin.terrain, twin.passability, twin.features = self.terrain[:], self.passability[:], self.features[:]
        twin.holder, twin.city_at, twin.worked_by = self.holder[:], self.city_at[:], self.worked_by[:]
        twin.site = self.site[:]
        return twin

    def _scatter_features(self, pattern: i64, huts: bool) -> None:
        for tile in range(self.grid.tiles):
            x = i64(self.grid.xs[tile])
            y = i64(self.grid.ys[tile])
            place = 4 * (x % 4) + y % 4
            block = 13 * (x // 4) + 11 * (y // 4) + pattern
            if (7 * x + 11 * y) % 4 < 2:
                self.features[tile] |= SHIELD
            if place == block % 16:
                self.features[tile] |= RESOURCE
            if huts and place == (block + 8) % 32 and buildable(self.passability[tile]):
                self.features[tile] |= HUT

    def at_sea(self, tile: Tile) -> bool:
        """Whether a land unit here must be aboard a ship."""
        return not walkable(self.passability[tile])

    def touches_sea(self, tile: Tile, sea: i64) -> bool:
        water = self.regions.water.of
        for direction in range(i64(8)):
            if i64(water[self.grid.step(tile, direction)]) == sea:
                return True
        return i64(water[tile]) == sea

    def largest_sea_at(self, tile: Tile) -> i64:
        """The sea that a ship on this tile is in, or that a port opens on; NO_REGION inland."""
        water = self.regions.water.of
        sea = water[tile]
        if sea == NO_REGION:
            for direction in range(i64(8)):
                beside = water[self.grid.step(tile, direction)]
                if beside != NO_REGION and (sea == NO_REGION or beside < sea):
                    sea = beside
        return i64(sea)

    def claim_around(self, centre: Tile, city_distance: i64) -> None:
        """A city obstructs foundation too near it, takes the sites of its radius and spoils the next ring."""
        for tile in self.grid.square(centre, CLAIM_REACH):
            if tile == NONE:
                continue
            distance = self.grid.distance(centre, tile)
            if distance < city_distance:
                self.passability[tile] |= FOUNDATION_OBSTRUCTION
            if distance <= 2 or distance < city_distance:
                self.site[tile] = 0
            elif abs(self.grid.eastward(centre, tile)) + abs(self.grid.southward(centre, tile)) < 2 * CLAIM_REACH:
                self.site[tile] = i8(min(i64(self.site[tile]), POOREST_SITE))

    def release_around(self, centre: Tile, city_distance: i64) -> None:
        """Undo the claim of a city that is gone, leaving those of its neighbours."""
        for tile in self.grid.square(centre, CLAIM_REACH):
            if self.passability[tile] & UNRESTRICTED == 0:
                self.passability[tile] &= ~FOUNDATION_OBSTRUCTION
                self.site[tile] = self.virgin_site[tile]
        for tile in self.grid.square(centre, 2 * CLAIM_REACH):
            if self.city_at[tile] != NONE:
                self.claim_around(tile, city_distance)


def pattern_with_resource_on(grid: Grid, tile: Tile) -> i64:
    x = i64(grid.xs[tile])
    y = i64(grid.ys[tile])
    return (4 * (x % 4) + y % 4 - 13 * (x // 4) - 11 * (y // 4)) % 16


def is_site_terrain(terrain: i64) -> bool:
    return terrain == PLAINS or terrain == GRASSLAND or terrain == RIVER


def site_worth(rules: Rules, chart: Chart, tile: Tile) -> i64:
    """What one tile adds to the sites round it."""
    ground = rules.terrain[i64(chart.terrain[tile])]
    worth = ground.special_site_weight if chart.features[tile] & RESOURCE else ground.site_weight
    return worth + 2 if ground.shield_pattern and chart.features[tile] & SHIELD else worth


def site_weight(place: i64) -> i64:
    """The 1991 game's lopsided weights: north fourfold, the other neighbours and two north double."""
    return 4 if place == 0 else 2 if place <= 8 else 1


def site_value(chart: Chart, tile: Tile, total: i64) -> i64:
    """From the weighted worth of the tile's radius."""
    if chart.terrain[tile] != PLAINS and not chart.features[tile] & SHIELD:
        total -= 16
    return POOREST_SITE + clamp(truncated(total - 120, 8), 1, 15) // 2


def _site_values(rules: Rules, chart: Chart) -> vec[i8]:
    grid = chart.grid
    worth = grid.plane(0)
    for tile in range(grid.tiles):
        worth[tile] = site_worth(rules, chart, tile)
    values = grid.plane8(0)
    for tile in range(grid.tiles):
        if is_site_terrain(i64(chart.terrain[tile])):
            total = worth[tile]
            for place in range(i64(RADIUS)):
                total += site_weight(place) * worth[grid.in_radius(tile, place)]
            values[tile] = i8(site_value(chart, tile, total))
    return values


NO_WORLD: Final = World.stand_in()
