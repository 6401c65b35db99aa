"""The spaceship, as `classic` and the team players build and launch it."""

from librt.vecs import vec
from mypy_extensions import i64

from ..sim.game import Game
from ..sim.mechanics.production import can_build, shields_needed
from ..sim.numbers import NONE
from ..sim.rules.records import FIRST_BUILDING, FIRST_PART, ITEMS
from ..sim.rules.rows import SS_COMPONENT, SS_STRUCTURAL
from ..sim.state.objects import City
from ..sim.state.player import Player
from ..sim.state.spaceship import flight_turns


def _output(city: City) -> i64:
    return max(0, city.shields - city.support)


def _boosters_wanted(game: Game, player: Player) -> i64:
    """Each that saves more turns than half of its cities' shields take to build it, or without which it is too late."""
    rules = game.rules
    output: i64 = 0
    for city in player.cities:
        output += _output(city)
    cost = shields_needed(game, player, FIRST_BUILDING + SS_STRUCTURAL)
    cost += shields_needed(game, player, FIRST_BUILDING + SS_COMPONENT)
    boosters: i64 = 0
    while boosters < rules.constants.ship_boosters:
        flight = flight_turns(rules, boosters)
        is_in_time = game.turn + flight <= game.scenario.max_turns
        if is_in_time and (flight - flight_turns(rules, boosters + 1)) * output < 2 * cost:
            break
        boosters += 1
    return boosters


def next_part(game: Game, player: Player, city: City, ordered: vec[i64]) -> i64:
    """The dearest that is still wanted, if this is one of the stronger cities. `ordered` counts the others' items."""
    if game.apollo_builder == NONE or any(2 * _output(city) < _output(other) for other in player.cities):
        return NONE
    rules = game.rules
    turns_to_spare = game.scenario.max_turns - game.turn - flight_turns(rules, rules.constants.ship_boosters)
    boosters = _boosters_wanted(game, player)
    for item in range(i64(ITEMS - 1), i64(FIRST_PART - 1), -1):
        if player.spaceship.lacks(rules, item - FIRST_BUILDING, boosters) > ordered[item]:
            is_in_time = city.shield_store + turns_to_spare * _output(city) >= shields_needed(game, player, item)
            if is_in_time and can_build(game, player, city, item):
                return item
    return NONE


def wants_to_launch(game: Game, player: Player) -> bool:
    """Not while a booster is worth waiting for, nor ever too late, since a launch shows where its capital is."""
    boosters = player.spaceship.boosters(game.rules)
    turns_to_spare = game.scenario.max_turns - game.turn - flight_turns(game.rules, boosters)
    if turns_to_spare <= 0:
        return turns_to_spare == 0
    is_building = any(game.rules.is_part(city.item) for city in player.cities)
    return not is_building or boosters >= _boosters_wanted(game, player)


def is_getting_away(player: Player, rival: Player) -> bool:
    """Whether the rival's ship will win unless it is stopped."""
    ours, theirs = player.spaceship, rival.spaceship
    return theirs.is_flying() and not (ours.is_flying() and ours.arrives_on < theirs.arrives_on)
