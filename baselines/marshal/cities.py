"""What `marshal` thinks of each thing that a city might make, or the treasury buy. The highest rank wins."""

from typing import Final

from mypy_extensions import i64

from ...sim.mechanics.caravans import MOST_ROUTES
from ...sim.numbers import NONE
from ...sim.rules.records import DEFEND, FIRST_BUILDING, LAND
from ...sim.rules.rows import APOLLO_PROGRAM, CARAVAN, DIPLOMAT, PALACE, SETTLERS
from ...sim.state.objects import City
from ...staff.agenda import CITIES_EVERY
from ...staff.choices.choice import MAKE, Choice
from ...staff.knowledge.notes import Staff
from ...staff.knowledge.sites import best_job
from .buildings import NEVER, rank_building, rank_wonder
from .forces import can_support, rank_aircraft_or_ship, rank_attacker, rank_defender
from .outlook import Outlook
from .space import rank_apollo, rank_part

IDLE: Final = 20  # the rank of keeping the shields for later


def rate_item(staff: Staff, outlook: Outlook, city: City, choice: Choice) -> i64:
    item = choice.option
    if item < FIRST_BUILDING:
        rank = _rank_unit(staff, outlook, city, choice)
    elif staff.rules.is_part(item):
        rank = rank_part(staff, outlook, city, choice)
    elif item == FIRST_BUILDING + APOLLO_PROGRAM and staff.view.has_spaceship and staff.view.apollo_builder() == NONE:
        rank = rank_apollo(outlook, city, choice)
    elif staff.rules.is_wonder(item):
        rank = rank_wonder(staff, outlook, city, choice)
    else:
        rank = rank_building(staff, outlook, city, choice)
    if item >= FIRST_BUILDING and NEVER < rank < IDLE:
        # Shields are kept when a city changes its mind, so an item that will not be done before it asks banks them.
        return min(choice.turns, IDLE) - CITIES_EVERY - i64(item == FIRST_BUILDING + PALACE)
    is_begun = item == city.item and city.shield_store > 0 and rank > IDLE
    wasted = max(0, city.shield_store - choice.cost)
    return rank + (outlook.style.persistence if is_begun else 0) - 5 * wasted


def _rank_unit(staff: Staff, outlook: Outlook, city: City, choice: Choice) -> i64:
    kind = staff.rules.units[choice.option]
    if kind.id == SETTLERS:
        return _rank_settlers(staff, outlook, city, choice)
    if kind.id == CARAVAN:
        return _rank_caravan(outlook, city, choice)
    if kind.id == DIPLOMAT:
        return outlook.army_rank() if outlook.wants_diplomats() and staff.me.gold > 300 else NEVER
    if kind.role == DEFEND:
        return rank_defender(staff, outlook, city, kind, choice)
    if not can_support(staff, city) or choice.turns >= outlook.turns_left:
        return NEVER
    if kind.domain == LAND:
        return rank_attacker(staff, outlook, kind, choice)
    return rank_aircraft_or_ship(staff, outlook, kind, choice)


def _rank_settlers(staff: Staff, outlook: Outlook, city: City, choice: Choice) -> i64:
    if choice.risk > 0:
        return 2 * NEVER  # they would empty the city
    if city.food <= 0 and city.size < 3:
        return -IDLE
    if outlook.lacks_settlers():
        return outlook.settlers_rank() - outlook.style.settlers_hunger * max(0, 2 - city.food)
    can_feed = city.food >= staff.me.government.settler_food and city.settlers == 0
    if outlook.lacks_workers() and can_feed and any(best_job(staff.view, tile) != NONE for tile in city.worked):
        return min(outlook.style.workers_rank, outlook.settlers_rank())
    return -IDLE


def _rank_caravan(outlook: Outlook, city: City, choice: Choice) -> i64:
    if outlook.wants_caravans(choice.cost):
        return outlook.style.caravans_rank
    has_a_market = len(city.routes) < MOST_ROUTES and outlook.types[CARAVAN] < 2 and outlook.turns_left > 25
    return outlook.style.routes_rank if has_a_market else 0


def rate_purchase(staff: Staff, outlook: Outlook, choice: Choice) -> i64:
    """Keeping the gold scores 0."""
    item, me, style = choice.option, staff.me, outlook.style
    city = staff.view.own_city_on(choice.tile)
    if choice.risk > 0 or city is None:
        return -1
    is_armed = item < FIRST_BUILDING and staff.rules.units[item].attack > 0
    if is_armed and choice.threat > 1 and choice.strength <= 1:
        return 1000 - choice.cost
    is_last_chance = outlook.turns_left < 2 * staff.rules.constants.settling_in
    savings = 0 if outlook.is_rush or is_last_chance else style.savings * outlook.cities
    spare = me.gold - savings - me.upkeep // 2 - 5 * max(0, me.upkeep - me.income)
    if choice.cost > spare or choice.turns < 2:
        return -1
    if staff.rules.is_part(item) or (outlook.is_racing and item == FIRST_BUILDING + APOLLO_PROGRAM):
        return 100 + choice.turns if _is_wanted(staff, outlook, city, choice) else -1
    if outlook.is_racing and staff.me.spaceship.is_begun():
        return -1  # the gold is for the ship
    rating = style.shield_price + spare // (2 if is_last_chance else 20) - 10 * choice.cost // choice.worth
    if rating <= 0 or item < FIRST_BUILDING:
        return rating + (5 if item == SETTLERS else 0)
    return rating if _is_wanted(staff, outlook, city, choice) else -1


def _is_wanted(staff: Staff, outlook: Outlook, city: City, purchase: Choice) -> bool:
    """Or it is only a place to keep shields."""
    making = Choice(MAKE, city.tile, city.item)
    making.cost, making.turns, making.threat = staff.view.shields_needed(city.item), 1, purchase.threat
    return rate_item(staff, outlook, city, making) > IDLE + outlook.style.persistence
