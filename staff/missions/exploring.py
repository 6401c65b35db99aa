"""Exploring: anywhere, in one direction (a sweep), or also over land that was seen long ago (a search)."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from ...sim.fog.view import View
from ...sim.map.grid import DX, DY
from ...sim.map.regions import NO_REGION
from ...sim.map.world import HUT
from ...sim.mechanics.orders import STEP
from ...sim.numbers import FAR, NONE, Tile, filled
from ...sim.rules.records import LAND
from ...sim.state.objects import Unit
from ..knowledge.mission import DONE, EXPLORE, IMPOSSIBLE, STAY, Mission
from ..knowledge.notes import Staff
from ..knowledge.survey import may_hide_a_city, unseen_beside
from ..routes.sailing import make_for_land
from ..routes.travel import travel
from ..routes.walking import fears_huts

LOOKING_FURTHER: Final = 4  # turns beyond the nearest unexplored tile, in case a better one lies there
WORTH_A_LOOK: Final = 6
LONGEST_VOYAGE: Final = 16  # after which an exploring transport asks whether it is needed
SWEEP_TURNS: Final = 4


def explore(staff: Staff, mission: Mission) -> i64:
    """From one lookout to the next, until none is left that it can get to."""
    view = staff.view
    unit = mission.unit
    if unit.kind.cargo > 0 and staff.turn - mission.since >= LONGEST_VOYAGE:
        return make_for_land(view, unit, DONE)
    is_search, is_sweep = mission.stale_before != NONE, mission.key != NONE
    if (is_search or is_sweep) and len(staff.intel.cities) > mission.premise:
        return make_for_land(view, unit, DONE)  # it has found a city, or somebody has
    if is_sweep and staff.turn - mission.since >= SWEEP_TURNS:
        return make_for_land(view, unit, DONE)
    if is_search and mission.tile != NONE and view.land(mission.tile) != view.land(unit.tile):
        return travel(staff, mission, mission.tile)
    if is_sweep and mission.last_key == NONE:
        mission.leg = mission.tile
    if mission.tile != NONE and not view.has_seen(mission.tile) and mission.setbacks == 0:
        key = travel(staff, mission, mission.tile)
        if key != IMPOSSIBLE:
            return key
        mission.setbacks = 1
    if unit.kind.hugs_coast and not view.is_shore(unit.tile):
        is_crossing = mission.leg != NONE and view.is_shore(mission.leg)
        return travel(staff, mission, mission.leg) if is_crossing else make_for_land(view, unit, STAY)
    if mission.leg == NONE or mission.leg == unit.tile or _prospect(view, unit, mission.leg, mission.stale_before) == 0:
        mission.leg = _next_lookout(staff, mission)
        mission.setbacks = min(mission.setbacks, 1)
    if mission.leg == NONE:
        land = staff.notes.lands.get(view.land(unit.tile))
        if land is not None and unit.kind.domain == LAND and not is_sweep:
            land.frontier = 0
            land.stale = 0 if is_search else land.stale
        return DONE
    key = travel(staff, mission, mission.leg)
    if key == IMPOSSIBLE:
        staff.shun(mission.leg)
    return key


def _prospect(view: View, unit: Unit, tile: Tile, stale_before: i64) -> i64:
    """What there is to find from a tile. Beyond a shore a land unit will see mostly water."""
    if unit.kind.domain != LAND:
        return unseen_beside(view, tile) * (_pull_of_the_shore(view, tile) if view.is_shore(tile) else 2)
    if view.intel.features[tile] & HUT:
        return 0 if fears_huts(view) else 20
    prospect = unseen_beside(view, tile) * (1 if view.is_shore(tile) else 3)
    for direction in range(i64(0 if stale_before == NONE else 8)):
        prospect += 3 * i64(may_hide_a_city(view, view.grid.step(tile, direction), stale_before))
    return prospect


def _pull_of_the_shore(view: View, tile: Tile) -> i64:
    """A ship is after new land, and has seen enough of its own."""
    land: i64 = NO_REGION
    for direction in range(i64(8)):
        land = land or view.land(view.grid.step(tile, direction))
    return 1 if land == view.land(view.me.start) else 8


def _next_lookout(staff: Staff, mission: Mission) -> Tile:
    """Explorers keep apart from each other, and lean away from home and from the edge of the world."""
    view = staff.view
    unit = mission.unit
    direction = mission.key - STEP if STEP <= mission.key < STEP + 8 else NONE
    others = vec[i64]([each.leg for each in staff.notes.roster if each.kind == EXPLORE and each.unit is not unit])
    flood = staff.flood()
    best: Tile = NONE
    most: i64 = -FAR
    furthest: i64 = FAR
    flood.begin(unit.kind, unit.tile, False)
    while (tile := flood.next(view)) != NONE and flood.steps[tile] <= furthest:
        prospect = _prospect(view, unit, tile, mission.stale_before)
        if prospect == 0 or tile == unit.tile or staff.shuns(tile) or not flood.is_safe_lookout(unit.kind, tile):
            continue
        if direction != NONE and not _lies_towards(view, unit.tile, tile, direction):
            continue
        if prospect >= WORTH_A_LOOK:
            furthest = min(furthest, flood.steps[tile] + LOOKING_FURTHER * unit.kind.moves)
        worth = 2 * prospect - 4 * flood.steps[tile] // unit.kind.moves
        if direction == NONE:
            worth += staff.grid.steps(staff.me.start, tile) - 2 * _steps_from_the_middle(view, tile)
        else:
            worth -= _bearing(view, unit.tile, tile, direction)[1]
        for other in others:
            worth -= 0 if other == NONE else 4 * max(0, 5 - staff.grid.steps(other, tile))
        if worth > most:
            best, most = tile, worth
    return best


def _steps_from_the_middle(view: View, tile: Tile) -> i64:
    grid = view.grid
    return abs(i64(grid.ys[tile]) - grid.height // 2) + (
        0 if grid.wrap else abs(i64(grid.xs[tile]) - grid.width // 2) // 2
    )


def _lies_towards(view: View, start: Tile, tile: Tile, direction: i64) -> bool:
    """Whether it is more ahead than aside."""
    ahead, aside = _bearing(view, start, tile, direction)
    return ahead > aside


def _bearing(view: View, start: Tile, tile: Tile, direction: i64) -> tuple[i64, i64]:
    """How far ahead it lies and how far aside, in tenths of a tile."""
    east, south = view.grid.eastward(start, tile), view.grid.southward(start, tile)
    scale: i64 = 7 if direction & 1 else 10
    dx, dy = DX[direction], DY[direction]
    return scale * (east * dx + south * dy), scale * abs(east * dy - south * dx)


def lookouts_by_direction(staff: Staff, unit: Unit) -> vec[i64]:
    """For each, the nearest tile that way from which there is something to find, or NONE."""
    view = staff.view
    lookouts = filled(8, NONE)
    least = filled(8, FAR)
    flood = staff.flood()
    flood.begin(unit.kind, unit.tile, False)
    while (tile := flood.next(view)) != NONE:
        if _prospect(view, unit, tile, NONE) == 0 or staff.shuns(tile) or not flood.is_safe_lookout(unit.kind, tile):
            continue
        for direction in range(i64(8)):
            ahead, aside = _bearing(view, unit.tile, tile, direction)
            if ahead > aside and (cost := 10 * flood.steps[tile] + aside) < least[direction]:
                lookouts[direction], least[direction] = tile, cost
    return lookouts
