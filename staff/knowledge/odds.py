"""The chances of a battle, in per cent, by what the seat has seen. Strengths are in eighths, as in the rules."""

from typing import Final

from mypy_extensions import i64

from ...sim.fog.view import View
from ...sim.numbers import filled
from ...sim.rules.records import MOVE
from ...sim.state.intel import KnownCity
from ...sim.state.objects import Unit

FRESH_TURNS: Final = 4  # after this a city that was seen empty is taken to have a defender again
MOST_COUNTED: Final = 16


def odds_of(attack: i64, defence: i64) -> i64:
    """That a draw below `attack` beats a draw below `defence`."""
    if attack <= 0:
        return 0
    defence = max(1, defence)
    return 100 - 50 * (defence + 1) // attack if attack >= defence else 50 * (attack - 1) // defence


def strength_with(unit: Unit, moves: i64) -> i64:
    """If it attacked with so many thirds of a move left."""
    return (12 if unit.veteran else 8) * unit.kind.attack * min(moves, MOVE) // MOVE


def garrison_of(view: View, city: KnownCity) -> i64:
    if view.in_sight(city.tile):
        return len(view.units_on(city.tile))
    return city.defenders if view.turn() - city.turn <= FRESH_TURNS else max(1, city.defenders)


def defence_of(view: View, city: KnownCity, walls_count: bool) -> i64:
    """Of its best defender, who is taken to be fortified if out of sight."""
    if view.in_sight(city.tile):
        return view.defence_on(city.tile, walls_count)
    cover = view.rules.terrain[i64(view.intel.terrain[city.tile])].defence
    constants = view.rules.constants
    per_cent = 4 * constants.walls_defence if city.walls and walls_count else 6 * constants.city_defence
    return per_cent * cover * max(1, city.defence) // 100


def wins_needed(view: View, city: KnownCity) -> i64:
    """Each lost battle costs a city without walls a citizen, so a small one falls before its garrison does."""
    garrison = garrison_of(view, city)
    return garrison if city.walls else min(garrison, city.size)


def odds_of_taking(view: View, city: KnownCity, army: list[Unit]) -> i64:
    """If each attacks once, at its full strength. Of a great army only the best are counted."""
    wins = min(wins_needed(view, city), MOST_COUNTED)
    if wins == 0:
        return 100
    walled = defence_of(view, city, True)
    battles = [
        odds_of(strength_with(unit, MOVE), defence_of(view, city, False) if unit.kind.ignores_walls else walled)
        for unit in army
    ]
    if len(battles) > 1:
        battles.sort()
        battles.reverse()
    chances = filled(wins + 1, 0)  # in ten-thousandths, by wins still needed, for one more attacker each round
    chances[0] = 10_000
    for place in range(min(i64(len(battles)), MOST_COUNTED)):
        odds = battles[place]
        for needed in range(wins, 0, -1):
            chances[needed] = (odds * chances[needed - 1] + (100 - odds) * chances[needed]) // 100
    return chances[wins] // 100
