"""A policy's place in a game, and stepping or observing many of them in one call."""

from typing import Any, Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from ..sim.cache import fetch_parts
from ..sim.fields import State, copy_of
from ..sim.fog.view import View
from ..sim.game import Game
from ..sim.mechanics.sight import lift_fog, survey
from ..sim.numbers import NONE, SeatNumber, filled
from ..sim.setup.opening import hand_to_policy
from ..sim.state.intel import Intel
from ..sim.turn import answer, run
from ..sim.versions import outside_of
from ..sim.warming import warm_for_a_decision
from .encoders.canvas import Canvas
from .encoders.encoder import Agreement
from .potential import potential

# The columns of `numbers`, which the expert's action follows.
TURN: Final = 0
TURNS_ELAPSED: Final = 1
POTENTIAL: Final = 2
SUBJECT: Final = 3
EXPERT: Final = 4


@final
@mypyc_attr(serializable=True)
class PolicySeat(State):
    """The one place where an encoder meets a game."""

    def __init__(self, game: Game, seat: SeatNumber, canvas: Canvas, fog: bool) -> None:
        self.game = game
        self.seat = seat
        self.view = View(game, hand_to_policy(game, seat, outside_of(canvas.encoder.kinds(), canvas.version), fog))
        self.canvas = canvas
        self.encoder = canvas.encoder
        self.overview = b""  # like the scripts' tables, it is drawn at a turn's first decision and then stands
        self.briefed_on: i64 = NONE  # that turn
        self.acted_on: i64 = 0  # the turn of its last action
        self.illegal_actions: i64 = 0
        self.is_compared = False  # with its script, for a report
        self.agreement = Agreement()

    def is_asked(self) -> bool:
        return self.view.decision() != NONE

    def observe(self, pages: list[object]) -> None:
        view = self.view
        if not self.is_asked():
            view = view if self.briefed_on != NONE else self._first_look()
            pages.extend(self.canvas.overview(view))
        elif self.briefed_on == view.turn():
            pages.append(self.overview)
        else:
            pages.extend(self.canvas.overview(view))
        self.canvas.details(view, pages)

    def _first_look(self) -> View:
        """A seat takes stock when its turn comes. Until the first does, it is shown what it would find now."""
        twin = copy_of(self)
        survey(twin.game, twin.view.me)
        return twin.view

    def brief(self) -> None:
        if self.is_asked() and self.briefed_on != self.game.turn:
            self.overview = _joined(self.canvas.overview(self.view))
            self.briefed_on = self.game.turn

    def act(self, actions: vec[i64], at: i64, until_turn: i64) -> None:
        self.brief()
        if self.is_compared:
            self.encoder.compare(self.view, actions, at, self.agreement)
        option = self.encoder.act(self.view, actions, at)
        is_legal = option != NONE if self.view.is_in_command() else answer(self.game, option)
        self.illegal_actions += i64(not is_legal)
        run(self.game, until_turn)
        self.brief()

    def unfogged(self) -> bytes:
        """The observation as it would be with the whole map in sight. The continents keep their slots."""
        intel = Intel(self.game.world, self.seat, self.view.me.start, False)
        intel.continents = self.view.intel.continents.copy()
        intel.landmarks = self.view.intel.landmarks[:]
        lift_fog(self.game, intel)
        view = View(self.game, intel)
        pages = self.canvas.overview(view)
        self.canvas.details(view, pages)
        return _joined(pages)


def _joined(pages: list[object]) -> bytes:
    return b"".join(pages)  # type: ignore[arg-type]  # each page is a vec, which is a buffer


def _as_one(rows: list[object]) -> bytearray:
    return bytearray().join(rows)  # type: ignore[arg-type]


@final
class Sights:
    """The observations, masks and numbers of some policy_seats, a row for each. All must have the same canvas."""

    def __init__(self, policy_seats: list[PolicySeat]) -> None:
        self.width = EXPERT + policy_seats[0].encoder.parts()
        self.drawn: list[PolicySeat | None] = [None] * len(policy_seats)
        self.observations: list[object] = [b""] * len(policy_seats)
        self.masks: list[object] = [b""] * len(policy_seats)
        self.numbers = filled(self.width * len(policy_seats), 0)

    def draw(self, place: i64, policy_seat: PolicySeat) -> None:
        view = policy_seat.view
        pages: list[object] = []
        policy_seat.observe(pages)
        self.drawn[place] = policy_seat
        self.observations[place] = _joined(pages)
        self.masks[place] = policy_seat.encoder.mask(view)
        numbers, at = self.numbers, place * self.width
        for column in range(self.width):
            numbers[at + column] = 0
        numbers[at + TURN] = view.turn()
        numbers[at + TURNS_ELAPSED] = view.turn() - policy_seat.acted_on
        numbers[at + POTENTIAL] = potential(view)
        if policy_seat.is_asked():
            numbers[at + SUBJECT] = policy_seat.encoder.subject_number(view)
            policy_seat.encoder.expert(view, numbers, at + EXPERT)

    def completed(self, policy_seats: list[PolicySeat]) -> tuple[bytearray, bytearray, vec[i64]]:
        """A row is drawn now unless it was drawn for the policy_seat that is in its place."""
        for place in range(i64(len(policy_seats))):
            if self.drawn[place] is not policy_seats[place]:
                self.draw(place, policy_seats[place])
        return _as_one(self.observations), _as_one(self.masks), self.numbers


def act_all(policy_seats: list[PolicySeat], actions: Any, until_turn: i64, sights: Sights | None = None) -> list[int]:
    """Answer each seat and run its game on. Returns the places of those that are not asked again at once.

    The others are drawn into `sights` there and then, while their games are in the processor's cache.
    `actions` is a flat list or array.
    """
    flat = vec[i64](actions)
    waiting: list[int] = []
    for place in range(i64(len(policy_seats))):
        policy_seat = policy_seats[place]
        fetch_parts(policy_seats[min(place + 1, len(policy_seats) - 1)])
        warm_for_a_decision(policy_seat.game, policy_seat.view.me)
        policy_seat.acted_on = policy_seat.game.turn
        if policy_seat.is_asked():
            policy_seat.act(flat, place * policy_seat.encoder.parts(), until_turn)
        if not policy_seat.is_asked():
            waiting.append(place)
        elif sights is not None:
            sights.draw(place, policy_seat)
    return waiting
