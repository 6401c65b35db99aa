"""Everything that a game file can say, as plain records. Nothing changes them in play."""

from dataclasses import dataclass
from typing import Final, final

from mypy_extensions import i64

from ..map.grid import Grid
from ..rules.rows import DESPOTISM
from ..rules.stand_ins import with_only
from .teams import ALLIES, TeamPrototype

MOST_CIVILIZATIONS: Final = 7

CONTINENTS: Final = 0
PANGAEA: Final = 1
ISLANDS: Final = 2
LAYOUTS: Final = ("continents", "pangaea", "islands")

OPEN: Final = 0
SQUARE: Final = 1
CIRCULAR: Final = 2
BORDERS: Final = ("none", "square", "circular")

NO_GOAL: Final = 0
FOUND_CITIES: Final = 1
EXPLORE: Final = 2
CAPTURE_CITIES: Final = 3
HOLD_CITIES: Final = 4
SETTLE_OVERSEAS: Final = 5
GOAL_WORDS: Final = {  # a row for each goal, in the order of their numbers: its name, and what seat 0 must do
    "cities": "have {cities}",
    "explore": "see {amount}% of the home continent",
    "capture": "take or destroy {cities}",
    "hold": "lose no city",
    "overseas": "have {cities} across the sea",
}
GOALS: Final = ("none", *GOAL_WORDS)

ON_TURN: Final = 0
ON_CONTACT: Final = 1
ON_ATTACKED: Final = 2
ON_CITY_LOST: Final = 3
ON_CITY_TAKEN: Final = 4
CUES: Final = ("turn", "contact", "attacked", "city_lost", "city_taken")

BUILD_TEAM: Final = 0
ATTACK_WITH: Final = 1
GUARD_WITH: Final = 2
SET_RELATIONSHIP: Final = 3
COMMANDS: Final = ("build", "attack", "guard", "relationship")


@final
@dataclass
class MapPlan:
    """A map to generate, or one that is given: then `terrain` has an entry for every tile."""

    grid: Grid
    terrain: list[int]
    starts: list[int]
    layout: i64
    border: i64
    land: i64  # per cent of the map
    shallows: i64  # per cent of the coastal water
    spacing: i64  # the mean distance to aim for between starts; 0 leaves it to the size of the land


@final
@dataclass
class Place:
    """A given tile, or one drawn for each game at some distance from a seat's start."""

    tile: i64
    near: i64
    least: i64
    most: i64


@final
@dataclass
class UnitPlacement:
    kind: i64
    count: i64
    place: Place
    veteran: bool
    fortified: bool
    team: str


@final
@dataclass
class CityPlacement:
    place: Place
    size: i64
    buildings: list[int]
    garrison: list[int]  # unit types
    improved: bool
    team: str


@final
@dataclass
class Relationship:
    """How a seat, or one of its teams, regards another seat or one of that seat's teams."""

    seat: i64
    team: str
    other: i64
    other_team: str
    regard: i64


@final
@dataclass
class Trigger:
    cue: i64
    turn: i64  # the first turn on which it may fire
    every: i64  # 0: it fires once
    command: i64
    team: str
    place: Place | None
    relationship: Relationship | None


@final
@dataclass
class SeatPlan:
    cities: list[CityPlacement]
    units: list[UnitPlacement]
    advances: list[int]
    gold: i64
    government: i64
    prototypes: list[TeamPrototype]
    triggers: list[Trigger]


@final
@dataclass
class Scenario:
    map: MapPlan
    seats: list[SeatPlan]
    relationships: list[Relationship]
    max_turns: i64
    difficulty: i64
    huts: bool
    barbarians: bool
    nomads: i64
    diplomacy: bool  # whether stances can make and break peace
    goal: i64  # seat 0's
    goal_amount: i64
    spaceship: bool
    deals: bool


NO_SCENARIO: Final[Scenario] = with_only(
    Scenario, max_turns=0, goal=NO_GOAL, goal_amount=0, barbarians=False, spaceship=False, deals=False
)


def known_to(scenario: Scenario, seat: i64) -> Scenario:
    """What a seat may know of its game: the settings, the alliances and its own beginning.

    That leaves out a given map's tiles and starts, the other seats' beginnings, and all teams and triggers.
    """
    given = scenario.map
    own = scenario.seats[seat]
    seats = [SeatPlan([], [], [], 0, DESPOTISM, [], []) for _ in scenario.seats]
    seats[seat] = SeatPlan(own.cities, own.units, own.advances, own.gold, own.government, [], [])
    return Scenario(
        MapPlan(given.grid, [], [], given.layout, given.border, given.land, given.shallows, given.spacing),
        seats,
        [each for each in scenario.relationships if each.regard == ALLIES and not each.team and not each.other_team],
        scenario.max_turns,
        scenario.difficulty,
        scenario.huts,
        scenario.barbarians,
        scenario.nomads,
        scenario.diplomacy,
        scenario.goal,
        scenario.goal_amount,
        scenario.spaceship,
        scenario.deals,
    )
