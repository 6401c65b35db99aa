"""The places that a policy can send a unit to by name. All are found on the seat's own chart."""

from typing import Final

from mypy_extensions import i64

from ...sim.game import Game
from ...sim.map.passability import coastal
from ...sim.numbers import FAR, NONE
from ...sim.rules.records import AIR, LAND
from ...sim.state.intel import NEVER, Intel
from ...sim.state.objects import Unit
from ...sim.state.player import Player
from ...sim.state.teams import ALLIES

SITE_REACH: Final = 8


def _suits(game: Game, unit: Unit, tile: i64) -> bool:
    if unit.kind.domain == LAND:
        return game.world.continent[tile] == game.world.continent[unit.tile]
    return unit.kind.domain == AIR or coastal(game.world.passability[tile])


def nearest_own_city(game: Game, player: Player, unit: Unit) -> i64:
    """Other than the one that it is in."""
    nearest: i64 = NONE
    least: i64 = FAR
    for city in player.cities:
        distance = game.grid.distance(unit.tile, city.tile)
        if 0 < distance < least and _suits(game, unit, city.tile):
            nearest, least = city.tile, distance
    return nearest


def nearest_foreign_city(game: Game, player: Player, intel: Intel, unit: Unit) -> i64:
    nearest: i64 = NONE
    least: i64 = FAR
    for city in intel.cities.values():
        distance = game.grid.distance(unit.tile, city.tile)
        if 0 < distance < least and player.regard[city.owner] != ALLIES and _suits(game, unit, city.tile):
            nearest, least = city.tile, distance
    return nearest


def nearest_unexplored(game: Game, intel: Intel, unit: Unit) -> i64:
    return game.paths().nearest(intel, unit.kind, unit.tile, intel.seen_at, NEVER)


def best_known_site(game: Game, intel: Intel, unit: Unit) -> i64:
    best: i64 = NONE
    most: i64 = -FAR
    for tile in game.grid.square(unit.tile, SITE_REACH):
        if intel.site(tile) > 0 and tile != unit.tile and _suits(game, unit, tile):
            worth = intel.site(tile) - 2 * game.grid.steps(unit.tile, tile)
            if worth > most:
                best, most = tile, worth
    return best
