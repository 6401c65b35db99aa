"""Setting up a fair contest, and seeing it through."""

import contextlib
import itertools
import json
from collections.abc import Callable, Sequence
from pathlib import Path

from ..configs.games import GameSpec
from ..play.match import checked_seed
from ..play.players import find_player
from ..sim.errors import InputError
from ..sim.game import EVEN_DIFFICULTY
from . import executors
from .contest import Contest, Row
from .results import ResultFolder
from .summary import Summary, summarize


def plan_contest(
    command: str, spec: GameSpec, names: Sequence[str], rival: str | None, seed: int, maps: int, greedy: bool
) -> Contest:
    seeds = range(checked_seed(seed), checked_seed(seed + maps - 1) + 1)
    if command == "tournament":
        players = tuple(find_player(name, greedy) for name in names)
        _check_tournament(spec, [player.name for player in players])
        return Contest(command, spec, players, tuple(itertools.combinations(range(len(names)), 2)), seeds, greedy)
    players = tuple(find_player(name, greedy) for name in (*names, rival or spec.opponent))
    if command == "evaluate" and len(names) > 1:
        _check_runs_of_one_recipe(names)
    return Contest(command, spec, players, tuple((place, len(names)) for place in range(len(names))), seeds, greedy)


def _check_tournament(spec: GameSpec, names: list[str]) -> None:
    if len(set(names)) < max(2, len(names)):
        raise InputError("a tournament needs two or more different players, each named once")
    if spec.fixed_seat is not None or len({tuple(spec.side_of(seat)) for seat in range(spec.seats)}) != 2:
        raise InputError(f"a tournament needs a game of two sides that can change seats, and '{spec.name}' is none")
    if spec.scenario.difficulty != EVEN_DIFFICULTY:
        raise InputError(f"a tournament has no studied seat, so it is played at difficulty {EVEN_DIFFICULTY}")


def _check_runs_of_one_recipe(names: Sequence[str]) -> None:
    from ..agents.checkpoints import read_run  # brings in torch

    runs = [read_run(Path(name)) for name in names]
    if len({run.recipe.get("seed") for run in runs}) < len(runs):
        raise InputError("runs that are reported together must have different seeds")
    recipes = {json.dumps([run.recipe | {"seed": 0, "workers": 1}, run.rules_version], sort_keys=True) for run in runs}
    if len(recipes) > 1:
        raise InputError("runs that are reported together must come from one recipe and one version of the rules")


def measure(
    contest: Contest, workers: int, ray: str | None, out: Path | None, report_progress: Callable[[int], None]
) -> tuple[Summary, list[Row]]:
    """`report_progress` is told of each lot of maps that is done."""
    folder = None if out is None else ResultFolder(out, contest)
    rows: list[Row] = []
    missing = []
    for chunk in contest.chunks():
        if folder and (finished := folder.finished(chunk)):
            rows += finished
            report_progress(len(chunk.seeds))
        else:
            missing.append(chunk)

    if ray is not None and missing:
        games = executors.play_on_ray(contest, missing, ray)
    elif workers > 1 and len(missing) > 1:
        games = executors.play_in_processes(contest, missing, workers)
    else:
        games = executors.play_here(contest, missing)
    with contextlib.closing(games):
        for chunk, played in games:
            rows += played
            if folder:
                folder.keep(chunk, played)
            report_progress(len(chunk.seeds))

    rows.sort(key=lambda row: (row["pairing"], row["seed"], row["seat"]))
    summary = summarize(contest, rows)
    if folder:
        folder.conclude(summary, rows)
    return summary, rows
