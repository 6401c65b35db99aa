"""95% intervals. The map is the sample, since the games played on one map are not independent."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import betaincinv, expit, ndtri, stdtrit

Interval = tuple[float, float]
PairScores = Mapping[tuple[int, int], Sequence[float]]  # for each pair, the first one's score on each map

ELO_PER_LOGIT = 400 / np.log(10)
RESAMPLES = 2000
ALPHA = 0.05
RUNS_ALPHA = 0.025  # Student's takes the scores of runs to be normal, and is too sure of a few that are not


def _t(freedom: float, alpha: float = ALPHA) -> float:
    return float(stdtrit(freedom, 1 - alpha / 2))


def score_interval(scores: ArrayLike, alpha: float = ALPHA) -> Interval:
    """For the mean of per-map scores from 0 to 1: Clopper and Pearson's, at the sample size that their spread is worth.

    Two imagined maps of the greatest spread are counted in, so maps that happen to agree still leave some width.
    """
    values = np.asarray(scores, float)
    maps, mean = len(values), float(values.mean())
    greatest = mean * (1 - mean)
    spread = (float(((values - mean) ** 2).sum()) / greatest + 2) / (maps + 1) if greatest > 0 else 1.0
    # Korn and Graubard's discount, since the spread is itself measured.
    size = maps / min(1.0, spread * (_t(maps + 1, alpha) / ndtri(alpha / 2)) ** 2)
    won, lost = size * mean, size * (1 - mean)
    low = betaincinv(won, lost + 1, alpha / 2) if won > 0 else 0.0
    high = betaincinv(won + 1, lost, 1 - alpha / 2) if lost > 0 else 1.0
    return float(low), float(high)


def difference_interval(differences: ArrayLike) -> Interval:
    """For the mean of per-map differences from -1 to 1: Student's, with half an imagined map at each extreme.

    Differences come in steps, so it has McNemar's correction for continuity, at the size of a typical step.
    """
    observed = np.asarray(differences, float)
    values = np.append(observed, [-1, 1])
    weights = np.append(np.ones(len(observed)), [0.5, 0.5])
    maps = weights.sum()
    centre = float(weights @ values / maps)
    reach = _t(maps - 1) * float(np.sqrt(weights @ (values - centre) ** 2 / (maps - 1) / maps))
    reach += float(weights @ values**2 / (weights @ abs(values))) / len(observed)
    return max(-1.0, centre - reach), min(1.0, centre + reach)


def interval_over_runs(scores: ArrayLike, over_maps: Callable[[ArrayLike], Interval] = score_interval) -> Interval:
    """For runs x maps: what the recipe scores, allowing for the luck of the training seed as well as of the maps."""
    table = np.asarray(scores, float)
    runs, mean = len(table), float(table.mean())
    low, high = over_maps(table.mean(0))
    if runs == 1:
        return low, high
    between_runs = _t(runs - 1, RUNS_ALPHA) * float(table.mean(1).std(ddof=1)) / np.sqrt(runs)
    below, above = np.hypot(between_runs, [mean - low, high - mean]).tolist()
    return max(0.0 if over_maps is score_interval else -1.0, mean - below), min(1.0, mean + above)


def band_over_runs(scores: ArrayLike) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """For runs x points of a curve: Student's at each point, over the runs alone."""
    table = np.asarray(scores, float)
    reach = _t(len(table) - 1) * table.std(0, ddof=1) / np.sqrt(len(table))
    return np.clip(table.mean(0) - reach, 0, 1), np.clip(table.mean(0) + reach, 0, 1)


def difference_over_runs(first: ArrayLike, second: ArrayLike) -> Interval:
    """For two tables of runs x the same maps: Welch's over the runs, in quadrature with the interval over maps.

    A table of one row is a given player, which has no luck of training.
    """
    tables = np.asarray(first, float), np.asarray(second, float)
    differences = tables[0].mean(0) - tables[1].mean(0)
    mean, (low, high) = float(differences.mean()), difference_interval(differences)
    parts = [(float(table.mean(1).var(ddof=1)) / len(table), len(table) - 1) for table in tables if len(table) > 1]
    if not (variance := sum(part for part, _ in parts)):
        return low, high
    freedom = 1 / sum((part / variance) ** 2 / own for part, own in parts)
    below, above = np.hypot(_t(freedom, RUNS_ALPHA) * np.sqrt(variance), [mean - low, high - mean]).tolist()
    return max(-1.0, mean - below), min(1.0, mean + above)


def improvement(first: ArrayLike, second: ArrayLike) -> tuple[float, Interval]:
    """The probability that a run of the first outscores one of the second (Agarwal and others, 2021). A tie counts ½.

    A bootstrap of three runs would often give it no width at all. So the interval over runs is Newcombe's (2006) for
    Mann and Whitney's statistic. In quadrature comes how far that moves when the maps favour one method.
    """
    tables = np.asarray(first, float), np.asarray(second, float)
    leads = tables[0].mean(1)[:, None] - tables[1].mean(1)

    def share_ahead(shift: float) -> float:
        return float((1 + np.sign((leads + shift).round(9))).mean() / 2)

    share, differences = share_ahead(0), tables[0].mean(0) - tables[1].mean(0)
    over_maps = [share_ahead(end - differences.mean()) for end in difference_interval(differences)]
    over_runs = _newcombe(share, *leads.shape)
    below, above = np.hypot(np.subtract(over_maps, share), np.subtract(over_runs, share)).tolist()
    return share, (max(0.0, share - below), min(1.0, share + above))


def _newcombe(share: float, first: int, second: int) -> Interval:
    """The probabilities of which the share is within reach, by Hanley and McNeil's standard error."""
    truth = np.linspace(0, 1, 1001)
    # Against a given player the runs are plain trials, and this is Wilson's interval.
    others = 0 if 1 in (first, second) else (first + second) / 2 - 1
    variance = truth * (1 - truth) * (1 + others * ((1 - truth) / (2 - truth) + truth / (1 + truth))) / (first * second)
    held = truth[(share - truth) ** 2 <= ndtri(RUNS_ALPHA / 2) ** 2 * variance]
    return float(held[0]), float(held[-1])


def _fit_strengths(points: NDArray[np.float64], start: NDArray[np.float64] | float = 0.0) -> NDArray[np.float64]:
    """Bradley-Terry logits by Newton's method. `points[..., i, j]` is what i took from j."""
    games = points + points.swapaxes(-1, -2)
    players = points.shape[-1]
    logits = np.zeros(points.shape[:-1]) + start
    for _ in range(40):
        expected = expit(logits[..., :, None] - logits[..., None, :])
        weights = games * expected * (1 - expected)
        curvature = np.eye(players) * (weights.sum(-1)[..., None] + 1e-9) - weights
        step = np.linalg.solve(curvature, (points - games * expected).sum(-1)[..., None])[..., 0]
        step -= step.mean(-1, keepdims=True)
        logits += np.clip(step, -1, 1)
        if np.abs(step).max() < 1e-3:
            break
    return logits


def ratings(scores: PairScores, players: int, anchor: int) -> list[tuple[float, Interval]]:
    """Elo ratings, with intervals from a Bayesian bootstrap over the maps.

    Every pair is also given a quarter of an imagined map won and lost, so a clean sweep has a finite rating.
    A bootstrap of a few maps is too sure, since it never draws a result that they happen to lack. So each end of an
    interval has one more imagined map, which goes wholly its way. For wins and losses that is Clopper and Pearson's.
    """
    maps = len(next(iter(scores.values())))
    chance = np.random.default_rng(0)
    weights = np.vstack([np.ones(maps), chance.exponential(size=(RESAMPLES, maps))])
    points = np.vstack([np.full((1, players, players), 0.25), chance.gamma(0.25, size=(RESAMPLES, players, players))])
    points *= 1 - np.eye(players)
    for (first, second), values in scores.items():
        points[:, first, second] += weights @ np.asarray(values)
        points[:, second, first] += weights @ (1 - np.asarray(values))
    logits, weight = _fit_strengths(points), chance.exponential(size=(RESAMPLES, 1, 1))

    def greatest_lead(winner: int, loser: int) -> float:
        imagined = np.zeros((players, players))
        imagined[winner, :] = imagined[:, loser] = 1
        np.fill_diagonal(imagined, 0)
        fitted = _fit_strengths(points[1:] + weight * imagined, logits[1:])
        return float(np.quantile(fitted[:, winner] - fitted[:, loser], 1 - ALPHA / 2) * ELO_PER_LOGIT)

    elo = ((logits[0] - logits[0, anchor]) * ELO_PER_LOGIT).tolist()
    return [
        (elo[each], (0.0, 0.0) if each == anchor else (-greatest_lead(anchor, each), greatest_lead(each, anchor)))
        for each in range(players)
    ]


def within_reach(scores: PairScores, players: int, best: int) -> list[int]:
    """The players that `best` has not been shown to outscore over a tournament. With none, it is the strongest.

    That claim is false only if a test against a true equal or better goes wrong, and the tests are two-sided, which
    pays for picking the leader afterwards (Hung and Fithian, 2019). For two players it is the test of `evaluate`.
    """
    totals = np.zeros((players, len(next(iter(scores.values())))))
    for (first, second), values in scores.items():
        totals[first] += values
        totals[second] += np.subtract(1, values)
    leads = (1 + (totals[best] - totals) / (players - 1)) / 2  # as scores, so ½ is level
    return [each for each in range(players) if each != best and score_interval(leads[each])[0] <= 1 / 2]


def decided_pairs(scores: PairScores) -> list[tuple[int, int]]:
    """The pairs of which one is the stronger. By Bonferroni's rule the 95% holds for all of them together."""
    intervals = {pair: score_interval(values, ALPHA / len(scores)) for pair, values in scores.items()}
    return [pair for pair, (low, high) in intervals.items() if not low <= 1 / 2 <= high]
