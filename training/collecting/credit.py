"""Advantages for games in which a turn holds many decisions.

Generalized advantage estimation, with two changes that vanish when a step is a turn. Time is counted in
turns, since a policy that is discounted by the decision learns to put off a loss by making more of them.
And a decision is judged by the next one about the same unit or city, whose observation shows what came of
it, not by the next one of all, which is about something else. Any other decision is judged by the same seat's
next turn, for a like reason: an allied seat's observation shows another empire.

The wait for a unit or city ends with the seat's next turn, and the turn after then judges. Which step judges
must never depend on what happens after that step. Otherwise a unit that survives a gamble would be credited
with all of the gain, and one that dies, and so is never asked again, with only a faded part of the loss.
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
    next_turn: "Outlook | None" = None  # of the same seat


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
        own_next_turn = next_turn_of.get(step.seat, next_turn)
        then = _judge(next_about.get(step.subject), own_next_turn) if step.subject else own_next_turn
        wait = then.turn - turn
        advantage = to_come + gamma**wait * (then.value - then.to_come + gae_lambda**wait * then.advantage) - step.value
        advantages.append(advantage)
        after = next_of[step.seat] = Outlook(turn, to_come, step.value, advantage, own_next_turn)
        if step.subject:
            next_about[step.subject] = after
    return advantages[::-1]


def _judge(asked_again: Outlook | None, next_turn: Outlook) -> Outlook:
    if asked_again and asked_again.turn <= next_turn.turn:
        return asked_again
    return next_turn.next_turn or next_turn
