"""The base: garrisons, Settlers (the dozers) and each city's build list."""

from typing import Final

from mypy_extensions import i64

from ...sim.game import Game
from ...sim.mechanics.economy import upkeep_of
from ...sim.mechanics.production import can_build, can_train
from ...sim.numbers import NONE, filled, has_bit
from ...sim.rules.records import ATTACK, DEFEND, FIRST_BUILDING, ITEMS, NAVAL, TRANSPORT, Building, UnitType
from ...sim.rules.rows import (
    APOLLO_PROGRAM,
    AQUEDUCT,
    BANK,
    BARRACKS,
    CATHEDRAL,
    CITY_WALLS,
    COLOSSEUM,
    COURTHOUSE,
    FACTORY,
    GRANARY,
    LIBRARY,
    MARKETPLACE,
    SETTLERS,
    TEMPLE,
    UNIVERSITY,
)
from ...sim.state.objects import City
from ...sim.state.player import Player
from ..budget import can_afford_upkeep, would_be_emptied
from ..enmity import is_threatened
from ..space import next_part
from .memory import Memory, WorkOrder

# What a city with nothing to do puts up, once it has all of its personality's list.
PUBLIC_WORKS: Final = [
    TEMPLE,
    GRANARY,
    MARKETPLACE,
    LIBRARY,
    COURTHOUSE,
    AQUEDUCT,
    FACTORY,
    BANK,
    CATHEDRAL,
    UNIVERSITY,
]
SMALLEST_RESERVE: Final = 4


def best_type(game: Game, player: Player, city: City, role: i64) -> i64:
    """The best value that the city can train for a role, or NONE."""
    best: i64 = NONE
    most: i64 = 0
    for kind in game.rules.units:
        if kind.role == role and kind.id < FIRST_BUILDING and kind.fuel == 0 and can_train(game, player, city, kind):
            if _merit(kind) > most:
                best, most = kind.id, _merit(kind)
    return best


def _merit(kind: UnitType) -> i64:
    if kind.role == TRANSPORT:
        return kind.cargo
    power = kind.attack if kind.role == ATTACK or kind.role == NAVAL else kind.defence
    return 1 + 100 * power * power * (kind.moves + 3) // (kind.usual_cost + 10)


def can_support_another(city: City, player: Player) -> bool:
    return city.supported < player.government.free_units * city.size or city.support + 1 < city.shields


def garrison_of(game: Game, city: City) -> i64:
    guards: i64 = 0
    for unit in game.stacks[city.tile]:
        guards += i64((unit.team == city.owner or unit.team == city.team) and unit.kind.role == DEFEND)
    return guards


def do_base_building(game: Game, player: Player, memory: Memory) -> None:
    _close_work_orders(game, player, memory)
    settlers = player.tables.settlers
    builders: i64 = 0
    for order in memory.work.values():
        settlers += i64(order.item == SETTLERS)
        builders += i64(order.item >= FIRST_BUILDING and not order.filler)

    for city in player.cities:
        item = _urgent_need(game, player, memory, city)
        if item == NONE and memory.is_idle(city.id) and _is_between_items(memory, city):
            if settlers < _settlers_wanted(game, player, memory) and _can_spare_settlers(game, player, city):
                item = SETTLERS
                settlers += 1
            elif game.scenario.spaceship and (item := _space_work(game, player, memory, city)) != NONE:
                builders += 1
            elif 100 * builders < memory.personality.builders * len(player.cities):
                item = _next_building(game, player, memory, city, memory.personality.buildings)
                builders += i64(item != NONE)
        if item != NONE:
            memory.work[city.id] = WorkOrder(item, player.seat)


def _space_work(game: Game, player: Player, memory: Memory, city: City) -> i64:
    if game.apollo_builder == NONE:
        is_strongest = all(city.shields >= other.shields for other in player.cities)
        return _next_building(game, player, memory, city, [APOLLO_PROGRAM]) if is_strongest else NONE
    ordered = filled(ITEMS, 0)
    for order in memory.work.values():
        ordered[order.item] += 1
    return next_part(game, player, city, ordered)


def _is_between_items(memory: Memory, city: City) -> bool:
    """Shields beyond an item's cost are lost, so a filler that is well on is finished."""
    return city.id not in memory.work or city.shield_store <= 40


def _close_work_orders(game: Game, player: Player, memory: Memory) -> None:
    for number in list(memory.work):
        city = game.cities[number]
        item = memory.work[number].item
        if (
            city.owner != player.seat
            or not can_build(game, player, city, item)
            or (game.rules.is_part(item) and city.shield_store == 0)  # it is finished
            or (item == SETTLERS and would_be_emptied(game, player, city))
            or (game.rules.is_wonder(item) and has_bit(game.wonders_built, item - FIRST_BUILDING))
        ):
            del memory.work[number]


def _urgent_need(game: Game, player: Player, memory: Memory, city: City) -> i64:
    guards = garrison_of(game, city)
    if guards > memory.personality.garrison or not (guards == 0 or can_support_another(city, player)):
        return NONE
    idle = memory.is_idle(city.id) and _is_between_items(memory, city)
    wanted = memory.personality.garrison if len(player.cities) >= 3 or not memory.is_skirmish_ai() else 1
    if (guards < wanted and idle) or (guards == 0 and city.shield_store < 40):
        return best_type(game, player, city, DEFEND)
    if (guards == 0 or idle) and is_threatened(game, city.team, city.tile, 2):
        return best_type(game, player, city, DEFEND)
    if idle and (city.rioting or city.entertainers > 0) and can_build(game, player, city, FIRST_BUILDING + TEMPLE):
        return FIRST_BUILDING + TEMPLE
    return NONE


def _settlers_wanted(game: Game, player: Player, memory: Memory) -> i64:
    personality = memory.personality
    founders: i64 = 0
    if game.turn >= memory.no_site_until:
        founders = max(0, min(personality.settlers, personality.cities - len(player.cities)))
    return founders + personality.workers * len(player.cities) // 4


def _can_spare_settlers(game: Game, player: Player, city: City) -> bool:
    if not can_build(game, player, city, SETTLERS) or would_be_emptied(game, player, city):
        return False
    return city.food >= player.government.settler_food or len(player.cities) == 1


def _next_building(game: Game, player: Player, memory: Memory, city: City, buildings: list[int]) -> i64:
    for number in buildings:
        building = game.rules.buildings[number]
        if can_build(game, player, city, FIRST_BUILDING + number) and _suits(game, player, memory, city, building):
            return FIRST_BUILDING + number
    return NONE


def _suits(game: Game, player: Player, memory: Memory, city: City, building: Building) -> bool:
    if building.wonder:
        if has_bit(game.wonders_built, building.id):
            return False
        in_time = (city.shields - city.support) * min(
            90, game.scenario.max_turns - game.turn
        ) + city.shield_store >= building.cost
        return in_time and not any(order.item == FIRST_BUILDING + building.id for order in memory.work.values())
    if not can_afford_upkeep(player, upkeep_of(game, player, building.id)):
        return False
    if building.id == AQUEDUCT:
        return city.size >= 9
    if building.id == TEMPLE or building.id == COLOSSEUM:
        return city.size >= (4 if building.id == TEMPLE else 7)
    if building.id == CATHEDRAL:
        return city.size >= 7
    if building.id == COURTHOUSE:
        return city.corruption >= 3
    if building.id == FACTORY:
        return city.shields >= 8
    if building.id == BARRACKS or building.id == CITY_WALLS:
        return city.shields >= 3
    return city.food >= 2 if building.id == GRANARY else city.trade >= 5


def reserve_wanted(player: Player) -> i64:
    """Attackers kept in the default team, for new teams to recruit."""
    return max(SMALLEST_RESERVE, len(player.cities) // 2)


def reserve_of(player: Player) -> i64:
    reserve: i64 = 0
    for unit in player.units:
        reserve += i64(unit.team == player.seat and unit.kind.role == ATTACK)
    return reserve


def fill_idle_cities(game: Game, player: Player, memory: Memory) -> None:
    """A city cannot build nothing, so those that nobody has claimed get a filler."""
    for city in player.cities:
        if city.id not in memory.work:
            item = _filler(game, player, memory, city)
            if item != NONE:
                memory.work[city.id] = WorkOrder(item, player.seat, True)


def _filler(game: Game, player: Player, memory: Memory, city: City) -> i64:
    reserve = reserve_of(player)
    settlers = player.tables.settlers
    for order in memory.work.values():
        if order.team == player.seat and order.item < FIRST_BUILDING:
            reserve += i64(game.rules.units[order.item].role == ATTACK)
            settlers += i64(order.item == SETTLERS)
    attacker = best_type(game, player, city, ATTACK) if can_support_another(city, player) else NONE
    item = _next_building(game, player, memory, city, memory.personality.buildings)
    if item == NONE and reserve < reserve_wanted(player):
        item = attacker
    if item == NONE and 2 * settlers < len(player.cities) - 1 and city.size > 2 and city.food > 1:
        item = SETTLERS if _can_spare_settlers(game, player, city) else NONE
    if item == NONE:
        item = _next_building(game, player, memory, city, PUBLIC_WORKS)
    if item == NONE:
        item = _open_wonder(game, player, memory, city)
    if item == NONE:
        item = attacker
    return best_type(game, player, city, DEFEND) if item == NONE else item


def _open_wonder(game: Game, player: Player, memory: Memory, city: City) -> i64:
    """It brings no bill. One that no other city is making, if there is any."""
    wonder: i64 = NONE
    for building in game.rules.buildings:
        item = FIRST_BUILDING + building.id
        if building.wonder and not has_bit(game.wonders_built, building.id) and can_build(game, player, city, item):
            if not any(order.item == item for order in memory.work.values()):
                return item
            wonder = item
    return wonder
