"""Fetching a game into the processor's cache before a turn of it is played.

In a batch, a game has dropped out of the cache by the time that it is stepped again. The rules would then fetch it a
piece at a time, and wait for each. Reads that do not depend on one another are fetched many at once.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from .game import Game
from .map.world import Chart
from .state.player import Player

ITEMS_TO_A_LINE: Final = 8  # of the cache
LARGEST_MAP: Final = 1600  # tiles. Of a larger one a turn reads too little to pay for fetching all
READ: Final = vec[i64]([0, 0])  # the sum of what was read goes here, or the C compiler would leave the reading out


def warm(game: Game) -> None:
    """It changes nothing in the game."""
    total: i64 = 0
    if READ[1] & 1 == 0:
        for player in game.players:
            total += _read_forces(game, player)
    if game.grid.tiles <= LARGEST_MAP and READ[1] & 2 == 0:
        world = game.world
        total += _read_chart(world) + _read(world.city_at) + _read(world.continent) + _read(world.regions.land.of)
        for player in game.players:
            total += _read_memory(player)
    READ[0] = total


def _read_forces(game: Game, player: Player) -> i64:
    """A field from the start, the middle and the end of each."""
    total: i64 = 0
    for unit in player.units:
        total += unit.home + unit.goal + unit.errand.destination + unit.errand.site + len(game.stacks[unit.tile])
    for city in player.cities:
        total += city.item + city.attacked_on + city.abroad + city.unhappy + _read(city.worked)
    return total


def _read_memory(player: Player) -> i64:
    intel = player.intel
    return 0 if intel is None else _read_chart(intel) + _read(intel.seen_at)


def _read_chart(chart: Chart) -> i64:
    return _read(chart.terrain) + _read(chart.passability) + _read(chart.features) + _read(chart.holder)


def _read(plane: vec[i64]) -> i64:
    total: i64 = 0
    for place in range(i64(0), len(plane), ITEMS_TO_A_LINE):
        total += plane[place]
    return total
