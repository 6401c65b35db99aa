"""Trained networks as players."""

import zipfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from ..configs.games import shared_grid
from ..play.bots import Policy
from ..play.layout import ENCODERS, Layout, Observation
from ..sim.errors import InputError
from .checkpoints import load_checkpoint
from .networks import Batch, Network


class LogitPolicy(Policy):
    """Each seat draws from its own stream, so a game does not depend on which others share its batch."""

    greedy = False

    def logits(self, batch: Batch) -> torch.Tensor:
        raise NotImplementedError

    def begin(self, layout: Layout, seed: int) -> np.random.Generator:
        return np.random.default_rng(seed)

    def act(
        self, layout: Layout, memories: Sequence[np.random.Generator], observation: Observation, masks: NDArray[np.int8]
    ) -> NDArray[np.int64]:
        with torch.inference_mode():
            logits = self.logits({key: torch.from_numpy(rows) for key, rows in observation.items()}).cpu().numpy()
        if not self.greedy:
            logits = logits - np.log(np.stack([stream.standard_exponential(layout.mask_size) for stream in memories]))
        logits = np.where(masks, logits, -np.inf)
        parts = np.split(logits, np.cumsum(layout.choices[:-1], dtype=int), axis=1)
        return np.stack([part.argmax(1) for part in parts], 1)


class TrainedPolicy(LogitPolicy):
    def __init__(self, env_id: str, network: Network, fog: bool, greedy: bool) -> None:
        self.env_id = env_id
        self.network = network
        self.fog = fog
        self.greedy = greedy

    def logits(self, batch: Batch) -> torch.Tensor:
        device = next(self.network.parameters()).device
        logits: torch.Tensor = self.network({key: rows.to(device) for key, rows in batch.items()})[0]
        return logits


class StockPolicy(LogitPolicy):
    """A user's own PPO or MaskablePPO model with one of the library's policies."""

    def __init__(self, path: Path, greedy: bool) -> None:
        from stable_baselines3.common.save_util import load_from_zip_file

        self.path = path
        self.greedy = greedy
        try:
            saved: Any
            saved, weights, _ = load_from_zip_file(path, device="cpu")  # unpickles; and, unlike `load`, seeds nothing
            with torch.random.fork_rng([]):
                self.model = saved["policy_class"](
                    saved["observation_space"], saved["action_space"], lambda _: 0.0, **saved["policy_kwargs"]
                )
            self.model.load_state_dict(weights["policy"])
            self.model.action_net  # noqa: B018  (only actor-critic policies have one)
        except Exception as error:
            raise InputError(f"{path} is not a PPO or MaskablePPO model: {type(error).__name__}: {error}") from None
        self.model.eval()
        grid = shared_grid(16, 12, False)
        matching = [env_id for env_id in ENCODERS if Layout(env_id, grid).action_space() == self.model.action_space]
        if not matching:
            raise InputError(f"{path} acts in {self.model.action_space}, which is no Hegemon environment's space")
        self.env_id = matching[0]

    def begin(self, layout: Layout, seed: int) -> np.random.Generator:
        trained_on = getattr(self.model.observation_space, "spaces", {})
        for key, field in layout.fields.items():
            shape = trained_on[key].shape if key in trained_on else None
            if shape != field.shape:
                raise InputError(
                    f"{self.path} was trained with '{key}' of shape {shape}, and this game's is {field.shape}"
                )
        return super().begin(layout, seed)

    def logits(self, batch: Batch) -> torch.Tensor:
        features = self.model.pi_features_extractor(batch)
        logits: torch.Tensor = self.model.action_net(self.model.mlp_extractor.forward_actor(features))
        return logits


def load_policy(path: Path, greedy: bool) -> Policy:
    if path.is_dir():
        checkpoint = load_checkpoint(path)
        return TrainedPolicy(checkpoint.run.env_id, checkpoint.network, checkpoint.run.fog, greedy)
    if not zipfile.is_zipfile(path):
        raise InputError(f"{path} is not a player: it is no run folder, SB3 .zip or personality .yaml")
    return StockPolicy(path, greedy)
