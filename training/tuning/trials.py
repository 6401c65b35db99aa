"""Playing a candidate's games, in whichever process."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from ...configs.games import GameSpec
from ...play.match import Match, fair_seats, line_up, play_on
from ...play.players import Contender
from .parameters import Values
from .tunable import Tunable

CLEAR_LEAD = 0.3  # no win counts for more, or a slow rout would be worth more than a quick conquest
FEW_POINTS = 10  # a lead of one point to none is no rout


class Trial(NamedTuple):
    candidate: int
    values: Values
    maps: Sequence[tuple[int, int]]  # a place in `Field.pairings`, and a seed

    def __str__(self) -> str:
        return f"the values {self.values}"


class Result(NamedTuple):
    score: float
    margin: float  # in the game's points over the best rival, from -1 to CLEAR_LEAD
    games: int


@dataclass(frozen=True)
class Field:
    """Whom the candidates play, and in which games."""

    tunable: Tunable
    pairings: Sequence[tuple[GameSpec, Contender]]

    def play(self, trial: Trial) -> Result:
        """Every map counts alike, whether it is played from one seat or from two."""
        player = self.tunable.player(trial.values)
        maps = [
            {seat: Match(spec, seed, line_up(spec, seat, player, rival), seat) for seat in fair_seats(spec, seed)}
            for pairing, seed in trial.maps
            for spec, rival in [self.pairings[pairing]]
        ]
        play_on(match for games in maps for match in games.values())
        return Result(
            fmean(fmean(match.points(seat) for seat, match in games.items()) for games in maps),
            fmean(fmean(_margin(match, seat) for seat, match in games.items()) for games in maps),
            sum(map(len, maps)),
        )


def _margin(match: Match, seat: int) -> float:
    """Points do not say how near a game was that they did not decide."""
    if match.game.cause != "score":
        return (match.points(seat) - 0.5) * 2 * CLEAR_LEAD
    side, players = match.spec.side_of(seat), match.game.players[: match.game.civilizations]
    own = max(players[each].score for each in side)
    best = max((player.score for player in players if player.seat not in side), default=0)
    return min(CLEAR_LEAD, float(own - best) / float(own + best + FEW_POINTS))
