"""The options that several commands share."""

from pathlib import Path
from typing import Annotated

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress, TimeElapsedColumn
from typer import Option

Game = Annotated[str, Option("--game", help="A preset, or a game file.")]
MapPath = Annotated[str | None, Option("--map", help="A Freeciv, 0 A.D. or text map to play on.")]
Seed = Annotated[int, Option("--seed", min=0, help="The first game's seed.")]
Difficulty = Annotated[
    int | None, Option("--difficulty", min=0, max=4, help="Of every seat but the studied one; 3 is even.")
]
MaxTurns = Annotated[int | None, Option("--max-turns", min=1, help="In place of the game's own limit.")]
Greedy = Annotated[bool, Option("--greedy", help="Networks take their likeliest action in place of drawing one.")]
Json = Annotated[bool, Option("--json", help="Print JSON.")]
Rival = Annotated[str | None, Option("--vs", help="The rival; by default the game's own, which is mostly classic.")]
Ally = Annotated[str, Option("--ally", help="Who plays the other seats of a player's side; 'self' is that player.")]
Maps = Annotated[int, Option("--maps", min=1, max=100_000, help="How many maps to play.")]
Workers = Annotated[int, Option("--workers", min=1, max=256, help="Processes on this machine.")]
Ray = Annotated[str | None, Option("--ray", help="A Ray cluster's address, or 'local'.")]
Out = Annotated[Path | None, Option("--out", help="A folder for JSON, CSV, a report and replays.")]


def progress_bar() -> Progress:
    """On standard error, and only if that is a terminal."""
    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn(), TimeElapsedColumn())
    return Progress(*columns, console=console, transient=True, redirect_stdout=False, disable=not console.is_terminal)
