"""`hegemon train`."""

import json
import sys
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from ..agents.runs.record import RUN, Progress, read_run
from ..agents.runs.seeds import MOST_SEEDS, is_folder_of_runs, read_seeds, seed_folder
from ..configs.recipe_files import check_games_run_no_code, load_recipe
from ..configs.recipes import Recipe
from ..sim.errors import InputError
from .importing import Imports, import_all
from .options import Difficulty, Json, MapPath, MaxTurns, Ray, progress_bar
from .output import prints_aside


def train(
    recipe: Annotated[str, Argument(help="A shipped recipe, or a YAML file.")],
    out: Annotated[Path, Option(help="The run folder, or with --seeds the folder of runs.")],
    steps: Annotated[int | None, Option(min=1, help="In place of the recipe's. With --resume, the total.")] = None,
    seed: Annotated[int | None, Option(min=0, help="In place of the recipe's. With --seeds, the first.")] = None,
    seeds: Annotated[int | None, Option(min=1, max=MOST_SEEDS, help="Train so many runs, side by side.")] = None,
    resume: Annotated[bool, Option("--resume", help="Carry on the run, or the runs, in --out.")] = False,
    game: Annotated[str | None, Option(help="A preset or a game file, in place of the recipe's.")] = None,
    map: MapPath = None,
    difficulty: Difficulty = None,
    max_turns: MaxTurns = None,
    workers: Annotated[
        int | None, Option(min=1, help="Processes that play and learn, over all seeds; by default one for each core.")
    ] = None,
    ray: Ray = None,
    imports: Imports = None,
    as_json: Json = False,
) -> None:
    """Train a policy by a recipe."""
    changes = {"steps": steps, "seed": seed, "game": game, "map": map, "difficulty": difficulty, "max_turns": max_turns}
    plan = named = load_recipe(recipe, None, workers=workers, **changes)
    if resume:
        begun = _begun_in(out, seeds)  # the options that it was begun with need not be given again
        changes = {key: begun.get(key) if value is None else value for key, value in changes.items()}
        plan = load_recipe(recipe, begun, workers=workers, **changes)
        if [stage["steps"] for stage in plan.stages] != [stage["steps"] for stage in begun.get("stages", [])]:
            plan = load_recipe(recipe, begun, workers=workers, **changes | {"steps": steps})  # the total is new too
        check_games_run_no_code(plan, named)
    is_several = seeds is not None or (resume and is_folder_of_runs(out))
    if ray is not None and not is_several:
        raise InputError("--ray gives each seed a core of the cluster, so it needs --seeds")
    with prints_aside(as_json):
        modules = import_all(imports)
        if is_several:
            figures = _run_seeds(plan, out, seeds, resume, ray, modules)
        else:
            figures = dict(zip(("steps", "seconds"), run_recipe(plan, out, resume), strict=True))
    each = " for each seed," if is_several else ""
    in_words = f"Trained {figures['steps']:,} steps{each} in {figures['seconds']:.0f} s{' on average' * is_several}"
    print(json.dumps(figures) if as_json else f"{in_words}: {out}")


def _begun_in(folder: Path, seeds: int | None) -> dict[str, Any]:
    """The recipe of a run. Of several, it is that of the one which was last given more steps, with the first seed."""
    if not is_folder_of_runs(folder):
        return {} if seeds else read_run(folder).recipe
    listed = read_seeds(folder)
    runs = [seed_folder(folder, seed) for seed in listed]
    recipes = [read_run(run).recipe for run in runs if (run / RUN).is_file()]
    return max(recipes, key=lambda recipe: recipe.get("steps", 0), default={}) | {"seed": listed[0]}


def _tell(prefix: str, progress: Progress, steps: int, score: float) -> None:
    seconds = progress.seconds_at(steps)
    print(f"{prefix}{steps:>12,} steps {seconds:6.0f} s   validation score {score:.3f}", file=sys.stderr)


def run_recipe(recipe: Recipe, out: Path, resume: bool) -> tuple[int, float]:
    from ..training import trainer  # brings in torch

    told = set()
    with progress_bar() as bar:
        task = bar.add_task("Training", total=recipe.steps)

        def report(progress: Progress) -> None:
            bar.update(task, completed=min(progress.steps, recipe.steps))
            for steps, score in progress.validation[-1:]:
                if steps not in told:
                    told.add(steps)
                    _tell("", progress, steps, score)

        progress = trainer.train(recipe, out, resume, report)
    return progress.steps, round(progress.seconds, 1)


def _run_seeds(
    recipe: Recipe, out: Path, count: int | None, resume: bool, ray: str | None, imports: list[str]
) -> dict[str, Any]:
    from ..training.seeds import train_seeds  # brings in torch

    tasks, told = {}, {}
    with progress_bar() as bar:

        def report(seed: int, progress: Progress) -> None:
            if seed not in tasks:
                tasks[seed], told[seed] = bar.add_task(f"Seed {seed}", total=recipe.steps), 0
            bar.update(tasks[seed], completed=min(progress.steps, recipe.steps))
            for steps, score in progress.validation[told[seed] :]:
                _tell(f"seed {seed}", progress, steps, score)
            told[seed] = len(progress.validation)

        ends = train_seeds(recipe, out, count, resume, ray, imports, report)
    runs = [
        {"seed": seed, "run": str(seed_folder(out, seed)), "steps": end.steps, "seconds": round(end.seconds, 1)}
        for seed, end in ends.items()
    ]
    seconds = round(sum(end.seconds for end in ends.values()) / len(ends), 1)
    return {"steps": min(end.steps for end in ends.values()), "seconds": seconds, "runs": runs}
