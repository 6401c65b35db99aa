"""`ally=` in the environments."""

import copy

import gymnasium as gym
import numpy as np
import pytest
from episodes import follow_expert, game_of
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode
from positions import EXPERTS, IDS, random_legal, same

import hegemon
from hegemon.arena.measuring import plan_contest
from hegemon.configs.games import load_game
from hegemon.observations.potential import SCALE, potential
from hegemon.play.match import play_on
from hegemon.sim.checksum import checksum

STRATEGY, ORDERS = IDS[:2]
PAIR = {"base": "duel", "players": 3, "alliances": [[0, 2]]}
every_id = pytest.mark.parametrize("env_id", IDS)


def contests_checksum(player, rival, ally, game):
    match = plan_contest("evaluate", load_game(game), [player], rival, 0, 1, False, ally).deal(0, 3, 0)
    play_on([match])
    return checksum(match.game)


def steps_of(env, info, choose=lambda info: info["expert_action"]):
    while "outcome" not in info:
        observation, reward, _, _, info = env.step(choose(info))
        yield observation, reward, info


@every_id
@pytest.mark.parametrize(("ally", "seat"), [("self", 0), ("self", 2), ("skirmish", 0)])
def test_following_the_expert_gives_the_game_of_a_contest(env_id, ally, seat):
    game = PAIR | {"max_turns": 30}
    env = gym.make(env_id, game=game, opponent="classic", **({} if ally == "self" else {"ally": ally}))
    info = follow_expert(env, env.reset(options={"game_seed": 3, "seat": seat})[1])[2]
    assert (info["seat"], info["checksum"]) == (seat, contests_checksum(EXPERTS[env_id], "classic", ally, game))


def test_a_policy_as_the_expert_has_a_memory_for_each_seat():
    game, bot = PAIR | {"max_turns": 30}, "sample_bots:Wanderer"
    env = gym.make(ORDERS, game=game, opponent="classic", expert=bot)
    info = follow_expert(env, env.reset(options={"game_seed": 3, "seat": 0})[1])[2]
    assert info["checksum"] == contests_checksum(bot, "classic", "self", game)


@pytest.mark.parametrize(
    ("ally", "seats", "elapsed"), [("self", [0, 2] * 3, [0, 1] * 3), ("classic", [2] * 3, [1] * 3)]
)
def test_info_says_which_seat_is_asked_and_counts_each_turn_once(ally, seats, elapsed):
    env = gym.make(STRATEGY, game=PAIR, ally=ally, max_turns=3)
    first = env.reset(seed=0, options={"seat": 2})[1]
    infos = [info for *_, info in steps_of(env, first)]
    assert [info["seat"] for info in (first, *infos)] == [*seats, 2]
    assert [info["turns_elapsed"] for info in infos] == elapsed


def test_the_state_and_the_picture_are_those_of_the_seat_that_is_asked():
    arguments = {"game": PAIR, "render_mode": "ansi", "fog": False}
    env = gym.make(STRATEGY, **arguments).unwrapped
    first, info = env.reset(seed=0, options={"seat": 0})
    assert same(first, env.state())
    second = env.step(info["expert_action"])[0]
    assert same(second, env.state()) and not same(first, second)
    env = gym.make(STRATEGY, **arguments | {"fog": True}).unwrapped
    info = env.reset(seed=0, options={"seat": 0})[1]
    assert ";94m" in env.render()
    env.step(info["expert_action"])
    assert ";93m" in env.render()


def test_a_change_of_seat_pays_nothing():
    """Seat 0 founds cities, and seat 2 never does."""
    env = gym.make(ORDERS, game=PAIR, opponent="idle", reward="shaped", max_turns=25)
    info = env.reset(seed=0, options={"seat": 0})[1]
    views = [each.view for each in env.unwrapped._batch.rotations[0].shown.policy_seats]
    level, rest, widest = (
        sum(map(potential, views)) / 2 / SCALE,
        env.unwrapped.action_names["action"].index("sentry"),
        0,
    )
    for _, reward, last in steps_of(env, info, lambda info: rest if info["seat"] == 2 else info["expert_action"]):
        level += reward
        if "outcome" not in last:
            assert level == pytest.approx(sum(map(potential, views)) / 2 / SCALE, abs=1 / SCALE)
            widest = max(widest, potential(views[0]) - potential(views[1]))
    assert widest > 100 and level == pytest.approx({"win": 1, "loss": -1}[last["outcome"]], abs=1 / SCALE)


def test_a_reward_function_compares_a_seat_with_itself():
    calls = []
    env = gym.make(STRATEGY, game=PAIR, max_turns=4, reward=lambda *given: calls.append(given) or 0.0)
    first, info = env.reset(seed=0, options={"seat": 0})
    shown = [first, *(observation for observation, *_ in steps_of(env, info))]
    assert same(calls[0][0], shown[1]), "a seat's first observation has no earlier one"
    assert all(same(previous, earlier) for (previous, *_), earlier in zip(calls[1:], shown[:-2], strict=True))


@pytest.mark.parametrize("doomed", [0, 2])
def test_the_agent_plays_on_when_one_of_its_seats_is_knocked_out(doomed):
    env = gym.make(ORDERS, game=PAIR, opponent="idle", reward="growth", max_turns=20)
    disband = env.unwrapped.action_names["action"].index("disband")
    info = env.reset(seed=0, options={"seat": 0})[1]
    *steps, (_, last_reward, end) = steps_of(
        env, info, lambda info: disband if info["seat"] == doomed else info["expert_action"]
    )
    assert not game_of(env).players[doomed].alive
    assert {info["seat"] for *_, info in steps if info["turn"]} == {2 - doomed}
    assert (end["outcome"], end["turn"], end["seat"]) == ("win", 20, 0)
    assert min(reward for _, reward, _ in steps) >= 0 and 9 < last_reward + sum(step[1] for step in steps) <= 10


def test_masked_actions_are_counted_over_the_side():
    env = gym.make(ORDERS, game=PAIR, max_turns=2)
    steps = list(steps_of(env, env.reset(seed=0, options={"seat": 0})[1], lambda info: info["action_mask"].argmin()))
    assert steps[-1][2]["illegal_actions"] == len(steps) >= 4


@every_id
@pytest.mark.parametrize(("workers", "mode"), [(1, AutoresetMode.NEXT_STEP), (2, AutoresetMode.SAME_STEP)])
def test_a_vector_of_games_with_and_without_allies_equals_single_environments(env_id, workers, mode):
    arguments = {"game": [PAIR, "duel"], "max_turns": 3, "info": "numeric", "reward": "shaped"}
    ours = gym.make_vec(env_id, 3, workers=workers, autoreset_mode=mode, **arguments)
    singles = gym.make_vec(env_id, 3, vectorization_mode="sync", vector_kwargs={"autoreset_mode": mode}, **arguments)
    got, expected, chance, seats = ours.reset(seed=[1, 2, 3]), singles.reset(seed=1), np.random.default_rng(0), set()
    for _ in range(40):
        assert data_equivalence(got, expected, exact=True)
        seats |= set(got[-1]["seat"].tolist())
        actions = random_legal(ours, got[-1]["action_mask"], chance)
        got, expected = ours.step(actions), singles.step(actions)
    assert seats == {0, 1, 2}
    ours.close()


def test_an_episode_that_is_cut_short_ends_with_the_seat_that_is_asked_next():
    envs = hegemon.make_sb3_env(STRATEGY, seed=0, game=PAIR, seat=0, max_episode_steps=3)
    envs.reset()
    infos = [envs.step(np.zeros((1, 24), int))[3][0] for _ in range(3)]
    assert [info["seat"] for info in infos] == [2, 0, 2] and infos[-1]["TimeLimit.truncated"]


@every_id
@pytest.mark.parametrize(
    ("saved", "ally", "seats"), [(None, "self", {0, 2}), ("self", "self", {0, 2}), ("self", "marshal", {0})]
)
def test_a_position_is_played_with_the_environments_ally(env_id, saved, ally, seats, tmp_path):
    seat = hegemon.take_seat(PAIR, ally=saved, max_turns=20)
    seat.play_out("marshal", turns=8)
    seat.save(path := tmp_path / "p.json.gz")
    env = gym.make(env_id, ally=ally)
    info = env.reset(options={"position": path})[1]
    fork = copy.deepcopy(env)
    infos = [info for *_, info in steps_of(env, info)]
    assert {info["seat"] for info in infos} == seats and infos[-1]["illegal_actions"] == 0
    assert follow_expert(fork, info)[2]["checksum"] == infos[-1]["checksum"]
