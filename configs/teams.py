"""Team prototypes and skirmish personalities, as users write them."""

import os
from typing import Annotated, Self

import pydantic
from pydantic import Field

from ..baselines.team.memory import Personality
from ..sim.numbers import NONE
from ..sim.rules.records import ROLES
from ..sim.state.teams import CONDITIONS, MISSIONS, TeamPrototype, TeamRow
from .files import Form, Format, fill_form, packaged_or_path, read_yaml
from .rules import AdvanceName, BuildingName, GovernmentName, UnitName, numbers_of, one_of

Turn = Annotated[int, Field(ge=0, le=100_000)]
Step = Annotated[int, Field(ge=0, le=100)]


class RowForm(Form):
    unit: UnitName | None = None
    role: Annotated[str, one_of(("settle", "attack", "defend", "naval", "transport"), "role")] | None = None
    min: int = Field(default=1, ge=0, le=32)
    max: int | None = Field(default=None, ge=1, le=32)

    @pydantic.model_validator(mode="after")
    def _check(self) -> Self:
        if (self.unit is None) == (self.role is None):
            raise ValueError("give either a unit or a role")
        if self.max is not None and self.max < self.min:
            raise ValueError("max is below min")
        return self

    def record(self) -> TeamRow:
        kind = NONE if self.unit is None else numbers_of("units")[self.unit]
        return TeamRow(kind, NONE if self.role is None else ROLES.index(self.role), self.min, self.max or self.min)


class TeamForm(Form):
    name: str = Field(min_length=1, max_length=60)
    units: list[RowForm] = Field(default=[], max_length=7)
    mission: Annotated[str, one_of(MISSIONS, "mission")] = "guard"
    condition: Annotated[str, one_of(CONDITIONS, "condition")] = "never"
    priority: int = Field(default=10, ge=-1000, le=1000)
    success_step: Step = 1
    failure_step: Step = 1
    instances: int = Field(default=1, ge=1, le=32)
    time_limit: Turn = 30
    from_turn: Turn = 0
    least_difficulty: int = Field(default=0, ge=0, le=4)
    recruitable: bool = False
    reinforce: bool = False

    def record(self) -> TeamPrototype:
        fields = self.model_dump(exclude={"units", "mission"})
        return TeamPrototype(rows=[row.record() for row in self.units], mission=MISSIONS.index(self.mission), **fields)


class PersonalityForm(Form):
    """The defaults are the campaign player's."""

    format: Format = 1
    description: str = ""
    cities: int = Field(default=0, ge=0, le=200)
    settlers: int = Field(default=2, ge=0, le=50)
    spacing: int = Field(default=3, ge=2, le=8)
    workers: int = Field(default=0, ge=0, le=8)
    garrison: int = Field(default=1, ge=1, le=6)
    builders: int = Field(default=25, ge=0, le=100)
    buildings: list[BuildingName] = ["Temple", "Barracks", "City Walls", "Granary", "Marketplace"]
    skillsets: list[list[AdvanceName]] = [["Bronze Working", "Iron Working", "Mathematics", "Gunpowder"]]
    governments: list[GovernmentName] = []
    science: int = Field(default=6, ge=0, le=10)
    war_from: Turn = 0
    teams: list[TeamForm] = Field(default=[], max_length=32)

    def record(self, name: str) -> Personality:
        return Personality(
            name=name,
            buildings=[numbers_of("buildings")[building] for building in self.buildings],
            skillsets=[[numbers_of("advances")[goal] for goal in skillset] for skillset in self.skillsets],
            governments=[numbers_of("governments")[government] for government in self.governments],
            prototypes=[team.record() for team in self.teams],
            **self.model_dump(
                include={"cities", "settlers", "spacing", "workers", "garrison", "builders", "science", "war_from"}
            ),
        )


def load_personality(name: str | os.PathLike[str]) -> Personality:
    path = packaged_or_path(name, "personalities", "personality")
    return fill_form(PersonalityForm, read_yaml(path), path).record(path.stem)
