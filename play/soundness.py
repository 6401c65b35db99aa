"""Whether a game that was read from a file hangs together, so that a bad one fails now and not in play."""

from collections.abc import Iterator

from ..configs.games import GameSpec
from ..sim.decisions import COMMAND
from ..sim.game import Game
from ..sim.map.world import Chart
from ..sim.numbers import NONE
from ..sim.rules.records import ADVANCES, ITEMS
from ..sim.state.player import Player
from ..sim.turn import MOVES

CHART_PLANES = ("terrain", "passability", "features", "holder")
WORLD_PLANES = (*CHART_PLANES, "city_at", "worked_by", "continent", "site", "virgin_site")
INTEL_PLANES = (*CHART_PLANES, "seen_at", "has_city", "claims", "radius_worth", "is_open_site")


def flaw_in(game: Game, spec: GameSpec, seat: int) -> str | None:
    try:
        return next((flaw for holds, flaw in _demands(game, spec, seat) if not holds), None)
    except (AttributeError, LookupError, TypeError) as error:
        return f"a field holds the wrong kind of thing ({error})"


def _demands(game: Game, spec: GameSpec, seat: int) -> Iterator[tuple[bool, str]]:
    seats = range(spec.seats + 2)
    yield game.rules is spec.rules and game.scenario is spec.scenario, "its state is not that of its game"
    yield game.grid is game.world.grid is spec.scenario.map.grid, "its map is not that of its game"
    yield [player.seat for player in game.players] == list(seats), "its players are not those of its game"
    yield [game.civilizations, game.barbarians, game.civilians] == [seats[-2], *seats[-2:]], "its seats are amiss"
    yield 0 <= game.turn <= spec.scenario.max_turns and game.seat in seats, "its turn is not one of its game's"
    yield 0 <= game.phase <= MOVES and NONE <= game.decision <= COMMAND, "it stands at no known point of a turn"
    yield game.players[seat].intel is not None, "its seat has no chart"
    for chart in [game.world, *(player.intel for player in game.players if player.intel is not None)]:
        yield from _demands_of_chart(game, chart)
    yield [city.id for city in game.cities] == list(range(len(game.cities))), "its cities are misnumbered"
    yield set(game.world.city_at) <= set(range(NONE, len(game.cities))), "its map shows a city that is not there"
    for player in game.players:
        yield from _demands_of_player(game, player)


def _demands_of_chart(game: Game, chart: Chart) -> Iterator[tuple[bool, str]]:
    for name in WORLD_PLANES if chart is game.world else INTEL_PLANES:
        yield len(getattr(chart, name)) == game.grid.tiles + 1, f"its {name} does not fit its map"
    yield set(chart.terrain) <= set(range(len(game.rules.terrain))), "its map has an unknown terrain"
    yield set(chart.holder) <= set(range(NONE, len(game.players))), "its map has an unknown holder"


def _demands_of_player(game: Game, player: Player) -> Iterator[tuple[bool, str]]:
    tiles, whose = range(game.grid.tiles), f"seat {player.seat}"
    sizes = len(player.known), len(player.regard), len(player.scouted)
    yield sizes == (ADVANCES + 1, len(game.players), len(tiles) + 1), f"the tables of {whose} have the wrong size"
    yield player.government is game.rules.governments[player.government.id], f"{whose} has an unknown government"
    yield player.gold >= 0 and NONE <= player.researching <= ADVANCES, f"the gold or research of {whose} is impossible"
    for unit in player.units:
        is_placed = unit.tile in tiles and game.world.holder[unit.tile] != NONE and NONE <= unit.home < len(game.cities)
        is_whole = unit.alive and unit.moves >= 0 and unit.kind is game.rules.units[unit.kind.id]
        is_own = game.teams[unit.team].owner == unit.owner == player.seat
        yield is_placed and is_whole and is_own, f"a unit of {whose} is amiss"
    for city in player.cities:
        is_placed = (
            city.tile in tiles and game.city_on(city.tile) is city and all(each in tiles for each in city.worked)
        )
        is_whole = city.size > 0 and 0 <= city.item < ITEMS
        is_own = game.teams[city.team].owner == city.owner == player.seat
        yield is_placed and is_whole and is_own, f"a city of {whose} is amiss"
