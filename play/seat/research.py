"""A research goal: an advance further up the tree, towards which the seat researches without being asked."""

from ...sim.numbers import NONE
from ...sim.rules.records import ADVANCES, FUTURE_TECHNOLOGY
from ...staff.knowledge.notes import Staff
from .arguments import advance_name, number_of


def advance_from(staff: Staff, given: object) -> int:
    return number_of(given, [advance_name(staff.rules, each) for each in range(ADVANCES + 1)], "advance")


def way_to(staff: Staff, goal: int) -> list[int]:
    """The advances that are missing, and last the goal. What is under way comes first, and then the nearest."""
    needs = _missing_needs(staff, goal)
    way: list[int] = []
    while ready := [each for each in sorted(needs) if each not in way and needs[each] <= set(way)]:
        way += sorted(ready, key=lambda each: each != staff.me.researching)
    return way


def _missing_needs(staff: Staff, goal: int) -> dict[int, set[int]]:
    needs: dict[int, set[int]] = {}
    wanted = [goal] if goal == FUTURE_TECHNOLOGY or not staff.me.knows(goal) else []
    for advance in wanted:
        row = None if advance == FUTURE_TECHNOLOGY else staff.rules.advances[advance]
        before = range(ADVANCES) if row is None else (row.needs, row.also_needs)
        needs[advance] = {each for each in before if not staff.me.knows(each)}
        wanted += needs[advance].difference(wanted)
    return needs


def pursue(staff: Staff, goal: int) -> None:
    """Spare bulbs may pay for several steps at once."""
    while staff.view.is_in_command() and staff.me.researching == NONE and (way := way_to(staff, goal)):
        staff.controls.research(way[0])
