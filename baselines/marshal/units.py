"""What `marshal` thinks of each choice for a unit. A pause scores 0, and a city to found or to take about 100."""

from typing import Final

from mypy_extensions import i64

from ...sim.rules.records import ATTACK, DEFEND, LAND
from ...sim.rules.rows import CARAVAN
from ...sim.state.objects import Unit
from ...staff.choices.choice import (
    AID_WONDER,
    CARRY,
    DISMISS,
    FALL_BACK,
    FOUND,
    GARRISON,
    GATHER,
    INTRIGUE,
    JOIN,
    OPEN_TRADE,
    REBASE,
    SCOUT,
    STORM,
    STRIKE,
    WORK,
    Choice,
)
from ...staff.choices.civil import WORTH_OF_A_TURN
from ...staff.knowledge.notes import Staff
from .outlook import Outlook

# The least odds, in per cent, at which it storms a city.
ODDS_IN_A_RACE: Final = 10
ODDS_IN_A_DUEL: Final = 35
ODDS_AMONG_MANY: Final = 70


def rate_order(staff: Staff, outlook: Outlook, unit: Unit, choice: Choice) -> i64:
    purpose = choice.purpose
    if purpose == FOUND:
        return _founding(outlook, choice)
    if purpose == WORK:
        return 25 * choice.worth // (2 * choice.turns) - choice.risk - 5 * choice.threat
    if purpose == JOIN:
        return 3 if outlook.turns_left < 12 or not outlook.wants_settlers() else -1
    if purpose == STRIKE:
        return _striking(outlook, unit, choice)
    if purpose == STORM:
        return _storming(outlook, unit, choice)
    if purpose == GARRISON:
        return _guarding(outlook, unit, choice)
    if purpose == GATHER:
        return _gathering(unit, choice)
    if purpose == SCOUT:
        return _scouting(outlook, unit, choice)
    if purpose == FALL_BACK:
        return _falling_back(staff, unit, choice)
    if purpose == CARRY:
        return 80 if choice.worth > 0 else 10
    if purpose == REBASE:
        return 5 * choice.worth - (40 if choice.by_sea else 0) - 2 * choice.threat
    if purpose == AID_WONDER:
        return max(2, 80 - 3 * choice.turns - choice.cost // 20)
    if purpose == OPEN_TRADE:
        is_spare = outlook.types[CARAVAN] > 2  # a few are kept for the next wonder
        return max(3, 30 + choice.worth - 2 * choice.turns - 5 * choice.threat) if is_spare else -1
    if purpose == INTRIGUE:
        return 40 + choice.worth // 10 - 2 * choice.turns - 30 * choice.sent if outlook.preys_on(choice.option) else -1
    if purpose == DISMISS:
        return 6 if choice.worth > 0 and _is_spare(staff, outlook, unit) else -100
    return -choice.risk // 4


def _founding(outlook: Outlook, choice: Choice) -> i64:
    if outlook.cities == 0:
        return 100 + choice.worth - 2 * WORTH_OF_A_TURN * choice.turns
    if outlook.cities >= outlook.most_cities or choice.turns >= outlook.turns_left:
        return -1
    worth = choice.worth - WORTH_OF_A_TURN * min(choice.turns, 4 + choice.turns // 2)
    return 30 + worth - choice.risk // 2 - 3 * choice.threat if choice.worth > 25 else -1


def _striking(outlook: Outlook, unit: Unit, choice: Choice) -> i64:
    """By the shields that it expects to win and lose. Standing still has its risk too, as have the cities nearby."""
    is_raider = choice.threat > 0 and choice.strength > 0
    if not outlook.preys_on(choice.option) and not is_raider:
        return -1
    prize = choice.worth + (10 * choice.threat if is_raider else 0)
    stake = choice.cost * (100 - choice.risk // 4) // 100
    if unit.kind.role == DEFEND or unit.kind.cargo > 0:
        stake += choice.cost  # a city, or passengers, depend on it
    gain = (choice.odds * prize - (100 - choice.odds) * stake) // 100
    return 120 + gain if gain > -2 else -1


def _storming(outlook: Outlook, unit: Unit, choice: Choice) -> i64:
    if not outlook.preys_on(choice.option):
        return -1
    if choice.cost == 0 and choice.turns <= 1 and unit.kind.domain == LAND:
        return 170 - 40 * choice.turns  # it has no garrison
    least = ODDS_IN_A_RACE if outlook.fears_a_rush() else ODDS_IN_A_DUEL if outlook.is_duel else ODDS_AMONG_MANY
    if unit.kind.role == DEFEND or unit.kind.cargo > 0 or choice.odds < least:
        return -1
    if choice.turns > 2 and not outlook.is_on_the_warpath() and outlook.army == 0:
        return -1
    return max(15, 40 + choice.odds // 2 + 4 * min(3, choice.sent) - 3 * choice.turns - 5 * max(0, choice.sent - 5))


def _guarding(outlook: Outlook, unit: Unit, choice: Choice) -> i64:
    if unit.kind.role != DEFEND:
        return -1
    need: i64 = 50 + choice.risk // 5 if choice.sent == 0 else 8 - 2 * choice.sent
    if choice.threat > 2 * choice.sent:
        need += 30
    if choice.worth > 0 and choice.sent < 3:
        need += 35
    return need - 4 * choice.turns


def _gathering(unit: Unit, choice: Choice) -> i64:
    """At a city under threat until there is enough to meet it, and otherwise at the front."""
    if unit.kind.role != ATTACK:
        return -1
    if choice.threat > 0 and choice.sent * unit.kind.attack <= choice.threat + 2:
        return max(12, 60 + 3 * min(8, choice.threat) - 8 * choice.turns)
    return 10 + choice.risk // 20


def _scouting(outlook: Outlook, unit: Unit, choice: Choice) -> i64:
    if unit.kind.domain != LAND:
        return 30 if choice.sent == 0 or unit.kind.cargo == 0 else 5
    if unit.kind.role == DEFEND:
        return 75 if choice.sent == 0 and outlook.age < 50 else 7 if choice.sent < 2 else -1
    return 30 if choice.sent < 2 and not outlook.has_neighbour else 11 if choice.sent == 0 else -1


def _falling_back(staff: Staff, unit: Unit, choice: Choice) -> i64:
    """Aircraft must land, and the unarmed run from danger."""
    if unit.kind.fuel > 0:
        return -1 if staff.view.is_airbase(unit.tile) else 60
    return 2 if unit.kind.attack == 0 and unit.kind.cargo == 0 else 1 - i64(unit.kind.domain != LAND)


def _is_spare(staff: Staff, outlook: Outlook, unit: Unit) -> bool:
    if unit.kind.role == DEFEND:
        return outlook.roles[DEFEND] > outlook.cities
    return unit.kind.role == ATTACK and outlook.army > outlook.attackers_wanted() + 2
