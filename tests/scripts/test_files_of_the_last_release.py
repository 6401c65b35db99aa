"""The runs, results, replay and model that release 0.3.0 stored still open, are shown, play and resume."""

import json
import shutil
from pathlib import Path

import pytest
from paths import FIXTURES
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

from hegemon.agents.runs.record import read_run

RELEASED = FIXTURES / "release-0.3.0"
BRIEF = ("--maps", 1, "--max-turns", 3, "--json")


@pytest.mark.parametrize(
    ("name", "recipe", "reward"), [("run", "recipe.yaml", "shaped"), ("command-run", "command-recipe.yaml", "growth")]
)
def test_a_run_plays_and_resumes_with_its_recipe(cli, name, recipe, reward):
    shutil.copytree(RELEASED / name, "run")
    before = read_run(Path("run"))
    for player, steps in (("run", "1,024"), ("run@last", "1,024"), ("run@512", "512")):
        assert cli("evaluate", player, *BRIEF).json["conditions"][0]["trained"].startswith(f"for {steps} steps")
    assert cli("train", RELEASED / recipe, "--out", "run", "--resume", "--steps", 1152).code == 0
    after = read_run(Path("run"))
    assert (after.recipe["reward"], after.imitation_steps) == (reward, before.imitation_steps)
    assert after.progress.validation[:-1] == before.progress.validation and after.progress.steps == 1152
    assert cli("evaluate", "run@1152", *BRIEF).code == 0
    logged = EventAccumulator("run/tensorboard").Reload().Scalars("train/loss")
    assert [event.step for event in logged] == list(range(128, 1153, 128))


def test_a_run_resumes_on_a_preset_that_has_changed_since_and_is_told_how(cli):
    shutil.copytree(RELEASED / "world-run", "run")
    resume = ("train", RELEASED / "world-recipe.yaml", "--out", "run", "--resume", "--steps")
    first, second = cli(*resume, 96), cli(*resume, 128)
    assert first.code == second.code == 0 and read_run(Path("run")).progress.steps == 128
    assert "Its game has changed since it was begun: see spaceship, deals." in " ".join(first.err.split())
    assert "has changed" not in second.err


@pytest.mark.parametrize("recipe", ["recipe.yaml", "command-recipe.yaml"])
def test_a_recipe_begins_a_run(cli, recipe):
    assert (
        cli("train", RELEASED / recipe, "--out", "run", "--steps", 128, "--max-turns", 3, "--json").json["steps"] == 128
    )


def test_a_gauntlet_and_its_results_are_shown_as_they_were_measured(cli):
    shutil.copytree(RELEASED / "gauntlet", "out")
    files = [*Path("out").glob("*/result.json"), Path("out/gauntlet.json")]
    for file in files:
        stored, shown = json.loads(file.read_text()), cli("report", file.parent, "--json").json
        assert all(shown[key] == stored[key] for key in ("score", "interval", "verdict", "conditions"))
        assert format(stored["score"], ".3f") in (file.parent / "report.html").read_text()
    page = Path("out/report.html").read_text()
    assert len(files) == 10 and all(f'"{file.parent.name}/report.html"' in page for file in files[:-1])
    assert "Where it stands" not in page and "cannot be compared with those of version 2" in page


def test_a_replay_is_shown(cli):
    assert cli("view", RELEASED / "game.replay", "--out", "game.html").code == 0
    assert Path("game.html").stat().st_size > (RELEASED / "game.replay").stat().st_size


def test_a_zip_plays_and_the_notes_say_that_it_was_unpickled(cli):
    for command in (["evaluate", "idle", "--vs"], ["tournament", "idle"]):
        result = cli(*command, RELEASED / "command-policy.zip", *BRIEF).json
        assert result["conditions"][1]["actions"] > 0 and any("was unpickled" in note for note in result["notes"])
