"""Housekeeping that every script needs, since none gets gifts: staying solvent, and keeping its cities."""

from typing import Final

from mypy_extensions import i64

from ..sim.game import Game
from ..sim.mechanics.cities import food_needed
from ..sim.mechanics.economy import upkeep_of
from ..sim.mechanics.production import shields_needed
from ..sim.mechanics.yields import taxes_and_science
from ..sim.rules.rows import SETTLERS
from ..sim.state.objects import City
from ..sim.state.player import Player

TURNS_OF_RESERVE: Final = 4


def upkeep_due(game: Game, player: Player) -> i64:
    """Next turn's. `player.upkeep` is last turn's, which knows of no new building and is 0 in anarchy."""
    total: i64 = 0
    for city in player.cities:
        standing = city.buildings
        building: i64 = 0
        while standing != 0:
            if standing & 1:
                total += upkeep_of(game, player, building)
            standing >>= 1
            building += 1
    return total


def is_solvent(game: Game, player: Player, science: i64, luxury: i64) -> bool:
    """Whether a few turns at these rates would leave a turn's upkeep in the treasury."""
    upkeep = upkeep_due(game, player)
    if player.gold >= (TURNS_OF_RESERVE + 1) * upkeep:
        return True
    return player.gold + TURNS_OF_RESERVE * (_taxes(game, player, science, luxury) - upkeep) >= upkeep


def affordable_science(game: Game, player: Player, wanted: i64, luxury: i64) -> i64:
    """The highest science rate, up to the one wanted, that the treasury can stand."""
    science = min(wanted, 10 - luxury)
    while science > 0 and not is_solvent(game, player, science, luxury):
        science -= 1
    return science


def spare_gold(game: Game, player: Player) -> i64:
    """What can be spent without a building being sold next turn."""
    return player.gold - upkeep_due(game, player)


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
    turns_to_grow = (food_needed(game.rules, player, 1) - city.food_store + city.food - 1) // city.food + 1
    return city.shield_store + max(1, city.shields) * (turns_to_grow - 1) >= shields_needed(game, player, SETTLERS)
