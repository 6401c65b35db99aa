"""Bombers, Fighters and Nuclear. All of them have to fly there and, but for the last, back."""

from typing import Final

from mypy_extensions import i64

from ...sim.game import Game
from ...sim.mechanics.movement import STRIKE, judge_step
from ...sim.mechanics.orders import WAIT
from ...sim.mechanics.relations import is_hostile, teams_on
from ...sim.mechanics.units import FLIGHT_DECK, is_airbase
from ...sim.numbers import NONE, Tile
from ...sim.rules.records import AIR, MOVE
from ...sim.rules.rows import NUCLEAR, SDI_DEFENSE
from ...sim.state.objects import City, Unit
from ...sim.state.player import Player
from ..enmity import is_foe
from ..travel import NO_ORDER, airfields, fly_home, head_for, step_key
from .steps import WORTH_ATTACKING, worth_of_attacking
from .war import nuclear_stock

WORTH_A_BOMB: Final = 10
FIGHTER_WORTH: Final = 12  # it is dear, and easily lost


def order_aircraft(game: Game, player: Player, unit: Unit) -> i64:
    landed = is_airbase(game, unit.tile, unit.owner)
    moves = unit.moves // MOVE
    if unit.kind.id == NUCLEAR:
        if landed:
            unit.errand.destination = _nuclear_target(game, player, unit)
    elif unit.fuel < unit.kind.fuel or (unit.kind.fuel == 1 and 2 * moves <= unit.kind.moves):
        return fly_home(game, unit)
    elif landed:
        far_target = unit.errand.destination
        unit.errand.destination = _sortie(game, unit, far_target, moves if unit.kind.fuel > 1 else moves // 2 - 1)
        if unit.errand.destination == NONE:
            return _rebase(game, player, unit, far_target, moves)

    target = unit.errand.destination
    if target == NONE:
        return WAIT if landed else fly_home(game, unit)
    if game.grid.steps(unit.tile, target) == 1 and judge_step(game, unit, target) == STRIKE:
        return step_key(game, unit, target)
    key = head_for(game, unit, target)
    if key == NO_ORDER:
        unit.errand.destination = NONE
        return WAIT if landed else fly_home(game, unit)
    return key


def _sortie(game: Game, unit: Unit, assigned: i64, reach: i64) -> i64:
    """Its own target if that is in reach and manned, and otherwise the best thing that is."""
    if assigned != NONE and game.grid.steps(unit.tile, assigned) <= reach and _can_hit(game, unit, assigned):
        return assigned
    best: i64 = NONE
    most: i64 = (FIGHTER_WORTH if unit.kind.intercepts else WORTH_ATTACKING) - 1
    for tile in game.grid.square(unit.tile, max(0, reach)):
        if _can_hit(game, unit, tile) and is_foe(game, unit.team, teams_on(game, tile)[0]):
            worth = worth_of_attacking(game, unit, tile)
            if worth > most:
                best, most = tile, worth
    return best


def _can_hit(game: Game, unit: Unit, tile: Tile) -> bool:
    return is_hostile(game, unit, tile) and judge_step(game, unit, tile) == STRIKE


def _rebase(game: Game, player: Player, unit: Unit, target: i64, reach: i64) -> i64:
    """Towards a target that is too far: hop to the city or Carrier in reach that is nearest to it."""
    if target == NONE:
        return WAIT
    base = unit.tile
    for tile in airfields(player):
        if game.grid.steps(unit.tile, tile) <= reach and _has_room_on(game, unit, tile):
            if game.grid.distance(tile, target) < game.grid.distance(base, target):
                base = tile
    key = head_for(game, unit, base)
    unit.errand.destination = NONE if key == NO_ORDER else base
    return WAIT if key == NO_ORDER else key


def _has_room_on(game: Game, unit: Unit, tile: Tile) -> bool:
    if game.has_city(tile):
        return i64(game.world.holder[tile]) == unit.owner
    return sum(other.kind.domain == AIR for other in game.stacks[tile]) < FLIGHT_DECK


def _nuclear_target(game: Game, player: Player, unit: Unit) -> i64:
    if nuclear_stock(player) < 2:
        return NONE
    best: i64 = NONE
    most: i64 = WORTH_A_BOMB - 1
    for city in game.cities:
        if city.owner != NONE and city.size > 4 and not city.has(SDI_DEFENSE) and is_foe(game, unit.team, city.team):
            in_range = game.grid.steps(unit.tile, city.tile) < unit.moves // MOVE
            if in_range and _is_desperate(player, game.players[city.owner]) and _blast_worth(game, unit, city) > most:
                best, most = city.tile, _blast_worth(game, unit, city)
    return best


def _is_desperate(player: Player, rival: Player) -> bool:
    ours, theirs = player.tables.military_table, rival.tables.military_table
    return 3 * ours < 2 * theirs or (nuclear_stock(rival) == 0 and ours < 2 * theirs)


def _blast_worth(game: Game, bomb: Unit, city: City) -> i64:
    worth = city.size // 2
    for tile in game.grid.square(city.tile, 1):
        holder = i64(game.world.holder[tile])
        if holder == bomb.owner:
            worth -= 2
        elif holder != NONE:
            worth += len(game.stacks[tile]) if holder == city.owner and is_hostile(game, bomb, tile) else -99
    return worth
