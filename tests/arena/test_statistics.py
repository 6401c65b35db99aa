"""The intervals, on simulated matches whose true score is known."""

import numpy as np
import pytest
from scipy.special import expit

from hegemon.arena.contests import statistics

TRIALS = 1500


def simulated_maps(chance, truth, shape, luck):
    """Two games a map. `luck` is how much the map favours one seat (below 0) or one player (above)."""
    swing = abs(luck) * min(truth, 1 - truth) * chance.uniform(-1, 1, shape)
    return ((chance.random(shape) < truth + swing) * 1.0 + (chance.random(shape) < truth + np.sign(luck) * swing)) / 2


def coverage(intervals, truth):
    return np.mean([low <= truth <= high for low, high in intervals])


@pytest.mark.parametrize("truth", [0.5, 0.6, 0.9, 0.98])
@pytest.mark.parametrize(("maps", "luck"), [(30, 0), (100, -1), (100, 1), (500, 0)])
def test_score_intervals_cover_the_truth(truth, maps, luck):
    matches = simulated_maps(np.random.default_rng(0), truth, (TRIALS, maps), luck)
    assert (
        0.93 <= coverage(map(statistics.score_interval, matches), truth) <= (0.99 if maps >= 100 or truth < 0.9 else 1)
    )


@pytest.mark.parametrize(("first", "second"), [(0.5, 0.5), (0.6, 0.5), (0.95, 0.5), (0.97, 0.05)])
@pytest.mark.parametrize("maps", [30, 200])
def test_difference_intervals_cover_the_truth(first, second, maps):
    chance = np.random.default_rng(0)
    differences = simulated_maps(chance, first, (TRIALS, maps), -1) - simulated_maps(chance, second, (TRIALS, maps), 1)
    assert (
        0.93
        <= coverage(map(statistics.difference_interval, differences), first - second)
        <= (0.99 if maps >= 100 or first < 0.9 else 1)
    )


def test_rating_intervals_cover_the_truth(monkeypatch):
    monkeypatch.setattr(statistics, "RESAMPLES", 300)
    chance, elo, covered = np.random.default_rng(0), [0, 40, -500], []
    for _ in range(150):
        scores = {
            (a, b): simulated_maps(chance, 1 / (1 + 10 ** ((elo[b] - elo[a]) / 400)), 60, 0)
            for a, b in [(0, 1), (0, 2), (1, 2)]
        }
        rated = statistics.ratings(scores, 3, 0)
        covered += [low <= truth <= high for truth, (_, (low, high)) in zip(elo[1:], rated[1:], strict=True)]
    assert 0.91 <= np.mean(covered) <= 0.99


def test_intervals_over_runs_cover_the_recipes_score():
    chance = np.random.default_rng(0)
    studies = ([simulated_maps(chance, skill, 100, 0) for skill in chance.uniform(0.6, 0.8, 4)] for _ in range(600))
    assert 0.93 <= coverage(map(statistics.interval_over_runs, studies), 0.7) <= 0.99


@pytest.mark.parametrize("maps", [1, 10, 500])
def test_a_clean_sweep_or_a_dead_heat_still_has_width(maps):
    intervals = [statistics.score_interval([score] * maps) for score in (0, 0.5, 1)]
    intervals += [statistics.difference_interval([difference] * maps) for difference in (-1, 0, 1)]
    elo, interval = statistics.ratings({(0, 1): [1.0] * maps}, 2, 1)[0]
    assert all(high - low > 0.001 for low, high in [*intervals, interval])
    assert 0 < elo < 2000


@pytest.mark.parametrize(
    ("runs", "maps", "lead", "spreads", "taste"),
    [
        ((3, 3), 100, 0, (0.3, 0.3), 0.5),
        ((3, 3), 100, 0, (1, 0.1), 0.5),  # one method is far less steady
        ((3, 3), 100, 0, (0, 0), 2),  # all the luck is that of maps which suit one method
        ((3, 3), 500, 0, (1, 1), 0),  # all is that of training
        ((3, 3), 100, 1.5, (1, 1), 0),
        ((3, 1), 100, 0.5, (1, 0), 0.5),  # beside a script
        ((10, 10), 20, 0.5, (1, 1), 0.5),
    ],
)
def test_intervals_of_two_methods_cover_their_difference_and_the_probability_of_improvement(
    runs, maps, lead, spreads, taste
):
    chance = np.random.default_rng(0)

    def studies(count, runs):
        of_the_map = chance.normal(size=(count, 1, maps))
        return [
            chance.binomial(2, expit(of_the_map + chance.normal(0, taste, (count, 1, maps)) + training)) / 2
            for own, mean, spread in zip(runs, (lead, 0), spreads, strict=True)
            for training in [chance.normal(mean, spread, (count, own, 1))]
        ]

    leads = np.subtract(*studies(4000, (1, 1))).mean((1, 2)).round(9) if lead else np.zeros(1)
    pairs = list(zip(*studies(400, runs), strict=True))
    assert coverage([statistics.difference_over_runs(*pair) for pair in pairs], leads.mean()) >= 0.94
    assert coverage([statistics.improvement(*pair)[1] for pair in pairs], (1 + np.sign(leads).mean()) / 2) >= 0.94


def test_a_band_covers_the_mean_of_three_seeds():
    low, high = statistics.band_over_runs(np.random.default_rng(0).normal(0.6, 0.05, (3, 4000)))
    assert coverage(zip(low, high, strict=True), 0.6) == pytest.approx(0.95, abs=0.01)
