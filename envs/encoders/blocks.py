"""The keys that picture the whole map, a cell for each block of tiles: `fog_map`, and Strategy's `passability`."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, u8

from ...sim.fog.view import View
from ...sim.map.grid import BLOCK
from ...sim.rules.records import ROLES
from ...sim.state.intel import DRY, IMPASSABLE, OPEN_SITE, SEEN, WET
from .columns import BLOCKS, FULL, CityMark, Flags, Key, Mark, Page, Share, Table, squash

FOG: Final = Table()
OWN: Final = Flags(FOG, "{}", ("city", *ROLES), "The seat has a city, or a unit of this role, in the block")
SCOUTED: Final = Share(FOG, "scouted", "Its tiles that have been seen")
RIVAL_CITIES: Final = CityMark(FOG, "rival_cities", "The largest foreign city known there")
RIVAL_UNITS: Final = Mark(FOG, "rival_units", "0, or 6 / (turns + 6)", "How lately a foreign unit was seen there")
ATTACK_MAP: Final = Mark(FOG, "attack_map", "⅛ for each, halved every 8 turns", "Attacks on the seat nearby")

GROUND: Final = Table()
LAND: Final = Share(GROUND, "land", "Its tiles on which land units are known to be able to stand")
WATER: Final = Share(GROUND, "water", "Those that ships can sail")
BARRED: Final = Share(GROUND, "impassable", "Those that neither can enter")
OPEN_SITES: Final = Share(GROUND, "open_sites", "Those that are good and free for a city")

FOG_MAP_KEY: Final = Key("fog_map", FOG, BLOCKS, (), "The whole map, with a cell for each block of 4 x 4 tiles.")
GROUND_KEY: Final = Key("passability", GROUND, BLOCKS, (), "The ground that has been seen, in the same blocks.")


def draw_fog_map(view: View) -> vec[u8]:
    page = FOG.picture(view.grid.blocks)
    block_of = view.grid.block_of
    for block in range(view.grid.blocks):
        page.at = block
        marks = view.me.tables.fog_map[block]
        plane: i64 = 0
        while marks != 0:
            if marks & 1:
                OWN.put(page, plane)
            marks >>= 1
            plane += 1
    _draw_tally(page, view, SCOUTED, SEEN)
    for city in view.intel.cities.values():
        page.at = block_of[city.tile]
        RIVAL_CITIES.put(page, city.size)
    for sighting in view.intel.sightings.values():
        page.at = block_of[sighting.tile]
        RIVAL_UNITS.put(page, FULL - squash(view.turn() - sighting.turn, 6))
    for tile in view.me.attack_map.hurt:
        page.at = block_of[tile]
        ATTACK_MAP.put(page, view.me.attack_map.at(tile))
    return page.cells


def draw_ground(view: View) -> vec[u8]:
    page = GROUND.picture(view.grid.blocks)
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
            column.put(page, tallies[tally * blocks + block], BLOCK * BLOCK)
