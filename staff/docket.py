"""The order in which a whole turn's decisions come up, for whoever takes them one at a time."""

from typing import Annotated, Final, final

from mypy_extensions import i64, mypyc_attr

from ..sim.bounds import Count, between
from ..sim.fields import State
from ..sim.numbers import NONE
from .agenda import choices_for, choose, end_turn, every_choice_for, is_waiting, waiting
from .choices.choice import A_CITY, PAUSE, RESEARCH, STANCE, Choice, Subject
from .knowledge.notes import Staff
from .missions.duty import carry_on

FIRST_ROUND: Final = 0  # what was waiting when the turn began
MISSIONS_ON: Final = 1  # the missions have gone on, and none has ended yet
SECOND_ROUND: Final = 2  # units whose missions ended on the way
CLOSED: Final = 3

KEPT: Final = (A_CITY, RESEARCH, STANCE)  # a default would settle these. The others come up again of themselves


@final
@mypyc_attr(acyclic=True)
class Docket(State):
    """`marshal` and Command both go by it, so the same picks give the same game."""

    def __init__(self) -> None:
        self.round: Annotated[i64, between(0, CLOSED)] = FIRST_ROUND
        self.subjects: list[Subject] = []
        self.place: Count = 0

        # The decision at hand.
        self.subject: Subject | None = None
        self.choices: list[Choice] = []
        self.rows: list[Choice] = []  # the same, in the order in which a policy sees them
        self.proposal: i64 = NONE  # a row, like the next
        self.answer: i64 = NONE

    @classmethod
    def stand_in(cls) -> "Docket":
        return Docket()

    def call_next(self, staff: Staff, in_pages: bool = True) -> Subject | None:
        """Bring up the next decision that has two choices or more. None, once the turn is done."""
        while (subject := self._next_waiting(staff)) is not None:
            choices = choices_for(staff, subject, False) if in_pages else every_choice_for(staff, subject)
            if len(choices) > 1:
                self.subject, self.choices = subject, choices
                return subject
            choose(staff, subject, choices[0])
        return None

    def decide(self, staff: Staff, choice: Choice) -> None:
        subject = self.subject
        assert subject is not None
        self.subject, self.answer = None, NONE
        choose(staff, subject, choice)

    def _next_waiting(self, staff: Staff) -> Subject | None:
        while self.round != CLOSED:
            while self.place < len(self.subjects):
                if is_waiting(staff, self.subjects[self.place]):
                    return self.subjects[self.place]
                self.place += 1
            self.subjects, self.place = waiting(staff), 0
            if self.subjects:
                self.round = SECOND_ROUND if self.round == MISSIONS_ON else self.round
            elif self.round == FIRST_ROUND:
                carry_on(staff)
                self.round = MISSIONS_ON
            else:
                if self.round == SECOND_ROUND:
                    self.close(staff)
                self.round, self.choices, self.rows = CLOSED, [], []
        return None

    def close(self, staff: Staff) -> None:
        """The missions make the turn's last moves. Whatever those bring up stays on the docket, for the next turn."""
        passed_over = [subject.number() for subject in waiting(staff)]
        end_turn(staff)
        self.hold_over(staff, passed_over)

    def hold_over(self, staff: Staff, passed_over: list[i64]) -> None:
        """All that waits, but for the subjects with these numbers, which the seat has had its chance to decide."""
        self.subjects = [each for each in waiting(staff) if each.kind in KEPT and each.number() not in passed_over]
        self.round, self.place = CLOSED, 0

    def put_off(self, subject: Subject) -> bool:
        """Whether the last moves brought it up, so that it is to get no default."""
        for place in range(len(self.subjects) if self.round == CLOSED else 0):
            if self.subjects[place].number() == subject.number():
                self.subjects.pop(place)
                return True
        return False

    def show(self, proposal: Choice) -> None:
        """The staff lists the likeliest choices first, which would hint at the pick. Rows go by purpose and number."""
        rows = self.choices.copy()
        for last in range(i64(1), len(rows)):
            place, choice = last, rows[last]
            while place > 0 and _rank(rows[place - 1]) > _rank(choice):
                rows[place] = rows[place - 1]
                place -= 1
            rows[place] = choice
        self.rows = rows
        self.proposal = self.row_of(proposal)

    def row_of(self, choice: Choice) -> i64:
        row: i64 = 0
        while self.rows[row] is not choice:
            row += 1
        return row


def _rank(choice: Choice) -> i64:
    return (choice.purpose << 40) + ((choice.option + 1) << 20) + choice.tile + 1


def harmless(choices: list[Choice]) -> Choice:
    """A unit pauses, and anything else stays as it is."""
    for choice in choices:
        if choice.purpose == PAUSE:
            return choice
    return choices[0]
