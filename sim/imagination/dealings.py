"""The spaceships and the talks of an imagined game."""

from ..fog.view import View
from ..game import Game
from ..mechanics.cities import add_building
from ..numbers import NONE
from ..rules.rows import PALACE
from ..state.talks import WAITING, Talks


def copy_the_race(view: View, game: Game) -> None:
    """The ships are public. Only the capital of one that has not been launched is a guess."""
    game.apollo_builder = view.apollo_builder()
    for rival in game.players[: game.civilizations]:
        ship = view.spaceship_of(rival.seat)
        if rival.seat != view.seat and rival.cities:
            rival.spaceship = ship
            if ship.site != NONE and (capital := game.city_on(ship.site)) is not None:
                add_building(game, capital, PALACE)


def mirror_the_talks(view: View, game: Game) -> None:
    """A rival is taken to have talked when the seat did, unless its offer shows that it has just now."""
    for rival in game.players[: game.civilizations]:
        offer, ours = view.offer_from(rival.seat), view.talks_with(rival.seat)
        if offer is not None:
            talks = rival.talks[view.seat] = Talks(max(0, game.turn - int(rival.seat > view.seat)), view.me.known[:])
            talks.offer, talks.status = offer, WAITING
        elif ours is not None:
            rival.talks[view.seat] = Talks(ours.turn, view.me.known[:])
        if rival.seat in view.me.bound_until:
            rival.bound_until[view.seat] = view.me.bound_until[rival.seat]
