"""From a game file's seats, relationships and triggers to the engine's scenario."""

from ..sim.errors import InputError
from ..sim.numbers import NONE
from ..sim.state.scenario import (
    COMMANDS,
    CUES,
    GOALS,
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
from .files import look_up
from .game_file import GameForm, PlaceForm, RelationshipForm, SeatForm, TriggerForm
from .rules import load_rules, numbers_of

MOST_PLACED_UNITS = 127


class Resolver:
    """Checks what the form cannot: that seats, teams and tiles which are referred to exist."""

    def __init__(self, form: GameForm, plan: MapPlan) -> None:
        self.form = form
        self.plan = plan
        count = form.players or len(form.seats) or 2
        if count < len(form.seats):
            raise InputError(f"players is {count}, but {len(form.seats)} seats are described")
        if count == 1 and form.goal is None:
            raise InputError("a game for one player needs a goal")
        if form.spaceship and form.goal:
            raise InputError("a goal is the only way to win its game, so that cannot have the spaceship too")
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
            spaceship=form.spaceship,
            deals=form.deals,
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
        if sum(unit.count for unit in form.units) + sum(len(city.garrison) for city in form.cities) > MOST_PLACED_UNITS:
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
                [numbers_of("units")[name] for name in city.garrison],
                city.improved,
                self._team(seat, city.team, f"{field}.cities"),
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
