"""Happy and unhappy citizens."""

from typing import Final

from mypy_extensions import i64

from ..game import Game
from ..numbers import clamp, has_bit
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
from .yields import luxuries, marked_up, shares_continent_with

EMPIRE_SIZE: Final = 4  # cities, times the government's factor, before the empire's size tells
STANDARD_GARRISON: Final = 1


def mood(game: Game, player: Player, city: City, place: i64, luxury_rate: i64) -> tuple[i64, i64]:
    """Happy and unhappy citizens of the city at this place in its owner's list."""
    return mood_with(game, player, city, place, luxury_rate, 0, city.abroad)


def mood_with(
    game: Game, player: Player, city: City, place: i64, luxury_rate: i64, more_citizens: i64, abroad: i64
) -> tuple[i64, i64]:
    """As it would be with so many more citizens, each with a tile to work, and with so many troops abroad."""
    size = city.size + more_citizens
    working = clamp(size - city.entertainers, 0, len(city.worked) + more_citizens)
    cities: i64 = len(player.cities)
    limit = EMPIRE_SIZE * player.government.empire_size
    unhappy = size - game.rules.constants.content_citizens
    if cities > limit:
        unhappy += (cities + place % limit) // limit - 1
    reserve = max(0, unhappy - size)
    wonders = player.wonders & ~game.wonders_obsolete
    happy, unhappy, reserve = _balance(size, working, 0, unhappy, reserve)
    happy = luxuries(city, luxury_rate, size - working) >> 1
    happy, unhappy, reserve = _balance(size, working, happy, unhappy, reserve)
    if unhappy > 0:
        unhappy -= _comfort(player, city.buildings, wonders)
        happy, unhappy, reserve = _balance(size, working, happy, unhappy, reserve)
    unhappy += _unrest(game, player, city, unhappy, abroad)
    happy, unhappy, reserve = _balance(size, working, happy, unhappy, reserve)
    if player.wonders != 0:
        happy, unhappy = _with_wonders(game, player, city, wonders, happy, unhappy)
        happy, unhappy, reserve = _balance(size, working, happy, unhappy, reserve)
    return happy, unhappy


def standard_mood(game: Game, player: Player, city: City, size: i64, buildings: i64, wonders: i64) -> tuple[i64, i64]:
    """Of so many citizens with these buildings and wonders, a luxury to every two and one unit to keep order."""
    happy = marked_up(buildings, size >> 1) >> 1
    unhappy = size - game.rules.constants.content_citizens - STANDARD_GARRISON - _comfort(player, buildings, wonders)
    if wonders != 0:
        happy, unhappy = _with_wonders(game, player, city, wonders, happy, unhappy)
    unhappy = max(0, unhappy)
    return min(happy, size - unhappy), unhappy


def _with_wonders(game: Game, player: Player, city: City, wonders: i64, happy: i64, unhappy: i64) -> tuple[i64, i64]:
    happy += i64(has_bit(wonders, HANGING_GARDENS)) + i64(has_bit(wonders, CURE_FOR_CANCER))
    if has_bit(wonders & city.buildings, SHAKESPEARES_THEATRE):
        unhappy = 0
    if has_bit(wonders, JS_BACHS_CATHEDRAL) and shares_continent_with(game, player, city, JS_BACHS_CATHEDRAL):
        unhappy -= 2
    return happy, unhappy


def _balance(size: i64, working: i64, happy: i64, unhappy: i64, reserve: i64) -> tuple[i64, i64, i64]:
    while reserve > 0 and reserve > unhappy:
        reserve -= 1
        unhappy += 1
    happy = clamp(happy, 0, size)
    unhappy = clamp(unhappy, 0, size)
    while happy + unhappy > working:
        unhappy = max(0, unhappy - 1)
        if reserve > 0:
            reserve -= 1
        else:
            happy = max(0, happy - 1)
    return happy, unhappy, reserve


def _comfort(player: Player, buildings: i64, wonders: i64) -> i64:
    comfort: i64 = 3 if has_bit(buildings, COLOSSEUM) else 0
    if has_bit(buildings, CATHEDRAL):
        comfort += 6 if has_bit(wonders, MICHELANGELOS_CHAPEL) else 4
    if has_bit(buildings, TEMPLE):
        temple: i64 = 2 if player.knows(MYSTICISM) else 1
        comfort += 2 * temple if has_bit(wonders, ORACLE) else temple
    return comfort


def _unrest(game: Game, player: Player, city: City, unhappy: i64, abroad: i64) -> i64:
    """Troops abroad anger a free people; troops at home cow any other."""
    government = player.government
    anger = abroad * max(0, government.war_unhappiness - i64(game.enjoys(player, WOMENS_SUFFRAGE)))
    police: i64 = 0
    if unhappy + anger > 0 and government.martial_law > 0:
        for unit in game.stacks[city.tile]:
            police += i64(unit.kind.attack > 0 and unit.owner == city.owner)
    return anger - min(police, government.martial_law)
