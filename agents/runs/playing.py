"""Trained networks as players."""

import hashlib
import zipfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from ...observations.layout import Layout, Observation
from ...sim.errors import InputError
from ...sim.map.grid import Grid
from ..bots import Answers, Loaded, Policy
from ..inference.forward import forward_of
from ..networks.layers import MASK, Network
from ..networks.sampling import draw_actions, stream_from
from ..sb3.models import load_model
from .checkpoints import as_bytes, load_checkpoint, training_of

BARE_WEIGHTS = (".pt", ".pth", ".ckpt", ".safetensors", ".onnx", ".pkl", ".npz", ".bin")


class TrainedPolicy(Policy):
    def __init__(self, env_id: str, network: Network, fog: bool, greedy: bool) -> None:
        self.env_id = env_id
        self.network = network
        self.forward = forward_of(network)
        self.observe = network.observe
        self.fog = fog
        self.greedy = greedy

    def layout_on(self, grid: Grid) -> Layout:
        return self.network.layout_on(grid)

    def begin(self, layout: Layout, seed: int) -> np.random.Generator:
        return np.random.default_rng(seed)

    def reseeded(self, memory: np.random.Generator, seed: int) -> np.random.Generator:
        return np.random.default_rng(seed)

    def stored(self, memory: np.random.Generator) -> Any:
        return memory.bit_generator.state

    def restored(self, memory: np.random.Generator, stored: Any) -> np.random.Generator:
        return stream_from(stored)

    def answer(
        self, layout: Layout, memories: Sequence[np.random.Generator], observation: Observation, masks: NDArray[np.int8]
    ) -> Answers:
        logits, values = self.forward(observation | {MASK: masks})
        masked = np.where(masks, logits, -np.inf)
        return Answers(draw_actions(layout, masked, None if self.greedy else memories), masked, values)


def load_policy(path: Path, at: Literal["last"] | int | None, greedy: bool) -> Loaded:
    """A run folder, with the weights that `at` picks, or a Stable-Baselines3 file."""
    if path.is_dir():
        return _load_run(path, at, greedy)
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            if "data" in archive.namelist():
                return load_model(path, greedy)
    if path.suffix.lower() in BARE_WEIGHTS or zipfile.is_zipfile(path):  # torch.save writes a zip too
        raise InputError(
            f"{path} is not a player: weights alone do not say how to play. Load them in a subclass of hegemon.Bot and "
            "name that as module:Class (docs/own-network.md), or if they belong to a run, name its folder"
        )
    raise InputError(f"{path} is not a player: it is no run folder, SB3 .zip or personality .yaml")


def _load_run(folder: Path, at: Literal["last"] | int | None, greedy: bool) -> Loaded:
    checkpoint = load_checkpoint(folder, at)
    run = checkpoint.run
    policy = TrainedPolicy(run.env_id, checkpoint.network, run.fog, greedy)
    policy.training = training_of(checkpoint)
    if greedy:
        policy.notes += ("takes its likeliest action, and in training it drew one.",)
    if checkpoint.network.clock_only:
        policy.notes += ("sees nothing but the turn, as in training.",)
    # Of what was loaded, since a run that is still training may have replaced the file by now.
    weights = as_bytes(checkpoint.network.state_dict())
    return Loaded(policy, hashlib.sha256(weights).hexdigest()[:16], checkpoint.network.own_modules())
