"""What `marshal` thinks of an offer, in gold. Making none, and declining, score 0."""

from typing import Final

from mypy_extensions import i64

from ...sim.numbers import FAR, SeatNumber
from ...sim.state.talks import A_PEACE, AN_ADVANCE, SOME_GOLD, Offer, Term
from ...staff.choices.choice import OFFER, Choice
from ...staff.knowledge.notes import Staff
from .outlook import Outlook
from .research import worths_of_advances
from .state import wants_war_with

NEAR: Final = 14  # steps between the two players' nearest cities


def rate_deal(staff: Staff, outlook: Outlook, rival: SeatNumber, choice: Choice) -> i64:
    offer = choice.offer
    assert offer is not None
    seat = staff.me.seat
    gain = _gained(staff, outlook, offer.gained_by(seat)) - _given(staff, outlook, offer.given_by(seat))
    if offer.makes_peace():
        gain += _worth_of_peace(staff, outlook, rival, choice)
    if choice.purpose != OFFER:
        return gain
    if not _might_be_accepted(staff, offer):
        return -1
    # Its stance asks for peace already, so a gift is likelier to bring it than a bare offer.
    return gain if gain <= 0 or offer.give.kind != A_PEACE else 1


def _gained(staff: Staff, outlook: Outlook, term: Term) -> i64:
    if term.kind != AN_ADVANCE:
        return term.gold()
    return staff.view.research_cost() + worths_of_advances(staff, outlook)[term.amount] // 10


def _given(staff: Staff, outlook: Outlook, term: Term) -> i64:
    """It keeps an advance that it gives, so the cost is a stronger rival, which matters less among many."""
    if term.kind != AN_ADVANCE:
        return term.gold()
    return staff.view.research_cost() // max(1, outlook.rivals)


def _worth_of_peace(staff: Staff, outlook: Outlook, rival: SeatNumber, choice: Choice) -> i64:
    if wants_war_with(outlook, rival):
        return -FAR // 2
    is_dangerous = not choice.by_sea and choice.turns <= NEAR
    return 1 + (outlook.style.tribute * outlook.cities if is_dangerous else 0)


def _might_be_accepted(staff: Staff, offer: Offer) -> bool:
    """It has one offer to make, and does not waste it on a demand, or on a peace that it has."""
    if not offer.makes_peace():
        return offer.give.kind != SOME_GOLD
    return offer.ask.kind == A_PEACE and staff.view.is_enemy(offer.receiver)
