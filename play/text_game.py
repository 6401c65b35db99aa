"""`hegemon.TextGame`."""

from functools import partial
from typing import Any

from ..configs.games import GameSource
from .players import PlayerSource
from .take_seat import take_seat
from .text import manual, pages
from .text.desk import allowance_from, sit_down
from .text.phrases import LONGEST_REPLY, page
from .text.tools import HOW_TO_PLAY, Tools


class TextGame(Tools):
    """A game for a language model. Its public methods but `reset` are the tools, and each returns text.

    No reply is longer than 6,000 characters. A bad order or argument gets a reply that begins with "Refused", and
    changes nothing. Threads may share a game.

    Args:
        game: A preset, the path of a game file, or a dict.
        opponent: The player of every seat that is not on the model's side. The default is the game's own.
        seed: It fixes the map and all chance.
        delegate: What the model may leave to `marshal`: "units", "none" or "all". That much is delegated at the start.
        seat: The default is 0.
        max_turns: In place of the game's.
    """

    def __init__(
        self,
        game: GameSource = "ages",
        opponent: PlayerSource | None = None,
        seed: int = 0,
        delegate: str | None = "units",
        *,
        seat: int | None = None,
        max_turns: int | None = None,
    ) -> None:
        self._take_seat = partial(take_seat, game, opponent, seed=seed, seat=seat, max_turns=max_turns)
        super().__init__(sit_down(self._take_seat(), allowance_from(delegate)))

    def reset(self, seed: int | None = None, **_: Any) -> str:
        """Begin again, with this seed or else the first one. Returns how to play and the first position, as a prompt.

        Other arguments are ignored, since TRL passes every column of its data set.
        """
        seat = self._take_seat() if seed is None else self._take_seat(seed=seed)
        self._desk = sit_down(seat, self._desk.book.allowance)
        introduction = page(HOW_TO_PLAY, manual.introduction(self._desk))
        return page(introduction, pages.position(self._desk, LONGEST_REPLY - len(introduction) - 2).splitlines())

    @property
    def outcome(self) -> str | None:
        """None until it is "win", "draw" or "loss"."""
        return self._desk.seat.outcome

    @property
    def tally(self) -> dict[str, int]:
        """Counts of the model's `orders` and of those `refused`; and of the decisions that were its `own`, that were
        `delegated`, and that it `left` to the game's default.
        """
        return self._desk.book.tally.model_dump()
