"""The targets that cities make."""

from typing import Final

from mypy_extensions import i64

from ...sim.game import Game
from ...sim.map.regions import CONTINENT_NUMBERS
from ...sim.numbers import NONE, has_bit
from ...sim.rules.records import ATTACK, DEFEND
from ...sim.rules.rows import CITY_WALLS
from ...sim.state.objects import City
from ...sim.state.player import UNKNOWN, Player
from ..enmity import is_prey_of_any
from .mind import Mind

HIDING_ENDS: Final = 200


def is_skipped(city_index: i64, turn: i64) -> bool:
    return (city_index + turn) % 4 == 0


def may_target(covered_by_peace: bool, visible: bool, human: bool, turn: i64, difficulty: i64) -> bool:
    return not covered_by_peace and (visible or not human or turn * difficulty > HIDING_ENDS)


def attack_priority(walls: bool) -> i64:
    return 3 if walls else 5


def defence_priority(own: bool) -> i64:
    return 4 if own else 2


def add_city_targets(game: Game, player: Player, mind: Mind) -> None:
    """Cities on continents where it has a foothold come first, so that far ones cannot crowd them off the list."""
    footholds: i64 = 0
    for continent in range(i64(CONTINENT_NUMBERS)):
        footholds |= i64(player.tables.defence[continent] + player.tables.towns[continent] > 0) << continent
    _add_targets_on(game, player, mind, footholds)
    _add_targets_on(game, player, mind, ~footholds)


def _add_targets_on(game: Game, player: Player, mind: Mind, continents: i64) -> None:
    for city in game.cities:
        if city.owner != NONE and has_bit(continents, i64(game.world.continent[city.tile])):
            _add_targets_for(game, player, mind, city)


def _add_targets_for(game: Game, player: Player, mind: Mind, city: City) -> None:
    own = city.owner == player.seat
    priority = attack_priority(city.has(CITY_WALLS))
    if not own and not is_skipped(city.id, game.turn) and mind.targets.has_place_for(priority):
        visible = player.scouted[city.tile] != UNKNOWN
        peace = not is_prey_of_any(game, player, city.team)
        if may_target(peace, visible, game.is_human(city.owner), game.turn, game.scenario.difficulty):
            mind.targets.add(city.tile, ATTACK, priority)
    if mind.targets.has_place_for(defence_priority(own)) and not game.stacks[city.tile]:
        mind.targets.add(city.tile, DEFEND, defence_priority(own))
