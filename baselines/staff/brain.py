"""The one place where the staff meets a game."""

from mypy_extensions import i64, mypyc_attr

from ...sim.decisions import ORDER
from ...sim.fog.controls import Controls
from ...sim.fog.view import View
from ...sim.game import Brain, Game
from ...sim.mechanics.orders import standing_order
from ...sim.numbers import NONE
from ...sim.state.intel import Intel
from ...sim.state.player import Player
from .agenda import end_turn, take_stock
from .notes import Notes, Staff


@mypyc_attr(serializable=True)
class StaffedBrain(Brain):
    """Left to itself it only lets the missions go on. A `Seat` gives it orders from outside, and `marshal` within."""

    def __init__(self) -> None:
        super().__init__()
        self.notes = Notes()

    def begin(self, game: Game, player: Player) -> None:
        if player.intel is None:
            player.intel = Intel(game.world, player.seat, player.start, True)

    def commands(self) -> bool:
        return True

    def staff(self, game: Game, player: Player) -> Staff:
        assert player.intel is not None
        view = View(game, player.intel)
        return Staff(view, Controls(game, view), self.notes)

    def take_stock(self, game: Game, player: Player) -> None:
        take_stock(self.staff(game, player))

    def command(self, game: Game, player: Player) -> None:
        self.play_turn(self.staff(game, player))

    def play_turn(self, staff: Staff) -> None:
        end_turn(staff)

    def propose(self, game: Game, player: Player) -> i64:
        """Afterwards the turn still asks about whatever was left undecided, which then stays as it is."""
        return standing_order(game.unit_asked()) if game.decision == ORDER else NONE
