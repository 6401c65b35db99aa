"""An agent that answers for several allied seats, each in its turn."""

from collections.abc import Sequence

from ...observations.policy_seat import PolicySeat
from ...observations.potential import potential


class Side:
    def __init__(self, policy_seats: Sequence[PolicySeat], dealt: PolicySeat) -> None:
        self.policy_seats = policy_seats
        self.dealt = dealt

    def next_after(self, last: PolicySeat) -> PolicySeat:
        """The seat that is asked, or at the end the one that was dealt. It takes over the counts of the episode."""
        following = next((each for each in self.policy_seats if each.is_asked()), self.dealt)
        following.acted_on, following.illegal_actions = last.acted_on, last.illegal_actions
        return following

    def potential(self) -> int:
        """The mean, which is the same whichever seat is asked."""
        return sum([potential(each.view) for each in self.policy_seats]) // len(self.policy_seats)
