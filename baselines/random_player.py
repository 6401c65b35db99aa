"""The `random` player."""

from typing import final

from mypy_extensions import i64, mypyc_attr

from ..sim.decisions import is_legal, option_count
from ..sim.game import Brain, Game
from ..sim.state.player import Player


@final
@mypyc_attr(serializable=True)
class RandomPlayer(Brain):
    """Draws evenly from the legal options of every decision."""

    def propose(self, game: Game, player: Player) -> i64:
        options = option_count(game.decision)
        while True:  # every decision has a legal option
            option = self.chance.below(options)
            if is_legal(game, option):
                return option
