"""`hegemon.Commander`, and its place in a game that a contest or an environment runs."""

import os
from typing import Any

from ...agents.memory import give_memory
from ...agents.user_classes import FAILURES, UserClass
from ...configs.games import GameSpec
from ...sim.errors import InputError
from ...sim.game import Game
from ...sim.turn import answer
from .delegation import Delegation
from .host import Host, hand_to_seat
from .seat import Seat

MOST_ENDINGS = 100  # of one turn. So many can only come from a loop that waits for the next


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


class Command(Host):
    """A commander in a seat. It is shown neither the rest of the game nor how that would go on."""

    def __init__(
        self, game: Game, spec: GameSpec, seat: int, user: UserClass, seed: int, delegation: Delegation
    ) -> None:
        super().__init__(game, seat)
        self.delegations = {seat: delegation}
        self.spec = spec
        hand_to_seat(game, seat, True)
        self.user = user
        self.is_playing = False
        self.endings = 0  # of the turn at hand
        self.lent = Seat(self)
        try:
            self.commander: Commander = user.make()
            give_memory(self.commander)
            self.commander.reset(seed)
        except FAILURES as error:
            raise user.blame(error) from error

    def play_turn(self) -> None:
        self.is_playing, self.endings = True, 0
        self.lent._view = None
        try:
            self.commander.play_turn(self.lent)
        except FAILURES as error:
            raise self.user.blame(error) from error
        finally:
            self.is_playing = False
            self.lent._view = None
        if not self.endings and self.is_asked():
            self.carry_on()
        if self.is_asked():
            answer(self.game, 0)

    def is_open(self) -> bool:
        return self.is_playing and not self.endings and self.is_asked()

    def after_order(self) -> None:
        pass

    def end_turn(self) -> None:
        if self.is_open():
            self.carry_on()
        self.endings += 1
        if self.endings > MOST_ENDINGS:
            raise InputError("play_turn plays one turn, and the next comes only when it has returned")

    def imagine(self, seed: int, rival: Any) -> Seat:
        from ..take_seat import imagined_seat  # only now, since a match holds commanders and its host holds a match

        return imagined_seat(self, self.spec, seed, rival)

    def play_out(self, player: Any, turns: int | None) -> None:
        raise InputError("a Commander cannot call play_out on the real game, but can on one from imagine")

    def save(self, path: str | os.PathLike[str]) -> None:
        raise InputError("a Commander cannot save the real game, since the file holds all that the fog hides")

    def __getstate__(self) -> dict[str, Any]:
        """Between its turns it is copied with the environment that it plays in."""
        if self.is_playing:
            raise InputError("a Commander cannot copy the real game, since moves in the copy would lift the fog")
        return vars(self)
