"""Stances, peace and its ending."""

from typing import Final

from mypy_extensions import i64

from ..game import Game
from ..numbers import FAR, NONE, SeatNumber, Tile, bit, has_bit
from ..rules.records import SEA
from ..rules.rows import GREAT_WALL, UNITED_NATIONS
from ..state.objects import Unit
from ..state.player import Player
from ..state.scenario import ON_ATTACKED, Relationship
from ..state.teams import ALLIES, ENEMIES, NEUTRAL
from .contact import make_contact
from .relations import is_welcome, override_between, set_regard, teams_on, turn_override_hostile
from .sight import look_around
from .units import relocate, remove_unit

PEACE: Final = 0
WAR: Final = 1
STANCES: Final = ("peace", "war")

CANCELLATION_ODDS: Final = 3
PROTECTED_CANCELLATION_ODDS: Final = 12


def has_stance_towards(game: Game, player: Player, other: SeatNumber) -> bool:
    """Alliances are the game file's to make and break."""
    if not game.scenario.diplomacy or other >= game.civilizations or player.seat >= game.civilizations:
        return False
    return player.has_met(other) and game.players[other].alive and player.regard[other] != ALLIES


def stance_towards(player: Player, other: SeatNumber) -> i64:
    return PEACE if has_bit(player.wants_peace, other) else WAR


def take_stance(game: Game, player: Player, other: SeatNumber, stance: i64) -> None:
    rival = game.players[other]
    if stance == WAR:
        player.wants_peace &= ~bit(other)
        if player.regard[other] == NEUTRAL:
            player.cancel_planned |= bit(other)
        return
    player.wants_peace |= bit(other)
    player.cancel_planned &= ~bit(other)
    if has_bit(rival.wants_peace, player.seat) and player.regard[other] == ENEMIES:
        game.log("peace", player.seat, other, NONE, "")
    if has_bit(rival.wants_peace, player.seat):
        player.regard[other] = NEUTRAL
        rival.regard[player.seat] = max(NEUTRAL, rival.regard[player.seat])


def bind_to_peace(game: Game, player: Player, rival: Player) -> None:
    """By a deal. Either may give notice as ever, but that does not begin to run for some turns."""
    if player.regard[rival.seat] == ENEMIES or rival.regard[player.seat] == ENEMIES:
        game.log("peace", player.seat, rival.seat, NONE, "")
    for one, other in ((player, rival), (rival, player)):
        set_regard(game, one.seat, other.seat, max(NEUTRAL, one.regard[other.seat]))
        one.bound_until[other.seat] = game.turn + game.rules.constants.peace_binds


def turns_bound(game: Game, player: Player, other: SeatNumber) -> i64:
    until: i64 = player.bound_until.get(other, 0)
    return max(0, until - game.turn)


def commands_respect(game: Game, player: Player) -> bool:
    return game.enjoys(player, GREAT_WALL) or game.enjoys(player, UNITED_NATIONS)


def run_treaty_timers(game: Game, player: Player) -> None:
    if player.cancel_planned == 0:
        return
    for other in range(game.civilizations):
        if has_bit(player.cancel_planned, other) and turns_bound(game, player, other) == 0:
            protected = commands_respect(game, game.players[other])
            if game.world_chance.one_in(PROTECTED_CANCELLATION_ODDS if protected else CANCELLATION_ODDS):
                set_regard(game, player.seat, other, ENEMIES)
                game.log("war", player.seat, other, NONE, "")


def provoke(game: Game, attacker: Unit, held: Tile, struck: Tile) -> None:
    """An attack on whoever holds a tile turns hostile the entry by which they regard the attacker.

    Where no override stands between them, that is the victim's side of any treaty. Civilians bear no grudge.
    """
    victim = i64(game.world.holder[held])
    if victim == game.civilians or victim == attacker.owner:
        return
    player = game.players[victim]
    make_contact(game, attacker.owner, victim)
    player.attack_map.record_hit(struck)
    player.cues |= bit(ON_ATTACKED)
    for team in teams_on(game, held):
        if override_between(game, team, attacker.team) != NONE:
            turn_override_hostile(game, team, attacker.team)
            continue
        if player.regard[attacker.owner] != ENEMIES:
            game.log("war", victim, attacker.owner, struck, "")
            set_regard(game, victim, attacker.owner, ENEMIES)
        player.wants_peace &= ~bit(attacker.owner)


def set_relationship(game: Game, change: Relationship) -> None:
    """Apply a game file's entry. One that names teams applies to those of that name that are alive now."""
    if not change.team and not change.other_team:
        set_regard(game, change.seat, change.other, change.regard)
        return
    game.has_overrides = True
    game.shaken = True
    others = [team.id for team in game.teams.values() if team.owner == change.other and team.name == change.other_team]
    if not change.team:
        for other in others:
            game.players[change.seat].team_overrides[other] = change.regard
    for team in game.teams.values():
        if team.owner == change.seat and team.name == change.team:
            if not change.other_team:
                team.player_overrides[change.other] = change.regard
            for other in others:
                team.team_overrides[other] = change.regard


def expel_unwelcome_guests(game: Game) -> None:
    for city in game.cities:
        if city.owner != NONE and any(unit.owner != city.owner for unit in game.stacks[city.tile]):
            for unit in [unit for unit in game.stacks[city.tile] if unit.owner != city.owner]:
                if not is_welcome(game, unit, city.tile):
                    send_home(game, unit)


def send_home(game: Game, unit: Unit) -> None:
    """To its nearest own city, which for a ship must be a port. With none it is lost."""
    refuge: i64 = NONE
    least: i64 = FAR
    for city in game.players[unit.owner].cities:
        distance = game.grid.distance(unit.tile, city.tile)
        if distance < least and (unit.kind.domain != SEA or game.world.largest_sea_at(city.tile) > 0):
            refuge, least = city.tile, distance
    if refuge == NONE:
        remove_unit(game, unit)
    else:
        relocate(game, unit, refuge)
        look_around(game, unit)
