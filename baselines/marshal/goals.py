"""What a game's goal adds to the rating of a unit's choice, for the seat that has to reach it."""

from typing import Final

from mypy_extensions import i64

from ...sim.numbers import FAR, Tile
from ...sim.rules.records import ATTACK, LAND
from ...sim.state.objects import Unit
from ...sim.state.scenario import CAPTURE_CITIES, EXPLORE, FOUND_CITIES, HOLD_CITIES, SETTLE_OVERSEAS
from ...staff.choices.choice import CARRY, FOUND, GARRISON, JOIN, MORE, MOVE_ON, SCOUT, STORM, STRIKE, SWEEP, Choice
from ...staff.knowledge.notes import Staff

THE_GOAL: Final = 1000  # more than any other rating
BEFORE_ALL_BUT_A_STRIKE: Final = 100
SURE: Final = 90  # per cent


def serves_the_goal(staff: Staff, unit: Unit, choice: Choice) -> i64:
    goal, purpose = staff.view.goal, choice.purpose
    if purpose == JOIN:
        return -THE_GOAL  # points do not count
    if goal == FOUND_CITIES and purpose == FOUND:
        return THE_GOAL - 50 * choice.turns
    if goal == EXPLORE and purpose == SCOUT:
        return THE_GOAL
    if goal == HOLD_CITIES and purpose == GARRISON:
        return BEFORE_ALL_BUT_A_STRIKE
    if goal == CAPTURE_CITIES:
        return _besieging(staff, unit, choice)
    return _crossing(staff, unit, choice) if goal == SETTLE_OVERSEAS else 0


def _besieging(staff: Staff, unit: Unit, choice: Choice) -> i64:
    """The attackers find a city and all storm it, while the defenders keep their own."""
    if unit.kind.role != ATTACK:
        return BEFORE_ALL_BUT_A_STRIKE if choice.purpose == GARRISON else 0
    if choice.purpose == STORM:
        return 2 * BEFORE_ALL_BUT_A_STRIKE - choice.cost - choice.worth
    if len(staff.notes.rival_cities) == 0 and choice.purpose != STRIKE:
        return _closing_in(staff, unit, choice)
    return -BEFORE_ALL_BUT_A_STRIKE if choice.purpose == STRIKE and choice.odds < SURE else 0


def _closing_in(staff: Staff, unit: Unit, choice: Choice) -> i64:
    """A scattered army closes ranks, and then sweeps the land ahead. Both choices are on later pages."""
    if choice.purpose == MORE:
        return FAR + BEFORE_ALL_BUT_A_STRIKE
    if choice.purpose == SWEEP or choice.purpose == MOVE_ON:
        middle = _middle_of_the_army(staff)
        apart = staff.grid.distance(unit.tile, middle)
        nearer = apart - staff.grid.distance(choice.tile, middle)
        if choice.purpose == MOVE_ON and apart > 1 and nearer > 0:
            return THE_GOAL + 2 * BEFORE_ALL_BUT_A_STRIKE + 10 * nearer + choice.worth
        if choice.purpose == SWEEP and apart <= 1:
            return THE_GOAL + 2 * BEFORE_ALL_BUT_A_STRIKE + choice.worth - 2 * choice.turns
    return 0


def _middle_of_the_army(staff: Staff) -> Tile:
    grid, start = staff.grid, staff.me.start
    tiles: list[i64] = [unit.tile for unit in staff.me.units if unit.kind.role == ATTACK]
    east = sum(grid.eastward(start, tile) for tile in tiles)
    south = sum(grid.southward(start, tile) for tile in tiles)
    return grid.shifted(
        start, (2 * east + len(tiles)) // (2 * len(tiles)), (2 * south + len(tiles)) // (2 * len(tiles))
    )


def _crossing(staff: Staff, unit: Unit, choice: Choice) -> i64:
    """Settlers wait for a ship to find the other shore."""
    if choice.purpose == FOUND:
        is_overseas = not staff.view.is_same_land(staff.me.start, choice.tile)
        return THE_GOAL - 50 * choice.turns if is_overseas else -THE_GOAL
    if choice.purpose == CARRY:
        return THE_GOAL if choice.worth > 0 else 0
    return BEFORE_ALL_BUT_A_STRIKE if choice.purpose == SCOUT and unit.kind.domain != LAND else 0
