"""Setting up a fair contest, and seeing it through."""

import contextlib
import numbers
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from ..configs.games import GameSpec
from ..play.match import SELF, checked_seed, find_ally, sides_of
from ..play.players import PlayerSource, find_player
from ..sim.errors import InputError
from ..sim.game import EVEN_DIFFICULTY
from .contests import executors
from .contests.methods import find_method
from .contests.plan import MOST_MAPS, Contest, Row, pairings_of
from .language_models import controls_of, transcribed
from .results.summary import Summary, rows_of, summarize
from .results.writing import ResultFolder

MOST_WORKERS = 256


def plan_contest(
    command: str,
    spec: GameSpec,
    sources: Sequence[Any],
    rival: PlayerSource | None,
    seed: int,
    maps: int,
    greedy: bool,
    ally: PlayerSource = SELF,
) -> Contest:
    """`sources` are a tournament's players, the two methods of a comparison, or what makes up an evaluation's one."""
    seeds = range(checked_seed(seed), checked_seed(seed + _checked_count("maps", maps, MOST_MAPS) - 1) + 1)
    if command == "tournament":
        methods, players = [], [find_player(source, greedy) for source in sources]
        _check_tournament(spec, [player.name for player in players])
    else:
        methods = [find_method(source, greedy) for source in (sources if command == "compare" else [sources])]
        players = [player for method in methods for player in method.players]
        players.append(find_player(rival or spec.opponent, greedy))
    pairings = pairings_of(command, len(players))
    return Contest(
        command, spec, tuple(players), pairings, seeds, bool(greedy), find_ally(ally, greedy), tuple(methods)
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


def measure(
    contests: Sequence[Contest],
    workers: int,
    ray: str | None,
    outs: Sequence[Path] | None,
    report_progress: Callable[[int], None],
) -> list[tuple[Summary, list[Row]]]:
    """The contests share the workers. Whoever gives `outs`, a folder for each, holds a claim on them.

    `report_progress` is told of each lot of maps that is done.
    """
    workers = _checked_count("workers", workers, MOST_WORKERS)
    folders = [ResultFolder(outs[place], contest) if outs else None for place, contest in enumerate(contests)]
    with transcribed(contests, folders, ray) as contests:
        rows = _play(contests, folders, workers, ray, report_progress)
        controls = [controls_of(contest, workers, ray) for contest in contests]
    return list(map(_conclude, contests, rows, controls, folders))


def _play(
    contests: Sequence[Contest],
    folders: Sequence[ResultFolder | None],
    workers: int,
    ray: str | None,
    report_progress: Callable[[int], None],
) -> list[list[Row]]:
    rows: list[list[Row]] = [[] for _ in contests]
    missing = []
    for place in reversed(range(len(contests))):  # the gauntlet's longest games are its last, and should start first
        for chunk in contests[place].chunks():
            if (folder := folders[place]) and (finished := folder.finished(chunk)):
                rows[place] += finished
                report_progress(len(chunk.seeds))
            else:
                missing.append((place, chunk))

    with contextlib.closing(executors.play(contests, missing, workers, ray)) as games:
        for (place, chunk), played in games:
            rows[place] += played
            if folder := folders[place]:
                folder.keep(chunk, played)
            report_progress(len(chunk.seeds))
    return rows


def _conclude(
    contest: Contest, rows: list[Row], controls: dict[str, Summary], folder: ResultFolder | None
) -> tuple[Summary, list[Row]]:
    rows.sort(key=lambda row: (row["pairing"], row["seed"], row["seat"]))
    control = rows_of(rows, len(contest.pairings))
    rows = rows[: len(rows) - len(control)]
    summary = summarize(contest, rows, control)
    for entry in (summary, summary.get("a", {}), summary.get("b", {}), *summary["conditions"]):
        if entry.get("player") in controls:
            entry["control"] = controls[entry["player"]]
    if folder:
        folder.conclude(summary, rows)
    return summary, rows
