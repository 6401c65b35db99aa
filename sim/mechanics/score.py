"""The score, and the ranking that follows from it."""

from typing import Final

from mypy_extensions import i64

from ..game import Game
from ..numbers import SeatNumber
from ..state.player import Player
from .mood import mood

SCORING_LUXURIES: Final = 4  # a fixed rate, so that last-turn luxuries buy no points
PER_WONDER: Final = 20
PER_ADVANCE: Final = 1
PER_FUTURE_TECHNOLOGY: Final = 5


def score_of(game: Game, player: Player) -> i64:
    if not player.alive:
        return 0
    score = PER_ADVANCE * player.advances + PER_FUTURE_TECHNOLOGY * player.future_technologies
    wonders = player.wonders
    while wonders != 0:
        wonders &= wonders - 1
        score += PER_WONDER
    for place in range(i64(len(player.cities))):
        city = player.cities[place]
        happy, unhappy = mood(game, player, city, place, SCORING_LUXURIES)
        score += city.size + happy - unhappy
    return score


def rank_of(game: Game, seat: SeatNumber) -> i64:
    """1 for the best. The living rank by score, the fallen below them by how long they lasted."""
    own = _standing(game, game.players[seat])
    return 1 + sum(_standing(game, other) > own for other in game.players[: game.civilizations])


def _standing(game: Game, player: Player) -> i64:
    return game.turn + 1 + player.score if player.alive else player.out_on
