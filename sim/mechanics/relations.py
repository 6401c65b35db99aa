"""Who regards whom as what. Every entry is one-way."""

from mypy_extensions import i64

from ..game import Game
from ..numbers import SeatNumber, Tile, bit
from ..state.objects import City, Unit
from ..state.teams import ALLIES, ENEMIES


def controlling_player(game: Game, thing: Unit | City) -> i64:
    """The seat at the top of the chain object, team, player."""
    return game.teams[thing.team if isinstance(thing, Unit) else thing.owner].owner


def regard_between(game: Game, team: i64, other_team: i64) -> i64:
    """The cascade: team to team, team to player, player to team, player to player."""
    own = game.teams[team]
    other_seat = game.teams[other_team].owner
    player = game.players[own.owner]
    if other_team in own.team_overrides:
        return own.team_overrides[other_team]
    if other_seat in own.player_overrides:
        return own.player_overrides[other_seat]
    if other_team in player.team_overrides:
        return player.team_overrides[other_team]
    return player.regard[other_seat]


def regard_for_tile(game: Game, unit: Unit, tile: Tile) -> i64:
    """How a unit regards what holds a foreign tile: the city, or else the friendliest of the units."""
    holder = game.world.holder[tile]
    if not game.has_overrides:
        return game.players[unit.owner].regard[holder]
    if game.has_city(tile):
        return regard_between(game, unit.team, holder)
    regard: i64 = ENEMIES
    for other in game.stacks[tile]:
        regard = max(regard, regard_between(game, unit.team, other.team))
    return regard


def is_hostile(game: Game, unit: Unit, tile: Tile) -> bool:
    return game.is_foreign(tile, unit.owner) and regard_for_tile(game, unit, tile) == ENEMIES


def may_shelter(game: Game, unit: Unit, host: SeatNumber) -> bool:
    """An ally's city is open only if guest and host each regard the other as allies."""
    if not game.has_overrides:
        return are_allied(game, unit.owner, host)
    return regard_between(game, unit.team, host) == ALLIES and regard_between(game, host, unit.team) == ALLIES


def are_allied(game: Game, seat: SeatNumber, other: SeatNumber) -> bool:
    return game.players[seat].regard[other] == ALLIES and game.players[other].regard[seat] == ALLIES


def set_regard(game: Game, seat: SeatNumber, other: SeatNumber, regard: i64) -> None:
    player = game.players[seat]
    player.regard[other] = regard
    player.cancel_planned &= ~bit(other)
    player.wants_peace = player.wants_peace & ~bit(other) if regard == ENEMIES else player.wants_peace | bit(other)
    if regard == ALLIES:
        player.met |= bit(other)
    player.shares_sight = sum(each == ALLIES for each in player.regard) > 1  # one is itself
    game.shaken = True
