"""Diplomats and Caravans, which have to walk."""

from mypy_extensions import i64

from ...sim.game import Game
from ...sim.mechanics.caravans import can_help_wonder, can_trade_with, is_market_for
from ...sim.mechanics.diplomats import enemy_city_beside, lone_enemy_beside, price_of_bribe, price_of_revolt
from ...sim.mechanics.movement import THEFT, TRADE_VISIT, judge_step
from ...sim.mechanics.orders import BRIBE, DISBAND, HELP_WONDER, INCITE, MAKE_HOME, OPEN_ROUTE, WAIT
from ...sim.mechanics.production import shields_needed
from ...sim.mechanics.relations import is_hostile, regard_between
from ...sim.mechanics.score import is_closing
from ...sim.numbers import FAR, NONE
from ...sim.rules.rows import CARAVAN, PALACE
from ...sim.state.objects import City, Unit
from ...sim.state.player import Player
from ...sim.state.teams import ENEMIES
from ..travel import NO_ORDER, can_reach, head_for, step_key


def order_diplomat(game: Game, player: Player, unit: Unit) -> i64:
    if is_closing(game):
        return WAIT
    city = enemy_city_beside(game, unit)
    if city is not None and not city.has(PALACE) and 2 * price_of_revolt(game, city) <= player.gold:
        return INCITE
    enemy = lone_enemy_beside(game, unit)
    if enemy is not None and enemy.kind.attack > 1 and 2 * price_of_bribe(game, enemy) <= player.gold:
        return BRIBE
    target: i64 = NONE
    least: i64 = FAR
    for other in game.cities:
        if is_hostile(game, unit, other.tile) and other.owner != NONE and can_reach(game, unit, other.tile):
            distance = game.grid.distance(unit.tile, other.tile) + (8 if other.robbed else 0)
            if distance < least:
                target, least = other.tile, distance
    return _visit(game, unit, target)


def order_caravan(game: Game, player: Player, unit: Unit) -> i64:
    """To a market at peace, or else to a wonder, or else to an enemy's market. It costs nothing to keep."""
    if is_closing(game):
        return WAIT
    city = game.city_on(unit.tile)
    if city is not None and can_trade_with(game, unit, city) and unit.errand.destination == unit.tile:
        return OPEN_ROUTE
    if city is not None and can_help_wonder(game, unit, city) and _needs_help(game, player, city):
        return HELP_WONDER
    if city is not None and city.owner == unit.owner and unit.home == NONE:
        return MAKE_HOME
    target = unit.errand.destination
    if not game.has_city(target) or target == unit.tile:
        target = _errand_for(game, player, unit)
    return WAIT if target == NONE or target == unit.tile else _visit(game, unit, target)


def _needs_help(game: Game, player: Player, city: City) -> bool:
    missing = shields_needed(game, player, city.item) - city.shield_store
    return game.rules.is_wonder(city.item) and missing >= game.rules.units[CARAVAN].cost


def _errand_for(game: Game, player: Player, caravan: Unit) -> i64:
    market = NONE if caravan.home == NONE else market_for(game, game.cities[caravan.home], False)
    if market != NONE:
        return market
    for city in player.cities:
        if caravan.home == NONE or _needs_help(game, player, city):
            if game.world.regions.can_walk(caravan.tile, city.tile):
                return city.tile
    return NONE if caravan.home == NONE else market_for(game, game.cities[caravan.home], True)


def market_for(game: Game, home: City, even_hostile: bool) -> i64:
    """The best new partner that a Caravan can walk to."""
    best: i64 = NONE
    most: i64 = -FAR
    for city in game.cities:
        if city.owner == NONE or city.tile in home.routes:
            continue
        if not even_hostile and regard_between(game, home.team, city.team) == ENEMIES:
            continue
        if game.world.regions.can_walk(home.tile, city.tile) and is_market_for(game, home, city):
            worth = city.base_trade * (2 if city.owner == home.owner else 4) - game.grid.distance(home.tile, city.tile)
            if worth > most:
                best, most = city.tile, worth
    return best


def _visit(game: Game, unit: Unit, target: i64) -> i64:
    unit.errand.destination = target
    if target == NONE or target == unit.tile:
        return DISBAND
    if game.grid.steps(unit.tile, target) == 1:
        step = judge_step(game, unit, target)
        if step == THEFT or step == TRADE_VISIT:
            return step_key(game, unit, target)
    key = head_for(game, unit, target)
    return WAIT if key == NO_ORDER else key
