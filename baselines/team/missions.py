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
from ..enmity import holds_prey, is_foe
from ..travel import can_reach
from .conditions import condition_holds, empty_continents, enemy_continents, is_enemy_city, rally_point
from .memory import ACTIVE, BUILDING, Memory, TaskForce
from .pipeline import disband_force, judge, retire_force

GUARD_REACH: Final = 3
LONGEST_VOYAGE: Final = 50
LONGEST_SIEGE: Final = 8  # turns that the first to arrive wait for the rest
PATIENCE: Final = 16  # turns in which a team neither nears its target nor sees it attacked


def direct_teams(game: Game, player: Player, memory: Memory) -> None:
    for force in memory.forces.copy():
        members = force.members(player)
        if force.stage != BUILDING and not members:
            if not force.cities(player):
                retire_force(game, memory, force, False)
            continue
        if i64(game.world.holder[force.rally]) != player.seat and not force.commanded:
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
        if force.mission != INVADE and game.turn - force.useful_on > PATIENCE and _may_stand_down(memory, force):
            _review_idle_team(game, player, memory, force)


def _may_stand_down(memory: Memory, force: TaskForce) -> bool:
    """A game file's teams are its author's to keep."""
    own = force.prototype >= len(memory.prototypes) - len(memory.personality.prototypes)
    return own and memory.is_skirmish_ai()


def _review_idle_team(game: Game, player: Player, memory: Memory, force: TaskForce) -> None:
    """One that gets nowhere has failed, and one that is no longer called for frees its units for other teams."""
    if force.mission == ASSAULT and force.target != NONE:
        retire_force(game, memory, force, False)
    elif force.mission == ASSAULT or not condition_holds(game, player, memory, memory.prototypes[force.prototype]):
        disband_force(game, memory, force)
    else:
        force.useful_on = game.turn


def _direct_assault(game: Game, player: Player, memory: Memory, force: TaskForce, members: list[Unit]) -> None:
    if force.target != NONE and not _is_still_a_target(game, force, members):
        if i64(game.world.holder[force.target]) in (NONE, player.seat):
            judge(memory, force, True)
        force.target = NONE
        force.commanded = False
    if force.target == NONE:
        force.target = _choose_victim(game, memory, members[0])
        force.gathered = False
        force.since = game.turn
        force.nearest = FAR
    if force.target == NONE:
        return
    beside: i64 = 0
    for unit in members:
        steps = game.grid.steps(unit.tile, force.target)
        beside += i64(steps <= 2)
        if steps < force.nearest:
            force.nearest, force.useful_on = steps, game.turn
    city = game.city_on(force.target)
    if city is not None and beside > 0:
        force.useful_on = max(force.useful_on, city.attacked_on)
    if beside == 0:
        force.since = game.turn
    force.gathered = force.gathered or 4 * beside >= 3 * len(members) or game.turn - force.since > LONGEST_SIEGE


def _is_still_a_target(game: Game, force: TaskForce, members: list[Unit]) -> bool:
    if game.has_city(force.target):
        return holds_prey(game, force.team, force.target)
    return force.commanded and all(game.grid.steps(unit.tile, force.target) > 1 for unit in members)


def _choose_victim(game: Game, memory: Memory, leader: Unit) -> i64:
    """Below the even difficulty any city will do; above it, all teams go for the same one."""
    difficulty = game.scenario.difficulty
    if difficulty > EVEN_DIFFICULTY:
        for force in memory.forces:
            if force.mission == ASSAULT and force.target != NONE and can_reach(game, leader, force.target):
                if not game.has_city(force.target) or holds_prey(game, leader.team, force.target):
                    return force.target
    victim: i64 = NONE
    least: i64 = FAR
    for city in game.cities:
        if city.owner == NONE or not can_reach(game, leader, city.tile):
            continue
        at_war = memory.is_skirmish_ai() and is_foe(game, leader.team, city.team)
        if at_war or is_enemy_city(game, memory, leader.team, city):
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
        force.useful_on = game.turn
        force.commanded = True  # keeps the beachhead as its rally point
        force.target = NONE
        memory.no_site_until = 0
    elif not ships or not troops or (not afloat and game.turn - force.since > LONGEST_VOYAGE):
        retire_force(game, memory, force, False)
    elif force.target == NONE or game.is_foreign(force.target, player.seat):
        force.target = _choose_beach(game, memory, force, ships[0], troops)


def _choose_beach(game: Game, memory: Memory, force: TaskForce, ship: Unit, troops: list[Unit]) -> i64:
    colonists = any(unit.kind.role == SETTLE for unit in troops)
    hostile = enemy_continents(game, memory, force.team)
    elsewhere = ~bit(i64(game.world.continent[force.rally]))
    wanted = empty_continents(game) if colonists else hostile & elsewhere
    return game.paths().nearest_shore(game.world, ship.kind, ship.tile, wanted, hostile & elsewhere)


def _intruder(game: Game, player: Player, force: TaskForce, leader: Unit) -> i64:
    """The nearest enemy that is close to the post or, for a team without orders, to any city."""
    posts = [force.rally] if force.commanded else [city.tile for city in player.cities]
    nearest: i64 = NONE
    least: i64 = FAR
    for other in game.players:
        if not player.at_war_with(other.seat) and not game.has_overrides:
            continue
        for unit in other.units:
            distance = game.grid.distance(leader.tile, unit.tile)
            if distance < least and not game.has_city(unit.tile) and can_reach(game, leader, unit.tile):
                near = any(game.grid.steps(post, unit.tile) <= GUARD_REACH for post in posts)
                if near and is_foe(game, force.team, unit.team):
                    nearest, least = unit.tile, distance
    return nearest
