"""Ratings on the Elo scale, with `classic` at 0.

By Luce's model a player takes 1 / (1 + k * 10^((rival - player) / 400)) of a game against k sides of a rival. Its
rating is the one at which it would have had its mean score. A rival has a rating for each match, since one that is
strong at `duel` may be weak at `ages`, and since difficulty makes it another player.
"""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import brentq
from scipy.special import expit

from ..contests.statistics import ELO_PER_LOGIT, Interval
from .matches import BOUTS, SIDES

STORED = Path(__file__).with_name("rivals.json")
ANCHOR = "classic"
END_OF_SCALE = 3000.0  # either way: where an interval ends that reaches a score of 0 or 1
OUTNUMBERED = ELO_PER_LOGIT * np.log([SIDES[bout.game] - 1 for bout in BOUTS])
MOST_ROUNDS = 500

Rivals = Sequence[float]  # the rival's rating in each of `BOUTS`


def stored_rivals() -> Rivals:
    ratings = json.loads(STORED.read_text())
    return [ratings[bout.folder] for bout in BOUTS]


def rating_at(score: float, rivals: Rivals) -> float:
    """It rises with the score, so the ends of a score's interval give those of the rating's."""
    return round(_level(score, OUTNUMBERED + rivals), 1) + 0.0  # no -0


def rate(score: float, interval: Interval, maps: int, rivals: Rivals) -> tuple[float, Interval]:
    low, high = (rating_at(end, rivals) for end in interval)
    return rating_at(_short_of_a_sweep(score, maps * len(BOUTS)), rivals), (low, high)


def _short_of_a_sweep(score: float, maps: int) -> float:
    """A score of 0 or 1 would have no rating, so it is taken to miss that by an eighth of a map.

    That is less than a share in any one draw.
    """
    return float(np.clip(score, 1 / 8 / maps, 1 - 1 / 8 / maps))


def _level(score: float, opposition: ArrayLike) -> float:
    """The rating that would have this mean score against these ratings, one at a time."""

    def surplus(rating: float) -> float:
        return float(expit(np.subtract(rating, opposition) / ELO_PER_LOGIT).mean()) - score

    if surplus(-END_OF_SCALE) >= 0:
        return -END_OF_SCALE
    return END_OF_SCALE if surplus(END_OF_SCALE) <= 0 else float(brentq(surplus, -END_OF_SCALE, END_OF_SCALE))


def fit_rivals(scores: Mapping[str, Sequence[float]], maps: int) -> Rivals:
    """From some players' scores in each of `BOUTS`: the likeliest ratings, by fitting players and rivals in turn."""
    table = np.array(list(scores.values()))  # players x matches
    won = [_short_of_a_sweep(mean, maps * len(BOUTS)) for mean in table.mean(1)]
    conceded = [_short_of_a_sweep(1 - mean, maps * len(table)) for mean in table.mean(0)]
    players = np.zeros(len(table))
    for _ in range(MOST_ROUNDS):
        opposition = np.array([_level(score, players) for score in conceded])
        before, players = players, np.array([_level(score, opposition) for score in won])
        anchor = players[list(scores).index(ANCHOR)]
        players, opposition = players - anchor, opposition - anchor
        if np.abs(players - before).max() < 1e-3:
            break
    rivals: list[float] = (opposition - OUTNUMBERED).round(2).tolist()
    return rivals
