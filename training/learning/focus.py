"""Choosing the steps that an epoch learns from.

Most steps teach nothing, since the policy was sure of its action or nothing came of it. The others are drawn more
often, and count for less in the same measure, so on average the gradient is that of the whole rollout.
"""

import numpy as np
from numpy.typing import NDArray

EVENLY = 0.25  # of the draws, for the sake of the value and the entropy


def focused(
    lessons: NDArray[np.floating], draws: int, stream: np.random.Generator
) -> tuple[NDArray[np.int64], NDArray[np.float32]]:
    """Steps in a random order, and what each counts for. `lessons` are the sizes of their gradients, roughly."""
    lessons = lessons.astype(float) + 1e-12
    chances = EVENLY / len(lessons) + (1 - EVENLY) * lessons / lessons.sum()
    marks = (np.arange(draws) + stream.random()) / draws  # evenly spaced, so that few are drawn twice
    places = stream.permutation(np.searchsorted(chances.cumsum()[:-1], marks))
    return places, (1 / (len(lessons) * chances[places])).astype(np.float32)
