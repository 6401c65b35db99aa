"""The gauntlet's rating, on simulated players whose true rating is known."""

import numpy as np
import pytest
from scipy.special import expit, logit

from hegemon.arena.contests.statistics import interval_over_runs
from hegemon.arena.gauntlet.rating import END_OF_SCALE, fit_rivals, rate, rating_at
from hegemon.arena.gauntlet.results import weakest_first

RIVALS = np.array([0, 300, 450, 400, 500, 350, 450, 50, 500, 600, 250, 550.0])
OPPONENTS = np.array([1] * 10 + [6] * 2)
GAMES = np.array([2] * 10 + [1] * 2)  # to a map


def expected(rating):
    return 1 / (1 + OPPONENTS * 10 ** ((RIVALS - rating) / 400))


def rated(by_map):
    """Of runs x maps x matches."""
    by_seed = by_map.mean(2)
    return rate(by_seed.mean(), interval_over_runs(by_seed), by_seed.size, RIVALS)


@pytest.mark.parametrize("rating", [-600, 0, 400, 1200])
def test_it_is_the_rating_that_would_have_the_score(rating):
    assert rating_at(expected(rating).mean(), RIVALS) == rating


@pytest.mark.parametrize("rating", [-300, 400, 1000])
@pytest.mark.parametrize(("runs", "maps"), [(1, 20), (1, 100), (3, 100)])
def test_its_interval_covers_the_truth(rating, runs, maps):
    """The player is not as the model has it: it has a bent for some matches, and a map favours it in all of them."""
    chance = np.random.default_rng(0)
    bent = logit(expected(rating)) + chance.normal(0, 1, 12)

    def chances(runs, maps):
        training = chance.normal(0, 0.3 * (runs > 1), (runs, 1, 1))
        return expit(bent + training + chance.normal(0, 1, (1, maps, 1)))

    spread = np.hypot(1, 0.3 * (runs > 1))
    nodes, weights = np.polynomial.hermite_e.hermegauss(30)
    truth = rating_at(weights @ expit(bent + spread * nodes[:, None]).mean(1) / weights.sum(), RIVALS)
    intervals = [rated(chance.binomial(GAMES, chances(runs, maps)) / GAMES)[1] for _ in range(300)]
    assert np.mean([low <= truth <= high for low, high in intervals]) >= 0.93
    if (runs, maps) == (1, 100):
        assert np.median(np.diff(intervals)) < 200


@pytest.mark.parametrize("maps", [1, 100])
def test_it_rises_with_every_game_from_none_won_to_all(maps):
    games = 24 * maps
    ratings = [rate(won / games, (0, 1), maps, RIVALS)[0] for won in (0, 1, 2, games - 2, games - 1, games)]
    assert np.all(np.diff([-END_OF_SCALE, *ratings, END_OF_SCALE]) > 0)
    assert rated(np.ones((1, maps, 12)))[1][1] == END_OF_SCALE == -rated(np.zeros((1, maps, 12)))[1][0]


def test_the_rivals_are_found_from_their_players_scores():
    scores = {name: expected(rating) for name, rating in {"weak": -100, "classic": 0, "strong": 500}.items()}
    assert fit_rivals(scores, 100) == pytest.approx(RIVALS, abs=0.1)


def test_a_match_that_nobody_wins_or_loses_has_a_rating_and_classic_stays_at_0():
    scores = {"classic": [1] + [0.5] * 10 + [0], "strong": [1] * 11 + [0]}
    rivals = fit_rivals(scores, 2)
    assert np.argmin(rivals) == 0 and np.argmax(rivals) == 11 and np.abs(rivals).max() < END_OF_SCALE / 2
    assert rating_at(np.mean(scores["classic"]), rivals) == 0


def test_the_weakest_match_is_judged_beside_an_equal():
    matches = [{"score": score, "even": even} for score, even in ((0.2, 1 / 7), (0.3, 0.5), (0, 1 / 7), (0, 0.5))]
    assert weakest_first(matches) == matches[::-1]
