"""`hegemon.Commander`."""

from typing import Any

from .seat import Seat


class Commander:
    """A player of your own that gives orders through a `Seat`. Name it as `module:Class` wherever a player is asked
    for, or as `module:Class:key=value,key=value` with arguments.

    One instance is made for each seat of each game.
    """

    memory: Any
    """JSON data, which positions and saved games store. It is an empty dict at `reset`, unless you set another."""

    def reset(self, seed: int) -> None:
        """A game begins. Draw any chance from this seed, and results can be repeated."""

    def play_turn(self, seat: Seat) -> None:
        """Give one turn's orders. The turn ends when this returns."""
        raise NotImplementedError("a commander must define play_turn(self, seat)")
