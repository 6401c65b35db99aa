"""What `marshal` thinks of each choice in a matter of state."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from ...sim.mechanics.diplomacy import WAR
from ...sim.numbers import NONE, SeatNumber
from ...sim.rules.records import ADVANCES
from ...sim.rules.rows import (
    ARMOR,
    BOMBER,
    CANNON,
    CARAVAN,
    CATAPULT,
    CATHEDRAL,
    CAVALRY,
    CHARIOT,
    COLOSSUS,
    GREAT_LIBRARY,
    HANGING_GARDENS,
    MUSKETEERS,
    ORACLE,
    PHALANX,
    REPUBLIC,
    RIFLEMEN,
    SAIL,
    TEMPLE,
    TRIREME,
)
from ...staff.choices.choice import Choice
from ...staff.knowledge.notes import Staff
from .outlook import Outlook

WAR_UNITS: Final = vec[i64]([CAVALRY, CHARIOT, PHALANX])
LATER_UNITS: Final = vec[i64]([MUSKETEERS, CANNON, RIFLEMEN, ARMOR, BOMBER])
FIRST_WONDERS: Final = vec[i64]([COLOSSUS, HANGING_GARDENS, ORACLE, GREAT_LIBRARY])
BUYS_WARS_UNTIL: Final = 130  # the age after which the first weapons are too weak to give up science for


def research_goals(staff: Staff, outlook: Outlook) -> list[i64]:
    """The advances that it wants, first things first."""
    rules = staff.rules
    goals: list[i64] = [rules.units[kind].needs for kind in WAR_UNITS]
    if outlook.has_seen_walls and outlook.is_on_the_warpath():
        goals.append(rules.units[CATAPULT].needs)
    if not outlook.has_neighbour:
        goals.append(rules.units[TRIREME].needs)
    goals.append(rules.buildings[TEMPLE].needs)
    goals.append(rules.units[CARAVAN].needs)
    if outlook.rival_is_overseas:
        goals.append(rules.units[SAIL].needs)
    goals.extend([rules.buildings[wonder].needs for wonder in FIRST_WONDERS])
    goals.append(rules.governments[REPUBLIC].needs)
    if not outlook.is_duel:
        goals.append(rules.buildings[CATHEDRAL].needs)
        goals.extend([row.needs for row in rules.buildings if row.wonder and row.obsoleted_by == NONE][:3])
    goals.extend([rules.units[kind].needs for kind in LATER_UNITS])
    return [goal for goal in goals if not staff.me.knows(goal)]


def rate_advance(staff: Staff, outlook: Outlook, choice: Choice) -> i64:
    """One that the first goal needs; failing all, the one that opens most. A wonder is a goal in itself."""
    if choice.option == ADVANCES:
        return 0
    if len(outlook.goals) == 0:
        outlook.goals = vec[i64](research_goals(staff, outlook))
    goals = outlook.goals
    for place in range(i64(len(goals))):
        if _leads_to(staff, choice.option, goals[place]):
            return 100 * (len(goals) - place) + choice.worth
    return choice.worth


def _leads_to(staff: Staff, advance: i64, goal: i64) -> bool:
    if goal == NONE or staff.me.knows(goal):
        return False
    row = staff.rules.advances[goal]
    return advance == goal or _leads_to(staff, advance, row.needs) or _leads_to(staff, advance, row.also_needs)


def rate_government(staff: Staff, outlook: Outlook, choice: Choice) -> i64:
    """By what the cities would give. A change must be clearly better, and a free people will not march."""
    government = staff.rules.governments[choice.option]
    worth = choice.worth - 3 * choice.threat
    if outlook.is_on_the_warpath():
        worth -= 3 * government.war_unhappiness * outlook.army
    if government is staff.me.government:
        return worth + abs(worth) // 8 + (1000 if outlook.turns_left < 30 else 3)
    return worth


def rate_rates(staff: Staff, outlook: Outlook, choice: Choice) -> i64:
    """Science while there is something to learn in time, and otherwise gold to buy with. Never into debt."""
    if staff.me.gold + 5 * choice.worth < staff.me.upkeep // 2:
        return choice.worth - 1000
    weapons = WAR_UNITS if outlook.cities >= 3 or outlook.age >= 90 else WAR_UNITS[:1]
    is_armed = all(staff.me.knows(staff.rules.units[kind].needs) for kind in weapons)
    is_land_war = outlook.is_duel and outlook.may_be_rushed() and not outlook.has_seen_walls
    wants_gold = (is_armed and is_land_war and outlook.age < BUYS_WARS_UNTIL) or outlook.turns_left < 10
    gold, science = (10, 5) if wants_gold else (6, 10)
    return gold * choice.worth + science * choice.strength - 50 * choice.threat


def rate_stance(outlook: Outlook, rival: SeatNumber, choice: Choice) -> i64:
    """Peace with all, until it is ready to fall on its prey."""
    wants_war = outlook.preys_on(rival) and (outlook.is_on_the_warpath() or (outlook.is_duel and outlook.army > 0))
    return i64(wants_war == (choice.option == WAR))
