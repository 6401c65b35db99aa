"""A ship's next step towards a tile. A Trireme never ends a turn out of sight of land if it can help it."""

from mypy_extensions import i64

from ...sim.fog.view import View
from ...sim.map.passability import navigable
from ...sim.mechanics.movement import TRAVEL
from ...sim.numbers import FAR, NONE, Tile
from ...sim.rules.records import MOVE
from ...sim.state.objects import Unit
from ..knowledge.mission import IMPOSSIBLE, STAY, Mission
from ..knowledge.notes import Staff
from .walking import MOST_SETBACKS, step_key


def can_berth(view: View, tile: Tile) -> bool:
    return navigable(view.intel.passability[tile]) or view.own_city_on(tile) is not None


def sail(staff: Staff, mission: Mission, goal: Tile) -> i64:
    """To the goal, or beside it if no ship of the seat can be there."""
    view = staff.view
    ship = mission.unit
    if not _is_on_route(view, mission, goal):
        if not plot(staff, mission, goal, False) and not plot(staff, mission, goal, True):
            return make_for_land(view, ship, IMPOSSIBLE)
        if mission.place < 0:
            return make_for_land(view, ship, STAY)
    tile = mission.route[mission.place]
    if view.judge_step(ship, tile) != TRAVEL:
        return _set_back(view, mission)
    if ship.kind.hugs_coast and not view.is_shore(tile):
        dash = MOVE * _steps_to_the_coast(view, mission)
        if dash > view.full_moves(ship):
            return _set_back(view, mission)
        if dash > ship.moves:
            return make_for_land(view, ship, STAY)
    return step_key(view, ship, tile)


def _set_back(view: View, mission: Mission) -> i64:
    mission.forget_route()
    mission.setbacks += 1
    return make_for_land(view, mission.unit, IMPOSSIBLE if mission.setbacks > MOST_SETBACKS else STAY)


def _is_on_route(view: View, mission: Mission, goal: Tile) -> bool:
    route = mission.route
    if len(route) == 0 or view.grid.steps(route[0], goal) > i64(not can_berth(view, goal) or _is_foreign(view, goal)):
        return False
    if mission.place >= 0 and route[mission.place] == mission.unit.tile:
        mission.place -= 1
    if mission.place < 0:
        return False
    tile = route[mission.place]
    return view.grid.steps(mission.unit.tile, tile) == 1 and view.judge_step(mission.unit, tile) == TRAVEL


def _is_foreign(view: View, tile: Tile) -> bool:
    return not view.holds(tile) and len(view.units_on(tile)) > 0


def plot(staff: Staff, mission: Mission, goal: Tile, hopeful: bool) -> bool:
    view = staff.view
    near_enough = i64(not can_berth(view, goal) or _is_foreign(view, goal))
    flood = staff.flood()
    flood.begin(mission.unit.kind, mission.unit.tile, hopeful)
    while (tile := flood.next(view)) != NONE:
        if view.grid.steps(tile, goal) <= near_enough:
            mission.route = flood.route_to(tile)
            mission.place = len(mission.route) - 2
            return True
    return False


def _steps_to_the_coast(view: View, mission: Mission) -> i64:
    """Along the route to the next tile known to be safe; or, if it ends one tile out, there and back."""
    place = mission.place
    while place >= 0:
        if view.is_shore(mission.route[place]):
            return mission.place - place + 1
        if not view.has_seen(mission.route[place]):
            break
        place -= 1
    return 2 if view.is_shore(mission.unit.tile) else FAR // MOVE


def make_for_land(view: View, ship: Unit, otherwise: i64) -> i64:
    """The key that takes a Trireme off the open sea, if it is there."""
    if ship.kind.hugs_coast and not view.is_shore(ship.tile):
        for direction in range(i64(8)):
            tile = view.grid.step(ship.tile, direction)
            if view.is_shore(tile) and view.judge_step(ship, tile) == TRAVEL:
                return step_key(view, ship, tile)
    return otherwise
