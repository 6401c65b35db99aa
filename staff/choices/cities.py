"""What a city might make, and what the treasury might buy."""

from typing import Final

from librt.vecs import append, extend, vec
from mypy_extensions import i64, u8

from ...sim.fog.view import View
from ...sim.mechanics.cities import LARGEST_WITHOUT_AQUEDUCT
from ...sim.numbers import NONE, filled, is_among, is_listed
from ...sim.rules.records import (
    AIR,
    ATTACK,
    DEFEND,
    FIRST_BUILDING,
    FIRST_PART,
    ITEMS,
    LAND,
    NAVAL,
    ROLES,
    TRANSPORT,
    UnitType,
)
from ...sim.rules.rows import (
    AQUEDUCT,
    BANK,
    CATHEDRAL,
    COLOSSEUM,
    COURTHOUSE,
    FACTORY,
    GRANARY,
    HYDRO_PLANT,
    LIBRARY,
    MANUFACTURING_PLANT,
    MARKETPLACE,
    MYSTICISM,
    NUCLEAR,
    NUCLEAR_PLANT,
    POWER_PLANT,
    SETTLERS,
    TEMPLE,
    UNIVERSITY,
)
from ...sim.state.objects import City
from ...sim.versions import ITEMS_NAMED, version_of
from ..knowledge.danger import threat_at
from ..knowledge.mission import GUARD
from ..knowledge.notes import Staff
from ..knowledge.survey import sea_at
from .choice import BUY, MAKE, MOST_CHOICES, SAVE, Choice
from .shortlist import Shortlist
from .war import exposure_of

NEVER_DONE: Final = 999
OFFERS_EVERY: Final = 4  # turns


def turns_to_make(view: View, city: City, item: i64) -> i64:
    return _turns_to_gather(city, view.shields_needed(item))


def _turns_to_gather(city: City, cost: i64) -> i64:
    missing = cost - city.shield_store
    shields = city.shields - city.support
    if missing <= 0:
        return 1
    if shields <= 0:
        return NEVER_DONE
    return (missing + shields - 1) // shields


def would_be_emptied(view: View, city: City, turns: i64) -> bool:
    """By Settlers that are finished in so many turns."""
    if city.size > 1 or len(view.me.cities) == 1:
        return False
    return city.food_store + city.food * (turns - 1) < view.food_needed(1)


def prowess(kind: UnitType) -> i64:
    """What a type gives for its shields, in its own role."""
    cost = max(1, kind.cost)
    if kind.role == DEFEND:
        return 100 * kind.defence * kind.defence // cost
    if kind.role == TRANSPORT:
        return 100 * kind.cargo * kind.moves // cost
    reach = 1 + min(kind.moves, 3)
    return kind.attack * kind.attack * reach * reach * (4 + kind.defence) // cost


def benefit(view: View, city: City, building: i64) -> i64:
    """What it would add each turn beyond its upkeep, in tenths of a point of trade. A shield or a food counts two."""
    me = view.me
    restless = max(0, city.unhappy - city.happy + city.entertainers + i64(city.food > 0 and city.size >= 3))
    gain: i64 = 0
    if building == TEMPLE:
        gain = 40 * min(restless, 2 if me.knows(MYSTICISM) else 1)
    elif building == COLOSSEUM or building == CATHEDRAL:
        gain = 40 * min(restless, 3 if building == COLOSSEUM else 4)
    elif building == MARKETPLACE or building == BANK:
        gain = city.trade * max(3, 10 - me.science_rate) // 2
    elif building == LIBRARY or building == UNIVERSITY:
        gain = city.trade * me.science_rate // 2
    elif building == GRANARY:
        gain = 10 * city.food if restless == 0 and city.size < LARGEST_WITHOUT_AQUEDUCT else 0
    elif building == AQUEDUCT:
        gain = 20 * city.food if city.size >= LARGEST_WITHOUT_AQUEDUCT else 0
    elif building == COURTHOUSE:
        gain = 5 * city.corruption
    elif building in (FACTORY, MANUFACTURING_PLANT, POWER_PLANT, HYDRO_PLANT, NUCLEAR_PLANT):
        gain = city.shields * (7 if city.has(FACTORY) else 10)
    return gain - 10 * view.upkeep_of(building)


def city_choices(staff: Staff, city: City, all_of_them: bool) -> list[Choice]:
    """What it makes now, any parts, the best unit for each use, the best buildings and wonder; then the rest."""
    view = staff.view
    named = min(ITEMS, ITEMS_NAMED[version_of(staff.me)])  # or the others would take places on the first page
    open_items = view.open_items(city)
    if named < ITEMS:
        open_items = vec[i64]([item for item in open_items if item < named])
    elsewhere = filled(ITEMS, 0)  # how many other cities make each
    for other in staff.me.cities:
        elsewhere[other.item] += i64(other is not city)
    items = vec[i64](capacity=2 * MOST_CHOICES + len(open_items))
    if is_among(city.item, open_items) or len(open_items) == 0:
        items = append(items, city.item)
    items = extend(items, vec[i64]([item for item in open_items if item >= FIRST_PART]))
    items = extend(extend(items, _best_units(staff, open_items)), _best_buildings(staff, city, open_items, elsewhere))
    is_listed_already = vec[u8]([0] * ITEMS)
    threat = threat_at(staff, city.tile)
    exposure = exposure_of(staff, city.tile)
    guards = staff.sent(GUARD, city.tile)
    choices: list[Choice] = []
    for item in extend(items, open_items):
        if item == NONE or is_listed_already[item]:
            continue
        if len(choices) > MOST_CHOICES and not all_of_them:
            break
        is_listed_already[item] = 1
        choice = _making(staff, city, item)
        choice.sent = elsewhere[item]
        choice.strength = guards
        choice.threat = threat
        choice.risk = 100 * i64(would_be_emptied(view, city, choice.turns)) if item == SETTLERS else exposure
        choices.append(choice)
    return choices


def _best_units(staff: Staff, open_items: vec[i64]) -> vec[i64]:
    """Of each role; and also the cheapest defender, the hardest hitter, the cheapest rider and a bomber."""
    units = staff.rules.units
    cheapest: i64 = len(ROLES)
    hardest = cheapest + 1
    rider = cheapest + 2
    bomber = cheapest + 3
    best = filled(bomber + 1, NONE)
    unarmed = vec[i64](capacity=MOST_CHOICES)
    for item in open_items:
        if item >= FIRST_BUILDING or item == NUCLEAR:
            continue
        kind = units[item]
        if kind.attack == 0 and kind.cargo == 0:
            unarmed = append(unarmed, item)
            continue
        use = bomber if kind.role == ATTACK and kind.domain == AIR else kind.role
        if best[use] == NONE or prowess(kind) > prowess(units[best[use]]):
            best[use] = item
        if use == DEFEND and (best[cheapest] == NONE or kind.cost < units[best[cheapest]].cost):
            best[cheapest] = item
        if use == ATTACK and (best[hardest] == NONE or kind.attack > units[best[hardest]].attack):
            best[hardest] = item
        if use == ATTACK and kind.moves > 1 and (best[rider] == NONE or kind.cost < units[best[rider]].cost):
            best[rider] = item
    return extend(unarmed, best)


def _best_buildings(staff: Staff, city: City, open_items: vec[i64], elsewhere: vec[i64]) -> vec[i64]:
    buildings = Shortlist(2)
    wonders = Shortlist(1)
    for item in open_items:
        if FIRST_BUILDING <= item < FIRST_PART:
            building = staff.rules.buildings[item - FIRST_BUILDING]
            if building.wonder:
                wonders.consider(item, max(1, building.cost) + 1000 * elsewhere[item])
            else:
                buildings.consider(item, -100 * benefit(staff.view, city, building.id) // max(1, building.cost))
    return extend(wonders.tiles(), buildings.tiles())


def _making(staff: Staff, city: City, item: i64) -> Choice:
    view = staff.view
    choice = Choice(MAKE, city.tile, item)
    choice.cost = view.shields_needed(item)
    choice.turns = _turns_to_gather(city, choice.cost)
    if staff.rules.is_part(item):
        choice.worth = staff.me.spaceship.lacks(staff.rules, item - FIRST_BUILDING)
        return choice
    if item >= FIRST_BUILDING:
        choice.worth = benefit(view, city, item - FIRST_BUILDING)
        return choice
    kind = staff.rules.units[item]
    choice.worth = prowess(kind)
    if kind.domain != LAND and (kind.role == TRANSPORT or kind.role == NAVAL):
        sea = sea_at(staff, city.tile)
        choice.by_sea = sea is not None and (sea.has_frontier or len(sea.shores) > 1)
    return choice


def is_for_sale(staff: Staff, city: City) -> bool:
    """An item that has not been begun costs double, so that is offered only to a city in danger."""
    if not staff.view.can_buy(city) or turns_to_make(staff.view, city, city.item) <= 1:
        return False
    return city.shield_store > 0 or threat_at(staff, city.tile) > 0


def is_worth_asking_to_buy(staff: Staff) -> bool:
    """What was declined is offered again after some turns, or at once to a city in danger."""
    notes = staff.notes
    for city in staff.me.cities:
        if is_for_sale(staff, city):
            is_new = staff.turn - notes.declined_on >= OFFERS_EVERY or not is_listed(_sale(city), notes.declined)
            if is_new or is_listed(city.tile, notes.threatened):
                return True
    return False


def keep_the_gold(staff: Staff) -> None:
    staff.notes.declined = [_sale(city) for city in staff.me.cities if is_for_sale(staff, city)]
    staff.notes.declined_on = staff.turn


def _sale(city: City) -> i64:
    return (city.tile << 8) + city.item


def treasury_choices(staff: Staff) -> list[Choice]:
    view = staff.view
    offers = Shortlist(MOST_CHOICES - 1)
    for city in staff.me.cities:
        if is_for_sale(staff, city):
            offers.consider(city.tile, view.price_to_buy(city) - 50 * threat_at(staff, city.tile))
    choices = [Choice(SAVE, NONE, NONE)]
    for tile in offers.tiles():
        buyer = view.own_city_on(tile)
        assert buyer is not None
        choice = Choice(BUY, tile, buyer.item)
        choice.cost = view.price_to_buy(buyer)
        choice.worth = view.shields_needed(buyer.item) - buyer.shield_store
        choice.turns = turns_to_make(view, buyer, buyer.item) - 1
        choice.threat = threat_at(staff, tile)
        choice.strength = len(view.units_on(tile))
        choice.risk = 100 * i64(buyer.item == SETTLERS and would_be_emptied(view, buyer, 1))
        choices.append(choice)
    return choices
