"""Styles of `marshal` in a seat's service: their advice, and the matters that it has left to them."""

import os
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any

from ...baselines.marshal.player import best_choice
from ...baselines.marshal.style import Doctrine
from ...configs.files import tidy
from ...configs.styles import STYLE_NAMES, StyleForm, doctrine_of, load_style
from ...sim.errors import InputError
from ...sim.numbers import NONE
from ...staff import agenda
from ...staff.choices.choice import A_CITY, A_UNIT, MORE, RESEARCH, SUBJECT_NAMES, Choice, Subject
from ...staff.docket import Docket
from ...staff.knowledge.notes import Staff
from ...staff.missions.duty import carry_on
from .arguments import MATTERS, shown, subject_from
from .research import pursue, way_to
from .subjects import pages_of

UNITS, CITIES, STATE = GROUPS = ("units", "cities", "state")


@dataclass(frozen=True)
class Deputy:
    """A style. A position holds its `form`, and so needs no file of the user's."""

    form: StyleForm

    @cached_property
    def doctrine(self) -> Doctrine:
        return doctrine_of(self.form)

    def pick(self, staff: Staff, subject: Subject) -> Choice | None:
        """It turns the pages itself."""
        picks = (best_choice(staff, subject, page, self.doctrine) for page in pages_of(staff, subject))
        return next((pick for pick in picks if pick.purpose != MORE), None)

    def __deepcopy__(self, memo: object) -> "Deputy":
        return self


@cache
def _shipped(name: str) -> Deputy:
    return Deputy(StyleForm(base=name))


def deputy_from(style: Any) -> Deputy:
    if not isinstance(style, str | os.PathLike):
        raise InputError(f"a style is one of {', '.join(STYLE_NAMES)} or the path of a style file, not {shown(style)}")
    name = style.strip().lower() if isinstance(style, str) else ""
    return _shipped(name) if name in STYLE_NAMES else Deputy(load_style(style))


def matters_from(staff: Staff, given: Any, seat_mark: int) -> list[str]:
    """Groups and single subjects, by their names in a `Delegation`. A unit or a city that has gone is left out."""
    names = []
    for each in given if isinstance(given, list | tuple | set | frozenset) else [given]:
        if isinstance(each, str) and tidy(each) in GROUPS:
            names.append(tidy(each))
            continue
        try:
            subject = subject_from(staff, each, seat_mark)
        except InputError as refusal:
            raise InputError(f"delegate takes 'units', 'cities', 'state' or single subjects: {refusal}") from None
        names += [] if subject is None else [_name_of(subject)]
    return names


def is_common(name: str) -> bool:
    """Whether every seat has this group or matter."""
    return name in GROUPS or name.removeprefix(f"{STATE}/") in MATTERS


def _group_of(subject: Subject) -> str:
    return UNITS if subject.kind == A_UNIT else CITIES if subject.kind == A_CITY else STATE


def _name_of(subject: Subject) -> str:
    """Such as "units/3", "cities/412", "state/research" or "state/stance/1"."""
    if subject.unit is not None:
        return f"{UNITS}/{subject.unit.serial}"
    if subject.city is not None:
        return f"{CITIES}/{subject.city.tile}"
    return f"{STATE}/{SUBJECT_NAMES[subject.kind]}" + f"/{subject.rival}" * (subject.rival != NONE)


@dataclass
class Delegation:
    """Who decides what in one seat. A single subject's entry goes before its group's, and None is the seat itself."""

    deputies: dict[str, Deputy | None] = field(default_factory=dict)
    research_goal: int | None = None  # it goes before any deputy
    decisions: int = 0  # that its deputies have taken, since it was made or loaded

    def assign(self, matter: str, deputy: Deputy | None) -> None:
        """What is said of a whole group replaces what was said of its members."""
        self.deputies = {name: each for name, each in self.deputies.items() if not name.startswith(f"{matter}/")}
        self.deputies[matter] = deputy

    def deputy_for(self, subject: Subject) -> Deputy | None:
        return self.deputies.get(_name_of(subject), self.deputies.get(_group_of(subject))) if self.deputies else None

    def is_left_to_the_seat(self, staff: Staff, subject: Subject) -> bool:
        return not self.deputy_for(subject) and not (subject.kind == RESEARCH and self.way_to_the_goal(staff))

    def way_to_the_goal(self, staff: Staff) -> list[int]:
        return [] if self.research_goal is None else way_to(staff, self.research_goal)

    def pursue_the_goal(self, staff: Staff) -> None:
        if self.research_goal is not None:
            pursue(staff, self.research_goal)

    def finish_turn(self, staff: Staff, docket: Docket) -> None:
        """In the docket's order, so that a style which is left everything plays the very game that it would alone."""
        self.pursue_the_goal(staff)
        if any(self.deputies.values()):
            self._finish_with_deputies(staff, docket)
        else:
            docket.close(staff)
        self.pursue_the_goal(staff)  # a hut may have brought the advance that was under way

    def _finish_with_deputies(self, staff: Staff, docket: Docket) -> None:
        passed_over = [subject.number() for subject in agenda.waiting(staff) if not self.deputy_for(subject)]
        self._decide(staff)
        carry_on(staff)
        if agenda.waiting(staff):
            self._decide(staff)
            agenda.end_turn(staff)
        docket.hold_over(staff, passed_over)

    def _decide(self, staff: Staff) -> None:
        while due := [(each, deputy) for each in agenda.waiting(staff) if (deputy := self.deputy_for(each))]:
            for subject, deputy in due:
                self.pursue_the_goal(staff)
                self.decisions += agenda.is_waiting(staff, subject)
                while agenda.is_waiting(staff, subject):
                    choice = deputy.pick(staff, subject)
                    assert choice is not None
                    agenda.choose(staff, subject, choice)

    def stored(self) -> dict[str, StyleForm | None]:
        return {name: deputy.form if deputy else None for name, deputy in self.deputies.items()}

    def restore(self, stored: dict[str, StyleForm | None]) -> None:
        self.deputies = {name: Deputy(form) if form else None for name, form in stored.items()}
