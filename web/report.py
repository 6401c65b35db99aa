"""The HTML report: who is better, how sure that is, and why."""

import collections
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np

from ..arena.contest import MEASURES, Contest, Row
from ..arena.replay import record
from ..arena.summary import Summary, record_of, rows_of
from ..configs.files import write_whole
from ..sim.checksum import RULES_VERSION
from .viewer import as_html, page

COLOURS = ("#2f6fed", "#e5383b", "#d99a00", "#9b45d6", "#0d9f9f", "#e8710a", "#5d6b7a")
CHART_WIDTH, CHART_HEIGHT = 260, 140
TELLING_GAMES = 3


def write_report(folder: Path, contest: Contest, summary: Summary, rows: list[Row]) -> None:
    pairings = [rows_of(rows, pairing) for pairing in range(len(contest.pairings))]
    labels = [
        f"{games[0]['player']} against {games[0]['rival']}" if games[0]["rival"] else games[0]["player"]
        for games in pairings
    ]
    records = [record_of(contest, games) | {"label": label} for games, label in zip(pairings, labels, strict=True)]
    report = page(
        "report.html",
        contest=contest,
        summary=summary,
        games=len(rows),
        rules_version=RULES_VERSION,
        records=records,
        matrix=_matrix(contest, records),
        by_seat=_breakdown(labels, pairings, "seat"),
        by_cause=_breakdown(labels, pairings, "cause"),
        history=_history(contest, pairings),
        agreement=_agreement(labels, pairings),
        replays=[_replays(folder, contest, games) for games in _telling_games(contest, pairings)],
    )
    write_whole(folder / "report.html", report)


def _matrix(contest: Contest, records: list[Summary]) -> dict[str, Any]:
    scores = {pair: record["score"] for pair, record in zip(contest.pairings, records, strict=True)}
    if contest.command == "tournament":
        scores |= {(second, first): 1 - score for (first, second), score in scores.items()}
    players, rivals = (sorted({pair[side] for pair in scores}) for side in (0, 1))
    return {
        "rivals": [contest.players[rival].name if contest.spec.seats > 1 else "the goal" for rival in rivals],
        "rows": [
            (contest.players[player].name, [scores.get((player, rival)) for rival in rivals]) for player in players
        ],
    }


def _breakdown(labels: list[str], pairings: list[list[Row]], key: str) -> dict[str, Any]:
    values = sorted({row[key] for games in pairings for row in games})
    table = []
    for label, games in zip(labels, pairings, strict=True):
        counts = collections.Counter((row[key], row["outcome"]) for row in games)
        table.append((label, [[counts[value, outcome] for outcome in ("win", "draw", "loss")] for value in values]))
    return {"columns": values, "rows": table}


def _history(contest: Contest, pairings: list[list[Row]]) -> dict[str, Any]:
    """Each line is a mean over all games. One that has ended counts as it ended."""
    lines = []
    count = len(MEASURES)
    means = [np.mean([row["history"] for row in games], axis=0) for games in pairings]
    if contest.command == "tournament":
        for place, player in enumerate(contest.players):
            parts = [
                mean[:, side * count :][:, :count]
                for pair, mean in zip(contest.pairings, means, strict=True)
                for side in (0, 1)
                if pair[side] == place
            ]
            lines.append((player.name, COLOURS[place % len(COLOURS)], False, np.mean(parts, axis=0)))
    else:
        for place, (games, mean) in enumerate(zip(pairings, means, strict=True)):
            colour, player, rival = COLOURS[place % len(COLOURS)], games[0]["player"], games[0]["rival"]
            lines.append((player, colour, False, mean[:, :count]))
            if rival:
                lines.append((f"{rival}, facing {player}", colour, True, mean[:, count:]))

    turns = np.array(contest.sample_turns())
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
    return {"legend": [line[:3] for line in lines], "charts": charts, "last_turn": turns[-1]}


def _round_up(value: float) -> int:
    return next(int(step * 10**power) for power in range(9) for step in (2, 4, 6, 8, 10) if step * 10**power >= value)


def _agreement(labels: list[str], pairings: list[list[Row]]) -> list[tuple[str, str, float, int]]:
    table = []
    for label, games in zip(labels, pairings, strict=True):
        for topic in dict.fromkeys(topic for row in games for topic in row["agreement"]):
            agreed, asked = np.sum([row["agreement"].get(topic, (0, 0)) for row in games], axis=0)
            table.append((label, topic, agreed / asked, asked))
    return table


def _telling_games(contest: Contest, pairings: list[list[Row]]) -> list[list[Row]]:
    """In a comparison, where the two differ most on one map and seat, each way. Otherwise the best and worst games."""

    def standing(row: Row) -> float:
        last = row["history"][-1]
        return float(1000 * row["points"] + last[len(MEASURES) - 1] - last[-1])

    if contest.command == "compare":
        pairs = [[*games] for games in zip(*pairings, strict=True)]
        pairs = [pair for pair in pairs if pair[0]["outcome"] != pair[1]["outcome"]] or pairs
        ranked = sorted(pairs, key=lambda pair: standing(pair[1]) - standing(pair[0]))
    else:
        ranked = sorted(([row] for games in pairings for row in games), key=lambda games: -fmean(map(standing, games)))
    return ranked if len(ranked) <= TELLING_GAMES else [*ranked[: TELLING_GAMES - 1], ranked[-1]]


def _replays(folder: Path, contest: Contest, games: list[Row]) -> list[Row]:
    linked = []
    for row in games:
        replay = record(contest.deal(row["pairing"], row["seed"], row["seat"]), contest.spec)
        link = f"replays/{row['pairing']}-{row['seed']}-{row['seat']}.html"
        # A bot with chance of its own, or a network's rounding outside its batch, can make another game of it.
        repeated = replay.checksum == row["checksum"]
        if repeated:
            write_whole(folder / link, as_html(replay))
        linked.append(row | {"link": link if repeated else None})
    return linked
