"""Housekeeping that every script needs, since none gets gifts: staying solvent, and keeping its cities."""

from typing import Final

from mypy_extensions import i64

from ..sim.game import Game
from ..sim.mechanics.production import shields_needed
from ..sim.mechanics.yields import taxes_and_science
from ..sim.rules.rows import SETTLERS
from ..sim.state.objects import City
from ..sim.state.player import Player

TURNS_OF_RESERVE: Final = 4


def affordable_science(game: Game, player: Player, wanted: i64, luxury: i64) -> i64:
    """The highest science rate, up to the one wanted, that the treasury can stand for a few turns."""
    science = min(wanted, 10 - luxury)
    while science > 0 and player.gold < TURNS_OF_RESERVE * player.upkeep:
        if player.gold + TURNS_OF_RESERVE * (_taxes(game, player, science, luxury) - player.upkeep) >= player.upkeep:
            break
        science -= 1
    return science


def _taxes(game: Game, player: Player, science: i64, luxury: i64) -> i64:
    total: i64 = 0
    for city in player.cities:
        if not city.rioting:
            total += taxes_and_science(game, player, city, science, luxury)[0]
    return total


def can_afford_upkeep(player: Player, more: i64) -> bool:
    """Whether upkeep would stay under half of all trade, so that there is some left for science."""
    trade: i64 = 0
    for city in player.cities:
        trade += city.trade
    return 2 * (player.upkeep + more) <= trade


def would_be_emptied(game: Game, player: Player, city: City) -> bool:
    """Whether Settlers would be finished before a city of size 1 has grown."""
    if city.size > 1 or len(player.cities) == 1:
        return False
    if city.food <= 0:
        return True
    turns_to_grow = (2 * player.box - city.food_store + city.food - 1) // city.food + 1
    return city.shield_store + max(1, city.shields) * (turns_to_grow - 1) >= shields_needed(game, player, SETTLERS)
