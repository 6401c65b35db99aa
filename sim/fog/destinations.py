"""The places that a policy can send a unit to by name."""

from typing import Final

from mypy_extensions import i64

from ..numbers import FAR, NONE, Tile
from ..rules.records import AIR, LAND
from ..state.objects import Unit
from ..state.teams import ALLIES
from .view import View

SITE_REACH: Final = 8


def _suits(view: View, unit: Unit, tile: Tile) -> bool:
    if unit.kind.domain == LAND:
        return view.is_same_land(unit.tile, tile)
    return unit.kind.domain == AIR or view.is_shore(tile)


def nearest_own_city(view: View, unit: Unit) -> Tile:
    """Other than the one that it is in."""
    nearest: Tile = NONE
    least: i64 = FAR
    for city in view.me.cities:
        distance = view.grid.distance(unit.tile, city.tile)
        if 0 < distance < least and _suits(view, unit, city.tile):
            nearest, least = city.tile, distance
    return nearest


def nearest_foreign_city(view: View, unit: Unit) -> Tile:
    nearest: Tile = NONE
    least: i64 = FAR
    for city in view.intel.known_cities():
        distance = view.grid.distance(unit.tile, city.tile)
        if 0 < distance < least and view.me.regard[city.owner] != ALLIES and _suits(view, unit, city.tile):
            nearest, least = city.tile, distance
    return nearest


def best_known_site(view: View, unit: Unit) -> Tile:
    best: Tile = NONE
    most: i64 = -FAR
    for tile in view.grid.square(unit.tile, SITE_REACH):
        if view.intel.site(tile) > 0 and tile != unit.tile and _suits(view, unit, tile):
            worth = view.intel.site(tile) - 2 * view.grid.steps(unit.tile, tile)
            if worth > most:
                best, most = tile, worth
    return best
