"""The strength tables and `fog_map`, rebuilt for every seat on each of its turns."""

from typing import Annotated, Final, final

from mypy_extensions import i64, mypyc_attr

from ..bounds import COUNT, ByContinent, Length, Numbers
from ..fields import Record
from ..map.regions import CONTINENT_NUMBERS, NO_REGION
from ..map.world import NO_WORLD, World
from ..numbers import bit, filled
from ..rules.rows import NUCLEAR, SETTLERS
from .objects import City, Unit

CITY_BLOCK: Final = 1


def role_block(role: i64) -> i64:
    """The bit of `fog_map` that marks a unit of this role."""
    return bit(role + 1)


@final
@mypyc_attr(acyclic=True)
class Tables(Record):
    """`defence`, `attack` and `towns` are by continent, and `fog_map` is by block."""

    def __init__(self, world: World, units: list[Unit], cities: list[City]) -> None:
        self.defence: Annotated[ByContinent, COUNT] = filled(CONTINENT_NUMBERS, 0)
        self.attack: Annotated[ByContinent, COUNT] = filled(CONTINENT_NUMBERS, 0)
        self.towns: Annotated[ByContinent, COUNT] = filled(CONTINENT_NUMBERS, 0)
        self.military_table: i64 = 0
        self.troops_total: i64 = 0
        self.settlers: i64 = 0
        self.fog_map: Annotated[Numbers, Length("blocks"), COUNT] = filled(world.grid.blocks, 0)
        self.civ_held_cells: i64 = 0
        for unit in units:
            if unit.kind.id != NUCLEAR:
                self._count(world, unit)
        for city in cities:
            self.towns[i64(world.continent[city.tile])] += 1
            self._mark(i64(world.grid.block_of[city.tile]), CITY_BLOCK)

    @classmethod
    def stand_in(cls) -> "Tables":
        return Tables(NO_WORLD, [], [])

    def _count(self, world: World, unit: Unit) -> None:
        kind = unit.kind
        self.military_table += kind.attack + kind.defence
        if kind.id == SETTLERS:
            self.settlers += 1
        else:
            self.troops_total += 1
        self._mark(i64(world.grid.block_of[unit.tile]), role_block(kind.role))
        continent = i64(world.continent[unit.tile])
        if continent != NO_REGION:
            self.defence[continent] += kind.defence
            self.attack[continent] += kind.attack

    def _mark(self, block: i64, mark: i64) -> None:
        if self.fog_map[block] == 0:
            self.civ_held_cells += 1
        self.fog_map[block] |= mark
