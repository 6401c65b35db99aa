"""The few offers that have a number, for a seat that is asked question by question. In command any can be made."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from ..numbers import NONE, SeatNumber
from ..rules.records import MOST_GOLD
from ..state.player import Player
from ..state.talks import A_PEACE, AN_ADVANCE, SOME_GOLD, Offer, Term
from .deals import advances_to_ask, advances_to_give

GIFTS: Final = vec[i64]([50, 200])
TRIBUTES: Final = vec[i64]([50, 100, 200, 400, 800])

NO_OFFER: Final = 0
TREATY: Final = 1
SWAP: Final = 2
SELL_ADVANCE: Final = 3
BUY_ADVANCE: Final = 4
YIELD_ADVANCE: Final = 5
DEMAND_ADVANCE: Final = 6
FIRST_GIFT: Final = 7
FIRST_TRIBUTE: Final = 9
USUAL_OFFERS: Final = (
    "none",
    "peace_for_peace",
    "advance_for_advance",
    "advance_for_gold",
    "gold_for_advance",
    "advance_for_peace",
    "peace_for_advance",
    *[f"{gold}_gold_for_peace" for gold in GIFTS],
    *[f"peace_for_{gold}_gold" for gold in TRIBUTES],
)


def usual_offer(player: Player, rival: SeatNumber, option: i64, research_cost: i64) -> Offer | None:
    """An advance is the highest-numbered that one of the two lacks."""
    ours, theirs = advances_to_give(player, rival), advances_to_ask(player, rival)
    return offer_of(
        player.seat, rival, option, ours[-1] if ours else NONE, theirs[-1] if theirs else NONE, research_cost
    )


def offer_of(seat: SeatNumber, rival: SeatNumber, option: i64, ours: i64, theirs: i64, cost: i64) -> Offer | None:
    """With these advances; None if it needs one that is NONE. It bids its own next advance's cost, and asks half."""
    give, ask = Term(A_PEACE), Term(A_PEACE)
    if option == SWAP or option == SELL_ADVANCE or option == YIELD_ADVANCE:
        give = Term(AN_ADVANCE, ours)
    if option == SWAP or option == BUY_ADVANCE or option == DEMAND_ADVANCE:
        ask = Term(AN_ADVANCE, theirs)
    if option == BUY_ADVANCE:
        give = Term(SOME_GOLD, min(MOST_GOLD, cost))
    elif option == SELL_ADVANCE:
        ask = Term(SOME_GOLD, min(MOST_GOLD, (cost + 1) // 2))
    elif option >= FIRST_TRIBUTE:
        ask = Term(SOME_GOLD, TRIBUTES[option - FIRST_TRIBUTE])
    elif option >= FIRST_GIFT:
        give = Term(SOME_GOLD, GIFTS[option - FIRST_GIFT])
    return None if option == NO_OFFER or give.amount == NONE or ask.amount == NONE else Offer(seat, rival, give, ask)
