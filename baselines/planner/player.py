"""The planner's turn is `marshal`'s, but for the few decisions that it thinks over."""

from typing import Annotated, Any, Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from ...sim.bounds import between
from ...sim.fields import copied, copy_of
from ...sim.game import Brain
from ...staff.choices.choice import Choice, Subject
from ...staff.imagining import imagine_with_staff
from ...staff.knowledge.notes import Staff
from ..marshal.player import Marshal, best_choice
from ..marshal.style import Doctrine
from .candidates import Question, candidates, question_of
from .rollout import worth_of_trying

USUAL_ROLLOUTS: Final = 120
MOST_ROLLOUTS: Final = 100_000
LAPS: Final = 4  # for which the rollouts would last, if no choice were dropped
THOUGHTS_TO_A_TURN: Final = 2
HOLDINGS_TO_A_TURN_OF_REST: Final = 5  # a rollout costs more with every unit and city
DUEL_SIZE: Final = 2 * 32 * 20  # players times tiles


@final
class Challenger:
    """A choice, and what it has gained over `marshal`'s in the same imagined games with the same chance."""

    def __init__(self, choice: Choice) -> None:
        self.choice = choice
        self.gain: i64 = 0
        self.squares: i64 = 0

    def count(self, gain: i64) -> None:
        self.gain += gain
        self.squares += gain * gain

    def is_better_by(self, errors: i64) -> bool:
        """By so many standard errors, which are reckoned as if the two were equals."""
        return self.gain > 0 and self.gain * self.gain > errors * errors * self.squares


@final
@mypyc_attr(serializable=True)
class Planner(Marshal):
    """`rollouts` are spent on each decision that it thinks over. Its effort is never a time, so its games repeat."""

    def __init__(self, doctrine: Doctrine, rollouts: i64, barbarians: Brain) -> None:
        super().__init__(doctrine)
        self.rollouts: Annotated[i64, between(0, MOST_ROLLOUTS)] = rollouts
        self.barbarians = barbarians  # a copy of it plays them in each imagined game
        self.thought_on: i64 = -1000  # the turn of the last decision that it thought over
        self.thoughts: i64 = 0

    def pick(self, staff: Staff, subject: Subject, choices: list[Choice]) -> Choice:
        size = max(1, staff.view.civilizations * staff.grid.tiles // DUEL_SIZE)
        rest = max(size, (len(staff.me.units) + len(staff.me.cities)) // HOLDINGS_TO_A_TURN_OF_REST)
        is_rested = staff.turn - self.thought_on >= rest or (rest == 1 and self.thoughts < THOUGHTS_TO_A_TURN)
        question = question_of(staff, subject, choices) if is_rested else None
        if question is None:
            return best_choice(staff, subject, choices, self.doctrine)
        rivals = candidates(staff, subject, choices, question.choices, self.doctrine)
        rollouts = self.rollouts * max(1, question.effort // size)
        if len(rivals) < 2 or rollouts < 2 * len(rivals):
            return best_choice(staff, subject, choices, self.doctrine)
        self.thoughts = 1 + (self.thoughts if staff.turn == self.thought_on else 0)
        self.thought_on = staff.turn
        return self._best_of(staff, subject, rivals, question, rollouts)

    def _best_of(self, staff: Staff, subject: Subject, choices: list[Choice], question: Question, left: i64) -> Choice:
        """A race against `marshal`'s pick, which comes first. A choice that has fallen behind is tried no more."""
        challengers = [Challenger(choice) for choice in choices[1:]]
        games_to_a_lap = max(2, left // (LAPS * len(choices)))
        games: i64 = 0
        while challengers and left > len(challengers):
            racing = [choices[0]] + [each.choice for each in challengers]
            worths = self._try_each(staff, subject, racing, question.turns)
            for place in range(i64(len(challengers))):
                challengers[place].count(worths[place + 1] - worths[0])
            left -= len(worths)
            games += 1
            if games % games_to_a_lap == 0:
                challengers = [each for each in challengers if each.gain > 0]
        best = choices[0]
        most: i64 = 0
        for challenger in challengers:
            if challenger.is_better_by(question.errors) and challenger.gain > most:
                best, most = challenger.choice, challenger.gain
        return best

    def _try_each(self, staff: Staff, subject: Subject, choices: list[Choice], horizon: i64) -> vec[i64]:
        brains: list[Brain] = [Marshal(self.doctrine) for _ in range(staff.view.civilizations)]
        brains.append(copy_of(self.barbarians))
        memo: dict[int, Any] = {}
        game = imagine_with_staff(staff, self.chance.word(), brains, memo)
        twin: Subject = copied(subject, memo)
        return vec[i64]([worth_of_trying(game, twin, choice, horizon) for choice in choices])
