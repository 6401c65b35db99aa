"""A side's points, with what is half made counted in, so that the choice to make it is paid at once."""

from collections.abc import Iterable
from statistics import fmean

from ...sim.game import Game
from ...sim.mechanics.research import research_cost
from ...sim.state.player import Player


def points_in_the_making(game: Game, side: Iterable[int]) -> float:
    """The mean of its seats."""
    return fmean([_points_of(game, game.players[seat]) for seat in side])


def _points_of(game: Game, player: Player) -> float:
    rules = game.rules
    wonders: dict[int, float] = {}  # of two cities that build one wonder, only one can finish it
    for city in player.cities:
        if rules.is_wonder(city.item):
            share = min(1.0, city.shield_store / rules.item_cost(city.item))
            wonders[city.item] = max(share, wonders.get(city.item, 0.0))
    advance = min(1.0, player.bulbs / research_cost(game, player))
    constants = rules.constants
    return player.score + constants.points_per_wonder * sum(wonders.values()) + constants.points_per_advance * advance
