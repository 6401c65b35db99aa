"""`hegemon gauntlet`."""

import json
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from ..contests import MAPS, hold_gauntlet
from .options import Greedy, Json, Maps, Out, Ray, Workers, progress_bar
from .output import prints_aside, says_how_to_carry_on


def gauntlet(
    players: Annotated[
        list[str],
        Argument(help="Any player that can play every preset; or a folder of runs, or several runs or models."),
    ],
    maps: Maps = MAPS,
    greedy: Greedy = False,
    workers: Workers = 1,
    ray: Ray = None,
    out: Out = None,
    check: Annotated[
        Path | None, Option(help="A stored gauntlet. Its first --maps are played again, and must come out the same.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Play twelve fixed matches, for a rating that can be compared across papers. With --out it can be resumed."""
    from ..arena.gauntlet import checking  # SciPy is slow to load
    from ..arena.gauntlet.matches import plan_gauntlet

    with prints_aside(as_json), says_how_to_carry_on(out):
        claim = checking.read_claim(check) if check else None
        if claim:
            maps, greedy = min(maps, claim.summary["maps"]), claim.summary["play"] == "greedy"
        contests = plan_gauntlet(players, maps, greedy)
        if claim:
            claim.expect_runs(len(contests[0].pairings))
        with progress_bar() as bar:
            task = bar.add_task("Maps", total=maps * sum(len(contest.pairings) for contest in contests))
            summary = hold_gauntlet(contests, workers, ray, out, lambda done: bar.advance(task, done))
    if claim:
        summary["notes"].append(claim.confirmed_by(summary))
    show_gauntlet(summary, out, as_json)


def show_gauntlet(summary: dict[str, Any], folder: Path | None, as_json: bool) -> None:
    from ..arena.contests.conditions import by_method, said_of
    from ..arena.gauntlet.matches import Bout
    from ..arena.gauntlet.standings import YARDSTICK, standing_of

    if as_json:
        print(json.dumps({key: value for key, value in summary.items() if key != "by_map"}))
        return
    standing = standing_of(summary)
    print(f"{'game':10}{'rival':26}score  [95% interval]  an equal{'  ' + YARDSTICK if standing else ''}")
    for place, match in enumerate(summary["matches"]):
        line = f"{match['game']:10}{Bout.of(match).opposition:26}{match['score']:.3f}  "
        line += "[{:.3f}, {:.3f}]  {:.3f}".format(*match["interval"], match["even"])
        print(line + (f"     {standing.yardstick[place]:.3f}" if standing else ""))
    lines = [*map(said_of, by_method(summary))]
    lines += [f"{run['player']} is rated {run['rating']:+.0f}." for run in summary.get("runs", [])]
    lines += [summary["verdict"], *([str(standing)] if standing else [])]
    if "worst" in summary:
        lines.append(f"Its weakest match is {Bout.of(summary['worst'])}.")
    print("", *lines, *summary["notes"], sep="\n")
    if folder:
        print(f"Report: {folder / 'report.html'}")
