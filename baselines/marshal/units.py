"""What `marshal` thinks of each choice for a unit. A pause scores 0, and a city to found or to take about 100."""

from typing import Final

from mypy_extensions import i64

from ...sim.map.grid import RADIUS
from ...sim.map.passability import walkable
from ...sim.numbers import NONE, Tile
from ...sim.rules.records import ATTACK, DEFEND, LAND
from ...sim.state.intel import IN_RADIUS
from ...sim.state.objects import Unit
from ...staff.choices.choice import (
    AID_WONDER,
    CARRY,
    CHARGE,
    DISMISS,
    FALL_BACK,
    FOUND,
    GARRISON,
    GATHER,
    GATHER_AT_ALLY,
    INTRIGUE,
    JOIN,
    OPEN_TRADE,
    PAUSE,
    REBASE,
    SCOUT,
    SEARCH,
    STORM,
    STRIKE,
    WORK,
    Choice,
)
from ...staff.choices.civil import WORTH_OF_A_TURN
from ...staff.knowledge.notes import Staff
from .outlook import Outlook
from .style import WORKS

UNWANTED: Final = -1
NEVER: Final = -1000
MOST_SEARCHERS: Final = 4
CLOSE_BY: Final = 2  # turns
LAST_CHANCE: Final = 8  # turns to spare before a rival's ship arrives


def rate_order(staff: Staff, outlook: Outlook, unit: Unit, choice: Choice) -> i64:
    purpose = choice.purpose
    if purpose == FOUND:
        return _founding(staff, outlook, choice)
    if purpose == WORK:
        return _working(outlook, choice)
    if purpose == JOIN:
        return _joining(outlook)
    if purpose == STRIKE:
        return _striking(staff, outlook, unit, choice)
    if purpose == STORM:
        return _storming(staff, outlook, unit, choice)
    if purpose == GARRISON:
        return _guarding(staff, outlook, unit, choice)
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
        return max(60, 140 - 3 * choice.turns - choice.cost // 20)
    if purpose == OPEN_TRADE:
        return max(1, 20 + choice.worth - 2 * choice.turns - 5 * choice.threat)
    if purpose == INTRIGUE:
        return (
            40 + choice.worth // 10 - 2 * choice.turns - 30 * choice.sent
            if outlook.preys_on(choice.option)
            else UNWANTED
        )
    if purpose == DISMISS:
        return 6 if choice.worth > 0 and _is_spare(staff, outlook, unit) else -100
    if purpose == CHARGE:
        is_worth_it = outlook.is_rush and unit.kind.role == ATTACK and choice.odds >= outlook.style.rush_charge
        return 110 if is_worth_it and outlook.preys_on(choice.option) else NEVER
    if purpose == SEARCH:
        return _searching(staff, outlook, unit, choice)
    if purpose == GATHER_AT_ALLY:
        return _gathering(unit, choice) - 10 if choice.threat > 0 else UNWANTED
    return -choice.risk // 4 if purpose == PAUSE else NEVER


def _founding(staff: Staff, outlook: Outlook, choice: Choice) -> i64:
    style = outlook.style
    if outlook.cities == 0:
        return 100 + choice.worth - 2 * WORTH_OF_A_TURN * choice.turns
    if outlook.cities >= outlook.most_cities or choice.turns >= outlook.turns_left or choice.worth < style.least_site:
        return UNWANTED
    worth = choice.worth + style.site_room * _free_land(staff, choice.tile) // 10
    walk = style.site_haste * min(choice.turns, 4 + choice.turns // 2)
    return 30 + worth - walk - choice.risk // 4 - 3 * choice.threat


def _free_land(staff: Staff, site: Tile) -> i64:
    free: i64 = 0
    for place in range(i64(RADIUS)):
        tile = staff.grid.in_radius(site, place)
        free += i64(tile != NONE and staff.intel.claims[tile] < IN_RADIUS and walkable(staff.intel.passability[tile]))
    return free


def _working(outlook: Outlook, choice: Choice) -> i64:
    if outlook.style.forgoes(WORKS) or choice.turns >= outlook.turns_left:
        return NEVER
    return 4 + outlook.style.works_urge * choice.worth // (2 * choice.turns) - choice.risk - 5 * choice.threat


def _joining(outlook: Outlook) -> i64:
    """A citizen who comes in the last ten turns does not score."""
    return 200 if 10 < outlook.turns_left < 17 else 3


def _striking(staff: Staff, outlook: Outlook, unit: Unit, choice: Choice) -> i64:
    """By the shields that it expects to win and lose. Standing still has its risk too, as have the cities nearby."""
    is_raider = choice.threat > 0 and choice.strength > 0
    if not outlook.preys_on(choice.option) and not is_raider:
        return UNWANTED
    prize = choice.worth + (10 * choice.threat if is_raider else 0)
    if unit.kind.domain != LAND and choice.sent > 0:
        prize *= 3  # a garrison that is bombarded makes way for an assault
    stake = choice.cost * (100 - choice.risk // 4) // 100
    if unit.kind.role == DEFEND or unit.kind.cargo > 0:
        stake += choice.cost  # a city, or passengers, depend on it
    if staff.intel.has_city[unit.tile] and len(staff.view.units_on(unit.tile)) == 1:
        if staff.grid.steps(unit.tile, choice.tile) > 1 and unit.kind.role == DEFEND:
            return UNWANTED
        stake += outlook.style.last_guard * choice.cost * i64(unit.kind.role == DEFEND)
    gain = (choice.odds * prize - (100 - choice.odds) * stake) // 100
    return 150 + gain if gain >= -outlook.style.strike_daring else UNWANTED


def _storming(staff: Staff, outlook: Outlook, unit: Unit, choice: Choice) -> i64:
    if not outlook.preys_on(choice.option):
        return UNWANTED
    if choice.cost == 0 and choice.turns <= 1 and unit.kind.domain == LAND:
        return 200 - 40 * choice.turns  # it has no garrison
    least = outlook.storm_odds()
    if outlook.leader != NONE and choice.tile == staff.view.spaceship_of(outlook.leader).site:
        turns_left = staff.view.spaceship_of(outlook.leader).arrives_on - staff.turn
        is_last_chance = turns_left <= choice.turns + LAST_CHANCE
        if unit.kind.role == ATTACK and choice.turns < turns_left and (is_last_chance or 2 * choice.odds >= least):
            return 140
    if unit.kind.role == DEFEND or unit.kind.cargo > 0 or choice.odds < least:
        return UNWANTED
    may_march = outlook.is_rush or (outlook.is_on_the_warpath and (outlook.army >= outlook.muster() or choice.sent > 0))
    if choice.turns > CLOSE_BY and not may_march:
        return UNWANTED
    return max(35, 40 + choice.odds // 2 + 4 * min(3, choice.sent) - 3 * choice.turns - 5 * max(0, choice.sent - 8))


def _guarding(staff: Staff, outlook: Outlook, unit: Unit, choice: Choice) -> i64:
    is_the_capital = choice.tile == staff.me.capital
    if unit.kind.role != DEFEND:
        return UNWANTED
    if _is_outclassed(staff, unit, choice.tile):
        return UNWANTED
    need: i64 = 50 + choice.risk // 5 if choice.sent == 0 else 12 - 2 * choice.sent + choice.risk // 10
    if choice.threat > 2 * choice.sent:
        need += 30
    if choice.worth > 0 and choice.sent < 3:
        need += 35
    if is_the_capital and choice.sent < outlook.capital_guards():
        need += 60
    if choice.turns == 0 and choice.sent > 0 and staff.view.home_of(unit) is staff.view.own_city_on(choice.tile):
        need += 25  # the city made it for itself
    return need - 4 * choice.turns


def _is_outclassed(staff: Staff, unit: Unit, tile: Tile) -> bool:
    """An obsolete guard that costs a shield is not worth keeping beside a modern one."""
    if not staff.me.has_outgrown(unit.kind) or staff.me.government.free_units > 0:
        return False
    return any(
        other.kind.role == DEFEND and other.kind.defence > unit.kind.defence for other in staff.view.units_on(tile)
    )


def _gathering(unit: Unit, choice: Choice) -> i64:
    """At a city under threat until there is enough to meet it, and otherwise at the front."""
    if unit.kind.role != ATTACK:
        return UNWANTED
    if choice.threat > 0 and choice.sent * unit.kind.attack <= choice.threat + 2:
        return max(12, 60 + 3 * min(8, choice.threat) - 8 * choice.turns)
    return 10 + choice.risk // 20


def _scouting(outlook: Outlook, unit: Unit, choice: Choice) -> i64:
    if unit.kind.domain != LAND:
        return 30 if choice.sent == 0 or unit.kind.cargo == 0 else 5
    if unit.kind.role == DEFEND:
        return 75 if choice.sent == 0 and outlook.age < 50 else 7 if choice.sent < 2 else UNWANTED
    return 30 if choice.sent < 2 and not outlook.has_neighbour else 11 if choice.sent == 0 else UNWANTED


def _searching(staff: Staff, outlook: Outlook, unit: Unit, choice: Choice) -> i64:
    """For the last cities of its prey, once it knows of none."""
    is_hunting = (outlook.is_on_the_warpath or outlook.is_rush) and outlook.is_duel and unit.kind.role == ATTACK
    if not is_hunting or len(staff.notes.rival_cities) > 0:
        return NEVER
    return 5 if choice.sent >= MOST_SEARCHERS else 20 if choice.by_sea else 25


def _falling_back(staff: Staff, unit: Unit, choice: Choice) -> i64:
    """Aircraft must land, and the unarmed run from danger."""
    if unit.kind.fuel > 0:
        return -1 if staff.view.is_airbase(unit.tile) else 60
    return 2 if unit.kind.attack == 0 and unit.kind.cargo == 0 else 1 - i64(unit.kind.domain != LAND)


def _is_spare(staff: Staff, outlook: Outlook, unit: Unit) -> bool:
    if unit.kind.role == DEFEND:
        return staff.me.has_outgrown(unit.kind) or outlook.roles[DEFEND] > 2 * outlook.cities
    return unit.kind.role == ATTACK and outlook.army > outlook.attackers_wanted() + 2
