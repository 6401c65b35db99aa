import copy
from functools import partial

import gymnasium as gym
import numpy as np
import pytest
from episodes import follow_expert
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test, render_test, seed_test
from positions import EXPERTS, IDS, played, same

import hegemon
from hegemon.sim.checksum import checksum

every_id = pytest.mark.parametrize("env_id", IDS)


def play_experts(env, override=lambda agent: None):
    returns, endings = dict.fromkeys(env.possible_agents, 0.0), {}
    for agent in env.agent_iter():
        _, reward, done, _, info = env.last()
        returns[agent] += reward
        if done:
            endings[agent] = info
        env.step(None if done else override(agent) or info["expert_action"])
    return returns, endings


@every_id
@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(
    "arguments",
    [
        {},
        {"game": "alliance", "players": ["agent", "skirmish", "agent", "agent"]},
        {"game": "world"},
        {"game": "siege"},
    ],
    ids=["duel", "alliance", "world", "siege"],
)
def test_pettingzoos_checks(env_id, arguments):
    api_test(hegemon.make_aec_env(env_id, max_turns=12, **arguments), num_cycles=60)
    seed_test(lambda: hegemon.make_aec_env(env_id, max_turns=12, **arguments), num_cycles=30)


@every_id
def test_a_seats_return_equals_its_single_agent_return(env_id):
    arguments = {"max_turns": 70, "gamma": 0.99}
    both = hegemon.make_aec_env(env_id, **arguments)
    both.reset(options={"game_seed": 4})
    fork, drifter = copy.deepcopy(both), copy.deepcopy(both)
    drifter.reseed(1)
    returns, endings = play_experts(both)
    assert play_experts(fork)[0] == returns
    assert play_experts(drifter)[1]["player_0"]["checksum"] != endings["player_0"]["checksum"]
    for seat in (0, 1):
        single = gym.make(env_id, opponent=EXPERTS[env_id], **arguments)
        _, total, info = follow_expert(single, single.reset(options={"game_seed": 4, "seat": seat})[1])
        assert returns[f"player_{seat}"] == pytest.approx(total)
        assert (
            endings[f"player_{seat}"]["checksum"]
            == info["checksum"]
            == checksum(played("duel", 4, EXPERTS[env_id], max_turns=70))
        )


@pytest.mark.parametrize(("alliances", "last_turn"), [([], 0), ([[0, 1]], 20)])
def test_an_eliminated_agent_leaves_at_once_unless_an_ally_may_still_win_for_it(alliances, last_turn):
    env = hegemon.make_aec_env(IDS[1], game={"players": 3, "alliances": alliances}, max_turns=20, reward="outcome")
    env.reset(seed=0)
    disband = env.action_names["action"].index("disband")
    returns, endings = play_experts(env, lambda agent: disband if agent == "player_0" else None)
    assert (endings["player_0"]["turn"], endings["player_1"]["turn"]) == (last_turn, 20)
    assert returns["player_0"] == (returns["player_1"] if alliances else -1)


def test_pettingzoos_check_of_rendering(capsys):
    render_test(partial(hegemon.make_aec_env, IDS[0]))
    assert "Turn 1\n" in capsys.readouterr().out


@pytest.mark.parametrize("option", ["gameseed", "seat"])
def test_an_option_that_would_do_nothing_is_refused(option):
    with pytest.raises(ValueError, match=f"unknown reset option '{option}': there are 'game_seed' and 'position'"):
        hegemon.make_aec_env(IDS[0]).reset(options={option: 1})


def test_allies_are_named_among_the_players():
    with pytest.raises(ValueError, match="takes no 'ally': give players="):
        hegemon.make_aec_env(IDS[0], game="alliance", ally="classic")


@pytest.mark.parametrize("reward", ["growth", "shaped"])
def test_every_seat_of_a_side_is_paid_what_one_agent_would_be_for_all_of_them(reward):
    arguments = {"game": "alliance", "max_turns": 25, "reward": reward}
    env = hegemon.make_aec_env(IDS[3], **arguments)
    env.reset(options={"game_seed": 4})
    returns, single = play_experts(env)[0], gym.make(IDS[3], opponent="marshal", **arguments)
    for seat, agent in enumerate(env.possible_agents):
        total = follow_expert(single, single.reset(options={"game_seed": 4, "seat": seat})[1])[1]
        assert returns[agent] == pytest.approx(total) and total


@every_id
@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize(
    "arguments",
    [
        {"mask_in_observation": True, "max_episode_steps": 4},
        {"game": "alliance", "players": ["agent", "skirmish", "agent", "agent"], "info": "numeric"},
    ],
    ids=["duel", "alliance"],
)
def test_pettingzoos_checks_of_the_parallel_form(env_id, arguments):
    parallel_api_test(hegemon.make_parallel_env(env_id, max_turns=5, **arguments))
    parallel_seed_test(lambda: hegemon.make_parallel_env(env_id, max_turns=5, **arguments), num_cycles=5)


def test_the_parallel_form_plays_the_turn_based_game_whatever_those_do_who_are_not_asked():
    arguments = {"game": {"players": 3}, "max_turns": 12, "mask_in_observation": True}
    env, turns = hegemon.make_parallel_env(IDS[1], **arguments), hegemon.make_aec_env(IDS[1], **arguments)
    disband = env.action_names["action"].index("disband")
    turns.reset(seed=0)
    expected, endings = play_experts(turns, lambda agent: disband if agent == "player_0" else None)

    observations, infos = env.reset(seed=0)
    returns, last_turns = dict.fromkeys(env.agents, 0.0), {}
    while env.agents:
        (asked,) = [agent for agent in env.agents if infos[agent]["asked"]]
        for agent in set(env.agents) - {asked}:
            masks = observations[agent]["action_mask"], infos[agent]["action_mask"]
            assert [list(np.flatnonzero(mask)) for mask in masks] == [[0], [0]]
            assert infos[agent]["expert_action"] == infos[agent]["turns_elapsed"] == 0
        actions = dict.fromkeys(env.agents, disband)
        actions[asked] = disband if asked == "player_0" else infos[asked]["expert_action"]
        observations, rewards, terminations, _, infos = env.step(actions)
        for agent, reward in rewards.items():
            returns[agent] += reward
            if terminations[agent]:
                last_turns[agent] = infos[agent]["turn"]
                assert same(infos[agent], endings[agent] | {"asked": 0})
    assert returns == pytest.approx(expected)
    assert last_turns == {"player_0": 0, "player_1": 12, "player_2": 12}


def test_the_parallel_form_needs_a_game_and_the_action_of_the_agent_that_is_asked():
    env = hegemon.make_parallel_env(IDS[3])
    with pytest.raises(RuntimeError, match=r"call reset\(\)"):
        env.step({})
    env.reset(seed=0)
    with pytest.raises(ValueError, match="player_0 is asked, and there is no action for it"):
        env.step({"player_1": 0})
    assert env.step({"player_0": 0})[1].keys() == {"player_0", "player_1"}
