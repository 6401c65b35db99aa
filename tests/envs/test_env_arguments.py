"""The arguments and the infos that every form shares."""

import copy
from functools import partial

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from pettingzoo.test import api_test
from pettingzoo.utils.wrappers import TerminateIllegalWrapper
from positions import IDS, same
from stable_baselines3.common.evaluation import evaluate_policy
from stable_baselines3.common.vec_env import VecNormalize

import hegemon
from hegemon.envs.core.infos import CAUSES

STRATEGY, ORDERS, EMPIRE, COMMAND = IDS
DEAL = ("opponent", "game", "game_seed", "seat")
SB3S_OWN = ("terminal_observation", "TimeLimit.truncated", "episode", "is_success")


# Each form follows the expert through one episode, and yields the observation, whether it is the last, and the info.
def single(env_id, **arguments):
    env = gym.make(env_id, **arguments).unwrapped
    (observation, info), over = env.reset(seed=1), False
    while True:
        assert observation in env.observation_space and env.state() in env.state_space
        yield observation, over, info
        if over:
            return
        observation, _, over, _, info = env.step(info["expert_action"])


def second_slot(batch):
    return {key: rows[1] for key, rows in batch.items() if key[0] != "_" and batch.get(f"_{key}", (0, True))[1]}


def vector(env_id, **arguments):
    envs = gym.make_vec(env_id, 2, **arguments)
    (observation, info), over = envs.reset(seed=0), [False] * 2
    while not over[1]:
        assert observation in envs.observation_space and envs.state() in envs.state_space
        assert second_slot(envs.state()) in envs.single_state_space
        yield second_slot(observation), False, second_slot(info)
        observation, _, over, _, info = envs.step(info["expert_action"])
    envs.close()
    if "final_info" in info:
        yield info["final_obs"][1], True, second_slot(info["final_info"])
    else:
        yield second_slot(observation), True, second_slot(info)


def sb3(env_id, **arguments):
    envs = hegemon.make_sb3_env(env_id, 1, seed=1, **arguments)
    observation, (info,), over = envs.reset(), envs.reset_infos, False
    while not over:
        assert envs.env_method("state")[0] in envs.state_space
        yield {key: rows[0] for key, rows in observation.items()}, False, info
        observation, _, (over,), (info,) = envs.step(np.array([info["expert_action"]]))
    assert info["terminal_observation"] in envs.observation_space and info["is_success"] == (
        info["outcome"] in ("win", 1)
    )
    yield info["terminal_observation"], True, {key: value for key, value in info.items() if key not in SB3S_OWN}


def pettingzoo(env_id, opponent, seat, **arguments):
    assert seat == 1
    env = hegemon.make_aec_env(env_id, players=[opponent, "agent"], **arguments)
    env.reset(seed=1)
    for agent in env.agent_iter():
        observation, _, over, _, info = env.last()
        assert observation in env.observation_space(agent) and env.state() in env.state_space
        yield observation, over, info
        env.step(None if over else info["expert_action"])


FORMS = {
    "single": single,
    "vector": vector,
    "workers": partial(vector, workers=2, autoreset_mode=AutoresetMode.SAME_STEP),
    "sb3": sb3,
    "pettingzoo": pettingzoo,
}
every_form = pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
every_id = pytest.mark.parametrize("env_id", IDS)
every_form_and_id = pytest.mark.parametrize(  # workers are slow to start, and test_vectors.py tries them with each id
    ("form", "env_id"),
    [
        pytest.param(form, env_id, id=f"{name}-{env_id}")
        for name, form in FORMS.items()
        for env_id in ([COMMAND] if name == "workers" else IDS)
    ],
)
SHORT = {"max_turns": 12, "opponent": "idle", "seat": 1}


@every_form_and_id
def test_the_mask_joins_the_observation_and_nothing_else_changes(form, env_id):
    for (masked, _, info), (plain, _, _) in zip(
        form(env_id, mask_in_observation=True, **SHORT), form(env_id, **SHORT), strict=True
    ):
        assert masked["action_mask"].dtype == np.int8 and not np.shares_memory(
            masked["action_mask"], info["action_mask"]
        )
        assert same(masked, plain | {"action_mask": info["action_mask"]}) and "action_mask" not in plain


@every_form_and_id
def test_numeric_infos_always_have_the_same_keys_and_say_the_same(form, env_id):
    numeric = [info for *_, info in form(env_id, info="numeric", **SHORT)]
    *_, (_, _, words) = form(env_id, **SHORT)
    for info in numeric:
        assert info.keys() == words.keys()
        for key, value in info.items():
            assert value.dtype == (np.int8 if key == "action_mask" else np.int64)
            assert np.shape(value) == np.shape(words[key])
        assert [info[key] for key in DEAL] == [0, 0, words["game_seed"], 1]
    *before, last = numeric
    assert not any(info["cause"] or info["outcome"] for info in before)
    assert (words["outcome"], last["outcome"]) == ("win", 1) and CAUSES[last["cause"]] == words["cause"] == "score"
    assert (last["score"], last["checksum"]) == (words["score"], int(words["checksum"], 16) % 2**63)


@every_form
def test_the_last_info_says_how_to_play_the_game_again(form):
    *_, (_, _, last) = form(STRATEGY, game="islands", max_turns=8, opponent="skirmish-rush", seat=1)
    assert (last["opponent"], last["game"]) == ("skirmish-rush", "islands")
    env = gym.make(STRATEGY, game=last["game"], opponent=last["opponent"], max_turns=8)
    _, info = env.reset(options={"game_seed": last["game_seed"], "seat": last["seat"]})
    for _ in range(8):
        info = env.step(info["expert_action"])[4]
    assert info["checksum"] == last["checksum"]


@pytest.mark.parametrize("workers", [1, 2])
def test_the_opponent_reported_is_the_one_that_was_played(workers):
    def rivals_of_games(**arguments):
        envs = hegemon.make_sb3_env(STRATEGY, 8, seed=0, workers=workers, max_turns=1, **arguments)
        envs.reset()
        envs.set_opponent(["idle", "skirmish-rush"])
        games = [[info["opponent"] for info in envs.step(np.zeros((8, 24), int))[3]] for _ in range(2)]
        envs.close()
        return games

    under_way, drawn = rivals_of_games()
    assert set(under_way) == {"classic"} and set(drawn) == {"idle", "skirmish-rush"}
    assert rivals_of_games(info="numeric")[1] == [int(name == "skirmish-rush") for name in drawn]


def test_rivals_that_differ_are_all_named_and_allies_are_not():
    for info, expected in ((None, "idle + random"), ("numeric", -1)):
        players = ["agent", "idle", "random", "classic"]
        game = {"players": 4, "alliances": [[0, 3]], "max_turns": 1}
        env = hegemon.make_aec_env(STRATEGY, game=game, players=players, info=info)
        env.reset(seed=0)
        env.step(np.zeros(24, int))
        assert env.last()[4]["opponent"] == expected


@every_id
def test_every_action_space_samples_with_the_mask_as_it_is_given(env_id):
    env, envs = gym.make(env_id), gym.make_vec(env_id, 3)
    vec_env, aec = hegemon.make_sb3_env(env_id, seed=0), hegemon.make_aec_env(env_id)
    vec_env.reset(), aec.reset(seed=0)
    masks = envs.reset(seed=0)[1]["action_mask"]
    assert envs.action_space == batch_space(envs.single_action_space, 3)
    offsets = np.cumsum([0, *map(len, envs.action_names.values())])[:-1]
    for space, mask in (
        (env.action_space, env.reset(seed=0)[1]["action_mask"]),
        (envs.action_space, masks),
        (envs.single_action_space, masks[0]),
        (vec_env.action_space, vec_env.reset_infos[0]["action_mask"]),
        (aec.action_space("player_0"), aec.last()[4]["action_mask"]),
    ):
        space.seed(0)
        twin, rows = copy.deepcopy(space), np.atleast_2d(mask)
        drawn = [space.sample(mask) for _ in range(20)]
        for action in drawn:
            assert action in space and np.take_along_axis(rows, action.reshape(len(rows), -1) + offsets, 1).all()
        assert len(np.unique(drawn, axis=0)) > 1 and np.array_equal(twin.sample(mask), drawn[0])


def turn_reward(previous, observation, info):
    return float(previous["empire"][0] - observation["empire"][0] + info["turn"])


@pytest.mark.parametrize(("env_id", "limit"), [(STRATEGY, 3), (STRATEGY, 6), (EMPIRE, 5)])  # 6 is also the last turn
@pytest.mark.parametrize(("workers", "reward"), [(1, "shaped"), (2, turn_reward)])
@pytest.mark.parametrize("mode", [AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP])
def test_a_step_limit_acts_as_gymnasiums_own(env_id, limit, workers, reward, mode):
    arguments = {"max_turns": 6, "max_episode_steps": limit, "reward": reward, "info": "numeric"}
    arguments |= {"gamma": 0.9} if reward == "shaped" else {}
    ours = gym.make_vec(env_id, 2, workers=workers, autoreset_mode=mode, **arguments)
    theirs = gym.make_vec(env_id, 2, vectorization_mode="sync", vector_kwargs={"autoreset_mode": mode}, **arguments)
    got, expected, cuts = ours.reset(seed=[0, 1]), theirs.reset(seed=0), 0
    for _ in range(15):
        got, expected = (envs.step(got[-1]["expert_action"]) for envs in (ours, theirs))
        assert data_equivalence(got, expected, exact=True)
        cuts += got[3].sum()
    assert cuts >= 4
    ours.close()


def test_a_step_limit_in_the_sb3_and_pettingzoo_forms():
    def single_return(seed):
        env = gym.make(STRATEGY, max_episode_steps=3)
        env.reset(options={"game_seed": seed, "seat": 0})
        steps = [env.step(keep) for _ in range(3)]
        return steps[-1][0], sum(step[1] for step in steps)

    keep = np.zeros(24, int)
    seed = next(seed for seed in range(1, 20) if single_return(seed)[1])  # on some maps so few steps earn nothing
    last, total = single_return(seed)
    envs = hegemon.make_sb3_env(STRATEGY, max_episode_steps=3)
    envs.set_options({"game_seed": seed, "seat": 0})
    envs.reset()
    *early, (_, _, (done,), (info,)) = (envs.step(keep[None]) for _ in range(3))
    assert done and not any(step[2][0] for step in early) and info["TimeLimit.truncated"] and "outcome" not in info
    assert same(info["terminal_observation"], last) and info["episode"]["r"] == pytest.approx(total) != 0
    assert (info["opponent"], info["game_seed"]) == ("classic", seed)

    aec = hegemon.make_aec_env(STRATEGY, max_episode_steps=3)
    aec.reset(options={"game_seed": seed})
    seen = {agent: [] for agent in aec.agents}
    for agent in aec.agent_iter(20):
        seen[agent].append(aec.last()[1:4])
        aec.step(None if aec.truncations[agent] else keep)
    for steps in seen.values():
        assert [step[1:] for step in steps] == [(False, False)] * 3 + [(False, True)]
    assert sum(step[0] for step in seen["player_0"]) == pytest.approx(total)


def test_sb3s_evaluation_reports_the_games_own_return_under_a_wrapper():
    class Waits:
        def predict(self, observation, **_):
            return np.zeros(1, int), None

    def returns(wrap):
        envs = hegemon.make_sb3_env(ORDERS, seed=0, game="siege", max_turns=4, reward="outcome")
        return evaluate_policy(Waits(), wrap(envs), n_eval_episodes=3, return_episode_rewards=True)[0]

    assert returns(VecNormalize) == returns(lambda envs: envs) == [-1, -1, -1]


@every_id
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_the_libraries_checks_pass_with_the_new_arguments(env_id):
    arguments = {"mask_in_observation": True, "info": "numeric", "max_turns": 6}
    check_env(gym.make(env_id, **arguments).unwrapped, skip_render_check=True)
    api_test(hegemon.make_aec_env(env_id, max_episode_steps=4, **arguments), num_cycles=20)


def test_pettingzoos_wrapper_finds_the_mask():
    env = TerminateIllegalWrapper(hegemon.make_aec_env(ORDERS, mask_in_observation=True), illegal_reward=-1)
    env.reset(seed=0)
    observation = env.last()[0]
    assert same(observation, observation["observation"] | {"action_mask": env.last()[4]["action_mask"]})
    assert observation["observation"] in env.state_space  # as Tianshou's PettingZooEnv reads it
    env.step(int(observation["action_mask"].argmin()))
    assert env.rewards["player_0"] == -1 and env.terminations["player_0"]
