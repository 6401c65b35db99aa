"""Seeing riots coming. A governor hires entertainers only after one, so it is for the script to forestall it."""

from typing import Final

from mypy_extensions import i64

from ..sim.game import Game
from ..sim.mechanics.cities import LARGEST_WITHOUT_AQUEDUCT, food_needed
from ..sim.mechanics.mood import mood_with
from ..sim.numbers import FAR, NONE, filled
from ..sim.rules.records import AIR
from ..sim.rules.rows import AQUEDUCT
from ..sim.state.objects import City, Unit
from ..sim.state.player import Player
from .budget import is_solvent

MOST_LUXURY: Final = 4
RIOT_TURNS: Final = 4  # turns of its output that a riot costs a city, with the entertainer that stays
WARNING: Final = 8  # turns before a city grows at which it prepares for one more unhappy citizen


def turns_to_grow(game: Game, player: Player, city: City) -> i64:
    """0 if it grows as its next turn begins, and FAR if it never will."""
    if city.size >= LARGEST_WITHOUT_AQUEDUCT and not city.has(AQUEDUCT):
        return FAR
    missing = food_needed(game.rules, player, city.size) - city.food_store
    return 0 if missing <= 0 else FAR if city.food <= 0 else (missing + city.food - 1) // city.food


def can_bear(game: Game, player: Player, city: City, more_citizens: i64) -> bool:
    """Whether the city would stay calm with so many more citizens, each of them unhappy."""
    place: i64 = 0
    while player.cities[place] is not city:
        place += 1
    happy, unhappy = mood_with(game, player, city, place, player.luxury_rate, more_citizens, city.abroad)
    return unhappy <= happy


def is_outgrowing_its_calm(game: Game, player: Player, city: City, turns: i64) -> bool:
    return turns_to_grow(game, player, city) <= turns and not can_bear(game, player, city, 1)


def police_in(game: Game, city: City) -> i64:
    police: i64 = 0
    for unit in game.stacks[city.tile]:
        police += i64(unit.kind.attack > 0 and unit.owner == city.owner)
    return police


def keeps_order(game: Game, player: Player, unit: Unit, city: City) -> bool:
    """Whether the city would riot, now or on growing, without this unit's martial law."""
    if unit.kind.attack == 0 or police_in(game, city) > player.government.martial_law:
        return False
    return not can_bear(game, player, city, 1 + i64(turns_to_grow(game, player, city) <= WARNING))


def calming_luxury(game: Game, player: Player) -> i64:
    """The rate that loses least next turn, to luxuries and to riots, of those that the treasury can stand."""
    abroad = filled(len(game.cities), 0)
    if player.government.war_unhappiness > 0:
        for unit in player.units:
            if unit.home != NONE and unit.kind.attack > 0:
                stays = unit.is_dug_in() and unit.tile == game.cities[unit.home].tile and unit.kind.domain != AIR
                abroad[unit.home] += i64(not stays)
    losses = filled(MOST_LUXURY + 1, 0)  # by rate, in tenths
    for place in range(i64(len(player.cities))):
        city = player.cities[place]
        growth = i64(turns_to_grow(game, player, city) == 0)
        riots = True
        for luxury in range(i64(MOST_LUXURY + 1)):
            if riots:
                happy, unhappy = mood_with(game, player, city, place, luxury, growth, abroad[city.id])
                riots = unhappy > happy
            losses[luxury] += luxury * city.trade + i64(riots) * 10 * RIOT_TURNS * (city.shields + city.trade)
    best: i64 = 0
    for luxury in range(i64(1), MOST_LUXURY + 1):
        if losses[luxury] < losses[best] and is_solvent(game, player, 0, luxury):
            best = luxury
    return best
