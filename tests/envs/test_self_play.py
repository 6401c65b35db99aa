"""`opponent="self"`, against the single-agent form, which pays one side and has a script play the other."""

import copy
import runpy
from types import SimpleNamespace

import gymnasium as gym
import numpy as np
import pytest
import torch
from episodes import follow_expert
from gymnasium.utils.env_checker import check_env, data_equivalence
from paths import ROOT
from positions import EXPERTS, IDS, same

import hegemon
from hegemon.envs.single import HegemonEnv
from hegemon.observations.potential import SCALE

STRATEGY, _, EMPIRE, COMMAND = IDS
TRIO = {"base": "duel", "players": 3, "alliances": [[0, 2]], "max_turns": 14}
EXAMPLE = ROOT / "examples" / "ppo_self_play.py"


def episode(env, **options):
    observation, info = env.reset(options=options)
    steps, is_over = [(observation, 0.0, info)], False
    while not is_over:
        observation, reward, terminated, truncated, info = env.step(info["expert_action"])
        steps.append((observation, reward, info))
        is_over = terminated or truncated
    return steps


@pytest.mark.parametrize(
    ("env_id", "reward"), [(STRATEGY, "shaped"), (IDS[1], "outcome"), (EMPIRE, "growth"), (COMMAND, "growth")]
)
def test_each_side_is_shown_and_paid_what_it_would_be_alone(env_id, reward):
    arguments = {"game": TRIO, "reward": reward} | ({"gamma": 0.9} if reward == "shaped" else {})
    *steps, (_, last_reward, last) = episode(gym.make(env_id, opponent="self", **arguments), game_seed=3, seat=1)
    assert (last["seat"], last["opponent"], last["rewards"][1]) == (1, "self", last_reward)
    for side in ([0, 2], [1]):
        alone = gym.make(env_id, opponent=EXPERTS[env_id], **arguments)
        *expected, (_, final_reward, final) = episode(alone, game_seed=3, seat=side[0])
        own = [step for step in steps if step[2]["seat"] in side]
        for (observation, paid, info), (true_observation, true_paid, true_info) in zip(own, expected, strict=True):
            assert same(observation, true_observation) and same({key: info[key] for key in true_info}, true_info)
            assert paid == true_paid and list(info["rewards"]) == [paid * (seat in side) for seat in range(3)]
        assert last["checksum"] == final["checksum"]
        assert list(last["rewards"][side]) == [final_reward] * len(side)
    assert last["rewards"].any()


@pytest.mark.parametrize(
    ("mode", "workers", "limit"), [("NextStep", 1, None), ("SameStep", 2, None), ("SameStep", 1, 9)]
)
def test_a_vectors_slots_are_single_environments(mode, workers, limit):
    arguments = {"game": [TRIO | {"max_turns": 4}, {"base": "duel", "max_turns": 5}], "opponent": ["self", "classic"]}
    arguments |= {"max_episode_steps": limit, "reward": "shaped", "info": "numeric"}
    envs = gym.make_vec(STRATEGY, 3, autoreset_mode=mode, workers=workers, **arguments)
    singles = gym.vector.SyncVectorEnv([lambda: HegemonEnv(STRATEGY, **arguments)] * 3, autoreset_mode=mode)
    info, opponents = envs.reset(seed=[0, 1, 2])[1], set()
    singles.reset(seed=[0, 1, 2])
    for _ in range(40):
        (*step, info), (*expected, true_info) = [each.step(info["expert_action"]) for each in (envs, singles)]
        assert data_equivalence(step, expected) and np.array_equal(info["seat"], true_info["seat"])
        if "final_info" in true_info:  # `rewards` goes with the step's reward, and not with the game that follows
            assert np.array_equal(info["final_info"]["rewards"], true_info["final_info"]["rewards"])
            true_info["rewards"] += true_info["final_info"]["rewards"]
        assert np.array_equal(info["rewards"], true_info["rewards"])
        opponents |= set(info["opponent"])
    envs.close()
    assert opponents >= {0, 1}


def test_an_episode_that_is_cut_short_pays_every_side_what_it_has_grown():
    env = HegemonEnv(STRATEGY, opponent="self", reward="shaped", max_episode_steps=41)
    steps = episode(env, game_seed=3)
    fresh = HegemonEnv(STRATEGY, opponent="self", reward="shaped")
    info, first = fresh.reset(options={"game_seed": 3})[1], fresh._batch.levels[0]
    fresh.step(info["expert_action"])
    grown = [side.potential() / SCALE for side in env._batch.rotations[0].sides]
    returns = sum(info["rewards"] for *_, info in steps)
    assert returns.all() and returns == pytest.approx(np.subtract(grown, [first, fresh._batch.levels[0]]))


def test_gymnasiums_check_and_a_fork():
    env = gym.make(COMMAND, opponent="self", max_turns=6).unwrapped
    check_env(env, skip_render_check=True)
    info = env.step(env.reset(seed=0)[1]["expert_action"])[4]
    fork = copy.deepcopy(env)
    assert data_equivalence(follow_expert(env, info), follow_expert(fork, info))


def test_from_a_position_it_takes_over_the_rivals_too(tmp_path):
    seat = hegemon.take_seat(TRIO, "classic", seed=4, seat=1)
    seat.play_out("classic", 10)
    seat.save(path := tmp_path / "position")
    steps = episode(gym.make(COMMAND, game=TRIO, opponent="self"), position=path)
    assert {info["seat"] for *_, info in steps} == {0, 1, 2}
    assert (steps[-1][2]["seat"], steps[-1][2]["opponent"]) == (1, "self")
    with pytest.raises(ValueError, match=r"has 3 seats.*room for 2"):
        gym.make(COMMAND, opponent="self").reset(options={"position": path})


def test_it_can_be_left_and_taken_up_again():
    env = gym.make(STRATEGY, opponent="self", max_turns=2, seat=0).unwrapped
    for opponent, seats in (("classic", {0}), (" Self", {0, 1})):
        env.set_opponent(opponent)
        assert {info["seat"] for *_, info in episode(env, game_seed=0) if len(info["rewards"]) == 2} == seats


@pytest.mark.parametrize(
    ("call", "reason"),
    [
        (lambda: hegemon.make_sb3_env(COMMAND, opponent=["classic", "self"]), "credit each seat with its rival's"),
        (lambda: hegemon.make_sb3_env(COMMAND).set_opponent("self"), "was made with it"),
        (lambda: gym.make_vec(COMMAND, 2).set_opponent(["self"]), "was made with it"),
        (lambda: gym.make(COMMAND, opponent="self", reward=lambda *_: 0), "make_parallel_env"),
    ],
)
def test_where_its_rewards_would_go_astray_it_is_refused(call, reason):
    with pytest.raises(ValueError, match=reason):
        call()


def test_the_example_credits_each_seat_with_its_own_rewards():
    """One game ends at the fourth step, and seat 1 has won it. The next is left unfinished."""
    seats, turns = torch.tensor([[0, 0, 1, 0, 0, 0]]).T, torch.tensor([[0.0, 0, 0, 1, 0, 0]]).T
    rewards = torch.tensor([[1.0, 0], [0, 0], [2, 0], [0, 8], [4, 0], [0, 0]])[:, None]
    dones, values = torch.arange(6)[:, None] == 3, torch.ones(6, 1)
    advantages_of = runpy.run_path(str(EXAMPLE))["advantages_of"]
    advantages, is_followed = advantages_of(
        SimpleNamespace(gamma=0.5, gae_lambda=1), seats, turns, values, rewards, dones
    )
    assert (advantages + values)[:, 0].tolist() == [1 + 2, 2, 8, 0, 4 + 1, 1]
    assert is_followed[:, 0].tolist() == [True] * 5 + [False]


def test_the_example_runs(tmp_path, monkeypatch, capsys):
    options = "--minutes 0.001 --num-envs 4 --num-steps 16 --workers 1 --maps 1 --game short.yaml"
    monkeypatch.chdir(tmp_path)
    (tmp_path / "short.yaml").write_text("base: duel\nmax_turns: 5\n")
    monkeypatch.setattr("sys.argv", [str(EXAMPLE), *options.split()])
    monkeypatch.setattr("torch.set_num_threads", lambda _: None)
    runpy.run_path(str(EXAMPLE), run_name="__main__")
    scored = [line.partition(":")[0] for line in capsys.readouterr().out.splitlines()[-2:]]
    assert scored == ["Score against its untrained self", "Score against classic"]
