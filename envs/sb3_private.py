"""Every private name of Stable-Baselines3 that Hegemon uses. tests/test_sb3_private.py fails when one changes."""

from collections.abc import Callable
from typing import Any

import numpy as np
from stable_baselines3.common.base_class import BaseAlgorithm
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.vec_env.base_vec_env import VecEnv, VecEnvIndices


def take_seeds_and_options(env: VecEnv) -> tuple[list[int | None], list[dict[str, Any]]]:
    """What `seed` and `set_options` left for the next reset, which is the only one to get them."""
    left = env._seeds, env._options
    env._reset_seeds()
    env._reset_options()
    return left


def slots_of(env: VecEnv, indices: VecEnvIndices) -> list[int]:
    return list(env._get_indices(indices))


def begin_at(model: BaseAlgorithm, observation: Any) -> None:
    """`learn` then goes on from games that have just been reset, in place of resetting them again."""
    model._last_obs = observation
    model._last_episode_starts = np.ones(model.n_envs, bool)


def last_observations(saved: dict[str, Any]) -> tuple[Any, Any]:
    """Of a saved model's training: as the model got them, and as they were before any `VecNormalize`. Or None."""
    return saved.get("_last_obs"), saved.get("_last_original_obs")


class BetweenUpdates(BaseCallback):
    """Calls a function before the first update, and after each."""

    def __init__(self, function: Callable[[], None]) -> None:
        super().__init__()
        self.function = function

    def _on_step(self) -> bool:
        return True

    def _on_rollout_start(self) -> None:
        self.function()

    def _on_training_end(self) -> None:
        self.function()


class PredictsByForward:
    """Supplies the method behind `predict`, for a policy whose `forward` gives the actions first."""

    forward: Callable[..., Any]

    def _predict(self, observation: Any, deterministic: bool = False, action_masks: Any = None) -> Any:
        return self.forward(observation, deterministic, action_masks)[0]
