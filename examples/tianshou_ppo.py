"""Train on Hegemon/Orders-v0 with Tianshou's PPO. The actor reads the mask from the observation.

python examples/tianshou_ppo.py
"""

from typing import Any

import gymnasium as gym
import torch
from tianshou.algorithm import PPO
from tianshou.algorithm.modelfree.reinforce import DiscreteActorPolicy
from tianshou.algorithm.optim import AdamOptimizerFactory
from tianshou.data import Batch, Collector, VectorReplayBuffer
from tianshou.env import DummyVectorEnv, PettingZooEnv
from tianshou.utils.torch_utils import policy_within_training_step

import hegemon

ORDERS = "Hegemon/Orders-v0"
GAMES, STEPS, UPDATES = 8, 1024, 5
KEYS = ["decision", "empire", "local"]  # whose shapes are the same on every map


def make_env() -> gym.Env[Any, Any]:
    return gym.make(ORDERS, game="settle", mask_in_observation=True, info="numeric")


class Head(torch.nn.Module):
    def __init__(self, space: gym.spaces.Dict, outputs: int) -> None:
        super().__init__()
        inputs = sum(gym.spaces.flatdim(space[key]) for key in KEYS)
        self.layers = torch.nn.Sequential(torch.nn.Linear(inputs, 64), torch.nn.ReLU(), torch.nn.Linear(64, outputs))

    def forward(self, observation: Batch, **_: Any) -> Any:
        parts = [torch.as_tensor(observation[key]).flatten(1) for key in KEYS]
        return self.layers(torch.cat(parts, 1))


class Actor(Head):
    def forward(self, observation: Batch, state: Any = None, **_: Any) -> Any:
        return super().forward(observation).masked_fill(torch.as_tensor(observation.action_mask) == 0, -1e8), state


if __name__ == "__main__":
    torch.manual_seed(0)
    env, envs = make_env(), DummyVectorEnv([make_env] * GAMES)
    policy = DiscreteActorPolicy(
        actor=Actor(env.observation_space, int(env.action_space.n)),
        dist_fn=lambda logits: torch.distributions.Categorical(logits=logits),
        action_space=env.action_space,
    )
    algorithm = PPO(policy=policy, critic=Head(env.observation_space, 1), optim=AdamOptimizerFactory(lr=1e-3))
    buffer = VectorReplayBuffer(STEPS, GAMES)
    collector = Collector(algorithm, envs, buffer)
    envs.seed(0)
    collector.reset()
    for update in range(1, UPDATES + 1):
        with policy_within_training_step(policy):
            collected = collector.collect(n_step=STEPS)
            algorithm.update(buffer, batch_size=256, repeat=2)
        assert not buffer.info.illegal_actions.any(), "the mask was not applied"
        collector.reset_buffer(keep_statistics=True)
        print(f"steps {update * STEPS}, games {collector.collect_episode}, mean return {collected.returns.mean():.3f}")
    assert collector.collect_episode, "no game ended"

    # The same actor can take both seats of a game, through Tianshou's own door to PettingZoo.
    seats = PettingZooEnv(hegemon.make_aec_env(ORDERS, max_turns=10, mask_in_observation=True, info="numeric"))
    (seen, info), over = seats.reset(seed=0), False
    while not over:
        logits, _ = policy.actor(Batch([seen["obs"] | {"action_mask": seen["mask"]}]))
        seen, _, over, _, info = seats.step(int(policy.dist_fn(logits).sample()))
    assert not info["illegal_actions"], "the mask was not applied"
    print(f"against itself, a game of {info['turn']} turns")
