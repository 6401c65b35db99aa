"""Happy and unhappy citizens."""

from typing import Final

from mypy_extensions import i64

from ..game import Game
from ..numbers import clamp
from ..rules.rows import (
    CATHEDRAL,
    COLOSSEUM,
    CURE_FOR_CANCER,
    HANGING_GARDENS,
    JS_BACHS_CATHEDRAL,
    MICHELANGELOS_CHAPEL,
    MYSTICISM,
    ORACLE,
    SHAKESPEARES_THEATRE,
    TEMPLE,
    WOMENS_SUFFRAGE,
)
from ..state.objects import City
from ..state.player import Player
from .yields import luxuries, shares_continent_with, workers

BORN_CONTENT: Final = 3
EMPIRE_SIZE: Final = 4  # cities, times the government's factor, before the empire's size tells


def mood(game: Game, player: Player, city: City, place: i64, luxury_rate: i64) -> tuple[i64, i64]:
    """Happy and unhappy citizens of the city at this place in its owner's list."""
    limit = EMPIRE_SIZE * player.government.empire_size
    unhappy = city.size - BORN_CONTENT
    if len(player.cities) > limit:
        unhappy += (len(player.cities) + place % limit) // limit - 1
    reserve = max(0, unhappy - city.size)

    happy, unhappy, reserve = balance(city, 0, unhappy, reserve)
    happy, unhappy, reserve = balance(city, luxuries(city, luxury_rate) >> 1, unhappy, reserve)
    if unhappy > 0:
        happy, unhappy, reserve = balance(city, happy, unhappy - _comfort(game, player, city), reserve)
    happy, unhappy, reserve = balance(city, happy, unhappy + _unrest(game, player, city, unhappy), reserve)
    if player.wonders != 0:
        happy += i64(game.enjoys(player, HANGING_GARDENS)) + i64(game.enjoys(player, CURE_FOR_CANCER))
        if city.has(SHAKESPEARES_THEATRE) and game.enjoys(player, SHAKESPEARES_THEATRE):
            unhappy = 0
        if shares_continent_with(game, player, city, JS_BACHS_CATHEDRAL):
            unhappy -= 2
        happy, unhappy, reserve = balance(city, happy, unhappy, reserve)
    return happy, unhappy


def balance(city: City, happy: i64, unhappy: i64, reserve: i64) -> tuple[i64, i64, i64]:
    while reserve > 0 and reserve > unhappy:
        reserve -= 1
        unhappy += 1
    happy = clamp(happy, 0, city.size)
    unhappy = clamp(unhappy, 0, city.size)
    while happy + unhappy > workers(city):
        unhappy = max(0, unhappy - 1)
        if reserve > 0:
            reserve -= 1
        else:
            happy = max(0, happy - 1)
    return happy, unhappy, reserve


def _comfort(game: Game, player: Player, city: City) -> i64:
    comfort: i64 = 3 if city.has(COLOSSEUM) else 0
    if city.has(CATHEDRAL):
        comfort += 6 if game.enjoys(player, MICHELANGELOS_CHAPEL) else 4
    if city.has(TEMPLE):
        temple: i64 = 2 if player.knows(MYSTICISM) else 1
        comfort += 2 * temple if game.enjoys(player, ORACLE) else temple
    return comfort


def _unrest(game: Game, player: Player, city: City, unhappy: i64) -> i64:
    """Troops abroad anger a free people; troops at home cow any other."""
    government = player.government
    if government.war_unhappiness > 0:
        return city.abroad * (government.war_unhappiness - i64(game.enjoys(player, WOMENS_SUFFRAGE)))
    police: i64 = 0
    if unhappy > 0:
        for unit in game.stacks[city.tile]:
            police += i64(unit.kind.attack > 0 and unit.owner == city.owner)
    return -min(police, government.martial_law)
