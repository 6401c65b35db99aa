"""What is worth fetching into the processor's cache, and when. `cache.py` gives the reason."""

from .cache import fetch_parts
from .game import Game
from .state.player import Player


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
