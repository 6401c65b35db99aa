"""Getting any unit to any tile."""

from mypy_extensions import i64

from ...sim.map.regions import NO_REGION
from ...sim.numbers import Tile
from ...sim.rules.records import AIR, SEA
from ..knowledge.mission import IMPOSSIBLE, Mission
from ..knowledge.notes import Staff
from .crossing import cross, is_afloat
from .flying import fly
from .sailing import sail
from .walking import walk


def travel(staff: Staff, mission: Mission, goal: Tile, wary: bool = True) -> i64:
    """The key for the next step. The unit must not be there yet."""
    view = staff.view
    unit = mission.unit
    if unit.kind.domain == SEA:
        return sail(staff, mission, goal)
    if unit.kind.domain == AIR:
        return fly(view, unit, goal)
    if not view.has_seen(goal):
        return _travel_blind(staff, mission, goal)
    if view.land(goal) == NO_REGION:
        return IMPOSSIBLE
    if view.land(goal) != view.land(unit.tile):
        return cross(staff, mission, goal)
    mission.ship = None
    return walk(staff, mission, goal, wary)


def _travel_blind(staff: Staff, mission: Mission, goal: Tile) -> i64:
    """On foot for as long as the chart leaves a way open, and then by sea."""
    if mission.ship is None and not is_afloat(staff.view, mission.unit):
        key = walk(staff, mission, goal, True)
        if key != IMPOSSIBLE:
            return key
    return cross(staff, mission, goal)
