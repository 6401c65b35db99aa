"""What tiles give, which of them a city works, and what becomes of its trade."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i16, i64

from ..game import Game
from ..map.grid import RADIUS
from ..map.world import IRRIGATION, MINE, RAILROAD, RESOURCE, ROAD, SHIELD, Chart
from ..numbers import NONE, Tile, clamp, filled, has_bit
from ..rules.records import Rules
from ..rules.rows import (
    BANK,
    COLOSSUS,
    COPERNICUS_OBSERVATORY,
    COURTHOUSE,
    FACTORY,
    HOOVER_DAM,
    HYDRO_PLANT,
    ISAAC_NEWTONS_COLLEGE,
    LIBRARY,
    MANUFACTURING_PLANT,
    MARKETPLACE,
    NUCLEAR_PLANT,
    POWER_PLANT,
    SETI_PROGRAM,
    UNIVERSITY,
    VOID,
)
from ..state.objects import City
from ..state.player import Player

FOOD_PER_CITIZEN: Final = 2
FARTHEST_FROM_PALACE: Final = 32
PAID_ENTERTAINERS: Final = 8


def raw_yield(game: Game, tile: Tile, colossus: bool) -> tuple[i64, i64, i64]:
    return charted_yield(game.rules, game.world, tile, colossus)


def charted_yield(rules: Rules, chart: Chart, tile: Tile, colossus: bool) -> tuple[i64, i64, i64]:
    """Food, shields and trade before the government has its say."""
    terrain = i64(chart.terrain[tile])
    ground = rules.terrain[terrain]
    features = i64(chart.features[tile])
    if features & RESOURCE:
        food, shields, trade = ground.special_food, ground.special_shields, ground.special_trade
    else:
        food, shields, trade = ground.food, ground.shields, ground.trade
    if features & IRRIGATION:
        food += ground.irrigation_food
    if features & MINE:
        shields += ground.mine_shields
    if features & ROAD:
        trade += ground.road_trade
    if ground.shield_pattern and not features & SHIELD:
        shields = 0
    if colossus and trade > 0:
        trade += 1
    if features & RAILROAD:
        return food + (food >> 1), shields + (shields >> 1), trade + (trade >> 1)
    return food, shields, trade


def tile_yield(game: Game, player: Player, city: City, tile: Tile) -> tuple[i64, i64, i64]:
    food, shields, trade = raw_yield(game, tile, city.has(COLOSSUS) and game.enjoys(player, COLOSSUS))
    government = player.government
    if government.tile_penalty and not city.celebrating:
        food -= i64(food > 2)
        shields -= i64(shields > 2)
        trade -= i64(trade > 2)
    if trade > 0 and (government.trade_bonus or (city.celebrating and government.celebration_trade_bonus)):
        trade += 1
    return food, shields, trade


def can_work(game: Game, city: City, tile: Tile) -> bool:
    world = game.world
    if world.terrain[tile] == VOID or game.has_city(tile):
        return False
    worker = i64(world.worked_by[tile])
    if worker != NONE and worker != city.id:
        return False
    return not game.is_foreign(tile, city.owner)


def release_tiles(game: Game, city: City) -> None:
    for tile in city.worked:
        if i64(game.world.worked_by[tile]) == city.id:
            game.world.worked_by[tile] = NONE
    city.worked = vec[i64]()


def place_citizens(game: Game, player: Player, city: City) -> None:
    """Food first until the city is fed, then whichever yield is scarcest."""
    release_tiles(game, city)
    offers = filled(4 * RADIUS, 0)  # rows of tile, food, shields, trade
    count: i64 = 0
    for place in range(i64(RADIUS)):
        tile = game.grid.in_radius(city.tile, place)
        if can_work(game, city, tile):
            offers[4 * count] = tile
            offers[4 * count + 1], offers[4 * count + 2], offers[4 * count + 3] = tile_yield(game, player, city, tile)
            count += 1

    eaten = FOOD_PER_CITIZEN * city.size + city.settlers * player.government.settler_food
    food, shields, trade = tile_yield(game, player, city, city.tile)
    worked = filled(min(city.size, count), NONE)
    for placed in range(i64(len(worked))):
        per_food: i64 = 1000
        per_shield: i64 = 2
        per_trade: i64 = 1
        if city.size >= 3 and food + (city.size - placed) // 2 >= eaten:
            per_food = 16 // clamp(food - eaten, 1, 99)
            per_shield = 3 * city.size // clamp(shields - city.support, 1, 99)
            per_trade = 2 * city.size // clamp(trade, 1, 99)
        best: i64 = 0
        most: i64 = -1
        for offer in range(count):
            row = 4 * offer
            worth = per_food * offers[row + 1] + per_shield * offers[row + 2] + per_trade * offers[row + 3]
            if worth > most and offers[row] != NONE:
                best, most = row, worth
        worked[placed] = offers[best]
        game.world.worked_by[offers[best]] = i16(city.id)
        offers[best] = NONE
        food += offers[best + 1]
        shields += offers[best + 2]
        trade += offers[best + 3]
    city.worked = worked
    city.needs_placing = False


def workers(city: City) -> i64:
    return clamp(city.size - city.entertainers, 0, len(city.worked))


def harvest(game: Game, player: Player, city: City) -> None:
    """Bring the city's accounts of food, shields and trade up to date."""
    food, shields, trade = tile_yield(game, player, city, city.tile)
    for place in range(workers(city)):
        more_food, more_shields, more_trade = tile_yield(game, player, city, city.worked[place])
        food += more_food
        shields += more_shields
        trade += more_trade
    city.food = food - FOOD_PER_CITIZEN * city.size - city.settlers * player.government.settler_food
    city.shields = shields + _industry(game, player, city) * shields // 2
    city.base_trade = trade - corruption(game, player, city, trade)
    for tile in city.routes:
        partner = game.city_on(tile)
        if partner is not None:
            trade += (partner.base_trade + trade + 4) // (16 if partner.owner == city.owner else 8)
    city.corruption = corruption(game, player, city, trade)
    city.trade = trade - city.corruption


def _industry(game: Game, player: Player, city: City) -> i64:
    """Extra shields, in halves of what the tiles give."""
    if not city.has(FACTORY) and not city.has(MANUFACTURING_PLANT):
        return 0
    return (2 if city.has(MANUFACTURING_PLANT) else 1) + i64(has_power(game, player, city))


def has_power(game: Game, player: Player, city: City) -> bool:
    if city.has(POWER_PLANT) or city.has(HYDRO_PLANT) or city.has(NUCLEAR_PLANT):
        return True
    return shares_continent_with(game, player, city, HOOVER_DAM)


def shares_continent_with(game: Game, player: Player, city: City, wonder: i64) -> bool:
    if not game.enjoys(player, wonder):
        return False
    return game.world.regions.can_walk(city.tile, game.cities[game.wonder_city[wonder]].tile)


def distance_to_palace(game: Game, player: Player, tile: Tile, limit: i64) -> i64:
    return limit if player.capital == NONE else min(limit, game.grid.distance(tile, player.capital))


def corruption(game: Game, player: Player, city: City, trade: i64) -> i64:
    government = player.government
    if government.corruption_divisor == 0:
        return 0
    distance = government.corruption_distance or distance_to_palace(game, player, city.tile, FARTHEST_FROM_PALACE)
    lost = min(trade, trade * distance * 3 // government.corruption_divisor)
    return lost // 2 if city.has(COURTHOUSE) else lost


def marked_up(buildings: i64, amount: i64) -> i64:
    if has_bit(buildings, MARKETPLACE):
        amount += amount >> 1
    if has_bit(buildings, BANK):
        amount += amount >> 1
    return amount


def luxuries(city: City, rate: i64, idle_citizens: i64) -> i64:
    entertainers = min(PAID_ENTERTAINERS, idle_citizens)
    return marked_up(city.buildings, (city.trade * rate + 5) // 10 + 2 * entertainers)


def taxes_and_science(game: Game, player: Player, city: City, science_rate: i64, luxury_rate: i64) -> tuple[i64, i64]:
    left = city.trade - (city.trade * luxury_rate + 5) // 10
    taxes = min(left, (city.trade * (10 - science_rate - luxury_rate) + 5) // 10)
    base = left - taxes
    schools = i64(city.has(LIBRARY)) + i64(city.has(UNIVERSITY))
    science = base + schools * (base >> 1)
    if player.wonders != 0:
        if game.enjoys(player, ISAAC_NEWTONS_COLLEGE):
            science += schools * (base // 3)
        if city.has(COPERNICUS_OBSERVATORY) and game.enjoys(player, COPERNICUS_OBSERVATORY):
            science *= 2
        if game.enjoys(player, SETI_PROGRAM):
            science += science >> 1
    return marked_up(city.buildings, taxes), science
