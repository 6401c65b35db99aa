"""What one seat has seen. Its view shows this in place of the true map."""

from typing import Annotated, ClassVar, Final, final

from librt.vecs import vec
from mypy_extensions import i8, i16, i32, i64, mypyc_attr

from ..bounds import Always, ByContinent, Count, Few, Id, Length, Plane8, Plane16, Plane32, below, none_or_below
from ..fields import Record
from ..map.grid import OPPOSITE, RADIUS
from ..map.passability import BORDER, FOUNDATION_OBSTRUCTION, navigable, walkable
from ..map.regions import CONTINENT_NUMBERS, ISLETS, LAST_CONTINENT, NO_REGION, Labels
from ..map.world import (
    CLAIM_REACH,
    NO_WORLD,
    POOREST_SITE,
    Chart,
    World,
    is_site_terrain,
    site_value,
    site_weight,
    site_worth,
)
from ..numbers import NONE, SeatNumber, Tile, bit, filled
from ..rules.records import Rules
from ..rules.rows import CITY_WALLS, PLAINS, VOID
from .events import Event
from .objects import City, Unit

NEVER: Final = -1
MEMORY_TURNS: Final = 24  # how long a unit that is out of sight still counts

WIDEST_SQUARE: Final = 3  # as a reach, whose tiles the bits of one number can name
EVERY_TILE: Final = -1  # as bits

# Unseen tiles are taken for Plains.
UNSEEN_WORTH: Final = 7
UNSEEN_RADIUS_WORTH: Final = 32 * UNSEEN_WORTH

# A city's claim on a tile. Further out than its radius it is 1.
BESIDE_CITY: Final = 1 << 16
IN_RADIUS: Final = 1 << 8

# What the tiles of a block are counted as.
DRY: Final = 0
WET: Final = 1
IMPASSABLE: Final = 2
OPEN_SITE: Final = 3
SEEN: Final = 4
TALLIES: Final = 5


@final
@mypyc_attr(acyclic=True)
class Sighting(Record):
    """A foreign unit as it was last seen."""

    def __init__(self, unit: Unit, serial: i64, continent: i64, turn: i64) -> None:
        self.serial = serial  # in the order in which this seat came across them
        self.owner: Always[SeatNumber] = unit.owner
        self.kind = unit.kind
        self.tile: Always[Tile] = unit.tile
        self.continent: Annotated[i64, below("continents")] = continent  # by the seat's own numbers
        self.turn: Count = turn

    @classmethod
    def stand_in(cls) -> "Sighting":
        return Sighting(Unit.stand_in(), 0, 0, 0)


@final
@mypyc_attr(acyclic=True)
class KnownCity(Record):
    """A foreign city as it was last seen."""

    def __init__(self, city: City, garrison: list[Unit], turn: i64) -> None:
        self.owner: Always[SeatNumber] = city.owner
        self.tile: Always[Tile] = city.tile
        self.size: Few = city.size
        self.walls = city.has(CITY_WALLS)
        self.turn: Count = turn
        self.defenders: Count = len(garrison)
        self.defence: Few = 0  # of the best type among them
        for unit in garrison:
            self.defence = max(self.defence, unit.kind.defence)

    @classmethod
    def stand_in(cls) -> "KnownCity":
        return KnownCity(City.stand_in(), [], 0)


@final
class Intel(Chart):
    """Unseen tiles are charted as open to everything, so a go-to order finds out by going."""

    DERIVED: ClassVar[tuple[str, ...]] = ("_known_cities", "_units_seen")

    def __init__(self, world: World, seat: SeatNumber, start: Tile, fog: bool) -> None:
        grid = world.grid
        super().__init__(grid, grid.plane8(PLAINS), grid.plane8(0))
        self.terrain[NONE] = VOID
        self.passability[NONE] = BORDER
        self.seat: Always[SeatNumber] = seat
        self.fog = fog
        self.seen_at: Plane16 = grid.plane16(NEVER)  # the game's clock when each tile was last in sight
        self.has_city: Plane8 = grid.plane8(0)
        self.claims: Plane32 = grid.plane32(0)  # of the known cities nearby, summed
        self.radius_worth: Plane16 = grid.plane16(UNSEEN_RADIUS_WORTH)  # what a city here would have round it
        self.is_open_site: Plane8 = grid.plane8(0)
        self.sightings: dict[Id, Sighting] = {}  # by unit
        self.units_sighted: i64 = 0
        self.reports: i64 = 0  # rises whenever `sightings` changes
        self.news: list[Event] | None = None  # since its last turn; kept only for a seat that reads it
        self.cities: dict[int, KnownCity] = {}  # by tile
        self.continents: Annotated[list[i64], below("continents")] = []  # home first, then in the order found
        self.area: ByContinent = filled(CONTINENT_NUMBERS, 0)  # seen so far, by continent, like the next
        self.open_sites: ByContinent = filled(CONTINENT_NUMBERS, 0)
        self.block_tallies: Annotated[vec[i8], Length(lambda it: TALLIES * it.grid.blocks)] = vec[i8](
            [0] * (TALLIES * grid.blocks)
        )
        # A tile of each continent found.
        self.landmarks: Annotated[ByContinent, none_or_below("tiles")] = filled(CONTINENT_NUMBERS, NONE)
        self.enclosures: Labels | None = None  # none until it has seen an impassable tile
        self.has_new_barriers = False  # since those were labelled
        self._known_cities: list[KnownCity] | None = None
        self._units_seen: list[Sighting] | None = None
        self._find(world, start)

    @classmethod
    def stand_in(cls) -> "Intel":
        return Intel(NO_WORLD, 0, NONE, True)

    def derive(self) -> None:
        self._known_cities = None
        self._units_seen = None

    def continent_of(self, world: World, tile: Tile) -> i64:
        """By the seat's own numbers, since the world's go by size. Lands found too late for one share ISLETS."""
        return NO_REGION if self.seen_at[tile] == NEVER else self._number_of(world, tile)

    def _number_of(self, world: World, tile: Tile) -> i64:
        lands = world.regions.land.of
        land = lands[tile]
        if land == NO_REGION:
            return NO_REGION
        for number in range(i64(1), i64(ISLETS)):
            if lands[self.landmarks[number]] == land:
                return number
        return ISLETS

    def _find(self, world: World, tile: Tile) -> None:
        """A new land takes the first free number. Without fog its size is no secret, and the least are left out."""
        if len(self.continents) == LAST_CONTINENT or self._number_of(world, tile) != ISLETS:
            return
        if self.fog or not self.continents or world.continent[tile] != ISLETS:
            number: i64 = 1
            while self.landmarks[number] != NONE:
                number += 1
            self.continents.append(number)
            self.landmarks[number] = tile
            if self.fog and self.area[ISLETS] > 0:  # a stored position may have counted some of it there
                self._count_again(world)

    def _count_again(self, world: World) -> None:
        self.area, self.open_sites = filled(CONTINENT_NUMBERS, 0), filled(CONTINENT_NUMBERS, 0)
        for tile in range(self.grid.tiles):
            if self.seen_at[tile] != NEVER:
                self.area[self._number_of(world, tile)] += 1
                self.open_sites[self._number_of(world, tile)] += i64(self.is_open_site[tile])

    def confirm(self, world: World, tile: Tile, clock: i64) -> bool:
        """The short way with a tile that is as it was remembered and holds nothing foreign, which most are."""
        holder = i64(world.holder[tile])
        if holder != i64(self.holder[tile]) or (
            holder != NONE and (holder != self.seat or world.city_at[tile] != NONE)
        ):
            return False
        if self.seen_at[tile] == NEVER or (holder != NONE and self.has_city[tile]):
            return False
        if self.features[tile] != world.features[tile] or self.terrain[tile] != world.terrain[tile]:
            return False
        self.seen_at[tile] = i16(clock)
        return True

    def confirm_square(self, world: World, centre: Tile, reach: i64, clock: i64) -> i64:
        """`confirm` for a whole square at once. Gives a bit for each tile that is left, row by row."""
        if reach > WIDEST_SQUARE or not self.fog or not self.grid.is_inner(centre, reach):
            return EVERY_TILE
        holders, features, terrain, seen_at = world.holder, world.features, world.terrain, self.seen_at
        known_holders, known_features, known_terrain = self.holder, self.features, self.terrain
        seat, city_at, has_city = i8(self.seat), world.city_at, self.has_city
        left: i64 = 0
        place: i64 = 0
        for dy in range(-reach, reach + 1):
            middle = centre + dy * self.grid.width
            for tile in range(middle - reach, middle + reach + 1):
                holder = holders[tile]
                news = (holder ^ known_holders[tile]) | (terrain[tile] ^ known_terrain[tile])
                is_alike = news == 0 and features[tile] == known_features[tile] and seen_at[tile] != NEVER
                if is_alike and (holder == NONE or (holder == seat and city_at[tile] == NONE and not has_city[tile])):
                    seen_at[tile] = i16(clock)
                else:
                    left |= bit(place)
                place += 1
        return left

    def chart_tile(self, rules: Rules, world: World, tile: Tile, clock: i64) -> None:
        first_sight = self.seen_at[tile] == NEVER
        if first_sight:
            self._find(world, tile)
        self.seen_at[tile] = i16(clock)
        self.features[tile] = world.features[tile]
        if first_sight or self.terrain[tile] != world.terrain[tile]:
            self.terrain[tile] = world.terrain[tile]
            if first_sight:
                self._discover(rules, world, tile)
            self._reconsider_site(world, tile)
        standing = i64(world.city_at[tile] != NONE)
        if standing != i64(self.has_city[tile]):
            self.has_city[tile] = i8(standing)
            self._claim_around(world, tile, rules.constants.city_distance, 1 if standing else -1)

    def _discover(self, rules: Rules, world: World, tile: Tile) -> None:
        word = world.passability[tile]
        self.passability[tile] = word
        self._units_seen = None
        self.area[self._number_of(world, tile)] += 1
        self._tally(SEEN, tile, 1)
        self._tally(DRY, tile, i64(walkable(word)))
        self._tally(WET, tile, i64(navigable(word)))
        if not walkable(word) and not navigable(word):
            self._tally(IMPASSABLE, tile, 1)
            self.has_new_barriers = True
        surprise = site_worth(rules, self, tile) - UNSEEN_WORTH
        self.radius_worth[tile] += i16(surprise)
        for place in range(i64(RADIUS)):
            self.radius_worth[self.grid.in_radius(tile, OPPOSITE[place])] += i16(site_weight(place) * surprise)

    def _claim_around(self, world: World, centre: Tile, apart: i64, change: i64) -> None:
        for tile in self.grid.square(centre, CLAIM_REACH):
            distance = self.grid.distance(centre, tile)
            if (
                tile != NONE
                and abs(self.grid.eastward(centre, tile) * self.grid.southward(centre, tile))
                < CLAIM_REACH * CLAIM_REACH
            ):
                self.claims[tile] += i32(
                    change * (BESIDE_CITY if distance < apart else IN_RADIUS if distance == 2 else 1)
                )
                if self.seen_at[tile] != NEVER:
                    self._reconsider_site(world, tile)

    def _reconsider_site(self, world: World, tile: Tile) -> None:
        """By the cities that it knows of: the true map's claims would give away those that it does not."""
        self.passability[tile] &= ~FOUNDATION_OBSTRUCTION
        if self.claims[tile] >= BESIDE_CITY:
            self.passability[tile] |= FOUNDATION_OBSTRUCTION
        change = i64(is_site_terrain(i64(self.terrain[tile])) and self.claims[tile] < IN_RADIUS) - i64(
            self.is_open_site[tile]
        )
        self.is_open_site[tile] += i8(change)
        if change != 0:
            self.open_sites[self._number_of(world, tile)] += change
            self._tally(OPEN_SITE, tile, change)

    def site(self, tile: Tile) -> i64:
        """The seat's own estimate of a site's value, from 8 to 15; 0 where there is none."""
        if (
            not is_site_terrain(i64(self.terrain[tile]))
            or self.seen_at[tile] == NEVER
            or self.claims[tile] >= IN_RADIUS
        ):
            return 0
        return POOREST_SITE if self.claims[tile] else site_value(self, tile, i64(self.radius_worth[tile]))

    def label_enclosures(self) -> None:
        """Once a turn is enough: until then a way that has been found barred still passes for open."""
        if self.has_new_barriers:
            self.has_new_barriers = False
            passable = self.grid.plane8(0)
            for tile in range(self.grid.tiles):
                passable[tile] = i8(walkable(self.passability[tile]) or navigable(self.passability[tile]))
            self.enclosures = Labels(self.grid, passable, True)

    def enclosure(self, tile: Tile) -> i64:
        """The same for two tiles unless impassable ones that it has seen cut off every way, by land and sea."""
        enclosures = self.enclosures
        return 1 if enclosures is None else i64(enclosures.of[tile])

    def _tally(self, what: i64, tile: Tile, amount: i64) -> None:
        self.block_tallies[what * self.grid.blocks + i64(self.grid.block_of[tile])] += i8(amount)

    def known_cities(self) -> list[KnownCity]:
        """A list is far quicker to go through than the dict. Like the next, it is replaced and never edited."""
        cities = self._known_cities
        if cities is None:
            cities = self._known_cities = list(self.cities.values())
        return cities

    def units_seen(self) -> list[Sighting]:
        """It is the very same list until a sighting changes, or a tile is first seen."""
        units = self._units_seen
        if units is None:
            units = self._units_seen = list(self.sightings.values())
        return units

    def note_city(self, city: KnownCity) -> None:
        self.cities[city.tile] = city
        self._known_cities = None

    def forget_city(self, tile: Tile) -> None:
        del self.cities[tile]
        self._known_cities = None

    def sight(self, unit: Unit, continent: i64, turn: i64) -> None:
        self.reports += 1
        last = self.sightings.get(unit.id)
        if last is None:
            self.units_sighted += 1
            self.sightings[unit.id] = Sighting(unit, self.units_sighted, continent, turn)
            self._units_seen = None
        elif last.turn != turn or last.tile != unit.tile or last.continent != continent:
            self.sightings[unit.id] = Sighting(unit, last.serial, continent, turn)
            self._units_seen = None

    def see_die(self, unit: Unit) -> None:
        self.sightings.pop(unit.id, None)
        self._units_seen = None
        self.reports += 1

    def forget_old_sightings(self, turn: i64) -> None:
        memory: i64 = MEMORY_TURNS if self.fog else 0
        if any(turn - seen.turn >= memory for seen in self.units_seen()):
            for number in [number for number, seen in self.sightings.items() if turn - seen.turn >= memory]:
                del self.sightings[number]
            self._units_seen = None
