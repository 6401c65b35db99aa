"""Whether the parts of a game that was read from a file fit each other, so that a bad one fails now and not in play.

Each field by itself has been held to its bounds already.
"""

from collections.abc import Iterator
from typing import Any

from ...baselines.team.memory import Memory
from ...configs.games import GameSpec
from ...sim.decisions import ANSWER, OFFER
from ...sim.game import Game
from ...sim.mechanics.deals import waiting_offer
from ...sim.numbers import NONE
from ...sim.state.objects import Errand
from ...sim.state.player import Player
from ...staff.brain import StaffedBrain
from ...staff.knowledge.mission import Mission
from ...staff.knowledge.notes import Staff
from ...staff.knowledge.sites import KINDS_OF_GROUND

Demands = Iterator[tuple[bool, str]]


def flaw_in(game: Game, spec: GameSpec, seat: int) -> str | None:
    return _first_unmet(_demands(game, spec, seat))


def fits(memory: Any, game: Game, seat: int) -> bool:
    """Whether a script could have come to remember this, in that seat."""
    return _first_unmet(_demands_of_memory(memory, game, game.players[seat])) is None


def _first_unmet(demands: Demands) -> str | None:
    try:
        return next((flaw for holds, flaw in demands if not holds), None)
    except (AttributeError, LookupError, TypeError) as error:
        return f"a field holds the wrong kind of thing ({error})"


def _demands(game: Game, spec: GameSpec, seat: int) -> Demands:
    seats = range(spec.seats + 2)
    yield [player.seat for player in game.players] == list(seats), "its players are not those of its game"
    yield [game.civilizations, game.barbarians, game.civilians] == [seats[-2], *seats[-2:]], "its seats are amiss"
    yield game.players[seat].intel is not None, "its seat has no chart"
    yield [city.id for city in game.cities] == list(range(len(game.cities))), "its cities are misnumbered"
    yield all(team.id == number for number, team in game.teams.items()), "its teams are misnumbered"
    yield all(game.teams[each].owner == each for each in seats), "a player has no team"
    for kind, rival in [(game.decision, game.asked_rival), *((each.kind, each.rival) for each in game.agenda)]:
        yield kind != OFFER or rival in game.mover().talks, "it asks for an offer where there are no talks"
        yield kind != ANSWER or waiting_offer(game, rival, game.seat) is not None, "it asks about no offer"
    yield from _demands_of_pieces(game)
    for player in game.players:
        yield from _demands_of_player(game, player)


def _demands_of_pieces(game: Game) -> Demands:
    units = [unit for player in game.players for unit in player.units]
    cities = [city for city in game.cities if city.owner != NONE]
    yield len({unit.id for unit in units}) == len(units), "two of its units have one number"
    owned = [city.id for player in game.players for city in player.cities]
    yield sorted(owned) == [city.id for city in cities], "a city has no owner, or two"
    sites = {tile for tile, number in enumerate(game.world.city_at) if number != NONE}
    held = {tile for tile, holder in enumerate(game.world.holder) if holder != NONE}
    yield sites == {city.tile for city in cities}, "its map does not show where its cities are"
    yield held == sites | {unit.tile for unit in units}, "its map does not show where its units are"


def _demands_of_player(game: Game, player: Player) -> Demands:
    whose, intel = f"seat {player.seat}", player.intel
    if intel is not None:
        is_filed = all(city.tile == tile for tile, city in intel.cities.items())
        yield intel.seat == player.seat and is_filed, f"the chart of {whose} is amiss"
    for unit in player.units:
        is_own = game.teams[unit.team].owner == unit.owner == player.seat
        yield unit.alive and is_own and _is_on_route(unit.errand), f"a unit of {whose} is amiss"
    for city in player.cities:
        is_own = game.teams[city.team].owner == city.owner == player.seat
        yield game.city_on(city.tile) is city and city.size > 0 and is_own, f"a city of {whose} is amiss"


def _is_on_route(way: Errand | Mission) -> bool:
    return len(way.route) == 0 or -len(way.route) <= way.place < len(way.route)


def _demands_of_memory(memory: Any, game: Game, player: Player) -> Demands:
    if isinstance(memory, StaffedBrain):
        yield player.intel is not None, "it has no chart"
        yield from _demands_of_staff(memory.staff(game, player))
    elif isinstance(memory, Memory):
        for force in memory.forces:
            yield NONE <= force.prototype < len(memory.prototypes) and force.team in game.teams, "a task force"


def _demands_of_staff(staff: Staff) -> Demands:
    notes = staff.notes
    for serial, mission in notes.missions.items():
        yield mission.unit.serial == serial and _is_on_route(mission), "a mission"
    yield len(notes.ground_worth) in (0, KINDS_OF_GROUND * len(staff.rules.terrain)), "its survey"
