"""The choices in talks: what to offer a rival, and how to answer its offer."""

from typing import Final

from mypy_extensions import i64

from ...sim.mechanics.deals import advances_to_ask, advances_to_give
from ...sim.mechanics.usual_offers import SWAP, TREATY, USUAL_OFFERS, offer_of
from ...sim.numbers import NONE, SeatNumber
from ...sim.state.talks import AN_ADVANCE, Offer, Term
from ..knowledge.notes import Staff
from .choice import ACCEPT, DECLINE, NO_OFFER, OFFER, Choice
from .state import opened_by_advances, weigh_rival

MOST_SWAPS: Final = 3


def offer_choices(staff: Staff, rival: SeatNumber) -> list[Choice]:
    """None comes first. It would give the advance that allows least, and asks for those that allow most."""
    view = staff.view
    ours = _by_worth(staff, advances_to_give(staff.me, rival))
    theirs = _by_worth(staff, advances_to_ask(staff.me, rival))
    choices = [Choice(NO_OFFER, NONE, NONE)]
    for option in range(i64(TREATY), len(USUAL_OFFERS)):
        for place in range(min(MOST_SWAPS, i64(len(theirs))) if option == SWAP else 1):
            given: i64 = ours[-1] if ours else NONE
            asked: i64 = theirs[place] if theirs else NONE
            offer = offer_of(view.seat, rival, option, given, asked, view.research_cost())
            if offer is not None and view.can_offer(offer):
                choices.append(_dealing(staff, OFFER, option, offer))
    return weigh_rival(staff, rival, choices)


def answer_choices(staff: Staff, rival: SeatNumber) -> list[Choice]:
    """To decline comes first, and is all there is if the seat cannot pay."""
    offer = staff.view.offer_from(rival)
    assert offer is not None
    choices = [Choice(DECLINE, NONE, NONE)]
    choices[0].offer = offer
    if staff.view.can_accept(rival):
        choices.append(_dealing(staff, ACCEPT, NONE, offer))
    return weigh_rival(staff, rival, choices)


def _by_worth(staff: Staff, advances: list[i64]) -> list[i64]:
    opened = opened_by_advances(staff.view)
    return [advance for _, advance in sorted([(-opened[advance], advance) for advance in advances])]


def _dealing(staff: Staff, purpose: i64, option: i64, offer: Offer) -> Choice:
    choice = Choice(purpose, NONE, option)
    choice.offer = offer
    choice.cost = _in_gold(staff, offer.given_by(staff.me.seat))
    choice.worth = _in_gold(staff, offer.gained_by(staff.me.seat))
    return choice


def _in_gold(staff: Staff, term: Term) -> i64:
    """An advance counts as the science that the seat's next one costs, and peace as nothing."""
    return staff.view.research_cost() if term.kind == AN_ADVANCE else term.gold()
