"""Foundation placement: the best place for a city near a wanted spot."""

from mypy_extensions import i64

from ..game import Game
from ..map.passability import buildable
from ..numbers import NONE, Tile
from ..state.player import Player


def best_foundation(game: Game, player: Player, near: Tile, reach: i64, spacing: i64, taken: list[i64]) -> Tile:
    """The site that can be walked to from `near` with the most worth less distance and danger, or NONE.

    It keeps `spacing` from every city and from the tiles in `taken`.
    """
    world = game.world
    grid = game.grid
    spacing = max(spacing, game.rules.constants.city_distance)
    occupied = [
        city.tile for city in game.cities if city.owner != NONE and grid.steps(near, city.tile) <= reach + spacing
    ]
    occupied.extend(taken)
    best: i64 = NONE
    most: i64 = 0
    for tile in grid.square(near, reach):
        if world.virgin_site[tile] == 0 or not buildable(world.passability[tile]):
            continue
        worth = 3 * i64(world.virgin_site[tile]) + 2 * reach - 4 * grid.steps(near, tile)
        if worth <= most or not world.regions.can_walk(near, tile) or game.is_foreign(tile, player.seat):
            continue
        worth -= player.attack_map.at(tile)
        if worth > most and all(grid.distance(tile, other) >= spacing for other in occupied):
            best, most = tile, worth
    return best
