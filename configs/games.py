"""Presets and game files, resolved into scenarios."""

import hashlib
import json
import os
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeAlias

from ..sim.errors import InputError
from ..sim.map.grid import Grid
from ..sim.numbers import NONE
from ..sim.state.scenario import (
    BORDERS,
    COMMANDS,
    CUES,
    GOALS,
    LAYOUTS,
    NO_GOAL,
    CityPlacement,
    MapPlan,
    Place,
    Relationship,
    Scenario,
    SeatPlan,
    Trigger,
    UnitPlacement,
)
from ..sim.state.teams import ALLIES, REGARDS
from .files import fill_form, look_up, packaged_names, packaged_or_path, read_yaml, tidy_keys
from .game_file import GameForm, MapForm, PlaceForm, RelationshipForm, SeatForm, TriggerForm
from .maps.reading import read_map
from .maps.text import parse_text_map
from .rules import load_rules, numbers_of

GameSource: TypeAlias = str | os.PathLike[str] | Mapping[str, Any]
MOST_PLACED_UNITS = 127


@dataclass(frozen=True)
class GameSpec:
    name: str
    description: str
    scenario: Scenario
    fingerprint: str  # of all that bears on play, the map's tiles included
    opponent: str
    fixed_seat: int | None
    settings: Mapping[str, Any]  # all that the fingerprint is of, as JSON data for results and replays

    @property
    def seats(self) -> int:
        return len(self.scenario.seats)

    @property
    def has_fixed_map(self) -> bool:
        return bool(self.scenario.map.terrain)

    def side_of(self, seat: int) -> list[int]:
        """The seat and its allies at the start."""
        pairs = {
            (entry.seat, entry.other)
            for entry in self.scenario.relationships
            if entry.regard == ALLIES and not entry.team and not entry.other_team
        }
        return [other for other in range(self.seats) if other == seat or {(seat, other), (other, seat)} <= pairs]

    def check_seat(self, seat: int) -> int:
        if not 0 <= seat < self.seats:
            raise InputError(f"seat {seat} is not in '{self.name}', whose seats are 0 to {self.seats - 1}")
        if self.scenario.goal != NO_GOAL and seat != 0:
            raise InputError(f"the goal of '{self.name}' is seat 0's, so seat {seat} cannot be the one studied")
        return seat

    def __deepcopy__(self, memo: object) -> "GameSpec":
        return self


def load_game(
    game: GameSource = "duel",
    map: str | os.PathLike[str] | None = None,
    difficulty: int | None = None,
    max_turns: int | None = None,
) -> GameSpec:
    if isinstance(game, Mapping):
        name, source, folder, document = "custom", "game", Path(), tidy_keys(game)
    elif isinstance(game, str | os.PathLike):
        path = packaged_or_path(game, "presets", "game")
        name, folder, document = path.stem, path.parent, tidy_keys(read_yaml(path))
        source = f"game '{name}'" if isinstance(game, str) and game.lower() == name else str(path)
    else:
        raise InputError(f"game must be a preset's name, a path or a dict, not {game!r}")

    document = _over_base(document)
    if map is not None:
        document["map"], folder = {"file": os.fspath(map)}, Path()
    form = fill_form(GameForm, document | tidy_keys({"difficulty": difficulty, "max_turns": max_turns}), source)
    plan = _map_plan(form.map, folder, source)
    try:
        scenario = _Resolver(form, plan).scenario()
    except InputError as error:
        raise InputError(f"{source}: {error}") from None

    played = form.model_dump(exclude={"description": True, "opponent": True, "map": {"file", "text"}})
    tiles = [plan.grid.width, plan.grid.wrap, plan.terrain, plan.starts]
    fingerprint = hashlib.sha256(json.dumps([played, tiles], sort_keys=True).encode()).hexdigest()[:16]
    settings = json.loads(json.dumps(played | ({"map": _given_map(plan)} if plan.terrain else {})))
    fixed_seat = 0 if form.goal else form.seat
    spec = GameSpec(name, form.description, scenario, fingerprint, form.opponent, fixed_seat, settings)
    if form.seat is not None:
        spec.check_seat(form.seat)
    return spec


def _given_map(plan: MapPlan) -> dict[str, Any]:
    """In the letters of a text map."""
    letters, width = [ground.letter for ground in load_rules().terrain], plan.grid.width
    tiles = "".join(letters[ground] for ground in plan.terrain)
    return {
        "rows": [tiles[first : first + width] for first in range(0, len(tiles), width)],
        "starts": [(tile % width, tile // width) for tile in plan.starts],
        "wrap": plan.grid.wrap,
        "spacing": plan.spacing,
    }


def _over_base(document: dict[str, Any]) -> dict[str, Any]:
    """A file that names a preset as its `base` gives only the keys that differ, and likewise within a generated map."""
    if "base" not in document:
        return document
    name = look_up(str(document.pop("base")), {name: name for name in packaged_names("presets")}, "base preset")
    base = read_yaml(packaged_or_path(name, "presets", "game"))
    if isinstance(document.get("map"), Mapping):
        changes = tidy_keys(document["map"])
        if not {"file", "text"} & {*changes, *base["map"]}:
            document["map"] = base["map"] | changes
    return base | document


@lru_cache(maxsize=8)
def shared_grid(width: int, height: int, wrap: bool) -> Grid:
    return Grid(width, height, wrap)


def _map_plan(form: MapForm, folder: Path, source: str) -> MapPlan:
    drawing = (LAYOUTS.index(form.layout), BORDERS.index(form.border), form.land, form.shallows, form.spacing)
    if form.file is None and form.text is None:
        return MapPlan(shared_grid(form.width, form.height, form.wrap), [], [], *drawing)
    given = (
        read_map(folder / form.file)
        if form.file is not None
        else parse_text_map(form.text or "", f"{source}: map.text")
    )
    starts = [y * given.width + x for x, y in given.starts]
    return MapPlan(shared_grid(given.width, given.height, given.wrap), given.terrain, starts, *drawing)


class _Resolver:
    """Checks what the form cannot: that seats, teams and tiles which are referred to exist."""

    def __init__(self, form: GameForm, plan: MapPlan) -> None:
        self.form = form
        self.plan = plan
        count = form.players or len(form.seats) or 2
        if count < len(form.seats):
            raise InputError(f"players is {count}, but {len(form.seats)} seats are described")
        if count == 1 and form.goal is None:
            raise InputError("a game for one player needs a goal")
        self.seats = form.seats + [SeatForm()] * (count - len(form.seats))

    def scenario(self) -> Scenario:
        form = self.form
        wonders = [name for seat in self.seats for city in seat.cities for name in city.buildings if _is_wonder(name)]
        if len(set(wonders)) < len(wonders):
            raise InputError("a wonder is given to two cities")
        allied = [
            Relationship(self._seat(seat, "alliances"), "", other, "", ALLIES)
            for alliance in form.alliances
            for seat in alliance
            for other in alliance
            if other != seat
        ]
        return Scenario(
            map=self.plan,
            seats=[self._seat_plan(number, seat) for number, seat in enumerate(self.seats)],
            relationships=allied + [self._relationship(entry, "relationships") for entry in form.relationships],
            goal=GOALS.index(form.goal.kind) if form.goal else NO_GOAL,
            goal_amount=form.goal.amount if form.goal else 0,
            **form.model_dump(include={"max_turns", "difficulty", "huts", "barbarians", "nomads", "diplomacy"}),
        )

    def _seat(self, seat: int, field: str) -> int:
        if seat >= len(self.seats):
            raise InputError(f"{field}: there is no seat {seat} in a game of {len(self.seats)}")
        return seat

    def _team(self, seat: int, name: str, field: str) -> str:
        teams = {team.name: team.name for team in self.seats[seat].teams}
        if name and not teams:
            raise InputError(f"{field}: seat {seat} has no teams, so none is called '{name}'")
        return look_up(name, teams, f"team in {field}") if name else ""

    def _place(self, seat: int, form: PlaceForm, field: str) -> Place:
        if form.at is None:
            return Place(NONE, seat if form.near is None else self._seat(form.near, field), *form.distance)
        grid = self.plan.grid
        x, y = form.at
        if x >= grid.width or y >= grid.height:
            raise InputError(f"{field}: ({x}, {y}) is off the {grid.width} x {grid.height} map")
        return Place(grid.at(x, y), seat, 0, 0)

    def _seat_plan(self, seat: int, form: SeatForm) -> SeatPlan:
        field = f"seats.{seat}"
        if sum(unit.count for unit in form.units) > MOST_PLACED_UNITS:
            raise InputError(f"{field}.units: more than the limit of {MOST_PLACED_UNITS}")
        if form.units and not form.cities and all(unit.unit != "Settlers" for unit in form.units):
            raise InputError(f"{field}: a seat with no city and no Settlers would be out at once")
        if len({team.name.lower() for team in form.teams}) < len(form.teams):
            raise InputError(f"{field}.teams: two have the same name")
        cities = [
            CityPlacement(
                self._place(seat, city, f"{field}.cities"),
                city.size,
                [numbers_of("buildings")[name] for name in city.buildings],
            )
            for city in form.cities
        ]
        units = [
            UnitPlacement(
                numbers_of("units")[unit.unit],
                unit.count,
                self._place(seat, unit, f"{field}.units"),
                unit.veteran,
                unit.fortified,
                self._team(seat, unit.team, f"{field}.units"),
            )
            for unit in form.units
        ]
        return SeatPlan(
            cities,
            units,
            sorted({numbers_of("advances")[name] for name in form.advances}),
            form.gold,
            numbers_of("governments")[form.government],
            [team.record() for team in form.teams],
            [self._trigger(seat, trigger, f"{field}.triggers") for trigger in form.triggers],
        )

    def _relationship(self, form: RelationshipForm, field: str) -> Relationship:
        seat, other = self._seat(form.seat, field), self._seat(form.towards, field)
        if seat == other:
            raise InputError(f"{field}: seat {seat} is always allied with itself")
        teams = self._team(seat, form.team, field), self._team(other, form.towards_team, field)
        return Relationship(seat, teams[0], other, teams[1], REGARDS.index(form.regard))

    def _trigger(self, seat: int, form: TriggerForm, field: str) -> Trigger:
        command = next(name for name in COMMANDS if getattr(form, name) is not None)
        relationship = self._relationship(form.relationship, field) if form.relationship else None
        team = "" if relationship else self._team(seat, getattr(form, command) or "?", field)
        place = self._place(seat, form, field)
        return Trigger(CUES.index(form.when), form.turn, form.every, COMMANDS.index(command), team, place, relationship)


def _is_wonder(name: str) -> bool:
    return load_rules().buildings[numbers_of("buildings")[name]].wonder
