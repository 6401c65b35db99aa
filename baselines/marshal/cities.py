"""What `marshal` thinks of each thing that a city might make, or the treasury buy."""

from typing import Final

from mypy_extensions import i64

from ...sim.rules.records import AIR, ATTACK, DEFEND, FIRST_BUILDING, NAVAL, SETTLE, TRANSPORT, UnitType
from ...sim.rules.rows import CARAVAN, DIPLOMAT, NUCLEAR, PALACE, SETTLERS
from ...sim.state.objects import City
from ...staff.choices.choice import Choice
from ...staff.knowledge.notes import Staff
from .outlook import WAR_FROM, Outlook

# How pressing an item is. Within a rank, the better type wins.
EMERGENCY: Final = 900
SAFETY: Final = 700
EXPANSION: Final = 600
ORDER: Final = 550
CONQUEST: Final = 500
GLORY: Final = 300
UNWANTED: Final = 0
NEVER: Final = -50

BARBARIANS_FROM: Final = 30  # the age at which every city should have a defender against them
TURNS_TO_A_CITY: Final = 15  # an empire that grows more slowly than this puts Settlers before attackers
CITIES_TO_A_WONDER: Final = 16


def rate_item(staff: Staff, outlook: Outlook, city: City, choice: Choice) -> i64:
    item = choice.option
    if item >= FIRST_BUILDING:
        rank = _wonder(outlook, city, choice) if staff.rules.is_wonder(item) else _building(outlook, choice)
    elif item == SETTLERS:
        rank = _settlers(outlook, city, choice)
    else:
        rank = _unit(staff, outlook, city, staff.rules.units[item], choice)
    if rank == UNWANTED and item > FIRST_BUILDING + PALACE:
        rank = min(choice.cost // 10, 20)  # shields are kept when a city changes its mind, so a dear item banks them
    wasted = max(0, city.shield_store - choice.cost)
    return rank + (15 if item == city.item and rank > GLORY // 2 else 0) - 5 * wasted


def _settlers(outlook: Outlook, city: City, choice: Choice) -> i64:
    if choice.risk > 0:
        return -EMERGENCY  # they would empty the city
    if not outlook.wants_settlers() or (city.food <= 0 and city.size < 3):
        return UNWANTED + 5 * i64(city.size >= 3)
    is_stunted = TURNS_TO_A_CITY * (outlook.cities + outlook.roles[SETTLE]) < outlook.age - 35
    if is_stunted and city.size >= 3 and choice.threat == 0 and outlook.is_expanding():
        return SAFETY + 50
    return EXPANSION if outlook.is_expanding() or outlook.room_overseas > 0 else GLORY + 100


def _unit(staff: Staff, outlook: Outlook, city: City, kind: UnitType, choice: Choice) -> i64:
    if kind.id == CARAVAN:
        return GLORY + 20 if outlook.wants_caravans() else UNWANTED + 30
    if kind.id == DIPLOMAT:
        return CONQUEST - 20 if outlook.wants_diplomats() and staff.me.gold > 300 else UNWANTED + 2
    if kind.role == DEFEND:
        return _defender(staff, outlook, city, kind, choice)
    can_support = city.shields - city.support >= 2 or city.supported < staff.me.government.free_units * city.size
    if not can_support or kind.id == NUCLEAR or choice.turns >= outlook.turns_left:
        return NEVER
    if kind.domain == AIR:
        is_short = outlook.types[kind.id] < (outlook.cities // 2 if kind.role == ATTACK else outlook.cities // 8)
        return SAFETY + 20 if is_short and outlook.is_on_the_warpath() and choice.turns < 16 else NEVER
    if kind.role == TRANSPORT:
        is_unknown = any(sea.has_frontier for sea in staff.notes.seas)
        return EXPANSION + 50 - choice.turns if choice.by_sea and outlook.lacks_transports(is_unknown) else NEVER
    if kind.role == NAVAL:
        return GLORY if choice.by_sea and outlook.rival_is_overseas and outlook.roles[NAVAL] == 0 else NEVER
    return _attacker(outlook, kind, choice)


def _defender(staff: Staff, outlook: Outlook, city: City, kind: UnitType, choice: Choice) -> i64:
    """Against a threat the best, and for keeping order or scouting the cheapest."""
    best = min(50, choice.worth)
    cheapest = -choice.cost
    guards = choice.strength
    if choice.threat > 0 and guards == 0:
        return (EMERGENCY if choice.threat > 1 else CONQUEST) + (best if choice.turns <= 2 else cheapest)
    if outlook.roles[DEFEND] == 0 and outlook.is_exploring:
        return SAFETY + cheapest
    is_restless = city.entertainers > 0 or city.unhappy > city.happy
    if is_restless and guards < staff.me.government.martial_law and city.shields - city.support >= 2:
        return EXPANSION + 60 + cheapest
    if guards > 0 or outlook.roles[DEFEND] > outlook.cities:
        return NEVER
    if staff.view.has_barbarians and outlook.age >= BARBARIANS_FROM:
        return EXPANSION + 60 + best
    return EXPANSION + 60 + cheapest if staff.me.government.free_units > 0 else NEVER


def _attacker(outlook: Outlook, kind: UnitType, choice: Choice) -> i64:
    merit = min(60, choice.worth // (1 + choice.worth // 60)) + (4 * kind.attack if outlook.has_seen_walls else 0)
    merit += 2 * kind.moves - max(0, choice.turns - 20)
    if outlook.roles[ATTACK] < outlook.attackers_needed():
        return SAFETY - 50 + max(0, 60 + merit - 2 * choice.turns) // 2
    if outlook.roles[ATTACK] < outlook.attackers_wanted():
        return (SAFETY - 50 if outlook.age >= WAR_FROM and outlook.is_duel else CONQUEST) + merit
    return UNWANTED + 25 if outlook.may_be_rushed() else NEVER


def _building(outlook: Outlook, choice: Choice) -> i64:
    """By how soon it pays for itself."""
    if choice.worth <= 0:
        return UNWANTED
    payback = 20 * choice.cost // choice.worth
    if choice.turns + payback // 2 > outlook.turns_left:
        return UNWANTED
    return max(GLORY // 2, ORDER + 30 - 8 * payback)


def _wonder(outlook: Outlook, city: City, choice: Choice) -> i64:
    """They are worth points. A few are built at a time, with Caravans from the other cities."""
    if choice.sent > 0:
        return NEVER
    if city.shield_store > 80:
        return SAFETY + (20 if choice.option == city.item else 0)
    is_able = city.shields - city.support >= 3 and outlook.wonders_under_way < 1 + outlook.cities // CITIES_TO_A_WONDER
    return GLORY + 60 if is_able or choice.option == city.item else GLORY - 100


def rate_purchase(staff: Staff, choice: Choice) -> i64:
    """Keeping the gold scores 0."""
    item = choice.option
    if choice.risk > 0:
        return -1
    is_armed = item < FIRST_BUILDING and staff.rules.units[item].attack > 0
    if is_armed and choice.threat > 1 and choice.strength <= 1:
        return 1000 - choice.cost
    reserve = staff.me.upkeep + 5 * max(0, staff.me.upkeep - staff.me.income)
    if choice.cost > staff.me.gold - reserve or choice.turns < 2:
        return -1
    if item >= FIRST_BUILDING and not staff.rules.is_wonder(item) and staff.me.gold < 200 and choice.cost > 100:
        return -1
    gold_to_a_shield = 10 * choice.cost // choice.worth  # in tenths
    return 34 + staff.me.gold // 20 - gold_to_a_shield + (5 if item == SETTLERS else 0)
