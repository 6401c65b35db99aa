"""A folder of runs: one recipe, trained from several seeds.

seeds.json   which seeds there are
seed-N/      an ordinary run folder for each
"""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import pydantic

from ...configs.files import MEGABYTE, fill_form, parse_stored, read_bytes, write_whole
from ...sim.errors import InputError
from .record import RUN

SEEDS = "seeds.json"
FORMAT = 1
MOST_SEEDS = 100


class Seeds(pydantic.BaseModel):
    kind: str = "folder of runs"
    format: int = FORMAT
    seeds: list[Annotated[int, pydantic.Field(ge=0, strict=True)]] = pydantic.Field(min_length=1, max_length=MOST_SEEDS)


def is_folder_of_runs(folder: Path) -> bool:
    return (folder / SEEDS).is_file()


def seed_folder(folder: Path, seed: int) -> Path:
    return folder / f"seed-{seed}"


def write_seeds(folder: Path, seeds: Iterable[int]) -> None:
    write_whole(folder / SEEDS, Seeds(seeds=list(seeds)).model_dump_json(indent=1))


def read_seeds(folder: Path) -> list[int]:
    path = folder / SEEDS
    seeds = fill_form(Seeds, parse_stored(read_bytes(path, MEGABYTE), path, "folder of runs", FORMAT), path).seeds
    if len(set(seeds)) < len(seeds):
        raise InputError(f"{path} lists a seed twice")
    return seeds


def runs_in(folder: Path) -> list[Path]:
    """The run folders that a path stands for: those that a folder of runs lists, or else the path itself.

    A seed that is missing is an error, since a method that has lost its worst run would look better than it is.
    """
    if not is_folder_of_runs(folder):
        return [folder]
    runs = [seed_folder(folder, seed) for seed in read_seeds(folder)]
    for run in runs:
        if not (run / RUN).is_file():
            raise InputError(
                f"{folder / SEEDS} lists {run.name}, but {run} holds no run: "
                "put it back, or train it by the same command with --resume"
            )
    return runs
