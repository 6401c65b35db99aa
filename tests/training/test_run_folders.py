"""What a run folder keeps, and what resuming does with it."""

import io
import shutil
from dataclasses import replace
from pathlib import Path

import gymnasium as gym
import pytest
import torch
from paths import FIXTURES
from positions import IDS
from run_folders import RELEASED, weights_of
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator
from tiny_recipes import tiny

from hegemon.agents.runs.checkpoints import load_checkpoint, read_run, read_tensors
from hegemon.arena.contests.conditions import player_notes
from hegemon.configs.claims import claimed
from hegemon.configs.game_file import GameForm
from hegemon.configs.games import load_game
from hegemon.configs.recipe_files import load_recipe
from hegemon.configs.recipes import Recipe
from hegemon.play.players import find_player
from hegemon.sim.checksum import RULES_VERSION
from hegemon.training import planning, resuming, trainer
from hegemon.training.collecting import mixture
from hegemon.training.schedule import Schedule

RUN = Path("run")


def test_the_best_the_latest_and_each_checkpoint_load(cli, monkeypatch):
    validated, validate = {}, trainer.Trainer._validate

    def spy(trainer):
        validated[trainer.progress.steps] = torch.nn.utils.parameters_to_vector(trainer.network.parameters())
        validate(trainer)

    monkeypatch.setattr(trainer.Trainer, "_validate", spy)
    cli("train", tiny(), "--out", RUN)
    assert list(validated) == [128, 256] and not torch.equal(*validated.values())
    for at, steps in ((128, 128), (256, 256), ("last", 256), (None, read_run(RUN).progress.policy_steps)):
        assert torch.equal(weights_of(RUN, at), validated[steps]) and load_checkpoint(RUN, at).steps == steps
    assert load_checkpoint(RUN, 128).path == RUN / "checkpoints" / "128.safetensors"
    with pytest.raises(ValueError, match="no weights from step 100: the steps that it has are 128, 256"):
        load_checkpoint(RUN, 100)


def test_checkpoints_that_would_not_fit_are_thinned(cli, monkeypatch):
    monkeypatch.setattr(trainer, "CHECKPOINT_SPACE", 100_000)
    cli("train", tiny(checkpoints=4), "--out", RUN)
    assert sorted(path.stem for path in (RUN / "checkpoints").iterdir()) == ["128", "256"]


def test_a_released_run_has_its_latest_weights(tmp_path):
    folder = shutil.copytree(RELEASED / "run", tmp_path / "run")
    progress, last = read_run(folder).progress, load_checkpoint(folder, "last")
    assert (last.path.name, last.steps) == ("resume.safetensors", progress.steps)
    assert torch.equal(weights_of(folder, progress.policy_steps), weights_of(folder))


def contents(folder=RUN):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def logged(tag):
    return {event.step: event.value for event in EventAccumulator("run/tensorboard").Reload().Scalars(tag)}


def resume_released(cli, *options):
    return cli("train", RELEASED / "recipe.yaml", "--out", RUN, "--resume", *options)


@pytest.fixture
def released(cli):
    shutil.copytree(RELEASED / "run", RUN)


def test_resuming_never_writes_over_a_policy_that_it_cannot_go_on_from(cli, released):
    (RUN / "resume.safetensors").rename("earlier")
    before, refusal = contents(), resume_released(cli, "--steps", 2048)
    assert refusal.code == 2 and "resume.safetensors is missing" in refusal.err and "start_from" in refusal.err
    assert contents() == before

    shutil.copy("earlier", RUN / "resume.safetensors")
    assert resume_released(cli, "--steps", 1088).code == 0
    shutil.copy("earlier", RUN / "resume.safetensors")
    before = contents()
    assert "is from step 1,024" in resume_released(cli, "--steps", 2048).err and contents() == before


def test_resuming_takes_up_the_latest_weights_and_optimizer(cli, released, monkeypatch):
    monkeypatch.setattr(trainer.Trainer, "_learn", lambda *_, **__: None)  # so it saves just what it has restored
    before = read_tensors(RUN / "resume.safetensors")
    assert resume_released(cli, "--steps", 1088).code == 0
    after = read_tensors(RUN / "resume.safetensors")
    assert before.keys() == after.keys() and any(name.startswith("optimizer/") for name in after)
    assert [name for name in before if not torch.equal(before[name], after[name])] == ["progress"]


def test_a_run_of_a_shipped_recipe_resumes_after_that_has_been_tuned(cli):
    cli("train", tiny(description=load_recipe("strategy-duel").description), "--out", RUN)
    assert "was begun with" in cli("train", "strategy-clock", "--out", RUN, "--resume", "--steps", 320).err
    assert cli("train", "strategy-duel", "--out", RUN, "--resume", "--steps", 320, "--json").json["steps"] == 320


def test_a_run_of_the_released_ppo_strategy_resumes_by_that_name(cli):
    shutil.copytree(FIXTURES / "format-1" / "run", RUN)
    released = "Strategy on duel, by PPO from scratch against classic and every personality but turtle"
    stored = (RUN / "run.json").read_text()
    (RUN / "run.json").write_text(stored.replace('"description": ""', f'"description": "{released}"'))
    assert cli("train", "ppo-strategy", "--out", RUN, "--resume", "--steps", 128, "--json").json["steps"] == 128


@pytest.mark.parametrize(("name", "imitation_steps"), [("release-0.1.0/run", 512), ("release-0.3.0/command-run", 256)])
def test_a_run_of_format_1_is_read_in_todays_format(name, imitation_steps):
    run = read_run(FIXTURES / name)
    assert (run.format, run.imitation_steps) == (2, imitation_steps)


def test_muon_is_resumed_with_its_momentum(cli, monkeypatch):
    recipe = tiny(ppo={"num_envs": 4, "n_steps": 16, "batch_size": 32, "optimizer": "muon"})
    cli("train", recipe, "--out", RUN)
    before = read_tensors(RUN / "resume.safetensors")
    with monkeypatch.context() as patch:
        patch.setattr(trainer.Trainer, "_learn", lambda *_: None)
        cli("train", recipe, "--out", RUN, "--resume", "--steps", 320)
    after = read_tensors(RUN / "resume.safetensors")
    assert {name.rpartition("/")[2] for name in after} >= {"momentum", "exp_avg"}
    assert [name for name in before if not torch.equal(before[name], after[name])] == ["progress"]
    assert cli("train", recipe, "--out", RUN, "--resume", "--json").json["steps"] == 320


def test_resuming_a_finished_run_changes_nothing(cli, released):
    before, result = contents(), resume_released(cli, "--json")
    assert result.json["steps"] == 1024 and "done 1,024 steps already" in result.err and contents() == before


def test_more_steps_are_announced_and_do_not_bring_imitation_back(cli):
    recipe = tiny(steps=128, checkpoints=1, imitation={"share": 0.5}, curriculum=[1, 2, 3])
    cli("train", recipe, "--out", RUN)
    note = cli("train", recipe, "--out", RUN, "--resume", "--steps", 320).err
    assert "the learning rate goes from 0 to 0.00075" in note and "the difficulty goes from 3 to 2" in note
    assert logged("train/learning_rate")[192] == pytest.approx(0.00075)
    assert list(logged("train/imitation_loss")) == [64]


@pytest.mark.parametrize(
    ("share", "done", "imitation_steps"), [(0.5, 49, 100), (0.5, 50, 50), (1, 100, 200), (0, 0, 0)]
)
def test_imitation_that_is_still_under_way_is_stretched(share, done, imitation_steps):
    short, long = (Recipe(env=IDS[0], steps=steps, imitation={"share": share}) for steps in (100, 200))
    assert Schedule.of(short).stretched(long, done).imitation_steps == imitation_steps


def test_a_run_of_earlier_rules_resumes_with_a_note(cli, released, monkeypatch):
    later = RULES_VERSION + 1
    for module in (trainer, resuming):
        monkeypatch.setattr(module, "RULES_VERSION", later)
    monkeypatch.setattr(planning, "load_games", lambda *given: (replace(load_game(*given), fingerprint="new keys"),))
    scores, policy = iter([0.9, 0.5]), weights_of(RUN)  # 0.5 is above its stored score, which no longer counts
    monkeypatch.setattr(trainer.Trainer, "_score", lambda *_: next(scores))
    assert "another game" in resume_released(cli, "--steps", 1088, "--game", "islands").err
    assert (
        f"under version 1 of the rules, and goes on under version {later}" in resume_released(cli, "--steps", 1088).err
    )
    run = read_run(RUN)
    assert torch.equal(weights_of(RUN), policy) and run.progress.validation[-1] == (1088, 0.5)
    assert (run.rules_at(run.progress.policy_steps), run.rules_at(1088)) == (1, later)


def test_a_released_run_plays_and_resumes_under_todays_rules(cli, released):
    for result in (cli("play", RUN, "classic", "--max-turns", 3), resume_released(cli, "--steps", 1088)):
        assert result.code == 0 and ("version 1 of the rules" in result.out + result.err) == (RULES_VERSION > 1)
    assert read_run(RUN).progress.steps == 1088
    result = cli("play", "ppo-strategy", "classic", "--max-turns", 3)
    assert result.code == 0 and "of the rules" not in result.out + result.err


def test_after_a_rise_of_the_rules_a_users_run_has_a_note_and_a_shipped_policy_none(cli, released, monkeypatch):
    for module in ("agents.runs.checkpoints", "arena.contests.conditions", "envs.core.settings"):
        monkeypatch.setattr(f"hegemon.{module}.RULES_VERSION", RULES_VERSION + 1)
    assert "version 1 of the rules" in cli("play", RUN, "classic", "--max-turns", 1).err
    with pytest.warns(UserWarning, match="run was trained under version 1 of the rules"):
        gym.make(IDS[0], opponent=RUN)
    assert not list(player_notes(find_player("ppo-strategy"), load_game("duel")))


def test_a_run_stores_its_whole_game_and_names_what_has_changed(cli):
    Path("mine.yaml").write_text("base: duel\nhuts: true")
    cli("train", tiny(game="mine.yaml", steps=64), "--out", RUN)
    game = read_run(RUN).game
    as_usual = {"pace", "rules", "spaceship", "deals"}
    assert game.keys() == GameForm.model_fields.keys() - {"description", "opponent"} - as_usual
    assert (game["huts"], game["max_turns"], game["map"]["width"]) == (True, 10, 32)
    Path("mine.yaml").write_text("base: duel\nhuts: false")
    assert "another game or map: see huts\n" in cli("train", "tiny.yaml", "--out", RUN, "--resume", "--steps", 128).err


def test_a_folder_that_another_command_is_using_is_refused(cli, released):
    before = contents()
    with claimed(RUN), claimed(Path("new")):
        for result in (resume_released(cli), cli("train", tiny(), "--out", "new"), cli("demo", "--out", "new")):
            assert result.code == 2 and "in use by another command" in result.err
    assert contents() == before


@pytest.mark.parametrize("name", ["resume.safetensors", "policy.safetensors", "run.json", "tensorboard"])
def test_a_full_disk_ends_in_one_line_and_the_run_resumes(cli, monkeypatch, name):
    real_open, real_validate, full = io.open, trainer.Trainer._validate, []

    def open_on_a_full_disk(path, mode="r", *options, **named):
        fails = full and name in str(path) and mode[0] in "wa"
        return real_open(Path("/dev/full") if fails else path, mode, *options, **named)

    with monkeypatch.context() as patch:
        patch.setattr(io, "open", open_on_a_full_disk)
        patch.setattr(Path, "open", open_on_a_full_disk)
        patch.setattr(trainer.Trainer, "_validate", lambda trainer: (real_validate(trainer), full.append(True)))
        result = cli("train", tiny(steps=64), "--out", RUN)
    *_, line = result.err.splitlines()
    assert result.code == 1 and "No space left on device" in line and name in line and "Traceback" not in result.err
    assert load_checkpoint(RUN).steps == 0 and not list(RUN.rglob("*.part"))
    (RUN / ".policy.safetensors.77.part").touch()  # as a kill would leave it
    assert cli("train", "tiny.yaml", "--out", RUN, "--resume").code == 0
    assert load_checkpoint(RUN).steps >= 64 and not list(RUN.rglob("*.part"))
    assert torch.equal(weights_of(RUN), weights_of(RUN, read_run(RUN).progress.policy_steps))


def test_an_error_in_a_worker_ends_the_command_in_one_line(cli, monkeypatch):
    class Failing(mixture.Actor):
        def roll_out(self, *given):
            return 1 / 0 if self.slots.start else super().roll_out(*given)

    monkeypatch.setattr(mixture, "Actor", Failing)
    result = cli("train", tiny(workers=2), "--out", RUN)
    (line,) = result.err.splitlines()
    assert result.code == 1 and line.startswith("hegemon: a worker process failed: ZeroDivisionError")
    assert load_checkpoint(RUN).steps == 0


def test_a_game_that_only_the_run_names_loads_no_bot(cli):
    Path("arena.yaml").write_text("{base: duel, max_turns: 3, opponent: 'hegemon.agents.tutor:StrategyTutor'}")
    recipe = tiny(opponents=[], steps=64)
    assert cli("train", recipe, "--out", RUN, "--game", "arena.yaml").code == 0
    assert "give --game again" in cli("train", recipe, "--out", RUN, "--resume", "--steps", 128).err
    assert cli("train", recipe, "--out", RUN, "--resume", "--steps", 128, "--game", "arena.yaml").code == 0
