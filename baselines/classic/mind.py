"""What the classic player remembers, and the strategy that a policy can set in its place."""

from dataclasses import dataclass
from typing import Annotated, Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from ...sim.bounds import ByContinent, Length, Tenths, below, between, none_or_below
from ...sim.fields import Memo, State
from ...sim.game import Brain, Game
from ...sim.map.regions import CONTINENT_NUMBERS
from ...sim.numbers import NONE, Tile, filled
from ...sim.rules.records import ADVANCES
from ...sim.state.scenario import MOST_CIVILIZATIONS
from .targets import SITES, TARGETS, TargetList

# A plan's number is that of the role it favours.
DEVELOP: Final = 0
ATTACK_PLAN: Final = 1
DEFEND_PLAN: Final = 2
OVERSEAS: Final = 5
PLANS: Final = vec[i64]([DEVELOP, ATTACK_PLAN, DEFEND_PLAN, OVERSEAS])
PLAN_NAMES: Final = ("develop", "attack", "defend", "overseas")

NO_FAVOUR: Final = 0
FAVOUR_SETTLERS: Final = 1
FAVOUR_ATTACKERS: Final = 2
FAVOUR_DEFENDERS: Final = 3
FAVOUR_BUILDINGS: Final = 4
FAVOUR_WONDERS: Final = 5
FAVOUR_SHIPS: Final = 6
MILITARY_RESEARCH: Final = 1
BUILD_FAVOURS: Final = ("none", "settlers", "attackers", "defenders", "buildings", "wonders", "ships")
RESEARCH_FAVOURS: Final = ("none", "military", "government", "growth", "trade", "seafaring")


@final
@dataclass
class Leader:
    name: str
    aggression: Annotated[i64, between(-1, 1)]
    expansion: Annotated[i64, between(-1, 1)]
    civilized: Annotated[i64, between(-1, 1)]


@final
@dataclass
class AdvanceWorth:
    base: i64
    lean: i64  # how much more a civilized leader wants it
    field: i64  # among RESEARCH_FAVOURS


@final
@dataclass
class Lore:
    """The classic player's own tables."""

    leaders: list[Leader]
    advances: Annotated[list[AdvanceWorth], Length(ADVANCES)]


@final
class Strategy(State):
    """The decisions of one `unit_phase`. NONE keeps what is."""

    def __init__(self) -> None:
        self.plans: Annotated[ByContinent, between(0, OVERSEAS)] = filled(CONTINENT_NUMBERS, DEVELOP)
        self.stances: Annotated[vec[i64], Length(MOST_CIVILIZATIONS), between(NONE, 1)] = filled(
            MOST_CIVILIZATIONS, NONE
        )
        self.government: Annotated[i64, none_or_below("governments")] = NONE
        self.science: Annotated[i64, between(NONE, 10)] = NONE
        self.build_favour: Annotated[i64, below(len(BUILD_FAVOURS))] = NO_FAVOUR
        self.research_favour: Annotated[i64, below(len(RESEARCH_FAVOURS))] = NO_FAVOUR

    @classmethod
    def stand_in(cls) -> "Strategy":
        return Strategy()

    def clone(self, memo: Memo) -> "Strategy":
        twin = Strategy.stand_in()
        twin.plans, twin.stances = self.plans[:], self.stances[:]
        twin.government, twin.science, twin.build_favour = self.government, self.science, self.build_favour
        twin.research_favour = self.research_favour
        return twin


@mypyc_attr(serializable=True)
class Mind(Brain):
    def __init__(self, lore: Lore) -> None:
        super().__init__()
        self.lore = lore
        self.leader = lore.leaders[0]
        self.strategy = Strategy()
        self.plans: Annotated[ByContinent, between(0, OVERSEAS)] = filled(CONTINENT_NUMBERS, DEVELOP)  # those in force
        self.targets: TargetList = TargetList(TARGETS)
        self.sites: TargetList = TargetList(SITES)
        self.near_human = False
        self.retargeted: i64 = 0  # a bit for each continent whose cities are to choose again this turn
        self.luxury: Tenths = 0
        self.has_units_to_wake = False

    def plan_at(self, game: Game, tile: Tile) -> i64:
        return self.plans[i64(game.world.continent[tile])]
