"""Disbanding idle units, and sending the rest to targets."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from ...sim.game import Game
from ...sim.map.world import ROAD
from ...sim.mechanics.movement import is_blocked
from ...sim.numbers import FAR, NONE, Tile, filled
from ...sim.rules.records import ATTACK, DEFEND, LAND, NAVAL
from ...sim.rules.rows import BOMBER, DESPOTISM, MILITIA, NUCLEAR
from ...sim.state.objects import AWAKE, WORKING, Unit
from ...sim.state.player import Player
from ..enmity import holds_prey
from ..travel import can_reach, is_passenger
from .mind import DEFEND_PLAN, OVERSEAS, Mind
from .targets import GAP, TARGETS

DISBAND_EVERY: Final = 16


def is_disband_turn(unit_index: i64, turn: i64) -> bool:
    return (unit_index + turn) & (DISBAND_EVERY - 1) == 0


def is_surplus(obsolete: bool, militia: bool, beyond_despotism: bool, plan: i64) -> bool:
    return obsolete or (militia and (beyond_despotism or plan == OVERSEAS))


def is_kept(blocked: bool, alone_in_city: bool, at_sea: bool, plan: i64) -> bool:
    return blocked or alone_in_city or at_sea or plan == DEFEND_PLAN


def starting_slots(troops: i64) -> i64:
    return max(3, troops // 8)


def target_cost(slots: i64, distance: i64, priority: i64) -> i64:
    return slots * distance // (priority + 1)


def is_too_dear(cost: i64, priority: i64, first_slots: i64) -> bool:
    return 4 * priority < cost // first_slots


def draws_fortified_unit(priority: i64, cost: i64, slots: i64, first_slots: i64) -> bool:
    well_served = slots > first_slots and cost > priority * first_slots
    return priority >= 2 and not well_served


def bomber_considers(kind: i64, priority: i64, position: i64, turn: i64) -> bool:
    return (kind == ATTACK or kind == NAVAL) and priority & 1 == 1 and (position + turn // 2) & 1 == 1


def bomber_cost(distance: i64, priority: i64, moves: i64) -> i64:
    return (4 if distance > moves else 2) * distance // (priority + 1)


def send_units(game: Game, player: Player, mind: Mind) -> None:
    first_slots = starting_slots(player.tables.troops_total)
    slots = filled(TARGETS, first_slots)
    for unit in player.units:
        errand = unit.errand
        errand.wake = errand.disband = False
        if unit.kind.id == NUCLEAR or (unit.kind.domain == LAND and game.world.at_sea(unit.tile)):
            continue
        if is_disband_turn(unit.id, game.turn) and _should_disband(game, player, mind, unit):
            errand.wake = errand.disband = True
        elif unit.is_dug_in() and game.has_city(unit.tile):
            errand.wake = _is_wanted_aboard(game, mind, unit)
        elif not is_passenger(game, unit) and not is_blocked(game, unit):
            _send(game, mind, unit, slots, first_slots)
        mind.has_units_to_wake = mind.has_units_to_wake or (errand.wake and unit.activity != AWAKE)


def _should_disband(game: Game, player: Player, mind: Mind, unit: Unit) -> bool:
    plan = mind.plan_at(game, unit.tile)
    if not is_surplus(player.has_outgrown(unit.kind), unit.kind.id == MILITIA, player.government.id > DESPOTISM, plan):
        return False
    alone_in_city = game.has_city(unit.tile) and len(game.stacks[unit.tile]) == 1
    return not is_kept(is_blocked(game, unit), alone_in_city, game.world.at_sea(unit.tile), plan)


def _is_wanted_aboard(game: Game, mind: Mind, unit: Unit) -> bool:
    """Under plan 5 a transport in port takes the garrison beyond the first size // 5 + 1."""
    if mind.plan_at(game, unit.tile) != OVERSEAS:
        return False
    ahead: i64 = 0
    transport = False
    for other in game.stacks[unit.tile]:
        transport = transport or other.kind.cargo > 0
        ahead += i64(other.id < unit.id and other.is_dug_in() and other.kind.role == DEFEND)
    return transport and ahead > game.cities[i64(game.world.city_at[unit.tile])].size // 5


def _spares(game: Game, unit: Unit, tile: Tile) -> bool:
    """The list is the player's, so it may hold what only another of its teams would attack."""
    if not game.has_overrides or unit.kind.role == DEFEND or not game.is_foreign(tile, unit.owner):
        return False
    return not holds_prey(game, unit.team, tile)


def _send(game: Game, mind: Mind, unit: Unit, slots: vec[i64], first_slots: i64) -> None:
    targets = mind.targets
    kind = unit.kind
    best: i64 = NONE
    least: i64 = FAR
    for entry in range(i64(TARGETS)):
        priority = targets.priorities[entry]
        if priority == GAP:
            break
        tile = targets.tiles[entry]
        if kind.id == BOMBER:
            if not bomber_considers(targets.kinds[entry], priority, entry, game.turn):
                continue
            cost = bomber_cost(game.grid.distance(unit.tile, tile), priority, kind.moves)
        elif targets.kinds[entry] == kind.role and can_reach(game, unit, tile):
            cost = target_cost(slots[entry], game.grid.distance(unit.tile, tile), priority)
        else:
            continue
        if cost < least and not is_too_dear(cost, priority, first_slots) and not _spares(game, unit, tile):
            if not unit.is_dug_in() or draws_fortified_unit(priority, cost, slots[entry], first_slots):
                best, least = entry, cost
    if best != NONE:
        slots[best] += 1
        unit.errand.destination = targets.tiles[best]
        unit.errand.wake = unit.activity != WORKING or unit.job == ROAD
