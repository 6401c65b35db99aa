"""The columns of a deal, from the seat's own side, whoever proposes it."""

from typing import Final

from mypy_extensions import i64

from ...sim.fog.view import View
from ...sim.state.talks import AN_ADVANCE, Offer, Term
from ..columns import Count, Flag, Page, Table

DEAL: Final = Table(since=1)
PEACE: Final = Flag(DEAL, "peace", "It binds both to peace")
GIVES_ADVANCE: Final = Flag(DEAL, "gives_advance", "The seat would give an advance")
GAINS_ADVANCE: Final = Flag(DEAL, "gains_advance", "It would get one")
GIVES_MIGHT: Final = Count(DEAL, "gives_might", 8, "The attack plus defence of the best unit that the first allows")
GAINS_MIGHT: Final = Count(DEAL, "gains_might", 8, "Likewise for the second")
GIVES_GOLD: Final = Count(DEAL, "gives_gold", 150, "The gold that the seat would pay")
GAINS_GOLD: Final = Count(DEAL, "gains_gold", 150, "And that it would get")


def draw_deal(page: Page, view: View, offer: Offer) -> None:
    given, gained = offer.given_by(view.seat), offer.gained_by(view.seat)
    PEACE.put(page, offer.makes_peace())
    GIVES_ADVANCE.put(page, given.kind == AN_ADVANCE)
    GAINS_ADVANCE.put(page, gained.kind == AN_ADVANCE)
    GIVES_MIGHT.put(page, _might_in(view, given))
    GAINS_MIGHT.put(page, _might_in(view, gained))
    GIVES_GOLD.put(page, given.gold())
    GAINS_GOLD.put(page, gained.gold())


def _might_in(view: View, term: Term) -> i64:
    might: i64 = 0
    for kind in view.rules.units:
        if term.kind == AN_ADVANCE and kind.needs == term.amount:
            might = max(might, kind.attack + kind.defence)
    return might
