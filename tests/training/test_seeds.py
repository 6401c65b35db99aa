"""`hegemon train --seeds`."""

from pathlib import Path

import pytest
from tiny_recipes import tiny

from hegemon.agents.runs.record import read_run
from hegemon.agents.runs.seeds import read_seeds, runs_in
from hegemon.configs.recipe_files import load_recipe
from hegemon.training import seeds, trainer

RUNS = Path("runs")
HERE = ("--out", RUNS, "--workers", 1)


@pytest.fixture(autouse=True)
def no_pictures(monkeypatch):
    monkeypatch.setattr(trainer.curves, "picture", lambda _: b"")


def short(**keys):
    return tiny(**{"steps": 64, "max_turns": 3, "checkpoints": 1} | keys)


def weights_in(run):
    return Path(run, "policy.safetensors").read_bytes()


def test_each_seed_is_the_run_that_it_would_be_alone(cli):
    result = cli("train", short(), "--seeds", 2, "--seed", 5, *HERE, "--json")
    assert [(run["seed"], run["steps"]) for run in result.json["runs"]] == [(5, 64), (6, 64)]
    assert [line[:6] for line in result.err.splitlines()] == ["seed 5", "seed 6"]
    cli("train", short(), "--seed", 6, "--workers", 1, "--out", "alone")
    assert weights_in("runs/seed-5") != weights_in("runs/seed-6") == weights_in("alone")
    assert "such as runs/seed-5" in cli("train", short(start_from="runs"), "--out", "later").err


def test_resuming_carries_on_begins_what_is_missing_and_adds_seeds(cli, monkeypatch):
    roll_out = trainer.Trainer._roll_out

    def stopped_in_the_second(it):
        if it.recipe.seed == 2 and it.progress.steps:
            raise KeyboardInterrupt
        return roll_out(it)

    with monkeypatch.context() as patch:
        patch.setattr(trainer.Trainer, "_roll_out", stopped_in_the_second)
        assert cli("train", short(checkpoints=2), "--seeds", 3, "--seed", 1, "--steps", 128, *HERE).code == 130
    first = weights_in("runs/seed-1")
    assert read_run(RUNS / "seed-2").progress.steps == 64
    assert "seed-3 holds no run" in cli("train", "tiny.yaml", "--resume", *HERE).err
    assert cli("train", "tiny.yaml", "--resume", "--seeds", 4, *HERE).code == 0
    assert [read_run(run).progress.steps for run in runs_in(RUNS)] == [128] * 4 and weights_in("runs/seed-1") == first
    assert read_seeds(RUNS) == [1, 2, 3, 4]
    assert "done its steps already" in cli("train", "tiny.yaml", "--resume", *HERE).err


def test_what_cannot_be_done_is_refused_before_any_seed_trains(cli):
    assert "no known name" in cli("train", short(opponents=["nobody"]), "--seeds", 2, *HERE).err and not RUNS.exists()
    cli("train", short(), "--seeds", 2, *HERE)
    for options, cause in {
        ("--seeds", 2): "add --resume",
        ("--resume", "--seeds", 1): "not leave any out",
        ("--resume", "--seed", 1): "begin at 0",
        ("--resume", "--max-turns", 9): "was begun with max_turns",
        ("--ray", "local"): "needs --seeds",
    }.items():
        assert cause in cli("train", short(), *options, *HERE).err
    assert "a single run" in cli("train", short(), "--resume", "--seeds", 2, "--out", "runs/seed-0").err
    (RUNS / "seed-1" / "resume.safetensors").unlink()
    assert "cannot be resumed" in cli("train", short(), "--resume", "--steps", 128, *HERE).err
    assert read_run(RUNS / "seed-0").progress.steps == 64


@pytest.mark.parametrize(
    ("cores", "workers", "shares"), [(2, None, (2, 1)), (8, None, (3, 2)), (64, None, (3, 4)), (2, 18, (3, 6))]
)
def test_the_cores_are_shared_out_among_three_seeds(monkeypatch, cores, workers, shares):
    monkeypatch.setattr(seeds.loky, "cpu_count", lambda: cores)
    assert seeds._shared_out(load_recipe("command-duel", workers=workers), 3, None) == shares


def test_a_machine_that_does_not_share_the_folder_says_so(cli):
    with pytest.raises(ValueError, match="all the machines share"):
        seeds.Job(RUNS, str(Path.cwd()), ())(load_recipe(short()))
