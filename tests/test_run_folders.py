"""What a run folder keeps, and what resuming does with it."""

import shutil
from pathlib import Path

import pytest
import torch
from test_training import tiny

from hegemon.agents import training
from hegemon.agents.checkpoints import load_checkpoint, read_run

RELEASED = Path(__file__).parent / "fixtures" / "release-0.1.0"
RUN = Path("run")


def weights_of(folder, at=None):
    return torch.nn.utils.parameters_to_vector(load_checkpoint(folder, at).network.parameters())


def test_the_best_the_latest_and_each_checkpoint_load(cli, monkeypatch):
    validated, validate = {}, training.Trainer._validate

    def spy(trainer):
        validated[trainer.progress.steps] = torch.nn.utils.parameters_to_vector(trainer.network.parameters())
        validate(trainer)

    monkeypatch.setattr(training.Trainer, "_validate", spy)
    cli("train", tiny(), "--out", RUN)
    assert list(validated) == [128, 256] and not torch.equal(*validated.values())
    for at, steps in ((128, 128), (256, 256), ("last", 256), (None, read_run(RUN).progress.policy_steps)):
        assert torch.equal(weights_of(RUN, at), validated[steps]) and load_checkpoint(RUN, at).steps == steps
    assert load_checkpoint(RUN, 128).path == RUN / "checkpoints" / "128.safetensors"
    with pytest.raises(ValueError, match="no weights from step 100: the steps that it has are 128, 256"):
        load_checkpoint(RUN, 100)


def test_checkpoints_that_would_not_fit_are_thinned(cli, monkeypatch):
    monkeypatch.setattr(training, "CHECKPOINT_SPACE", 100_000)
    cli("train", tiny(checkpoints=4), "--out", RUN)
    assert sorted(path.stem for path in (RUN / "checkpoints").iterdir()) == ["128", "256"]


def test_a_released_run_has_its_latest_weights(tmp_path):
    folder = shutil.copytree(RELEASED / "run", tmp_path / "run")
    progress, last = read_run(folder).progress, load_checkpoint(folder, "last")
    assert (last.path.name, last.steps) == ("resume.safetensors", progress.steps)
    assert torch.equal(weights_of(folder, progress.policy_steps), weights_of(folder))
