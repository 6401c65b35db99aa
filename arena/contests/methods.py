"""A method: one player, or several runs that differ only in the luck of their training, and are scored as one."""

import json
import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

from ...agents.runs.record import Run, read_run
from ...agents.runs.seeds import is_folder_of_runs, runs_in
from ...agents.user_classes import CLASS_NAME
from ...play.players import Contender, PlayerSource, find_player, script_names, shipped_names
from ...sim.errors import InputError

BETWEEN_PATHS = re.compile(r",(?!\d{3}(?:,|$))")  # and not within RUN@1,024


@dataclass(frozen=True)
class Method:
    name: str
    players: tuple[Contender, ...]


MethodSource: TypeAlias = PlayerSource | Method | Sequence[PlayerSource | Method]


def find_method(source: MethodSource, greedy: bool = False) -> Method:
    given = list(source) if isinstance(source, Sequence) and not isinstance(source, str) else [source]
    if not given:
        raise InputError("the list of players is empty")
    if isinstance(given[0], Method):
        return given[0]
    listed = [part for each in given if not isinstance(each, Method) for part in listed_in(each)]
    players = tuple(find_player(run, greedy) for each in listed for run in _runs_of(each))
    if len(players) == 1:
        return Method(players[0].name, players)
    _check_one_method(players)
    name = str(listed[0]) if len(listed) == 1 else f"the method of {players[0].name}"
    return Method(f"{name} ({len(players)} runs)", players)


def listed_in(source: PlayerSource) -> Sequence[PlayerSource]:
    """Paths may be joined by commas. A class's arguments have commas too, and stay whole."""
    if isinstance(source, str) and not os.path.exists(source) and not CLASS_NAME.fullmatch(source):
        parts = [part.strip() for part in BETWEEN_PATHS.split(source) if part.strip()]
        if any(os.path.exists(_split(part)[0]) for part in parts):
            return parts
    return [source]


def _split(name: str) -> tuple[str, str]:
    """Into a path, and the `@last` or `@STEPS` that may follow it."""
    path, mark, at = name.rpartition("@")
    return (path, mark + at) if path and not os.path.exists(name) else (name, "")


def _runs_of(source: PlayerSource) -> Sequence[PlayerSource]:
    if not isinstance(source, str | os.PathLike):
        return [source]
    path, at = _split(os.fspath(source))
    is_built_in = isinstance(source, str) and path.strip().lower() in (*script_names(), *shipped_names())
    if is_built_in or not is_folder_of_runs(Path(path)):
        return [source]
    runs = runs_in(Path(path))
    for run in runs if at.lower() in ("", "@last") else []:
        if words := how_unfinished(run, read_run(run)):  # and would pull its method down
            raise InputError(f"{words}: wait for its training, or carry that on by the same command with --resume")
    return [f"{run}{at}" for run in runs]


def how_unfinished(folder: Path, run: Run) -> str | None:
    done, planned = run.progress.steps, run.recipe["steps"]
    return f"{folder} is unfinished, at {done:,} of {planned:,} steps" if done < planned else None


def check_one_recipe(runs: Sequence[tuple[Mapping[str, Any], int]]) -> None:
    """Each is a run's recipe, and the version of the rules that it was trained under."""
    if len({recipe.get("seed") for recipe, _ in runs}) < len(runs):
        raise InputError("runs that are reported together must have different seeds")
    if len({json.dumps([{**recipe, "seed": 0, "workers": 1}, rules], sort_keys=True) for recipe, rules in runs}) > 1:
        raise InputError("runs that are reported together must come from one recipe and one version of the rules")


def _check_one_method(players: Sequence[Contender]) -> None:
    policies = []
    for player in players:
        if player.policy is None or (player.policy.training is None and not os.path.isfile(player.name)):
            raise InputError(
                f"{player.name} is not a run folder or a .zip model: only those are scored together, as one method. "
                "Give a rival as --vs"
            )
        policies.append(player.policy)
    runs = [(policy.training.recipe, policy.training.rules_version) for policy in policies if policy.training]
    if len(runs) == len(players):
        check_one_recipe(runs)
    elif runs:
        raise InputError("run folders and .zip models cannot be reported together")
    elif len({(policy.env_id, policy.observe) for policy in policies}) > 1:
        raise InputError("models that are reported together must have one environment and the same observations")
    elif len({player.fingerprint for player in players}) < len(players):
        raise InputError("models that are reported together must differ, and two of these are the same")
