"""Where the steps between two updates are kept."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any, NamedTuple

import numpy as np
import psutil
import torch
from numpy.typing import NDArray
from torch import Tensor

from ...agents.networks.layers import Batch
from ...envs.core.processes import SharedBytes
from ...observations.columns import FULL
from ...observations.layout import Layout
from ...sim.errors import InputError

MOST_DENSE_BLOCKS = 512  # on a map with no more, it is quicker to keep them all


class Episode(NamedTuple):
    game: int  # its place in the recipe's list
    points: float
    reward: float
    steps: int
    name: str  # of its game
    rivals: frozenset[str]


@dataclass
class Rollout:
    """A row for each step: all of the first slot's, then all of the second's. The observations are kept apart."""

    masks: NDArray[np.bool_]
    actions: NDArray[np.int64]
    labels: NDArray[np.int64]  # the expert's actions
    log_probs: NDArray[np.float32]
    label_log_probs: NDArray[np.float32]
    values: NDArray[np.float32]
    states: NDArray[np.float32]  # what a `Critic` reads; without one they have no columns
    advantages: NDArray[np.float32]
    games: NDArray[np.int64]  # as `Episode.game`
    blocks: list[NDArray[np.uint8]]  # what the buffer leaves out
    episodes: list[Episode]  # that ended
    seconds: list[float]  # that each actor spent in the games

    @staticmethod
    def joined(parts: Sequence["Rollout"]) -> "Rollout":
        def join(columns: list[Any]) -> Any:
            return list(itertools.chain(*columns)) if isinstance(columns[0], list) else np.concatenate(columns)

        return Rollout(*(join([getattr(part, field.name) for part in parts]) for field in fields(Rollout)))


def as_floats(rows: NDArray[np.uint8], device: torch.device | None = None) -> Tensor:
    """On a GPU the bytes cross, and are converted there."""
    if device is None or device.type == "cpu":
        return torch.from_numpy(np.multiply(rows, np.float32(1 / FULL), dtype=np.float32))
    return torch.from_numpy(rows).to(device) * (1 / FULL)


def batch_of(rows: Tensor, shapes: dict[str, tuple[int, ...]]) -> Batch:
    parts = torch.split(rows, [int(np.prod(shape)) for shape in shapes.values()], 1)
    return {key: part.view(len(part), *shape) for (key, shape), part in zip(shapes.items(), parts, strict=True)}


class ObservationBuffer:
    """A rollout's observations as bytes, in memory that the actors share with the learner.

    A large map is mostly unknown, so it is kept apart, as only the blocks in which there is anything. The built-in
    networks give an empty block no weight and do not ask where a block lies, so they answer the same. For any other,
    it is kept `whole`.
    """

    def __init__(self, layout: Layout, slots: int, steps: int, whole: bool = False) -> None:
        _, high, wide = layout.fields["fog_map"].shape
        apart = [] if whole or high * wide <= MOST_DENSE_BLOCKS else layout.block_keys
        self.planes = {key: layout.fields[key].shape[0] for key in apart}
        self.shapes = {key: field.shape for key, field in layout.fields.items() if key not in self.planes}
        self.spans = layout.spans
        self.shape = (slots, steps, sum(int(np.prod(shape)) for shape in self.shapes.values()))
        size = math.prod(self.shape)
        if size > psutil.virtual_memory().total:
            raise InputError(
                f"the observations of a rollout would take {size / 1e9:,.0f} GB, which is more than this machine has: "
                "lower num_envs or n_steps, or observe less"
            )
        self.memory = SharedBytes(size)

    def _pages(self) -> NDArray[np.uint8]:
        return np.frombuffer(self.memory.buffer, np.uint8).reshape(self.shape)

    def keep(self, slots: slice, step: int, rows: NDArray[np.uint8]) -> list[NDArray[np.uint8]]:
        """Returns, on a large map, each row's planes by its known blocks."""
        if not self.planes:
            self._pages()[slots, step] = rows
            return []
        self._pages()[slots, step] = np.hstack([rows[:, self.spans[key]] for key in self.shapes])
        maps = (
            np.vstack([row[self.spans[key]].reshape(count, -1) for key, count in self.planes.items()]) for row in rows
        )
        return [planes[:, planes.any(0)] for planes in maps]

    def batch(self, places: NDArray[np.int64], blocks: list[NDArray[np.uint8]], device: torch.device) -> Batch:
        batch = batch_of(as_floats(self._pages().reshape(-1, self.shape[2])[places], device), self.shapes)
        if self.planes:
            samples = [blocks[place] for place in places.tolist()]
            widest = max(1, *(sample.shape[1] for sample in samples))
            padded = np.zeros((len(samples), len(samples[0]), 1, widest), np.uint8)
            for row, sample in zip(padded, samples, strict=True):
                row[:, 0, : sample.shape[1]] = sample
            parts = torch.split(as_floats(padded, device), list(self.planes.values()), 1)
            batch.update(zip(self.planes, parts, strict=True))
        return batch
