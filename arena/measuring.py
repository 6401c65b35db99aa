"""Setting up a fair contest, and seeing it through."""

import contextlib
import json
import numbers
from collections.abc import Callable, Sequence
from pathlib import Path

from ..configs.games import GameSpec
from ..play.match import SELF, checked_seed, find_ally, sides_of
from ..play.players import Contender, PlayerSource, find_player
from ..sim.errors import InputError
from ..sim.game import EVEN_DIFFICULTY
from .contests import executors
from .contests.plan import MOST_MAPS, Contest, Row, pairings_of
from .results.summary import Summary, rows_of, summarize
from .results.writing import ResultFolder

MOST_WORKERS = 256


def plan_contest(
    command: str,
    spec: GameSpec,
    sources: Sequence[PlayerSource],
    rival: PlayerSource | None,
    seed: int,
    maps: int,
    greedy: bool,
    ally: PlayerSource = SELF,
) -> Contest:
    seeds = range(checked_seed(seed), checked_seed(seed + _checked_count("maps", maps, MOST_MAPS) - 1) + 1)
    if not sources:
        raise InputError("the list of players is empty")
    rivals = [] if command == "tournament" else [rival or spec.opponent]
    players = tuple(find_player(source, greedy) for source in (*sources, *rivals))
    if command == "tournament":
        _check_tournament(spec, [player.name for player in players])
    elif command == "evaluate" and len(sources) > 1:
        _check_runs_of_one_recipe(players[:-1])
    return Contest(
        command, spec, players, pairings_of(command, len(players)), seeds, bool(greedy), find_ally(ally, greedy)
    )


def _checked_count(name: str, count: int, most: int) -> int:
    if not isinstance(count, numbers.Integral) or not 1 <= count <= most:
        raise InputError(f"{name} is a whole number from 1 to {most:,}, not {count!r}")
    return int(count)


def _check_tournament(spec: GameSpec, names: list[str]) -> None:
    if len(set(names)) < max(2, len(names)):
        raise InputError("a tournament needs two or more different players, each named once")
    if spec.fixed_seat is not None or len(sides_of(spec)) != 2:
        raise InputError(f"a tournament needs a game of two sides that can change seats, and '{spec.name}' is none")
    if not spec.is_even:
        raise InputError(f"a tournament has no studied seat, so it is played at difficulty {EVEN_DIFFICULTY}")


def _check_runs_of_one_recipe(players: Sequence[Contender]) -> None:
    runs = []
    for player in players:
        if player.policy is None or player.policy.training is None:
            raise InputError(
                f"{player.name} is not a run folder: only runs are evaluated together. Give a rival as --vs"
            )
        runs.append(player.policy.training)
    if len({run.recipe.get("seed") for run in runs}) < len(runs):
        raise InputError("runs that are reported together must have different seeds")
    recipes = {json.dumps([{**run.recipe, "seed": 0, "workers": 1}, run.rules_version], sort_keys=True) for run in runs}
    if len(recipes) > 1:
        raise InputError("runs that are reported together must come from one recipe and one version of the rules")


def measure(
    contest: Contest, workers: int, ray: str | None, out: Path | None, report_progress: Callable[[int], None]
) -> tuple[Summary, list[Row]]:
    """`report_progress` is told of each lot of maps that is done. Whoever gives `out` holds a claim on it."""
    workers = _checked_count("workers", workers, MOST_WORKERS)
    folder = None if out is None else ResultFolder(out, contest)
    rows: list[Row] = []
    missing = []
    for chunk in contest.chunks():
        if folder and (finished := folder.finished(chunk)):
            rows += finished
            report_progress(len(chunk.seeds))
        else:
            missing.append(chunk)

    with contextlib.closing(executors.play(contest, missing, workers, ray)) as games:
        for chunk, played in games:
            rows += played
            if folder:
                folder.keep(chunk, played)
            report_progress(len(chunk.seeds))

    rows.sort(key=lambda row: (row["pairing"], row["seed"], row["seat"]))
    control = rows_of(rows, len(contest.pairings))
    rows = rows[: len(rows) - len(control)]
    summary = summarize(contest, rows, control)
    if folder:
        folder.conclude(summary, rows)
    return summary, rows
