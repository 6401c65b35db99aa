"""`hegemon tune`."""

import json
import math
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from ..configs.games import load_games
from ..play.players import find_player
from ..play.seat.records.names import counted
from ..sim.errors import InputError
from .options import Difficulty, Json, MaxTurns, Ray, Workers, progress_bar
from .output import prints_aside


def tune(
    player: Annotated[str, Argument(help="A style of marshal, or your own module:Class.")],
    out: Annotated[Path, Option(help="A file for the tuned player. The same command carries on after a stop.")],
    vs: Annotated[list[str] | None, Option(help="A rival; may be repeated. By default the game's own.")] = None,
    game: Annotated[list[str] | None, Option(help="A preset or a game file; may be repeated. By default duel.")] = None,
    param: Annotated[
        list[str] | None,
        Option(help="An argument and its range, as cities=2:10, or a style's constant; may be repeated."),
    ] = None,
    minutes: Annotated[float, Option(help="By the clock, with the scoring at the end.")] = 10,
    seed: Annotated[int, Option(min=0, help="Of the search, and of the maps that it draws.")] = 0,
    difficulty: Difficulty = None,
    max_turns: MaxTurns = None,
    workers: Workers = 1,
    ray: Ray = None,
    as_json: Json = False,
) -> None:
    """Tune a style's constants, or the arguments of your own player, by evolution."""
    from ..training.tuning import parameters, trials, tunable, tuner  # cma and SciPy are slow to load

    if not 0 < minutes < math.inf:
        raise InputError(f"--minutes is a number above 0, not {minutes}")
    if out.is_dir():
        raise InputError(f"{out} is a folder: give --out the name of a file")
    with prints_aside(as_json):
        subject = tunable.find_tunable(player, parameters.parse_ranges(param or []), out)
        specs = load_games(game or "duel", None, difficulty, max_turns)
        field = trials.Field(subject, [(spec, find_player(name)) for spec in specs for name in vs or [spec.opponent]])
        with progress_bar() as bar:
            task = bar.add_task("Seconds", total=math.ceil(60 * minutes))
            result = tuner.tune(field, minutes, seed, out, workers, ray, lambda done: bar.update(task, completed=done))
    print(json.dumps(result) if as_json else _in_words(result))


def _in_words(result: dict[str, Any]) -> str:
    lines = [f"        score   [95% interval] on {counted(result['maps'], 'map')} that it did not tune on"]
    for key, style in (("before", " .3f"), ("after", " .3f"), ("gain", "+.3f")):
        low, high = result[key]["interval"]
        lines.append(f"{key:6} {result[key]['score']:{style}}   [{low:{style.strip()}}, {high:{style.strip()}}]")
    if not result["generations"]:
        verdict = "The time was too short for one generation, so nothing has changed: give more --minutes."
    elif result["gain"]["interval"][0] > 0:
        verdict = "The tuned player is stronger."
    elif result["gain"]["interval"][1] < 0:
        verdict = "The tuned player is weaker: keep the one that you had."
    else:
        verdict = "These maps cannot tell the tuned player from the one that you had."
    effort = f"{counted(result['generations'], 'generation')}, {counted(result['games'], 'game')}."
    return "\n".join([*lines, "", f"{effort} {verdict}", f"Player: {result['player']}"])
