"""Governments, revolutions and rates."""

from typing import Final

from mypy_extensions import i64

from ..game import Game
from ..numbers import NONE
from ..rules.records import GOVERNMENTS
from ..rules.rows import ANARCHY, PYRAMIDS
from ..state.player import Player

REVIEW_EVERY: Final = 8
REVIEW_TURN: Final = 6  # anarchy ends on a multiple of 4, so a revolution on this turn costs two


def is_government_review(game: Game, player: Player) -> bool:
    return game.turn % REVIEW_EVERY == REVIEW_TURN and player.government.id != ANARCHY


def can_adopt(game: Game, player: Player, government: i64) -> bool:
    if government == ANARCHY:
        return False
    if government == player.government.id or game.enjoys(player, PYRAMIDS):
        return True
    return player.knows(game.rules.governments[government].needs)


def has_choice_of_government(game: Game, player: Player) -> bool:
    return sum(can_adopt(game, player, government) for government in range(i64(GOVERNMENTS))) > 1


def revolt(game: Game, player: Player, government: i64) -> None:
    player.next_government = government
    player.anarchy_ends = game.turn + 1 if game.enjoys(player, PYRAMIDS) else game.turn // 4 * 4 + 4
    install(game, player, ANARCHY)


def collapse(game: Game, player: Player) -> None:
    """A Democracy that lets a riot run for two turns."""
    revolt(game, player, player.government.id)
    player.anarchy_ends += 4


def run_anarchy_timer(game: Game, player: Player) -> None:
    if player.next_government != NONE and game.turn >= player.anarchy_ends:
        install(game, player, player.next_government)
        player.next_government = NONE


def install(game: Game, player: Player, government: i64) -> None:
    player.government = game.rules.governments[government]
    for city in player.cities:
        city.needs_placing = True
    game.log("government", player.seat, NONE, NONE, player.government.name)


def rates_option(science: i64, luxury: i64) -> i64:
    """Numbers the 66 ways to split ten tenths: by luxury first, then by science."""
    return luxury * (23 - luxury) // 2 + science


def rates_of(option: i64) -> tuple[i64, i64]:
    """The science and luxury rates of an option."""
    luxury: i64 = 0
    while option > 10 - luxury:
        option -= 11 - luxury
        luxury += 1
    return option, luxury
