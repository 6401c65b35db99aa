"""What all the guesses about the other players of one imagined game share."""

from typing import Final, final

from mypy_extensions import i64

from ..fog.view import View
from ..game import Game
from ..map.passability import buildable
from ..numbers import NONE, Tile
from ..state.chance import Chance
from ..state.objects import City, Unit

OPENING: Final = 24  # turns in which a lone city has made no Settlers yet
TRIES: Final = 24  # tiles that are tried for each thing whose place is a guess


@final
class Guess:
    def __init__(self, view: View, game: Game, chance: Chance) -> None:
        self.view = view
        self.game = game
        self.chance = chance
        self.grid = game.grid
        self.world = game.world
        self.pace = game.rules.pace
        self.beginning = game.scenario.seats[view.seat]
        self.twins: dict[int, Unit] = {}  # of the units sighted, by the sighting's serial

    def gained(self, by_the_seat: i64, at_a_slow_pace: i64) -> i64:
        """As much as the seat, give or take a fifth. If that is less than a slow player's, halfway to that."""
        own = max(0, by_the_seat)
        tenths = 5 * (own + max(own, at_a_slow_pace))
        return (tenths * self.chance.between(8, 12) // 10 + self.chance.below(10)) // 10

    def model(self, place: i64) -> City | None:
        """The seat's city that a rival's is modelled on, the oldest for its capital."""
        cities = self.view.me.cities
        return cities[place % len(cities)] if cities else None

    def near(self, centre: Tile, reach: i64) -> Tile:
        return self.grid.shifted(centre, self.chance.between(-reach, reach), self.chance.between(-reach, reach))

    def could_hide_a_city(self, tile: Tile) -> bool:
        return (
            buildable(self.world.passability[tile]) and self.world.holder[tile] == NONE and not self.view.in_sight(tile)
        )
