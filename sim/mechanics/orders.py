"""The keys that a unit can be given: which are legal, and what they do."""

from typing import Final

from mypy_extensions import i64

from ..game import Game
from ..map.grid import DIRECTIONS
from ..map.world import FORTRESS, IRRIGATION, MINE, ROAD, Chart
from ..rules.records import LAND
from ..rules.rows import SETTLERS
from ..state.objects import AWAKE, FORTIFYING, ON_SENTRY, TRAVELLING, WORKING, City, Unit
from ..state.player import Player
from .caravans import can_help_wonder, can_trade_with, help_wonder, open_route
from .cities import LARGEST_WITHOUT_AQUEDUCT, can_found_city, found_city, resize
from .diplomats import bribe, can_intrigue, enemy_city_beside, incite, lone_enemy_beside, sabotage
from .movement import BARRED, TRAVEL, judge_step, take_step
from .score import note_newcomer
from .sight import look_around
from .units import remove_unit, wake
from .works import IMPOSSIBLE, can_pillage, pillage, turns_of_work, work

WAIT: Final = 0
STEP: Final = 1  # plus the direction
FOUND_CITY: Final = 9
FORTIFY: Final = 10
SENTRY: Final = 11
BUILD_ROAD: Final = 12
IRRIGATE: Final = 13
BUILD_MINE: Final = 14
BUILD_FORTRESS: Final = 15
PILLAGE: Final = 16
UNLOAD: Final = 17
MAKE_HOME: Final = 18
DISBAND: Final = 19
OPEN_ROUTE: Final = 20
HELP_WONDER: Final = 21
SABOTAGE: Final = 22
INCITE: Final = 23
BRIBE: Final = 24
KEYS: Final = 25
GO_TO: Final = KEYS  # plus the tile

KEY_NAMES: Final = (
    "wait",
    *DIRECTIONS,
    "found_city",
    "fortify",
    "sentry",
    "road",
    "irrigate",
    "mine",
    "fortress",
    "pillage",
    "unload",
    "make_home",
    "disband",
    "open_route",
    "help_wonder",
    "sabotage",
    "incite",
    "bribe",
)


def _job_of(key: i64) -> i64:
    return ROAD if key == BUILD_ROAD else IRRIGATION if key == IRRIGATE else MINE if key == BUILD_MINE else FORTRESS


def can_order(game: Game, unit: Unit, key: i64) -> bool:
    """Uses only what the unit's owner can see."""
    if STEP <= key < FOUND_CITY:
        return judge_step(game, unit, game.grid.step(unit.tile, key - STEP)) != BARRED
    if key == WAIT or key == SENTRY or key == DISBAND:
        return True
    if key >= GO_TO:
        return key - GO_TO != unit.tile and key - GO_TO < game.grid.tiles
    kind = unit.kind
    if key == FORTIFY:
        return kind.domain == LAND and kind.id != SETTLERS and not game.world.at_sea(unit.tile)
    if BUILD_ROAD <= key <= BUILD_FORTRESS:
        return (
            kind.id == SETTLERS and turns_of_work(game, game.players[unit.owner], unit.tile, _job_of(key)) != IMPOSSIBLE
        )
    if key == PILLAGE:
        return can_pillage(game, unit)
    if key == UNLOAD:
        return kind.cargo > 0 and any(other.kind.domain == LAND for other in game.stacks[unit.tile])
    if key == SABOTAGE or key == INCITE:
        return can_intrigue(game, unit) and enemy_city_beside(game, unit) is not None
    if key == BRIBE:
        return can_intrigue(game, unit) and lone_enemy_beside(game, unit) is not None
    city = game.city_on(unit.tile)
    if city is None:
        return key == FOUND_CITY and kind.id == SETTLERS and can_found_city(game, game.players[unit.owner], unit.tile)
    return _can_order_in_city(game, unit, city, key)


def _can_order_in_city(game: Game, unit: Unit, city: City, key: i64) -> bool:
    if key == OPEN_ROUTE:
        return can_trade_with(game, unit, city)
    if key == HELP_WONDER:
        return can_help_wonder(game, unit, city)
    if city.owner != unit.owner:
        return False
    if key == MAKE_HOME:
        return unit.home != city.id
    return key == FOUND_CITY and unit.kind.id == SETTLERS and city.size < LARGEST_WITHOUT_AQUEDUCT


def give_order(game: Game, unit: Unit, key: i64) -> None:
    """The key must be legal. All but MAKE_HOME, which cannot be repeated, spend movement."""
    if key == MAKE_HOME:
        unit.home = i64(game.world.city_at[unit.tile])
        return
    unit.called = False
    if key == WAIT:  # a fortified unit that waits stays fortified
        unit.moves = 0
    elif key == FORTIFY:
        unit.moves = 0
        if not unit.is_dug_in():
            unit.activity = FORTIFYING
    elif key == SENTRY:
        unit.activity = ON_SENTRY
    else:
        wake(unit)
        _act(game, unit, key)


def _act(game: Game, unit: Unit, key: i64) -> None:
    if key < FOUND_CITY:
        take_step(game, unit, game.grid.step(unit.tile, key - STEP))
    elif key >= GO_TO:
        unit.goal = key - GO_TO
        unit.activity = TRAVELLING
        if not _travel(game, unit):
            unit.moves = 0
    elif key == FOUND_CITY:
        _settle(game, unit)
    elif key <= BUILD_FORTRESS:
        work(game, unit, _job_of(key))
    elif key == PILLAGE:
        pillage(game, unit)
    elif key == UNLOAD:
        _unload(game, unit)
    elif key == DISBAND:
        remove_unit(game, unit)
    elif key == OPEN_ROUTE:
        open_route(game, unit, game.cities[i64(game.world.city_at[unit.tile])])
    elif key == HELP_WONDER:
        help_wonder(game, unit, game.cities[i64(game.world.city_at[unit.tile])])
    else:
        _intrigue(game, unit, key)
    if key >= FOUND_CITY:
        look_around(game, unit)


def _settle(game: Game, unit: Unit) -> None:
    remove_unit(game, unit)
    city = game.city_on(unit.tile)
    player = game.players[unit.owner]
    is_first = not player.has_founded
    if city is None:
        city = found_city(game, player, unit.tile)
    else:
        resize(game, city, 1)
    if not is_first:
        note_newcomer(game, city)


def _unload(game: Game, ship: Unit) -> None:
    ship.moves = 0
    for unit in game.stacks[ship.tile]:
        if unit.kind.domain == LAND and unit.owner == ship.owner and unit.activity == ON_SENTRY:
            wake(unit)
    game.next_to_move = 0


def _intrigue(game: Game, diplomat: Unit, key: i64) -> None:
    city = enemy_city_beside(game, diplomat)
    unit = lone_enemy_beside(game, diplomat)
    if key == BRIBE and unit is not None:
        bribe(game, diplomat, unit)
    elif key == INCITE and city is not None:
        incite(game, diplomat, city)
    elif city is not None:
        sabotage(game, diplomat, city)


def next_unit_to_move(game: Game, player: Player) -> Unit | None:
    """The oldest that wants orders. Whatever upsets the list of units sets `next_to_move` back to 0."""
    while game.next_to_move < len(player.units):
        unit = player.units[game.next_to_move]
        if wants_orders(game, unit):
            return unit
        game.next_to_move += 1
    return None


def wants_orders(game: Game, unit: Unit) -> bool:
    """Let a resting unit get on with its standing order, and say whether it must now be asked."""
    while unit.alive and unit.moves > 0:
        if unit.activity == AWAKE or unit.called:
            return True
        if unit.activity == WORKING:
            work(game, unit, unit.job)
        elif unit.activity == TRAVELLING:
            _travel(game, unit)
        else:
            break
    return False


def _travel(game: Game, unit: Unit) -> bool:
    """One step of a go-to, by the map that the seat knows. It never attacks: anything in the way ends it."""
    intel = game.players[unit.owner].intel
    chart: Chart = game.world if intel is None else intel
    route = game.paths().route(chart, unit.kind, unit.owner, unit.tile, unit.goal)
    if len(route) < 2 or judge_step(game, unit, route[len(route) - 2]) != TRAVEL:
        wake(unit)
        return False
    take_step(game, unit, route[len(route) - 2])
    if unit.tile == unit.goal and unit.activity == TRAVELLING:
        wake(unit)
    return True


def standing_order(unit: Unit) -> i64:
    """The key that leaves a unit as it is."""
    if unit.activity == WORKING:
        job = unit.job
        return (
            BUILD_ROAD
            if job == ROAD
            else IRRIGATE
            if job == IRRIGATION
            else BUILD_MINE
            if job == MINE
            else BUILD_FORTRESS
        )
    return SENTRY if unit.activity == ON_SENTRY else WAIT
