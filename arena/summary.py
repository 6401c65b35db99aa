"""From a contest's rows to its figures and a verdict in plain words."""

import collections
from statistics import fmean
from typing import Any

import numpy as np

from ..play.match import FIRST_VALIDATION_SEED
from ..sim.state.scenario import NO_GOAL
from . import statistics
from .contest import Contest, Row

Summary = dict[str, Any]

CANNOT_TELL = "cannot tell at this sample size"


def rows_of(rows: list[Row], pairing: int) -> list[Row]:
    return [row for row in rows if row["pairing"] == pairing]


def map_scores(rows: list[Row]) -> list[float]:
    by_map = collections.defaultdict(list)
    for row in rows:
        by_map[row["seed"]].append(row["points"])
    return [fmean(by_map[seed]) for seed in sorted(by_map)]


def record_of(contest: Contest, rows: list[Row]) -> Summary:
    outcomes = collections.Counter(row["outcome"] for row in rows)
    scores = map_scores(rows)
    record = {
        "player": rows[0]["player"],
        "maps": len(scores),
        "games": len(rows),
        "wins": outcomes["win"],
        "draws": outcomes["draw"],
        "losses": outcomes["loss"],
        "score": fmean(scores),
        "interval": list(statistics.score_interval(scores)),
    }
    return record | ({"mean_rank": fmean(row["rank"] for row in rows)} if _sides(contest) > 2 else {})


def _sides(contest: Contest) -> int:
    return len({tuple(contest.spec.side_of(seat)) for seat in range(contest.spec.seats)})


def summarize(contest: Contest, rows: list[Row]) -> Summary:
    summary = {"evaluate": _evaluation, "compare": _comparison, "tournament": _tournament}[contest.command](
        contest, rows
    )
    notes = []
    if contest.spec.has_fixed_map:
        notes.append("Every game was played on one map, so the seed is the sample and the map was not held out.")
    elif contest.seeds[-1] >= FIRST_VALIDATION_SEED:
        notes.append("Seeds from 2^20 up are those of validation and training, so these maps were not held out.")
    return summary | {"play": "greedy" if contest.greedy else "sampled", "notes": notes}


def _evaluation(contest: Contest, rows: list[Row]) -> Summary:
    record = record_of(contest, rows)
    if len(contest.pairings) > 1:
        runs = [rows_of(rows, pairing) for pairing in range(len(contest.pairings))]
        record |= {
            "player": f"the recipe, over {len(runs)} runs,",
            "interval": list(statistics.interval_over_runs([map_scores(run) for run in runs])),
            "runs": [record_of(contest, run) for run in runs],
        }
    player, rival, (low, high) = record["player"], rows[0]["rival"], record["interval"]
    even = 1 / _sides(contest)
    if contest.spec.fixed_seat is not None or not rival:
        feat = "reaches the goal" if contest.spec.scenario.goal != NO_GOAL else "scores, from its fixed seat,"
        verdict = f"{player} {feat} {low:.0%} to {high:.0%} of the time."
    elif low <= even <= high:
        verdict = f"Is {player} stronger or weaker than {rival}? We {CANNOT_TELL}."
    else:
        verdict = f"{player} is {'stronger' if low > even else 'weaker'} than {rival}."
    return record | {"verdict": verdict}


def _comparison(contest: Contest, rows: list[Row]) -> Summary:
    first, second = rows_of(rows, 0), rows_of(rows, 1)
    differences = np.subtract(map_scores(first), map_scores(second))
    low, high = statistics.difference_interval(differences)
    a, b = record_of(contest, first), record_of(contest, second)
    against = f" against {rows[0]['rival']}" if rows[0]["rival"] else ""
    if low <= 0 <= high:
        verdict = f"Does {a['player']} or {b['player']} do better{against}? We {CANNOT_TELL}."
    else:
        verdict = f"{a['player']} does {'better' if low > 0 else 'worse'} than {b['player']}{against}."
    return {"a": a, "b": b, "difference": float(differences.mean()), "interval": [low, high], "verdict": verdict}


def _tournament(contest: Contest, rows: list[Row]) -> Summary:
    names = [player.name for player in contest.players]
    anchor = names.index("classic") if "classic" in names else 0
    scores = {pair: map_scores(rows_of(rows, pairing)) for pairing, pair in enumerate(contest.pairings)}
    rated = statistics.ratings(scores, len(names), anchor)
    order = sorted(range(len(names)), key=lambda player: -rated[player][0])
    best, second = order[:2]
    # The lead has an interval of its own: two ratings that overlap may still be told apart.
    lead = statistics.ratings(scores, len(names), second)[best][1]
    return {
        "ratings": [
            {"player": names[player], "elo": rated[player][0], "interval": list(rated[player][1])} for player in order
        ],
        "anchor": names[anchor],
        "verdict": (
            f"{names[best]} is the strongest."
            if lead[0] > 0
            else f"Is {names[best]} or {names[second]} the strongest? We {CANNOT_TELL}."
        ),
    }
