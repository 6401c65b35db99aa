"""What has happened, for a replay's log and for a seat's news."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from ..fields import Record
from ..numbers import SeatNumber, Tile

# What the other party to an event notices. It does not learn that a rival has dropped its side of a treaty.
FELT: Final = (
    "won",
    "lost",
    "captured",
    "theft",
    "sabotage",
    "bribe",
    "nuclear",
    "contact",
    "peace",
    "offer",
    "deal",
    "no_deal",
)
PUBLIC: Final = ("eliminated", "apollo", "part", "launch", "ship_lost", "arrival")


@final
@mypyc_attr(serializable=True, acyclic=True)
class Event(Record):
    """`seat` did it, or had it happen, and `other` was the other party. In a deal, `seat` is the proposer."""

    def __init__(self, turn: i64, what: str, seat: SeatNumber, other: SeatNumber, tile: Tile, detail: str) -> None:
        self.turn = turn
        self.what = what
        self.seat = seat
        self.other = other
        self.tile = tile
        self.detail = detail

    def is_known_to(self, seat: SeatNumber) -> bool:
        return seat == self.seat or self.what in PUBLIC or (seat == self.other and self.what in FELT)
