"""Transports fetch, sail and land; warships look for a coast to harry, and Carriers lie off one."""

from typing import Final

from mypy_extensions import i64

from ...sim.game import Game
from ...sim.map.regions import ISLETS, LAST_CONTINENT
from ...sim.mechanics.movement import cargo_of
from ...sim.mechanics.orders import UNLOAD, WAIT
from ...sim.mechanics.relations import is_hostile
from ...sim.mechanics.units import is_airbase
from ...sim.numbers import FAR, NONE, bit
from ...sim.rules.records import AIR, ATTACK, DEFEND, NAVAL, SETTLE
from ...sim.state.objects import Unit
from ...sim.state.player import Player
from ..enmity import is_foe, is_prey_of_any
from ..travel import NO_ORDER, can_reach, head_for
from .mind import ATTACK_PLAN, DEFEND_PLAN, OVERSEAS, Mind

FULL_ENOUGH: Final = 3
WELL_HELD: Final = 16  # own defence at which a continent sends troops and needs none
FEWEST_SITES: Final = 5
LONGEST_WAIT: Final = 16
STATION: Final = 4  # how far from an enemy port a Carrier lies


def order_transport(game: Game, player: Player, mind: Mind, ship: Unit) -> i64:
    cargo = cargo_of(game, ship)
    errand = ship.errand
    waiting = game.has_city(ship.tile) and mind.plan_at(game, ship.tile) == OVERSEAS
    if waiting and len(cargo) < min(FULL_ENOUGH, ship.kind.cargo) and (ship.id + game.turn) % LONGEST_WAIT != 0:
        cargo = []
    if not cargo:
        errand.site = NONE
        return _fetch(game, player, mind, ship)

    roles: i64 = 0
    for unit in cargo:
        roles |= bit(unit.kind.role)
    shore = _landing_place(game, player, mind, ship, roles)
    if shore != NONE:
        errand.site = errand.destination = NONE
        if mind.plan_at(game, shore) == ATTACK_PLAN:
            mind.targets.add(ship.tile, NAVAL, 5)
        return UNLOAD
    if errand.site == NONE and errand.may_search(game.turn):
        errand.site = _choose_voyage(game, player, mind, ship, roles)
    errand.destination = errand.site
    key = NO_ORDER if errand.site == NONE else head_for(game, ship, errand.site)
    if key == NO_ORDER:
        errand.site = NONE
        return WAIT
    return key


def _fetch(game: Game, player: Player, mind: Mind, ship: Unit) -> i64:
    """Make for the best port, and call passengers to it."""
    port: i64 = NONE
    lowest: i64 = FAR
    for city in player.cities:
        continent = i64(game.world.continent[city.tile])
        overseas = mind.plans[continent] == OVERSEAS
        if not overseas and player.tables.defence[continent] < WELL_HELD:
            continue
        score = game.grid.distance(ship.tile, city.tile)
        score += -(player.tables.attack[continent] // 4) if overseas else 16
        if score < lowest and can_reach(game, ship, city.tile):
            if any(other.kind.cargo > 0 and other.id < ship.id for other in game.stacks[city.tile]):
                score += 16
            if score < lowest:
                port, lowest = city.tile, score
    ship.errand.destination = port
    if port == NONE:
        return WAIT
    plan = mind.plan_at(game, port)
    priority: i64 = 4 if plan == OVERSEAS else 2
    if lowest <= 3 * priority:
        for role in (SETTLE, DEFEND, ATTACK):
            if role != plan:
                mind.targets.add(port, role, priority)
    key = head_for(game, ship, port)
    return WAIT if key == NO_ORDER else key


def _landing_place(game: Game, player: Player, mind: Mind, ship: Unit, roles: i64) -> i64:
    world = game.world
    voyage = ship.errand.site
    for direction in range(i64(8)):
        tile = game.grid.step(ship.tile, direction)
        if world.at_sea(tile) or len(game.stacks[tile]) > 1 or game.is_foreign(tile, player.seat):
            continue
        continent = i64(world.continent[tile])
        if voyage != NONE and world.regions.can_walk(tile, voyage):
            return tile
        if continent == ISLETS or world.city_sites[continent] < FEWEST_SITES:
            continue
        plan = mind.plans[continent]
        if player.tables.towns[continent] > 0 and player.tables.defence[continent] < WELL_HELD and plan != OVERSEAS:
            return tile
        if _is_contested(game, player, continent):
            if (plan == ATTACK_PLAN and roles & bit(ATTACK)) or (plan == DEFEND_PLAN and roles & bit(DEFEND)):
                return tile
    return NONE


def _is_contested(game: Game, player: Player, continent: i64) -> bool:
    for other in game.players:
        if other.tables.towns[continent] > 0 and other is not player:
            for city in other.cities:
                if i64(game.world.continent[city.tile]) == continent and is_prey_of_any(game, player, city.team):
                    return True
    return False


def _choose_voyage(game: Game, player: Player, mind: Mind, ship: Unit, roles: i64) -> i64:
    """The nearest shore that the passengers are of use on, or failing that any but a crowded own one."""
    useful: i64 = 0
    tolerable: i64 = 0
    for continent in range(i64(1), LAST_CONTINENT + 1):
        towns = player.tables.towns[continent]
        if game.world.city_sites[continent] < FEWEST_SITES or (towns > 0 and mind.plans[continent] == OVERSEAS):
            continue
        tolerable |= bit(continent)
        if _is_contested(game, player, continent):
            wanted = roles & bit(ATTACK) != 0 or towns > 0
        elif towns > 0:
            wanted = roles & bit(SETTLE) != 0 or player.tables.defence[continent] < 3 * towns
        else:
            wanted = roles & bit(SETTLE) != 0 and mind.plans[continent] != OVERSEAS
        if wanted:
            useful |= bit(continent)
    return game.paths().nearest_shore(game.world, ship.kind, ship.tile, useful, tolerable)


def choose_raid(game: Game, ship: Unit) -> i64:
    """For a warship: the nearest enemy port among the eighth of all cities that is considered this turn."""
    port: i64 = NONE
    least: i64 = FAR
    for city in game.cities:
        if city.id % 8 == game.turn % 8 and city.owner != NONE and is_hostile(game, ship, city.tile):
            distance = game.grid.distance(ship.tile, city.tile)
            if distance < least and can_reach(game, ship, city.tile):
                port, least = city.tile, distance
    return port


def order_carrier(game: Game, player: Player, ship: Unit) -> i64:
    """An airfield off the nearest enemy port. It lies still while aircraft may be counting on it to land."""
    for unit in player.units:
        if unit.kind.domain == AIR and game.grid.steps(unit.tile, ship.tile) <= unit.kind.moves:
            if not is_airbase(game, unit.tile, unit.owner):
                return WAIT
    port: i64 = NONE
    least: i64 = FAR
    for city in game.cities:
        if city.owner != NONE and is_foe(game, ship.team, city.team) and can_reach(game, ship, city.tile):
            if game.grid.steps(ship.tile, city.tile) < least:
                port, least = city.tile, game.grid.steps(ship.tile, city.tile)
    key = NO_ORDER if port == NONE or least <= STATION else head_for(game, ship, port)
    return WAIT if key == NO_ORDER else key
