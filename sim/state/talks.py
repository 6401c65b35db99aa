"""Talks between two civilizations, and the offer that one may make in them."""

from typing import Annotated, Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from ..bounds import Always, Count, Length, Numbers, below
from ..fields import Record, State
from ..numbers import SeatNumber
from ..rules.records import ADVANCES, MOST_GOLD, Rules

# What a term is.
A_PEACE: Final = 0
AN_ADVANCE: Final = 1
SOME_GOLD: Final = 2
TERM_KINDS: Final = ("peace", "advance", "gold")

# What has become of an offer.
UNMADE: Final = 0
WAITING: Final = 1
ACCEPTED: Final = 2
DECLINED: Final = 3


@final
@mypyc_attr(serializable=True, acyclic=True)
class Term(Record):
    """One half of a deal. `amount` is the advance's number or the gold, and 0 for peace."""

    def __init__(self, kind: i64, amount: i64 = 0) -> None:
        self.kind: Annotated[i64, below(len(TERM_KINDS))] = kind
        self.amount: Annotated[i64, below(lambda it: MOST_GOLD + 1 if it.kind == SOME_GOLD else ADVANCES)] = amount

    def gold(self) -> i64:
        return self.amount if self.kind == SOME_GOLD else 0

    def words(self, rules: Rules) -> str:
        if self.kind == AN_ADVANCE:
            return rules.advances[self.amount].name
        return f"{self.amount} gold" if self.kind == SOME_GOLD else "peace"


@final
@mypyc_attr(serializable=True, acyclic=True)
class Offer(Record):
    """The proposer would `give` one term, and would get the term that it does `ask` of the receiver."""

    def __init__(self, proposer: SeatNumber, receiver: SeatNumber, give: Term, ask: Term) -> None:
        self.proposer: Always[SeatNumber] = proposer
        self.receiver: Always[SeatNumber] = receiver
        self.give = give
        self.ask = ask

    def given_by(self, seat: SeatNumber) -> Term:
        return self.give if seat == self.proposer else self.ask

    def gained_by(self, seat: SeatNumber) -> Term:
        return self.ask if seat == self.proposer else self.give

    def makes_peace(self) -> bool:
        return self.give.kind == A_PEACE or self.ask.kind == A_PEACE

    def words(self, rules: Rules) -> str:
        return f"{self.give.words(rules)} for {self.ask.words(rules)}"


@final
@mypyc_attr(serializable=True, acyclic=True)
class Talks(State):
    """A seat's latest with one rival. The seat knows all that is here."""

    def __init__(self, turn: i64, known: vec[i64]) -> None:
        self.turn: Count = turn
        # 1 for each advance that the rival had then.
        self.known: Annotated[Numbers, Length(ADVANCES + 1), below(2)] = known
        self.offer: Offer | None = None  # the seat's. While it waits, any gold that it gives is out of the treasury
        self.status: Annotated[i64, below(DECLINED + 1)] = UNMADE
