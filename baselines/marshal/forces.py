"""The rank of the troops, ships and aircraft that a city might make."""

from typing import Final

from mypy_extensions import i64

from ...sim.numbers import FAR
from ...sim.rules.records import AIR, ATTACK, DEFEND, NAVAL, TRANSPORT, UnitType
from ...sim.rules.rows import NUCLEAR
from ...sim.state.objects import City
from ...staff.choices.choice import Choice
from ...staff.knowledge.notes import Staff
from .buildings import NEVER
from .outlook import Outlook
from .style import ATTACKERS

EMERGENCY: Final = 1000
BARBARIANS_FROM: Final = 30  # the age at which every city should have a defender against them
LARGEST_GARRISON: Final = 8


def can_support(staff: Staff, city: City) -> bool:
    return city.shields - city.support >= 2 or city.supported < staff.me.government.free_units * city.size


def rank_defender(staff: Staff, outlook: Outlook, city: City, kind: UnitType, choice: Choice) -> i64:
    """Against a threat the best, and for keeping order or scouting the cheapest."""
    style = outlook.style
    best = min(50, 2 * choice.worth // 3)
    cheapest = -kind.usual_cost
    guards = choice.strength
    if choice.threat > 0 and guards == 0:
        return (EMERGENCY if choice.threat > 1 else outlook.guards_rank()) + (best if choice.turns <= 2 else cheapest)
    if city.tile == staff.me.capital and guards < outlook.capital_guards():
        return style.rush_guard_rank + (best if guards > 0 else cheapest)
    if outlook.roles[DEFEND] == 0 and outlook.is_exploring:
        return style.scout_rank + cheapest
    if not can_support(staff, city) or guards >= LARGEST_GARRISON:
        return NEVER
    is_restless = city.entertainers > 0 or city.unhappy > city.happy
    if is_restless and guards < staff.me.government.martial_law:
        return outlook.guards_rank() + cheapest
    if guards == 0:
        return outlook.guards_rank() + best if outlook.age >= _age_for_a_guard(staff, outlook, city) else NEVER
    if 10 * defence_in(staff, city) + 5 * kind.defence <= garrison_wanted(staff, outlook, city, choice) * kind.defence:
        usual = style.coast_garrison_rank if outlook.fears_a_landing else style.garrison_rank
        return (outlook.reserve_rank() if choice.threat > 2 else usual) + best
    return NEVER


def _age_for_a_guard(staff: Staff, outlook: Outlook, city: City) -> i64:
    if staff.view.has_barbarians:
        return min(BARBARIANS_FROM, outlook.style.guards_from)
    if outlook.has_neighbour or outlook.is_exploring or outlook.enemy_attackers > 0:
        return outlook.style.guards_from
    return outlook.style.coast_guards_from if outlook.rivals > 0 and staff.view.is_shore(city.tile) else FAR


def defence_in(staff: Staff, city: City) -> i64:
    defence: i64 = 0
    for unit in staff.view.units_on(city.tile):
        defence += unit.kind.defence if unit.kind.role == DEFEND else 0
    return defence


def garrison_wanted(staff: Staff, outlook: Outlook, city: City, choice: Choice) -> i64:
    """In tenths of a defender."""
    style = outlook.style
    is_in_reach = outlook.has_neighbour or outlook.fears_a_landing or staff.view.has_barbarians or choice.threat > 0
    if outlook.is_rush or not is_in_reach:
        return 0
    exposure: i64 = 100 if choice.threat > 2 else outlook.exposure_of(staff, city, choice.risk)
    capital: i64 = style.capital_garrison if city.tile == staff.me.capital else 0
    capital += style.ship_garrison if city.tile == staff.me.capital and staff.me.spaceship.is_begun() else 0
    wild: i64 = style.wild_garrison if staff.view.has_barbarians else 0
    return style.garrison + wild + style.front_garrison * exposure // 100 + capital


def rank_attacker(staff: Staff, outlook: Outlook, kind: UnitType, choice: Choice) -> i64:
    style = outlook.style
    if style.forgoes(ATTACKERS) or (
        not outlook.is_rush and 10 * kind.attack < style.least_punch * outlook.best_attack(staff)
    ):
        return NEVER
    punch = kind.attack * (3 if kind.ignores_walls else 1)
    merit = 60 * choice.worth // (60 + choice.worth) + style.speed * kind.moves // 2
    merit += style.siege_weapons * punch // 4 if outlook.has_seen_walls and outlook.is_on_the_warpath else 0
    if outlook.roles[ATTACK] < outlook.attackers_needed():
        return outlook.reserve_rank() + (merit - 2 * min(30, choice.turns)) // 2
    if outlook.roles[ATTACK] < outlook.attackers_wanted():
        return outlook.army_rank() + merit - min(60, choice.turns)
    return 25 if outlook.is_rush or outlook.is_on_the_warpath else NEVER


def rank_aircraft_or_ship(staff: Staff, outlook: Outlook, kind: UnitType, choice: Choice) -> i64:
    style = outlook.style
    if kind.role == TRANSPORT:
        is_unknown = any(sea.has_frontier for sea in staff.notes.seas)
        return (
            style.settlers_rank + 50 - choice.turns if choice.by_sea and outlook.lacks_transports(is_unknown) else NEVER
        )
    if not outlook.is_on_the_warpath or kind.id == NUCLEAR:
        return NEVER
    if kind.domain == AIR:
        wanted = style.bombers * outlook.cities // (10 if kind.role == ATTACK else 40)
        return outlook.army_rank() + 150 if outlook.types[kind.id] < wanted and choice.turns < 16 else NEVER
    return outlook.army_rank() if choice.by_sea and outlook.rival_is_overseas and outlook.roles[NAVAL] == 0 else NEVER
