"""Crossing water. A land unit books a berth on a ship, and the ship's ferry mission serves those who have booked."""

from typing import Final

from mypy_extensions import i64

from ...sim.fog.view import View
from ...sim.map.passability import walkable
from ...sim.map.regions import NO_REGION
from ...sim.mechanics.movement import CAPTURE, TRAVEL
from ...sim.mechanics.orders import SENTRY
from ...sim.numbers import FAR, NONE, Tile
from ...sim.rules.records import FIRST_BUILDING, LAND
from ...sim.state.objects import ON_SENTRY, Unit
from ..knowledge.danger import risk_at
from ..knowledge.mission import DONE, FERRY, GO_TO, HOLD, IMPOSSIBLE, STAY, Mission
from ..knowledge.notes import Staff
from .sailing import make_for_land, sail
from .walking import MOST_SETBACKS, step_key, walk

LONGEST_WAIT_FOR_A_SHIP: Final = 12
LONGEST_LOADING: Final = 5  # turns after the first passenger has boarded
LONGEST_IDLING: Final = 4  # of a ferry that nobody books
FARTHEST_FROM_THE_QUAY: Final = 6  # for those who join a ship that somebody else has called


def is_afloat(view: View, unit: Unit) -> bool:
    return unit.kind.domain == LAND and not walkable(view.intel.passability[unit.tile])


def has_shipping(view: View) -> bool:
    """Whether the seat has a transport, or is building one."""
    if any(unit.kind.cargo > 0 for unit in view.me.units):
        return True
    return any(city.item < FIRST_BUILDING and view.rules.units[city.item].cargo > 0 for city in view.me.cities)


# The passenger.


def cross(staff: Staff, mission: Mission, goal: Tile) -> i64:
    view = staff.view
    unit = mission.unit
    if is_afloat(view, unit):
        return _ride(staff, mission, goal)
    ferry = _ferry_of(staff, mission)
    if ferry is None or (ferry.has_sailed and ferry.unit.tile != unit.tile):
        ferry = _book(staff, mission, goal)
    if ferry is None:
        return _wait_in_port(staff, mission)
    mission.waiting_since = NONE
    quay = ferry.leg
    if ferry.unit.tile == unit.tile and (ferry.has_sailed or unit.tile == quay):
        return STAY if unit.activity == ON_SENTRY else SENTRY
    if view.grid.steps(unit.tile, quay) == 1 and not walkable(view.intel.passability[quay]):
        is_ready = ferry.unit.tile == quay and view.judge_step(unit, quay) == TRAVEL
        return step_key(view, unit, quay) if is_ready else STAY
    return STAY if unit.tile == quay else walk(staff, mission, quay, True)


def _ferry_of(staff: Staff, mission: Mission) -> Mission | None:
    ship = mission.ship
    ferry = None if ship is None or not ship.alive else staff.mission_of(ship)
    return ferry if ferry is not None and ferry.kind == FERRY else None


def _is_free(staff: Staff, ship: Unit) -> bool:
    mission = staff.mission_of(ship)
    return mission is None or mission.kind == HOLD or (mission.kind == FERRY and mission.leg == NONE)


def _bookings(staff: Staff, ship: Unit) -> list[Mission]:
    return [mission for mission in staff.notes.roster if mission.ship is ship and mission.unit.alive]


def _book(staff: Staff, mission: Mission, goal: Tile) -> Mission | None:
    """On a ship that is loading nearby for the same land, or else on the nearest that has nothing to do."""
    view = staff.view
    unit = mission.unit
    mission.ship = None
    free: list[tuple[int, int]] = []
    for place, ship in enumerate(staff.me.units):
        if ship.kind.cargo == 0:
            continue
        ferry = staff.mission_of(ship)
        if _is_free(staff, ship):
            free.append((view.grid.steps(unit.tile, ship.tile), place))
        elif ferry is not None and ferry.kind == FERRY and _can_join(staff, ferry, unit, goal):
            mission.ship = ship
            return ferry
    for _, place in sorted(free):
        ship = staff.me.units[place]
        quay = _find_quay(staff, ship, unit, goal)
        if quay != NONE:
            ferry = staff.assign(ship, FERRY, NONE, NONE)
            ferry.leg = quay
            ferry.origin = view.land(unit.tile)
            ferry.destination = view.land(goal)
            mission.ship = ship
            return ferry
    return None


def _can_join(staff: Staff, ferry: Mission, unit: Unit, goal: Tile) -> bool:
    view = staff.view
    if ferry.has_sailed or ferry.origin != view.land(unit.tile) or ferry.destination != view.land(goal):
        return False
    is_near = view.grid.steps(unit.tile, ferry.leg) <= FARTHEST_FROM_THE_QUAY * unit.kind.moves
    return is_near and len(_bookings(staff, ferry.unit)) < ferry.unit.kind.cargo


def _find_quay(staff: Staff, ship: Unit, unit: Unit, goal: Tile) -> Tile:
    """Where the two can meet soonest, with the goal in mind. NONE if the ship cannot serve both shores."""
    view = staff.view
    flood = staff.flood()
    best: Tile = NONE
    least: i64 = FAR
    can_deliver = not view.has_seen(goal)
    flood.begin(ship.kind, ship.tile, True)
    while (tile := flood.next(view)) != NONE:
        sailing = 6 * flood.steps[tile] // ship.kind.moves  # in sixths of a turn
        if can_deliver and sailing >= least:
            break
        if not view.is_shore(tile):
            continue
        can_deliver = can_deliver or _beach(staff, tile, view.land(goal), goal) != NONE
        walking = 6 * view.grid.steps(unit.tile, tile) // unit.kind.moves
        cost = max(sailing, walking) + 4 * view.grid.steps(tile, goal) // ship.kind.moves
        if cost < least and _beach(staff, tile, view.land(unit.tile), unit.tile) != NONE:
            if tile == ship.tile or view.intel.has_city[tile] or not view.holds(tile):
                best, least = tile, cost
    return best if can_deliver else NONE


def _wait_in_port(staff: Staff, mission: Mission) -> i64:
    view = staff.view
    unit = mission.unit
    if mission.waiting_since == NONE:
        mission.waiting_since = staff.turn
    if not has_shipping(view):
        return IMPOSSIBLE
    if staff.turn - mission.waiting_since > LONGEST_WAIT_FOR_A_SHIP:
        return DONE
    port: Tile = NONE
    least: i64 = FAR
    for city in staff.me.cities:
        if view.is_shore(city.tile) and view.land(city.tile) == view.land(unit.tile):
            cost = 2 * view.grid.steps(unit.tile, city.tile) + view.grid.steps(city.tile, mission.tile)
            if cost < least:
                port, least = city.tile, cost
    return STAY if port == NONE or port == unit.tile else walk(staff, mission, port, True)


def _ride(staff: Staff, mission: Mission, goal: Tile) -> i64:
    """Whichever ship it is on is its ship, for a ship takes whoever is aboard."""
    view = staff.view
    unit = mission.unit
    ship = mission.ship
    if ship is None or ship.tile != unit.tile or not ship.alive:
        ship = mission.ship = next(other for other in view.stack_of(unit) if other.kind.cargo > 0)
    if _is_free(staff, ship):
        staff.assign(ship, FERRY, NONE, NONE).has_sailed = True
    ferry = _ferry_of(staff, mission)
    if ferry is not None and (not ferry.has_sailed or ferry.leg != ship.tile):
        return STAY if unit.activity == ON_SENTRY else SENTRY
    land = view.land(goal) if view.has_seen(goal) or ferry is None else ferry.destination
    beach = _beach(staff, unit.tile, land, goal)
    if beach == NONE or not (view.judge_step(unit, beach) == TRAVEL or view.judge_step(unit, beach) == CAPTURE):
        return STAY
    mission.ship = None
    mission.waiting_since = NONE
    return step_key(view, unit, beach)


def _beach(staff: Staff, berth: Tile, land: i64, goal: Tile) -> Tile:
    """The best free tile of this land at or beside a ship's tile, or NONE."""
    view = staff.view
    if land == NO_REGION:
        return NONE
    if view.land(berth) != NO_REGION:
        return berth if view.land(berth) == land else NONE
    best: Tile = NONE
    least: i64 = FAR
    for direction in range(i64(8)):
        tile = view.grid.step(berth, direction)
        if view.land(tile) == land and (view.holds(tile) or not (view.intel.has_city[tile] or view.units_on(tile))):
            cover = view.rules.terrain[i64(view.intel.terrain[tile])].defence
            cost = 20 * view.grid.steps(tile, goal) + risk_at(staff, tile, 4 * cover) // 2 - cover
            if cost < least:
                best, least = tile, cost
    return best


# The ship.


def passengers_of(staff: Staff, ship: Unit) -> list[Unit]:
    """Those that would sail with it."""
    view = staff.view
    aboard = [unit for unit in view.stack_of(ship) if unit.kind.domain == LAND and _is_stowed(view, unit)]
    return [unit for unit in aboard if unit.owner == view.seat][: ship.kind.cargo]


def goal_ashore(staff: Staff, passenger: Unit) -> Tile:
    """Where its own mission would take it, if that is over the water; or NONE."""
    view = staff.view
    mission = staff.mission_of(passenger)
    if mission is None or mission.tile == NONE or mission.kind == HOLD:
        return NONE
    return NONE if view.has_seen(mission.tile) and view.is_same_land(passenger.tile, mission.tile) else mission.tile


def set_sail(staff: Staff, ship: Unit, goal: Tile) -> Mission:
    """Passengers that are bound for the same land keep their missions."""
    view = staff.view
    for unit in passengers_of(staff, ship):
        mission = staff.mission_of(unit)
        bound = goal_ashore(staff, unit)
        if mission is None or bound == NONE or view.land(bound) != view.land(goal):
            mission = staff.assign(unit, GO_TO, goal, NONE)
        mission.ship = ship
    voyage = staff.assign(ship, FERRY, NONE, NONE)
    voyage.has_sailed = True
    voyage.origin = view.land(ship.tile)
    voyage.destination = view.land(goal)
    return voyage


def ferry(staff: Staff, mission: Mission) -> i64:
    """Load at the quay, sail to the landing, and lie there until all are ashore. `leg` is the one, then the other."""
    view = staff.view
    ship = mission.unit
    booked = _bookings(staff, ship)
    aboard = [each for each in booked if each.unit.tile == ship.tile and _is_stowed(view, each.unit)]
    if not mission.has_sailed:
        if not booked:
            is_idle = mission.leg == NONE and staff.turn - mission.since < LONGEST_IDLING
            return make_for_land(view, ship, STAY if is_idle else DONE)
        if not aboard or not _is_loaded(staff, mission, len(booked), len(aboard)):
            return STAY if ship.tile == mission.leg else sail(staff, mission, mission.leg)
        mission.has_sailed = True
        mission.leg = NONE
    if not aboard:
        return make_for_land(view, ship, DONE)
    goal = aboard[0].tile
    if mission.leg == NONE or (mission.waiting_since != staff.turn and not _is_landing(staff, mission, goal)):
        mission.waiting_since = staff.turn  # so that it looks for a landing once a turn
        mission.leg = _find_landing(staff, mission, goal)
        mission.setbacks += i64(mission.leg == ship.tile)
    key: i64 = IMPOSSIBLE
    if mission.leg != NONE and mission.setbacks <= MOST_SETBACKS:
        key = make_for_land(view, ship, STAY) if ship.tile == mission.leg else sail(staff, mission, mission.leg)
    if key == IMPOSSIBLE and mission.leg != NONE and mission.setbacks < MOST_SETBACKS:
        mission.leg = NONE  # what it took for open water was not, so it looks for another landing
        mission.setbacks += 1
        return make_for_land(view, ship, STAY)
    if key == IMPOSSIBLE:
        staff.shun(goal)
        for each in aboard:
            staff.dismiss(each.unit)
            staff.controls.call(each.unit)
    return key


def _is_stowed(view: View, unit: Unit) -> bool:
    return unit.activity == ON_SENTRY or is_afloat(view, unit)


def _is_loaded(staff: Staff, mission: Mission, booked: i64, aboard: i64) -> bool:
    """It waits a turn for more to book, and a few for those who have."""
    if mission.waiting_since == NONE:
        mission.waiting_since = staff.turn
    waited = staff.turn - mission.waiting_since
    return aboard >= mission.unit.kind.cargo or waited > (0 if aboard == booked else LONGEST_LOADING)


def _is_landing(staff: Staff, mission: Mission, goal: Tile) -> bool:
    return _beach(staff, mission.leg, staff.view.land(goal), goal) != NONE


def _find_landing(staff: Staff, mission: Mission, goal: Tile) -> Tile:
    """From which the goal is reached soonest, by known waters if possible."""
    landing = _nearest_landing(staff, mission, goal, False) if staff.view.has_seen(goal) else NONE
    return landing if landing != NONE else _nearest_landing(staff, mission, goal, True)


def _nearest_landing(staff: Staff, mission: Mission, goal: Tile, hopeful: bool) -> Tile:
    view = staff.view
    ship = mission.unit
    flood = staff.flood()
    best: Tile = NONE
    least: i64 = FAR
    flood.begin(ship.kind, ship.tile, hopeful)
    while (tile := flood.next(view)) != NONE:
        sailing = 6 * flood.steps[tile] // ship.kind.moves
        if sailing >= least:
            break
        cost = sailing + 5 * view.grid.steps(tile, goal)
        land = view.land(goal) if view.has_seen(goal) else _new_land_beside(view, tile, mission.origin)
        if cost < least and (not view.has_seen(tile) or _beach(staff, tile, land, goal) != NONE):
            best, least = tile, cost
            mission.destination = land
    return best


def _new_land_beside(view: View, berth: Tile, origin: i64) -> i64:
    """For a goal that nobody has seen, any land but the one that was left will do."""
    for direction in range(i64(8)):
        land = view.land(view.grid.step(berth, direction))
        if land != NO_REGION and land != origin:
            return land
    return NO_REGION
