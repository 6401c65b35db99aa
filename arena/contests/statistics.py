"""95% intervals. The map is the sample, since the games played on one map are not independent."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import expit, stdtrit

Interval = tuple[float, float]

ELO_PER_LOGIT = 400 / np.log(10)
RESAMPLES = 2000


def _t(freedom: float) -> float:
    return float(stdtrit(freedom, 0.975))


def score_interval(scores: ArrayLike) -> Interval:
    """For the mean of per-map scores from 0 to 1: Wilson's interval, at the sample size that their spread is worth.

    Two imagined maps of the greatest spread are counted in, so maps that happen to agree still leave some width.
    """
    values = np.asarray(scores, float)
    maps, mean = len(values), float(values.mean())
    greatest = mean * (1 - mean)
    spread = (float(((values - mean) ** 2).sum()) / greatest + 2) / (maps + 1) if greatest > 0 else 1.0
    pull = _t(maps + 1) ** 2 * min(1.0, spread) / maps
    centre = (mean + pull / 2) / (1 + pull)
    reach = float(np.sqrt(pull * greatest + pull**2 / 4)) / (1 + pull)
    return max(0.0, min(mean, centre - reach)), min(1.0, max(mean, centre + reach))


def difference_interval(differences: ArrayLike) -> Interval:
    """For the mean of per-map differences from -1 to 1: Student's, with half an imagined map at each extreme."""
    observed = np.asarray(differences, float)
    values = np.append(observed, [-1, 1])
    weights = np.append(np.ones(len(observed)), [0.5, 0.5])
    maps = weights.sum()
    centre = float(weights @ values / maps)
    reach = _t(maps - 1) * float(np.sqrt(weights @ (values - centre) ** 2 / (maps - 1) / maps))
    return max(-1.0, centre - reach), min(1.0, centre + reach)


def interval_over_runs(scores: ArrayLike, over_maps: Callable[[ArrayLike], Interval] = score_interval) -> Interval:
    """For runs x maps: what the recipe scores, allowing for the luck of the training seed as well as of the maps."""
    table = np.asarray(scores, float)
    runs, mean = len(table), float(table.mean())
    low, high = over_maps(table.mean(0))
    if runs == 1:
        return low, high
    between_runs = _t(runs - 1) * float(table.mean(1).std(ddof=1)) / np.sqrt(runs)
    below, above = np.hypot(between_runs, [mean - low, high - mean]).tolist()
    return max(0.0 if over_maps is score_interval else -1.0, mean - below), min(1.0, mean + above)


def _fit_strengths(points: NDArray[np.float64]) -> NDArray[np.float64]:
    """Bradley-Terry logits by Newton's method. `points[..., i, j]` is what i took from j."""
    games = points + points.swapaxes(-1, -2)
    players = points.shape[-1]
    logits = np.zeros(points.shape[:-1])
    for _ in range(40):
        expected = expit(logits[..., :, None] - logits[..., None, :])
        weights = games * expected * (1 - expected)
        curvature = np.eye(players) * (weights.sum(-1)[..., None] + 1e-9) - weights
        step = np.linalg.solve(curvature, (points - games * expected).sum(-1)[..., None])[..., 0]
        logits += np.clip(step - step.mean(-1, keepdims=True), -1, 1)
    return logits


def ratings(
    scores: Mapping[tuple[int, int], Sequence[float]], players: int, anchor: int
) -> list[tuple[float, Interval]]:
    """Elo ratings from each pair's per-map scores, with intervals from a Bayesian bootstrap over the maps.

    Every pair is also given a quarter of an imagined map won and lost, so a clean sweep has a finite rating.
    """
    maps = len(next(iter(scores.values())))
    chance = np.random.default_rng(0)
    weights = np.vstack([np.ones(maps), chance.exponential(size=(RESAMPLES, maps))])
    points = np.vstack([np.full((1, players, players), 0.25), chance.gamma(0.25, size=(RESAMPLES, players, players))])
    points *= 1 - np.eye(players)
    for (first, second), values in scores.items():
        points[:, first, second] += weights @ np.asarray(values)
        points[:, second, first] += weights @ (1 - np.asarray(values))
    logits = _fit_strengths(points)
    elo = (logits - logits[:, [anchor]]) * ELO_PER_LOGIT
    low, high = np.quantile(elo[1:], [0.025, 0.975], axis=0)
    return [(float(elo[0, player]), (float(low[player]), float(high[player]))) for player in range(players)]
