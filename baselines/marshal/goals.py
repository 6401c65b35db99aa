"""What a game's goal adds to the rating of a unit's choice, for the seat that has to reach it."""

from typing import Final

from mypy_extensions import i64

from ...sim.rules.records import LAND
from ...sim.state.objects import Unit
from ...sim.state.scenario import CAPTURE_CITIES, EXPLORE, FOUND_CITIES, HOLD_CITIES, SETTLE_OVERSEAS
from ...staff.choices.choice import CARRY, FOUND, GARRISON, SCOUT, STORM, Choice
from ...staff.knowledge.notes import Staff

THE_GOAL: Final = 1000  # more than any other rating
BEFORE_ALL_BUT_A_STRIKE: Final = 100


def serves_the_goal(staff: Staff, unit: Unit, choice: Choice) -> i64:
    goal, purpose = staff.view.goal, choice.purpose
    if goal == FOUND_CITIES and purpose == FOUND:
        return THE_GOAL - 100 * choice.turns
    if goal == EXPLORE and purpose == SCOUT:
        return THE_GOAL
    if goal == CAPTURE_CITIES and purpose == STORM:
        return BEFORE_ALL_BUT_A_STRIKE
    if goal == HOLD_CITIES and purpose == GARRISON:
        return BEFORE_ALL_BUT_A_STRIKE
    return _crossing(staff, unit, choice) if goal == SETTLE_OVERSEAS else 0


def _crossing(staff: Staff, unit: Unit, choice: Choice) -> i64:
    """Settlers wait for a ship to find the other shore."""
    if choice.purpose == FOUND:
        is_overseas = not staff.view.is_same_land(staff.me.start, choice.tile)
        return THE_GOAL - 50 * choice.turns if is_overseas else -THE_GOAL
    if choice.purpose == CARRY:
        return THE_GOAL if choice.worth > 0 else 0
    return BEFORE_ALL_BUT_A_STRIKE if choice.purpose == SCOUT and unit.kind.domain != LAND else 0
