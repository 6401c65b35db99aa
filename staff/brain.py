"""The one place where the staff meets a game."""

from mypy_extensions import i64, mypyc_attr

from ..sim.decisions import CHOICE, ORDER
from ..sim.fog.view import View
from ..sim.game import Brain, Game, Question
from ..sim.mechanics.orders import standing_order
from ..sim.numbers import NONE, has_bit
from ..sim.state.intel import Intel
from ..sim.state.player import Player
from .agenda import take_stock
from .choices.choice import A_CITY, RESEARCH, STANCE, Choice, Subject
from .docket import Docket, harmless
from .knowledge.notes import Notes, Staff


@mypyc_attr(serializable=True)
class StaffedBrain(Brain):
    """Left to itself it only lets the missions go on. A `Seat` or a policy decides outside, `marshal` within."""

    def __init__(self) -> None:
        super().__init__()
        self.notes = Notes()
        self.docket = Docket()

    def begin(self, game: Game, player: Player) -> None:
        if player.intel is None:
            player.intel = Intel(game.world, player.seat, player.start, True)

    def commands(self) -> bool:
        return True

    def staff(self, game: Game, player: Player) -> Staff:
        assert player.intel is not None
        return Staff(View(game, player.intel), self.notes)

    def take_stock(self, game: Game, player: Player) -> None:
        self.docket = Docket()
        take_stock(self.staff(game, player))

    def command(self, game: Game, player: Player) -> bool:
        staff = self.staff(game, player)
        if has_bit(player.outside, CHOICE):
            return self._ask_outside(staff)
        self.play_turn(staff)
        return False

    def _ask_outside(self, staff: Staff) -> bool:
        """Carry out the answer that has come, if any, and bring up the next decision."""
        docket = self.docket
        if docket.answer != NONE:
            docket.decide(staff, docket.rows[docket.answer])
        if docket.subject is None and (subject := docket.call_next(staff)) is not None:
            docket.show(self.pick(staff, subject, docket.choices))
        return docket.subject is not None

    def play_turn(self, staff: Staff) -> None:
        self.docket.close(staff)

    def pick(self, staff: Staff, subject: Subject, choices: list[Choice]) -> Choice:
        return harmless(choices)

    def puts_off(self, question: Question) -> bool:
        kind: i64 = A_CITY if question.city is not None else RESEARCH if question.rival == NONE else STANCE
        return self.docket.put_off(Subject(kind, city=question.city, rival=question.rival))

    def propose(self, game: Game, player: Player) -> i64:
        """Afterwards the turn still asks about whatever was left undecided, which then stays as it is."""
        return standing_order(game.unit_asked()) if game.decision == ORDER else NONE
