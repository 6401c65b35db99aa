"""What the page may ask of a seat."""

from typing import Annotated, Literal, TypeAlias

from pydantic import BaseModel, ConfigDict, Field

from ....play.seat.counsel import Counsel
from ....play.seat.records.names import At
from ....play.seat.seat import Seat, game_over
from ....sim.errors import InputError
from ..panels.subjects import asker_named

Name = Annotated[str, Field(max_length=60)]
Number = Annotated[int, Field(ge=0, lt=1 << 31)]


class _Order(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class Choose(_Order):
    do: Literal["choose"]
    subject: Name
    purpose: Name
    at: At | None
    option: Name | int | tuple[Name | int, Name | int] | None

    def give(self, seat: Seat) -> None:
        for choice in Counsel(seat).choices(asker_named(seat.view, self.subject)):
            if (choice.purpose, choice.at, choice.option) == (self.purpose, self.at, self.option):
                seat.choose(choice)
                return
        raise InputError(f"that is not among the choices for {self.subject}")


class Direct(_Order):
    do: Literal["order"]
    unit: Number
    order: Name
    at: At | None = None

    def give(self, seat: Seat) -> None:
        seat.order(self.unit, self.order, self.at)


class Build(_Order):
    do: Literal["build"]
    city: Number
    item: Name

    def give(self, seat: Seat) -> None:
        seat.build(self.city, self.item)


class Buy(_Order):
    do: Literal["buy"]
    city: Number

    def give(self, seat: Seat) -> None:
        seat.buy(self.city)


class Research(_Order):
    do: Literal["research"]
    advance: Name

    def give(self, seat: Seat) -> None:
        seat.research(self.advance)


class SetRates(_Order):
    do: Literal["set_rates"]
    science: int
    luxury: int

    def give(self, seat: Seat) -> None:
        seat.set_rates(self.science, self.luxury)


class MakeOffer(_Order):
    do: Literal["offer"]
    rival: Number
    gives: Name | int
    asks: Name | int

    def give(self, seat: Seat) -> None:
        seat.offer(self.rival, self.gives, self.asks)


class Delegate(_Order):
    """It names no style, so that no request makes the server read a file."""

    do: Literal["delegate"]
    matters: Literal["units", "cities", "state"]
    wanted: bool

    def give(self, seat: Seat) -> None:
        seat.delegate(self.matters, "marshal" if self.wanted else None)


class EndTurn(_Order):
    do: Literal["end_turn"]

    def give(self, seat: Seat) -> None:
        seat.end_turn()


class HandOver(_Order):
    """One turn, so that each is saved and shown, and the person can take over again after any."""

    do: Literal["hand_over"]

    def give(self, seat: Seat) -> None:
        seat.play_out("marshal", 1)


class NewGame(_Order):
    do: Literal["new_game"]


SeatOrder: TypeAlias = Choose | Direct | Build | Buy | Research | SetRates | MakeOffer | Delegate | EndTurn | HandOver


class Posted(_Order):
    tag: Name
    order: SeatOrder | NewGame = Field(discriminator="do")


def give(order: SeatOrder, seat: Seat) -> None:
    if seat.outcome:
        raise game_over(seat.outcome)
    order.give(seat)
