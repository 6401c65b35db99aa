"""What the staff remembers from one order to the next, and the staff itself."""

from typing import Annotated, ClassVar, Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from ...sim.bounds import COUNT, Always, Count, Id, Length, Tiles, below, none_or_below
from ...sim.fields import Record, State
from ...sim.fog.controls import Controls
from ...sim.fog.view import View
from ...sim.numbers import NONE, Tile
from ...sim.state.intel import Sighting
from ...sim.state.objects import Unit
from ...sim.tally import Tally
from .flood import Flood, flood_for
from .foreigners import Foreigners
from .mission import MISSION_NAMES, Mission

SHUN_TURNS: Final = 10
EVERYBODY: Final = -1  # as bits


@final
@mypyc_attr(acyclic=True)
class Land(State):
    """What the last survey found on one stretch of land."""

    def __init__(self) -> None:
        self.frontier: i64 = 0  # inland tiles beside unseen ones
        self.sites: i64 = 0
        self.stale: i64 = 0  # tiles on which a city could have been founded since they were last seen
        self.unwatched: Tile = NONE  # of those and the frontier, the one that was seen longest ago

    @classmethod
    def stand_in(cls) -> "Land":
        return Land()


@final
class Sea(Record):
    """Water that the seat's ships are known to be able to cross."""

    DERIVED: ClassVar[tuple[str, ...]] = ("_is_shore",)

    def __init__(self, harbours: list[i64], shores: list[i64], has_frontier: bool) -> None:
        self.harbours: list[Always[Tile]] = harbours  # the tiles of its own ports and ships on it
        self.shores: list[Annotated[i64, below("plane")]] = shores  # the lands that it touches
        self.has_frontier = has_frontier
        self._is_shore = _marked(shores)

    @classmethod
    def stand_in(cls) -> "Sea":
        return Sea([], [], False)

    def derive(self) -> None:
        self._is_shore = _marked(self.shores)

    def touches(self, land: i64) -> bool:
        return self._is_shore.get(land) != 0


def _marked(lands: list[i64]) -> Tally:
    marks = Tally()
    for land in lands:
        marks.add(land, 1)
    return marks


@final
class Notes(State):
    DERIVED: ClassVar[tuple[str, ...]] = ("roster", "sent", "shunned_until", "steps_to_rivals")

    def __init__(self) -> None:
        self.missions: dict[Id, Mission] = {}  # by the unit's serial
        # By tile, the turn until which it is not offered, since a mission failed.
        self.shunned: Annotated[dict[Annotated[int, none_or_below("tiles")], int], COUNT] = {}

        # The enemy, as of the intel's report of this number.
        self.reports: i64 = NONE
        self.foes: list[Always[Tile]] = []  # the tiles of stacks in sight and in the open
        self.menaces: list[Sighting] = []  # armed units seen lately
        self.rival_cities: Tiles = vec[i64]()  # the tiles of those that are not allies'
        self.threatened: list[Always[Tile]] = []  # the tiles of own cities that were so last turn

        # What has been asked about already, and is no longer news.
        self.unguarded: list[Always[Tile]] = []  # own cities that were empty last turn
        self.wars: i64 = EVERYBODY  # a bit for each rival that it may attack
        self.launches: i64 = 0  # and for each whose ship is in flight
        self.asked_on: Annotated[dict[int, int], COUNT] = {}  # by its tile, the turn on which a city last asked
        self.declined: list[Count] = []  # what was for sale when the gold was last kept; see `is_worth_asking_to_buy`
        self.declined_on: i64 = 0

        # The last survey.
        self.surveyed_on: i64 = NONE
        self.lands: dict[Id, Land] = {}
        self.seas: list[Sea] = []
        self.sites: Tiles = vec[i64]()  # tiles
        self.site_worths: Annotated[vec[i64], Length(lambda it: len(it.sites))] = vec[i64]()
        self.ground_worth = vec[i64]()  # see `sites.py`

        # This turn.
        self.settled: i64 = 0  # a bit for each matter of state that has been decided
        self.pages: Annotated[dict[int, int], COUNT] = {}  # by subject, which page of a long list of choices is open

        self.roster: list[Mission] = []  # the missions, in their order
        self.sent = Tally()  # how many have each kind of mission to each tile
        self.shunned_until = Tally()  # the same as `shunned`, and sooner read
        self.steps_to_rivals = Tally()  # see `danger.py`

    @classmethod
    def stand_in(cls) -> "Notes":
        return Notes()

    def derive(self) -> None:
        self.roster = list(self.missions.values())
        self.sent, self.shunned_until, self.steps_to_rivals = Tally(), Tally(), Tally()
        for mission in self.roster:
            self.sent.add(_errand(mission.kind, mission.tile), 1)
        for tile, turn in self.shunned.items():
            self.shunned_until.add(tile, turn)

    def forget_old_failures(self, turn: i64) -> None:
        for tile in [tile for tile, until in self.shunned.items() if until <= turn]:
            self.shunned_until.add(tile, -self.shunned.pop(tile))


@final
@mypyc_attr(acyclic=True)
class Staff:
    """The view, the controls and the notes of one seat, brought together for a turn."""

    def __init__(self, view: View, notes: Notes) -> None:
        self.view = view
        self.controls = Controls(view)
        self.notes = notes
        self.me = view.me
        self.grid = view.grid
        self.intel = view.intel
        self.rules = view.rules
        self.turn = view.turn()
        self._foreigners: Foreigners | None = None

    def flood(self) -> Flood:
        return flood_for(self.grid)

    def foreigners(self) -> Foreigners:
        kept = self._foreigners
        if kept is None or kept.seen is not self.intel.units_seen():
            kept = self._foreigners = Foreigners(self.view)
        return kept

    def mission_of(self, unit: Unit) -> Mission | None:
        return self.notes.missions.get(unit.serial)

    def assign(self, unit: Unit, kind: i64, tile: Tile, key: i64) -> Mission:
        self.dismiss(unit)
        mission = Mission(unit, kind, tile, key, self.turn)
        self.notes.missions[unit.serial] = mission
        self.notes.roster.append(mission)
        self.notes.sent.add(_errand(kind, tile), 1)
        return mission

    def dismiss(self, unit: Unit) -> None:
        mission = self.mission_of(unit)
        if mission is not None:
            notes = self.notes
            mission.is_dismissed = True
            del notes.missions[unit.serial]
            notes.sent.add(_errand(mission.kind, mission.tile), -1)
            place: i64 = len(notes.roster) - 1  # those that last long gather at the front
            while notes.roster[place] is not mission:
                place -= 1
            notes.roster.pop(place)

    def sent(self, kind: i64, tile: Tile) -> i64:
        return self.notes.sent.get(_errand(kind, tile))

    def shun(self, tile: Tile) -> None:
        self.notes.shunned[tile] = self.turn + SHUN_TURNS
        self.notes.shunned_until.add(tile, self.turn + SHUN_TURNS - self.notes.shunned_until.get(tile))

    def shuns(self, tile: Tile) -> bool:
        return self.notes.shunned_until.get(tile) > self.turn


def _errand(kind: i64, tile: Tile) -> i64:
    return tile * len(MISSION_NAMES) + kind
