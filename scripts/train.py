"""`hegemon train`."""

import json
import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ..configs.recipes import Recipe, load_recipe
from .options import Difficulty, Json, MapPath, MaxTurns, progress_bar
from .output import prints_aside


def train(
    recipe: Annotated[str, Argument(help="A shipped recipe, or a YAML file.")],
    out: Annotated[Path, Option(help="The run folder.")],
    steps: Annotated[int | None, Option(min=1, help="In place of the recipe's. With --resume, the total.")] = None,
    seed: Annotated[int | None, Option(min=0, help="In place of the recipe's.")] = None,
    resume: Annotated[bool, Option("--resume", help="Carry on the run in --out.")] = False,
    game: Annotated[str | None, Option(help="A preset or a game file, in place of the recipe's.")] = None,
    map: MapPath = None,
    difficulty: Difficulty = None,
    max_turns: MaxTurns = None,
    workers: Annotated[
        int | None, Option(min=1, help="Processes that play and learn; by default one for each core.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Train a policy by a recipe."""
    changes = {"steps": steps, "seed": seed, "game": game, "map": map, "difficulty": difficulty, "max_turns": max_turns}
    plan = load_recipe(recipe, None, workers=workers, **changes)
    if resume:
        from ..agents.runs.record import read_run

        begun = read_run(out).recipe  # the options that it was begun with need not be given again
        changes = {key: begun.get(key) if value is None else value for key, value in changes.items()}
        plan = load_recipe(recipe, begun, workers=workers, **changes)
    with prints_aside(as_json):
        done, seconds = run_recipe(plan, out, resume)
    print(
        json.dumps({"steps": done, "seconds": seconds})
        if as_json
        else f"Trained {done:,} steps in {seconds:.0f} s: {out}"
    )


def run_recipe(recipe: Recipe, out: Path, resume: bool) -> tuple[int, float]:
    from ..agents.runs.record import Progress
    from ..training import trainer  # brings in torch

    told = set()
    with progress_bar() as bar:
        task = bar.add_task("Training", total=recipe.steps)

        def report(progress: Progress) -> None:
            bar.update(task, completed=min(progress.steps, recipe.steps))
            for steps, score in progress.validation[-1:]:
                if steps not in told:
                    told.add(steps)
                    print(
                        f"{steps:>12,} steps {progress.seconds:6.0f} s   validation score {score:.3f}", file=sys.stderr
                    )

        progress = trainer.train(recipe, out, resume, report)
    return progress.steps, round(progress.seconds, 1)
