"""From a network's logits to actions."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...observations.layout import Layout


def draw_actions(
    layout: Layout, logits: NDArray[np.floating], streams: Sequence[np.random.Generator] | None
) -> NDArray[np.int64]:
    """Each row draws from its own stream, so a game does not depend on which others share its batch.

    Without streams, each takes its likeliest action.
    """
    if streams is not None:
        logits = logits - np.log(np.array([stream.standard_exponential(layout.mask_size) for stream in streams]))
    if len(layout.choices) == 1:
        return np.asarray(logits.argmax(1, keepdims=True))
    parts = np.split(logits, np.cumsum(layout.choices[:-1], dtype=int), axis=1)
    return np.stack([part.argmax(1) for part in parts], 1)


def stream_from(state: Any) -> np.random.Generator:
    """One that goes on from the `bit_generator.state` of another."""
    stream = np.random.default_rng(0)
    stream.bit_generator.state = state
    return stream
