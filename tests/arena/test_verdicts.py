"""How often each verdict tells equals apart: exactly where the outcomes can be listed, and else by simulation."""

import itertools
from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import multinomial

from hegemon.arena.contests import statistics
from hegemon.arena.measuring import plan_contest
from hegemon.arena.results.summary import CANNOT_TELL, summarize
from hegemon.configs.games import load_game

MAPS = [*range(1, 21), 50, 64]
# Of a map's three outcomes. Where both of its games always go one way, the middle one never comes.
BETWEEN_EQUALS = [(0.5, 0, 0.5), (0.45, 0.1, 0.45), (0.25, 0.5, 0.25), (0.05, 0.9, 0.05)]


def excludes(interval, truth):
    return not interval[0] <= truth <= interval[1]


def worst_rate(interval, outcomes, chances, truth, maps):
    tallies = [tally for tally in itertools.product(range(maps + 1), repeat=len(outcomes) - 1) if sum(tally) <= maps]
    tallies = [(*tally, maps - sum(tally)) for tally in tallies]
    claims = [excludes(interval(np.repeat(outcomes, tally)), truth) for tally in tallies]
    return max(multinomial.pmf(tallies, maps, each) @ claims for each in chances)


def test_evaluate_with_two_sides():
    assert 0.04 < max(worst_rate(statistics.score_interval, [0, 0.5, 1], BETWEEN_EQUALS, 0.5, n) for n in MAPS) <= 0.05


@pytest.mark.parametrize("sides", range(3, 9))
def test_evaluate_with_many_sides(sides):
    chances = [(1 / sides, 1 - 1 / sides)]
    assert max(worst_rate(statistics.score_interval, [1, 0], chances, 1 / sides, n) for n in [*MAPS, 80, 500]) <= 0.05


@pytest.mark.parametrize("step", [1, 0.5])
def test_compare_and_evaluate_with_a_goal(step):
    assert max(worst_rate(statistics.difference_interval, [-step, 0, step], BETWEEN_EQUALS, 0, n) for n in MAPS) <= 0.05


@pytest.mark.parametrize(("runs", "maps"), [(2, 100), (3, 10), (3, 100), (5, 100)])
def test_evaluate_with_several_runs(runs, maps):
    chance = np.random.default_rng(0)
    studies = chance.binomial(2, chance.uniform(0.2, 0.8, (2000, runs, 1)), (2000, runs, maps)) / 2
    assert np.mean([excludes(statistics.interval_over_runs(study), 0.5) for study in studies]) <= 0.05


@pytest.mark.parametrize("maps", [3, 10, 100])
def test_the_gauntlet_whose_matches_share_their_maps(maps):
    chance = np.random.default_rng(0)
    by_seed = (chance.binomial(2, chance.uniform(size=(4000, 1, maps)), (4000, 12, maps)) / 2).mean(1)
    assert np.mean([excludes(statistics.score_interval(scores), 0.5) for scores in by_seed]) <= 0.05


def tournaments(trials, players, maps, games, equals):
    """The first `equals` players are alike, and beat the rest. With one game to a map, the map decides both."""
    chance = np.random.default_rng(0)
    for _ in range(trials):
        yield {
            (a, b): chance.binomial(games, 0.8 if a < equals <= b else 0.5, maps) / games
            for a, b in itertools.combinations(range(players), 2)
        }


@pytest.mark.parametrize(("players", "equals"), [(2, 2), (3, 3), (4, 2), (5, 5), (6, 2), (6, 6)])
@pytest.mark.parametrize(("maps", "games"), [(3, 1), (10, 2), (100, 1)])
def test_a_tournaments_headline_and_table(players, equals, maps, games):
    headlines, tables = [], []
    for scores in tournaments(500, players, maps, games, equals):
        headlines.append(any(not statistics.within_reach(scores, players, best) for best in range(equals)))
        tables.append(any(second < equals or first >= equals for first, second in statistics.decided_pairs(scores)))
    assert max(np.mean(headlines), np.mean(tables)) <= 0.05


@pytest.mark.parametrize(("players", "maps"), [(2, 3), (3, 3), (3, 10)])
def test_the_intervals_of_ratings(monkeypatch, players, maps):
    monkeypatch.setattr(statistics, "RESAMPLES", 200)
    rated = [statistics.ratings(scores, players, 0)[1] for scores in tournaments(150, players, maps, 1, players)]
    assert np.mean([excludes(interval, 0) for _, interval in rated]) <= 0.05


def test_a_player_that_is_the_strongest_is_named():
    for scores in tournaments(20, 6, 100, 2, 1):
        assert not statistics.within_reach(scores, 6, 0)
        assert {(0, other) for other in range(1, 6)} <= set(statistics.decided_pairs(scores))


def verdict_of(contest, scores):
    rows = [
        {"pairing": pairing, "player": "one", "seed": seed, "points": points, "outcome": "draw"}
        for pairing, each in enumerate(scores)
        for seed, points in enumerate(each)
    ]
    return summarize(replace(contest, seeds=range(len(scores[0]))), rows, [])["verdict"]


def test_a_tournament_of_two_agrees_with_evaluate(monkeypatch):
    monkeypatch.setattr(statistics, "RESAMPLES", 20)
    duel = load_game("duel")
    tournament = plan_contest("tournament", duel, ["idle", "classic"], None, 0, 1, False)
    evaluation = plan_contest("evaluate", duel, ["idle"], "classic", 0, 1, False)
    undecided = []
    for maps in (3, 6, 10):
        for scores in itertools.combinations_with_replacement([0, 0.5, 1], maps):
            undecided.append(CANNOT_TELL in verdict_of(evaluation, [scores]))
            assert (CANNOT_TELL in verdict_of(tournament, [scores])) == undecided[-1]
    assert set(undecided) == {True, False}


def test_a_headline_names_all_that_may_be_the_strongest():
    contest = plan_contest("tournament", load_game("duel"), ["idle", "classic", "random", "marshal"], None, 0, 1, False)
    level, lost = [0.5] * 30, [0] * 30
    verdict = verdict_of(contest, [lost, lost, lost, level, level, level])
    assert CANNOT_TELL in verdict and "idle" not in verdict
    assert all(name in verdict for name in ("classic", "random", "marshal"))
