"""What active teams go for."""

from typing import Final

from mypy_extensions import i64

from ...sim.game import EVEN_DIFFICULTY, Game
from ...sim.mechanics.combat import defence_strength
from ...sim.numbers import FAR, NONE, bit
from ...sim.rules.records import LAND, SEA, SETTLE
from ...sim.state.objects import City, Unit
from ...sim.state.player import Player
from ...sim.state.teams import ASSAULT, GUARD, INVADE, PATROL
from ..travel import can_reach
from .conditions import empty_continents, rally_point, settled_continents
from .memory import ACTIVE, BUILDING, Memory, TaskForce
from .pipeline import judge, retire_force

GUARD_REACH: Final = 3
LONGEST_VOYAGE: Final = 50
LONGEST_SIEGE: Final = 8  # turns that the first to arrive wait for the rest


def direct_teams(game: Game, player: Player, memory: Memory) -> None:
    for force in memory.forces.copy():
        members = force.members(player)
        if force.stage != BUILDING and not members:
            if not force.cities(player):
                retire_force(game, memory, force, False)
            continue
        if game.world.holder[force.rally] != player.seat and not force.commanded:
            rally = rally_point(game, player, memory, force.mission)
            force.rally = force.rally if rally == NONE else rally
        if force.stage != ACTIVE:
            continue
        if force.mission == INVADE:
            _direct_invasion(game, player, memory, force, members)
        elif force.mission == ASSAULT or force.mission == PATROL:
            _direct_assault(game, player, memory, force, members)
        elif force.mission == GUARD:
            force.target = _intruder(game, player, force, members[0])


def _direct_assault(game: Game, player: Player, memory: Memory, force: TaskForce, members: list[Unit]) -> None:
    if force.target != NONE and not _is_still_a_target(game, player, force, members):
        if game.world.holder[force.target] in (NONE, player.seat):
            judge(memory, force, True)
        force.target = NONE
        force.commanded = False
    if force.target == NONE:
        force.target = _choose_victim(game, player, memory, members[0])
        force.gathered = False
        force.since = game.turn
    if force.target == NONE:
        return
    beside: i64 = 0
    for unit in members:
        beside += i64(game.grid.steps(unit.tile, force.target) <= 2)
    if beside == 0:
        force.since = game.turn
    force.gathered = force.gathered or 4 * beside >= 3 * len(members) or game.turn - force.since > LONGEST_SIEGE


def _is_still_a_target(game: Game, player: Player, force: TaskForce, members: list[Unit]) -> bool:
    if game.has_city(force.target):
        return not player.covered_by_peace(game.world.holder[force.target])
    return force.commanded and all(game.grid.steps(unit.tile, force.target) > 1 for unit in members)


def _choose_victim(game: Game, player: Player, memory: Memory, leader: Unit) -> i64:
    """Below the even difficulty any city will do; above it, all teams go for the same one."""
    difficulty = game.scenario.difficulty
    if difficulty > EVEN_DIFFICULTY:
        for force in memory.forces:
            if force.mission == ASSAULT and force.target != NONE and can_reach(game, leader, force.target):
                return force.target
    victim: i64 = NONE
    least: i64 = FAR
    for city in game.cities:
        if city.owner == NONE or not can_reach(game, leader, city.tile):
            continue
        if city.owner == memory.enemy or (memory.is_skirmish_ai() and player.at_war_with(city.owner)):
            cost = memory.chance.below(100) if difficulty < EVEN_DIFFICULTY - 1 else _cost_of_taking(game, leader, city)
            if cost < least:
                victim, least = city.tile, cost
    return victim


def _cost_of_taking(game: Game, leader: Unit, city: City) -> i64:
    cost = 8 * game.grid.distance(leader.tile, city.tile) - 2 * city.size
    for unit in game.stacks[city.tile]:
        cost += defence_strength(game, unit, True) // 2
    return cost


def _direct_invasion(game: Game, player: Player, memory: Memory, force: TaskForce, members: list[Unit]) -> None:
    """Once no troops are aboard and some have landed, the ships and stragglers are let go and the rest assault."""
    world = game.world
    ships = [unit for unit in members if unit.kind.domain == SEA]
    troops = [unit for unit in members if unit.kind.domain == LAND]
    landed = [
        unit for unit in troops if not world.at_sea(unit.tile) and not world.regions.can_walk(unit.tile, force.rally)
    ]
    afloat = any(unit.tile == ship.tile and not game.has_city(ship.tile) for unit in troops for ship in ships)
    if landed and not afloat:
        for unit in members:
            if unit not in landed or unit.kind.role == SETTLE:
                unit.team = player.seat
        force.mission = ASSAULT
        force.rally = landed[0].tile
        force.commanded = True  # keeps the beachhead as its rally point
        force.target = NONE
        memory.no_site_until = 0
    elif not ships or not troops or (not afloat and game.turn - force.since > LONGEST_VOYAGE):
        retire_force(game, memory, force, False)
    elif force.target == NONE or game.is_foreign(force.target, player.seat):
        force.target = _choose_beach(game, player, memory, force, ships[0], troops)


def _choose_beach(game: Game, player: Player, memory: Memory, force: TaskForce, ship: Unit, troops: list[Unit]) -> i64:
    colonists = any(unit.kind.role == SETTLE for unit in troops)
    hostile = 0 if memory.enemy == NONE else settled_continents(game.players[memory.enemy])
    elsewhere = ~bit(game.world.continent[force.rally])
    wanted = empty_continents(game) if colonists else hostile & elsewhere
    return game.paths().nearest_shore(game.world, ship.kind, ship.tile, wanted, hostile & elsewhere)


def _intruder(game: Game, player: Player, force: TaskForce, leader: Unit) -> i64:
    """The nearest enemy that is close to the post or, for a team without orders, to any city."""
    posts = [force.rally] if force.commanded else [city.tile for city in player.cities]
    nearest: i64 = NONE
    least: i64 = FAR
    for other in game.players:
        if not player.at_war_with(other.seat):
            continue
        for unit in other.units:
            distance = game.grid.distance(leader.tile, unit.tile)
            if distance < least and not game.has_city(unit.tile) and can_reach(game, leader, unit.tile):
                if any(game.grid.steps(post, unit.tile) <= GUARD_REACH for post in posts):
                    nearest, least = unit.tile, distance
    return nearest
