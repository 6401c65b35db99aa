"""What a view lists: plain read-only records. docs/seat.md explains each field."""

from dataclasses import dataclass, field
from typing import ClassVar

from ...sim.mechanics.diplomacy import STANCES, stance_towards
from ...sim.numbers import NONE, has_bit
from ...sim.rules.records import DOMAINS, ITEMS, MOVE, ROLES
from ...sim.state import objects
from ...staff.choices.cities import NEVER_DONE, turns_to_make
from ...staff.knowledge.danger import threat_at
from ...staff.knowledge.mission import MISSION_NAMES
from ...staff.knowledge.notes import Staff
from ...staff.routes.crossing import is_afloat
from .names import At, at_of, city_name

ACTIVITIES = ("awake", "fortifying", "fortified", "sentry", "working", "travelling")
RELATIONS = ("war", "peace", "allied")


@dataclass(frozen=True, slots=True)
class Unit:
    kind: ClassVar[str] = "unit"

    id: int
    type: str
    at: At
    attack: int
    defence: int
    role: str
    domain: str
    moves: float
    veteran: bool
    activity: str
    aboard: bool
    fuel: int
    home: int | None
    mission: str | None
    target: At | None
    _seat: int = field(compare=False, repr=False)  # tells one seat's things from those of any other seat or game

    def __str__(self) -> str:
        return f"{self.type} {self.id} at {self.at}"


@dataclass(frozen=True, slots=True)
class City:
    kind: ClassVar[str] = "city"

    id: int
    name: str
    at: At
    size: int
    food: int
    shields: int
    trade: int
    food_stored: int
    shields_stored: int
    happy: int
    unhappy: int
    rioting: bool
    making: str
    turns: int | None
    price: int
    can_buy: bool
    can_build: tuple[str, ...]
    buildings: tuple[str, ...]
    garrison: tuple[int, ...]
    port: bool
    threat: int
    _seat: int = field(compare=False, repr=False)

    def __str__(self) -> str:
        return f"{self.name} at {self.at}"


@dataclass(frozen=True, slots=True)
class Matter:
    """Of state: research, government, rates, treasury, or the stance towards one rival."""

    kind: str
    rival: int | None = None

    def __str__(self) -> str:
        return self.kind if self.rival is None else f"stance towards player {self.rival}"


@dataclass(frozen=True, slots=True)
class ForeignUnit:
    id: int
    type: str
    at: At
    owner: int
    attack: int
    defence: int
    turn: int
    in_sight: bool

    def __str__(self) -> str:
        return f"{self.type} {self.id} at {self.at}"


@dataclass(frozen=True, slots=True)
class ForeignCity:
    id: int
    name: str
    at: At
    owner: int
    size: int
    walls: bool
    defenders: int
    defence: int
    turn: int
    in_sight: bool

    def __str__(self) -> str:
        return f"{self.name} at {self.at}"


@dataclass(frozen=True, slots=True)
class Rival:
    id: int
    met: bool
    alive: bool
    relation: str
    stance: str | None
    notice_given: bool
    score: int | None


@dataclass(frozen=True, slots=True)
class Region:
    id: int
    kind: str
    tiles: int
    explored: bool
    touches: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Strength:
    owner: int
    region: int
    attack: int
    defence: int
    cities: int


@dataclass(frozen=True, slots=True)
class UnitType:
    attack: int
    defence: int
    moves: int
    cost: int
    role: str
    domain: str
    cargo: int
    needs: str | None


def own_unit(staff: Staff, unit: objects.Unit, seat_mark: int) -> Unit:
    mission = staff.mission_of(unit)
    home = staff.view.home_of(unit)
    return Unit(
        id=unit.serial,
        type=unit.kind.name,
        at=at_of(staff.grid, unit.tile),
        attack=unit.kind.attack,
        defence=unit.kind.defence,
        role=ROLES[unit.kind.role],
        domain=DOMAINS[unit.kind.domain],
        moves=unit.moves / MOVE,
        veteran=unit.veteran,
        activity=ACTIVITIES[unit.activity],
        aboard=is_afloat(staff.view, unit),
        fuel=unit.fuel,
        home=None if home is None else home.tile,
        mission=None if mission is None else MISSION_NAMES[mission.kind],
        target=None if mission is None or mission.tile == NONE else at_of(staff.grid, mission.tile),
        _seat=seat_mark,
    )


def own_city(staff: Staff, city: objects.City, seat_mark: int) -> City:
    view, rules = staff.view, staff.rules
    turns = turns_to_make(view, city, city.item)
    return City(
        id=city.tile,
        name=city_name(city.tile),
        at=at_of(staff.grid, city.tile),
        size=city.size,
        food=city.food,
        shields=city.shields - city.support,
        trade=city.trade,
        food_stored=city.food_store,
        shields_stored=city.shield_store,
        happy=city.happy,
        unhappy=city.unhappy,
        rioting=city.rioting,
        making=rules.item_name(city.item),
        turns=None if turns == NEVER_DONE else turns,
        price=view.price_to_buy(city),
        can_buy=view.can_buy(city),
        can_build=tuple([rules.item_name(item) for item in range(ITEMS) if view.can_build(city, item)]),
        buildings=tuple([building.name for building in rules.buildings if city.has(building.id)]),
        garrison=tuple([unit.serial for unit in view.units_on(city.tile) if unit.owner == view.seat]),
        port=view.is_shore(city.tile),
        threat=threat_at(staff, city.tile),
        _seat=seat_mark,
    )


def rival(staff: Staff, seat: int) -> Rival:
    view, me = staff.view, staff.me
    return Rival(
        id=seat,
        met=me.has_met(seat),
        alive=view.is_in_game(seat),
        relation=RELATIONS[me.regard[seat]],
        stance=STANCES[stance_towards(me, seat)] if view.has_stance_towards(seat) else None,
        notice_given=has_bit(me.cancel_planned, seat),
        score=None if staff.intel.fog else view.score_of(seat),
    )
