"""Running a contest and printing its figures, for the three commands that measure."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ..configs.games import GameSpec
from .options import progress_bar


def run_contest(
    command: str,
    spec: GameSpec,
    names: Sequence[str],
    rival: str | None,
    seed: int,
    maps: int,
    greedy: bool,
    workers: int,
    ray: str | None,
    out: Path | None,
    as_json: bool,
) -> None:
    from ..arena.measuring import measure, plan_contest  # SciPy and Jinja are slow to load
    from ..web.report import write_report

    contest = plan_contest(command, spec, names, rival, seed, maps, greedy)
    with progress_bar() as bar:
        task = bar.add_task("Maps", total=maps * len(contest.pairings))
        summary, rows = measure(contest, workers, ray, out, lambda done: bar.advance(task, done))
    if out:
        write_report(out, contest, summary, rows)
    if as_json:
        print(json.dumps(summary))
        return
    print("\n".join([*_figures(summary), "", summary["verdict"], *summary["notes"]]))
    if out:
        print(f"Report: {out / 'report.html'}")


def _with_interval(value: float, interval: list[float], style: str) -> str:
    return f"{value:{style}}  [{interval[0]:{style}}, {interval[1]:{style}}]"


def _figures(summary: dict[str, Any]) -> list[str]:
    if "ratings" in summary:
        table = [("", f"Elo, with {summary['anchor']} at 0  [95% interval]")]
        table += [(row["player"], _with_interval(row["elo"], row["interval"], "+5.0f")) for row in summary["ratings"]]
    else:
        records = [summary["a"], summary["b"]] if "a" in summary else [*summary.get("runs", []), summary]
        table = [("", f"score  [95% interval]  won/drawn/lost on {records[0]['maps']} maps")]
        for record in records:
            rank = f"  mean rank {record['mean_rank']:.2f}" if "mean_rank" in record else ""
            tally = f"  {record['wins']}/{record['draws']}/{record['losses']}{rank}"
            table.append(
                (record["player"].rstrip(","), _with_interval(record["score"], record["interval"], ".3f") + tally)
            )
        if "difference" in summary:
            table.append(("difference", _with_interval(summary["difference"], summary["interval"], "+.3f")))
    width = max(len(name) for name, _ in table)
    return [f"{name:{width}}  {figures}" for name, figures in table]
