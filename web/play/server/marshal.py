"""The orders that set Marshal to work. They change the journal too, but only once the seat has accepted them."""

from typing import Literal, TypeAlias

from ....play.seat.counsel import Counsel
from ....play.seat.delegation import GROUPS, Delegation, deputy_from
from ....play.seat.seat import Seat
from ..panels.handback import EVERYTHING
from ..panels.subjects import PORTFOLIOS, asker_named, portfolios_left
from .journal import Journal, Style
from .orders import Name, Order


class Brief(Order):
    """The person's answers to the explanation of a new game."""

    do: Literal["brief"]
    style: Style
    leaves: list[Literal["units", "cities", "gold", "research", "state"]]

    def give(self, seat: Seat, journal: Journal) -> None:
        _restyle(seat, journal, self.style)
        for matter in self.leaves:
            _leave(seat, journal, matter, True)
        journal.is_briefed = True


class Restyle(Order):
    do: Literal["restyle"]
    style: Style

    def give(self, seat: Seat, journal: Journal) -> None:
        _restyle(seat, journal, self.style)


class Delegate(Order):
    do: Literal["delegate"]
    matter: Name  # one of PORTFOLIOS, or a subject
    wanted: bool

    def give(self, seat: Seat, journal: Journal) -> None:
        _leave(seat, journal, self.matter, self.wanted)


class HandOver(Order):
    """One turn, so that each is saved and shown, and the person can take over again after any."""

    do: Literal["hand_over"]
    goes_on: bool = False  # from the last order, so that one report covers both

    def give(self, seat: Seat, journal: Journal) -> None:
        _play_a_turn(seat, journal.style)
        for diary in journal.diaries.values():
            if not (self.goes_on and diary.handed_back):
                diary.handed_back = (EVERYTHING, diary.standing)


MarshalOrder: TypeAlias = Brief | Restyle | Delegate | HandOver


def _delegations(seat: Seat) -> list[Delegation]:
    return list(seat._host.delegations.values())


def _restyle(seat: Seat, journal: Journal, style: Style) -> None:
    for delegation in _delegations(seat):
        delegation.deputies = {name: deputy and deputy_from(style) for name, deputy in delegation.deputies.items()}
    journal.style = style


def _leave(seat: Seat, journal: Journal, matter: str, wanted: bool) -> None:
    left = portfolios_left(Counsel(seat))
    seat.delegate(PORTFOLIOS.get(matter) or asker_named(seat.view, matter), journal.style if wanted else None)
    if matter == "state":  # as a group it takes in two portfolios, which are to stay with whoever has them
        for other in ("gold", "research"):
            seat.delegate(PORTFOLIOS[other], journal.style if other in left else None)
    (journal.leave if wanted else journal.take_back)(matter)


def _play_a_turn(seat: Seat, style: Style) -> None:
    """By delegation, since `play_out` would not follow the person's research goal."""
    kept, turn = [dict(delegation.deputies) for delegation in _delegations(seat)], seat.view.turn
    seat.delegate(GROUPS, style)
    while seat.outcome is None and seat.view.turn == turn:
        seat.end_turn()
    for delegation, deputies in zip(_delegations(seat), kept, strict=True):
        delegation.deputies = deputies
