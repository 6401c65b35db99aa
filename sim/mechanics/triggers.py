"""A game file's triggers. The engine changes relationships itself, and passes the rest to the seat's brain."""

from mypy_extensions import i64

from ..game import Game
from ..numbers import NONE, bit, has_bit
from ..state.player import Player
from ..state.scenario import ON_TURN, Trigger
from .diplomacy import set_relationship


def fire_triggers(game: Game, player: Player) -> None:
    if player.seat >= game.civilizations:
        return
    triggers = game.scenario.seats[player.seat].triggers
    for number in range(i64(len(triggers))):
        trigger = triggers[number]
        if not has_bit(player.fired, number) and _is_due(game, player, trigger):
            if trigger.every == 0:
                player.fired |= bit(number)
            _fire(game, player, trigger)
    player.cues = 0


def _is_due(game: Game, player: Player, trigger: Trigger) -> bool:
    if game.turn < trigger.turn:
        return False
    if trigger.cue != ON_TURN:
        return has_bit(player.cues, trigger.cue)
    return trigger.every == 0 or (game.turn - trigger.turn) % trigger.every == 0


def _fire(game: Game, player: Player, trigger: Trigger) -> None:
    if trigger.relationship is not None:
        set_relationship(game, trigger.relationship)
        return
    place = trigger.place
    tile: i64 = NONE if place is None else place.tile if place.tile != NONE else game.players[place.near].start
    game.brains[player.seat].on_trigger(game, player, trigger, tile)
