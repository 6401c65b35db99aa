"""The rewards that have names. docs/environments.md says which suits which learner."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...configs.interfaces import GROWTH, SHAPED

GROWTH_SCALE = 10.0
UNASKED = math.nan  # the level of a side before its first decision: what it has grown until then is not paid


def level_after(reward: str, before: Any, potential: Any) -> Any:
    """What the next step is paid against. Growth keeps the highest potential so far, so that no loop pays twice."""
    return np.fmax(before, potential) if reward == GROWTH else potential


def shaping(discount: Any, before: Any, after: Any) -> Any:
    """What "shaped" adds to the outcome. An environment discounts it by the step, and the trainer by the turn."""
    return discount * after - before


def paid(reward: str, gamma: float, outcomes: Any, points: Any, before: Any, after: Any) -> NDArray[np.float64]:
    """`outcomes` (1, 0 or -1) and `points` (0 to 1) are 0 unless the game has just ended; the others are levels.

    Growth is never negative, so there is no loss to put off. A win pays all the growth that was still to be had,
    so there is no gain in putting that off either.
    """
    if reward == GROWTH:
        return np.asarray(GROWTH_SCALE * (after - before + points * (1 - after)), np.float64)
    return np.asarray(outcomes + (shaping(gamma, before, after) if reward == SHAPED else 0 * after), np.float64)
