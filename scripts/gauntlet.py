"""`hegemon gauntlet`."""

import json
from pathlib import Path
from typing import Annotated, Any

from typer import Argument

from ..contests import MAPS, hold_gauntlet
from .options import Greedy, Json, Maps, Out, Ray, Workers, progress_bar
from .output import prints_aside, says_how_to_carry_on


def gauntlet(
    player: Annotated[str, Argument(help="Any player that can play every preset.")],
    maps: Maps = MAPS,
    greedy: Greedy = False,
    workers: Workers = 1,
    ray: Ray = None,
    out: Out = None,
    as_json: Json = False,
) -> None:
    """Play nine fixed matches, for one score that can be compared across papers. With --out it can be resumed."""
    from ..arena.gauntlet import plan_gauntlet  # SciPy is slow to load

    with prints_aside(as_json), says_how_to_carry_on(out):
        contests = plan_gauntlet(player, maps, greedy)
        with progress_bar() as bar:
            task = bar.add_task("Maps", total=maps * len(contests))
            summary = hold_gauntlet(contests, workers, ray, out, lambda done: bar.advance(task, done))
    show_gauntlet(summary, out, as_json)


def show_gauntlet(summary: dict[str, Any], folder: Path | None, as_json: bool) -> None:
    from ..arena.contests.conditions import said_of

    if as_json:
        print(json.dumps(summary))
        return
    print(f"{'game':10}{'rival':26}score  [95% interval]  an equal")
    for match in summary["matches"]:
        rival = match["rival"] + ("" if match["difficulty"] == 3 else f" at difficulty {match['difficulty']}")
        low, high = match["interval"]
        print(f"{match['game']:10}{rival:26}{match['score']:.3f}  [{low:.3f}, {high:.3f}]  {match['even']:.3f}")
    print("", *map(said_of, summary["conditions"]), summary["verdict"], *summary["notes"], sep="\n")
    if folder:
        print(f"Report: {folder / 'report.html'}")
