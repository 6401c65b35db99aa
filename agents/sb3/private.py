"""Every private name of Stable-Baselines3 that Hegemon uses. A test fails when one changes."""

from typing import Any

from stable_baselines3.common.vec_env.base_vec_env import VecEnv, VecEnvIndices


def take_seeds_and_options(env: VecEnv) -> tuple[list[int | None], list[dict[str, Any]]]:
    """What `seed` and `set_options` left for the next reset, which is the only one to get them."""
    left = env._seeds, env._options
    env._reset_seeds()
    env._reset_options()
    return left


def leave_seeds(env: VecEnv, seeds: list[int | None]) -> None:
    env._seeds = seeds


def slots_of(env: VecEnv, indices: VecEnvIndices) -> list[int]:
    return list(env._get_indices(indices))


def last_observations(saved: dict[str, Any]) -> tuple[Any, Any]:
    """Of a saved model's training: as the model got them, and as they were before any `VecNormalize`. Or None."""
    return saved.get("_last_obs"), saved.get("_last_original_obs")
