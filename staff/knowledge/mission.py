"""A mission: one unit's standing order, which the staff turns into keys."""

from typing import Annotated, ClassVar, Final, final

from mypy_extensions import i64, mypyc_attr

from ...sim.bounds import Tiles, below, none_or_below
from ...sim.fields import Memo, State, copied, twin_of
from ...sim.mechanics.orders import KEYS
from ...sim.numbers import FAR, NONE, Tile
from ...sim.state.objects import NO_TILES, Unit

GO_TO: Final = 0
EXPLORE: Final = 1
SETTLE: Final = 2
IMPROVE: Final = 3
GUARD: Final = 4
RALLY: Final = 5
ASSAULT: Final = 6
FERRY: Final = 7
TRADE: Final = 8
SUBVERT: Final = 9
MISSION_NAMES: Final = (
    "go_to",
    "explore",
    "settle",
    "improve",
    "guard",
    "rally",
    "assault",
    "ferry",
    "trade",
    "subvert",
    "hold",
)
HOLD: Final = 10  # a short pause, which only a choice can order

# What a mission answers when it has no key to press.
STAY: Final = -1  # nothing more for now
DONE: Final = -2  # it is over, or wants thinking about again
IMPOSSIBLE: Final = -3


@final
@mypyc_attr(acyclic=True)
class Mission(State):
    DERIVED: ClassVar[tuple[str, ...]] = ("is_dismissed",)

    def __init__(self, unit: Unit, kind: i64, tile: Tile, key: i64, turn: i64) -> None:
        self.unit = unit
        self.kind: Annotated[i64, below(len(MISSION_NAMES))] = kind
        self.tile = tile  # where it is to happen; NONE for a mission that finds its own places
        self.key: Annotated[i64, none_or_below(KEYS)] = key  # to press there, if not left to the staff; a sweep's step
        self.since = turn
        self.last_key: i64 = NONE
        self.waiting_since: i64 = NONE  # the turn on which it began to wait for others

        # What it was ordered in the knowledge of. If that changes, its unit asks again.
        self.foe: Tile = NONE  # the nearest enemy in sight
        self.foe_steps: i64 = FAR
        self.premise: i64 = 0  # an assault's: the garrison; an explorer's: the cities known; see `guard_premise`

        self.leg: Tile = NONE  # where an explorer or a ferry is making for now
        self.stale_before: i64 = NONE  # a search takes land that was last seen before this turn for unseen
        self.route: Tiles = NO_TILES  # from its end back to its start
        self.place: i64 = 0  # of the next tile on the route
        self.setbacks: i64 = 0
        self.halted_on: i64 = NONE  # the turn on which danger ahead first stopped it

        self.is_charge = False  # an assault that waits for no comrade, no rest and no better moment

        self.ship: Unit | None = None  # on which a land unit has a berth
        self.has_sailed = False  # a ferry that has stopped taking passengers
        self.origin: i64 = NONE  # the land that a ferry takes them from
        self.destination: i64 = NONE  # and the one that it takes them to

        self.is_dismissed = False

    @classmethod
    def stand_in(cls) -> "Mission":
        return Mission(Unit.stand_in(), HOLD, NONE, NONE, 0)

    def derive(self) -> None:
        self.is_dismissed = False

    def clone(self, memo: Memo) -> "Mission":
        twin = Mission(twin_of(self.unit, memo), self.kind, self.tile, self.key, self.since)
        twin.last_key, twin.waiting_since, twin.foe = self.last_key, self.waiting_since, self.foe
        twin.foe_steps, twin.premise, twin.leg = self.foe_steps, self.premise, self.leg
        twin.stale_before, twin.place, twin.setbacks = self.stale_before, self.place, self.setbacks
        twin.halted_on, twin.is_charge, twin.has_sailed = self.halted_on, self.is_charge, self.has_sailed
        twin.origin, twin.destination = self.origin, self.destination
        twin.route, twin.ship = self.route[:], copied(self.ship, memo)
        return twin

    def forget_route(self) -> None:
        self.route = NO_TILES
