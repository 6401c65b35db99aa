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
            share = min(1.0, float(city.shield_store) / float(rules.item_cost(city.item)))
            wonders[city.item] = max(share, wonders.get(city.item, 0.0))
    advance = min(1.0, float(player.bulbs) / float(research_cost(game, player)))
    per_wonder, per_advance = float(rules.constants.points_per_wonder), float(rules.constants.points_per_advance)
    return float(player.score) + per_wonder * sum(wonders.values()) + per_advance * advance
