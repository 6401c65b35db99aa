"""What `observe=` adds to any environment: the whole map tile for tile, and a row for each unit and city."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, u8

from ...sim.fog.view import View
from ...sim.map.world import FORTRESS, IRRIGATION, MINE, RAILROAD, RESOURCE
from ...sim.numbers import NONE, SeatNumber, Tile
from ...sim.rules.records import DOMAINS, ROLES, UnitType
from ...sim.rules.rows import CITY_WALLS
from ...sim.state.objects import AWAKE
from ..columns import ROWS, TILES, Count, Flag, Flags, Group, Key, Level, Mark, Page, Share, Table
from ..slots import RIVALS, slot_of_rival
from .window import LOCAL, WAYS, draw_tile

MOST_UNITS: Final = 256
MOST_CITIES: Final = 128

DETAIL: Final = Table()
TERRAIN: Final = Mark(DETAIL, "terrain", "(number + 1) / 255", "Its row in the [terrain table](rules.md)")
TRADE: Final = Level(DETAIL, "trade", 8, "The trade that it gives")
RICH: Final = Flag(DETAIL, "resource", "It has a special resource")
HAS_RAILROAD: Final = Flag(DETAIL, "railroad", "It has a railroad")
IRRIGATED: Final = Flag(DETAIL, "irrigation", "It is irrigated")
MINED: Final = Flag(DETAIL, "mine", "It is mined")
HAS_FORTRESS: Final = Flag(DETAIL, "fortress", "It has a fortress")
SHORE: Final = Flag(DETAIL, "shore", "It is on the coast")
HOME_LAND: Final = Flag(DETAIL, "home_land", "It is on the land where the seat began")
HOLDER: Final = Mark(
    DETAIL, "holder", "number / 255", "Who was last seen there: 1 is the seat, 2 to 7 its rivals, and 8 anybody else"
)
ASKED: Final = Flag(DETAIL, "asked", "The decision is about a unit or city here")

MAP: Final = Table()
for _part in (WAYS, LOCAL, DETAIL):
    Group(MAP, _part, [""], "")

THING: Final = Table()
LISTED: Final = Flag(THING, "listed", "The row is in use")
OWNER: Final = Flags(THING, "{}", ("own", *[f"rival{slot}" for slot in range(RIVALS)], "barbarian"), "Whose it is")
HOSTILE: Final = Flag(THING, "hostile", "It is an enemy's")
X: Final = Share(THING, "x", "Its column, of the map's last")
Y: Final = Share(THING, "y", "Its row, likewise")
EAST: Final = Count(THING, "east", 8, "Tiles east of the unit or city that is asked, or else of the seat's start")
WEST: Final = Count(THING, "west", 8, "Tiles west")
SOUTH: Final = Count(THING, "south", 8, "Tiles south")
NORTH: Final = Count(THING, "north", 8, "Tiles north")
SINCE_SEEN: Final = Count(THING, "since_seen", 6, "Turns since it was last seen")

UNIT_ROW: Final = Table()
Group(UNIT_ROW, THING, [""], "")
TYPE: Final = Mark(UNIT_ROW, "type", "(number + 1) / 255", "Its type, numbered as in Empire's `production` actions")
ROLE: Final = Flags(UNIT_ROW, "role_{}", ROLES, "Its role")
DOMAIN: Final = Flags(UNIT_ROW, "domain_{}", DOMAINS, "Where it moves")
ATTACK: Final = Count(UNIT_ROW, "attack", 3, "Its type's attack")
DEFENCE: Final = Count(UNIT_ROW, "defence", 3, "Its type's defence")
SPEED: Final = Count(UNIT_ROW, "speed", 2, "Its type's moves a turn, beyond the first")
MOVES_LEFT: Final = Count(UNIT_ROW, "moves_left", 3, "Moves left, in thirds. From here on, others' columns are 0")
VETERAN: Final = Flag(UNIT_ROW, "veteran", "It is a veteran")
RESTING: Final = Flag(UNIT_ROW, "resting", "It has a standing order")
DUG_IN: Final = Flag(UNIT_ROW, "dug_in", "It is fortified, or will be next turn")

CITY_ROW: Final = Table()
Group(CITY_ROW, THING, [""], "")
SIZE: Final = Count(CITY_ROW, "size", 4, "Its size")
WALLS: Final = Flag(CITY_ROW, "walls", "It has walls")
PORT: Final = Flag(CITY_ROW, "port", "It is a port")
GARRISON: Final = Count(CITY_ROW, "garrison", 2, "The units in it")
FOOD: Final = Count(CITY_ROW, "food", 4, "Its surplus food, plus 2. From here on, others' columns are 0")
SHIELDS: Final = Count(CITY_ROW, "shields", 4, "Its shields a turn, after supporting units")
CITY_TRADE: Final = Count(CITY_ROW, "trade", 6, "Its trade a turn")
RIOTING: Final = Flag(CITY_ROW, "rioting", "It riots")
MAKING: Final = Mark(CITY_ROW, "making", "(number + 1) / 255", "Its item, numbered as in Empire's `production` actions")
PROGRESS: Final = Share(CITY_ROW, "progress", "Shields stored, of the cost of that")

MAP_KEY: Final = Key("map", MAP, TILES, (), "The whole map as the seat last saw it, tile for tile. Unseen tiles are 0.")
UNITS_KEY: Final = Key(
    "units", UNIT_ROW, ROWS, (MOST_UNITS,), "The seat's units, and then others' seen in the last 24 turns, up to 256."
)
CITIES_KEY: Final = Key(
    "cities", CITY_ROW, ROWS, (MOST_CITIES,), "The seat's cities, and then others' as last seen, up to 128."
)


def draw_map(view: View, asked: Tile, width: i64, height: i64, pages: list[object]) -> None:
    ways, local, detail = (
        WAYS.picture(view, width * height),
        LOCAL.picture(view, width * height),
        DETAIL.picture(view, width * height),
    )
    grid = view.grid
    for tile in range(grid.tiles):
        if view.has_seen(tile):
            ways.at = local.at = detail.at = i64(grid.ys[tile]) * width + i64(grid.xs[tile])
            draw_tile(ways, local, view, tile)
            _detail(detail, view, tile)
            ASKED.put(detail, tile == asked)
    pages.append(ways.cells)
    pages.append(local.cells)
    pages.append(detail.cells)


def _detail(page: Page, view: View, tile: Tile) -> None:
    features = i64(view.intel.features[tile])
    TERRAIN.put(page, i64(view.intel.terrain[tile]) + 1)
    TRADE.put(page, view.yield_of(tile)[2])
    RICH.put(page, features & RESOURCE != 0)
    HAS_RAILROAD.put(page, features & RAILROAD != 0)
    IRRIGATED.put(page, features & IRRIGATION != 0)
    MINED.put(page, features & MINE != 0)
    HAS_FORTRESS.put(page, features & FORTRESS != 0)
    SHORE.put(page, view.is_shore(tile))
    HOME_LAND.put(page, view.is_same_land(view.me.start, tile))
    holder = view.seat if view.holds(tile) else i64(view.intel.holder[tile])
    if holder != NONE and (holder != view.seat or view.holds(tile)):
        HOLDER.put(page, 1 + _owner(view, holder))


def _owner(view: View, seat: SeatNumber) -> i64:
    return 0 if seat == view.seat else RIVALS + 1 if seat >= view.barbarians else 1 + slot_of_rival(view, seat)


def _thing(page: Page, view: View, owner: SeatNumber, tile: Tile, centre: Tile) -> None:
    grid = view.grid
    LISTED.put(page, True)
    if owner <= view.barbarians:
        OWNER.put(page, _owner(view, owner))
    HOSTILE.put(page, view.is_enemy(owner))
    X.put(page, i64(grid.xs[tile]), grid.width - 1)
    Y.put(page, i64(grid.ys[tile]), grid.height - 1)
    EAST.put(page, grid.eastward(centre, tile))
    WEST.put(page, -grid.eastward(centre, tile))
    SOUTH.put(page, grid.southward(centre, tile))
    NORTH.put(page, -grid.southward(centre, tile))


def draw_units(view: View, centre: Tile) -> vec[u8]:
    page = UNIT_ROW.rows(view, MOST_UNITS)
    own = view.me.units[:MOST_UNITS]
    for unit in own:
        _thing(page, view, view.seat, unit.tile, centre)
        _type(page, unit.kind)
        MOVES_LEFT.put(page, unit.moves)
        VETERAN.put(page, unit.veteran)
        RESTING.put(page, unit.activity != AWAKE)
        DUG_IN.put(page, unit.is_dug_in())
        page.at += page.width
    for seen in view.intel.units_seen()[: MOST_UNITS - len(own)]:
        _thing(page, view, seen.owner, seen.tile, centre)
        _type(page, seen.kind)
        SINCE_SEEN.put(page, view.turn() - seen.turn)
        page.at += page.width
    return page.cells


def _type(page: Page, kind: UnitType) -> None:
    TYPE.put(page, kind.id + 1)
    ROLE.put(page, kind.role)
    DOMAIN.put(page, kind.domain)
    ATTACK.put(page, kind.attack)
    DEFENCE.put(page, kind.defence)
    SPEED.put(page, kind.moves - 1)


def draw_cities(view: View, centre: Tile) -> vec[u8]:
    page = CITY_ROW.rows(view, MOST_CITIES)
    own = view.me.cities[:MOST_CITIES]
    for city in own:
        _thing(page, view, view.seat, city.tile, centre)
        SIZE.put(page, city.size)
        WALLS.put(page, city.has(CITY_WALLS))
        PORT.put(page, view.is_shore(city.tile))
        GARRISON.put(page, len(view.units_on(city.tile)))
        FOOD.put(page, city.food + 2)
        SHIELDS.put(page, city.shields - city.support)
        CITY_TRADE.put(page, city.trade)
        RIOTING.put(page, city.rioting)
        MAKING.put(page, city.item + 1)
        PROGRESS.put(page, city.shield_store, view.shields_needed(city.item))
        page.at += page.width
    for known in view.intel.known_cities()[: MOST_CITIES - len(own)]:
        _thing(page, view, known.owner, known.tile, centre)
        SINCE_SEEN.put(page, view.turn() - known.turn)
        SIZE.put(page, known.size)
        WALLS.put(page, known.walls)
        PORT.put(page, view.is_shore(known.tile))
        GARRISON.put(page, known.defenders)
        page.at += page.width
    return page.cells
