"""A policy as the expert: it is shown what the agent sees, and its answers are the `expert_action`."""

from dataclasses import replace
from typing import Any

import numpy as np

from ...agents.bots import Policy
from ...observations.layout import Layout
from ...observations.policy_seat import EXPERT, PolicySeat
from ...play.drivers import Sight
from ...play.match import seed_for_seat


class Adviser:
    """It remembers a game for each seat of each slot."""

    def __init__(self, policy: Policy, layout: Layout, slots: int) -> None:
        self.policy = policy
        self.layout = layout
        self.memories: dict[tuple[int, int], Any] = {}
        self.answers = np.zeros((slots, len(layout.choices)), np.int64)

    def begin(self, slot: int, policy_seat: PolicySeat) -> None:
        seed = seed_for_seat(policy_seat.game.seed, policy_seat.seat)
        self.memories[slot, policy_seat.seat] = self.policy.begin(self.layout, seed)

    def advised(self, sight: Sight, policy_seats: list[PolicySeat], moved: list[int]) -> Sight:
        """Only the slots that have `moved` are asked again, since a policy may count its decisions."""
        self.answers[moved] = 0
        if asked := [slot for slot in moved if policy_seats[slot].is_asked()]:
            seen = self.layout.unpack(sight.observations[asked], self.policy.dtype)
            own = {key: seen[key] for key in self.policy.layout_on(policy_seats[0].game.grid).fields}
            memories = [self.memories[slot, policy_seats[slot].seat] for slot in asked]
            self.answers[asked] = self.policy.act(self.layout, memories, own, sight.masks[asked])
        return replace(sight, numbers=np.hstack([sight.numbers[:, :EXPERT], self.answers]))
