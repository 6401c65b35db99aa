"""Units and cities."""

from typing import Annotated, ClassVar, Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from ..bounds import NUMBER, Always, Count, Few, Tiles, below, between, none_or_below
from ..fields import Memo, State
from ..map.grid import DIRECTIONS
from ..numbers import NONE, SeatNumber, Tile, has_bit
from ..rules.records import BUILDINGS, ITEMS, UnitType
from ..rules.rows import MILITIA
from ..rules.stand_ins import NO_TYPE

# What a unit is doing. In all but the first it rests, and is not asked for orders.
AWAKE: Final = 0
FORTIFYING: Final = 1
FORTIFIED: Final = 2
ON_SENTRY: Final = 3
WORKING: Final = 4
TRAVELLING: Final = 5

NO_TILES: Final = vec[i64]()


@final
@mypyc_attr(acyclic=True)
class Errand(State):
    """A script's private note on one unit. No rule reads it, and the checksum leaves it out."""

    FIXED: ClassVar[tuple[str, ...]] = ("route",)

    def __init__(self) -> None:
        self.destination: Tile = NONE
        self.route: Tiles = NO_TILES  # from the destination back to the start
        self.place: i64 = 0  # where on the route the unit stood when last asked
        self.heading: Annotated[i64, none_or_below(len(DIRECTIONS))] = NONE  # the direction of its last step
        self.wake = False  # the script means to wake it at the roll call
        self.disband = False
        self.site: Tile = NONE  # where Settlers mean to found, or a transport to land
        self.next_search: i64 = 0  # a turn; see `may_search`

    @classmethod
    def stand_in(cls) -> "Errand":
        return Errand()

    def take_over(self, other: "Errand") -> None:
        self.destination, self.route, self.place = other.destination, other.route, other.place
        self.heading, self.wake, self.disband, self.site = other.heading, other.wake, other.disband, other.site
        self.next_search = other.next_search

    def forget_route(self) -> None:
        self.route = NO_TILES

    def may_search(self, turn: i64) -> bool:
        """A search of the map that found nothing is not worth repeating at once."""
        if turn < self.next_search:
            return False
        self.next_search = turn + 4
        return True


@final
@mypyc_attr(acyclic=True)
class Unit(State):
    UNHASHED: ClassVar[tuple[str, ...]] = ("errand",)

    def __init__(self, number: i64, kind: UnitType, owner: SeatNumber, tile: Tile, home: i64) -> None:
        self.id: Count = number
        self.serial: Count = 0  # among its owner's units. Unlike `id`, it does not tell how many the others make
        self.kind = kind
        self.owner = owner  # always its team's owner
        self.team = owner  # a player's default team has the player's number
        self.tile: Always[Tile] = tile
        self.home: Annotated[i64, none_or_below("cities")] = home  # the id of the city that supports it, or NONE
        self.alive = True
        self.veteran = False
        self.moves: Few = 0  # left this turn, in thirds
        self.fuel = kind.fuel  # turns that an aircraft can still stay up
        self.activity: Annotated[i64, between(0, TRAVELLING)] = AWAKE
        self.called = False  # to be asked this turn, though resting
        self.sighted = False  # by a foreigner, since its last step
        self.job: i64 = NONE  # the feature that Settlers are making
        self.work_done: i64 = 0  # turns spent on it
        self.goal: Tile = NONE  # of a go-to order
        self.errand = Errand()

    @classmethod
    def stand_in(cls) -> "Unit":
        return Unit(0, NO_TYPE, 0, 0, NONE)

    def clone(self, memo: Memo) -> "Unit":
        twin = Unit(self.id, self.kind, self.owner, self.tile, self.home)
        twin.serial, twin.team, twin.alive, twin.veteran = self.serial, self.team, self.alive, self.veteran
        twin.moves, twin.fuel, twin.activity, twin.called = self.moves, self.fuel, self.activity, self.called
        twin.sighted, twin.job, twin.work_done, twin.goal = self.sighted, self.job, self.work_done, self.goal
        twin.errand.take_over(self.errand)
        return twin

    def is_dug_in(self) -> bool:
        return self.activity == FORTIFYING or self.activity == FORTIFIED


@final
@mypyc_attr(acyclic=True)
class City(State):
    FIXED: ClassVar[tuple[str, ...]] = ("routes", "worked")

    def __init__(self, number: i64, owner: SeatNumber, tile: Tile) -> None:
        self.id = number
        self.owner = owner  # NONE once destroyed
        self.team = owner  # its owner's default team, unless a game file names another
        self.tile: Always[Tile] = tile
        self.size: Few = 1
        self.food_store: i64 = 0
        self.shield_store: i64 = 0
        self.item: Annotated[i64, below(ITEMS)] = MILITIA  # what it is making
        self.buildings: Annotated[i64, below(1 << BUILDINGS)] = 0  # a bit for each
        self.routes: Tiles = NO_TILES  # the tiles of its trading partners
        self.worked: Tiles = NO_TILES  # best first, so entertainers come off the end
        self.entertainers: Few = 0
        self.needs_placing = True  # its citizens are to choose their tiles again
        self.needs_orders = True  # its owner is to be asked what it makes
        self.rioting = False
        self.celebrating = False
        self.robbed = False  # of an advance, which happens once to a city
        self.attacked_on: i64 = -100
        self.bought_on: i64 = NONE  # a turn
        self.paid_on: i64 = NONE  # likewise, but only while the shields that gold bought are in its store
        # That turn, for each building that was bought.
        self.purchases: Annotated[dict[Annotated[int, below(BUILDINGS)], int], NUMBER] = {}
        self.newcomers = vec[i64]()  # the turns on which citizens came who may not score yet

        # The accounts of its last turn.
        self.supported: i64 = 0  # units whose home it is
        self.settlers: i64 = 0  # of those, the ones that eat
        self.abroad: i64 = 0  # and the troops that are away
        self.food: i64 = 0  # surplus
        self.shields: i64 = 0  # before support
        self.support: i64 = 0  # shields that its units cost
        self.base_trade: i64 = 0  # without its routes
        self.trade: i64 = 0
        self.corruption: i64 = 0
        self.happy: i64 = 0
        self.unhappy: i64 = 0

    @classmethod
    def stand_in(cls) -> "City":
        return City(0, 0, 0)

    def clone(self, memo: Memo) -> "City":
        twin = City(self.id, self.owner, self.tile)
        twin.team, twin.size, twin.food_store = self.team, self.size, self.food_store
        twin.shield_store, twin.item, twin.buildings = self.shield_store, self.item, self.buildings
        twin.routes, twin.worked, twin.entertainers = self.routes, self.worked, self.entertainers
        twin.needs_placing, twin.needs_orders, twin.rioting = self.needs_placing, self.needs_orders, self.rioting
        twin.celebrating, twin.robbed, twin.attacked_on = self.celebrating, self.robbed, self.attacked_on
        twin.bought_on, twin.paid_on, twin.supported = self.bought_on, self.paid_on, self.supported
        twin.settlers, twin.abroad, twin.food, twin.shields = self.settlers, self.abroad, self.food, self.shields
        twin.support, twin.base_trade, twin.trade = self.support, self.base_trade, self.trade
        twin.corruption, twin.happy, twin.unhappy = self.corruption, self.happy, self.unhappy
        if self.purchases:
            twin.purchases = self.purchases.copy()
        twin.newcomers = self.newcomers[:]
        return twin

    def has(self, building: i64) -> bool:
        return has_bit(self.buildings, building)
