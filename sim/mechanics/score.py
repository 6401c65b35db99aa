"""The score, and the ranking that follows from it.

It depends on citizens, buildings and advances alone. Rates, government, entertainers, troops and their homes can all
be changed in the last turns at no cost that the game would live to see, so none of them has a say. Nor can a
stock be cashed in at the end: what Settlers and gold bring scores only after some turns, and see `is_closing`.
"""

from librt.vecs import append, vec
from mypy_extensions import i64

from ..game import Game
from ..numbers import NONE, SeatNumber, bit
from ..state.objects import City
from ..state.player import Player
from ..state.scenario import NO_GOAL
from .mood import standard_mood


def is_closing(game: Game, turns_ahead: i64 = 0) -> bool:
    """Whether these are the closing turns of a game that points may decide.

    In them gold buys only defence, and Diplomats and Caravans do nothing. To count their gains later would not do,
    since they also take points from a rival, and bring them by way of science, shields and war.
    """
    scenario = game.scenario
    return scenario.goal == NO_GOAL and game.turn + turns_ahead + game.rules.constants.settling_in > scenario.max_turns


def score_of(game: Game, player: Player) -> i64:
    if not player.alive:
        return 0
    constants = game.rules.constants
    score = constants.points_per_advance * player.advances
    score += constants.points_per_future_technology * player.future_technologies
    wonders = player.wonders
    if wonders != 0:
        for city in player.cities:
            wonders &= ~_lately_bought(game, city)
    in_force = wonders & ~game.wonders_obsolete
    while wonders != 0:
        wonders &= wonders - 1
        score += constants.points_per_wonder
    for city in player.cities:
        size = city.size
        for came_on in city.newcomers:
            size -= i64(size > 0 and _is_recent(game, came_on))
        happy, unhappy = standard_mood(game, player, city, size, city.buildings & ~_lately_bought(game, city), in_force)
        score += constants.points_per_citizen * (size + happy - unhappy)
    return score


def _is_recent(game: Game, turn: i64) -> bool:
    return game.turn < turn + game.rules.constants.settling_in


def _lately_bought(game: Game, city: City) -> i64:
    """A bit for each building."""
    bought: i64 = 0
    if city.bought_on != NONE and _is_recent(game, city.bought_on):
        for building, turn in city.purchases.items():
            if _is_recent(game, turn):
                bought |= bit(building)
    return bought


def note_newcomer(game: Game, city: City) -> None:
    """Settlers and celebrations bring a citizen at a stroke, where food takes its time."""
    recent = vec[i64]([came_on for came_on in city.newcomers if _is_recent(game, came_on)])
    city.newcomers = append(recent, game.turn)


def rank_of(game: Game, seat: SeatNumber) -> i64:
    """1 for the best. The living rank by score, the fallen below them by how long they lasted."""
    own = _standing(game, game.players[seat])
    return 1 + sum(_standing(game, other) > own for other in game.players[: game.civilizations])


def _standing(game: Game, player: Player) -> i64:
    return game.turn + 1 + player.score if player.alive else player.out_on
