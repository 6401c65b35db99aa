"""Scoring a policy on maps that training never draws and that are never reported."""

from collections.abc import Sequence
from statistics import fmean

from ..configs.games import GameSpec, largest_grid
from ..play.match import FIRST_VALIDATION_SEED, Match, fair_seats, line_up, play_on
from ..play.players import Contender

MAPS_AT_ONCE = 128
TILES_AT_ONCE = 1 << 19  # a game's memory grows with its map


def validation_score(specs: Sequence[GameSpec], player: Contender, opponents: Sequence[Contender], maps: int) -> float:
    """The games take turns, and so do the opponents in each."""
    seeds = range(FIRST_VALIDATION_SEED, FIRST_VALIDATION_SEED + maps)
    at_once = min(MAPS_AT_ONCE, TILES_AT_ONCE // largest_grid(specs).tiles)
    groups = (seeds[first : first + at_once] for first in range(0, maps, at_once))
    return round(fmean(points for group in groups for points in _points(specs, player, opponents, group)), 4)


def _points(specs: Sequence[GameSpec], player: Contender, opponents: Sequence[Contender], seeds: range) -> list[float]:
    games = [
        (Match(spec, seed, line_up(spec, seat, player, opponents[seed // len(specs) % len(opponents)]), seat), seat)
        for seed in seeds
        for spec in [specs[seed % len(specs)]]
        for seat in fair_seats(spec, seed)
    ]
    play_on(match for match, _ in games)
    return [match.points(seat) for match, seat in games]
