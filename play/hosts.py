"""Hosts, which hold the true game for a `Seat`: what they all do, and the one that lends a seat to a commander."""

import os
from collections.abc import Callable
from typing import Any, TypeAlias

from ..agents.memory import give_memory
from ..agents.user_classes import FAILURES, UserClass
from ..sim.decisions import COMMAND
from ..sim.errors import InputError
from ..sim.game import Game
from ..sim.mechanics.endings import side_of
from ..sim.numbers import bit, has_bit
from ..sim.setup.opening import hand_to_policy
from ..sim.state.chance import seed_for
from ..sim.turn import answer
from ..staff.brain import StaffedBrain
from ..staff.knowledge.notes import Staff
from .seat.commander import Commander
from .seat.delegation import Delegation
from .seat.locking import Lock
from .seat.seat import Seat

MOST_ENDINGS = 100  # of one turn. So many can only come from a loop that waits for the next
Imagine: TypeAlias = Callable[["Host", int, Any], Seat]


def outcome_of(game: Game, seat: int) -> str:
    return "win" if has_bit(game.winners, seat) else "draw" if has_bit(game.drawn, seat) else "loss"


def hand_to_seat(game: Game, seat: int, fog: bool) -> None:
    """From now on the game stops for this seat's orders. It keeps whatever it has seen."""
    intel = hand_to_policy(game, seat, bit(COMMAND), fog)
    if intel.news is None:
        intel.news = []


class Host:
    def __init__(self, game: Game, seat: int) -> None:
        self.game = game
        self.lock = Lock()
        self.delegations: dict[int, Delegation] = {}
        self.sit(seat)

    def sit(self, seat: int) -> None:
        game, self.seat = self.game, seat
        self.mark = seed_for(f"mark {seat} {game.civilizations} {game.grid.tiles}", game.seed)

    def _brain(self) -> StaffedBrain:
        brain = self.game.brains[self.seat]
        assert isinstance(brain, StaffedBrain)
        return brain

    def staff(self) -> Staff:
        return self._brain().staff(self.game, self.game.players[self.seat])

    def is_asked(self) -> bool:
        return self.game.decision == COMMAND and self.game.seat == self.seat

    def outcome(self) -> str | None:
        """A seat that is out can still win with its allies."""
        game = self.game
        if game.is_over():
            return outcome_of(game, self.seat)
        if game.players[self.seat].alive:
            return None
        side = side_of(game, self.seat)
        return None if any(player.alive and has_bit(side, player.seat) for player in game.players) else "loss"

    def cause(self) -> str:
        return self.game.cause

    def forget_the_news(self) -> None:
        intel = self.game.players[self.seat].intel
        assert intel is not None
        intel.news = []

    def carry_on(self) -> None:
        """What the deputies and the missions bring about now is next turn's news, and is asked about then."""
        self.forget_the_news()
        self.delegations[self.seat].finish_turn(self.staff(), self._brain().docket)


class CommanderHost(Host):
    """A commander in a seat. It is shown neither the rest of the game nor how that would go on."""

    def __init__(
        self, game: Game, seat: int, user: UserClass, seed: int, delegation: Delegation, imagine: Imagine
    ) -> None:
        super().__init__(game, seat)
        self.delegations = {seat: delegation}
        self._imagine = imagine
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
        return self._imagine(self, seed, rival)

    def play_out(self, player: Any, turns: int | None) -> None:
        raise InputError("a Commander cannot call play_out on the real game, but can on one from imagine")

    def save(self, path: str | os.PathLike[str]) -> None:
        raise InputError("a Commander cannot save the real game, since the file holds all that the fog hides")

    def __getstate__(self) -> dict[str, Any]:
        """Between its turns it is copied with the environment that it plays in."""
        if self.is_playing:
            raise InputError("a Commander cannot copy the real game, since moves in the copy would lift the fog")
        return vars(self)
