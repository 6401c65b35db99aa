"""Several seats of one game that are answered from outside, and what each side of them is paid."""

import math
from collections.abc import Collection, Sequence

from ...observations.policy_seat import PolicySeat
from ...observations.potential import SCALE, potential
from ...play.match import Match, sides_of
from .infos import OUTCOME_REWARDS
from .rewards import UNASKED, level_after, paid
from .settings import Settings


class Side:
    """Those of some allied seats that are answered from outside. They have one potential, and so one reward."""

    def __init__(self, policy_seats: Sequence[PolicySeat]) -> None:
        self.policy_seats = policy_seats
        self.last = policy_seats[0]  # that was shown
        self.level = UNASKED

    def potential(self) -> int:
        """The mean, which is the same whichever seat is asked."""
        return sum([potential(each.view) for each in self.policy_seats]) // len(self.policy_seats)

    def settle(self, settings: Settings, match: Match, finished: Collection[int]) -> dict[int, float]:
        """What each seat has earned since the side was last paid. The game is decided for those that are `finished`."""
        before = self.level
        self.level = after = level_after(settings.reward, before, self.potential() / SCALE)
        if math.isnan(before):
            before = after = 0.0
        rewards = {}
        for seat in (each.seat for each in self.policy_seats):
            result = (OUTCOME_REWARDS[match.outcome(seat)], match.points(seat)) if seat in finished else (0.0, 0.0)
            rewards[seat] = float(paid(settings.reward, settings.gamma, *result, before, after))
        return rewards


def sides_among(match: Match, policy_seats: Collection[PolicySeat]) -> list[Side]:
    allied = ([each for each in policy_seats if each.seat in side] for side in sides_of(match.spec))
    return [Side(each) for each in allied if each]


class Rotation:
    """The seats that one agent answers for, each in its turn."""

    def __init__(self, match: Match, policy_seats: Sequence[PolicySeat], dealt: PolicySeat) -> None:
        self.sides = sides_among(match, policy_seats)
        self.places = {each.seat: (side, each) for side in self.sides for each in side.policy_seats}
        self.dealt = dealt
        self.shown = self.places[dealt.seat][0]

    def show_the_next(self) -> PolicySeat:
        """The seat that is asked, or at the end the one that was dealt. It takes over the counts of its side."""
        side, following = self.places.get(self.dealt.game.seat, self.places[self.dealt.seat])
        if not following.is_asked():
            side, following = self.places[self.dealt.seat]
        following.acted_on, following.illegal_actions = side.last.acted_on, side.last.illegal_actions
        self.shown, side.last = side, following
        return following
