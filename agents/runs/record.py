"""A run's run.json: what was trained, on what, and how far it has got. Reading it needs no torch."""

from pathlib import Path
from typing import Annotated, Any

import numpy as np
import pydantic

from ...configs.files import MEGABYTE, fill_form, parse_stored, read_bytes, write_whole
from ...configs.recipes import AnyNetworkForm, Extras
from ...sim.errors import InputError
from .migration import FORMAT, migrated

RUN = "run.json"

Side = Annotated[int, pydantic.Field(ge=1, le=512)]


class Progress(pydantic.BaseModel):
    steps: int = 0
    seconds: float = 0.0
    environment_seconds: float = 0.0
    policy_steps: int = 0  # when the weights in policy.safetensors were taken
    policy_score: float | None = None  # theirs on the validation maps, under the run's present rules
    earlier_rules: dict[int, int] = {}  # each version of the rules that the run has left behind, and its last step
    validation: list[tuple[int, float]] = []  # steps, score
    training: list[tuple[int, float]] = []  # steps, the score of the latest training games
    stage_starts: list[int] = []  # the steps at which the second stage began, and each later one
    league: dict[str, float] = {}  # the recent score against each rival, in each game
    clock: list[tuple[int, float]] = []  # steps, and the seconds that had passed, for each of those scores

    def seconds_at(self, steps: int) -> float:
        """Between the times that were noted, the pace counts as even. Runs before release 0.4.0 noted only the last."""
        noted = dict(sorted(({0: 0.0, self.steps: self.seconds} | dict(self.clock)).items()))
        return float(np.interp(steps, list(noted), list(noted.values())))


class Run(pydantic.BaseModel):
    kind: str = "run"
    format: int = FORMAT
    hegemon: str
    rules_version: int
    game_hash: str
    game: dict[str, Any]  # resolved, with every key
    env_id: str
    fog: bool
    network_name: str
    network: AnyNetworkForm
    map_size: tuple[Side, Side] = (16, 12)  # that the network was made for; to a built-in one it is all the same
    observe: Extras = []
    layout: dict[str, dict[str, list[str]]]
    recipe: dict[str, Any]
    imitation_steps: float  # at which the present stage's imitation ends: by its share, unless it was stretched
    earlier_steps: int | None  # that the weights which it started from had had, over all their runs; None: not known
    progress: Progress

    def rules_at(self, steps: int) -> int:
        """The version of the rules under which the weights from this step were last trained."""
        earlier = self.progress.earlier_rules
        later = [version for version, last_step in earlier.items() if steps <= last_step]
        return min(later, key=earlier.__getitem__, default=self.rules_version)


def write_run(folder: Path, run: Run) -> None:
    write_whole(folder / RUN, run.model_dump_json(indent=1))


def read_run(folder: Path) -> Run:
    path = folder / RUN
    if not path.is_file():
        raise InputError(f"{folder} is not a run folder: it has no {RUN}")
    stored = parse_stored(read_bytes(path, 8 * MEGABYTE), path, "run", FORMAT)
    try:
        return fill_form(Run, migrated(stored), path)
    except (KeyError, TypeError) as error:
        raise InputError(f"{path} is damaged: {error!r}") from None
