"""Advantages for games in which a turn holds many decisions.

Generalized advantage estimation, with two changes that vanish when a step is a turn. Time is counted in
turns, since a policy that is discounted by the decision learns to put off a loss by making more of them.
And a decision is judged by the next one about the same unit or city, whose observation shows what came of
it, not by the next one of all, which is about something else. Any other decision is judged by the same seat's
next turn, for a like reason: an allied seat's observation shows another empire.
"""

from collections.abc import Sequence
from typing import NamedTuple


class Step(NamedTuple):
    subject: int  # 0 if it is about no unit or city
    value: float
    reward: float
    turns: int  # that pass before the next step
    ends_game: bool
    seat: int = 0


class Outlook(NamedTuple):
    """What is known at a later step."""

    turn: int
    to_come: float  # the discounted rewards from there to the end of the game or of the rollout
    value: float
    advantage: float


def advantages_of(steps: Sequence[Step], last_value: float, gamma: float, gae_lambda: float) -> list[float]:
    """For the steps of one slot in a rollout. `gamma` and `gae_lambda` are per turn."""
    after = next_turn = Outlook(0, 0.0, last_value, 0.0)
    next_about: dict[int, Outlook] = {}
    next_of: dict[int, Outlook] = {}  # by seat, as is the following
    next_turn_of: dict[int, Outlook] = {}
    advantages = []
    for step in reversed(steps):
        if step.ends_game:
            after = Outlook(0, 0.0, 0.0, 0.0)
            next_about, next_of = {}, {}
        if step.ends_game or step.turns:
            next_turn, next_turn_of = after, next_of.copy()
        turn, to_come = after.turn - step.turns, step.reward + gamma**step.turns * after.to_come
        then = next_about.get(step.subject) or next_turn_of.get(step.seat, next_turn)
        wait = then.turn - turn
        advantage = to_come + gamma**wait * (then.value - then.to_come + gae_lambda**wait * then.advantage) - step.value
        advantages.append(advantage)
        after = next_of[step.seat] = Outlook(turn, to_come, step.value, advantage)
        if step.subject:
            next_about[step.subject] = after
    return advantages[::-1]
