"""What an `AIPlayer` is like, and what it remembers."""

from dataclasses import dataclass
from typing import Annotated, Final, final

from mypy_extensions import i64, mypyc_attr

from ...sim.bounds import Few, Id, Length, Numbers, Tenths, below
from ...sim.fields import Record, State
from ...sim.game import Brain, Game
from ...sim.numbers import FAR, NONE, SeatNumber, Tile, filled
from ...sim.rules.records import ADVANCES, BUILDINGS, ITEMS
from ...sim.state.objects import City, Unit
from ...sim.state.player import Player
from ...sim.state.teams import MISSIONS, TeamPrototype

# The stages of a task force.
BUILDING: Final = 0  # in the build queue
READY: Final = 1  # in the ready queue, gathering at the rally point
ACTIVE: Final = 2


@final
@dataclass
class Personality:
    name: str
    cities: Few  # how many it founds
    settlers: Few  # at most this many on their way to sites at once
    spacing: Few
    workers: Few  # Settlers that improve land, per four cities
    garrison: Few
    builders: Few  # per cent of its cities that put up buildings while teams wait
    buildings: Annotated[list[int], below(BUILDINGS)]
    skillsets: Annotated[list[list[int]], below(ADVANCES)]
    governments: Annotated[list[int], below("governments")]  # those that it may adopt; of equals, the last
    science: Few
    war_from: i64  # the turn from which it wants war with its enemy
    prototypes: list[TeamPrototype]


@final
@mypyc_attr(serializable=True)
class TaskForce(State):
    """The brain's notes on one live team."""

    def __init__(self, team: i64, prototype: i64, mission: i64, rally: Tile, turn: i64) -> None:
        self.team = team
        self.prototype = prototype
        self.mission: Annotated[i64, below(len(MISSIONS))] = mission
        self.rally = rally
        self.stage: i64 = BUILDING
        self.since = turn  # when it entered this stage
        self.useful_on = turn  # when it last got anywhere
        self.nearest: i64 = FAR  # the fewest steps that it has been from its target
        self.target: Tile = NONE
        self.commanded = False  # a trigger set its target
        self.gathered = False  # near enough its target to storm it
        self.reinforcing = False
        self.stalled = False

    def enter(self, stage: i64, turn: i64) -> None:
        self.stage = stage
        self.since = self.useful_on = turn

    def members(self, player: Player) -> list[Unit]:
        return [unit for unit in player.units if unit.team == self.team]

    def cities(self, player: Player) -> list[City]:
        return [city for city in player.cities if city.team == self.team]


@final
@mypyc_attr(serializable=True, acyclic=True)
class WorkOrder(Record):
    """What a city is making, and for which team."""

    def __init__(self, item: i64, team: i64, filler: bool = False) -> None:
        self.item: Annotated[i64, below(ITEMS)] = item
        self.team = team
        self.filler = filler  # only to keep the city busy, which therefore still counts as idle


@mypyc_attr(serializable=True)
class Memory(Brain):
    def __init__(self, personality: Personality) -> None:
        super().__init__()
        self.personality = personality
        self.prototypes: list[TeamPrototype] = []
        # Of the prototypes; they move with success and failure.
        self.priorities: Annotated[Numbers, Length(lambda it: len(it.prototypes))] = filled(0, 0)
        self.forces: list[TaskForce] = []  # in queue order
        self.work: dict[Id, WorkOrder] = {}  # by city
        self.next_team_on: i64 = 0
        self.enemy: SeatNumber = NONE
        self.skillset: Annotated[i64, below(lambda it: max(1, len(it.personality.skillsets)))] = 0
        self.no_site_until: i64 = 0  # set when Settlers find nowhere to go
        self.science: Tenths = 0
        self.luxury: Tenths = 0

    def is_skirmish_ai(self) -> bool:
        return False

    def get_ai_enemy(self) -> i64:
        """As of its last `update`: a treaty made since then goes unnoticed until the next."""
        return self.enemy

    def force_of(self, unit: Unit) -> TaskForce | None:
        if unit.team != unit.owner:
            for force in self.forces:
                if force.team == unit.team:
                    return force
        return None

    def is_idle(self, city: i64) -> bool:
        order = self.work.get(city)
        return order is None or order.filler

    def team_cool_down(self, game: Game, player: Player) -> i64:
        """Turns between starting teams: longer when poor, shorter when wealthy."""
        gold = player.gold // max(1, len(player.cities))
        return 3 if gold < 5 else 1 if gold > 40 else 2
