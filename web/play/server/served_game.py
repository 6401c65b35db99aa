"""The game that a server holds. Nothing that it has not saved is ever shown, so a restart takes nothing back."""

import contextlib
import hashlib
import json
from collections.abc import Callable
from functools import cached_property
from typing import Any

from ....arena.replays.recording import Recorder
from ....arena.replays.replay import Frame, Replay
from ....configs.claims import claimed
from ....configs.files import remove_drafts
from ....play.match import Match, MatchHost
from ....play.resuming import read_position
from ....play.seat.handbook import goal_in_words
from ....play.seat.seat import Seat
from ....play.take_seat import has_fog
from ....sim.errors import InputError
from ..panels.panels import overview
from .journal import Journal
from .saves import Save
from .secret import make_private
from .setups import Setup

PERSON = "human"  # in the replay


class RecordedHost(MatchHost):
    """It takes a frame of the replay as each turn begins."""

    def __init__(self, match: Match, seat: int, recorder: Recorder) -> None:
        self.recorder = recorder
        self.unsaved: list[Frame] = []
        super().__init__(match, seat, has_fog(match, seat))

    def _play_to_next_turn(self) -> None:
        turn = self.game.turn
        try:
            super()._play_to_next_turn()
        except InputError as error:  # which would pass for a refusal that has changed nothing
            raise RuntimeError("a rival has failed") from error
        if self.game.turn > turn and self.outcome() is None:
            self.unsaved.append(self.recorder.frame())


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
        match, view = _host_of(self.seat).match, self.seat.view
        allies = [seat for seat in match.spec.side_of(view.seat) if seat != view.seat]
        state = overview(self.seat, self.journal.style) | self.journal.for_the_page(view.seat)
        state |= {
            "game": match.spec.name,
            "about": match.spec.description,
            "goal": goal_in_words(view.goal, allies, bool(view.spaceship)),
            "played_by": match.names,
            "own_seats": _host_of(self.seat).seats,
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
        seat = _recorded(save, *self._setup.begin(self._setup.series.number_of(save)), None)
        journal = Journal(is_briefed=False)
        journal.catch_up(seat.view)
        _store(save, seat, journal)
        return seat, journal

    def _resumed(self, save: Save) -> tuple[Seat, Journal]:
        save.check_format()
        match, place = read_position(save.position, self._setup.rival, self._setup.ally)
        host = MatchHost(match, place, has_fog(match, place))
        seat = Seat(host) if host.outcome() else _recorded(save, match, place, save.read_record(match.game.turn))
        return seat, _journal_of(save, seat)


def _journal_of(save: Save, seat: Seat) -> Journal:
    journal = save.read_journal()
    journal.catch_up(seat.view)
    return journal


def _recorded(save: Save, match: Match, place: int, earlier: Replay | None) -> Seat:
    recorder = Recorder(match, earlier)
    if earlier is None:
        recorder.frame()
        save.write_opening(recorder.replay())
    return Seat(RecordedHost(match, place, recorder))


def _host_of(seat: Seat) -> MatchHost:
    assert isinstance(seat._host, MatchHost)
    return seat._host


def _store(save: Save, seat: Seat, journal: Journal) -> None:
    host = _host_of(seat)
    assert isinstance(host, RecordedHost)
    if seat.outcome is None:
        save.write(seat, host.unsaved)
    else:
        host.recorder.frame()
        replay = host.recorder.replay()
        names = [PERSON if each in host.seats else name for each, name in enumerate(replay.players)]
        save.write_finished(seat, replay.model_copy(update={"players": names}))
    host.unsaved = []
    save.write_journal(journal)


def _ending_of(seat: Seat) -> dict[str, Any] | None:
    """Like the replay, it is beyond the view, and is told only when the seat's game is over."""
    if seat.outcome is None:
        return None
    match = _host_of(seat).match
    players = match.game.players[: match.game.civilizations]
    return {
        "outcome": seat.outcome,
        "cause": match.game.cause or "eliminated",
        "winners": [player.seat for player in players if match.outcome(player.seat) == "win"],
        "points": [player.score for player in players],
    }
