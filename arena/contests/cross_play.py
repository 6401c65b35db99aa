"""Cross-play: a tournament among the checkpoints of one run."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from ...agents.runs.record import RUN, read_run
from ...agents.runs.seeds import is_folder_of_runs, runs_in
from ...play.players import Contender
from ...sim.errors import InputError


def checkpoints_of(name: str, most: int) -> list[str]:
    """As players, evenly spread from the run's first to its last."""
    folder = Path(name)
    if is_folder_of_runs(folder):
        raise InputError(
            f"{folder} holds several runs, and cross-play is within one: name it, as in {runs_in(folder)[0]}"
        )
    if not (folder / RUN).is_file():
        raise InputError(f"a tournament needs two or more different players, or one run folder, and '{name}' is none")
    from ...agents.runs.checkpoints import weights_files  # only now, since it brings in torch

    kept = sorted(weights_files(folder, read_run(folder)))
    if len(kept) < 2:
        raise InputError(
            f"{folder} has fewer than two checkpoints: train it further, or raise its recipe's checkpoints"
        )
    places = np.linspace(0, len(kept) - 1, min(most, len(kept))).round().astype(int)
    return [f"{folder}@{kept[place]}" for place in places]


def steps_of_one_run(players: Sequence[Contender]) -> list[int] | None:
    """How far each had been trained, if all are different checkpoints of one run."""
    runs = [player.policy.training for player in players if player.policy and player.policy.training]
    is_one = len({json.dumps(run.recipe, sort_keys=True) for run in runs}) == 1
    steps = [run.steps for run in runs]
    return steps if is_one and len(set(steps)) == len(players) else None
