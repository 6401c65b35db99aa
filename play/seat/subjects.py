"""What needs a decision, and its choices beyond the page that is open. Asking changes nothing."""

from collections.abc import Callable, Iterator
from typing import Any, TypeAlias

from ...sim.numbers import NONE
from ...staff import agenda
from ...staff.choices.choice import MORE, SUBJECT_NAMES, Choice, Subject
from ...staff.knowledge.notes import Staff
from .choices import key_of
from .records.things import City, Matter, Unit, own_city, own_unit

Asker: TypeAlias = Unit | City | Matter


class Waiting(list[Asker]):
    """A list. Going through it passes over those that have gone, or have got their orders, since it was made."""

    def __init__(self, subjects: list[Asker], still_waits: Callable[[Asker], bool]) -> None:
        super().__init__(subjects)
        self._still_waits = still_waits

    def __iter__(self) -> Iterator[Asker]:
        return filter(self._still_waits, super().__iter__())

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (self[:],)


def asker_of(staff: Staff, subject: Subject, seat_mark: int) -> Asker:
    if subject.unit is not None:
        return own_unit(staff, subject.unit, seat_mark)
    if subject.city is not None:
        return own_city(staff, subject.city, seat_mark)
    return Matter(SUBJECT_NAMES[subject.kind], None if subject.rival == NONE else subject.rival)


def pages_of(staff: Staff, subject: Subject) -> Iterator[list[Choice]]:
    """From the first, whichever is open."""
    page = 0
    while choices := _page(staff, subject, page):
        yield choices
        if choices[-1].purpose != MORE:
            return
        page += 1


def _page(staff: Staff, subject: Subject, page: int) -> list[Choice]:
    opened, staff.notes.pages = staff.notes.pages, {subject.number(): page}
    try:
        return agenda.choices_for(staff, subject, False)
    finally:
        staff.notes.pages = opened


def all_choices(staff: Staff, subject: Subject) -> list[Choice]:
    """The last page may repeat some of the one before."""
    pages = pages_of(staff, subject)
    return list({key_of(choice): choice for page in pages for choice in page if choice.purpose != MORE}.values())
