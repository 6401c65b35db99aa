"""`hegemon.Seat`: look, give orders in any order, end the turn."""

import contextlib
import os
from collections.abc import Callable, Iterator
from typing import Any, Protocol, TypeAlias

from ...sim.errors import InputError
from ...sim.mechanics.diplomacy import STANCES
from ...sim.numbers import NONE
from ...sim.rules.records import ADVANCES, ITEMS
from ...staff import agenda
from ...staff.choices.choice import GOVERNMENT, RATES, STANCE, SUBJECT_NAMES, Subject
from ...staff.knowledge.danger import note_the_enemy
from ...staff.knowledge.mission import MISSION_NAMES
from ...staff.knowledge.notes import Staff
from ...staff.orders import give_key, give_mission
from . import refusals
from .arguments import (
    KEYS,
    MISSIONS,
    advance_name,
    city_from,
    is_whole,
    number_of,
    rival_from,
    shown,
    subject_from,
    tile_from,
    unit_from,
)
from .choices import Choice, key_of, offered
from .locking import Lock, one_thread_at_a_time
from .names import at_of, city_name
from .things import City, Matter, Rival, Unit, own_city, own_unit
from .view import View, look

Asker: TypeAlias = Unit | City | Matter


class Host(Protocol):
    """Whoever runs the game for a seat."""

    mark: int  # tells this seat's units, cities and choices from those of any other seat or game
    lock: Lock

    def staff(self) -> Staff: ...

    def outcome(self) -> str | None: ...

    def is_open(self) -> bool:
        """Whether the seat may give orders now."""

    def after_order(self) -> None: ...

    def end_turn(self) -> None: ...

    def play_out(self, player: Any, turns: int | None) -> None: ...

    def save(self, path: str | os.PathLike[str]) -> None: ...

    def imagine(self, seed: int, rival: Any) -> "Seat": ...


class Waiting(list[Asker]):
    """A list. Going through it passes over those that have gone, or have got their orders, since it was made."""

    def __init__(self, subjects: list[Asker], still_waits: Callable[[Asker], bool]) -> None:
        super().__init__(subjects)
        self._still_waits = still_waits

    def __iter__(self) -> Iterator[Asker]:
        return filter(self._still_waits, super().__iter__())

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (self[:],)


@one_thread_at_a_time
class Seat:
    """One player's place in a game. `hegemon.take_seat` makes one, and a `Commander` is handed one each turn.

    An illegal call raises ValueError, says why, and changes nothing.
    """

    def __init__(self, host: Host) -> None:
        self._host = host
        self._view: View | None = None

    @property
    def view(self) -> View:
        """What the seat knows now."""
        if self._view is None:
            self._view = look(self._host.staff(), self._host.mark)
        return self._view

    @property
    def outcome(self) -> str | None:
        """None until it is "win", "draw" or "loss"."""
        return self._host.outcome()

    @property
    def waiting(self) -> list[Asker]:
        """The units, cities and matters of state that need a decision."""
        staff = self._host.staff()
        subjects = agenda.waiting(staff) if self._host.is_open() else []
        return Waiting([self._asker(staff, subject) for subject in subjects], self._still_waits)

    def choices(self, subject: Asker | Rival | int | str) -> list[Choice]:
        """At most 16, for any unit or city of the seat's or a matter of state. One that has gone has none."""
        staff = self._host.staff()
        found = subject_from(staff, subject, self._host.mark)
        if found is None or not self._host.is_open():
            return []
        asker = self._asker(staff, found)
        return [offered(staff, asker, choice, self._host.mark) for choice in agenda.choices_for(staff, found)]

    def choose(self, choice: Choice) -> None:
        """It must still be among its subject's choices."""
        with self._ordering() as staff:
            if not isinstance(choice, Choice):
                raise InputError(f"a choice is one of seat.choices(subject), and not {shown(choice)}")
            if choice._seat != self._host.mark:
                raise InputError(f"'{choice}' was offered to another seat, or in another game")
            subject = subject_from(staff, choice.subject, self._host.mark)
            if subject is None:
                raise InputError(f"'{choice}' was for {choice.subject}, which has gone")
            present = next((each for each in agenda.choices_for(staff, subject) if key_of(each) == choice._key), None)
            if present is None:
                raise InputError(f"'{choice}' is no longer among the choices for {choice.subject}")
            agenda.choose(staff, subject, present)

    def order(self, unit: Unit | int, order: str, at: Any = None) -> None:
        """Press one key, or give a mission. Either replaces the unit's mission, and acts at once."""
        with self._ordering() as staff:
            actor = unit_from(staff, unit, self._host.mark)
            name = (*MISSIONS, *KEYS)[number_of(order, (*MISSIONS, *KEYS), "order")]
            tile = NONE if at is None else tile_from(staff.grid, at)
            if name in KEYS and at is not None:
                raise InputError(f"{name} is a key, which acts where the unit stands: only a mission takes `at`")
            if name == "go_to" and at is None:
                raise InputError("go_to needs a place: give at=(x, y)")
            try:
                if name in KEYS:
                    give_key(staff, actor, KEYS.index(name))
                else:
                    give_mission(staff, actor, MISSION_NAMES.index(name), tile)
            except InputError as refusal:
                what = name if at is None else f"{name} {at_of(staff.grid, tile)}"
                who = own_unit(staff, actor, self._host.mark)
                raise InputError(f"{who} cannot take the order {what}: {refusal}") from None

    def build(self, city: City | int | str, item: str) -> None:
        """Make a unit, a building or a wonder. The shields gathered so far are kept."""
        with self._ordering() as staff:
            maker = city_from(staff, city, self._host.mark)
            names = [staff.rules.item_name(each) for each in range(ITEMS)]
            number = number_of(item, names, "item")
            if number != maker.item and not staff.view.can_build(maker, number):
                reason = refusals.why_not_build(staff.view, maker, number)
                raise InputError(f"{city_name(maker.tile)} cannot build {names[number]}: {reason}")
            staff.controls.build(maker, number)

    def buy(self, city: City | int | str) -> None:
        """Pay for the rest of what the city is making, which is then finished next turn."""
        with self._ordering() as staff:
            buyer = city_from(staff, city, self._host.mark)
            if not staff.view.can_buy(buyer):
                reason = refusals.why_not_buy(staff.view, buyer)
                raise InputError(f"{city_name(buyer.tile)} cannot buy {staff.rules.item_name(buyer.item)}: {reason}")
            staff.controls.buy(buyer)

    def research(self, advance: str) -> None:
        """Only while nothing else is being researched. If the bulbs in hand pay for it, it is learnt at once."""
        with self._ordering() as staff:
            names = [advance_name(staff.rules, each) for each in range(ADVANCES + 1)]
            number = number_of(advance, names, "advance")
            if not staff.view.can_research(number):
                reason = refusals.why_not_research(staff.view, number)
                raise InputError(f"{names[number]} cannot be researched: {reason}")
            staff.controls.research(number)

    def set_rates(self, science: int, luxury: int) -> None:
        """In tenths of trade. The rest is tax."""
        with self._ordering() as staff:
            if not all(is_whole(rate) and 0 <= rate <= 10 for rate in (science, luxury)) or science + luxury > 10:
                raise InputError(
                    "science and luxury are tenths of trade: whole numbers from 0 that add up to 10 at most, "
                    f"not {shown(science)} and {shown(luxury)}"
                )
            staff.controls.set_rates(int(science), int(luxury))
            agenda.settle_matter(staff, Subject(RATES))

    def adopt(self, government: str) -> None:
        """Start a revolution. That is possible on every eighth turn, unless the game's rules say otherwise."""
        with self._ordering() as staff:
            names = [each.name for each in staff.rules.governments]
            number = number_of(government, names, "government")
            if not (staff.view.is_government_review() and staff.view.can_adopt(number)):
                raise InputError(f"{names[number]} cannot be adopted: {refusals.why_not_adopt(staff.view, number)}")
            staff.controls.adopt(number)
            agenda.settle_matter(staff, Subject(GOVERNMENT))

    def set_stance(self, rival: Rival | int, stance: str) -> None:
        """Want "peace" or "war". Peace comes when both sides want it."""
        with self._ordering() as staff:
            other = rival_from(staff, rival)
            number = number_of(stance, STANCES, "stance")
            if not staff.view.has_stance_towards(other):
                reason = refusals.why_no_stance(staff.view, other)
                raise InputError(f"no stance can be taken towards player {other}: {reason}")
            staff.controls.take_stance(other, number)
            note_the_enemy(staff)
            agenda.settle_matter(staff, Subject(STANCE, rival=other))

    def end_turn(self) -> None:
        """Missions go on, and whatever was left undecided takes its harmless default."""
        self._view = None
        self._host.end_turn()

    def imagine(self, seed: int, rival: Any = "classic") -> "Seat":
        """This seat in a made-up game that agrees with all that it has seen. `rival` plays every other seat there."""
        self._check_open()
        return self._host.imagine(seed, rival)

    def play_out(self, player: Any = "marshal", turns: int | None = None) -> None:
        """Let a script play this seat, from the rest of this turn on: for so many turns, or to the end."""
        if turns is not None and not (is_whole(turns) and turns >= 0):
            raise InputError(f"turns is a whole number from 0, or None for the rest of the game, not {shown(turns)}")
        self._view = None
        self._host.play_out(player, None if turns is None else int(turns))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a position, from which `hegemon.take_seat(position=path)` goes on."""
        self._host.save(path)

    def __getstate__(self) -> dict[str, Any]:
        """Another thread may play on before the host is copied, so the copy takes its own view."""
        return vars(self) | {"_view": None}

    def __repr__(self) -> str:
        staff = self._host.staff()
        return f"<Seat {staff.view.seat} on turn {staff.turn}{f': {self.outcome}' if self.outcome else ''}>"

    def _check_open(self) -> None:
        if outcome := self._host.outcome():
            raise game_over(outcome)
        if not self._host.is_open():
            raise InputError("this seat's turn is over")

    @contextlib.contextmanager
    def _ordering(self) -> Iterator[Staff]:
        self._check_open()
        yield self._host.staff()
        self._view = None
        self._host.after_order()

    def _asker(self, staff: Staff, subject: Subject) -> Asker:
        if subject.unit is not None:
            return own_unit(staff, subject.unit, self._host.mark)
        if subject.city is not None:
            return own_city(staff, subject.city, self._host.mark)
        return Matter(SUBJECT_NAMES[subject.kind], None if subject.rival == NONE else subject.rival)

    def _still_waits(self, asker: Asker) -> bool:
        staff = self._host.staff()
        subject = subject_from(staff, asker, self._host.mark)
        return subject is not None and self._host.is_open() and agenda.is_waiting(staff, subject)


def game_over(outcome: str) -> InputError:
    return InputError(f"the game is over, with a {outcome} for this seat")
