"""Getting a script's unit to a place, one step at a time. Scripts find their way on the true map."""

from typing import Final

from mypy_extensions import i64

from ..sim.game import Game
from ..sim.map.passability import coastal
from ..sim.mechanics.movement import CAPTURE, TRAVEL, judge_step, stopped_by_zone
from ..sim.mechanics.orders import STEP, WAIT
from ..sim.mechanics.units import full_moves, is_airbase
from ..sim.numbers import FAR, NONE, Tile
from ..sim.rules.records import AIR, LAND, MOVE
from ..sim.state.objects import ON_SENTRY, Unit
from ..sim.state.player import Player

NO_ORDER: Final[i64] = NONE


def step_key(game: Game, unit: Unit, tile: Tile) -> i64:
    direction = game.grid.direction_to(unit.tile, tile)
    unit.errand.heading = direction
    return STEP + direction


def can_reach(game: Game, unit: Unit, tile: Tile) -> bool:
    world = game.world
    if unit.kind.domain == LAND:
        return world.regions.can_walk(unit.tile, tile)
    return unit.kind.domain == AIR or world.touches_sea(tile, world.largest_sea_at(unit.tile))


def next_tile(game: Game, unit: Unit, destination: Tile) -> i64:
    """On a cheapest route, which is kept for as long as the unit follows it. NONE if there is none."""
    if destination == unit.tile or not can_reach(game, unit, destination):
        return NONE
    errand = unit.errand
    route = errand.route
    kept = len(route) > 0 and route[0] == destination
    if kept and route[errand.place - 1] == unit.tile:
        errand.place -= 1
    elif not kept or route[errand.place] != unit.tile:
        errand.route = route = game.paths().route(game.world, unit.kind, unit.owner, unit.tile, destination)
        errand.place = len(route) - 1
    return route[errand.place - 1] if len(route) > 1 else NONE


def head_for(game: Game, unit: Unit, destination: Tile) -> i64:
    """The key for a peaceful step on the way, or NO_ORDER if the unit is there or something bars it."""
    tile = next_tile(game, unit, destination)
    if tile == NONE:
        return NO_ORDER
    step = judge_step(game, unit, tile)
    if (step != TRAVEL and step != CAPTURE) or stopped_by_zone(game, unit, tile):
        unit.errand.forget_route()
        return NO_ORDER
    if unit.kind.domain == LAND and game.world.at_sea(tile):
        return NO_ORDER
    if unit.kind.hugs_coast and coastal(game.world.passability[unit.tile]):
        dash = MOVE * _steps_to_next_coast(game, unit)
        if dash > unit.moves and dash > MOVE:
            return WAIT if dash <= full_moves(game, unit) else NO_ORDER
    return step_key(game, unit, tile)


def _steps_to_next_coast(game: Game, ship: Unit) -> i64:
    errand = ship.errand
    place = errand.place - 1
    while place >= 0:
        if coastal(game.world.passability[errand.route[place]]):
            return errand.place - place
        place -= 1
    return FAR


def airfields(player: Player) -> list[Tile]:
    return [city.tile for city in player.cities] + [ship.tile for ship in player.units if ship.kind.flight_deck]


def fly_home(game: Game, unit: Unit) -> i64:
    base: i64 = NONE
    least: i64 = FAR
    for tile in airfields(game.players[unit.owner]):
        if game.grid.steps(unit.tile, tile) < least and is_airbase(game, tile, unit.owner):
            base, least = tile, game.grid.steps(unit.tile, tile)
    key = NO_ORDER if base == NONE else head_for(game, unit, base)
    return WAIT if key == NO_ORDER else key


def is_passenger(game: Game, unit: Unit) -> bool:
    """A land unit on sentry with a transport: at sea, in shallows or waiting in port."""
    if unit.kind.domain != LAND or unit.activity != ON_SENTRY:
        return False
    return any(other.kind.cargo > 0 for other in game.stacks[unit.tile])


def free_berths(game: Game, tile: Tile) -> i64:
    room: i64 = 0
    for unit in game.stacks[tile]:
        room += unit.kind.cargo - i64(unit.kind.domain == LAND and unit.activity == ON_SENTRY)
    return room
