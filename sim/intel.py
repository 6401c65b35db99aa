"""What one seat has seen. Observations read this and never the true map, which keeps the fog honest."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr, u8

from .numbers import NONE, filled
from .objects import City, Unit
from .passability import BORDER, buildable, navigable, walkable
from .regions import CONTINENT_NUMBERS, ISLETS, NO_REGION
from .rows import CITY_WALLS, PLAINS, VOID
from .world import Chart, World

NEVER: Final = -1
MEMORY_TURNS: Final = 24  # how long a unit that is out of sight still counts

# What the tiles of a block are counted as.
DRY: Final = 0
WET: Final = 1
IMPASSABLE: Final = 2
OPEN_SITE: Final = 3
SEEN: Final = 4
TALLIES: Final = 5


@final
@mypyc_attr(serializable=True)
class Sighting:
    """A foreign unit as it was last seen. Never changed."""

    def __init__(self, unit: Unit, turn: i64) -> None:
        self.owner = unit.owner
        self.kind = unit.kind
        self.tile = unit.tile
        self.turn = turn


@final
@mypyc_attr(serializable=True)
class KnownCity:
    """A foreign city as it was last seen. Never changed."""

    def __init__(self, city: City) -> None:
        self.owner = city.owner
        self.tile = city.tile
        self.size = city.size
        self.walls = city.has(CITY_WALLS)


@final
@mypyc_attr(serializable=True)
class Intel(Chart):
    """Unseen tiles are charted as open to everything, so a go-to order finds out by going."""

    def __init__(self, world: World, seat: i64, start: i64, fog: bool) -> None:
        grid = world.grid
        super().__init__(grid, grid.plane(PLAINS), grid.plane(0))
        self.terrain[NONE] = VOID
        self.passability[NONE] = BORDER
        self.seat = seat
        self.fog = fog
        self.seen_at = grid.plane(NEVER)  # the game's clock when each tile was last in sight
        self.site = grid.plane(0)
        self.sightings: dict[int, Sighting] = {}  # by unit
        self.cities: dict[int, KnownCity] = {}  # by tile
        self.continents: list[i64] = []  # home first, then in the order found
        self.area = filled(CONTINENT_NUMBERS, 0)
        self.open_sites = filled(CONTINENT_NUMBERS, 0)
        self.block_tallies = filled(TALLIES * grid.blocks, 0)
        self.overview = vec[u8]()  # an encoder's picture of this turn; replaced, never edited
        self.overview_at: i64 = NEVER
        self._find(world.continent[start])

    def _find(self, continent: i64) -> None:
        if continent != NO_REGION and continent != ISLETS and continent not in self.continents:
            self.continents.append(continent)

    def chart_tile(self, world: World, tile: i64, clock: i64) -> None:
        word = world.passability[tile]
        if self.seen_at[tile] == NEVER:
            continent = world.continent[tile]
            if self.area[continent] == 0:
                self._find(continent)
            self.area[continent] += 1
            self._tally(SEEN, tile, 1)
            self._tally(DRY, tile, i64(walkable(word)))
            self._tally(WET, tile, i64(navigable(word)))
            self._tally(IMPASSABLE, tile, i64(not walkable(word) and not navigable(word)))
        self.seen_at[tile] = clock
        self.terrain[tile] = world.terrain[tile]
        self.features[tile] = world.features[tile]
        self.passability[tile] = word
        site = world.site[tile] if buildable(word) else 0
        if site != self.site[tile]:
            change = i64(site > 0) - i64(self.site[tile] > 0)
            self.open_sites[world.continent[tile]] += change
            self._tally(OPEN_SITE, tile, change)
            self.site[tile] = site

    def _tally(self, what: i64, tile: i64, amount: i64) -> None:
        self.block_tallies[what * self.grid.blocks + self.grid.block_of[tile]] += amount

    def forget_old_sightings(self, turn: i64) -> None:
        memory: i64 = MEMORY_TURNS if self.fog else 0
        for number in [number for number, seen in self.sightings.items() if turn - seen.turn >= memory]:
            del self.sightings[number]

    def copy(self) -> "Intel":
        twin = Intel.__new__(Intel)
        self.copy_chart_to(twin)
        twin.seat = self.seat
        twin.fog = self.fog
        twin.seen_at = self.seen_at[:]
        twin.site = self.site[:]
        twin.sightings = self.sightings.copy()
        twin.cities = self.cities.copy()
        twin.continents = self.continents.copy()
        twin.area = self.area[:]
        twin.open_sites = self.open_sites[:]
        twin.block_tallies = self.block_tallies[:]
        twin.overview = self.overview
        twin.overview_at = self.overview_at
        return twin
