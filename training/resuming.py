"""Whether a run can be carried on, and what changes if it is."""

from dataclasses import replace
from pathlib import Path

from ..agents.runs.checkpoints import RESUME, saved_progress
from ..agents.runs.record import RUN, Run
from ..configs.files import fill_form
from ..configs.games import GameSpec, fingerprint_of
from ..configs.recipes import Recipe
from ..sim.checksum import RULES_VERSION
from ..sim.errors import InputError
from .schedule import Schedule

MAY_CHANGE = {"steps", "workers", "description", "stages"}  # of the stages, those that have not begun
MAKE_THE_GAME = {"game", "map"}  # paths may be spelt otherwise, so it is the resolved game that is compared


def schedule_of(run: Run, folder: Path) -> Schedule:
    starts = [0, *run.progress.stage_starts]
    return replace(
        Schedule.of(_recipe_of(run, folder), len(starts) - 1, starts[-1]), imitation_steps=run.imitation_steps
    )


def _recipe_of(run: Run, folder: Path) -> Recipe:
    recipe = fill_form(Recipe, run.recipe, folder / RUN)
    if len(run.progress.stage_starts) >= max(1, len(recipe.stages)):
        raise InputError(f"{folder / RUN} is damaged: it has begun more stages than its recipe has")
    return recipe


def check_same_job(run: Run, recipe: Recipe, specs: tuple[GameSpec, ...], folder: Path) -> None:
    stored = _recipe_of(run, folder)
    for number in range(len(run.progress.stage_starts) + 1):
        theirs, ours = (
            [stage | {"steps": 0} for stage in each.stages[number : number + 1]] for each in (stored, recipe)
        )
        if theirs != ours:
            raise InputError(f"{folder} has begun its stage {number + 1}, so no more than the steps of that can change")
    for key in Recipe.model_fields:
        if key not in MAY_CHANGE | MAKE_THE_GAME and getattr(stored, key) != getattr(recipe, key):
            raise InputError(f"{folder} was begun with {key} = {getattr(stored, key)}, not {getattr(recipe, key)}")
    if run.game_hash == fingerprint_of(specs):
        return
    if run.rules_version != RULES_VERSION and (stored.game, stored.map) == (recipe.game, recipe.map):
        return  # new rules may resolve the same file in a new way
    changed = _changed_keys(run, specs)
    raise InputError(f"{folder} was begun on another game or map{': see ' + changed if changed else ''}")


def _changed_keys(run: Run, specs: tuple[GameSpec, ...]) -> str:
    """None of a run that did not store its game."""
    pairs = zip(run.game.get("games", [run.game]) if run.game else [], (spec.settings for spec in specs), strict=False)
    return ", ".join({key: 0 for old, new in pairs for key in {**old, **new} if old.get(key) != new.get(key)})


def steps_saved(run: Run, folder: Path) -> int:
    """Going on from an earlier point than the folder has reached would write over its trained policy."""
    reached, saved = run.progress.steps, saved_progress(folder)
    steps = saved.steps if saved else 0
    if steps < reached:
        lack = f"its {RESUME} is from step {steps:,}" if saved else f"its {RESUME} is missing"
        raise InputError(
            f"{folder} has trained for {reached:,} steps, but {lack}, so it cannot be resumed. "
            f"To go on from its policy, put 'start_from: {folder.resolve()}' in the recipe, and choose another --out"
        )
    return steps


def notes_on(run: Run, specs: tuple[GameSpec, ...], before: Schedule, after: Schedule, done: int) -> list[str]:
    notes = []
    if run.rules_version != RULES_VERSION:
        notes.append(
            f"The run was trained under version {run.rules_version} of the rules, and goes on under version "
            f"{RULES_VERSION}. Its earlier scores cannot be compared with the new ones."
        )
    if changed := _changed_keys(run, specs):
        notes.append(f"Its game has changed since it was begun: see {changed}.")
    if before.recipe.steps != after.recipe.steps:
        values = {
            "the learning rate": (before.learning_rate(done), after.learning_rate(done)),
            "the entropy bonus": (before.entropy_bonus(done), after.entropy_bonus(done)),
            "the difficulty": (before.difficulty(done), after.difficulty(done)),
        }
        jumps = [f"{name} goes from {old:.3g} to {new:.3g}" for name, (old, new) in values.items() if old != new]
        notes.append(
            f"The run was planned for {before.recipe.steps:,} steps, and its schedules now span {after.recipe.steps:,}"
            f"{f'. At step {done:,}, ' + '; '.join(jumps) if jumps else ''}."
        )
    return notes
