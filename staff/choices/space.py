"""The choices about the spaceship: which parts a city might make, and whether to launch."""

from mypy_extensions import i64

from ...sim.fog.view import View
from ...sim.numbers import NONE
from ...sim.rules.records import FIRST_BUILDING
from ...sim.rules.rows import SS_COMPONENT, SS_STRUCTURAL
from ...sim.state.spaceship import flight_turns
from ..knowledge.danger import threat_at
from ..knowledge.notes import Staff
from .choice import LAUNCH, POSTPONE, Choice


def last_winning_arrival(view: View) -> i64:
    """The last turn on which a ship would be in time, and ahead of all that other sides have launched."""
    last = view.max_turns
    for seat in range(view.civilizations):
        ship = view.spaceship_of(seat)
        if ship.is_flying() and not view.is_ally(seat):
            last = min(last, ship.arrives_on - 1)
    return last


def launch_choices(staff: Staff) -> list[Choice]:
    """To wait comes first. Its facts are those of the ship with one more booster, if it has room for one."""
    view, rules, ship = staff.view, staff.rules, staff.me.spaceship
    boosters = ship.boosters(rules)
    more = min(boosters + 1, rules.constants.ship_boosters)
    postpone, launch = Choice(POSTPONE, NONE, NONE), Choice(LAUNCH, NONE, NONE)
    launch.turns = flight_turns(rules, boosters)
    postpone.turns = flight_turns(rules, more)
    postpone.worth = launch.turns - postpone.turns
    for part in (SS_STRUCTURAL, SS_COMPONENT):
        postpone.cost += ship.lacks(rules, part, more) * view.shields_needed(FIRST_BUILDING + part)
    postpone.sent = sum(rules.is_part(city.item) for city in staff.me.cities)
    launch.odds = 100 * i64(staff.turn + launch.turns <= last_winning_arrival(view))
    postpone.odds = 100 * i64(staff.turn + 1 + postpone.turns <= last_winning_arrival(view))
    for choice in (postpone, launch):
        choice.threat = threat_at(staff, staff.me.capital)
        choice.strength = len(view.units_on(staff.me.capital))
    return [postpone, launch]
