"""Each test fails if Stable-Baselines3 changes a private name that `agents/sb3/private.py` relies on."""

import ast
import re
from pathlib import Path

import gymnasium as gym
import numpy as np
import sb3_contrib
import stable_baselines3
from paths import ROOT
from stable_baselines3.common.vec_env import DummyVecEnv

from hegemon.agents.sb3 import private as sb3_private


class Counter(gym.Env):
    observation_space = gym.spaces.Box(0, 99, (1,))
    action_space = gym.spaces.Discrete(3)

    def reset(self, *, seed=None, options=None):
        return np.zeros(1, np.float32), {}

    def step(self, action):
        return np.ones(1, np.float32), 0.0, False, False, {}


def test_seeds_and_options_are_given_once():
    envs = DummyVecEnv([Counter] * 2)
    envs.seed(5)
    envs.set_options({"seat": 1})
    assert sb3_private.take_seeds_and_options(envs) == ([5, 6], [{"seat": 1}] * 2)
    assert sb3_private.take_seeds_and_options(envs) == ([None] * 2, [{}] * 2)
    sb3_private.leave_seeds(envs, [9, 2])
    assert sb3_private.take_seeds_and_options(envs)[0] == [9, 2]
    assert [sb3_private.slots_of(envs, indices) for indices in (None, 1, [1, 0])] == [[0, 1], [1], [1, 0]]


def test_no_other_module_uses_a_private_name_of_the_library():
    sources = (path for package in (stable_baselines3, sb3_contrib) for path in Path(*package.__path__).rglob("*.py"))
    private = {name for path in sources for name in re.findall(r"(?:self\.|def )(_[a-z]\w*)", path.read_text())}

    def used_in(path):
        text = path.read_text()
        nodes = ast.walk(ast.parse(text)) if re.search("stable_baselines3|sb3_contrib", text) else ()
        return private & {getattr(node, field, None) for node in nodes for field in ("attr", "name")}

    paths = (path for folder in ("agents", "arena", "envs", "play") for path in (ROOT / folder).rglob("*.py"))
    assert {path.name for path in paths if used_in(path)} == {"private.py"}
