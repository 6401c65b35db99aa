"""What a run is to do next. Planning refuses what would harm the folder, and changes nothing."""

from pathlib import Path
from typing import NamedTuple

from ..agents.networks.own import import_network
from ..agents.runs.checkpoints import saved_progress
from ..agents.runs.record import Run, read_run
from ..configs.files import is_vacant
from ..configs.games import GameSpec, load_games
from ..configs.recipes import OwnNetworkForm, Recipe
from ..play.players import SEAT
from ..sim.errors import InputError
from . import resuming
from .collecting.mixture import Mixture
from .schedule import Schedule
from .unused import left_out_of_validation, without_effect


class Plan(NamedTuple):
    recipe: Recipe  # the whole
    schedule: Schedule  # of the stage at hand
    earlier: Run | None  # what the folder holds, if this is a resumption
    notes: list[str]  # for the user
    is_done: bool = False

    @property
    def is_last_stage(self) -> bool:
        return self.schedule.stage + 1 >= len(self.recipe.stages)


def games_of(recipe: Recipe) -> tuple[GameSpec, ...]:
    return load_games(recipe.game, recipe.map, recipe.difficulty, recipe.max_turns)


def plan_run(recipe: Recipe, folder: Path, resume: bool) -> Plan:
    specs = games_of(recipe)
    if resume:
        plan = _plan_to_resume(recipe, specs, folder)
    elif is_vacant(folder):
        plan = Plan(recipe, Schedule.of(recipe), None, [])
    else:
        raise InputError(f"{folder} is not empty: choose another --out, or add --resume to carry on the run in it")
    if not plan.is_done:
        if isinstance(recipe.network, OwnNetworkForm):
            import_network(recipe.network)  # first, since a rival or the expert may be a run of the same
        plan.notes.extend([*_look_ahead(recipe, plan.schedule), *left_out_of_validation(recipe, specs)])
    return plan


def _plan_to_resume(recipe: Recipe, specs: tuple[GameSpec, ...], folder: Path) -> Plan:
    earlier = read_run(folder)
    resuming.check_same_job(earlier, recipe, specs, folder)
    done, planned = resuming.steps_saved(earlier, folder), resuming.schedule_of(earlier, folder)
    plan = Plan(recipe, planned.stretched(recipe, done), earlier, [])
    is_saved_whole = done == earlier.progress.steps  # if it is not, the stage has its files to write first
    if plan.is_last_stage and plan.schedule.recipe.steps <= done and is_saved_whole:
        return plan._replace(schedule=planned, is_done=True)
    saved = saved_progress(folder)
    has_moved_on = saved is not None and len(saved.stage_starts) > planned.stage
    if not plan.is_last_stage and (has_moved_on or (planned.recipe.steps <= done and is_saved_whole)):
        planned = Schedule.of(recipe, planned.stage + 1, done)
        plan = plan._replace(schedule=planned)
    return plan._replace(notes=resuming.notes_on(earlier, specs, planned, plan.schedule, done))


def _look_ahead(recipe: Recipe, schedule: Schedule) -> list[str]:
    """Notes on the stages to come. A mistake in the last of them is named now, and not after hours of the others."""
    notes = []
    while True:
        specs, heading = games_of(schedule.recipe), f"Stage {schedule.stage + 1}: " if recipe.stages else ""
        notes += [heading + note for note in without_effect(schedule, specs)]
        if recipe.stages:
            Mixture(schedule.recipe, specs, {name: SEAT for name in recipe.stage_names if name})
        if schedule.stage + 1 >= len(recipe.stages):
            return notes
        schedule = Schedule.of(recipe, schedule.stage + 1, schedule.recipe.steps)
