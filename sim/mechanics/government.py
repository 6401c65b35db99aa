"""Governments, revolutions and rates."""

from mypy_extensions import i64

from ..game import Game
from ..numbers import NONE
from ..rules.records import GOVERNMENTS, Rules
from ..rules.rows import ANARCHY, PYRAMIDS
from ..state.player import Player


def next_review(rules: Rules, turn: i64) -> i64:
    """The first turn from this one on which governments can be changed. In 1991 those are 6, 14, 22 and so on."""
    return turn + -(turn + 2) % rules.constants.government_review_every


def is_government_review(game: Game, player: Player) -> bool:
    return next_review(game.rules, game.turn) == game.turn and player.government.id != ANARCHY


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
    player.anarchy_ends = game.turn + (1 if game.enjoys(player, PYRAMIDS) else game.rules.constants.anarchy_turns)
    install(game, player, ANARCHY)


def collapse(game: Game, player: Player) -> None:
    """A Democracy that lets a riot run for two turns. Its anarchy lasts two to four times as long as a revolution's."""
    revolt(game, player, player.government.id)
    spell = 2 * game.rules.constants.anarchy_turns
    player.anarchy_ends = game.turn + 1 + spell if game.enjoys(player, PYRAMIDS) else (game.turn // spell + 2) * spell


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
