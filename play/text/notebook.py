"""All that the tools remember beside the game. It is JSON data, so a position can store it."""

from typing import Literal, TypeAlias

from pydantic import BaseModel

Allowance: TypeAlias = Literal["none", "units", "all"]  # what the model may delegate
Label: TypeAlias = str | list[int]  # an order in words; or a unit's id, and the key of one of its choices


class Wish(BaseModel):
    """An entry of the plan."""

    item: str
    count: int | None = None
    per_city: bool = False

    def __str__(self) -> str:
        return self.item if self.count is None else f"{self.count} {self.item}{' per city' * self.per_city}"


class Standing(BaseModel):
    """The model's orders that outlast a turn. Cities and units are given by their ids."""

    queues: dict[int, list[str]] = {}
    plan: list[Wish] = []
    goals: list[str] = []
    government: str | None = None
    most_science: bool = False
    reserve: int | None = None  # the gold above this is spent
    attacks: dict[int, list[int]] = {}


class Trip(BaseModel):
    """One call of `advance`: where it began, and what has happened on the way."""

    first_turn: int = 0
    last_turn: int = 0
    before: dict[str, int] = {}
    known_cities: list[int] = []
    threatened: list[int] = []
    alarms: list[str] = []  # why it must stop
    lines: list[str] = []
    learnt: list[str] = []
    finished: dict[str, list[str]] = {}  # by item, the cities' names
    riots: list[str] = []
    killed: list[str] = []
    lost: list[str] = []


class Tally(BaseModel):
    """A decision is one unit, city or matter of state in one turn."""

    orders: int = 0
    refused: int = 0
    own: int = 0  # decisions by the model's orders, standing ones included
    delegated: int = 0
    left: int = 0  # that waited for the model, and took the game's default


class Notebook(BaseModel):
    allowance: Allowance
    notes: str = ""
    standing: Standing = Standing()
    trip: Trip = Trip()
    tally: Tally = Tally()
    shown: list[str] = []  # the decisions that the model has been shown, which stop the game no more
    stocks: dict[int, tuple[int, bool]] = {}  # as the last turn ended: each city's shields, and whether it rioted
    next_number: int = 1  # a label is never used twice, so a stale one cannot stand for another choice

    # Of this turn only.
    labels: dict[int, list[Label]] = {}
    decided: list[str] = []
    bought: list[int] = []
