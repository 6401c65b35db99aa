"""A policy as the expert: it is shown what the agent sees, and its answers are the `expert_action`."""

from dataclasses import replace
from typing import Any

import numpy as np

from ...play.bots import Policy
from ...play.layout import Layout
from ...play.match import Sight, seed_for_seat
from ..encoders.seating import EXPERT, Seating


class Adviser:
    """It remembers a game for each slot."""

    def __init__(self, policy: Policy, layout: Layout, slots: int) -> None:
        self.policy = policy
        self.layout = layout
        self.memories: dict[int, Any] = {}
        self.answers = np.zeros((slots, len(layout.choices)), np.int64)

    def begin(self, slot: int, seating: Seating) -> None:
        self.memories[slot] = self.policy.begin(self.layout, seed_for_seat(seating.game.seed, seating.seat))

    def advised(self, sight: Sight, seatings: list[Seating], moved: list[int]) -> Sight:
        """Only the slots that have `moved` are asked again, since a policy may count its decisions."""
        self.answers[moved] = 0
        if asked := [slot for slot in moved if seatings[slot].is_asked()]:
            seen = self.layout.unpack(sight.observations[asked], self.policy.dtype)
            own = {key: seen[key] for key in self.policy.layout_on(seatings[0].game.grid).fields}
            memories = [self.memories[slot] for slot in asked]
            self.answers[asked] = self.policy.act(self.layout, memories, own, sight.masks[asked])
        return replace(sight, numbers=np.hstack([sight.numbers[:, :EXPERT], self.answers]))
