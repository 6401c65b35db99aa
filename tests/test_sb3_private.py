"""Each test fails if Stable-Baselines3 changes a private name that `envs/sb3_private.py` relies on."""

import ast
import re
from pathlib import Path

import gymnasium as gym
import numpy as np
import sb3_contrib
import stable_baselines3
import torch
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from stable_baselines3.common.vec_env import DummyVecEnv

from hegemon.envs import sb3_private

ROOT = Path(__file__).parents[1]


class Counter(gym.Env):
    observation_space = gym.spaces.Box(0, 99, (1,))
    action_space = gym.spaces.Discrete(3)
    resets = 0

    def reset(self, *, seed=None, options=None):
        self.resets += 1
        return np.zeros(1, np.float32), {}

    def step(self, action):
        return np.ones(1, np.float32), 0.0, False, False, {}

    def action_masks(self):
        return np.ones(3, bool)


def learner(policy="MlpPolicy"):
    return MaskablePPO(policy, DummyVecEnv([Counter]), n_steps=2, batch_size=2, n_epochs=1)


def test_seeds_and_options_are_given_once():
    envs = DummyVecEnv([Counter] * 2)
    envs.seed(5)
    envs.set_options({"seat": 1})
    assert sb3_private.take_seeds_and_options(envs) == ([5, 6], [{"seat": 1}] * 2)
    assert sb3_private.take_seeds_and_options(envs) == ([None] * 2, [{}] * 2)
    assert [sb3_private.slots_of(envs, indices) for indices in (None, 1, [1, 0])] == [[0, 1], [1], [1, 0]]


def test_learning_begins_at_the_observation_given():
    model = learner()
    sb3_private.begin_at(model, np.full((1, 1), 42, np.float32))
    model.learn(2, reset_num_timesteps=False)
    assert model.env.get_attr("resets") == [0]
    assert model.rollout_buffer.observations.ravel().tolist() == [42, 1]
    assert model.rollout_buffer.episode_starts.ravel().tolist() == [1, 0]


def test_the_callback_comes_before_the_first_update_and_after_each():
    model, calls = learner(), []

    def note():
        updates = max((int(state["step"]) for state in model.policy.optimizer.state.values()), default=0)
        calls.append((model.num_timesteps, updates))

    model.learn(4, sb3_private.BetweenUpdates(note))
    assert calls == [(0, 0), (2, 1), (4, 2)]


def test_predict_goes_through_forward():
    class Policy(sb3_private.PredictsByForward, MaskableActorCriticPolicy):
        def forward(self, obs, deterministic=False, action_masks=None):
            return (torch.tensor([10 * deterministic + action_masks.argmax()]),)

    assert learner(Policy).predict(np.zeros(1), deterministic=True, action_masks=np.array([0, 0, 1]))[0] == 12


def test_no_other_module_uses_a_private_name_of_the_library():
    sources = (path for package in (stable_baselines3, sb3_contrib) for path in Path(*package.__path__).rglob("*.py"))
    private = {name for path in sources for name in re.findall(r"(?:self\.|def )(_[a-z]\w*)", path.read_text())}

    def used_in(path):
        text = path.read_text()
        nodes = ast.walk(ast.parse(text)) if re.search("stable_baselines3|sb3_contrib", text) else ()
        return private & {getattr(node, field, None) for node in nodes for field in ("attr", "name")}

    paths = (path for folder in ("agents", "arena", "envs", "play") for path in (ROOT / folder).rglob("*.py"))
    assert {path.name for path in paths if used_in(path)} == {"sb3_private.py"}
