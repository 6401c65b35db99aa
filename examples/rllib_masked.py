"""Train on Hegemon/Orders-v0 with RLlib's PPO, with action masks, on remote runners.

    python examples/rllib_masked.py [ADDRESS]

Without an address it starts Ray on this machine.
"""

import os
import sys
from typing import Any

from hegemon.arena import ray_private

ADDRESS = sys.argv[1] if len(sys.argv) > 1 else "local"
ray_private.prepare(ADDRESS)  # no usage reports, and a local Ray on loopback only

import gymnasium as gym
import numpy as np
import ray
import torch
from ray.rllib.algorithms.ppo import PPOConfig
from ray.rllib.core.columns import Columns
from ray.rllib.core.rl_module.apis import ValueFunctionAPI
from ray.rllib.core.rl_module.rl_module import RLModuleSpec
from ray.rllib.core.rl_module.torch import TorchRLModule


class MaskInFront(gym.Wrapper):
    """RLlib's modules see only the observation, so the mask is put at the front of a flat one."""

    def __init__(self, config: dict[str, Any]) -> None:
        super().__init__(gym.wrappers.FlattenObservation(gym.make("hegemon:Hegemon/Orders-v0", **config)))
        self.observation_space = gym.spaces.Box(0, 1, (self.action_space.n + self.env.observation_space.shape[0],))

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Any, ...]:
        observation, info = self.env.reset(seed=seed, options=options)
        return np.concatenate([info["action_mask"], observation]), {}

    def step(self, action: int) -> tuple[Any, ...]:
        observation, *signals, info = self.env.step(action)
        if info.get("illegal_actions"):
            raise RuntimeError("the mask was not applied")
        return np.concatenate([info["action_mask"], observation]), *signals, {}


class MaskedModule(TorchRLModule, ValueFunctionAPI):
    def setup(self) -> None:
        self.trunk = torch.nn.Sequential(torch.nn.Linear(self.observation_space.shape[0], 128), torch.nn.ReLU())
        self.actor = torch.nn.Linear(128, int(self.action_space.n))
        self.critic = torch.nn.Linear(128, 1)

    def _forward(self, batch: dict[str, Any], **_: Any) -> dict[str, Any]:
        logits = self.actor(self.trunk(batch[Columns.OBS]))
        illegal = batch[Columns.OBS][:, : logits.shape[1]] == 0
        return {Columns.ACTION_DIST_INPUTS: logits.masked_fill(illegal, -1e8)}

    def compute_values(self, batch: dict[str, Any], embeddings: Any = None) -> torch.Tensor:
        return self.critic(self.trunk(batch[Columns.OBS])).squeeze(-1)


if __name__ == "__main__":
    with ray_private.without_dashboard():  # that process probes cloud metadata addresses
        ray.init(ADDRESS, include_dashboard=False)
    algorithm = (
        PPOConfig()
        .environment(MaskInFront, env_config={"game": "settle"})
        .env_runners(num_env_runners=2, num_cpus_per_env_runner=0.5)
        .rl_module(rl_module_spec=RLModuleSpec(MaskedModule))
        .training(train_batch_size_per_learner=1024, minibatch_size=256, num_epochs=2, lr=1e-3)
        .build_algo()
    )
    for _ in range(int(os.environ.get("ITERATIONS", "20"))):
        runners = algorithm.train()["env_runners"]
        print(
            f"steps {runners['num_env_steps_sampled_lifetime']:.0f}, mean return {runners['episode_return_mean']:.3f}"
        )
    algorithm.stop()
    ray.shutdown()
