"""Starts are fair, and hard to guess."""

from collections import Counter
from functools import cache

import numpy as np
import pytest
from positions import deal, xy

from hegemon.configs.games import load_game

MAPS = 200


@cache
def openings(preset):
    return [deal(preset, seed, "idle").game for seed in range(MAPS)]


def distances(preset):
    return [game.grid.distance(game.players[0].start, game.players[1].start) for game in openings(preset)]


@pytest.mark.parametrize("preset", ["duel", "modern", "siege", "defend", "islands", "alliance"])
def test_no_distance_is_a_safe_guess(preset):
    assert max(Counter(distances(preset)).values()) <= 0.3 * MAPS


@pytest.mark.parametrize("preset", ["duel", "modern", "siege", "defend"])
def test_the_spacing_is_the_mean_distance(preset):
    assert np.mean(distances(preset)) == pytest.approx(load_game(preset).scenario.map.spacing, abs=0.6)


@pytest.mark.parametrize("preset", ["duel", "modern"])
def test_ones_own_start_does_not_give_the_rivals_away(preset):
    """The guess is the step that fits best on the other maps with the likest starts. It hits within two tiles."""
    starts = np.array([[xy(game, player.start) for player in game.players[:2]] for game in openings(preset)])
    own, steps, hits = starts[:, 0], starts[:, 1] - starts[:, 0], 0
    for place in range(MAPS):
        alike = steps[[each for each in np.argsort(((own - own[place]) ** 2).sum(1))[:31] if each != place]]
        guess = alike[(abs(alike[:, None] - alike).max(2) <= 2).sum(1).argmax()]
        hits += abs(guess - steps[place]).max() <= 2
    assert hits <= 0.35 * MAPS


def test_the_two_sites_of_a_duel_are_about_as_good():
    gaps = [np.subtract(*(game.world.site[player.start] for player in game.players[:2])) for game in openings("duel")]
    assert abs(np.mean(gaps)) < 0.25 and np.mean(np.abs(gaps)) < 1.2
