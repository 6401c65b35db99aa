"""The race for space: Apollo, the parts, the launch and the loss. The arrival is in `endings.py`.

A ship that is begun always has a capital to be lost with: parts need one, and the Palace cannot move meanwhile.
"""

from mypy_extensions import i64

from ..game import Game
from ..numbers import NONE, bit
from ..rules.records import FIRST_BUILDING
from ..rules.rows import APOLLO_PROGRAM, PALACE
from ..state.player import Player
from ..state.spaceship import Spaceship, flight_turns
from .sight import show_to_all


def open_the_race(game: Game, builder: Player) -> None:
    game.apollo_builder = builder.seat
    game.log("apollo", builder.seat, NONE, NONE, "")
    for player in game.players[: game.civilizations]:
        if player is not builder:
            player.wonders_missed |= bit(APOLLO_PROGRAM)
        for city in player.cities:
            city.needs_orders = True


def can_build_part(game: Game, player: Player, part: i64) -> bool:
    return game.apollo_builder != NONE and player.capital != NONE and player.spaceship.has_use_for(game.rules, part)


def add_part(game: Game, player: Player, part: i64) -> None:
    player.spaceship = player.spaceship.with_part(part)
    game.log("part", player.seat, NONE, NONE, game.rules.buildings[part].name)
    _stop_futile_work(game, player)


def launch(game: Game, player: Player) -> None:
    ship = player.spaceship
    arrives_on = game.turn + flight_turns(game.rules, ship.boosters(game.rules))
    player.spaceship = Spaceship(ship.structurals, ship.components, ship.modules, arrives_on, player.capital)
    game.log("launch", player.seat, NONE, player.capital, str(arrives_on))
    show_to_all(game, player.capital)
    _stop_futile_work(game, player)


def lose_capital(game: Game, player: Player) -> None:
    player.capital = NONE
    if player.spaceship.is_begun():
        game.log("ship_lost", player.seat, NONE, player.spaceship.site, "")
        player.spaceship = Spaceship()
    _stop_futile_work(game, player)


def _stop_futile_work(game: Game, player: Player) -> None:
    for city in player.cities:
        building = city.item - FIRST_BUILDING
        if (game.rules.is_part(city.item) and not can_build_part(game, player, building)) or (
            building == PALACE and player.spaceship.is_begun()
        ):
            city.needs_orders = True
