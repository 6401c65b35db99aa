"""Scoring a policy on maps that training never draws and that are never reported."""

from collections.abc import Sequence
from typing import NamedTuple

from ..configs.games import GameSpec, largest_grid
from ..play.match import FIRST_VALIDATION_SEED, Match, fair_seats, line_up, play_on
from ..play.players import Contender

MAPS_AT_ONCE = 128
TILES_AT_ONCE = 1 << 19  # a game's memory grows with its map


class Fixture(NamedTuple):
    spec: GameSpec
    rival: Contender
    seed: int
    ally: Contender | None


def fixtures_for(
    specs: Sequence[GameSpec], rivals: Sequence[Sequence[Contender]], maps: int, ally: Contender | None = None
) -> list[Fixture]:
    """The games take turns, and so do the rivals of each."""
    return [
        Fixture(specs[game], rivals[game][turn % len(rivals[game])], seed, ally)
        for seed in range(FIRST_VALIDATION_SEED, FIRST_VALIDATION_SEED + maps)
        for turn, game in [divmod(seed, len(specs))]
    ]


def points_of(player: Contender, fixtures: Sequence[Fixture]) -> list[list[float]]:
    """For each fixture, what the player won in each seat from which it is played."""
    if not fixtures:
        return []
    at_once = min(MAPS_AT_ONCE, TILES_AT_ONCE // largest_grid([fixture.spec for fixture in fixtures]).tiles)
    groups = (fixtures[first : first + at_once] for first in range(0, len(fixtures), at_once))
    return [points for group in groups for points in _play(player, group)]


def _play(player: Contender, fixtures: Sequence[Fixture]) -> list[list[float]]:
    games = [
        {seat: Match(spec, seed, line_up(spec, seat, player, rival, ally), seat) for seat in fair_seats(spec, seed)}
        for spec, rival, seed, ally in fixtures
    ]
    play_on(match for seats in games for match in seats.values())
    return [[match.points(seat) for seat, match in seats.items()] for seats in games]
