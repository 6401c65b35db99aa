"""The potential behind the shaped reward. It uses only the seat's own affairs."""

from typing import Final

from mypy_extensions import i64

from ...sim.game import Game
from ...sim.rules.records import SETTLE
from ...sim.state.player import Player
from ...sim.state.scenario import EXPLORE, NO_GOAL

SCALE: Final = 10_000  # the potential of 1


def potential(game: Game, player: Player) -> i64:
    """From 0 towards SCALE as the empire grows, and 0 again when the game, or the seat, is done."""
    if game.is_over() or not player.alive:
        return 0
    worth = 4 * player.score + 12 * len(player.cities) + 12 * player.cities_captured + 5 * player.kills
    for unit in player.units:
        worth += 8 if unit.kind.role == SETTLE else 2 + min(2, unit.kind.attack >> 1)
    if game.scenario.goal == EXPLORE:
        worth = player.tiles_scouted
    return SCALE * worth // (worth + (500 if game.scenario.goal == NO_GOAL else 100))
