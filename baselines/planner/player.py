"""The planner's turn is `marshal`'s, but for the few decisions that it thinks over."""

from typing import Any, Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from ...sim.fields import copied, copy_of
from ...sim.game import Brain
from ...sim.numbers import filled
from ..marshal.player import Marshal, best_choice
from ..staff.choice import Choice, Subject
from ..staff.imagining import imagine_with_staff
from ..staff.notes import Staff
from .candidates import K, candidates, horizon_for
from .rollout import worth_of_trying

USUAL_ROLLOUTS: Final = 96
MOST_ROLLOUTS: Final = 100_000
GAMES_TO_A_LAP: Final = 5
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

    def is_clearly_better(self) -> bool:
        """By more than its standard error."""
        return self.gain > 0 and self.gain * self.gain > self.squares


@final
@mypyc_attr(serializable=True)
class Planner(Marshal):
    """`rollouts` are spent on each decision that it thinks over. Its effort is never a time, so its games repeat."""

    def __init__(self, rollouts: i64, barbarians: Brain) -> None:
        super().__init__()
        self.rollouts = rollouts
        self.barbarians = barbarians  # a copy of it plays them in each imagined game
        self.thought_on: i64 = -1000  # the turn of the last decision that it thought over
        self.thoughts: i64 = 0

    def pick(self, staff: Staff, subject: Subject, choices: list[Choice]) -> Choice:
        size = staff.view.civilizations * staff.grid.tiles // DUEL_SIZE
        is_rested = staff.turn - self.thought_on >= size or (size <= 1 and self.thoughts < K[0])
        horizon = horizon_for(staff, subject, choices) if is_rested else 0
        rivals = candidates(staff, subject, choices) if horizon > 0 else []
        if len(rivals) < 2 or self.rollouts < 2 * len(rivals):
            return best_choice(staff, subject, choices)
        self.thoughts = 1 + (self.thoughts if staff.turn == self.thought_on else 0)
        self.thought_on = staff.turn
        return self._best_of(staff, subject, rivals, horizon)

    def _best_of(self, staff: Staff, subject: Subject, choices: list[Choice], horizon: i64) -> Choice:
        """A race against `marshal`'s pick, which comes first. A choice that has fallen behind is tried no more."""
        challengers = [Challenger(choice) for choice in choices[1:]]
        left = self.rollouts
        games: i64 = 0
        while challengers and left > len(challengers):
            worths = self._try_each(staff, subject, [choices[0]] + [each.choice for each in challengers], horizon)
            for place in range(i64(len(challengers))):
                challengers[place].count(worths[place + 1] - worths[0])
            left -= len(worths)
            games += 1
            if games % GAMES_TO_A_LAP == 0:
                challengers = [each for each in challengers if each.gain > 0]
        best = choices[0]
        most: i64 = 0
        for challenger in challengers:
            if challenger.is_clearly_better() and challenger.gain > most:
                best, most = challenger.choice, challenger.gain
        return best

    def _try_each(self, staff: Staff, subject: Subject, choices: list[Choice], horizon: i64) -> vec[i64]:
        brains: list[Brain] = [Marshal() for _ in range(staff.view.civilizations)]
        brains.append(copy_of(self.barbarians))
        memo: dict[int, Any] = {}
        game = imagine_with_staff(staff, self.chance.word(), brains, memo)
        if K[2]:
            game = copied(staff.view._game, memo := {})
            for seat, brain in enumerate(brains):
                old = game.brains[seat]
                if isinstance(old, Marshal) and isinstance(brain, Marshal):
                    brain.notes = old.notes
                    game.brains[seat] = brain
            game.reseed(self.chance.word())
        twin: Subject = copied(subject, memo)
        return vec[i64]([worth_of_trying(game, twin, choice, horizon) for choice in choices])
