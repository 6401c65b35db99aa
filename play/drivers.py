"""Policies in seats: what they see, and answering for many of them in one batch."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..agents.bots import Policy
from ..observations.layout import Layout
from ..observations.policy_seat import PolicySeat, Sights, act_all
from .decisions import Decision, decisions_of


@dataclass
class Driver:
    """A policy in a seat."""

    policy: Policy
    layout: Layout
    policy_seat: PolicySeat
    memory: Any
    actions: int = 0  # that it has taken
    decisions: list[Decision] | None = None  # a list while a replay is being recorded


@dataclass
class Sight:
    """What some seats see, a row for each. The arrays are not to be written to."""

    observations: NDArray[np.uint8]
    masks: NDArray[np.int8]
    numbers: NDArray[np.int64]


def observe(policy_seats: list[PolicySeat], begun: Sights | None = None) -> Sight:
    observations, masks, numbers = (begun or Sights(policy_seats)).completed(policy_seats)
    return Sight(
        np.frombuffer(observations, np.uint8).reshape(len(policy_seats), -1),
        np.frombuffer(masks, np.int8).reshape(len(policy_seats), -1),
        np.frombuffer(numbers, np.int64).reshape(len(policy_seats), -1),  # type: ignore[call-overload]
    )


def drive(policy: Policy, layout: Layout, drivers: list[Driver], until_turn: int) -> None:
    policy_seats = [driver.policy_seat for driver in drivers]
    sight = observe(policy_seats)
    memories = [driver.memory for driver in drivers]
    answers = policy.answer(layout, memories, layout.unpack(sight.observations), sight.masks)
    for row, driver in enumerate(drivers):
        driver.actions += 1
        if driver.decisions is not None:
            driver.decisions += decisions_of(driver.policy_seat.view, layout, sight.masks[row], answers, row)
    act_all(policy_seats, answers.actions.ravel().tolist(), until_turn)
