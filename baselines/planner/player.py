"""The planner's turn is `marshal`'s under the plan that it holds. Now and then it begins with a search for another."""

from typing import Annotated, ClassVar, Final, final

from mypy_extensions import i64, mypyc_attr

from ...sim.bounds import NUMBER, Count
from ...sim.game import Brain
from ...sim.numbers import truncated
from ...sim.state.scenario import NO_GOAL
from ...staff.choices.choice import Choice, Subject
from ...staff.knowledge.notes import Staff
from .plans import Follower, Playbook
from .search import Search

MOST_ROLLOUTS: Final = 100_000
SHORTEST_HOLD: Final = 10  # turns
CREDIT_KEPT: Final = 75  # per cent, from one search to the next: a plan that was good a while ago is likely good now


@final
@mypyc_attr(serializable=True)
class Planner(Follower):
    """`rollouts` are the most for one search. Its effort is never a time, so its games repeat."""

    GIVEN: ClassVar[tuple[str, ...]] = ("doctrine", "playbook", "rollouts")

    def __init__(self, playbook: Playbook, rollouts: i64, barbarians: Brain) -> None:
        super().__init__(playbook)
        self.rollouts = rollouts
        self.barbarians = barbarians
        self.next_search: Count = 0  # a turn
        self.credits: Annotated[dict[str, int], NUMBER] = {}  # by plan

    def pick(self, staff: Staff, subject: Subject, choices: list[Choice]) -> Choice:
        # The value knows nothing of a game's goal.
        if staff.turn >= self.next_search and self.rollouts >= 2 and staff.view.goal == NO_GOAL:
            self._search(staff)
        return super().pick(staff, subject, choices)

    def _search(self, staff: Staff) -> None:
        search = Search(staff, self.playbook, self.barbarians, self.chance)
        candidates = search.candidates(self.plan, self.prey, self.credits, max(2, self.rollouts // 2))
        best = search.best_of(candidates, self.rollouts)
        for each in [*candidates, best]:  # of a plan with two preys, the chosen one has the last word
            self.credits[each.plan] = each.credit
        self.credits = {plan: truncated(CREDIT_KEPT * credit, 100) for plan, credit in self.credits.items()}
        self.next_search = staff.turn + max(SHORTEST_HOLD, search.holdings // self.playbook.holdings_to_a_turn)
        self.hold(best.plan, best.prey, staff.turn + self.playbook.horizon)
