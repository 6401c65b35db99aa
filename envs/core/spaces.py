"""The spaces, and observations that fit them. Every action space samples with `info["action_mask"]` as it is.

Users' saved Stable-Baselines3 models name `FlatlyMasked` by this module's path, so it has to stay importable from here.
"""

import copy
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ...observations.layout import Layout
from .settings import Settings

MASK = "action_mask"


class FlatlyMasked(spaces.MultiDiscrete):
    """Gymnasium wants a mask cut into an array for each part."""

    def sample(self, mask: Any = None, probability: Any = None) -> NDArray[Any]:
        if isinstance(mask, np.ndarray):
            mask = self._cut(mask.astype(np.int8))
        return super().sample(mask, self._cut(probability) if isinstance(probability, np.ndarray) else probability)

    def _cut(self, flat: NDArray[Any]) -> tuple[NDArray[Any], ...]:
        return tuple(np.split(flat.ravel(), np.cumsum(self.nvec[:-1])))


class MaskedRows(spaces.Box):
    """Gymnasium batches actions of several parts as a Box, which takes no mask."""

    def sample(self, mask: Any = None, probability: Any = None) -> NDArray[Any]:
        if mask is None and probability is None:
            return super().sample()
        parts = FlatlyMasked(self.high.ravel().astype(np.int64) + 1, seed=self.np_random)
        return parts.sample(mask, probability).reshape(self.shape)


def action_space(layout: Layout) -> spaces.Space[Any]:
    return FlatlyMasked(layout.choices) if len(layout.choices) > 1 else layout.action_space()


def batched_action_space(single: spaces.Space[Any], games: int) -> spaces.Space[Any]:
    """Equal to what Gymnasium's `batch_space` gives."""
    stream = copy.deepcopy(single.np_random)
    if isinstance(single, spaces.Discrete):
        return FlatlyMasked([single.n] * games, seed=stream)
    assert isinstance(single, spaces.MultiDiscrete)
    return MaskedRows(0, np.tile(single.nvec - 1, (games, 1)), dtype=np.int64, seed=stream)


def observation_space(settings: Settings) -> spaces.Dict:
    space = settings.layout.observation_space()
    if not settings.mask_in_observation:
        return space
    return spaces.Dict({**space.spaces, MASK: spaces.Box(0, 1, (settings.layout.mask_size,), np.int8)})


def observation_of(settings: Settings, rows: NDArray[np.uint8], masks: NDArray[np.int8]) -> dict[str, Any]:
    """For one game or for a batch."""
    observation: dict[str, Any] = settings.layout.unpack(rows)
    if settings.mask_in_observation:
        observation[MASK] = masks.copy()
    return observation
