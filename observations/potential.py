"""The potential behind the shaped reward. It uses only the seat's own affairs, and neither gold nor treaties."""

from typing import Final

from mypy_extensions import i64

from ..sim.fog.view import View
from ..sim.rules.records import SETTLE
from ..sim.state.scenario import EXPLORE, NO_GOAL

SCALE: Final = 10_000  # the potential of 1


def potential(view: View) -> i64:
    """From 0 towards SCALE as the empire grows, and 0 again when the game, or the seat, is done."""
    if view.is_over() or not view.me.alive:
        return 0
    worth = 4 * view.me.score + 12 * len(view.me.cities) + 12 * view.me.cities_captured + 5 * view.me.kills
    for unit in view.me.units:
        worth += i64(8) if unit.kind.role == SETTLE else 2 + min(2, unit.kind.attack >> 1)
    ship = view.me.spaceship  # it scores no points, so it must outweigh any units that its shields could make
    worth += 20 * ship.structurals + 40 * ship.components + 80 * ship.modules
    if view.goal == EXPLORE:
        worth = view.me.tiles_scouted
    return SCALE * worth // (worth + (500 if view.goal == NO_GOAL else 100))
