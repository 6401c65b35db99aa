"""Which government a team player adopts."""

from typing import Final

from mypy_extensions import i64

from ...sim.game import Game
from ...sim.mechanics.government import can_adopt
from ...sim.mechanics.mood import EMPIRE_SIZE
from ...sim.mechanics.yields import raw_yield
from ...sim.numbers import NONE, clamp
from ...sim.rules.records import Government
from ...sim.state.objects import City
from ...sim.state.player import Player
from ..calm import police_in
from .memory import Memory

PER_FOOD: Final = 3
PER_SHIELD: Final = 2
PER_TRADE: Final = 2
PER_UNHAPPY: Final = 3
PER_UNIT_LOST: Final = 4


def best_government(game: Game, player: Player, memory: Memory) -> i64:
    """Of those on its list, the one that its cities would do best under. NONE keeps the present one."""
    best: i64 = NONE
    most = _worth(game, player, player.government)
    if player.government.id in memory.personality.governments:
        most += 2 * len(player.cities)  # another revolution has to be worth its anarchy
    for number in memory.personality.governments:
        if can_adopt(game, player, number):
            worth = _worth(game, player, game.rules.governments[number])
            if worth >= most:
                best, most = number, worth
    return best


def _worth(game: Game, player: Player, government: Government) -> i64:
    crowding: i64 = max(0, len(player.cities) - EMPIRE_SIZE * government.empire_size)
    worth = -PER_UNHAPPY * crowding * len(player.cities) // (EMPIRE_SIZE * government.empire_size)
    for city in player.cities:
        worth += _worth_of_city(game, city, government)
    return worth


def _worth_of_city(game: Game, city: City, government: Government) -> i64:
    worth = -PER_FOOD * city.settlers * government.settler_food
    for tile in [city.tile, *city.worked]:
        food, shields, trade = raw_yield(game, tile, False)
        if government.tile_penalty:
            worth -= PER_FOOD * i64(food > 2) + PER_SHIELD * i64(shields > 2) + PER_TRADE * i64(trade > 2)
        worth += PER_TRADE * i64(government.trade_bonus and trade > 0)
    support = max(0, city.supported - government.free_units * city.size)
    worth -= PER_SHIELD * support + PER_UNIT_LOST * max(0, support - city.shields)
    cowed = clamp(
        city.size - game.rules.constants.content_citizens, 0, min(police_in(game, city), government.martial_law)
    )
    return worth + PER_UNHAPPY * (cowed - city.abroad * government.war_unhappiness)
