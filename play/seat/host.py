"""What is the same whoever runs a seat's game: its staff, its outcome, and the end of its turn."""

from ...sim.decisions import COMMAND
from ...sim.game import Game
from ...sim.mechanics.endings import side_of
from ...sim.numbers import bit, has_bit
from ...sim.setup.opening import hand_to_policy
from ...sim.state.chance import seed_for
from ...staff.brain import StaffedBrain
from ...staff.knowledge.notes import Staff
from .delegation import Delegation
from .locking import Lock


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

    def forget_the_news(self) -> None:
        intel = self.game.players[self.seat].intel
        assert intel is not None
        intel.news = []

    def carry_on(self) -> None:
        """What the deputies and the missions bring about now is next turn's news, and is asked about then."""
        self.forget_the_news()
        self.delegations[self.seat].finish_turn(self.staff(), self._brain().docket)
