"""The tiles round the unit or city that a decision is about, as the seat last saw them."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i8, i64, u8

from ...sim.fog.view import View
from ...sim.map.passability import buildable, navigable, walkable
from ...sim.map.world import HUT, IRRIGATION, MINE, POOREST_SITE, RESOURCE, ROAD
from ...sim.numbers import NONE, Tile
from ...sim.state.teams import ENEMIES
from ..columns import FULL, WINDOW, CityMark, Count, Flag, Key, Level, Mark, Page, Table

REACH: Final = 3
SIDE: Final = 2 * REACH + 1
AREA: Final = SIDE * SIDE

WAYS: Final = Table()
LAND: Final = Flag(WAYS, "land", "A land unit can stand here")
WATER: Final = Flag(WAYS, "water", "A ship can sail here")
FOUNDATION: Final = Flag(WAYS, "foundation", "A city can be founded here, as far as the seat knows")

LOCAL: Final = Table()
SCOUTED: Final = Mark(LOCAL, "scouted", "0, ½ or 1", "Never seen, remembered, or in sight this turn")
FOOD: Final = Level(LOCAL, "food", 4, "The food that the bare tile gives")
SHIELDS: Final = Level(LOCAL, "shields", 4, "The shields that its terrain can give")
MOVE_COST: Final = Level(LOCAL, "move_cost", 2, "Moves that it takes to enter, beyond the first")
COVER: Final = Level(LOCAL, "cover", 4, "What the terrain adds to a defender's strength, in halves")
HAS_ROAD: Final = Flag(LOCAL, "road", "It has a road")
IMPROVED: Final = Flag(LOCAL, "improved", "It is irrigated or mined")
HAS_HUT: Final = Flag(LOCAL, "hut", "It has a hut")
SITE: Final = Level(LOCAL, "site", 8, "Its worth as the site of a city, from 1 to 8; 0 if it is none")
OWN_CITY: Final = CityMark(LOCAL, "own_city", "The seat's city")
OWN_ATTACK: Final = Count(LOCAL, "own_attack", 4, "The attack of its units here, summed")
OWN_DEFENCE: Final = Count(LOCAL, "own_defence", 3, "Their defence, summed")
FOREIGN_CITY: Final = CityMark(LOCAL, "foreign_city", "A foreign city, as last seen")
HOSTILE: Final = Flag(LOCAL, "hostile", "That city, or the units in sight here, are an enemy's")
FOREIGN_ATTACK: Final = Count(LOCAL, "foreign_attack", 4, "The attack of the foreign units in sight here, summed")
FOREIGN_DEFENCE: Final = Count(
    LOCAL, "foreign_defence", 24, "The strength of their best defender with every bonus, in eighths"
)
ATTACK_MAP: Final = Mark(LOCAL, "attack_map", "⅛ for each, halved every 8 turns", "Attacks on the seat nearby")

WAYS_KEY: Final = Key(
    "passability",
    WAYS,
    WINDOW,
    (),
    "The 7 x 7 tiles round the unit or city that the decision is about, with north at the top. "
    "It is all 0 for other decisions.",
)
LOCAL_KEY: Final = Key("local", LOCAL, WINDOW, (), "More about the same tiles.")

REMEMBERED: Final = 128
OPEN_GROUND: Final = 2  # the defence of terrain that gives no cover


def draw_window(view: View, centre: Tile, pages: list[object]) -> None:
    ways = WAYS.picture(view, AREA)
    local = LOCAL.picture(view, AREA)
    pages.append(ways.cells)
    pages.append(local.cells)
    if centre == NONE:
        return
    tiles = view.grid.square(centre, REACH)
    for cell in range(i64(AREA)):
        if view.has_seen(tiles[cell]):
            ways.at = local.at = cell
            draw_tile(ways, local, view, tiles[cell])


def draw_ways(view: View, centre: Tile) -> vec[u8]:
    page = WAYS.picture(view, AREA)
    if centre != NONE:
        for tile in view.grid.square(centre, REACH):
            if view.has_seen(tile):
                _ways(page, view.intel.passability[tile])
            page.at += 1
    return page.cells


def draw_tile(ways: Page, local: Page, view: View, tile: Tile) -> None:
    holder = i64(view.intel.holder[tile])
    _ways(ways, view.intel.passability[tile])
    _ground(local, view, tile)
    if view.holds(tile):
        _own(local, view, tile)
    elif holder != NONE and holder != view.seat:
        _foreign(local, view, tile)


def _ways(page: Page, word: i8) -> None:
    LAND.put(page, walkable(word))
    WATER.put(page, navigable(word))
    FOUNDATION.put(page, buildable(word))


def _ground(page: Page, view: View, tile: Tile) -> None:
    """Most tiles have few of these, and a cell is 0 already."""
    ground = view.rules.terrain[i64(view.intel.terrain[tile])]
    features = i64(view.intel.features[tile])
    rich = features & RESOURCE != 0
    SCOUTED.put(page, FULL if view.in_sight(tile) else REMEMBERED)
    FOOD.put(page, ground.special_food if rich else ground.food)
    SHIELDS.put(page, ground.special_shields if rich else ground.shields)
    if ground.move_cost > 1 or ground.defence > OPEN_GROUND:
        MOVE_COST.put(page, ground.move_cost - 1)
        COVER.put(page, ground.defence - OPEN_GROUND)
    if features & (ROAD | IRRIGATION | MINE | HUT):
        HAS_ROAD.put(page, features & ROAD != 0)
        IMPROVED.put(page, features & (IRRIGATION | MINE) != 0)
        HAS_HUT.put(page, features & HUT != 0)
    if view.intel.is_open_site[tile]:
        SITE.put(page, view.intel.site(tile) - POOREST_SITE + 1)
    if len(view.me.attack_map.hurt) > 0:
        ATTACK_MAP.put(page, view.me.attack_map.at(tile))


def _own(page: Page, view: View, tile: Tile) -> None:
    city = view.own_city_on(tile)
    if city is not None:
        OWN_CITY.put(page, city.size)
    attack: i64 = 0
    defence: i64 = 0
    for unit in view.units_on(tile):
        attack += unit.kind.attack
        defence += unit.kind.defence
    OWN_ATTACK.put(page, attack)
    OWN_DEFENCE.put(page, defence)


def _foreign(page: Page, view: View, tile: Tile) -> None:
    city = view.intel.cities.get(tile)
    units = view.units_on(tile)
    if city is not None:
        FOREIGN_CITY.put(page, city.size)
    HOSTILE.put(page, (city is not None or len(units) > 0) and view.me.regard[i64(view.intel.holder[tile])] == ENEMIES)
    if units:
        attack: i64 = 0
        for unit in units:
            attack += unit.kind.attack
        FOREIGN_ATTACK.put(page, attack)
        FOREIGN_DEFENCE.put(page, view.defence_on(tile, True))
        page.lift(FOREIGN_DEFENCE.places[page.version], 1)  # so that a defenceless unit shows
