"""Units and cities."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from ..numbers import NONE, has_bit
from ..rules.records import UnitType
from ..rules.rows import MILITIA

# What a unit is doing. In all but the first it rests, and is not asked for orders.
AWAKE: Final = 0
FORTIFYING: Final = 1
FORTIFIED: Final = 2
ON_SENTRY: Final = 3
WORKING: Final = 4
TRAVELLING: Final = 5

NO_TILES: Final = vec[i64]()


@final
@mypyc_attr(serializable=True, acyclic=True)
class Errand:
    """A script's private note on one unit. No rule reads it, and the checksum leaves it out."""

    def __init__(self) -> None:
        self.destination: i64 = NONE
        self.route = NO_TILES  # replaced, never edited, so copies share it
        self.place: i64 = 0  # where on the route the unit stood when last asked
        self.heading: i64 = NONE
        self.wake = False
        self.disband = False
        self.site: i64 = NONE  # where Settlers mean to found, or a transport to land
        self.next_search: i64 = 0

    def forget_route(self) -> None:
        self.route = NO_TILES

    def may_search(self, turn: i64) -> bool:
        """A search of the map that found nothing is not worth repeating at once."""
        if turn < self.next_search:
            return False
        self.next_search = turn + 4
        return True

    def copy(self) -> "Errand":
        twin = Errand()
        twin.destination = self.destination
        twin.route = self.route
        twin.place = self.place
        twin.heading = self.heading
        twin.wake = self.wake
        twin.disband = self.disband
        twin.site = self.site
        twin.next_search = self.next_search
        return twin


@final
@mypyc_attr(serializable=True, acyclic=True)
class Unit:
    def __init__(self, number: i64, kind: UnitType, owner: i64, tile: i64, home: i64) -> None:
        self.id = number
        self.kind = kind
        self.owner = owner  # always its team's owner
        self.team = owner  # a player's default team has the player's number
        self.tile = tile
        self.home = home
        self.alive = True
        self.veteran = False
        self.moves: i64 = 0
        self.fuel = kind.fuel
        self.activity: i64 = AWAKE
        self.called = False  # to be asked this turn, though resting
        self.sighted = False  # by a foreigner, since its last step
        self.job: i64 = NONE
        self.work_done: i64 = 0
        self.goal: i64 = NONE  # of a go-to order
        self.errand = Errand()

    def is_dug_in(self) -> bool:
        return self.activity == FORTIFYING or self.activity == FORTIFIED

    def copy(self) -> "Unit":
        twin = Unit.__new__(Unit)
        twin.id = self.id
        twin.kind = self.kind
        twin.owner = self.owner
        twin.team = self.team
        twin.tile = self.tile
        twin.home = self.home
        twin.alive = self.alive
        twin.veteran = self.veteran
        twin.moves = self.moves
        twin.fuel = self.fuel
        twin.activity = self.activity
        twin.called = self.called
        twin.sighted = self.sighted
        twin.job = self.job
        twin.work_done = self.work_done
        twin.goal = self.goal
        twin.errand = self.errand.copy()
        return twin


@final
@mypyc_attr(serializable=True, acyclic=True)
class City:
    """A city stays in its owner's default team."""

    def __init__(self, number: i64, owner: i64, tile: i64) -> None:
        self.id = number
        self.owner = owner  # NONE once destroyed
        self.tile = tile
        self.size: i64 = 1
        self.food_store: i64 = 0
        self.shield_store: i64 = 0
        self.item: i64 = MILITIA
        self.buildings: i64 = 0  # a bit for each
        self.routes = NO_TILES  # the tiles of its trading partners; replaced, never edited
        self.worked = NO_TILES  # best first, so entertainers come off the end; replaced, never edited
        self.entertainers: i64 = 0
        self.needs_placing = True
        self.needs_orders = True
        self.rioting = False
        self.celebrating = False
        self.robbed = False
        self.attacked_on: i64 = -100

        # The accounts of its last turn.
        self.supported: i64 = 0
        self.settlers: i64 = 0
        self.abroad: i64 = 0
        self.food: i64 = 0  # surplus
        self.shields: i64 = 0  # before support
        self.support: i64 = 0
        self.base_trade: i64 = 0
        self.trade: i64 = 0
        self.corruption: i64 = 0
        self.happy: i64 = 0
        self.unhappy: i64 = 0

    def has(self, building: i64) -> bool:
        return has_bit(self.buildings, building)

    def copy(self) -> "City":
        twin = City(self.id, self.owner, self.tile)
        twin.size = self.size
        twin.food_store = self.food_store
        twin.shield_store = self.shield_store
        twin.item = self.item
        twin.buildings = self.buildings
        twin.routes = self.routes
        twin.worked = self.worked
        twin.entertainers = self.entertainers
        twin.needs_placing = self.needs_placing
        twin.needs_orders = self.needs_orders
        twin.rioting = self.rioting
        twin.celebrating = self.celebrating
        twin.robbed = self.robbed
        twin.attacked_on = self.attacked_on
        twin.supported = self.supported
        twin.settlers = self.settlers
        twin.abroad = self.abroad
        twin.food = self.food
        twin.shields = self.shields
        twin.support = self.support
        twin.base_trade = self.base_trade
        twin.trade = self.trade
        twin.corruption = self.corruption
        twin.happy = self.happy
        twin.unhappy = self.unhappy
        return twin
