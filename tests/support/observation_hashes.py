"""Hashes of all that each form of an environment shows, in the games whose observations are pinned."""

import hashlib

import gymnasium as gym
import numpy as np
from positions import IDS, MELEE, OLDER_IDS, random_legal

import hegemon

GAMES = {
    "duel": {"game": "duel"},
    "clear duel": {"game": "duel", "fog": False},
    "islands": {"game": "islands"},
    "alliance": {"game": "alliance"},
    "world": {"game": "world"},
    "ages": {"game": "ages"},
    "defend": {"game": "defend"},
    "melee": {"game": MELEE},
}
STEPS = dict(zip(IDS + OLDER_IDS, (220, 900, 1200, 500, 1200, 500), strict=True))


def mostly_the_expert(env, mask, expert, chance):
    """The expert keeps the empire alive, and the other actions reach what it never does."""
    return random_legal(env, mask, chance) if chance.random() < 0.1 else expert


def single(env_id, arguments, chance):
    env = gym.make(env_id, **arguments).unwrapped
    observation, info = env.reset(seed=0)
    for step in range(STEPS[env_id]):
        yield observation, info["action_mask"]
        if step % 50 == 0:
            yield env.state(), info["action_mask"]
        if "outcome" in info:
            observation, info = env.reset()
        observation, *_, info = env.step(mostly_the_expert(env, info["action_mask"], info["expert_action"], chance))


def vector(env_id, arguments, chance):
    envs = gym.make_vec(env_id, 3, **arguments)
    observation, info = envs.reset(seed=1)
    for _ in range(STEPS[env_id]):
        yield observation, info["action_mask"]
        observation, *_, info = envs.step(mostly_the_expert(envs, info["action_mask"], info["expert_action"], chance))


def sb3(env_id, arguments, chance):
    envs = hegemon.make_sb3_env(env_id, 2, seed=4, **arguments)
    observation, infos = envs.reset(), envs.reset_infos
    for _ in range(STEPS[env_id]):
        yield observation, envs.action_masks()
        expert = np.array([info["expert_action"] for info in infos])
        observation, *_, infos = envs.step(mostly_the_expert(envs, envs.action_masks(), expert, chance))


def pettingzoo(env_id, arguments, chance):
    env = hegemon.make_aec_env(env_id, **arguments)
    env.reset(seed=6)
    for agent in env.agent_iter(2 * STEPS[env_id]):
        observation, _, done, _, info = env.last()
        if (agent, info["turn"]) != ("player_0", 0):  # which version 0.1.0 got wrong; test_pettingzoo.py has it
            yield observation, info["action_mask"]
        env.step(None if done else mostly_the_expert(env, info["action_mask"], info["expert_action"], chance))


FORMS = (single, vector, sb3, pettingzoo)
PINNED = dict.fromkeys(IDS, FORMS) | dict.fromkeys(OLDER_IDS, (vector,))


def hashes(env_id, form, games=GAMES):
    found = {}
    for name in games:
        digest = hashlib.sha256()
        for observation, mask in form(env_id, GAMES[name], np.random.default_rng(0)):
            for array in (*(observation[key] for key in sorted(observation)), mask):
                digest.update(array.tobytes())
        found[name] = digest.hexdigest()[:16]
    return found
