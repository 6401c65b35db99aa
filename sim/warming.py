"""What is worth fetching into the processor's cache, and when. `cache.py` gives the reason."""

from typing import Final

from .cache import fetch_parts, fetch_span
from .game import Game
from .map.world import Chart
from .state.player import Player

LARGEST_MAP: Final = 1600  # tiles. Of a larger one a turn reads too little to pay for fetching all


def warm_for_a_decision(game: Game, player: Player) -> None:
    """The first two fetch what the others read."""
    fetch_parts(game)
    fetch_parts(player)
    fetch_parts(game.players)
    fetch_parts(game.brains)
    fetch_parts(game.world)
    fetch_parts(player.intel)
    fetch_parts(player.units)
    fetch_parts(player.cities)
    fetch_parts(player.tables)
    fetch_parts(player.attack_map)
    fetch_parts(game.brains[player.seat])


def warm_for_a_turn(game: Game) -> None:
    world, tiles = game.world, game.grid.tiles
    if tiles > LARGEST_MAP:
        return
    _warm_chart(world)
    fetch_span(world.city_at, 0, tiles)
    fetch_span(world.continent, 0, tiles)
    fetch_span(world.regions.land.of, 0, tiles)
    for player in game.players:
        if player.intel is not None:
            _warm_chart(player.intel)
            fetch_span(player.intel.seen_at, 0, tiles)


def _warm_chart(chart: Chart) -> None:
    tiles = chart.grid.tiles
    fetch_span(chart.terrain, 0, tiles)
    fetch_span(chart.passability, 0, tiles)
    fetch_span(chart.features, 0, tiles)
    fetch_span(chart.holder, 0, tiles)
