"""How a civilization ends, and how the game does."""

from mypy_extensions import i64

from ..game import Game
from ..numbers import NONE, SeatNumber, bit, has_bit
from ..rules.rows import SETTLERS
from ..state.player import UNKNOWN, Player
from ..state.scenario import CAPTURE_CITIES, EXPLORE, FOUND_CITIES, HOLD_CITIES, NO_GOAL, SETTLE_OVERSEAS
from ..state.strength import Tables
from .deals import void_offers
from .diplomacy import expel_unwelcome_guests
from .relations import are_allied
from .score import score_of
from .units import remove_unit


def settle_fates(game: Game) -> None:
    """After anything that may have changed who is in the game."""
    expel_unwelcome_guests(game)
    living: i64 = 0
    for player in game.players[: game.civilizations]:
        if player.alive and not player.cities and not any(unit.kind.id == SETTLERS for unit in player.units):
            kill_civ(game, player)
        if player.alive:
            living |= bit(player.seat)
    game.shaken = False

    if game.scenario.goal != NO_GOAL:
        judge_goal(game)
    elif living == 0:
        _end(game, "conquest", 0, bit(game.civilizations) - 1)
    elif side_of(game, 0) != bit(game.civilizations) - 1:  # a game with one side has nobody to conquer
        for player in game.players[: game.civilizations]:
            if player.alive and living & ~side_of(game, player.seat) == 0:
                _end(game, "conquest", side_of(game, player.seat), 0)


def kill_civ(game: Game, player: Player) -> None:
    for unit in player.units.copy():
        remove_unit(game, unit)
    void_offers(game, player)
    player.alive = False
    player.out_on = game.turn
    player.score = 0
    player.tables = Tables(game.world, player.units, player.cities)
    game.log("eliminated", player.seat, NONE, NONE, "")


def side_of(game: Game, seat: SeatNumber) -> i64:
    """A bit for each seat that has the very same allies, so that no two sides overlap. They win and lose together."""
    allies = _allies_of(game, seat)
    side = bit(seat)
    for other in range(game.civilizations):
        if other != seat and has_bit(allies, other) and _allies_of(game, other) == allies:
            side |= bit(other)
    return side


def _allies_of(game: Game, seat: SeatNumber) -> i64:
    """Itself among them."""
    allies: i64 = 0
    for other in range(game.civilizations):
        if are_allied(game, seat, other):
            allies |= bit(other)
    return allies


def goal_progress(game: Game) -> i64:
    """Seat 0's, in the goal's own measure."""
    player = game.players[0]
    goal = game.scenario.goal
    world = game.world
    if goal == FOUND_CITIES:
        return len(player.cities)
    if goal == EXPLORE:
        home = i64(world.regions.land.of[player.start])
        seen: i64 = 0
        for tile in range(game.grid.tiles):
            seen += i64(i64(world.regions.land.of[tile]) == home and player.scouted[tile] != UNKNOWN)
        return 100 * seen // world.regions.land.sizes[home]
    if goal == CAPTURE_CITIES:
        return player.conquests
    if goal == SETTLE_OVERSEAS:
        return sum(world.regions.is_overseas(player.start, city.tile) for city in player.cities)
    return 0


def judge_goal(game: Game) -> None:
    player = game.players[0]
    if not player.alive or (game.scenario.goal == HOLD_CITIES and player.cities_lost > 0):
        _end_goal(game, "defeat", False)
    elif game.scenario.goal != HOLD_CITIES and goal_progress(game) >= game.scenario.goal_amount:
        _end_goal(game, "goal", True)


def _end_goal(game: Game, cause: str, reached: bool) -> None:
    side = side_of(game, 0)
    _end(game, cause, side if reached else (bit(game.civilizations) - 1) & ~side, 0)


def land_spaceships(game: Game) -> None:
    """Between rounds, so that the order of seats has no say. Of several the largest wins, and equals go by points."""
    arrived: i64 = 0
    most: i64 = 0
    for player in game.players:
        ship = player.spaceship
        if ship.arrives_on == game.turn:
            game.log("arrival", player.seat, NONE, ship.site, "")
            boosters = ship.boosters(game.rules)
            if boosters >= most:
                arrived = bit(player.seat) | (arrived if boosters == most else 0)
                most = boosters
    if arrived != 0:
        _end_on_points(game, "spaceship", arrived)


def call_time(game: Game) -> None:
    if game.scenario.goal != NO_GOAL:
        held = game.scenario.goal == HOLD_CITIES
        _end_goal(game, "goal" if held else "time", held)
    else:
        _end_on_points(game, "score", bit(game.civilizations) - 1)


def _end_on_points(game: Game, cause: str, contenders: i64) -> None:
    """Among the sides of these seats, a bit for each."""
    best: i64 = -1
    leaders: i64 = 0
    tied = False
    for player in game.players[: game.civilizations]:
        side = side_of(game, player.seat)
        total: i64 = sum(score_of(game, other) for other in game.players if side & bit(other.seat))
        contends = player.alive and has_bit(contenders, player.seat)
        if contends and total > best:
            best, leaders, tied = total, side, False
        elif contends and total == best and side & ~leaders:
            leaders, tied = leaders | side, True
    _end(game, cause, 0 if tied else leaders, leaders if tied else 0)


def _end(game: Game, cause: str, winners: i64, drawn: i64) -> None:
    game.cause = cause
    game.winners = winners
    game.drawn = drawn
    game.decision = NONE
    for player in game.players[: game.civilizations]:
        player.score = score_of(game, player)
