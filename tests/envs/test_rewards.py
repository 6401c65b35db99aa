"""The reward "growth": it pays for getting on, and neither for a loop nor for a delay."""

import itertools

import gymnasium as gym
import numpy as np
import pytest
from positions import IDS, MELEE, random_legal
from sample_games import SPACE_RACE

import hegemon
from hegemon.configs.recipes import Recipe
from hegemon.envs.core.rewards import GROWTH_SCALE
from hegemon.observations.potential import potential

ORDERS, EMPIRE, COMMAND = IDS[1:]


def rewards_of(env, choose, seed=0):
    observation, info = env.reset(options={"game_seed": seed, "seat": 0})
    first, rewards = env.unwrapped._batch.levels[0], []
    while "outcome" not in info:
        observation, reward, *_, info = env.step(choose(observation, info))
        rewards.append(reward)
    return np.array(rewards), first, info


def follow(_, info):
    return info["expert_action"]


def discounted(rewards):
    return np.polyval(rewards[::-1], 0.99)


@pytest.mark.parametrize("env_id", [ORDERS, EMPIRE, COMMAND])
def test_it_is_the_default_wherever_a_turn_has_many_steps(env_id):
    envs = (gym.make(env_id, max_turns=30, **given) for given in ({}, {"reward": "growth"}))
    assert np.array_equal(*(rewards_of(env, follow)[0] for env in envs))
    assert Recipe(env=env_id, steps=1).reward == "growth"


@pytest.mark.parametrize("env_id", [ORDERS, EMPIRE])
def test_by_default_a_lost_game_pays_no_more_for_taking_more_steps(env_id):
    """A unit that waits is asked again, and a sentry is not. Under "shaped" the questions soften the loss."""

    def gain_of_waiting(seed, **given):
        env = gym.make(env_id, game="siege", **given)
        keys = map(env.unwrapped.action_names["action"].index, ("wait", "sentry"))
        (slow, _, slowly), (quick, _, quickly) = (rewards_of(env, lambda *_, key=key: key, seed) for key in keys)
        assert len(slow) > len(quick) and slowly["outcome"] == quickly["outcome"] == "loss"
        return discounted(slow) - discounted(quick)

    for seed in range(3):
        assert gain_of_waiting(seed) <= 0 < gain_of_waiting(seed, reward="shaped")


@pytest.mark.parametrize("env_id", IDS)
def test_no_step_costs_anything_and_no_game_pays_more_than_a_win(env_id):
    game = MELEE | {"alliances": []}
    envs = [gym.make(env_id, game=game, opponent=rival, reward="growth") for rival in ("classic", "idle")]
    chance, outcomes = np.random.default_rng(0), set()
    plays = (follow, lambda _, info: random_legal(envs[0], info["action_mask"], chance))
    for env, seed, choose in itertools.product(envs, range(2), plays):
        rewards, first, info = rewards_of(env, choose, seed)
        whole = GROWTH_SCALE * (1 - first)
        assert rewards.min() >= 0
        assert rewards.sum() == pytest.approx(whole) if info["outcome"] == "win" else rewards.sum() < whole
        outcomes.add(info["outcome"])
    assert outcomes >= {"win", "loss"}


def test_waiting_for_ever_pays_nothing_and_settling_pays_along_the_way():
    env = gym.make(ORDERS, game="settle", reward="growth")
    assert not rewards_of(env, lambda *_: 0)[0].any()
    assert np.count_nonzero(rewards_of(env, follow)[0]) > 5


def test_making_and_disbanding_a_unit_pays_only_the_first_time():
    seats = [{"cities": [{"size": 1}]}, {"cities": [{"size": 2}]}]
    game = {
        "map": {"text": "ddddddd\nd0ddd1d\nddddddd"},
        "seats": seats,
        "rules": {"terrain": {"Desert": {"food": 1, "trade": 0}}},
    }
    env = gym.make(EMPIRE, game=game, opponent="idle", reward="growth", expert=None, max_turns=60)
    names, disbanded = env.unwrapped.action_names["action"], []

    def loop(_, info):
        wishes = [names.index(name) for name in ("disband", "production:Militia")]
        action = next((wish for wish in wishes if info["action_mask"][wish]), info["action_mask"].argmax())
        disbanded.append(action == wishes[0])
        return action

    rewards = rewards_of(env, loop)[0]
    first, _, after_growing, *others = np.flatnonzero(disbanded)  # the city grows once, and that is paid too
    assert len(others) >= 5 and rewards[:first].any() and not rewards[after_growing:-1].any()


@pytest.mark.parametrize("outcome", ["win", "loss"])
def test_putting_off_the_end_with_idle_questions_never_pays(outcome):
    """Reviews that change nothing give the same game in more steps. Under "outcome" that softens a loss."""
    returns = {}
    for reward, stalls in itertools.product(("growth", "outcome"), (False, True)):
        env = gym.make(EMPIRE, reward=reward, max_turns=100, opponent="idle" if outcome == "win" else "marshal")
        names = env.unwrapped.action_names["action"]

        def choose(_, info, stalls=stalls, names=names, env=env):
            me = env.unwrapped._batch.policy_seats[0].view.me
            if stalls and names[info["expert_action"]] == "review:nothing":
                choose.is_stalling = True
                return names.index("review:rates")
            if vars(choose).pop("is_stalling", False):
                return names.index(f"rates:science={me.science_rate},luxury={me.luxury_rate}")
            return info["expert_action"]

        rewards, _, info = rewards_of(env, choose)
        assert info["outcome"] == outcome and info["illegal_actions"] == 0
        returns[reward, stalls] = discounted(rewards)
    assert returns["growth", True] < returns["growth", False]
    assert (returns["outcome", True] > returns["outcome", False]) == (outcome == "loss")


def first_legal(env, info, *wishes):
    """Of the actions whose names begin so, in this order. Otherwise the first that is legal."""
    names, legal = env.unwrapped.action_names["action"], np.flatnonzero(info["action_mask"])
    return next((action for wish in wishes for action in legal if names[action].startswith(wish)), legal[0])


@pytest.mark.parametrize("reward", ["growth", "shaped"])
def test_passing_gold_to_and_fro_by_deals_pays_nothing(reward):
    def play(*wishes):
        env, rewards = hegemon.make_aec_env(EMPIRE, game=SPACE_RACE, max_turns=9, reward=reward, gamma=1), {}
        env.reset(seed=0)
        accepted = 0
        for agent in env.agent_iter():
            _, paid, is_over, _, info = env.last()
            rewards[agent, info["turn"]] = rewards.get((agent, info["turn"]), 0) + paid
            action = None if is_over else first_legal(env, info, *wishes, "production:SS", "stance:peace")
            accepted += not is_over and env.unwrapped.action_names["action"][action] == "answer:yes"
            env.step(action)
        return rewards, accepted

    (dealing, deals), (plain, none) = play("offer:50_gold_for_peace", "answer:yes"), play()
    assert deals > 5 and none == 0 and dealing == pytest.approx(plain)


def test_a_spaceship_pays_more_than_troops_and_its_launch_costs_nothing():
    def play(*wishes):
        env = gym.make(EMPIRE, game=SPACE_RACE, opponent="idle", seat=0).unwrapped
        info, levels = env.reset(seed=0)[1], {}
        while "outcome" not in info:
            view = env._batch.policy_seats[0].view
            levels[view.turn()] = before = potential(view)
            action = first_legal(env, info, *wishes, "fortify")
            info = env.step(action)[4]
            if env.action_names["action"][action] == "launch:yes":
                assert potential(view) >= before
                return levels
        return levels

    racing = play("launch:yes", "production:SS Module", "production:SS Component", "production:SS", "review:cities")
    arming = play("production:Militia")
    assert 3 < max(racing) < max(arming) and racing[max(racing)] > max(arming[turn] for turn in racing)
