"""Where the steps between two updates are kept."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import torch
from gymnasium import spaces
from numpy.typing import NDArray
from sb3_contrib.common.maskable.buffers import MaskableDictRolloutBuffer

from ..envs.encoders.columns import FULL
from ..play.layout import STRATEGY_ID, Layout

MOST_DENSE_BLOCKS = 512  # on a map with no more, it is quicker to keep them all
PLACE = "place"


class Rollout(MaskableDictRolloutBuffer):
    """Without two copies of every observation, which cost a tenth of the time. Samples are shuffled anyway."""

    @staticmethod
    def swap_and_flatten(arr: NDArray[Any]) -> NDArray[Any]:
        return arr.reshape(-1, *(arr.shape[2:] or (1,)))

    def to_torch(self, array: NDArray[Any], copy: bool = False) -> torch.Tensor:
        return super().to_torch(array, copy)


class SparseRollout(Rollout):
    """For a large map, which is mostly unknown: it keeps, as bytes, only the blocks in which there is anything.

    The networks give an empty block no weight and do not ask where a block lies, so they answer the same.
    """

    def __init__(
        self, size: int, observation_space: spaces.Dict, *args: Any, map_keys: list[str], **kwargs: Any
    ) -> None:
        self.planes = {key: (observation_space[key].shape or ())[0] for key in map_keys}
        kept = {key: space for key, space in observation_space.items() if key not in map_keys}
        super().__init__(size, spaces.Dict(kept | {PLACE: spaces.Box(0, 1 << 62, (1,), np.int64)}), *args, **kwargs)

    def reset(self) -> None:
        self.blocks: list[NDArray[np.uint8]] = []  # for each sample, planes by blocks
        super().reset()

    def add(self, observation: dict[str, Any], *args: Any, **kwargs: Any) -> None:  # type: ignore[override]
        places = len(self.blocks) + np.arange(self.n_envs)[:, None]
        for slot in range(self.n_envs):
            planes = np.concatenate([observation[key][slot].reshape(count, -1) for key, count in self.planes.items()])
            self.blocks.append(np.rint(planes[:, planes.max(0) > 0] * FULL).astype(np.uint8))
        super().add(observation | {PLACE: places}, *args, **kwargs)

    def get(self, batch_size: int | None = None) -> Iterator[Any]:  # type: ignore[override]
        for batch in super().get(batch_size):
            samples = [self.blocks[place] for place in batch.observations.pop(PLACE).ravel().tolist()]
            widest = max(1, *(sample.shape[1] for sample in samples))
            padded = np.zeros((len(samples), len(samples[0]), 1, widest), np.float32)
            for row, sample in zip(padded, samples, strict=True):
                row[:, 0, : sample.shape[1]] = sample * np.float32(1 / FULL)
            parts = torch.split(self.to_torch(padded), list(self.planes.values()), 1)
            batch.observations.update(zip(self.planes, parts, strict=True))
            yield batch


def rollout_arguments(layout: Layout) -> dict[str, Any]:
    """For the learner's constructor."""
    _, high, wide = layout.fields["fog_map"].shape
    if high * wide <= MOST_DENSE_BLOCKS:
        return {"rollout_buffer_class": Rollout}
    map_keys = ["fog_map", "passability"] if layout.env_id == STRATEGY_ID else ["fog_map"]
    return {"rollout_buffer_class": SparseRollout, "rollout_buffer_kwargs": {"map_keys": map_keys}}
