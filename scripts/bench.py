"""`hegemon bench`."""

import json
import sys
from pathlib import Path
from typing import Annotated

from typer import Option

from .options import Json


def bench(
    seconds: Annotated[float, Option(min=0.01, max=600, help="Scales the work: a timing takes about so long.")] = 3.0,
    freeciv: Annotated[bool, Option(help="Time Freeciv too, if it is installed; that takes a minute or two.")] = True,
    beside: Annotated[
        Path | None,
        Option(exists=True, dir_okay=False, help="The Python of another build of Hegemon, to measure by turns."),
    ] = None,
    only: Annotated[
        list[str] | None,
        Option(help="One part: games, marshal, steps, batches, growth, copy, memory, late, analysis or training."),
    ] = None,
    as_json: Json = False,
) -> None:
    """Measure speed and memory, beside CartPole and Freeciv."""
    from .speed.suite import run_benchmarks

    figures = {}
    for name, value in run_benchmarks(seconds, freeciv, beside, only or ()):
        figures[name] = value
        print(
            f"{name:56}{value:>14,.{0 if value >= 100 else 2}f}", file=sys.stderr if as_json else sys.stdout, flush=True
        )
    if as_json:
        print(json.dumps(figures))
