"""What every tool works with: a seat, and the notebook beside it."""

from dataclasses import dataclass
from typing import Any

from ...sim.errors import InputError
from ...sim.rules.records import ITEMS
from ..seat.arguments import city_from, subject_from
from ..seat.counsel import Counsel
from ..seat.delegation import GROUPS, UNITS, Delegation
from ..seat.records.rulebook import Table
from ..seat.records.things import City, Matter
from ..seat.refusals import why_not_build
from ..seat.seat import Seat
from ..seat.subjects import Asker
from ..seat.view import View
from .notebook import Allowance, Notebook, Standing

DELEGABLE: dict[Allowance, tuple[str, ...]] = {"none": (), "units": (UNITS,), "all": GROUPS}


@dataclass
class Desk:
    seat: Seat
    book: Notebook

    @property
    def view(self) -> View:
        return self.seat.view

    @property
    def rules(self) -> Table:
        return self.seat.rules

    @property
    def counsel(self) -> Counsel:
        return Counsel(self.seat)

    @property
    def standing(self) -> Standing:
        return self.book.standing

    @property
    def delegation(self) -> Delegation:
        return self.seat._host.delegations[self.seat._host.seat]

    @property
    def has_deals(self) -> bool:
        return self.seat._host.staff().view.has_deals

    def why_not_build(self, city: City, item: str) -> str:
        staff, names = self.seat._host.staff(), [*self.rules.units, *self.rules.buildings]
        if item not in names:
            return f"{city.name} can build no {item} now"
        number = next(each for each in range(ITEMS) if staff.rules.item_name(each) == item)
        reason = why_not_build(staff.view, city_from(staff, city, self.seat._host.mark), number)
        return f"{city.name} cannot build {item}: {reason}"

    def is_delegated(self, asker: Asker) -> bool:
        subject = subject_from(self.seat._host.staff(), asker, self.seat._host.mark)
        return subject is not None and self.delegation.deputy_for(subject) is not None

    def credit(self, asker: Asker) -> None:
        """The model has decided this. More orders about it in one turn count no further."""
        if (name := name_of(asker)) not in self.book.decided:
            self.book.decided.append(name)
            self.book.tally.own += 1


def name_of(asker: Asker) -> str:
    return str(asker) if isinstance(asker, Matter) else f"{asker.kind} {asker.id}"


def allowance_from(given: Any) -> Allowance:
    for allowance in DELEGABLE:
        if str(given).strip().lower() == allowance:  # None reads as "none"
            return allowance
    raise InputError(f"delegate is units, none or all, not {given!r}")


def sit_down(seat: Seat, allowance: Allowance) -> Desk:
    """All that may be delegated is, so that a model which only advances shows what the delegation alone is worth."""
    if seat.outcome is None:
        seat.delegate(DELEGABLE[allowance])
    return Desk(seat, Notebook(allowance=allowance))
