import copy
import itertools
import os
import signal

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode
from positions import IDS, random_legal, same

import hegemon
from hegemon.agents.bots import BotError
from hegemon.envs.core.seeds import seeds_of_slots

GAMES = 3
SHORT = {"max_turns": 6, "opponent": ["classic", "sample_bots:Wanderer"]}


def turn_reward(previous, observation, info):
    return float(previous["empire"][0] - observation["empire"][0] + info["turn"])


MODES = (AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP)
PAYING = list(itertools.product(("shaped", turn_reward), MODES))


@pytest.mark.parametrize(
    ("env_id", "workers", "reward", "mode"),
    [(env_id, 1, *way) for env_id in IDS for way in PAYING]
    + [(env_id, 2, *way) for env_id, way in zip(IDS, PAYING, strict=True)],  # since workers are slow to start
)
def test_each_slot_equals_a_single_environment(env_id, workers, reward, mode):
    paying = {"reward": reward} | ({"gamma": 0.9} if reward == "shaped" else {})
    ours = gym.make_vec(env_id, GAMES, workers=workers, autoreset_mode=mode, **paying, **SHORT)
    singles = gym.make_vec(
        env_id, GAMES, vectorization_mode="sync", vector_kwargs={"autoreset_mode": mode}, **paying, **SHORT
    )
    assert ours.metadata["autoreset_mode"] == mode and ours.observation_space == singles.observation_space
    chance, history, endings = np.random.default_rng(0), [], 0
    got, expected = ours.reset(seed=7), singles.reset(seed=seeds_of_slots(7, GAMES))
    for _ in range(40):
        history.append((got, copy.deepcopy(got)))
        assert data_equivalence(got, expected, exact=True)
        actions = random_legal(ours, got[-1]["action_mask"], chance)
        got, expected = ours.step(actions), singles.step(actions)
        endings += got[2].sum()
    assert endings >= GAMES
    assert all(data_equivalence(*pair, exact=True) for pair in history), "an array changed later"
    ours.close()


@pytest.mark.parametrize(("env_id", "workers"), [*((env_id, 1) for env_id in IDS), (IDS[0], 2), (IDS[3], 2)])
def test_the_sb3_form_equals_the_gymnasium_one(env_id, workers):
    ours = hegemon.make_sb3_env(env_id, GAMES, seed=7, workers=workers, **SHORT)
    theirs = gym.make_vec(env_id, GAMES, autoreset_mode=AutoresetMode.SAME_STEP, **SHORT)
    chance, endings = np.random.default_rng(0), 0
    assert same(ours.reset(), theirs.reset(seed=7)[0])
    for _ in range(40):
        actions = random_legal(ours, np.stack(ours.env_method("action_masks")), chance)
        (observation, rewards, dones, infos), (expected, worth, ended, _, more) = (
            ours.step(actions),
            theirs.step(actions),
        )
        assert same(observation, expected) and np.allclose(rewards, worth) and np.array_equal(dones, ended)
        assert np.array_equal(ours.action_masks(), more["action_mask"])
        for slot in np.flatnonzero(dones):
            endings += 1
            assert same(infos[slot]["terminal_observation"], more["final_obs"][slot])
            assert (
                infos[slot]["checksum"] == more["final_info"]["checksum"][slot]
                and not infos[slot]["TimeLimit.truncated"]
            )
    assert endings >= GAMES
    ours.close()


def test_resetting_some_slots_leaves_the_others():
    envs = gym.make_vec(IDS[0], GAMES, autoreset_mode=AutoresetMode.DISABLED, max_turns=2)
    info = envs.reset(seed=0)[1]
    envs.step(info["expert_action"])
    assert envs.reset(options={"reset_mask": np.array([True, False, True])})[1]["turn"].tolist() == [0, 1, 0]
    envs.step(info["expert_action"])
    with pytest.raises(RuntimeError, match="call reset"):
        envs.step(info["expert_action"])


@pytest.mark.parametrize("workers", [1, 2])
def test_opponent_and_difficulty_change_from_the_next_game(workers):
    changed = hegemon.make_sb3_env(IDS[0], 2, seed=0, workers=workers, max_turns=30)
    plain = hegemon.make_sb3_env(IDS[0], 2, seed=0, max_turns=30)
    born_so = hegemon.make_sb3_env(IDS[0], 2, seed=0, max_turns=30, opponent="skirmish-rush", difficulty=0)

    def next_endings(envs):
        return [[info.get("checksum") for info in envs.step(np.zeros((2, 24), int))[3]] for _ in range(30)][-1]

    for envs in (changed, plain, born_so):
        envs.reset()
    changed.env_method("set_opponent", "skirmish-rush")
    changed.env_method("set_difficulty", 0)
    assert next_endings(changed) == next_endings(plain) != next_endings(born_so)
    assert next_endings(changed) == next_endings(born_so) != next_endings(plain)
    with pytest.raises(ValueError, match="difficulty"):
        changed.set_difficulty(9)
    changed.close()


def test_a_worker_that_dies_raises_in_the_parent():
    envs = gym.make_vec(IDS[0], 4, workers=2)
    info = envs.reset(seed=0)[1]
    os.kill(envs._episodes.batch.pool.workers[1].process.pid, signal.SIGKILL)
    with pytest.raises(RuntimeError, match="has died of SIGKILL"):
        envs.step(info["expert_action"])
    envs.close()


def test_an_error_in_a_worker_is_one_line_and_keeps_its_traceback():
    envs = gym.make_vec(IDS[0], 2, workers=2)
    with pytest.raises(RuntimeError) as failure:
        envs.reset(options={"position": [None, "no\0path"]})
    assert str(failure.value).startswith("a worker process failed: ValueError") and "\n" not in str(failure.value)
    assert "in reset" in failure.value.__notes__[0]
    assert envs.reset(seed=0)[1]["turn"].tolist() == [0, 0]
    envs.close()


@pytest.mark.parametrize("steps", [0, 2.5, "3"])
def test_a_bad_step_limit_is_named(steps):
    with pytest.raises(ValueError, match="max_episode_steps is a whole number"):
        gym.make_vec(IDS[0], 2, max_episode_steps=steps)


@pytest.mark.parametrize("workers", [1, 2])
@pytest.mark.parametrize(("bot", "cause"), [("Clumsy", "ZeroDivisionError"), ("OutOfSpace", "outside Discrete")])
def test_a_failing_bot_is_named(workers, bot, cause):
    envs = gym.make_vec(IDS[0], 2, workers=workers, opponent=f"sample_bots:{bot}", seat=1)
    with pytest.raises(BotError, match=f"bot sample_bots:{bot} failed.*{cause}"):
        envs.reset(seed=0)
    envs.close()
