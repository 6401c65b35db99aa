"""Running a contest and printing its figures, for the three commands that measure."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ..configs.games import GameSpec
from ..contests import hold
from ..play.seat.records.names import counted
from .options import progress_bar
from .output import SAME_COMMAND, prints_aside, says_how_to_carry_on


def run_contest(
    command: str,
    spec: GameSpec,
    names: Sequence[str],
    rival: str | None,
    seed: int,
    maps: int,
    greedy: bool,
    ally: str,
    workers: int,
    ray: str | None,
    out: Path | None,
    as_json: bool,
    again: str = SAME_COMMAND,
) -> None:
    from ..arena.measuring import plan_contest  # SciPy is slow to load

    with prints_aside(as_json), says_how_to_carry_on(out, again):
        contest = plan_contest(command, spec, names, rival, seed, maps, greedy, ally)
        with progress_bar() as bar:
            task = bar.add_task("Maps", total=maps * len(contest.played_pairings))
            summary = hold(contest, workers, ray, out, lambda done: bar.advance(task, done))
    show(summary, out, as_json)


def show(summary: dict[str, Any], folder: Path | None, as_json: bool) -> None:
    from ..arena.contests.conditions import in_words

    if as_json:
        print(json.dumps(summary))
        return
    parts = [_figures(summary), in_words(summary), [summary["verdict"], *summary["notes"]]]
    print("\n\n".join("\n".join(lines) for lines in parts if lines))
    if folder:
        print(f"Report: {folder / 'report.html'}")


def _with_interval(value: float, interval: list[float], style: str) -> str:
    return f"{value:{style}}  [{interval[0]:{style}}, {interval[1]:{style}}]"


def _figures(summary: dict[str, Any]) -> list[str]:
    if "ratings" in summary:
        table = [("", f"Elo, with {summary['anchor']} at 0  [95% interval]")]
        table += [(row["player"], _with_interval(row["elo"], row["interval"], "+5.0f")) for row in summary["ratings"]]
        if trend := summary.get("cross_play"):
            table.append(("later against earlier", f"score {_with_interval(trend['score'], trend['interval'], '.3f')}"))
    else:
        methods = [summary["a"], summary["b"]] if "a" in summary else [summary]
        records = [record for method in methods for record in (*method.get("runs", []), method)]
        table = [("", f"score  [95% interval]  won/drawn/lost on {counted(records[0]['maps'], 'map')}")]
        for record in records:
            rank = f"  mean rank {record['mean_rank']:.2f}" if "mean_rank" in record else ""
            tally = f"  {record['wins']}/{record['draws']}/{record['losses']}{rank}"
            table.append(
                (record["player"].rstrip(","), _with_interval(record["score"], record["interval"], ".3f") + tally)
            )
            if control := record.get("control"):
                table.append(("  its control", _with_interval(control["score"], control["interval"], ".3f")))
        if "even" in summary:
            table.append(("an equal player", f"{summary['even']:.3f}"))
        if "difference" in summary:
            table.append(("difference", _with_interval(summary["difference"], summary["interval"], "+.3f")))
        if "probability_interval" in summary:
            probability = _with_interval(summary["probability_of_improvement"], summary["probability_interval"], ".3f")
            table.append(("probability of improvement", probability))
    width = max(len(name) for name, _ in table)
    return [f"{name:{width}}  {figures}" for name, figures in table]
