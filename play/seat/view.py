"""`hegemon.View`: a copy of what one seat knows, made from the engine's view and never from the game."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, is_dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...sim.numbers import NONE
from ...sim.rules.records import ADVANCES, DOMAINS, FIRST_BUILDING, ROLES
from ...sim.state.scenario import GOALS, NO_GOAL
from ...staff.knowledge.notes import Staff
from . import page
from .arguments import advance_name, tile_from
from .records.chart import Chart
from .records.names import at_of, city_name
from .records.news import Event, all_told
from .records.race import Spaceship, spaceship_in
from .records.things import (
    City,
    ForeignCity,
    ForeignUnit,
    Offer,
    Region,
    Rival,
    Strength,
    Unit,
    UnitType,
    offer_from,
    own_city,
    own_unit,
    rival,
)

DRAWN_ON_DEMAND = (
    "foreign_units",
    "foreign_cities",
    "events",
    "regions",
    "strength",
    "terrain_names",
    "unit_types",
    "map",
)


@dataclass(frozen=True, eq=False, repr=False)
class View:
    """What a seat knew at one moment, in the game's own units. It is read-only, and stays as it is when play goes on.

    Attributes:
        seat: The seat's own number.
        barbarians: The number that stands for the barbarians as an `owner`. The Nomads have the next.
        turn: It counts from 0.
        max_turns: The turn limit.
        goal: The kind and the amount of the game's goal, if it has one.
        width: Of the map. x grows to the east.
        height: Of the map. y grows to the south.
        wrap: Whether the map's east and west edges meet.
        score: The seat's points.
        gold: In the treasury.
        income: Last turn's taxes.
        upkeep: What the buildings cost last turn.
        science: Last turn's.
        science_rate: In tenths of trade.
        luxury_rate: In tenths of trade.
        government: Its name.
        can_adopt: The names that `Seat.adopt` takes. It is empty on turns when there can be no change.
        advances: Those that the seat knows.
        researching: The advance that it is learning.
        bulbs: The science gathered for that.
        bulbs_needed: Its cost.
        can_research: The names that `Seat.research` takes.
        units: The seat's own.
        cities: The seat's own.
        rivals: Every other civilization.
        offers: Those that wait for this seat's answer.
        spaceship: The race for space, or None in a game without it.
    """

    seat: int
    barbarians: int
    turn: int
    max_turns: int
    goal: tuple[str, int] | None
    width: int
    height: int
    wrap: bool
    score: int
    gold: int
    income: int
    upkeep: int
    science: int
    science_rate: int
    luxury_rate: int
    government: str
    can_adopt: tuple[str, ...]
    advances: tuple[str, ...]
    researching: str | None
    bulbs: int
    bulbs_needed: int
    can_research: tuple[str, ...]
    units: tuple[Unit, ...]
    cities: tuple[City, ...]
    rivals: tuple[Rival, ...]
    offers: tuple[Offer, ...]
    spaceship: Spaceship | None
    _chart: Chart
    _present: frozenset[int]  # the serials of the foreign units that are in sight

    @property
    def map(self) -> dict[str, NDArray[Any]]:
        """Named NumPy planes, each height by width, so that the tile `(x, y)` is `plane[y, x]`.

        Tiles that were never seen are 0, or -1 in `terrain` and `holder`.

        | Plane | Holds |
        |---|---|
        | `seen`, `in_sight` | Whether the tile was ever seen, and whether it was this turn |
        | `terrain` | An index of `terrain_names` |
        | `road`, `railroad`, `irrigation`, `mine`, `fortress`, `hut`, `resource`, `shore`, `city` | As last seen |
        | `food`, `shields`, `trade` | The tile's yield, before the government changes it |
        | `land`, `sea` | A region's id. Shallows have both |
        | `site` | The classic estimate of a city site, from 8 to 15 |
        | `holder` | The seat whose city or units were there |
        | `danger` | 32 for each attack on the seat nearby, halved every 8 turns |
        """
        return dict(self._chart.planes)

    @property
    def regions(self) -> tuple[Region, ...]:
        """The lands and seas that the seat knows."""
        return self._chart.regions

    @property
    def terrain_names(self) -> tuple[str, ...]:
        """The names of the numbers in the plane `terrain`."""
        return tuple(ground.name for ground in self._chart.rules.terrain)

    @property
    def unit_types(self) -> dict[str, UnitType]:
        """Every type of unit, by name."""
        rules = self._chart.rules
        return {
            kind.name: UnitType(
                attack=kind.attack,
                defence=kind.defence,
                moves=kind.moves,
                cost=kind.cost,
                role=ROLES[kind.role],
                domain=DOMAINS[kind.domain],
                cargo=kind.cargo,
                needs=None if kind.needs == NONE else advance_name(rules, kind.needs),
            )
            for kind in rules.units[:FIRST_BUILDING]
        }

    @cached_property
    def foreign_units(self) -> tuple[ForeignUnit, ...]:
        """Other players' units that were seen in the last 24 turns."""
        return tuple(
            ForeignUnit(
                id=-seen.serial,
                type=seen.kind.name,
                at=at_of(self._chart.grid, seen.tile),
                owner=seen.owner,
                attack=seen.kind.attack,
                defence=seen.kind.defence,
                turn=seen.turn,
                in_sight=seen.serial in self._present,
            )
            for seen in sorted(self._chart.intel.sightings.values(), key=lambda seen: seen.serial)
        )

    @cached_property
    def foreign_cities(self) -> tuple[ForeignCity, ...]:
        """Other players' cities, as they were last seen."""
        return tuple(
            ForeignCity(
                id=tile,
                name=city_name(tile),
                at=at_of(self._chart.grid, tile),
                owner=city.owner,
                size=city.size,
                walls=city.walls,
                defenders=city.defenders,
                defence=city.defence,
                turn=city.turn,
                in_sight=self._chart.in_sight(tile),
            )
            for tile, city in self._chart.intel.cities.items()
        )

    @cached_property
    def events(self) -> tuple[Event, ...]:
        """What has happened since the seat ended its last turn, or since `play_out` began."""
        return all_told(self._chart.intel.news or [], self._chart.grid, self.seat, self.barbarians)

    @cached_property
    def strength(self) -> tuple[Strength, ...]:
        """A row for each player on each land. Region 0 holds those at sea, or on a tile that was never seen."""
        entries = [
            *((self.seat, unit.at, (unit.attack, unit.defence, 0)) for unit in self.units),
            *((self.seat, city.at, (0, 0, 1)) for city in self.cities),
            *((unit.owner, unit.at, (unit.attack, unit.defence, 0)) for unit in self.foreign_units),
            *((city.owner, city.at, (0, 0, 1)) for city in self.foreign_cities),
        ]
        rows: dict[tuple[int, int], list[tuple[int, int, int]]] = {}
        for owner, (x, y), amounts in entries:
            rows.setdefault((owner, int(self._chart.lands[y * self.width + x])), []).append(amounts)
        return tuple(Strength(*key, *map(sum, zip(*rows[key], strict=True))) for key in sorted(rows))

    def steps(self, start: Any, end: Any) -> int:
        """In a straight line, and round the map if it wraps. Each end is an `(x, y)`, a unit or a city."""
        grid = self._chart.grid
        return grid.steps(tile_from(grid, start), tile_from(grid, end))

    def to_dict(self) -> dict[str, Any]:
        """The whole view as JSON data."""
        document: dict[str, Any] = _plain(self)
        return document | {name: _plain(getattr(self, name)) for name in DRAWN_ON_DEMAND}

    def text(self, around: Any = None) -> str:
        """A page to play from, for a person or a language model.

        Where more than 48 x 32 tiles are known, it has an outline of the map and a close-up round `around`, or else the
        first city.
        """
        grid = self._chart.grid
        letters = "".join(ground.letter for ground in self._chart.rules.terrain)
        return page.page_of(self, letters, None if around is None else at_of(grid, tile_from(grid, around)))

    def __repr__(self) -> str:
        return f"<View of seat {self.seat} on turn {self.turn}>"

    def __getstate__(self) -> dict[str, Any]:
        """A pickled chart has nothing left to draw these from."""
        drawn = {name: getattr(self, name) for name in ("foreign_units", "foreign_cities", "events")}
        return vars(self) | drawn

    def __deepcopy__(self, memo: object) -> "View":
        return self


def _plain(value: Any) -> Any:
    if is_dataclass(value):
        return {each.name: _plain(getattr(value, each.name)) for each in fields(value) if each.name[0] != "_"}
    if isinstance(value, Mapping):
        return {key: _plain(each) for key, each in value.items()}
    if isinstance(value, tuple):
        return [_plain(each) for each in value]
    return value.tolist() if isinstance(value, np.ndarray) else value


def look(staff: Staff, seat_mark: int) -> View:
    view, me, rules = staff.view, staff.me, staff.rules
    return View(
        seat=view.seat,
        barbarians=view.barbarians,
        turn=staff.turn,
        max_turns=view.max_turns,
        goal=None if view.goal == NO_GOAL else (GOALS[view.goal], view.goal_amount),
        width=staff.grid.width,
        height=staff.grid.height,
        wrap=staff.grid.wrap,
        score=me.score,
        gold=me.gold,
        income=me.income,
        upkeep=me.upkeep,
        science=me.science,
        science_rate=me.science_rate,
        luxury_rate=me.luxury_rate,
        government=me.government.name,
        can_adopt=tuple(
            each.name for each in rules.governments if view.is_government_review() and view.can_adopt(each.id)
        ),
        advances=tuple(advance.name for advance in rules.advances if me.knows(advance.id)),
        researching=None if me.researching == NONE else advance_name(rules, me.researching),
        bulbs=me.bulbs,
        bulbs_needed=view.research_cost(),
        can_research=tuple(advance_name(rules, each) for each in range(ADVANCES + 1) if view.can_research(each)),
        units=tuple(own_unit(staff, unit, seat_mark) for unit in me.units),
        cities=tuple(own_city(staff, city, seat_mark) for city in me.cities),
        rivals=tuple(rival(staff, seat) for seat in range(view.civilizations) if seat != view.seat),
        offers=tuple(filter(None, (offer_from(view, seat, seat_mark) for seat in range(view.civilizations)))),
        spaceship=spaceship_in(view),
        _chart=Chart(view),
        _present=frozenset(
            seen.serial
            for number, seen in staff.intel.sightings.items()
            if any(unit.id == number for unit in view.units_on(seen.tile))
        ),
    )
