"""A land unit's next step towards a tile."""

from typing import Final

from mypy_extensions import i64

from ...sim.fog.view import View
from ...sim.map.passability import walkable
from ...sim.map.world import HUT, ROAD
from ...sim.mechanics.movement import CAPTURE, TRAVEL
from ...sim.mechanics.orders import FORTIFY, STEP
from ...sim.numbers import FAR, NONE, Tile
from ...sim.rules.records import MOVE, SPECIAL
from ...sim.state.objects import Unit
from ..knowledge.danger import risk_at
from ..knowledge.mission import IMPOSSIBLE, STAY, Mission
from ..knowledge.notes import Staff

MOST_SETBACKS: Final = 6
AMBUSH_ODDS: Final = 25
LONGEST_HALT: Final = 2
BEARABLE_RISK: Final = 15  # per cent more than where it stands
YOUNG_EMPIRE: Final = 6  # cities


def step_key(view: View, unit: Unit, tile: Tile) -> i64:
    return STEP + view.grid.direction_to(unit.tile, tile)


def dig_in(view: View, unit: Unit) -> i64:
    return FORTIFY if not unit.is_dug_in() and view.can_order(unit, FORTIFY) else STAY


def step_cost(view: View, start: Tile, end: Tile) -> i64:
    if view.intel.features[start] & view.intel.features[end] & ROAD:
        return 1
    return MOVE * view.rules.terrain[i64(view.intel.terrain[end])].move_cost


def walk(staff: Staff, mission: Mission, goal: Tile, wary: bool) -> i64:
    """The route is kept for as long as it holds. A wary unit leaves it by a tile for cover, or to avoid stacking."""
    view = staff.view
    unit = mission.unit
    if not _is_on_route(view, mission, goal):
        mission.route = view.route(unit.kind, unit.tile, goal, True)
        mission.place = len(mission.route) - 2
        if mission.place < 0:
            return IMPOSSIBLE
    tile = mission.route[mission.place]
    is_open = _can_step(view, unit, tile)
    if mission.place > 0 and (not is_open or (wary and _risk_on(staff, unit, tile) > 0)):
        tile = mission.route[mission.place] = _best_step(staff, unit, tile, mission.route[mission.place - 1])
        is_open = _can_step(view, unit, tile)
    if not is_open:
        return _go_round(view, mission, goal)
    return STAY if wary and _should_halt(staff, mission, tile) else step_key(view, unit, tile)


def _should_halt(staff: Staff, mission: Mission, tile: Tile) -> bool:
    """Whoever strikes first mostly wins, so for a turn or two it lets the enemy be the one to come within reach."""
    unit = mission.unit
    is_last_step = unit.moves - step_cost(staff.view, unit.tile, tile) < MOVE
    if not staff.notes.menaces or not is_last_step or staff.intel.has_city[tile]:
        return False
    if _risk_on(staff, unit, tile) <= _risk_on(staff, unit, unit.tile) + BEARABLE_RISK:
        mission.halted_on = NONE
        return False
    if mission.halted_on == NONE:
        mission.halted_on = staff.turn
    return staff.turn - mission.halted_on < LONGEST_HALT


def _is_on_route(view: View, mission: Mission, goal: Tile) -> bool:
    route = mission.route
    if len(route) == 0 or route[0] != goal or mission.place < 0:
        return False
    if mission.place > 0 and route[mission.place] == mission.unit.tile:
        mission.place -= 1
    tile = route[mission.place]
    return view.grid.steps(mission.unit.tile, tile) == 1 and (tile == goal or walkable(view.intel.passability[tile]))


def _best_step(staff: Staff, unit: Unit, planned: Tile, after: Tile) -> Tile:
    """Of the tiles from which the route's next but one can be entered."""
    best = planned
    least: i64 = FAR
    for direction in range(i64(8)):
        tile = staff.grid.step(unit.tile, direction)
        if tile != NONE and staff.grid.steps(tile, after) == 1 and _can_step(staff.view, unit, tile):
            stacked: i64 = 0 if staff.intel.has_city[tile] else len(staff.view.units_on(tile))  # they die together
            cost = _risk_on(staff, unit, tile) * (1 + stacked) + 2 * step_cost(staff.view, unit.tile, tile)
            if cost < least:
                best, least = tile, cost
    return best


def _risk_on(staff: Staff, unit: Unit, tile: Tile) -> i64:
    risk = risk_at(staff, tile, 4 * staff.rules.terrain[i64(staff.intel.terrain[tile])].defence * unit.kind.defence)
    return max(risk, AMBUSH_ODDS) if staff.intel.features[tile] & HUT and fears_huts(staff.view) else risk


def fears_huts(view: View) -> bool:
    """The barbarians that one may hold would overrun a young empire."""
    return view.has_barbarians and 0 < len(view.me.cities) < YOUNG_EMPIRE


def _go_round(view: View, mission: Mission, goal: Tile) -> i64:
    """Somebody is in the way: any step that loses no ground, or else a turn's wait."""
    unit = mission.unit
    mission.forget_route()
    mission.setbacks += 1
    if mission.setbacks > MOST_SETBACKS:
        return IMPOSSIBLE
    best: Tile = NONE
    least = view.grid.distance(unit.tile, goal) + 1
    for direction in range(i64(8)):
        tile = view.grid.step(unit.tile, direction)
        if tile != NONE and view.grid.distance(tile, goal) < least and _can_step(view, unit, tile):
            best, least = tile, view.grid.distance(tile, goal)
    return STAY if best == NONE or view.grid.steps(unit.tile, goal) == 1 else step_key(view, unit, best)


def _can_step(view: View, unit: Unit, tile: Tile) -> bool:
    if not walkable(view.intel.passability[tile]):
        return False
    step = view.judge_step(unit, tile)
    return (step == TRAVEL and not _is_zoned(view, unit, tile)) or step == CAPTURE


def _is_zoned(view: View, unit: Unit, tile: Tile) -> bool:
    """By the foreigners that it can see. One that it cannot may still stop it."""
    if unit.kind.role == SPECIAL or view.intel.holder[tile] != NONE or view.intel.has_city[unit.tile]:
        return False
    return _is_beside_a_foreigner(view, unit.tile) and _is_beside_a_foreigner(view, tile)


def _is_beside_a_foreigner(view: View, centre: Tile) -> bool:
    for direction in range(i64(8)):
        tile = view.grid.step(centre, direction)
        holder = i64(view.intel.holder[tile])
        if holder != NONE and holder <= view.barbarians and not view.is_ally(holder):
            if view.units_on(tile) and walkable(view.intel.passability[tile]):
                return True
    return False


def moves_on_arrival(view: View, unit: Unit, target: Tile) -> i64:
    """The thirds of a move that it would have left beside the target, if it went there now."""
    if view.grid.steps(unit.tile, target) == 1:
        return unit.moves
    route = view.route(unit.kind, unit.tile, target)
    moves: i64 = unit.moves if len(route) > 0 else 0
    for place in range(i64(1), len(route) - 1):
        moves -= step_cost(view, route[place + 1], route[place])
    if len(route) > 1 and view.grid.steps(unit.tile, route[1]) == 1 and not _can_step(view, unit, route[1]):
        return 0
    return max(0, moves)
