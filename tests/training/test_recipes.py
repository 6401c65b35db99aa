"""What the keys of a recipe do, and what a run needs."""

import os
import shutil
from pathlib import Path

import gymnasium as gym
import numpy as np
import pytest
import torch
from paths import FIXTURES
from positions import IDS
from run_folders import RELEASED, weights_of
from tiny_recipes import tiny

import hegemon
from hegemon.agents import SHIPPED
from hegemon.agents.networks.architectures import build_network
from hegemon.agents.runs.playing import TrainedPolicy
from hegemon.agents.runs.record import read_run
from hegemon.configs.games import load_game, load_games
from hegemon.configs.recipe_files import load_recipe
from hegemon.configs.recipes import NetworkForm, Recipe
from hegemon.observations.layout import layout_for
from hegemon.play.players import Contender, classic, find_player
from hegemon.training import trainer, validation
from hegemon.training.collecting import actor, rollouts
from hegemon.training.collecting.games import TrainingGames, slots_by_share
from hegemon.training.collecting.mixture import Mixture

STRATEGY, ORDERS = IDS[:2]
DUEL = load_game("duel").scenario.map.grid
RUN = Path("run")


def games_of(slots=(0,), env=STRATEGY, **keys):
    recipe = Recipe(env=env, steps=1, **keys)
    mixture = Mixture(recipe, load_games(recipe.game, None, None, recipe.max_turns))
    games = TrainingGames(recipe, mixture.kinds, slots)
    games.reset(range(len(slots)))
    return games


def test_the_growth_bonus_pays_each_change_of_the_potential_and_keeps_it_at_the_end():
    def rewards_of(**keys):
        games = games_of(max_turns=25, opponents=["idle"], **keys)
        return np.array([games.step(np.zeros((1, 24), int), np.zeros(1))[0][0] for _ in range(25)])

    shaped = gym.make(STRATEGY, max_turns=25, opponent="idle")  # with gamma 1, it pays each change of the potential
    shaped.reset(seed=0)
    *changes, last = (shaped.step(np.zeros(24, int))[1] for _ in range(25))
    assert sum(changes) > 0.01 and last < 0.99
    assert rewards_of(reward="outcome").tolist() == [0] * 24 + [1]
    assert rewards_of(reward="outcome", growth_bonus=3) == pytest.approx([*(3 * np.array(changes)), 1], abs=1e-6)
    assert rewards_of(reward="shaped", ppo={"gamma": 1}) == pytest.approx([*changes, last], abs=1e-6)


@pytest.mark.parametrize(
    ("env_id", "name", "width"),
    [(STRATEGY, "ppo-strategy", 128), (ORDERS, str(RELEASED / "run"), 8)],
    ids=["shipped", "run"],
)
def test_start_from_gives_the_first_weights(cli, env_id, name, width):
    ppo = {"num_envs": 2, "n_steps": 2, "batch_size": 4, "learning_rate": 1e-6}
    recipe = tiny(env_id, start_from=name, network={"width": width}, steps=4, ppo=ppo, max_turns=3)
    assert cli("train", recipe, "--out", RUN).code == 0
    assert 0 < (weights_of(RUN) - weights_of(SHIPPED / name)).abs().max() < 1e-4
    assert "does not fit the network" in cli("train", tiny(env_id, start_from=name), "--out", "wider").err
    assert f"was trained on {env_id}" in cli("train", tiny(IDS[2], start_from=name), "--out", "other").err


@pytest.mark.parametrize("env_id", IDS[:3])
def test_a_network_that_sees_the_turn_sees_nothing_else(env_id):
    envs, layout = gym.make_vec(env_id, 3), layout_for(env_id, DUEL)
    observation = {key: torch.from_numpy(rows) for key, rows in envs.reset(seed=0)[0].items()}
    torch.manual_seed(0)
    for rows in observation.values():
        rows[1], rows[2] = torch.rand_like(rows[0]), rows[0]
    clock = envs.observation_names["empire"].index("turns_left")
    observation["empire"][:, clock] = torch.tensor([1, 1, 0.5])
    for sees, is_blind in (("turn", True), ("everything", False)):
        first, scrambled, later = build_network(layout, NetworkForm(width=32, sees=sees))(observation)[0]
        assert torch.allclose(first, scrambled, atol=1e-7) == is_blind and not torch.allclose(first, later, atol=1e-7)


def test_in_command_a_network_cannot_be_blind(cli):
    result = cli("train", tiny(IDS[3], network={"sees": "turn"}), "--out", RUN)
    assert result.code == 2 and "must see the choices" in result.err


def test_a_recipes_sees_reaches_the_network_that_is_trained_and_the_one_that_plays(cli):
    for sees in ("turn", "everything"):
        cli("train", tiny(network={"width": 16, "sees": sees}, steps=64), "--out", sees)
        assert find_player(sees).policy.network.clock_only == (sees == "turn")
    assert not torch.equal(weights_of(Path("turn")), weights_of(Path("everything")))


def test_training_and_validation_share_a_draw(cli):
    """After one turn nobody has a point."""
    game = {"players": 4, "seats": [{"cities": [{"size": 1}], "units": [{"unit": "Militia"}]}] * 4}
    cli("train", tiny(game=game, max_turns=1, steps=64, opponents=["idle"]), "--out", RUN)
    progress = read_run(RUN).progress
    assert progress.validation == progress.training == [(64, 0.25)]


@pytest.mark.parametrize("env_id", [STRATEGY, ORDERS])
def test_keeping_only_the_known_blocks_trains_the_same_network(cli, monkeypatch, env_id):
    kept, update = [], trainer.Learner.update
    monkeypatch.setattr(trainer.Learner, "update", lambda *given: kept.extend(given[1].blocks) or update(*given))
    for folder, limit in (("dense", DUEL.blocks), ("sparse", DUEL.blocks - 1)):
        monkeypatch.setattr(rollouts, "MOST_DENSE_BLOCKS", limit)
        cli("train", tiny(env_id, steps=128, checkpoints=1, workers=2), "--out", folder)
    assert len(kept) == 128 and 0 < max(blocks.shape[1] for blocks in kept) < DUEL.blocks / 2
    assert torch.allclose(weights_of(Path("dense")), weights_of(Path("sparse")), atol=1e-6)


def test_validation_holds_fewer_games_at_once_on_a_larger_map(monkeypatch):
    held, play_on, specs = [], validation.play_on, [load_game("duel", max_turns=30)]
    monkeypatch.setattr(validation, "play_on", lambda games: (play_on(games := list(games)), held.append(len(games))))
    contest = find_player("skirmish-rush"), validation.fixtures_for(specs, [[find_player("classic")]], 5)
    together = validation.points_of(*contest)
    monkeypatch.setattr(validation, "TILES_AT_ONCE", 2 * DUEL.tiles)
    assert validation.points_of(*contest) == together and held == [10, 4, 4, 2]


@pytest.mark.skipif(not os.path.isdir("/proc/self/fd"), reason="it counts descriptors as Linux lists them")
def test_sending_networks_to_workers_holds_no_file_descriptors():
    envs = hegemon.make_sb3_env(STRATEGY, 2, workers=2)
    processes = [os.getpid(), *(worker.process.pid for worker in envs._episodes.batch.pool.workers)]
    counts = []
    for _ in range(2):
        envs.reset()
        counts.append([len(os.listdir(f"/proc/{process}/fd")) for process in processes])
        network = build_network(layout_for(STRATEGY, DUEL), NetworkForm(width=8, sees="everything"))
        envs.set_opponent(Contender("self", classic, TrainedPolicy(STRATEGY, network, True, False)))
    envs.close()
    assert counts[1][0] <= counts[0][0] and counts[1][1:] == counts[0][1:]


def test_self_play_and_the_curriculum_reach_the_games(cli, monkeypatch):
    stages, roll_out = [], trainer.Trainer._roll_out

    def spy(trainer):
        settings = trainer.actors.here[0].games.batches[0].settings
        names = [opponent.name.partition("@")[0] for opponent in settings.opponents]
        stages.append((settings.difficulty, names.count("self") / len(names)))
        return roll_out(trainer)

    monkeypatch.setattr(trainer.Trainer, "_roll_out", spy)
    cli("train", tiny(curriculum=[1, 3], self_play=0.25, opponents=["classic", "idle"]), "--out", RUN)
    assert stages == [(1, 0.25), (1, 0.25), (3, 0.25), (3, 0.25)]


@pytest.mark.parametrize(
    ("shares", "counts"), [([1], [8]), ([3, 1], [6, 2]), ([0.5, 0.25, 0.25], [4, 2, 2]), ([1000, 1], [7, 1])]
)
def test_slots_go_by_the_shares_and_no_game_has_none(shares, counts):
    assert np.bincount(slots_by_share(shares, 8)).tolist() == counts


def test_with_shares_each_game_keeps_its_slots_and_its_own_rival(cli):
    listed = [{"base": "duel", "opponent": "idle"}, {"base": "islands", "opponent": "marshal"}]
    games = games_of((0, 0, 1), game=listed, shares=[2, 1], max_turns=2)
    for _ in range(5):
        games.step(np.zeros((3, 24), int), np.zeros(3))
        matches = [match for batch in games.batches.values() for match in batch.matches.values()]
        assert [(match.game.grid.width, *set(match.names) - {"agent"}) for match in matches] == [
            *[(32, "idle")] * 2,
            (40, "marshal"),
        ]
    assert "needs opponents or shares" in cli("train", tiny(game=listed), "--out", RUN).err
    assert "it has 1, for 2" in cli("train", tiny(game=listed, shares=[1]), "--out", RUN).err
    assert cli("train", tiny(game=listed, shares=[2, 1], steps=64), "--out", RUN).code == 0
    assert cli("train", "tiny.yaml", "--out", RUN, "--resume", "--steps", 128).code == 0
    assert cli("train", "tiny.yaml", "--out", "other", "--game", "duel").code == 0


def test_an_episode_that_is_cut_short_is_paid_its_value_and_has_no_score():
    keys = {"game": ["duel"] * 3, "shares": [1] * 3, "cut_after": [2, 3, None], "opponents": ["idle"]}
    games = games_of((0, 1, 2), max_turns=3, reward="outcome", **keys)
    rewards, ends, episodes = zip(
        *(games.step(np.zeros((3, 24), int), np.full(3, 0.25)) for _ in range(3)), strict=True
    )
    assert np.array(ends).tolist() == [[0, 0, 0], [1, 0, 0], [0, 1, 1]]
    assert np.array(rewards).tolist() == [[0, 0, 0], [0.25, 0, 0], [0, 1, 1]]  # the second game ends just in time
    assert [episode.game for ended in episodes for episode in ended] == [2]


@pytest.mark.parametrize("keys", [{"cut_after": [5]}, {"imitation": {"anchor": [1]}}, {"imitation": {"anchor": []}}])
@pytest.mark.parametrize("shares", [[], [1, 1]])
def test_a_list_for_each_game_must_fit_the_shares(cli, keys, shares):
    refusal = cli("train", tiny(game=["duel", "duel"], shares=shares, **keys), "--out", RUN)
    assert refusal.code == 2 and "needs shares, and as many entries" in refusal.err


def test_a_shipped_mixture_gives_way_to_one_game_or_map():
    on_siege, on_a_map = load_recipe("ppo-command", game="siege"), load_recipe("ppo-command", map="mine.txt")
    for stage in map(on_siege.stage, range(3)):
        assert (stage.game, stage.shares, stage.opponents, stage.experts) == ("siege", [], [], ["marshal"])
    assert (on_a_map.game, on_a_map.shares) == ("ages", [])


@pytest.mark.parametrize("name", ["ppo-command", "ppo-strategy"])
def test_a_shipped_policy_was_trained_by_the_recipe_of_its_name(name):
    assert Recipe(**read_run(SHIPPED / name).recipe | {"workers": None}) == load_recipe(name)


def test_a_result_names_the_games_rivals_and_start_of_a_mixture(cli):
    said = cli("evaluate", "ppo-command", "--maps", 1, "--max-turns", 2).out
    assert "on ages, islands, alliance, world, duel, modern," in said and "against marshal, marshal-war, " in said
    cli("train", tiny(steps=64), "--out", "first")
    cli("train", tiny(steps=128, start_from="first"), "--out", RUN)
    said = cli("evaluate", f"{RUN}@last", "--maps", 1, "--max-turns", 2).out
    assert "for 192 steps in all, the last 128 steps on" in said and "starting from the weights of first." in said


@pytest.mark.parametrize("release", ["release-0.1.0", "release-0.3.0"])
def test_a_run_resumes_with_the_reward_and_ally_that_were_the_defaults_when_it_began(cli, release):
    recipe = FIXTURES / release / "recipe.yaml"
    shutil.copytree(FIXTURES / release / "run", "old")
    assert cli("train", recipe, "--out", "old", "--resume", "--steps", 1152).code == 0
    assert cli("train", recipe, "--out", "new", "--steps", 128).code == 0
    old, new = (read_run(Path(folder)) for folder in ("old", "new"))
    assert (old.progress.steps, old.recipe["reward"], new.recipe["reward"]) == (1152, "shaped", "growth")
    assert (old.recipe["ally"], new.recipe["ally"]) == ("classic", "self")


@pytest.mark.parametrize(("ally", "seats", "names"), [("self", {0, 2}, 2), ("idle", {0}, 1)])
def test_training_and_validation_both_play_with_the_recipes_ally(cli, monkeypatch, ally, seats, names):
    credited, line_ups = set(), []
    advantages_of, line_up = actor.advantages_of, validation.line_up

    def noting_seats(steps, *rest):
        credited.update(step.seat for step in steps)
        return advantages_of(steps, *rest)

    def noting_players(*given):
        line_ups.append(line_up(*given))
        return line_ups[-1]

    monkeypatch.setattr(actor, "advantages_of", noting_seats)
    monkeypatch.setattr(validation, "line_up", noting_players)
    game = {"players": 3, "alliances": [[0, 2]], "goal": {"kind": "capture"}}
    assert cli("train", tiny(game=game, ally=ally, steps=64), "--out", RUN).code == 0
    assert credited == seats and {players.count(players[0]) for players in line_ups} == {names}
