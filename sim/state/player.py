"""A player: a civilization, the barbarians or the civilians."""

from typing import Annotated, ClassVar, Final, final

from mypy_extensions import i64

from ..bounds import (
    COUNT,
    FEW,
    SOME,
    Always,
    Count,
    Length,
    Numbers,
    Overrides,
    Plane8,
    Tenths,
    below,
    between,
    none_or_below,
)
from ..fields import Memo, State, copied, twin_of
from ..map.attack_map import AttackMap
from ..map.world import NO_WORLD, World
from ..numbers import NONE, SeatNumber, Tile, filled, has_bit
from ..rules.records import ADVANCES, BUILDINGS, Government, Rules, UnitType
from ..rules.rows import DESPOTISM
from ..rules.stand_ins import NO_RULES
from .intel import Intel
from .objects import City, Unit
from .spaceship import Spaceship
from .strength import Tables
from .talks import Talks
from .teams import ENEMIES

BOX: Final = 10
RESEARCH_FACTOR: Final = 11

# The values of `scouted`.
UNKNOWN: Final = 0
SCOUTED_LAND: Final = 1
SCOUTED_WATER: Final = 2
SCOUTED_SHALLOWS: Final = 3
SCOUTED_IMPASSABLE: Final = 4


@final
class Player(State):
    UNHASHED: ClassVar[tuple[str, ...]] = ("intel", "outside")

    def __init__(self, seat: SeatNumber, players: i64, rules: Rules, world: World, start: Tile) -> None:
        self.seat = seat
        self.start: Always[Tile] = start
        self.alive = True
        self.out_on: i64 = NONE  # the turn on which it was eliminated
        self.box: Annotated[i64, SOME] = BOX  # food per citizen to grow, and shields per ten of an item's cost
        # What each discovery adds to the price of the next.
        self.research_factor: Annotated[i64, SOME] = RESEARCH_FACTOR
        self.units: list[Unit] = []  # oldest first
        self.units_made: Count = 0
        self.cities: list[City] = []

        self.gold: Count = 0
        self.science_rate: Tenths = 5  # in tenths; the rest is tax
        self.luxury_rate: Tenths = 0
        self.income: i64 = 0  # last turn's taxes, science and upkeep
        self.science: i64 = 0
        self.upkeep: i64 = 0
        self.government: Government = rules.governments[DESPOTISM]
        self.next_government: Annotated[i64, none_or_below("governments")] = NONE  # during anarchy
        self.anarchy_ends: i64 = 0  # a turn
        self.capital: Tile = NONE  # the Palace's tile
        self.has_founded = False  # its first city, which gets the Palace

        # 1 for each advance that it has.
        self.known: Annotated[Numbers, Length(ADVANCES + 1), below(2)] = filled(ADVANCES + 1, 0)
        self.known[NONE] = 1  # "needs nothing" is always met
        self.advances: Count = 0
        self.discoveries: Count = 0  # advances gained in play, which set the price of the next
        self.future_technologies: i64 = 0
        self.researching: Annotated[i64, between(NONE, ADVANCES)] = NONE
        self.bulbs: i64 = 0  # science gathered towards it
        self.wonders: Annotated[i64, below(1 << BUILDINGS)] = 0  # a bit for each that it holds
        self.wonders_missed: i64 = 0  # and for each that it knows to be taken
        self.spaceship: Spaceship = Spaceship()

        # Towards each other player. All but the first two hold a bit a player.
        self.regard: Annotated[Numbers, Length("seats"), below("regards")] = filled(players, ENEMIES)
        self.team_overrides: Overrides = {}  # its regard for single foreign teams
        self.met: i64 = 0
        self.wants_peace: i64 = 0
        self.cancel_planned: i64 = 0  # it has given notice to end the peace
        self.stance_due: i64 = 0  # newly met, so it is to be asked for peace or war

        # By rival, in a game with deals.
        self.talks: dict[Annotated[int, below("seats")], Talks] = {}
        self.bound_until: Annotated[dict[int, int], COUNT] = {}  # the first turn on which its notice can end the peace

        self.scouted: Annotated[Plane8, FEW] = world.grid.plane8(UNKNOWN)
        self.tiles_scouted: i64 = 0
        self.shares_sight = False  # it has an ally
        self.attack_map = AttackMap(world.grid)
        self.tables = Tables(world, self.units, self.cities)
        self.intel: Intel | None = None  # kept only for a seat that a policy observes
        self.outside: i64 = 0  # a bit for each kind of decision that a policy takes over; see sim/versions.py

        self.cues: i64 = 0  # a bit for each thing that has happened since its triggers were last tried
        self.fired: i64 = 0  # a bit for each trigger that is spent
        self.score: i64 = 0  # as of its last turn
        self.cities_captured: i64 = 0
        self.conquests: i64 = 0  # cities that it has taken or destroyed
        self.cities_lost: i64 = 0  # in any way, famine and its own Settlers included
        self.kills: i64 = 0
        self.collateral: i64 = 0  # civilians killed

    @classmethod
    def stand_in(cls) -> "Player":
        return Player(0, 0, NO_RULES, NO_WORLD, 0)

    def clone(self, memo: Memo) -> "Player":
        twin = Player.stand_in()
        twin.seat, twin.start, twin.alive, twin.out_on = self.seat, self.start, self.alive, self.out_on
        twin.box, twin.research_factor, twin.units_made = self.box, self.research_factor, self.units_made
        twin.gold, twin.science_rate, twin.luxury_rate = self.gold, self.science_rate, self.luxury_rate
        twin.income, twin.science, twin.upkeep = self.income, self.science, self.upkeep
        twin.government, twin.next_government = self.government, self.next_government
        twin.anarchy_ends, twin.capital, twin.has_founded = self.anarchy_ends, self.capital, self.has_founded
        twin.advances, twin.discoveries = self.advances, self.discoveries
        twin.future_technologies, twin.researching, twin.bulbs = self.future_technologies, self.researching, self.bulbs
        twin.wonders, twin.wonders_missed, twin.spaceship = self.wonders, self.wonders_missed, self.spaceship
        twin.met, twin.wants_peace, twin.cancel_planned = self.met, self.wants_peace, self.cancel_planned
        twin.stance_due, twin.tiles_scouted, twin.shares_sight = self.stance_due, self.tiles_scouted, self.shares_sight
        twin.tables, twin.outside, twin.cues, twin.fired = self.tables, self.outside, self.cues, self.fired
        twin.score, twin.cities_captured, twin.conquests = self.score, self.cities_captured, self.conquests
        twin.cities_lost, twin.kills, twin.collateral = self.cities_lost, self.kills, self.collateral
        twin.known, twin.regard, twin.scouted = self.known[:], self.regard[:], self.scouted[:]
        if self.team_overrides or self.bound_until or self.talks:
            twin.team_overrides, twin.bound_until = self.team_overrides.copy(), self.bound_until.copy()
            twin.talks = copied(self.talks, memo)
        twin.units = [twin_of(unit, memo) for unit in self.units]
        twin.cities = [twin_of(city, memo) for city in self.cities]
        twin.intel = copied(self.intel, memo)
        twin.attack_map = self.attack_map.clone(memo)
        return twin

    def knows(self, advance: i64) -> bool:
        return self.known[advance] == 1

    def has_outgrown(self, kind: UnitType) -> bool:
        return kind.obsoleted_by != NONE and self.knows(kind.obsoleted_by)

    def has_met(self, other: SeatNumber) -> bool:
        return has_bit(self.met, other)

    def at_war_with(self, other: SeatNumber) -> bool:
        return self.has_met(other) and self.regard[other] == ENEMIES

    def covered_by_peace(self, other: SeatNumber) -> bool:
        return self.regard[other] != ENEMIES and not has_bit(self.cancel_planned, other)
