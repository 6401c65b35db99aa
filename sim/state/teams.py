"""Teams: every unit and city belongs to one, and every team to a player."""

from dataclasses import dataclass
from typing import Annotated, Final, final

from mypy_extensions import i64

from ..bounds import Always, OneOf, Overrides, below, none_or_below
from ..fields import Memo, State
from ..numbers import SeatNumber
from ..rules.records import ROLES

ENEMIES: Final = 0
NEUTRAL: Final = 1
ALLIES: Final = 2
REGARDS: Final = ("enemies", "neutral", "allies")

GUARD: Final = 0
ASSAULT: Final = 1
INVADE: Final = 2
SCOUT: Final = 3
PATROL: Final = 4
MISSIONS: Final = ("guard", "assault", "invade", "scout", "patrol")

CONDITIONS: Final = ("never", "always", "enemy_on_land", "enemy_overseas", "threatened", "unexplored", "no_room")


@final
@dataclass
class TeamRow:
    """So many units of one type or, where `kind` is NONE, of the best type for a role."""

    kind: Annotated[i64, none_or_below("unit types")]
    role: Annotated[i64, none_or_below(len(ROLES))]
    least: i64
    most: i64


@final
@dataclass
class TeamPrototype:
    """The blueprint from which a player builds teams."""

    name: str
    rows: list[TeamRow]
    mission: Annotated[i64, below(len(MISSIONS))]
    condition: Annotated[str, OneOf(CONDITIONS)]
    priority: i64
    success_step: i64
    failure_step: i64
    instances: i64
    time_limit: i64  # turns to build it in; 0: no limit
    from_turn: i64
    least_difficulty: i64
    recruitable: bool
    reinforce: bool


@final
class Team(State):
    """A live team. It takes what it needs from its prototype when it is made, and never looks back."""

    def __init__(self, number: i64, owner: SeatNumber, prototype: TeamPrototype | None) -> None:
        self.id = number
        self.owner: Always[SeatNumber] = owner
        self.name = "default"
        self.rows: list[TeamRow] = []
        self.mission: Annotated[i64, below(len(MISSIONS))] = GUARD
        self.time_limit: i64 = 0
        self.recruitable = True
        self.team_overrides: Overrides = {}
        self.player_overrides: Overrides = {}
        if prototype is not None:
            self.name = prototype.name
            self.rows = [TeamRow(row.kind, row.role, row.least, row.most) for row in prototype.rows]
            self.mission = prototype.mission
            self.time_limit = prototype.time_limit
            self.recruitable = prototype.recruitable

    @classmethod
    def stand_in(cls) -> "Team":
        return Team(0, 0, None)

    def clone(self, memo: Memo) -> "Team":
        twin = Team(self.id, self.owner, None)
        twin.name, twin.mission, twin.time_limit = self.name, self.mission, self.time_limit
        twin.recruitable = self.recruitable
        twin.rows.extend(self.rows)
        if self.team_overrides or self.player_overrides:
            twin.team_overrides, twin.player_overrides = self.team_overrides.copy(), self.player_overrides.copy()
        return twin
