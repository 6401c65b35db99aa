"""Trying one choice in an imagined game, and judging what comes of it."""

from typing import Any, Final

from mypy_extensions import i64

from ...sim.fields import copied
from ...sim.game import Game
from ...sim.mechanics.endings import side_of
from ...sim.numbers import SeatNumber, has_bit
from ...sim.state.player import Player
from ...sim.turn import run
from ...staff.agenda import choose
from ...staff.brain import StaffedBrain
from ...staff.choices.choice import Choice, Subject

WON: Final = 1000
# What each is worth, in shields. A yield is a shield or food that a city makes every turn.
ADVANCE: Final = 10
CITY: Final = 30
YIELD: Final = 3


def worth_of_trying(imagined: Game, subject: Subject, choice: Choice, turns: i64) -> i64:
    """From 0 to WON, after `marshal` has played every seat for so many turns. The game itself is left as it is."""
    memo: dict[int, Any] = {}
    game: Game = copied(imagined, memo)
    seat = game.seat
    brain = game.brains[seat]
    assert isinstance(brain, StaffedBrain)
    choose(brain.staff(game, game.players[seat]), copied(subject, memo), choice)
    run(game, game.turn + turns)
    return _prospects(game, seat)


def _prospects(game: Game, seat: SeatNumber) -> i64:
    """Its side's share of all that the civilizations own."""
    if game.is_over():
        return WON if has_bit(game.winners, seat) else WON // 2 if has_bit(game.drawn, seat) else 0
    side = side_of(game, seat)
    ours: i64 = 0
    everybodys: i64 = 1
    for player in game.players[: game.civilizations]:
        wealth = _wealth(player)
        ours += wealth if has_bit(side, player.seat) else 0
        everybodys += wealth
    return WON * ours // everybodys


def _wealth(player: Player) -> i64:
    """In shields."""
    if not player.alive:
        return 0
    wealth = player.gold // 3 + ADVANCE * player.advances
    for unit in player.units:
        wealth += unit.kind.cost
    for city in player.cities:
        wealth += CITY + 10 * city.size + city.shield_store + city.food_store // 2 + YIELD * (city.shields + city.food)
    return wealth
