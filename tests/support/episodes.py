"""Playing episodes of an environment."""

import numpy as np


def game_of(env):
    return env.unwrapped._batch.matches[0].game


def follow_expert(env, info, steps=10**9):
    total, observation = 0.0, None
    offsets = np.cumsum([0, *map(len, env.unwrapped.action_names.values())])[:-1]
    while steps and "outcome" not in info:
        assert info["action_mask"][offsets + info["expert_action"]].all(), "the expert's action is masked"
        observation, reward, _, truncated, info = env.step(info["expert_action"])
        assert not truncated
        total, steps = total + reward, steps - 1
    return observation, total, info
