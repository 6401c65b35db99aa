"""From a contest's rows to its figures and a verdict in plain words."""

import collections
import itertools
from collections.abc import Iterator
from statistics import fmean
from typing import Any

import numpy as np

from ...sim.checksum import RULES_VERSION
from ...sim.game import EVEN_DIFFICULTY
from ...sim.state.scenario import NO_GOAL
from ..contests import statistics
from ..contests.conditions import conditions_of, notes_of
from ..contests.cross_play import steps_of_one_run
from ..contests.plan import Contest, Row

Summary = dict[str, Any]

CANNOT_TELL = "cannot tell at this sample size"


def rows_of(rows: list[Row], pairing: int) -> list[Row]:
    return [row for row in rows if row["pairing"] == pairing]


def map_scores(rows: list[Row]) -> list[float]:
    by_map = collections.defaultdict(list)
    for row in rows:
        by_map[row["seed"]].append(row["points"])
    return [fmean(by_map[seed]) for seed in sorted(by_map)]


def record_of(rows: list[Row]) -> Summary:
    outcomes = collections.Counter(row["outcome"] for row in rows)
    scores = map_scores(rows)
    return {
        "player": rows[0]["player"],
        "maps": len(scores),
        "games": len(rows),
        "wins": outcomes["win"],
        "draws": outcomes["draw"],
        "losses": outcomes["loss"],
        "score": fmean(scores),
        "interval": list(statistics.score_interval(scores)),
    }


def _record(contest: Contest, rows: list[Row], even: float) -> Summary:
    rank = {"mean_rank": fmean(row["rank"] for row in rows)} if contest.sides > 2 else {}
    return record_of(rows) | rank | {"even": even}


def summarize(contest: Contest, rows: list[Row], control: list[Row]) -> Summary:
    """`control` has the games of the rival in the player's place, if the contest has such."""
    even = fmean(map_scores(control)) if control else contest.share_of_a_side
    if contest.command == "evaluate":
        summary = _evaluation(contest, rows, control, even)
    else:
        summary = _comparison(contest, rows, even) if contest.command == "compare" else _tournament(contest, rows)
    return summary | {
        "even": even,
        "play": "greedy" if contest.greedy else "sampled",
        "ally": contest.ally_name,
        "rules_version": RULES_VERSION,
        "conditions": conditions_of(contest, rows + control),
        "notes": notes_of(contest),
    }


def _rival(contest: Contest) -> str:
    name, difficulty = contest.players[-1].name, contest.spec.scenario.difficulty
    if "difficulty" in contest.spec.ranges:
        return "{} at difficulties {} to {}".format(name, *contest.spec.ranges["difficulty"])
    return name if difficulty == EVEN_DIFFICULTY else f"{name} at difficulty {difficulty}"


def _methods(contest: Contest, rows: list[Row], even: float) -> Iterator[tuple[Summary, list[list[float]]]]:
    """Each one's record, and its scores by run and map."""
    pairings = itertools.count()
    for method in contest.methods:
        runs = [rows_of(rows, next(pairings)) for _ in method.players]
        scores = [map_scores(run) for run in runs]
        record = _record(contest, [row for run in runs for row in run], even)
        if len(runs) > 1:
            record |= {
                "player": method.name,
                "interval": list(statistics.interval_over_runs(scores)),
                "runs": [_record(contest, run, even) for run in runs],
            }
        yield record, scores


def _evaluation(contest: Contest, rows: list[Row], control: list[Row], even: float) -> Summary:
    ((record, scores),) = _methods(contest, rows, even)
    player, (low, high) = record["player"], record["interval"]
    if control:
        if contest.spec.scenario.goal == NO_GOAL:
            verdict = f"{player} scores between {low:.2f} and {high:.2f}. "
        else:
            verdict = f"{player} reaches the goal {low:.0%} to {high:.0%} of the time. "
        # Here `even` is itself measured, on the same maps.
        low, high = statistics.interval_over_runs(
            np.subtract(scores, map_scores(control)), statistics.difference_interval
        )
        standard = f"{contest.players[-1].name} in its place"
        if low <= 0 <= high:
            verdict += f"Is that better or worse than {standard}? We {CANNOT_TELL}."
        else:
            verdict += f"That is {'better' if low > 0 else 'worse'} than {standard}."
    elif contest.sides == 1:
        verdict = f"{player} has no rival and no goal in this game, so its score says nothing."
    elif low <= even <= high:
        verdict = f"Is {player} stronger or weaker than {_rival(contest)}? We {CANNOT_TELL}."
    else:
        verdict = f"{player} is {'stronger' if low > even else 'weaker'} than {_rival(contest)}."
    return record | {"verdict": verdict}


def _comparison(contest: Contest, rows: list[Row], even: float) -> Summary:
    (a, first), (b, second) = _methods(contest, rows, even)
    low, high = statistics.difference_over_runs(first, second)
    figures = {
        "a": a,
        "b": b,
        "difference": float(np.mean(np.mean(first, 0) - np.mean(second, 0))),
        "interval": [low, high],
    }
    if len(first) > 1 or len(second) > 1:
        probability, interval = statistics.improvement(first, second)
        figures |= {"probability_of_improvement": probability, "probability_interval": list(interval)}
    against = f" against {_rival(contest)}" if rows[0]["rival"] else ""
    if low <= 0 <= high:
        verdict = f"Does {a['player']} or {b['player']} do better{against}? We {CANNOT_TELL}."
    else:
        verdict = f"{a['player']} does {'better' if low > 0 else 'worse'} than {b['player']}{against}."
    return figures | {"verdict": verdict}


def _tournament(contest: Contest, rows: list[Row]) -> Summary:
    names = [player.name for player in contest.players]
    anchor = names.index("classic") if "classic" in names else 0
    scores = {pair: map_scores(rows_of(rows, pairing)) for pairing, pair in enumerate(contest.pairings)}
    rated = statistics.ratings(scores, len(names), anchor)
    order = sorted(range(len(names)), key=lambda player: -rated[player][0])
    close = statistics.within_reach(scores, len(names), order[0])
    *others, last = (names[player] for player in order if player in (order[0], *close))
    figures: Summary = {
        "ratings": [
            {"player": names[player], "elo": rated[player][0], "interval": list(rated[player][1])} for player in order
        ],
        "anchor": names[anchor],
        "verdict": (
            f"Is {', '.join(others)} or {last} the strongest? We {CANNOT_TELL}."
            if close
            else f"{last} is the strongest."
        ),
    }
    if steps := steps_of_one_run(contest.players):
        trend = _cross_play(names, steps, scores)
        strongest = "" if close else f" {figures['verdict']}"
        figures |= {"cross_play": trend, "verdict": _said_of_cross_play(trend) + strongest}
    return figures


def _cross_play(names: list[str], steps: list[int], scores: statistics.PairScores) -> Summary:
    """How later checkpoints do against earlier ones. In a setback, the earlier is shown to be the stronger."""
    of_the_later = {}
    for (first, second), values in scores.items():
        if steps[first] > steps[second]:
            of_the_later[first, second] = list(values)
        else:
            of_the_later[second, first] = [1 - value for value in values]
    by_map = np.mean(list(of_the_later.values()), axis=0)
    decided = {pair: fmean(of_the_later[pair]) for pair in statistics.decided_pairs(of_the_later)}
    return {
        "score": float(by_map.mean()),
        "interval": list(statistics.score_interval(by_map)),
        "setbacks": [
            {"later": names[later], "earlier": names[earlier], "score": score}
            for (later, earlier), score in sorted(decided.items(), key=lambda item: item[1])
            if score < 1 / 2
        ],
    }


def _said_of_cross_play(trend: Summary) -> str:
    (low, high), setbacks = trend["interval"], trend["setbacks"]
    if low <= 1 / 2 <= high:
        words = f"Do later checkpoints beat earlier ones? We {CANNOT_TELL}."
    else:
        words = f"Later checkpoints {'beat' if low > 1 / 2 else 'lose to'} earlier ones on the whole."
    return words + "".join(" {later} loses to the earlier {earlier}.".format_map(worst) for worst in setbacks[:1])
