"""The race for space: the Apollo Program, the parts of a ship, and when to launch it."""

from typing import Final

from mypy_extensions import i64

from ...sim.rules.records import FIRST_BUILDING
from ...sim.rules.rows import SS_COMPONENT, SS_MODULE, SS_STRUCTURAL
from ...sim.state.objects import City
from ...sim.state.spaceship import flight_turns
from ...staff.choices.choice import LAUNCH, Choice
from ...staff.choices.space import last_winning_arrival
from ...staff.knowledge.notes import Staff
from .buildings import NEVER
from .outlook import Outlook

TURNS_TO_FINISH: Final = 4  # that it allows for the last parts, in choosing the ship's size


def knows_how_to_build_a_ship(staff: Staff) -> bool:
    buildings = staff.rules.buildings
    return all(staff.me.knows(buildings[part].needs) for part in (SS_STRUCTURAL, SS_COMPONENT, SS_MODULE))


def boosters_wanted(staff: Staff, outlook: Outlook) -> i64:
    """Its style's, or more if those would bring it in too late."""
    most = staff.rules.constants.ship_boosters
    turns = last_winning_arrival(staff.view) - staff.turn - TURNS_TO_FINISH
    boosters = min(most, outlook.style.boosters)
    while boosters < most and flight_turns(staff.rules, boosters) > turns:
        boosters += 1
    return boosters


def rank_apollo(outlook: Outlook, city: City, choice: Choice) -> i64:
    """It opens the race to everybody, so only a style that means to run builds it."""
    if not outlook.is_racing or choice.sent > 0:
        return NEVER
    return _rank_for_the_ship(outlook, city, choice)


def rank_part(staff: Staff, outlook: Outlook, city: City, choice: Choice) -> i64:
    lacking = staff.me.spaceship.lacks(staff.rules, choice.option - FIRST_BUILDING, boosters_wanted(staff, outlook))
    if not outlook.is_racing or lacking <= choice.sent:
        return NEVER
    return _rank_for_the_ship(outlook, city, choice) + choice.cost // 8  # a city takes the largest part that it can


def _rank_for_the_ship(outlook: Outlook, city: City, choice: Choice) -> i64:
    """The ship waits for its slowest city."""
    style = outlook.style
    if choice.option == city.item and city.shield_store > 0:
        return style.space_rank
    return style.space_rank * style.part_patience // max(style.part_patience, choice.turns)


def rate_launch(staff: Staff, outlook: Outlook, choice: Choice) -> i64:
    """Waiting scores 0 if a larger ship would still be in time, and is otherwise worse than any launch."""
    if choice.purpose != LAUNCH:
        return 0 if choice.odds > 0 and choice.sent > 0 else -2
    is_full = staff.me.spaceship.boosters(staff.rules) >= boosters_wanted(staff, outlook)
    return 1 if is_full and choice.odds > 0 else -1 if choice.odds > 0 or is_full else -3
