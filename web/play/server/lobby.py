"""The one game that a server has open, if any, and changing it for another that the start screen offers."""

from collections.abc import Collection
from dataclasses import asdict, replace
from typing import Any

from ....play.positions.files import parse_position, spec_of
from ....play.seat.arguments import shown
from ....sim.errors import InputError
from . import catalogue
from .requests import Begin
from .served_game import ServedGame
from .setups import Options, Setup, lasting, set_up


class Lobby:
    """For one thread at a time."""

    def __init__(self, options: Options) -> None:
        self._options = options
        self.game = None if options == Options() else ServedGame(set_up(options))

    def close(self) -> None:
        if self.game:
            self.game.close()

    def on_offer(self) -> dict[str, Any]:
        return {
            "games": catalogue.games(self._options),
            "rivals": list(map(asdict, catalogue.rivals(self._options))),
            "allies": catalogue.ALLIES,
            "saved": list(map(catalogue.about_saved, catalogue.saved_games().values())),
            "has_game": self.game is not None,
        }

    def begin(self, wish: Begin) -> None:
        options = Options(
            game=_listed(wish.game, [game["name"] for game in catalogue.games(self._options)], "games"),
            vs=_listed(wish.rival, self._rivals(), "rivals"),
            ally=_listed(wish.ally, catalogue.ALLIES, "allies"),
            difficulty=wish.difficulty,
        )
        setup = set_up(options)
        self._open(replace(setup, first=setup.series.save(setup.series.latest() + 1)))

    def resume(self, name: str) -> None:
        saves = catalogue.saved_games()
        save = saves[_listed(name, saves, "saved games")]
        if self.game and self.game.save.folder.resolve() == save.folder.resolve():
            return
        # A file is never trusted to name a player. Any that is not on offer is left for the reader to refuse.
        position = parse_position(save.position)
        side = spec_of(position, save.position).side_of(position.seat)
        rivals = {lasting(player) for seat, player in enumerate(position.players) if seat not in side}
        is_offered = len(rivals) == 1 and rivals <= set(self._rivals())
        self._open(set_up(Options(position=save.folder, vs=rivals.pop() if is_offered else None)))

    def _rivals(self) -> list[str]:
        return [player.name for player in catalogue.rivals(self._options)]

    def _open(self, setup: Setup) -> None:
        game = ServedGame(replace(setup, is_from_the_page=True))
        self.close()
        self.game = game


def _listed(name: str, names: Collection[str], what: str) -> str:
    if name not in names:
        raise InputError(f"{shown(name)} is not among the {what} on offer")
    return name
