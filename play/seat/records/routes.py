"""The way that a unit would take to a tile, by the seat's own map."""

import itertools
from typing import NamedTuple

from ....sim.numbers import NONE
from ....sim.rules.records import LAND, MOVE, SEA
from ....sim.state.objects import Unit
from ....staff.knowledge.mission import GO_TO, Mission
from ....staff.knowledge.notes import Staff
from ....staff.orders import refusal_of
from ....staff.routes.crossing import is_afloat
from ....staff.routes.flying import nearest_airbase, range_left
from ....staff.routes.sailing import plot
from ....staff.routes.walking import step_cost
from .names import At, at_of


class Route(NamedTuple):
    """A unit's way to a place.

    Attributes:
        tiles: Those that it enters, in order.
        turns: At the soonest. 0 is this turn.
    """

    tiles: tuple[At, ...]
    turns: int


def route_of(staff: Staff, unit: Unit, goal: int) -> Route | None:
    if goal == unit.tile:
        return Route((), 0)
    tiles = [] if refusal_of(staff, unit, GO_TO, goal) else _plotted(staff, unit, goal)[::-1]
    if not tiles:
        return None
    return Route(tuple(at_of(staff.grid, tile) for tile in tiles[1:]), _turns_along(staff, unit, tiles))


def _plotted(staff: Staff, unit: Unit, goal: int) -> list[int]:
    """From the end back to the start, as the mission `go_to` plans it. Empty if it needs a ship, or more fuel."""
    view, steps = staff.view, staff.grid.steps
    if unit.kind.domain == LAND:
        return list(view.route(unit.kind, unit.tile, goal, True))
    if unit.kind.domain == SEA:
        trial = Mission(unit, GO_TO, goal, NONE, staff.turn)
        return list(trial.route) if plot(staff, trial, goal, False) or plot(staff, trial, goal, True) else []
    base = nearest_airbase(view, goal)
    can_land = base != NONE and steps(unit.tile, goal) + steps(goal, base) <= range_left(unit)
    return list(view.route(unit.kind, unit.tile, goal)) if can_land else []


def _turns_along(staff: Staff, unit: Unit, tiles: list[int]) -> int:
    view = staff.view
    turns, moves = 0, unit.moves
    for start, end in itertools.pairwise(tiles):
        if moves <= 0:
            turns, moves = turns + 1, view.full_moves(unit)
        if start == unit.tile and is_afloat(view, unit):
            moves = 0  # landing ends the move
        else:
            moves -= step_cost(view, start, end) if unit.kind.domain == LAND else MOVE
    return turns
