"""What the page may ask of a seat."""

from typing import Annotated, Literal, TypeAlias

from pydantic import BaseModel, ConfigDict, Field

from ....play.seat.counsel import Counsel
from ....play.seat.records.names import At
from ....play.seat.seat import Seat
from ....sim.errors import InputError
from ..panels.subjects import asker_named

Name = Annotated[str, Field(max_length=60)]
Number = Annotated[int, Field(ge=0, lt=1 << 31)]


class Order(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class Choose(Order):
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


class Direct(Order):
    do: Literal["order"]
    unit: Number
    order: Name
    at: At | None = None

    def give(self, seat: Seat) -> None:
        seat.order(self.unit, self.order, self.at)


class Build(Order):
    do: Literal["build"]
    city: Number
    item: Name

    def give(self, seat: Seat) -> None:
        seat.build(self.city, self.item)


class Buy(Order):
    do: Literal["buy"]
    city: Number

    def give(self, seat: Seat) -> None:
        seat.buy(self.city)


class Research(Order):
    do: Literal["research"]
    advance: Name

    def give(self, seat: Seat) -> None:
        seat.research(self.advance)


class AimFor(Order):
    do: Literal["aim_for"]
    advance: Name | None

    def give(self, seat: Seat) -> None:
        seat.aim_for(self.advance)


class SetRates(Order):
    do: Literal["set_rates"]
    science: int
    luxury: int

    def give(self, seat: Seat) -> None:
        seat.set_rates(self.science, self.luxury)


class MakeOffer(Order):
    do: Literal["offer"]
    rival: Number
    gives: Name | int
    asks: Name | int

    def give(self, seat: Seat) -> None:
        seat.offer(self.rival, self.gives, self.asks)


class EndTurn(Order):
    do: Literal["end_turn"]

    def give(self, seat: Seat) -> None:
        seat.end_turn()


SeatOrder: TypeAlias = Choose | Direct | Build | Buy | Research | AimFor | SetRates | MakeOffer | EndTurn
