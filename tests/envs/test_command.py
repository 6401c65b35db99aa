"""What is particular to Command. The checks that every id passes are with the other environments'."""

import collections
import os
import subprocess
import sys

import gymnasium as gym
import numpy as np
import pytest
import torch
from episodes import follow_expert, game_of
from positions import IDS, MELEE, OLDER_IDS, played
from sample_games import SPACE_RACE
from sb3_contrib import MaskablePPO

import hegemon
from hegemon.configs.games import shared_grid
from hegemon.observations.keys.blocks import draw_fog_map, draw_nearby
from hegemon.observations.layout import Layout
from hegemon.sim.checksum import checksum
from hegemon.staff.choices.choice import PURPOSE_NAMES

COMMAND = IDS[3]


def decisions(steps, **arguments):
    env = gym.make(COMMAND, **arguments).unwrapped
    observation, info = env.reset(seed=0)
    for _ in range(steps):
        yield env, observation, info
        observation, _, over, _, info = env.step(info["expert_action"])
        if over:
            observation, info = env.reset()


def column(env, observation, key, name):
    return observation[key][..., env.observation_names[key].index(name)]


def test_no_shape_depends_on_the_map():
    spaces = [gym.make(COMMAND, game=game).observation_space for game in ("duel", "world", "siege", MELEE)]
    assert all(space == spaces[0] for space in spaces)


@pytest.mark.parametrize("game", ["duel", "modern"])
def test_the_rows_are_the_choices_and_there_are_always_two_or_more(game):
    for env, observation, info in decisions(400, game=game):
        rows = game_of(env).brains[game_of(env).studied].docket.rows
        assert np.array_equal(column(env, observation, "choices", "offered"), info["action_mask"])
        assert info["action_mask"].sum() == len(rows) >= 2 and not observation["choices"][len(rows) :].any()
        for place, choice in enumerate(rows):
            assert column(env, observation, "choices", f"purpose:{PURPOSE_NAMES[choice.purpose]}")[place] == 1
            assert column(env, observation, "choices", "odds")[place] == pytest.approx(choice.odds / 100, abs=0.005)


def test_the_order_of_the_rows_does_not_give_away_marshals_pick():
    """They are sorted by what they are, whatever their facts. The best guess from a list's length is mostly wrong."""
    picks = collections.defaultdict(collections.Counter)
    for env, _, info in decisions(4000, game=["duel", "islands"], max_turns=120):
        keys = [(row.purpose, row.option, row.tile) for row in game_of(env).brains[game_of(env).studied].docket.rows]
        assert keys == sorted(keys)
        picks[len(keys)][info["expert_action"]] += 1
    assert sum(max(counts.values()) for counts in picks.values()) < 0.6 * 4000


def test_turning_pages_reaches_every_item_and_comes_to_an_end():
    env = gym.make(COMMAND, game={"base": "duel", "seats": [{"advances": "all", "cities": [{}]}] * 2}).unwrapped
    observation = env.reset(seed=0)[0]
    while not column(env, observation, "subject", "kind:city"):
        observation = env.step(0)[0]
    view, items = env._batch.policy_seats[0].view, set()
    for _ in range(6):
        items |= set(np.rint(255 * column(env, observation, "choices", "option")).astype(int) - 1)
        more = column(env, observation, "choices", "purpose:more")
        if not more.any():
            break
        observation = env.step(int(more.argmax()))[0]
    assert not more.any() and column(env, observation, "subject", "later_page")
    assert items - {-1} == {item for item in range(68) if view.can_build(view.me.cities[0], item)}


def test_a_masked_action_changes_nothing_that_is_in_force():
    env = gym.make(COMMAND, max_turns=9, opponent="idle")
    info = env.reset(seed=0)[1]
    while "outcome" not in info:
        info = env.step(15)[4]
    me = game_of(env).players[game_of(env).studied]
    assert info["illegal_actions"] > 3 and not me.cities and me.units[0].tile == me.start


@pytest.mark.parametrize("shape", [{"width": 17, "height": 13}, {"width": 42, "height": 30, "wrap": True}])
def test_the_window_of_blocks_is_a_cutting_of_the_whole_picture(shape):
    for env, *_ in decisions(300, game={"map": shape}):
        view = env._batch.policy_seats[0].view
        grid, tile = view.grid, view.me.units[-1].tile if view.me.units else view.me.start
        whole = np.reshape(list(draw_fog_map(view)), (-1, grid.blocks_high, grid.blocks_wide))
        whole = np.pad(np.pad(whole, [(0, 0), (0, 0), (2, 2)], "wrap" if grid.wrap else "constant"), [(0,), (2,), (0,)])
        x, y = grid.xs[tile] // 4, grid.ys[tile] // 4
        assert np.array_equal(np.reshape(list(draw_nearby(view, tile)), (-1, 5, 5)), whole[:, y : y + 5, x : x + 5])


@pytest.mark.parametrize("expert", [None, "planner:rollouts=6"])
def test_whoever_advises_the_same_actions_give_the_same_game(expert):
    advised, other = gym.make(COMMAND, max_turns=60), gym.make(COMMAND, max_turns=60, expert=expert)
    info = advised.reset(seed=1)[1]
    assert ("expert_action" in other.reset(seed=1)[1]) == (expert is not None)
    while "outcome" not in info:
        last = other.step(info["expert_action"])[4]
        info = advised.step(info["expert_action"])[4]
    assert last["checksum"] == info["checksum"]


def test_following_the_expert_gives_marshals_game_through_deals_and_a_launch():
    game = SPACE_RACE | {"rules": {"constants": SPACE_RACE["rules"]["constants"] | {"city_defence": 1000}}}
    env = gym.make(COMMAND, game=game, expert="marshal-space", opponent="idle")
    info = env.reset(options={"game_seed": 0, "seat": 0})[1]
    own = played(game, 0, "marshal-space", "idle")
    assert follow_expert(env, info)[2]["checksum"] == checksum(own)
    assert {"offer", "launch"} <= {event.what for event in own.events if event.seat == 0}


def test_following_the_planner_gives_its_game():
    env = gym.make(COMMAND, expert="planner:rollouts=12", max_turns=50)
    info = follow_expert(env, env.reset(options={"game_seed": 3, "seat": 0})[1])[2]
    assert info["checksum"] == checksum(played("duel", 3, "planner:rollouts=12", "classic", max_turns=50))


class First(hegemon.Bot):
    env_id = COMMAND

    def act(self, observation, mask):
        return 0


class Chancer(First):
    def reset(self, seed):
        self.chance = np.random.default_rng(seed)

    def act(self, observation, mask):
        return self.chance.integers(mask.sum())


@pytest.mark.parametrize("bot", [First, Chancer])
def test_the_lists_do_not_play_the_game_for_the_agent(bot, tmp_path):
    result = hegemon.evaluate(bot, maps=10, out=tmp_path / "result")
    assert result["score"] < 0.2 and result["conditions"][0]["masked_share"] == 0
    assert list((tmp_path / "result" / "replays").glob("*.html"))


def test_the_network_scores_a_choice_alike_in_any_row():
    layout = Layout(COMMAND, shared_grid(16, 12, False))
    policy = hegemon.CommandPolicy(layout.observation_space(), layout.action_space(), lambda _: 0.0, width=16)
    *_, (_, observation, info) = decisions(12)
    order = np.append(np.roll(np.arange(count := info["action_mask"].sum()), 1), np.arange(count, 16))
    plain, shuffled = (
        policy.extract_features({key: torch.tensor(value)[None] for key, value in each.items()})[0].detach().numpy()
        for each in (observation, observation | {"choices": observation["choices"][order]})
    )
    assert np.ptp(plain[:count]) > 1e-4
    assert np.allclose(plain[order], shuffled[:16], atol=1e-6) and plain[16] == pytest.approx(shuffled[16])


@pytest.mark.parametrize("env_id", [COMMAND, OLDER_IDS[1]])
def test_stock_maskable_ppo_trains_it_and_its_file_plays_on_any_map(tmp_path, env_id):
    model = MaskablePPO(hegemon.CommandPolicy, hegemon.make_sb3_env(env_id, 4, seed=0), n_steps=32, n_epochs=1)
    before = {name: weights.clone() for name, weights in model.policy.named_parameters() if ".venture." not in name}
    model.learn(256).save(tmp_path / "model.zip")
    after = MaskablePPO.load(tmp_path / "model.zip").policy.state_dict()
    assert not any(torch.equal(weights, after[name]) for name, weights in before.items())
    assert hegemon.evaluate(tmp_path / "model.zip", game="islands", maps=1, max_turns=10)["games"] == 2
    with pytest.raises(ValueError, match="Command-v0"):
        MaskablePPO(hegemon.CommandPolicy, hegemon.make_sb3_env(IDS[1], 1))


def test_the_single_file_ppo_runs_without_our_training_code(request, tmp_path):
    script = request.config.rootpath / "examples" / "ppo_command.py"
    assert "hegemon." not in script.read_text().replace("hegemon.Bot", "").replace("hegemon.evaluate", "")
    options = ["--minutes", "0.02", "--num-envs", "8", "--num-steps", "32", "--maps", "2"]
    done = subprocess.run(
        [sys.executable, script, *options], cwd=tmp_path, capture_output=True, text=True, env=os.environ
    )
    assert done.stdout.splitlines()[-1].startswith("Score against classic"), done.stderr
