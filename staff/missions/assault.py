"""The assault: on a city, for which the attackers gather first, or on units in the open."""

from typing import Final

from mypy_extensions import i64

from ...sim.fog.view import View
from ...sim.mechanics.movement import CAPTURE, STRIKE
from ...sim.mechanics.orders import STEP
from ...sim.numbers import NONE, Tile, has_bit
from ...sim.rules.records import AIR, LAND, MOVE
from ...sim.state.intel import KnownCity
from ...sim.state.objects import Unit
from ..knowledge.mission import ASSAULT, DONE, IMPOSSIBLE, STAY, Mission
from ..knowledge.notes import Staff
from ..knowledge.odds import defence_of, odds_of, odds_of_taking, strength_with, wins_needed
from ..routes.crossing import is_afloat
from ..routes.flying import can_raid, head_for, hop_towards
from ..routes.travel import travel
from ..routes.walking import dig_in, step_cost, step_key

GATHERING_STEPS: Final = 3  # from the city, which sees two
GOOD_ODDS: Final = 85  # of taking the city, with which nobody waits for the rest
LONGEST_GATHERING: Final = 5
TIRED_ODDS: Final = 60  # the least with which a unit that has less than a whole move left attacks


def resistance_at(view: View, tile: Tile) -> i64:
    city = view.intel.cities.get(tile)
    return 0 if city is None else wins_needed(view, city) * defence_of(view, city, True)


def may_attack(view: View, owner: i64) -> bool:
    """Now, or once the notice that it has given runs out."""
    return view.is_enemy(owner) or has_bit(view.me.cancel_planned, owner)


def assault(staff: Staff, mission: Mission) -> i64:
    view = staff.view
    unit = mission.unit
    target = mission.tile
    city = staff.intel.cities.get(target)
    if view.holds(target) or (city is None and view.in_sight(target) and not view.units_on(target)):
        return DONE
    if city is not None and not may_attack(view, city.owner):
        return IMPOSSIBLE
    if 3 * resistance_at(view, target) > 4 * mission.premise:
        return DONE  # the garrison is stronger than it was thought to be
    if unit.kind.domain == AIR:
        return _raid(view, mission)
    steps = staff.grid.steps(unit.tile, target)
    if is_afloat(view, unit) or (unit.kind.domain == LAND and view.land(target) != view.land(unit.tile)):
        return travel(staff, mission, target)
    if mission.is_charge:
        return _strike(view, unit, target) if steps == 1 else travel(staff, mission, target, False)
    if city is not None and unit.kind.domain == LAND and steps <= GATHERING_STEPS:
        if not view.is_enemy(city.owner) or not _has_gathered(staff, mission, city):
            return _wait(staff, mission)
    if steps == 1:
        return STAY if city is not None and _is_too_tired(view, unit, target) else _strike(view, unit, target)
    key = travel(staff, mission, target, city is not None)
    return STAY if city is not None and _would_be_left_at_the_gates(view, unit, key, target) else key


def _wait(staff: Staff, mission: Mission) -> i64:
    return DONE if staff.turn - mission.waiting_since > 2 * LONGEST_GATHERING else dig_in(staff.view, mission.unit)


def _has_gathered(staff: Staff, mission: Mission, city: KnownCity) -> bool:
    """Enough are near to take it, or all who were sent, or they have waited long enough."""
    if mission.waiting_since == NONE:
        mission.waiting_since = staff.turn
    near: list[Unit] = []
    coming: i64 = 0
    first = mission.waiting_since
    for other in staff.notes.roster:
        if other.kind == ASSAULT and other.tile == city.tile and other.unit.alive and other.unit.kind.domain == LAND:
            if staff.grid.steps(other.unit.tile, city.tile) <= GATHERING_STEPS and other.ship is None:
                near.append(other.unit)
                first = first if other.waiting_since == NONE else min(first, other.waiting_since)
            else:
                coming += 1
    if coming == 0 or staff.turn - first >= LONGEST_GATHERING:
        return True
    return odds_of_taking(staff.view, city, near) >= GOOD_ODDS


def _strike(view: View, unit: Unit, target: Tile) -> i64:
    step = view.judge_step(unit, target)
    return step_key(view, unit, target) if step == STRIKE or step == CAPTURE else IMPOSSIBLE


def _is_too_tired(view: View, unit: Unit, target: Tile) -> bool:
    """A city will still be there next turn."""
    if unit.moves >= MOVE or not view.units_on(target):
        return False
    return odds_of(strength_with(unit, unit.moves), view.defence_on(target, not unit.kind.ignores_walls)) < TIRED_ODDS


def _would_be_left_at_the_gates(view: View, unit: Unit, key: i64, target: Tile) -> bool:
    """A fast unit stops a tile short, and next turn closes in and strikes before the garrison can sally."""
    if key < STEP or key >= STEP + 8 or unit.kind.domain != LAND or unit.moves == view.full_moves(unit):
        return False
    tile = view.grid.step(unit.tile, key - STEP)
    cost = step_cost(view, unit.tile, tile)
    can_charge = cost + MOVE <= view.full_moves(unit)
    return view.grid.steps(tile, target) == 1 and can_charge and unit.moves - cost < MOVE


def _raid(view: View, mission: Mission) -> i64:
    aircraft = mission.unit
    target = mission.tile
    if view.in_sight(target) and not view.units_on(target):
        return DONE
    if not can_raid(view, aircraft, target):
        return hop_towards(view, aircraft, target) if view.is_airbase(aircraft.tile) else DONE
    if view.grid.steps(aircraft.tile, target) == 1:
        return _strike(view, aircraft, target)
    return head_for(view, aircraft, target)
