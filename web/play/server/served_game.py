"""The game that a server holds. Nothing that it has not saved is ever shown, so a restart takes nothing back."""

import contextlib
import hashlib
import json
from collections.abc import Callable
from functools import cached_property
from typing import Any

from ....configs.claims import claimed
from ....configs.files import remove_drafts
from ....play.seat.handbook import goal_in_words
from ....play.seat.seat import Seat
from ....sim.errors import InputError
from ..panels.panels import overview
from .journal import Journal
from .recorded import host_of, recorded, resumed, store
from .saves import Save
from .secret import make_private
from .setups import Setup

PERSON = "human"  # in the replay


class ServedGame:
    """For one thread at a time."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._claim = contextlib.ExitStack()
        self._held: tuple[Seat, Journal] | None = None  # None: to be read from the save
        self.is_new = not setup.first.position.exists()
        self._open(setup.first)

    def close(self) -> None:
        self._claim.close()

    @property
    def seat(self) -> Seat:
        return self._hold()[0]

    @property
    def journal(self) -> Journal:
        return self._hold()[1]

    def _hold(self) -> tuple[Seat, Journal]:
        self._held = self._held or self._resumed(self.save)
        return self._held

    @cached_property
    def state(self) -> dict[str, Any]:
        """For the page. An order must quote its `tag`, and so is only taken from one who has seen all this."""
        match, view = host_of(self.seat).match, self.seat.view
        allies = [seat for seat in match.spec.side_of(view.seat) if seat != view.seat]
        state = overview(self.seat, self.journal.style) | self.journal.for_the_page(view.seat)
        state |= {
            "game": match.spec.name,
            "about": match.spec.description,
            "goal": goal_in_words(view.goal, allies, bool(view.spaceship)),
            "played_by": match.names,
            "own_seats": host_of(self.seat).seats,
            "saved_in": str(self.save.folder),
            "saved_as": self.save.folder.name,
            "restart": self._restart(),
            "repeats": self._setup.repeats,
            "ending": _ending_of(self.seat),
        }
        return state | {"tag": hashlib.sha256(json.dumps(state).encode()).hexdigest()[:20]}

    def _restart(self) -> str:
        if self._setup.is_from_the_page:
            return "hegemon serve"
        has_left = self._setup.names_a_save and self.save != self._setup.first
        return f"hegemon serve --position {self.save.folder}" if has_left else "the same command"

    def change(self, give: Callable[[Seat, Journal], None]) -> None:
        """Give an order and save. If that fails half-way, the game is again as it was last saved."""
        (seat, journal), self._held = self._hold(), None
        vars(self).pop("state", None)
        try:
            give(seat, journal)
        except InputError:
            self._held = seat, _journal_of(self.save, seat)
            raise
        try:
            _store(self.save, seat, journal)
        except InputError as error:
            raise RuntimeError("the game cannot be saved") from error
        self._held = seat, journal

    def begin_another(self) -> None:
        self._open(self._setup.series.save(self._setup.series.latest() + 1))

    def _open(self, save: Save) -> None:
        with contextlib.ExitStack() as claim:
            try:
                claim.enter_context(claimed(save.folder))
            except InputError:
                raise InputError(
                    f"the game in {save.folder} is open in another hegemon serve: play it there, or stop that one"
                ) from None
            make_private(save.folder)  # a position holds what the fog hides
            remove_drafts(save.folder)
            held = self._resumed(save) if save.position.exists() else self._begun(save)
            self._claim.close()
            self.save, self._held, self._claim = save, held, claim.pop_all()
        vars(self).pop("state", None)

    def _begun(self, save: Save) -> tuple[Seat, Journal]:
        seat = recorded(save, *self._setup.begin(self._setup.series.number_of(save)))
        journal = Journal(is_briefed=False)
        journal.catch_up(seat.view)
        _store(save, seat, journal)
        return seat, journal

    def _resumed(self, save: Save) -> tuple[Seat, Journal]:
        seat = resumed(save, self._setup.rival, self._setup.ally)
        return seat, _journal_of(save, seat)


def _journal_of(save: Save, seat: Seat) -> Journal:
    journal = save.read_journal()
    journal.catch_up(seat.view)
    return journal


def _store(save: Save, seat: Seat, journal: Journal) -> None:
    store(save, seat, PERSON)
    save.write_journal(journal)


def _ending_of(seat: Seat) -> dict[str, Any] | None:
    """Like the replay, it is beyond the view, and is told only when the seat's game is over."""
    if seat.outcome is None:
        return None
    match = host_of(seat).match
    players = match.game.players[: match.game.civilizations]
    return {
        "outcome": seat.outcome,
        "cause": match.game.cause or "eliminated",
        "winners": [player.seat for player in players if match.outcome(player.seat) == "win"],
        "points": [player.score for player in players],
    }
