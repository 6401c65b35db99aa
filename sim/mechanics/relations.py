"""Who regards whom as what. Every entry is one-way."""

from mypy_extensions import i64

from ..game import Game
from ..numbers import NONE, SeatNumber, Tile, bit
from ..state.objects import City, Unit
from ..state.teams import ALLIES, ENEMIES


def controlling_player(game: Game, thing: Unit | City) -> SeatNumber:
    """The seat at the top of the chain object, team, player."""
    return owner_of(game, thing.team)


def owner_of(game: Game, team: i64) -> SeatNumber:
    """A default team has its player's number."""
    return team if team <= game.civilians else game.teams[team].owner


def teams_on(game: Game, tile: Tile) -> list[i64]:
    """Those that hold a tile: the city's, or else the units'."""
    city = game.city_on(tile)
    return [unit.team for unit in game.stacks[tile]] if city is None else [city.team]


def override_between(game: Game, team: i64, other_team: i64) -> i64:
    """The cascade's first three steps: team to team, team to player, player to team. NONE if none is set."""
    if not game.has_overrides:
        return NONE
    own = game.teams[team]
    other_seat = owner_of(game, other_team)
    if other_team in own.team_overrides:
        return own.team_overrides[other_team]
    if other_seat in own.player_overrides:
        return own.player_overrides[other_seat]
    return game.players[own.owner].team_overrides.get(other_team, NONE)


def turn_override_hostile(game: Game, team: i64, other_team: i64) -> None:
    """The entry that `override_between` finds, which there must be, becomes ENEMIES."""
    own = game.teams[team]
    other_seat = owner_of(game, other_team)
    if other_team in own.team_overrides:
        own.team_overrides[other_team] = ENEMIES
    elif other_seat in own.player_overrides:
        own.player_overrides[other_seat] = ENEMIES
    else:
        game.players[own.owner].team_overrides[other_team] = ENEMIES
    game.shaken = True


def regard_between(game: Game, team: i64, other_team: i64) -> i64:
    """The whole cascade: an override, or else player to player."""
    override = override_between(game, team, other_team)
    return game.players[owner_of(game, team)].regard[owner_of(game, other_team)] if override == NONE else override


def regard_for_tile(game: Game, unit: Unit, tile: Tile) -> i64:
    """How a unit regards what holds a foreign tile: the city, or else the friendliest of the units."""
    if not game.has_overrides:
        return game.players[unit.owner].regard[i64(game.world.holder[tile])]
    regard: i64 = ENEMIES
    for team in teams_on(game, tile):
        regard = max(regard, regard_between(game, unit.team, team))
    return regard


def is_hostile(game: Game, unit: Unit, tile: Tile) -> bool:
    return game.is_foreign(tile, unit.owner) and regard_for_tile(game, unit, tile) == ENEMIES


def is_welcome(game: Game, unit: Unit, tile: Tile) -> bool:
    """Whether a unit and what holds a foreign tile each regard the other as allies. Only then is a city open."""
    if not game.has_overrides:
        return are_allied(game, unit.owner, i64(game.world.holder[tile]))
    for team in teams_on(game, tile):
        if regard_between(game, unit.team, team) != ALLIES or regard_between(game, team, unit.team) != ALLIES:
            return False
    return True


def are_allied(game: Game, seat: SeatNumber, other: SeatNumber) -> bool:
    return game.players[seat].regard[other] == ALLIES and game.players[other].regard[seat] == ALLIES


def set_regard(game: Game, seat: SeatNumber, other: SeatNumber, regard: i64) -> None:
    player = game.players[seat]
    player.regard[other] = regard
    player.cancel_planned &= ~bit(other)
    player.wants_peace = player.wants_peace & ~bit(other) if regard == ENEMIES else player.wants_peace | bit(other)
    if regard == ALLIES:
        player.met |= bit(other)
    elif regard == ENEMIES:
        player.bound_until.pop(other, 0)
    player.shares_sight = sum(each == ALLIES for each in player.regard) > 1  # one is itself
    game.shaken = True
