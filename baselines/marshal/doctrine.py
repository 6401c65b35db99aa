"""Which style `marshal` plays now. It goes by the view alone, and is asked again at every decision."""

from mypy_extensions import i64

from ...sim.numbers import FAR, NONE, SeatNumber, has_bit
from ...sim.rules.records import ATTACK, LAND
from ...sim.state.spaceship import flight_turns
from ...staff.knowledge.notes import Staff
from ...staff.knowledge.situation import Situation
from .style import GROWTH, SPACE, WAR, Doctrine, Style


def style_for(staff: Staff, situation: Situation, doctrine: Doctrine, is_exposed: bool) -> Style:
    """It `is_exposed` if a rival may be near and nobody has walls."""
    if len(doctrine.styles) == 1:
        return doctrine.styles[0]
    return doctrine.styles[_aim(staff, situation, doctrine, is_exposed)]


def _aim(staff: Staff, situation: Situation, doctrine: Doctrine, is_exposed: bool) -> i64:
    me = staff.me
    if is_exposed and situation.age < doctrine.rush_age:
        return WAR
    if me.spaceship.is_flying() or (me.spaceship.is_begun() and can_race(staff)):
        return SPACE if leader_in_space(staff, situation, FAR) == NONE else WAR
    if leader_in_space(staff, situation, doctrine.ship_alarm) != NONE:
        return WAR
    may_conquer = situation.is_duel and situation.has_neighbour and situation.age >= doctrine.war_age
    if may_conquer and me.conquests >= me.cities_lost + doctrine.conquests:
        return WAR
    is_time = 100 * staff.turn >= doctrine.space_from * staff.view.max_turns
    if is_time and me.advances >= doctrine.space_advances and can_race(staff):
        return SPACE
    return WAR if may_conquer and _outguns(staff, situation, doctrine) else GROWTH


def can_race(staff: Staff) -> bool:
    """Whether it has a ship still to launch, and the fastest could be in time."""
    if not staff.view.has_spaceship or staff.me.spaceship.is_flying():
        return False
    flight = flight_turns(staff.rules, staff.rules.constants.ship_boosters)
    return staff.turn + flight * (1 if staff.me.spaceship.is_begun() else 2) <= staff.view.max_turns


def leader_in_space(staff: Staff, situation: Situation, parts: i64) -> SeatNumber:
    """A rival whose ship would win if it were left alone: one in flight, or one that has so many parts and a lead."""
    view = staff.view
    own = staff.me.spaceship
    deadline = own.arrives_on if own.is_flying() else view.max_turns
    for rival in range(view.civilizations if view.has_spaceship else 0):
        if has_bit(situation.rival_seats, rival):
            ship = view.spaceship_of(rival)
            built = ship.structurals + ship.components + ship.modules
            is_ahead = built >= parts and built > own.structurals + own.components + own.modules and not own.is_flying()
            if ship.arrives_on <= deadline if ship.is_flying() else is_ahead:
                return rival
    return NONE


def _outguns(staff: Staff, situation: Situation, doctrine: Doctrine) -> bool:
    """Whether the rivals' garrisons, as it last saw them, are weak beside the best attacker that it can make."""
    cities: i64 = 0
    defence: i64 = 0
    for city in staff.intel.cities.values():
        if has_bit(situation.rival_seats, city.owner):
            cities += 1
            defence += max(1, city.defence) * (1 + city.defenders) * (2 if city.walls else 1)
    return 10 * defence < doctrine.weak_defence * best_attack(staff) * cities


def best_attack(staff: Staff) -> i64:
    """Of the land attackers that it can make."""
    attack: i64 = 0
    for kind in staff.rules.units:
        if kind.role == ATTACK and kind.domain == LAND and staff.me.knows(kind.needs):
            attack = max(attack, kind.attack)
    return attack
