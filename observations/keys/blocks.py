"""The keys that picture the whole map, a cell for each block of tiles: `fog_map`, and Strategy's `passability`."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, u8

from ...sim.fog.view import View
from ...sim.map.grid import BLOCK
from ...sim.numbers import Tile
from ...sim.rules.records import ROLES
from ...sim.state.intel import DRY, IMPASSABLE, OPEN_SITE, SEEN, WET, KnownCity, Sighting
from ..columns import BLOCKS, NEARBY, CityMark, Flags, Key, Mark, Page, Share, Table, fading

FOG: Final = Table()
OWN: Final = Flags(FOG, "{}", ("city", *ROLES), "The seat has a city, or a unit of this role, in the block")
SCOUTED: Final = Share(FOG, "scouted", "Its tiles that have been seen")
RIVAL_CITIES: Final = CityMark(FOG, "rival_cities", "The largest foreign city known there")
RIVAL_UNITS: Final = Mark(FOG, "rival_units", "0, or 6 / (turns + 6)", "How lately a foreign unit was seen there")
ATTACK_MAP: Final = Mark(FOG, "attack_map", "⅛ for each, halved every 8 turns", "Attacks on the seat nearby")
ALLY_CITIES: Final = CityMark(FOG, "ally_cities", "As `rival_cities`, of allies alone", since=1)
ALLY_UNITS: Final = Mark(FOG, "ally_units", "0, or 6 / (turns + 6)", "As `rival_units`, of allies alone", since=1)

GROUND: Final = Table()
LAND: Final = Share(GROUND, "land", "Its tiles on which land units are known to be able to stand")
WATER: Final = Share(GROUND, "water", "Those that ships can sail")
BARRED: Final = Share(GROUND, "impassable", "Those that neither can enter")
OPEN_SITES: Final = Share(GROUND, "open_sites", "Those that are good and free for a city")

FOG_MAP_KEY: Final = Key("fog_map", FOG, BLOCKS, (), "The whole map, with a cell for each block of 4 x 4 tiles.")
GROUND_KEY: Final = Key("passability", GROUND, BLOCKS, (), "The ground that has been seen, in the same blocks.")
NEARBY_KEY: Final = Key(
    "fog_map",
    FOG,
    NEARBY,
    (),
    "The 5 x 5 blocks of 4 x 4 tiles round the subject or, for a matter of state, the capital.",
)

NEARBY_REACH: Final = 2
NEARBY_SIDE: Final = 2 * NEARBY_REACH + 1


def draw_fog_map(view: View) -> vec[u8]:
    page = FOG.picture(view, view.grid.blocks)
    block_of = view.grid.block_of
    for marks in view.me.tables.fog_map:
        _own(page, marks)
        page.at += 1
    _draw_tally(page, view, SCOUTED, SEEN)
    for city in view.intel.known_cities():
        page.at = i64(block_of[city.tile])
        _city(page, view, city)
    for sighting in view.intel.units_seen():
        page.at = i64(block_of[sighting.tile])
        _unit(page, view, sighting)
    for tile in view.me.attack_map.hurt:
        page.at = i64(block_of[tile])
        ATTACK_MAP.put(page, view.me.attack_map.at(tile))
    return page.cells


def _own(page: Page, marks: i64) -> None:
    plane: i64 = 0
    while marks != 0:
        if marks & 1:
            OWN.put(page, plane)
        marks >>= 1
        plane += 1


def _city(page: Page, view: View, city: KnownCity) -> None:
    RIVAL_CITIES.put(page, city.size)
    if view.is_ally(city.owner):
        ALLY_CITIES.put(page, city.size)


def _unit(page: Page, view: View, sighting: Sighting) -> None:
    freshness = fading(view.turn() - sighting.turn, 6)
    RIVAL_UNITS.put(page, freshness)
    if view.is_ally(sighting.owner):
        ALLY_UNITS.put(page, freshness)


def draw_nearby(view: View, centre: Tile) -> vec[u8]:
    """A cutting of `draw_fog_map`, at a cost that does not grow with the map."""
    page = FOG.picture(view, NEARBY_SIDE * NEARBY_SIDE)
    grid = view.grid
    for cell in range(i64(NEARBY_SIDE * NEARBY_SIDE)):
        column = i64(grid.xs[centre]) // BLOCK + cell % NEARBY_SIDE - NEARBY_REACH
        row = i64(grid.ys[centre]) // BLOCK + cell // NEARBY_SIDE - NEARBY_REACH
        column = column % grid.blocks_wide if grid.wrap else column
        if 0 <= column < grid.blocks_wide and 0 <= row < grid.blocks_high:
            if _enter(page, view, centre, grid.at(BLOCK * column, BLOCK * row)):
                block = row * grid.blocks_wide + column
                _own(page, view.me.tables.fog_map[block])
                SCOUTED.put(page, i64(view.intel.block_tallies[SEEN * grid.blocks + block]), BLOCK * BLOCK)
    for city in view.intel.known_cities():
        if _enter(page, view, centre, city.tile):
            _city(page, view, city)
    for sighting in view.intel.units_seen():
        if _enter(page, view, centre, sighting.tile):
            _unit(page, view, sighting)
    for tile in view.me.attack_map.hurt:
        if _enter(page, view, centre, tile):
            ATTACK_MAP.put(page, view.me.attack_map.at(tile))
    return page.cells


def _enter(page: Page, view: View, centre: Tile, tile: Tile) -> bool:
    """Turn to the cell of the tile's block, if that is among those nearby. A narrow map that wraps shows each once."""
    grid = view.grid
    east = i64(grid.xs[tile]) // BLOCK - i64(grid.xs[centre]) // BLOCK
    south = i64(grid.ys[tile]) // BLOCK - i64(grid.ys[centre]) // BLOCK
    if grid.wrap and 2 * abs(east) > grid.blocks_wide:
        east += -grid.blocks_wide if east > 0 else grid.blocks_wide
    page.at = (south + NEARBY_REACH) * NEARBY_SIDE + east + NEARBY_REACH
    return max(abs(east), abs(south)) <= NEARBY_REACH


def draw_ground(view: View) -> vec[u8]:
    page = GROUND.picture(view, view.grid.blocks)
    _draw_tally(page, view, LAND, DRY)
    _draw_tally(page, view, WATER, WET)
    _draw_tally(page, view, BARRED, IMPASSABLE)
    _draw_tally(page, view, OPEN_SITES, OPEN_SITE)
    return page.cells


def _draw_tally(page: Page, view: View, column: Share, tally: i64) -> None:
    blocks = view.grid.blocks
    tallies = view.intel.block_tallies
    for block in range(blocks):
        if tallies[tally * blocks + block] > 0:
            page.at = block
            column.put(page, i64(tallies[tally * blocks + block]), BLOCK * BLOCK)
