"""Two civilizations meet when either sees a unit or a city of the other's, or strikes it."""

from mypy_extensions import i64

from ..game import Game
from ..numbers import NONE, SeatNumber, Tile, bit
from ..state.player import Player
from ..state.scenario import ON_CONTACT


def make_contact(game: Game, seat: SeatNumber, other: SeatNumber) -> None:
    if game.players[seat].has_met(other) and game.players[other].has_met(seat):
        return
    _meet(game, game.players[seat], other)
    _meet(game, game.players[other], seat)
    if max(seat, other) < game.civilizations:
        game.log("contact", seat, other, NONE, "")


def _meet(game: Game, player: Player, other: SeatNumber) -> None:
    player.met |= bit(other)
    if other < game.civilizations:
        player.stance_due |= bit(other)
        player.cues |= bit(ON_CONTACT)


def strangers_to(game: Game, player: Player) -> i64:
    """A bit for each civilization that it has yet to meet."""
    return (bit(game.civilizations) - 1) & ~(player.met | bit(player.seat))


def has_strangers(game: Game, player: Player) -> bool:
    return strangers_to(game, player) != 0 and player.seat < game.civilizations


def meet_on_sight(game: Game, viewer: Player, tile: Tile, close: bool) -> None:
    """What is submerged shows only from close by."""
    holder = i64(game.world.holder[tile])
    if holder == NONE or viewer.seat >= game.civilizations:
        return
    stack = game.stacks[tile]
    if close or game.has_city(tile) or not all(unit.kind.submerged for unit in stack):
        _greet(game, viewer, holder)
        for unit in stack:  # a city may have guests
            _greet(game, viewer, unit.owner)


def _greet(game: Game, viewer: Player, other: SeatNumber) -> None:
    if other != viewer.seat and other < game.civilizations and not viewer.has_met(other):
        make_contact(game, viewer.seat, other)
