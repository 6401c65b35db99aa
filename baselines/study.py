"""Planning research towards a goal."""

from mypy_extensions import i64

from ..sim.game import Game
from ..sim.numbers import NONE
from ..sim.state.player import Player


def next_step_towards(game: Game, player: Player, goal: i64) -> i64:
    """An advance that can be researched now and that the goal needs; NONE if the goal is known."""
    if player.knows(goal):
        return NONE
    row = game.rules.advances[goal]
    if not player.knows(row.needs):
        return next_step_towards(game, player, row.needs)
    if not player.knows(row.also_needs):
        return next_step_towards(game, player, row.also_needs)
    return goal


def advances_missing(game: Game, player: Player, goal: i64) -> i64:
    missing: list[i64] = [] if player.knows(goal) else [goal]
    for advance in missing:
        row = game.rules.advances[advance]
        for needed in (row.needs, row.also_needs):
            if not player.knows(needed) and needed not in missing:
                missing.append(needed)
    return len(missing)
