"""What a game file may say. `games.py` turns it into a scenario."""

from typing import Annotated, Any, Self

import pydantic
from pydantic import Field

from ..sim.game import EVEN_DIFFICULTY
from ..sim.state.scenario import BORDERS, CUES, GOALS, LAYOUTS, MOST_CIVILIZATIONS
from ..sim.state.teams import REGARDS
from .files import Form, Format
from .maps.map_file import LARGEST_SIDE
from .rules import AdvanceName, BuildingName, GovernmentName, UnitName, numbers_of, one_of
from .teams import TeamForm, Turn

LONGEST_GAME = 2000

Seat = Annotated[int, Field(ge=0, lt=MOST_CIVILIZATIONS)]
Coordinate = Annotated[int, Field(ge=0, lt=LARGEST_SIDE)]
Distance = Annotated[int, Field(ge=0, le=40)]
PerCent = Annotated[int, Field(ge=5, le=1000)]


class MapForm(Form):
    file: str | None = None
    text: str | None = None
    starts: list[tuple[Coordinate, Coordinate]] = []
    width: int = Field(default=32, ge=16, le=LARGEST_SIDE)
    height: int = Field(default=20, ge=12, le=LARGEST_SIDE)
    wrap: bool = False
    layout: Annotated[str, one_of(LAYOUTS, "layout")] = "pangaea"
    border: Annotated[str, one_of(BORDERS, "border")] = "none"
    land: int = Field(default=40, ge=5, le=75)
    shallows: int = Field(default=0, ge=0, le=50)
    spacing: Distance = 0

    @pydantic.model_validator(mode="after")
    def _check(self) -> Self:
        given = self.model_fields_set
        if given & {"file", "text"} and len(given - {"spacing", "starts"}) > 1:
            raise ValueError("a map is a file, or text, or generated; these keys mix them: " + ", ".join(sorted(given)))
        if self.starts and self.text is None:
            raise ValueError("starts go with a map that is given as text")
        return self


class PlaceForm(Form):
    at: tuple[Coordinate, Coordinate] | None = None
    near: Seat | None = None
    distance: tuple[Distance, Distance] = (0, 0)

    @pydantic.model_validator(mode="after")
    def _check_place(self) -> Self:
        if self.at is not None and self.model_fields_set & {"near", "distance"}:
            raise ValueError("give either 'at', or 'near' and 'distance'")
        if self.distance[0] > self.distance[1]:
            raise ValueError("distance is [least, most]")
        return self


class CityForm(PlaceForm):
    size: int = Field(default=1, ge=1, le=30)
    buildings: list[BuildingName] = []
    garrison: list[UnitName] = []
    improved: bool = False
    team: str = ""

    @pydantic.model_serializer(mode="wrap")
    def _keep_fingerprints(self, dump: pydantic.SerializerFunctionWrapHandler) -> dict[str, Any]:
        """A game that uses none of these keys has the fingerprint that stored runs and results know it by."""
        return {key: value for key, value in dump(self).items() if value or key not in ("garrison", "improved", "team")}


class UnitForm(PlaceForm):
    unit: UnitName
    count: int = Field(default=1, ge=1, le=32)
    veteran: bool = False
    fortified: bool = False
    team: str = ""


class RelationshipForm(Form):
    seat: Seat
    towards: Seat
    regard: Annotated[str, one_of(REGARDS, "relationship")]
    team: str = ""
    towards_team: str = ""


class TriggerForm(PlaceForm):
    when: Annotated[str, one_of(CUES, "event")] = "turn"
    turn: Turn = 0
    every: Turn = 0
    build: str | None = None
    attack: str | None = None
    guard: str | None = None
    relationship: RelationshipForm | None = None

    @pydantic.model_validator(mode="after")
    def _check(self) -> Self:
        if sum(command is not None for command in (self.build, self.attack, self.guard, self.relationship)) != 1:
            raise ValueError("a trigger does one of build, attack, guard and relationship")
        if self.attack is not None and self.at is None and self.near is None:
            raise ValueError("an attack needs 'at' or 'near'")
        return self


class SeatForm(Form):
    cities: list[CityForm] = Field(default=[], max_length=48)
    units: list[UnitForm] = Field(default=[], max_length=127)
    advances: list[AdvanceName] = []
    gold: int = Field(default=0, ge=0, le=30_000)
    government: GovernmentName = "Despotism"
    teams: list[TeamForm] = Field(default=[], max_length=32)
    triggers: list[TriggerForm] = Field(default=[], max_length=60)

    @pydantic.field_validator("advances", mode="before")
    @classmethod
    def _all_advances(cls, given: Any) -> Any:
        return list(numbers_of("advances")) if isinstance(given, str) and given.lower() == "all" else given


class GoalForm(Form):
    kind: Annotated[str, one_of(GOALS[1:], "goal")]
    amount: int = Field(default=1, ge=1, le=100)


class PaceForm(Form):
    research: PerCent = 100
    production: PerCent = 100
    growth: PerCent = 100


class GameForm(Form):
    format: Format = 1
    description: str = ""
    map: MapForm = MapForm()
    players: int | None = Field(default=None, ge=1, le=MOST_CIVILIZATIONS)
    seats: list[SeatForm] = Field(default=[], max_length=MOST_CIVILIZATIONS)
    alliances: list[list[Seat]] = Field(default=[], max_length=MOST_CIVILIZATIONS)
    relationships: list[RelationshipForm] = Field(default=[], max_length=200)
    goal: GoalForm | None = None
    max_turns: int = Field(default=200, ge=1, le=LONGEST_GAME)
    difficulty: int = Field(default=EVEN_DIFFICULTY, ge=0, le=4)
    huts: bool = False
    barbarians: bool = False
    nomads: int = Field(default=0, ge=0, le=100)
    diplomacy: bool = True
    spaceship: bool = False
    deals: bool = False
    opponent: str = "classic"
    seat: Seat | None = None
    pace: PaceForm = PaceForm()
    rules: Any = None  # read by `rule_changes.py`

    @pydantic.field_validator("seats", mode="before")
    @classmethod
    def _empty_seats(cls, given: Any) -> Any:
        return [seat or {} for seat in given] if isinstance(given, list) else given
