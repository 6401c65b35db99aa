"""The key for each unit, from its team's stage and mission."""

from typing import Final

from mypy_extensions import i64

from ...sim.game import Game
from ...sim.map.world import HUT
from ...sim.mechanics.combat import attack_strength, best_defender, defence_strength
from ...sim.mechanics.movement import CAPTURE, STRIKE, TRAVEL, cargo_of, judge_step, stopped_by_zone
from ...sim.mechanics.orders import DISBAND, FORTIFY, SENTRY, UNLOAD, WAIT, standing_order
from ...sim.numbers import FAR, NONE, Tile
from ...sim.rules.records import AIR, ATTACK, DEFEND, LAND, MOVE, SEA, SETTLE, SPECIAL
from ...sim.state.objects import WORKING, Unit
from ...sim.state.player import UNKNOWN, Player
from ...sim.state.teams import GUARD, INVADE, SCOUT
from ..enmity import is_threatened
from ..travel import NO_ORDER, fly_home, free_berths, head_for, is_passenger, step_key
from .base_building import garrison_of, reserve_of, reserve_wanted
from .conditions import nearest_city_of
from .dozers import order_settlers
from .memory import ACTIVE, Memory, TaskForce

# The chance of winning, in per cent, that a unit wants before it attacks.
CAUTIOUS: Final = 60
BOLD: Final = 45
STORMING: Final = 20
LOADING_TURNS: Final = 4
SURPLUS_REVIEW: Final = 8  # turns


def winning_chance(attack: i64, defence: i64) -> i64:
    """In per cent, near enough, that a draw below `attack` beats one below `defence`."""
    if attack >= defence:
        return 100 - 50 * (defence + 1) // max(1, attack)
    return 50 * (attack - 1) // defence


def order_unit(game: Game, player: Player, memory: Memory, unit: Unit) -> i64:
    force = memory.force_of(unit)
    if unit.kind.domain == AIR:
        return fly_home(game, unit)
    if unit.activity == WORKING and force is None:
        return standing_order(unit)
    if force is not None and force.mission == INVADE and force.stage == ACTIVE:
        key = _invade(game, player, force, unit)
        if key != NO_ORDER:
            return key
    if unit.kind.domain == LAND and game.world.at_sea(unit.tile):
        return _go_ashore(game, unit, NONE)
    if force is None:
        return _order_reserve(game, player, memory, unit)

    active = force.stage == ACTIVE and force.target != NONE
    key = _fight(game, unit, BOLD if active else CAUTIOUS, force.target if active and force.gathered else NONE)
    if key == NO_ORDER and force.mission == SCOUT:
        key = _scout(game, player, unit)
    if key == NO_ORDER:
        if active and (force.gathered or force.mission == GUARD or game.grid.steps(unit.tile, force.target) > 2):
            key = _advance(game, unit, force.target)
        elif not active:
            key = _advance(game, unit, force.rally)
    return WAIT if key == NO_ORDER else key


def _order_reserve(game: Game, player: Player, memory: Memory, unit: Unit) -> i64:
    """The default team mans the cities."""
    if unit.kind.role == SETTLE:
        return order_settlers(game, player, memory, unit)
    if unit.kind.role == SPECIAL:
        return DISBAND
    city = game.city_on(unit.tile)
    if city is not None and city.owner == player.seat and unit.kind.domain == LAND:
        if len(game.stacks[unit.tile]) == 1:
            return FORTIFY
        if unit.kind.role == DEFEND and garrison_of(game, city) <= memory.personality.garrison + 1:
            return FORTIFY
    key = _fight(game, unit, CAUTIOUS, NONE)
    if key == NO_ORDER and _is_surplus(game, player, unit):
        return DISBAND
    if key == NO_ORDER:
        key = _advance(game, unit, _post_for(game, player, memory, unit))
    if key == NO_ORDER:
        return FORTIFY if city is not None and unit.kind.role == DEFEND else WAIT
    return key


def _is_surplus(game: Game, player: Player, unit: Unit) -> bool:
    """An attacker beyond the reserve, which no team has wanted, and which is obsolete or costs its city shields."""
    if unit.kind.role != ATTACK or unit.home == NONE or (unit.id + game.turn) % SURPLUS_REVIEW != 0:
        return False
    dear = game.cities[unit.home].support > 0 or player.has_outgrown(unit.kind)
    return dear and reserve_of(player) > reserve_wanted(player) and not is_threatened(game, unit.team, unit.tile, 4)


def _post_for(game: Game, player: Player, memory: Memory, unit: Unit) -> i64:
    if unit.kind.domain == SEA:
        return NONE if game.has_city(unit.tile) else nearest_city_of(game, player, unit.tile, False)
    post: i64 = NONE
    least: i64 = FAR
    for city in player.cities:
        cost = game.grid.distance(unit.tile, city.tile) - (4 if not game.stacks[city.tile] else 0)
        if unit.kind.role == DEFEND and garrison_of(game, city) < memory.personality.garrison:
            cost -= 6
        if cost < least and game.world.regions.can_walk(unit.tile, city.tile):
            post, least = city.tile, cost
    return post


def _fight(game: Game, unit: Unit, wanted: i64, stormed: i64) -> i64:
    """The best attack or capture beside the unit, or a hut."""
    best: i64 = NONE
    most: i64 = -1
    for direction in range(i64(8)):
        tile = game.grid.step(unit.tile, direction)
        if game.world.holder[tile] == NONE and not game.world.features[tile] & HUT:
            continue
        step = judge_step(game, unit, tile)
        margin: i64 = -1
        if step == CAPTURE:
            margin = 1000
        elif step == STRIKE and unit.moves >= MOVE and unit.kind.cargo == 0:
            walls_count = not unit.kind.ignores_walls
            defence = defence_strength(game, best_defender(game, tile, walls_count), walls_count)
            storming = tile == stormed and unit.kind.domain == LAND and unit.kind.role != DEFEND
            margin = winning_chance(attack_strength(unit), defence) - (STORMING if storming else wanted)
        elif step == TRAVEL and game.world.features[tile] & HUT and unit.kind.domain == LAND:
            margin = -1 if stopped_by_zone(game, unit, tile) else 0
        if margin > most:
            best, most = tile, margin
    return NO_ORDER if best == NONE else step_key(game, unit, best)


def _advance(game: Game, unit: Unit, tile: Tile) -> i64:
    """Along the route or, where that is barred, by any step that loses no ground."""
    if tile == NONE or tile == unit.tile:
        return NO_ORDER
    unit.errand.destination = tile
    key = head_for(game, unit, tile)
    if key != NO_ORDER or unit.kind.domain != LAND or game.grid.steps(unit.tile, tile) == 1:
        return key
    best: i64 = NONE
    least = game.grid.distance(unit.tile, tile) + 1
    for direction in range(i64(8)):
        beside = game.grid.step(unit.tile, direction)
        if game.world.regions.can_walk(beside, tile) and game.grid.distance(beside, tile) < least:
            if judge_step(game, unit, beside) == TRAVEL and not stopped_by_zone(game, unit, beside):
                best, least = beside, game.grid.distance(beside, tile)
    return NO_ORDER if best == NONE else step_key(game, unit, best)


def _scout(game: Game, player: Player, unit: Unit) -> i64:
    """To the nearest tile that the scouting map lacks, unless the attack map warns against it."""
    errand = unit.errand
    if errand.destination == NONE or player.scouted[errand.destination] != UNKNOWN:
        if game.turn < errand.next_search:
            return NO_ORDER
        errand.destination = game.paths().nearest_blank(game.world, unit.kind, unit.tile, player.scouted)
    if errand.destination == NONE or player.attack_map.at(errand.destination) > 0:
        errand.destination = NONE
        errand.next_search = game.turn + 16
        return NO_ORDER
    return _advance(game, unit, errand.destination)


def _invade(game: Game, player: Player, force: TaskForce, unit: Unit) -> i64:
    """Board in the rally port, sail together, and go ashore at the target."""
    world = game.world
    if unit.kind.domain == SEA:
        return _ferry(game, player, force, unit)
    if is_passenger(game, unit):
        return SENTRY
    if world.at_sea(unit.tile):
        return _go_ashore(game, unit, force.target)
    if not world.regions.can_walk(unit.tile, force.rally):
        key = _fight(game, unit, BOLD, NONE)
        return WAIT if key == NO_ORDER else key
    if unit.tile == force.rally:
        return SENTRY if free_berths(game, unit.tile) > 0 else WAIT
    key = _advance(game, unit, force.rally)
    return WAIT if key == NO_ORDER else key


def _ferry(game: Game, player: Player, force: TaskForce, ship: Unit) -> i64:
    key = NO_ORDER
    if ship.kind.cargo == 0:
        key = _fight(game, ship, BOLD, NONE)
        if key == NO_ORDER and game.turn > force.since:
            key = _advance(game, ship, force.target)
    elif not cargo_of(game, ship):
        key = _advance(game, ship, force.rally)
    elif force.target != NONE:
        if _is_off_beach(game, ship, force.target):
            return UNLOAD
        loading = game.turn == force.since or (
            free_berths(game, ship.tile) > 0 and game.turn - force.since < LOADING_TURNS
        )
        if ship.tile != force.rally or not loading:
            key = _advance(game, ship, force.target)
    return WAIT if key == NO_ORDER else key


def _is_off_beach(game: Game, ship: Unit, beach: i64) -> bool:
    for tile in game.grid.square(ship.tile, 1):
        if game.world.regions.can_walk(beach, tile) and not game.is_foreign(tile, ship.owner):
            return True
    return False


def _go_ashore(game: Game, unit: Unit, beach: i64) -> i64:
    """On the best ground there is."""
    best: i64 = NONE
    most: i64 = 0
    for direction in range(i64(8)):
        tile = game.grid.step(unit.tile, direction)
        step = judge_step(game, unit, tile)
        if (step == TRAVEL or step == CAPTURE) and game.world.regions.can_walk(tile, tile if beach == NONE else beach):
            cover = 100 if step == CAPTURE else game.rules.terrain[i64(game.world.terrain[tile])].defence
            if cover > most:
                best, most = tile, cover
    return SENTRY if best == NONE else step_key(game, unit, best)
