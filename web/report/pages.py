"""The HTML report: who is better, how sure that is, and why."""

import collections
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from ...arena.contests.conditions import in_words, said_of
from ...arena.contests.models import TRANSCRIPTS, Transcripts
from ...arena.contests.plan import Contest, Row
from ...arena.contests.statistics import decided_pairs
from ...arena.replays.recording import record
from ...arena.results.reading import Result
from ...arena.results.summary import Summary, map_scores, record_of
from ...arena.results.telling import ending_of, exhibits_of, exhibits_of_a_pair, is_wiped_out, winner_and_way
from ...configs.files import write_whole
from ...play.llm.transcript import DivergedError
from ...play.seat.records.names import counted
from ..premise import premise_of
from ..templates import page
from ..viewer.export import as_html
from .again import rematch_of
from .camps import camps_of
from .charts import charts_of
from .race import deals_of, learning_of, milestones_of
from .setting import setting_of
from .transcripts import write_transcripts

MOST_LISTED = 200  # of one pair's games. games.csv has all
OUTCOMES = ("win", "draw", "loss")
HELPERS = {"counted": counted, "ending_of": ending_of, "is_wiped_out": is_wiped_out, "winner_and_way": winner_and_way}


def write_report(folder: Path, result: Result, in_gauntlet: bool = False) -> None:
    """From what is stored alone. It links to those replays that are there."""
    summary, setting, pairings = result.summary, setting_of(result), result.rows_by_pairing
    camps, exhibits, premise = camps_of(result, setting), exhibits_of(result), premise_of(result.plan.game_settings)
    has_annals = all(row.get("annals") for row in result.rows)
    recorded = {f"replays/{path.name}" for path in folder.glob("replays/*.html")}
    shown = {replay_path(row) for exhibit in exhibits for row in exhibit.games}
    values = {
        "plan": result.plan,
        "summary": summary,
        "setting": setting,
        "games": len(result.rows),
        "conditions": in_words(summary),
        "control": _control(result),
        "in_gauntlet": in_gauntlet,
        "premise": premise,
        "camps": camps,
        "charts": charts_of(camps, setting),
        "milestones": milestones_of(camps, setting) if has_annals else [],
        "deals": deals_of(camps) if has_annals and setting.has_deals else [],
        "learning": learning_of(camps, premise) if has_annals and premise else [],
        "agreement": _agreement(result),
        "transcripts": write_transcripts(folder, result),
        "link": lambda row: replay_path(row) if replay_path(row) in recorded else None,
    }
    if result.plan.command == "tournament":
        pairs = [_pair(*each) for each in zip(result.pairings, pairings, strict=True)]
        values |= {"pairs": pairs, "matrix": _matrix(result, pairs), "rematch": rematch_of(folder, result, premise)}
    else:
        by_method = [[row for run in runs for row in run] for _, runs in result.methods]
        values |= {
            "records": [record for record, _ in result.methods],
            "endings": _endings(by_method, ending_of),
            "seats": _by_seat(by_method),
            "exhibits": exhibits,
        }
    values["others"] = [
        row for row in result.rows if replay_path(row) in recorded - shown
    ]  # an earlier release's picks
    template = "tournament.html" if result.plan.command == "tournament" else "evaluation.html"
    write_whole(folder / "report.html", page(f"report/page/{template}", **HELPERS, **values))


def write_replays(folder: Path, result: Result, contest: Contest) -> None:
    """The games that the report shows are played once more, and recorded."""
    contest = replace(contest, transcripts=Transcripts(folder / TRANSCRIPTS, is_closed=True))
    for exhibit in exhibits_of(result):
        for row in exhibit.games:
            try:
                replay = record(contest.deal(row["pairing"], row["seed"], row["seat"]), contest.spec)
            except DivergedError:
                continue
            # A bot with chance of its own, or a network's rounding outside its batch, can make another game of it.
            if replay.checksum == row["checksum"]:
                is_paired = result.plan.command == "tournament"
                place = _anchor(*result.pairings[row["pairing"]]) if is_paired else "replays"
                write_whole(folder / replay_path(row), as_html(replay, (f"../report.html#{place}", "The report")))


def _control(result: Result) -> str:
    """The conditions of the player whose games gave the mark for an even result, if the result holds them."""
    entries = result.summary.get("conditions", []) if result.has_control else []
    return next((said_of(entry) for entry in reversed(entries) if entry["player"] == result.plan.players[-1]), "")


def replay_path(row: Row) -> str:
    return f"replays/{row['pairing']}-{row['seed']}-{row['seat']}.html"


def _anchor(player: int, rival: int) -> str:
    return f"pair-{player}-{rival}"


def _turned_round(record: Summary, rival: str) -> Summary:
    """The same games of two sides, as the other has them."""
    low, high = record["interval"]
    tally = {"wins": record["losses"], "losses": record["wins"]}
    return record | tally | {"player": rival, "score": 1 - record["score"], "interval": [1 - high, 1 - low]}


def _pair(places: tuple[int, int], games: list[Row]) -> dict[str, Any]:
    record = record_of(games)
    return {
        "places": places,
        "games": len(games),
        "sides": [
            record | {"anchor": _anchor(*places)},
            _turned_round(record, games[0]["rival"]) | {"anchor": _anchor(*reversed(places))},
        ],
        "exhibits": exhibits_of_a_pair(games),
        "endings": _endings([games], winner_and_way),
        "listed": games[:MOST_LISTED],
    }


def _matrix(result: Result, pairs: list[dict[str, Any]]) -> list[tuple[str, list[tuple[float, str, bool] | None]]]:
    """The players by rating, each with its score against every other, their games' place, and whether it is sure."""
    decided = decided_pairs(dict(zip(result.pairings, map(map_scores, result.rows_by_pairing), strict=True)))
    cells = {}
    for pair in pairs:
        for places, side in zip((pair["places"], pair["places"][::-1]), pair["sides"], strict=True):
            cells[places] = side["score"], side["anchor"], pair["places"] in decided
    names, rated = result.plan.players, [rating["player"] for rating in result.summary["ratings"]]
    order = sorted(range(len(names)), key=lambda place: rated.index(names[place]) if names[place] in rated else place)
    return [(names[row], [cells.get((row, column)) for column in order]) for row in order]


def _endings(pairings: list[list[Row]], words: Callable[[Row], str]) -> list[tuple[str, list[int]]]:
    """Wins first. Each has a count for each pairing."""
    counts = [collections.Counter(map(words, games)) for games in pairings]
    rank = {words(row): OUTCOMES.index(row["outcome"]) for games in pairings for row in games}
    return [(name, [count[name] for count in counts]) for name in sorted(rank, key=lambda name: (rank[name], name))]


def _by_seat(pairings: list[list[Row]]) -> list[tuple[int, list[list[int]]]]:
    counts = [collections.Counter((row["seat"], row["outcome"]) for row in games) for games in pairings]
    seats = sorted({row["seat"] for row in pairings[0]})
    return [(seat, [[count[seat, outcome] for outcome in OUTCOMES] for count in counts]) for seat in seats]


def _agreement(result: Result) -> list[tuple[str, list[tuple[str, float, int]]]]:
    """By policy or method. A row holds the tally of its player, and not that of its rival."""
    tallies: dict[str, dict[str, list[tuple[int, int]]]] = {}
    method_of = {run["player"]: record["player"] for record, _ in result.methods for run in record.get("runs", [])}
    for row in result.rows:
        for topic, tally in row["agreement"].items():
            tallies.setdefault(method_of.get(row["player"]) or row["player"], {}).setdefault(topic, []).append(tally)
    sums = {
        player: {topic: np.sum(each, axis=0) for topic, each in topics.items()} for player, topics in tallies.items()
    }
    return [
        (player, [(topic, agreed / asked, int(asked)) for topic, (agreed, asked) in topics.items()])
        for player, topics in sums.items()
    ]
