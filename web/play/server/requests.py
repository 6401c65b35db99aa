"""What a page may post, and how an order reaches the seat and the journal."""

from typing import Literal

from pydantic import Field

from ....play.seat.seat import Seat, game_over
from .journal import Journal
from .marshal import HandOver, MarshalOrder
from .orders import EndTurn, Name, Order, SeatOrder


class NewGame(Order):
    do: Literal["new_game"]


class Posted(Order):
    tag: Name
    order: SeatOrder | MarshalOrder | NewGame = Field(discriminator="do")


class Begin(Order):
    """Each name must be one that the start screen was offered."""

    game: str
    rival: str
    ally: str
    difficulty: int = Field(ge=0, le=4)


class Resume(Order):
    saved: str


def give(order: SeatOrder | MarshalOrder, seat: Seat, journal: Journal) -> None:
    if seat.outcome:
        raise game_over(seat.outcome)
    if not isinstance(order, HandOver):
        journal.close_the_reports()
    if isinstance(order, MarshalOrder):
        order.give(seat, journal)
    else:
        order.give(seat)
    journal.catch_up(seat.view, isinstance(order, EndTurn | HandOver))
