"""What training may know beyond the observations: the lead, the points, and the critic that reads the true state."""

from pathlib import Path

import numpy as np
import pytest
import torch
from positions import IDS, board, item, town
from tiny_recipes import tiny

from hegemon.agents.runs.checkpoints import read_tensors
from hegemon.baselines.planner.value import WON, value_of
from hegemon.configs.plans import shipped_playbook
from hegemon.configs.recipes import Recipe
from hegemon.sim.mechanics.research import research_cost
from hegemon.training import trainer
from hegemon.training.collecting.critic import Critic, CriticLearner
from hegemon.training.collecting.games import TrainingGames
from hegemon.training.collecting.mixture import Mixture
from hegemon.training.collecting.points import points_in_the_making
from hegemon.training.collecting.standings import FACTS
from hegemon.training.planning import games_of


def dealt(**keys):
    recipe = Recipe(env=IDS[3], steps=1, reward="outcome", imitation={"share": 1}, **keys)
    games = TrainingGames(recipe, Mixture(recipe, games_of(recipe)).kinds, [0])
    games.reset([0])
    return games


def one_game(**keys):
    """The sum of its rewards, and `planner`'s value of it at its first decision and at its end."""
    games = dealt(**keys)
    game, seat, weights = games.matches[0].game, int(games.seats[0]), shipped_playbook().weights
    first, paid = value_of(game, seat, weights), 0
    while not game.is_over():
        paid += games.step(games.labels(), np.zeros(1))[0][0]
    return paid, first / WON, value_of(game, seat, weights) / WON


def test_the_lead_bonus_pays_what_the_lead_has_grown_over_the_game():
    keys = {"game": "ages", "max_turns": 30, "opponents": ["idle"]}
    paid, first, last = one_game(lead_bonus=3, **keys)
    assert last > first + 0.3 and paid == pytest.approx(1 + 3 * (last - first))
    assert one_game(critic="state", **keys)[0] == 1


def test_in_a_game_with_a_goal_there_is_no_lead():
    assert one_game(game="settle", lead_bonus=3)[0] == 1


def test_a_wonder_or_advance_that_is_half_made_counts_for_half_its_points_and_only_once():
    game = board("g g g g g g g g g g g g g g g g")
    player, cities = game.players[0], [town(game, 0, x) for x in (1, 6, 11)]
    player.score, player.bulbs = 7, 0
    for city, name, share in zip(cities, ["Pyramids", "Pyramids", "Temple"], [0.5, 0.25, 0.5], strict=True):
        city.item, city.shield_store = item(name), int(share * game.rules.item_cost(item(name)))
    assert points_in_the_making(game, [0]) == 7 + 20 / 2
    cities[0].item, player.bulbs = item("Temple"), 5 * research_cost(game, player)
    assert points_in_the_making(game, [0]) == 7 + 20 / 4 + 1
    assert points_in_the_making(game, [0, 1]) == (13 + points_in_the_making(game, [1])) / 2


@pytest.mark.parametrize("preset", ["ages", "alliance"])
def test_the_points_bonus_pays_what_the_side_has_gained_and_each_step_has_its_cost(preset):
    games = dealt(game=preset, opponents=["idle"], points_bonus=2, step_cost=0.25)
    match, paid, steps = games.matches[0], 0, 0
    side = match.spec.side_of(int(games.seats[0]))
    first = points_in_the_making(match.game, side)
    while match.game.turn < 20:
        paid, steps = paid + games.step(games.labels(), np.zeros(1))[0][0], steps + 1
    gain = points_in_the_making(match.game, side) - first
    assert gain > 1 and paid == pytest.approx(2 * gain - 0.25 * steps)


def test_the_critic_learns_what_the_policy_cannot_see_and_where_it_will_be_far_out():
    """The policy's value is half of the truth, and fact 0 the rest. Fact 1 says whether luck is small or large."""
    torch.manual_seed(0)
    stream, learner = np.random.default_rng(0), CriticLearner(Critic())
    for _ in range(40):
        states = np.zeros((2048, FACTS + 1), np.float32)
        states[:, [0, -1]], states[:, 1] = stream.normal(size=(2048, 2)), stream.integers(2, size=2048)
        truth, is_wild = states[:, 0] + states[:, -1], states[:, 1] == 1
        learner.update(states, np.float32(truth + stream.normal(size=2048) * np.where(is_wild, 1, 0.25)), stream)
    errors, spreads = (
        learner.critic(torch.from_numpy(states))[0].detach().numpy() - truth,
        learner.critic.spreads(states),
    )
    assert errors.std() < 0.2 < (states[:, -1] - truth).std() / 4
    assert spreads[is_wild].mean() / spreads[~is_wild].mean() == pytest.approx(4, rel=0.25)


def test_the_critic_is_resumed_and_is_no_part_of_the_policy(cli, monkeypatch):
    cli("train", tiny(critic="state"), "--out", "run")
    before = read_tensors(Path("run/resume.safetensors"))
    assert before["critic/correction.2.weight"].any()
    assert not any("correction" in name for name in read_tensors(Path("run/policy.safetensors")))
    monkeypatch.setattr(trainer.Trainer, "_learn", lambda *_: None)
    cli("train", "tiny.yaml", "--out", "run", "--resume", "--steps", 320)
    after = read_tensors(Path("run/resume.safetensors"))
    assert [name for name in before if not torch.equal(before[name], after[name])] == ["progress"]
