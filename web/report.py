"""The HTML report: who is better, how sure that is, and why."""

import collections
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np

from ..arena.conditions import in_words, said_of
from ..arena.contest import MEASURES, Contest, Row, sample_turns
from ..arena.recording import record
from ..arena.stored import Result
from ..arena.summary import Summary, record_of, rows_of
from ..configs.files import write_whole
from .viewer import as_html, page

COLOURS = ("#2f6fed", "#e5383b", "#d99a00", "#9b45d6", "#0d9f9f", "#e8710a", "#5d6b7a")
CHART_WIDTH, CHART_HEIGHT = 260, 140
TELLING_GAMES = 3


def _by_pairing(result: Result) -> list[list[Row]]:
    return [rows_of(result.rows, pairing) for pairing in range(len(result.pairings))]


def write_report(folder: Path, result: Result) -> None:
    """From what is stored alone. It links to those replays that are there."""
    summary, pairings = result.summary, _by_pairing(result)
    labels = [
        f"{games[0]['player']} against {games[0]['rival']}" if games[0]["rival"] else games[0]["player"]
        for games in pairings
    ]
    if result.plan.command == "tournament":
        records = [record_of(games) for games in pairings]
    else:
        records = [summary["a"], summary["b"]] if result.plan.command == "compare" else summary.get("runs", [summary])
    report = page(
        "report.html",
        plan=result.plan,
        summary=summary,
        games=len(result.rows),
        conditions=in_words(summary.get("conditions", [])),
        records=[record | {"label": label} for record, label in zip(records, labels, strict=True)],
        matrix=_matrix(result, records),
        by_seat=_breakdown(labels, pairings, "seat"),
        by_cause=_breakdown(labels, pairings, "cause"),
        history=_history(result, pairings),
        agreement=_agreement(labels, pairings),
        replays=[
            [row | {"link": _link(row) if (folder / _link(row)).is_file() else None} for row in games]
            for games in _telling_games(result.plan.command, pairings)
        ],
    )
    write_whole(folder / "report.html", report)


def write_gauntlet_report(folder: Path, summary: Summary) -> None:
    reports = [f"{match['game']}-{match['rival']}/report.html" for match in summary["matches"]]
    links = [link if (folder / link).is_file() else None for link in reports]
    conditions = [said_of(entry) for entry in summary["conditions"]]
    write_whole(folder / "report.html", page("gauntlet.html", summary=summary, links=links, conditions=conditions))


def _matrix(result: Result, records: list[Summary]) -> dict[str, Any]:
    names = result.plan.players
    scores = {pair: record["score"] for pair, record in zip(result.pairings, records, strict=True)}
    if result.plan.command == "tournament":
        scores |= {(second, first): 1 - score for (first, second), score in scores.items()}
    players, rivals = (sorted({pair[side] for pair in scores}) for side in (0, 1))
    return {
        "rivals": [names[rival] if result.rows[0]["rival"] else "the goal" for rival in rivals],
        "rows": [(names[player], [scores.get((player, rival)) for rival in rivals]) for player in players],
    }


def _breakdown(labels: list[str], pairings: list[list[Row]], key: str) -> dict[str, Any]:
    values = sorted({row[key] for games in pairings for row in games})
    table = []
    for label, games in zip(labels, pairings, strict=True):
        counts = collections.Counter((row[key], row["outcome"]) for row in games)
        table.append((label, [[counts[value, outcome] for outcome in ("win", "draw", "loss")] for value in values]))
    return {"columns": values, "rows": table}


def _history(result: Result, pairings: list[list[Row]]) -> dict[str, Any]:
    """Each line is a mean over all games. One that has ended counts as it ended."""
    lines = []
    count = len(MEASURES)
    means = [np.mean([row["history"] for row in games], axis=0) for games in pairings]
    if result.plan.command == "tournament":
        for place, player in enumerate(result.plan.players):
            parts = [
                mean[:, side * count :][:, :count]
                for pair, mean in zip(result.pairings, means, strict=True)
                for side in (0, 1)
                if pair[side] == place
            ]
            lines.append((player, COLOURS[place % len(COLOURS)], False, np.mean(parts, axis=0)))
    else:
        for place, (games, mean) in enumerate(zip(pairings, means, strict=True)):
            colour, player, rival = COLOURS[place % len(COLOURS)], games[0]["player"], games[0]["rival"]
            lines.append((player, colour, False, mean[:, :count]))
            if rival:
                lines.append((f"{rival}, facing {player}", colour, True, mean[:, count:]))

    settings = result.plan.game_settings  # without them the samples are still known to be evenly spread
    turns = (
        np.array(sample_turns(np.max(settings["max_turns"]))) if settings else np.linspace(0, 1, len(means[0]) + 1)[1:]
    )
    charts = []
    for column, measure in enumerate(MEASURES):
        top = _round_up(max(values[:, column].max() for *_, values in lines))
        paths = [
            " ".join(
                f"{x:.1f},{y:.1f}"
                for x, y in zip(
                    CHART_WIDTH * turns / turns[-1], CHART_HEIGHT * (1 - values[:, column] / top), strict=True
                )
            )
            for *_, values in lines
        ]
        charts.append({"title": measure, "top": top, "paths": paths})
    return {
        "legend": [line[:3] for line in lines],
        "charts": charts,
        "end": f"turn {turns[-1]}" if settings else "the last turn",
    }


def _round_up(value: float) -> int:
    return next(int(step * 10**power) for power in range(9) for step in (2, 4, 6, 8, 10) if step * 10**power >= value)


def _agreement(labels: list[str], pairings: list[list[Row]]) -> list[tuple[str, str, float, int]]:
    table = []
    for label, games in zip(labels, pairings, strict=True):
        for topic in dict.fromkeys(topic for row in games for topic in row["agreement"]):
            agreed, asked = np.sum([row["agreement"].get(topic, (0, 0)) for row in games], axis=0)
            table.append((label, topic, agreed / asked, asked))
    return table


def _telling_games(command: str, pairings: list[list[Row]]) -> list[list[Row]]:
    """In a comparison, where the two differ most on one map and seat, each way. Otherwise the best and worst games."""

    def standing(row: Row) -> float:
        last = row["history"][-1]
        return float(1000 * row["points"] + last[len(MEASURES) - 1] - last[-1])

    if command == "compare":
        pairs = [[*games] for games in zip(*pairings, strict=True)]
        pairs = [pair for pair in pairs if pair[0]["outcome"] != pair[1]["outcome"]] or pairs
        ranked = sorted(pairs, key=lambda pair: standing(pair[1]) - standing(pair[0]))
    else:
        ranked = sorted(([row] for games in pairings for row in games), key=lambda games: -fmean(map(standing, games)))
    return ranked if len(ranked) <= TELLING_GAMES else [*ranked[: TELLING_GAMES - 1], ranked[-1]]


def _link(row: Row) -> str:
    return f"replays/{row['pairing']}-{row['seed']}-{row['seat']}.html"


def write_replays(folder: Path, result: Result, contest: Contest) -> None:
    """The telling games are played once more, and recorded."""
    for games in _telling_games(contest.command, _by_pairing(result)):
        for row in games:
            replay = record(contest.deal(row["pairing"], row["seed"], row["seat"]), contest.spec)
            # A bot with chance of its own, or a network's rounding outside its batch, can make another game of it.
            if replay.checksum == row["checksum"]:
                write_whole(folder / _link(row), as_html(replay))
