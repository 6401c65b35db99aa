"""What a city may build, buying it, and finishing it."""

from librt.vecs import vec
from mypy_extensions import i64

from ..game import Game
from ..map.passability import coastal
from ..numbers import NONE, bit, filled, has_bit
from ..rules.records import DEFEND, FIRST_BUILDING, ITEMS, SEA, Building, Rules, UnitType
from ..rules.rows import (
    APOLLO_PROGRAM,
    BARRACKS,
    CITY_WALLS,
    COURTHOUSE,
    DARWINS_VOYAGE,
    FACTORY,
    HYDRO_PLANT,
    LEGION,
    MANHATTAN_PROJECT,
    MANUFACTURING_PLANT,
    MOUNTAINS,
    NUCLEAR,
    NUCLEAR_FISSION,
    NUCLEAR_PLANT,
    PALACE,
    POWER_PLANT,
    RIVER,
    SETTLERS,
)
from ..state.objects import City
from ..state.player import Player
from .cities import add_building, resize
from .research import gain_random_advance
from .score import is_closing
from .sight import reveal_map
from .spaceship import add_part, can_build_part
from .units import create_unit, has_room_for_unit
from .yields import has_power


def can_build(game: Game, player: Player, city: City, item: i64) -> bool:
    """By what the player knows: a wonder that somebody has finished unseen may still be ordered."""
    if item < FIRST_BUILDING:
        return can_train(game, player, city, game.rules.units[item])
    return _can_erect(game, player, city, game.rules.buildings[item - FIRST_BUILDING])


def open_items(game: Game, player: Player, city: City) -> vec[i64]:
    """All that a civilization `can_build` there, in order."""
    items = filled(ITEMS, 0)
    count: i64 = 0
    for kind in game.rules.units:
        if player.knows(kind.needs) and kind.id < FIRST_BUILDING and can_train(game, player, city, kind):
            items[count] = kind.id
            count += 1
    for building in game.rules.buildings:
        if player.knows(building.needs) and _can_erect(game, player, city, building):
            items[count] = FIRST_BUILDING + building.id
            count += 1
    return items[:count]


def can_train(game: Game, player: Player, city: City, kind: UnitType) -> bool:
    if player.seat == game.barbarians:
        return kind.id == LEGION  # they learn nothing, and know this one thing
    if not player.knows(kind.needs) or player.has_outgrown(kind) or not has_room_for_unit(game, player.seat):
        return False
    if kind.id == NUCLEAR:
        return player.knows(NUCLEAR_FISSION) and has_bit(game.wonders_built, MANHATTAN_PROJECT)
    return kind.domain != SEA or coastal(game.world.passability[city.tile])


def _can_erect(game: Game, player: Player, city: City, building: Building) -> bool:
    if not player.knows(building.needs) or city.has(building.id):
        return False
    if building.wonder:
        outdated = building.obsoleted_by != NONE and player.knows(building.obsoleted_by)
        return not outdated and not has_bit(player.wonders | player.wonders_missed, building.id)
    if building.needs_building != NONE and not city.has(building.needs_building):
        return False
    if game.rules.is_part(FIRST_BUILDING + building.id):
        return can_build_part(game, player, building.id)
    if building.id == PALACE:
        return not player.spaceship.is_begun()
    if building.id == COURTHOUSE:
        return not city.has(PALACE)
    if building.id == FACTORY:
        return not city.has(MANUFACTURING_PLANT)
    if building.id == POWER_PLANT or building.id == HYDRO_PLANT or building.id == NUCLEAR_PLANT:
        if has_power(game, player, city) or not (city.has(FACTORY) or city.has(MANUFACTURING_PLANT)):
            return False
    return building.id != HYDRO_PLANT or _has_falling_water(game, city)


def _has_falling_water(game: Game, city: City) -> bool:
    for tile in game.grid.square(city.tile, 1):
        if game.world.terrain[tile] == RIVER or game.world.terrain[tile] == MOUNTAINS:
            return True
    return False


def shields_needed(game: Game, player: Player, item: i64) -> i64:
    return max(1, game.rules.item_cost(item) * player.box // 10)


def price_to_buy(game: Game, player: Player, city: City) -> i64:
    missing = max(0, shields_needed(game, player, city.item) - city.shield_store)
    price = 2 * missing
    if city.item < FIRST_BUILDING:
        price += missing * missing // 20
    elif game.rules.is_wonder(city.item) or game.rules.is_part(city.item):
        price *= 2
    return price if city.shield_store > 0 else 2 * price


def is_defence(rules: Rules, item: i64) -> bool:
    return rules.units[item].role == DEFEND if item < FIRST_BUILDING else item == FIRST_BUILDING + CITY_WALLS


def can_buy(game: Game, player: Player, city: City) -> bool:
    if city.rioting and city.item < FIRST_BUILDING:
        return False
    if is_closing(game) and not is_defence(game.rules, city.item):
        return False
    return 0 < price_to_buy(game, player, city) <= player.gold and can_build(game, player, city, city.item)


def buy(game: Game, player: Player, city: City) -> None:
    player.gold -= price_to_buy(game, player, city)
    city.shield_store = shields_needed(game, player, city.item)
    city.bought_on = city.paid_on = game.turn


def finish_production(game: Game, player: Player, city: City) -> None:
    item = city.item
    if city.shield_store < shields_needed(game, player, item):
        return
    city.needs_orders = True
    if game.rules.is_wonder(item) and has_bit(game.wonders_built, item - FIRST_BUILDING):
        player.wonders_missed |= bit(item - FIRST_BUILDING)
    if not can_build(game, player, city, item):
        return  # the shields are kept for something else
    if game.rules.is_part(item):
        city.shield_store, city.paid_on = 0, NONE
        add_part(game, player, item - FIRST_BUILDING)
    elif item >= FIRST_BUILDING:
        if city.paid_on != NONE:
            city.purchases[item - FIRST_BUILDING] = city.paid_on
        city.shield_store, city.paid_on = 0, NONE
        _finish_building(game, player, city, item - FIRST_BUILDING)
    elif has_room_for_unit(game, player.seat):
        city.shield_store, city.paid_on = 0, NONE
        _finish_unit(game, player, city, game.rules.units[item])


def _finish_unit(game: Game, player: Player, city: City, kind: UnitType) -> None:
    unit = create_unit(game, kind, player.seat, city.tile, city.id)
    unit.veteran = city.has(BARRACKS)
    game.brains[player.seat].on_unit_produced(game, unit, city)
    if kind.id == SETTLERS and (city.size > 1 or len(player.cities) > 1):
        if city.size == 1:
            unit.home = NONE  # they outlive the city that they empty
        resize(game, city, -1)


def _finish_building(game: Game, player: Player, city: City, building: i64) -> None:
    add_building(game, city, building)
    if game.rules.buildings[building].wonder:
        game.log("wonder", player.seat, NONE, city.tile, game.rules.buildings[building].name)
    if building == DARWINS_VOYAGE:
        gain_random_advance(game, player)
        gain_random_advance(game, player)
    elif building == APOLLO_PROGRAM:
        reveal_map(game, player)
