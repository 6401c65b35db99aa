"""A civilization's cities through one turn: food, shields, trade, mood and upkeep."""

from typing import Final

from mypy_extensions import i64

from ..game import Game
from ..numbers import NONE, bit
from ..rules.records import AIR, MOST_GOLD, SPECIAL
from ..rules.rows import ANARCHY, AQUEDUCT, BARRACKS, COMBUSTION, DEMOCRACY, GRANARY, GUNPOWDER, PYRAMIDS, SETTLERS
from ..state.objects import City, Unit
from ..state.player import Player
from .cities import LARGEST_WITHOUT_AQUEDUCT, food_needed, resize
from .government import collapse
from .mood import mood
from .production import finish_production
from .research import advance_research
from .score import note_newcomer
from .units import remove_unit
from .yields import can_work, harvest, place_citizens, taxes_and_science

REPLACE_CITIZENS_EVERY: Final = 16  # so that a city notices new works and freed tiles


def civ_economy(game: Game, player: Player) -> None:
    count_dependants(game, player)
    player.income = player.science = player.upkeep = 0
    place: i64 = 0
    while place < len(player.cities):
        city = player.cities[place]
        _run_city(game, player, city, place)
        place += i64(city.owner != NONE)
    player.gold = min(MOST_GOLD, player.gold)
    player.bulbs += player.science
    advance_research(game, player)


def _run_city(game: Game, player: Player, city: City, place: i64) -> None:
    _starve_or_grow(game, player, city)
    if city.owner == NONE:
        return
    _set_to_work(game, player, city, place)
    city.food_store += city.food
    if not city.rioting:
        city.shield_store += max(0, city.shields - city.support)
    _disband_unsupported(game, player, city)
    _keep_order(game, player, city)
    _collect_and_pay(game, player, city)
    finish_production(game, player, city)  # last, for new Settlers may empty the city


def count_dependants(game: Game, player: Player) -> None:
    for city in player.cities:
        city.supported = city.settlers = city.abroad = 0
    for unit in player.units:
        if unit.home != NONE and unit.kind.role != SPECIAL:
            home = game.cities[unit.home]
            home.supported += 1
            home.settlers += i64(unit.kind.id == SETTLERS)
            home.abroad += i64(unit.kind.attack > 0 and (unit.tile != home.tile or unit.kind.domain == AIR))


def _starve_or_grow(game: Game, player: Player, city: City) -> None:
    if city.food_store < 0:
        city.food_store = 0
        for unit in player.units:
            if unit.home == city.id and unit.kind.id == SETTLERS:
                remove_unit(game, unit)
                count_dependants(game, player)
                return
        resize(game, city, -1)
    elif city.food_store >= food_needed(game.rules, player, city.size):
        if _can_grow(city):
            resize(game, city, 1)
        city.food_store = food_needed(game.rules, player, city.size) // 2 if city.has(GRANARY) else 0


def _can_grow(city: City) -> bool:
    return city.size < LARGEST_WITHOUT_AQUEDUCT or city.has(AQUEDUCT)


def _set_to_work(game: Game, player: Player, city: City, place: i64) -> None:
    """After a riot the governor hires entertainers until it ends, and later lets go those he can."""
    city.support = max(0, city.supported - player.government.free_units * city.size)
    if city.needs_placing or (game.turn + place) % REPLACE_CITIZENS_EVERY == 0 or _has_lost_a_tile(game, city):
        place_citizens(game, player, city)
    most = city.size if city.rioting else min(city.entertainers, city.size)
    city.entertainers = max(0, min(city.entertainers, city.size) - 1)
    while True:
        harvest(game, player, city)
        city.happy, city.unhappy = mood(game, player, city, place, player.luxury_rate)
        if city.unhappy <= city.happy or city.entertainers >= most:
            return
        city.entertainers += 1


def _has_lost_a_tile(game: Game, city: City) -> bool:
    for tile in city.worked:
        if game.world.holder[tile] != NONE and not can_work(game, city, tile):
            return True
    return False


def _disband_unsupported(game: Game, player: Player, city: City) -> None:
    while city.support > city.shields:
        farthest: Unit | None = None
        most: i64 = -1
        for unit in player.units:
            if unit.home == city.id and unit.kind.role != SPECIAL and game.grid.distance(unit.tile, city.tile) > most:
                farthest, most = unit, game.grid.distance(unit.tile, city.tile)
        if farthest is None:
            return
        remove_unit(game, farthest)
        city.support -= 1


def _keep_order(game: Game, player: Player, city: City) -> None:
    rioting = city.unhappy > city.happy
    if rioting and city.rioting and player.government.id == DEMOCRACY:
        collapse(game, player)
    if rioting != city.rioting:
        city.rioting = rioting
        city.needs_orders = True
        if rioting:
            game.log("riot", player.seat, NONE, city.tile, "")

    joyful = city.size >= 3 and city.unhappy == 0 and city.happy >= (city.size + 1) // 2
    if joyful and city.celebrating and player.government.trade_bonus and city.food > 0 and _can_grow(city):
        resize(game, city, 1)
        note_newcomer(game, city)
    city.celebrating = joyful and player.government.id != ANARCHY


def _collect_and_pay(game: Game, player: Player, city: City) -> None:
    if player.government.id == ANARCHY or player.seat == game.barbarians:
        return
    taxes, science = taxes_and_science(game, player, city, player.science_rate, player.luxury_rate)
    player.science += science
    if not city.rioting:
        player.income += taxes
        player.gold += taxes
    unpaid = city.buildings & (bit(PYRAMIDS) - 1)  # wonders, which come last, cost nothing
    building: i64 = 0
    while unpaid != 0:
        if unpaid & 1:
            _pay_upkeep(game, player, city, building)
        unpaid >>= 1
        building += 1


def upkeep_of(game: Game, player: Player, building: i64) -> i64:
    upkeep = game.rules.buildings[building].upkeep
    if building == BARRACKS:
        upkeep += i64(player.knows(GUNPOWDER)) + i64(player.knows(COMBUSTION))
    return upkeep


def _pay_upkeep(game: Game, player: Player, city: City, building: i64) -> None:
    upkeep = upkeep_of(game, player, building)
    player.upkeep += upkeep
    player.gold -= upkeep
    if player.gold < 0:
        city.buildings &= ~bit(building)
        player.gold = game.rules.buildings[building].cost
        game.log("sold", player.seat, NONE, city.tile, game.rules.buildings[building].name)
