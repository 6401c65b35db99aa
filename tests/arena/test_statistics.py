"""The intervals, on simulated matches whose true score is known."""

import numpy as np
import pytest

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
