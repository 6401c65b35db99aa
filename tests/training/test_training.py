import json
import shutil
import subprocess
import sys
import time
from pathlib import Path

import gymnasium as gym
import numpy as np
import psutil
import pytest
import torch
from paths import FIXTURES
from positions import IDS, random_legal
from processes import is_running
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.distributions import MaskableMultiCategoricalDistribution
from stable_baselines3 import PPO
from stable_baselines3.common.env_checker import check_env
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator
from tiny_recipes import tiny

import hegemon
from hegemon.agents import SHIPPED
from hegemon.agents.networks.distribution import Choices, places_of
from hegemon.agents.runs.record import read_run
from hegemon.configs.files import packaged_names
from hegemon.configs.recipe_files import load_recipe
from hegemon.play.players import find_player, shipped_names
from hegemon.training import trainer

every_id = pytest.mark.parametrize("env_id", IDS)
STORED_RUN = FIXTURES / "format-1" / "run"


@every_id
@pytest.mark.filterwarnings("ignore::UserWarning")  # it takes every 3-D Box for a picture
def test_sb3s_checker(env_id):
    check_env(gym.make(env_id))


@every_id
@pytest.mark.parametrize("algorithm", [PPO, MaskablePPO])
def test_stock_learners_train_and_their_zips_play(cli, env_id, algorithm):
    for env in (gym.make(env_id, max_turns=5), hegemon.make_sb3_env(env_id, 2, seed=0, max_turns=5)):
        model = algorithm("MultiInputPolicy", env, n_steps=32, batch_size=32, n_epochs=1, seed=0).learn(64)
        assert model.ep_info_buffer
    model.save("mine.zip")
    assert cli("evaluate", "mine.zip", "--maps", 1, "--max-turns", 5, "--json").json["games"] == 2
    elsewhere = cli("play", "mine.zip", "--game", "world", "--max-turns", 5)
    assert elsewhere.code == 0 if env_id == IDS[3] else "was trained with 'fog_map' of shape" in elsewhere.err


def test_the_fused_distribution_equals_the_librarys():
    env = gym.make_vec(IDS[0], 8, game="islands")
    info = env.reset(seed=0)[1]
    for _ in range(6):
        info = env.step(info["expert_action"])[4]
    sizes, masks = list(env.single_action_space.nvec), info["action_mask"].astype(bool)
    logits = torch.randn(8, sum(sizes), generator=torch.Generator().manual_seed(0))
    actions = torch.as_tensor(random_legal(env, masks, np.random.default_rng(0)))
    ours, theirs = (
        Choices(logits, masks, places_of(sizes)),
        MaskableMultiCategoricalDistribution(sizes).proba_distribution(logits),
    )
    theirs.apply_masking(masks)
    assert torch.allclose(ours.log_prob(actions), theirs.log_prob(actions), atol=1e-5)
    assert torch.allclose(ours.entropy(), theirs.entropy(), atol=1e-5)


def test_actions_are_drawn_by_their_chances_and_never_when_masked():
    logits, masks = torch.tensor([1.0, 3, 9, 1, 1, 2]).log().expand(20_000, -1), np.tile(np.arange(6) != 2, (20_000, 1))
    drawn = Choices(logits, masks, places_of([3, 3])).draw(torch.Generator().manual_seed(0))
    shares = [np.bincount(part, minlength=3) / len(part) for part in drawn.T]
    assert np.allclose(shares, [[0.25, 0.75, 0], [0.25, 0.25, 0.5]], atol=0.01) and shares[0][2] == 0


@every_id
def test_a_run_with_every_feature_makes_a_player_for_any_map(cli, env_id):
    features = {
        "imitation": {"share": 0.5, "anchor": 0.1},
        "curriculum": [1, 3],
        "self_play": 0.5,
        "opponents": ["classic", "skirmish"],
        "workers": 2,
        "ppo": {"num_envs": 4, "n_steps": 16, "batch_size": 32, "optimizer": "muon", "barrier": 0.01},
    }
    assert cli("train", tiny(env_id, **features), "--out", "run", "--json").json["steps"] == 256
    assert {path.name for path in Path("run").iterdir()} == {
        "run.json",
        "policy.safetensors",
        "resume.safetensors",
        "checkpoints",
        "curves.png",
        "tensorboard",
    }
    first, second = (
        cli("play", "run", "classic", "--game", "world", "--max-turns", 15, "--json").json for _ in range(2)
    )
    assert first["checksum"] == second["checksum"]
    envs = gym.make_vec(IDS[0], 3, opponent="run")
    info = envs.reset(seed=0)[1]
    _, _, over, _, after = envs.step(info["expert_action"])
    assert not over.all() and (after["turn"] == info["turn"] + 1)[~over].all()
    # An untrained rival may dismiss its only Settlers.
    assert all((after["outcome"][game], after["cause"][game]) == ("win", "conquest") for game in over.nonzero()[0])


def test_imitation_learns_the_experts_keys(cli):
    ppo = {"num_envs": 16, "n_steps": 16, "batch_size": 64, "n_epochs": 4}
    cli(
        "train",
        tiny(IDS[1], game="settle", steps=6000, imitation={"share": 1, "learning_rate": 0.01}, ppo=ppo, checkpoints=1),
        "--out",
        "run",
    )
    cli("evaluate", "run", "--game", "settle", "--maps", 20, "--greedy", "--out", "out")
    rows = json.loads(next(Path("out/games").iterdir()).read_text())["rows"]
    agreed, asked = np.sum([row["agreement"]["order"] for row in rows], axis=0)
    assert agreed / asked > 0.3  # chance is under 0.05


def test_a_bot_can_be_the_expert(cli):
    imitation = {"share": 1, "learning_rate": 0.02, "expert": "sample_bots:Sleeper"}
    ppo = {"num_envs": 4, "n_steps": 16, "batch_size": 32, "n_epochs": 8}
    cli("train", tiny(IDS[1], imitation=imitation, ppo=ppo, checkpoints=1), "--out", "run")
    pupil, expert, script = (
        cli("play", name, "classic", "--max-turns", 10, "--greedy", "--json").json["checksum"]
        for name in ("run", "sample_bots:Sleeper", "classic")
    )
    assert pupil == expert != script
    assert f"does not play {IDS[2]}" in cli("train", tiny(IDS[2], imitation=imitation), "--out", "other").err


@pytest.mark.parametrize("tutor", ["OrdersTutor", "EmpireTutor"])
def test_the_tutors_beat_random(cli, tutor):
    assert cli("evaluate", f"hegemon.agents.tutor:{tutor}", "--vs", "random", "--maps", 3, "--json").json["score"] == 1


def test_a_seed_repeats_a_run_and_runs_are_reported_together(cli):
    for folder, seed in (("a", 0), ("again", 0), ("b", 1)):
        cli("train", tiny(), "--out", folder, "--seed", seed)
    weights = [Path(folder, "policy.safetensors").read_bytes() for folder in ("a", "again", "b")]
    assert weights[0] == weights[1] != weights[2]
    result = cli("evaluate", "a", "b", "--maps", 2, "--max-turns", 10, "--json").json
    assert (result["games"], [run["player"] for run in result["runs"]]) == (8, ["a", "b"])
    assert "different seeds" in cli("evaluate", "a", "again").err


def test_resuming_continues_steps_schedule_and_logs_on_new_maps(cli, monkeypatch):
    openings, run = [], trainer.Trainer.run

    def spy(trainer):
        trainer.report = lambda _: openings.append(trainer.actors.here[0].games.batches[0].matches[0].game.seed)
        return run(trainer)

    monkeypatch.setattr(trainer.Trainer, "run", spy)
    cli("train", tiny(), "--out", "run", "--seed", 3)
    first_leg, openings[:] = set(openings), []
    assert cli("train", tiny(), "--out", "run", "--resume", "--steps", 512, "--json").json["steps"] == 512
    assert not first_leg & set(openings)
    assert [steps for steps, _ in read_run(Path("run")).progress.validation] == [128, 256, 512]
    rates = {
        event.step: event.value for event in EventAccumulator("run/tensorboard").Reload().Scalars("train/learning_rate")
    }
    assert min(rates) < 256 and rates[512] == pytest.approx(0.001 / 8)
    assert "begun with ppo" in cli("train", tiny(ppo={"num_envs": 8, "batch_size": 32}), "--out", "run", "--resume").err


def test_a_killed_run_can_be_resumed(cli):
    recipe = tiny(steps=64_000, checkpoints=1000)  # it saves after every update, so the kill may well land in a save
    process = subprocess.Popen(
        [sys.executable, "-m", "hegemon", "train", recipe, "--out", "run"], stderr=subprocess.DEVNULL
    )
    while process.poll() is None and not (
        Path("run/run.json").exists() and read_run(Path("run")).progress.steps >= 128
    ):
        time.sleep(0.01)
    process.kill()
    process.wait()
    done = read_run(Path("run")).progress.steps
    assert cli("train", recipe, "--out", "run", "--resume", "--steps", done + 128, "--json").json["steps"] == done + 128


def test_the_actors_of_a_killed_run_do_not_outlive_it(cli):
    recipe = tiny(steps=10**9, workers=2, ppo={"num_envs": 16, "n_steps": 256})  # a rollout that no pipe can hold
    process = subprocess.Popen([sys.executable, "-m", "hegemon", "train", recipe, "--out", "run"])
    while process.poll() is None and not Path("run/tensorboard").exists():
        time.sleep(0.01)
    actors = psutil.Process(process.pid).children(recursive=True)
    while process.poll() is None and not any(actor.status() == psutil.STATUS_RUNNING for actor in actors):
        time.sleep(0.001)
    process.kill()
    process.wait()
    deadline = time.monotonic() + 60
    while (left := list(filter(is_running, actors))) and time.monotonic() < deadline:
        time.sleep(0.02)
    for actor in left:
        actor.kill()
    assert actors and not left


def test_damaged_or_foreign_checkpoints_are_refused(cli):
    def refusal(change=lambda run: None, weights=None):
        shutil.copytree(STORED_RUN, "run", dirs_exist_ok=True)
        run = json.loads(Path("run/run.json").read_text())
        change(run)
        Path("run/run.json").write_text(json.dumps(run))
        if weights is not None:
            Path("run/policy.safetensors").write_bytes(weights)
        result = cli("play", "run")
        assert result.code == 2
        return result.err

    assert "in observation 'empire', only one of them has gold" in refusal(
        lambda run: run["layout"]["observation"]["empire"].remove("gold")
    )
    assert "has format 99" in refusal(lambda run: run.update(format=99))
    assert "network.width" in refusal(lambda run: run["network"].update(width=10**9))
    assert "does not fit the network" in refusal(lambda run: run["network"].update(width=64))
    assert "is damaged" in refusal(weights=b"\xff" * 64)


def test_loading_an_opponent_leaves_the_learners_stream_alone():
    state = torch.get_rng_state()
    find_player(STORED_RUN)
    assert torch.equal(state, torch.get_rng_state())


def test_shipped_recipes_load_and_bad_ones_are_named(cli):
    assert all(load_recipe(name).description for name in packaged_names("recipes"))
    assert "batch_size must divide" in cli("train", tiny(ppo={"batch_size": 1000}), "--out", "run").err


@pytest.mark.parametrize("name", shipped_names())
def test_shipped_policies_are_small_and_beat_random(cli, name):
    assert sum(path.stat().st_size for path in (SHIPPED / name).iterdir()) < 3_000_000
    assert cli("evaluate", name, "--vs", "random", "--maps", 10, "--json").json["score"] >= 0.9


def test_the_demo_ends_with_a_report_and_a_replay(cli):
    lines = cli("demo", "--steps", 1, "--maps", 2).out.splitlines()
    assert [line.partition(": ")[0] for line in lines[-2:]] == ["Report", "Replay"]
    assert all(Path(line.partition(": ")[2]).is_file() for line in lines[-2:])
