"""Training one recipe from several seeds, side by side, into a folder of runs."""

import contextlib
import os
import shutil
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import loky

from ..agents.runs.record import RUN, Progress, read_run
from ..agents.runs.seeds import SEEDS, is_folder_of_runs, read_seeds, seed_folder, write_seeds
from ..agents.user_classes import import_module
from ..arena.contests.executors import executor
from ..configs.claims import claimed
from ..configs.files import fill_form, is_vacant
from ..configs.recipes import Recipe
from ..sim.errors import InputError
from . import trainer
from .collecting.mixture import usual_workers
from .planning import plan_run

LOOK_EVERY = 1.0  # seconds

SeedReporter = Callable[[int, Progress], None]  # takes a seed, and how far its run has got


def train_seeds(
    recipe: Recipe,
    folder: Path,
    count: int | None,
    resume: bool,
    ray: str | None,
    imports: Sequence[str],
    report: SeedReporter,
) -> dict[int, Progress]:
    """From the recipe's seed on. Without a `count`, those that the folder lists. `imports` are the user's modules."""
    with claimed(folder):
        seeds = _seeds_for(recipe, folder, count, resume)
        at_once, workers = _shared_out(recipe, len(seeds), ray)
        recipes = [fill_form(Recipe, recipe.model_dump() | {"seed": s, "workers": workers}, "option") for s in seeds]
        waiting = _still_to_train(recipes, folder)
        job = Job(folder, os.getcwd(), tuple(imports))
        with _listed(folder, seeds), _watched(folder, seeds, report):
            if waiting:
                with executor(job, (), min(at_once, len(waiting)), ray, lambda each: f"seed {each.seed}") as run:
                    for _ in run(waiting):
                        pass
        return {seed: read_run(seed_folder(folder, seed)).progress for seed in seeds}


def _seeds_for(recipe: Recipe, folder: Path, count: int | None, resume: bool) -> list[int]:
    if not resume:
        if not is_vacant(folder):
            raise InputError(f"{folder} is not empty: choose another --out, or add --resume to carry on the runs in it")
        return list(range(recipe.seed, recipe.seed + (count or 1)))
    if not is_folder_of_runs(folder):
        holds = "is a single run: resume it without --seeds" if _has_begun(folder) else f"has no {SEEDS} to resume"
        raise InputError(f"{folder} {holds}")
    listed = read_seeds(folder)
    if recipe.seed != listed[0]:
        raise InputError(f"the seeds of {folder} begin at {listed[0]}, not {recipe.seed}")
    if count is not None and count < len(listed):
        raise InputError(f"{folder} has {len(listed)} seeds: --seeds can add to them, but not leave any out")
    return listed + [max(listed) + more for more in range(1, (count or 0) - len(listed) + 1)]


def _shared_out(recipe: Recipe, runs: int, ray: str | None) -> tuple[int, int]:
    """How many runs train at once, and the workers of each. Ray gives a task one core."""
    if ray is not None:
        return runs, 1
    cores = recipe.workers or loky.cpu_count()
    at_once = min(runs, cores)
    return at_once, cores // at_once if recipe.workers else usual_workers(recipe, cores // at_once)


def _has_begun(run: Path) -> bool:
    return (run / RUN).is_file()


def _still_to_train(recipes: Sequence[Recipe], folder: Path) -> list[Recipe]:
    """Every seed is looked at now, so that the last is not refused after hours of the others."""
    listed = read_seeds(folder) if is_folder_of_runs(folder) else []
    waiting, notes = [], []
    for recipe in recipes:
        run = seed_folder(folder, recipe.seed)
        if not _has_begun(run) and not is_vacant(run):
            raise InputError(f"{run} is not empty, and has no {RUN}: put that back, or move the folder away")
        if not _has_begun(run) and recipe.seed in listed:
            notes.append(f"{run} holds no run, so that seed starts from the beginning.")
        plan = plan_run(recipe, run, _has_begun(run))
        notes += plan.notes
        if not plan.is_done:
            waiting.append(recipe)
    if not waiting:
        notes.append("Every run has done its steps already. To train further, give more with --steps or --seeds.")
    for text in dict.fromkeys(notes):
        print(text, file=sys.stderr)
    return waiting


@contextlib.contextmanager
def _listed(folder: Path, seeds: Sequence[int]) -> Iterator[None]:
    """If the recipe is refused before any run has begun, the same --out will do for the mended one."""
    is_new = not is_folder_of_runs(folder)
    write_seeds(folder, seeds)
    try:
        yield
    except Exception:
        runs = [seed_folder(folder, seed) for seed in seeds]
        if is_new and all(map(is_vacant, runs)):
            (folder / SEEDS).unlink()
            for run in filter(Path.exists, runs):  # of a worker that was stopped
                shutil.rmtree(run, ignore_errors=True)
        raise


@contextlib.contextmanager
def _watched(folder: Path, seeds: Sequence[int], report: SeedReporter) -> Iterator[None]:
    """The runs may be on other machines, so their progress is read from their folders."""
    is_over = threading.Event()

    def look() -> None:
        for seed in seeds:
            with contextlib.suppress(InputError):  # it has not begun
                report(seed, read_run(seed_folder(folder, seed)).progress)

    def keep_looking() -> None:
        while not is_over.wait(LOOK_EVERY):
            look()

    watcher = threading.Thread(target=keep_looking, daemon=True)
    watcher.start()
    try:
        yield
    finally:
        is_over.set()
        watcher.join()
    look()


@dataclass(frozen=True)
class Job:
    """Trains a seed, in any process. If Ray loses the process, the next try goes on from what it had saved."""

    folder: Path
    working_folder: str
    imports: tuple[str, ...]

    def __call__(self, recipe: Recipe) -> None:
        if not is_folder_of_runs(Path(self.working_folder, self.folder)) or not os.path.isdir(self.working_folder):
            raise InputError(
                f"a Ray worker cannot see {self.folder}: it and the working folder must be on a file system "
                "that all the machines share, at the same paths"
            )
        os.chdir(self.working_folder)
        if self.working_folder not in sys.path:
            sys.path.append(self.working_folder)
        for module in self.imports:
            import_module(module, module)
        run = seed_folder(self.folder, recipe.seed)
        with claimed(run):
            trainer.carry_out(plan_run(recipe, run, _has_begun(run)), run, lambda _: None)
