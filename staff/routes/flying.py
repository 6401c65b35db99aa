"""An aircraft's next step. It sets out only if it has the fuel to land again."""

from mypy_extensions import i64

from ...sim.fog.view import View
from ...sim.mechanics.movement import TRAVEL
from ...sim.numbers import FAR, NONE, Tile
from ...sim.rules.records import MOVE
from ...sim.rules.rows import NUCLEAR
from ...sim.state.objects import Unit
from ..knowledge.mission import IMPOSSIBLE, STAY
from .walking import step_key


def airbases(view: View) -> list[i64]:
    bases: list[i64] = [city.tile for city in view.me.cities]
    bases.extend([ship.tile for ship in view.me.units if ship.kind.flight_deck and view.is_airbase(ship.tile)])
    return bases


def nearest_airbase(view: View, tile: Tile) -> Tile:
    nearest: Tile = NONE
    least: i64 = FAR
    for base in airbases(view):
        if view.grid.steps(tile, base) < least:
            nearest, least = base, view.grid.steps(tile, base)
    return nearest


def range_left(aircraft: Unit) -> i64:
    return aircraft.moves // MOVE + (aircraft.fuel - 1) * aircraft.kind.moves


def can_raid(view: View, aircraft: Unit, target: Tile) -> bool:
    """Whether it can strike there this turn, and live."""
    out = view.grid.steps(aircraft.tile, target)
    if out > aircraft.moves // MOVE:
        return False
    if aircraft.kind.id == NUCLEAR:
        return True
    base = nearest_airbase(view, target)
    spent = aircraft.moves // MOVE if aircraft.kind.one_strike else out
    return base != NONE and spent + view.grid.steps(target, base) <= range_left(aircraft)


def fly(view: View, aircraft: Unit, goal: Tile) -> i64:
    """Straight there if it can land there or get back; otherwise from base to base."""
    base = nearest_airbase(view, goal)
    if base == NONE:
        return IMPOSSIBLE
    if view.grid.steps(aircraft.tile, goal) + view.grid.steps(goal, base) <= range_left(aircraft):
        return head_for(view, aircraft, goal)
    if aircraft.moves < view.full_moves(aircraft) and view.is_airbase(aircraft.tile):
        return STAY
    return hop_towards(view, aircraft, goal)


def hop_towards(view: View, aircraft: Unit, goal: Tile) -> i64:
    best: Tile = NONE
    least = view.grid.steps(aircraft.tile, goal) if view.is_airbase(aircraft.tile) else FAR
    for base in airbases(view):
        if view.grid.steps(base, goal) < least and view.grid.steps(aircraft.tile, base) <= range_left(aircraft):
            best, least = base, view.grid.steps(base, goal)
    return IMPOSSIBLE if best == NONE else head_for(view, aircraft, best)


def head_for(view: View, aircraft: Unit, goal: Tile) -> i64:
    """It keeps clear of other bases on the way, since landing ends its move."""
    best: Tile = NONE
    least: i64 = FAR
    for direction in range(i64(8)):
        tile = view.grid.step(aircraft.tile, direction)
        if tile != NONE and view.judge_step(aircraft, tile) == TRAVEL:
            cost = 8 * view.grid.steps(tile, goal) + view.grid.distance(tile, goal)
            cost += 6 if tile != goal and view.is_airbase(tile) else 0
            if cost < least:
                best, least = tile, cost
    return IMPOSSIBLE if best == NONE else step_key(view, aircraft, best)
