"""Every few turns the staff goes over the whole chart: for sites, for unexplored land, and for ways over the sea."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from ...sim.fog.view import View
from ...sim.map.passability import buildable, coastal, walkable
from ...sim.map.regions import NO_REGION
from ...sim.map.world import HUT
from ...sim.numbers import NONE, Tile, is_among, is_listed
from ...sim.rules.records import SEA, UnitType
from ...sim.state.intel import NEVER
from .notes import Land, Sea, Staff
from .sites import FAIR_SITE, UNJUDGED, ground_worths, site_worth_by

SURVEY_EVERY: Final = 8
STALE_TURNS: Final = 20
EARLY_TURNS: Final = 40  # until then the chart is small, and changes fast


def survey_if_due(staff: Staff) -> None:
    notes = staff.notes
    if notes.surveyed_on == NONE:
        notes.ground_worth = ground_worths(staff.view)
    elif staff.turn - notes.surveyed_on < (SURVEY_EVERY if staff.turn > EARLY_TURNS else SURVEY_EVERY // 2):
        return
    notes.surveyed_on = staff.turn
    notes.forget_old_failures(staff.turn)
    _survey_land(staff)
    _survey_seas(staff)


def _survey_land(staff: Staff) -> None:
    notes = staff.notes
    intel = staff.intel
    notes.lands = {}
    sites = vec[i64]()
    worths = vec[i64]()
    seen_at = intel.seen_at
    to_a_citizen = staff.grid.plane(UNJUDGED)
    for tile in range(staff.grid.tiles):
        if seen_at[tile] == NEVER or not walkable(word := intel.passability[tile]):
            continue
        is_frontier = intel.features[tile] & HUT != 0 or (not coastal(word) and unseen_beside(staff.view, tile) > 0)
        is_stale = may_hide_a_city(staff.view, tile, stale_before(staff))
        if is_frontier or is_stale:
            land = _land_at(staff, tile)
            land.frontier += i64(is_frontier)
            land.stale += i64(is_stale)
            if land.unwatched == NONE or seen_at[tile] < seen_at[land.unwatched]:
                land.unwatched = tile
        worth = site_worth_by(staff, tile, to_a_citizen) if buildable(word) else 0
        if worth >= FAIR_SITE:
            _land_at(staff, tile).sites += 1
            sites = append(sites, tile)
            worths = append(worths, worth)
    notes.sites = sites
    notes.site_worths = worths


def stale_before(staff: Staff) -> i64:
    return max(0, staff.turn - STALE_TURNS)


def may_hide_a_city(view: View, tile: Tile, turn: i64) -> bool:
    """Whether one could be founded there, and it was last seen before this turn."""
    if not view.has_seen(tile) or not buildable(view.intel.passability[tile]):
        return False
    return view.turn() - view.turns_since_seen(tile) < turn


def _land_at(staff: Staff, tile: Tile) -> Land:
    land = staff.notes.lands.get(staff.view.land(tile))
    if land is None:
        land = staff.notes.lands[staff.view.land(tile)] = Land()
    return land


def unseen_beside(view: View, tile: Tile) -> i64:
    unseen: i64 = 0
    grid, seen_at = view.grid, view.intel.seen_at
    for direction in range(i64(8)):
        beside = grid.step(tile, direction)
        unseen += i64(seen_at[beside] == NEVER) & i64(beside != NONE)
    return unseen


def _best_transport(staff: Staff) -> UnitType | None:
    """The most seaworthy type that it has or could build."""
    best: UnitType | None = None
    for kind in staff.rules.units:
        if kind.cargo > 0 and kind.domain == SEA and (best is None or best.hugs_coast):
            if staff.me.knows(kind.needs) or any(unit.kind is kind for unit in staff.me.units):
                best = kind
    return best


def _survey_seas(staff: Staff) -> None:
    view = staff.view
    staff.notes.seas = []
    kind = _best_transport(staff)
    if kind is None:
        return
    harbours: list[i64] = [city.tile for city in staff.me.cities if view.is_shore(city.tile)]
    harbours.extend([unit.tile for unit in staff.me.units if unit.kind.domain == SEA])
    flood = staff.flood()
    while harbours:
        shores = vec[i64]()
        has_frontier = False
        flood.begin(kind, harbours[0], False)
        while (tile := flood.next(view)) != NONE:
            has_frontier = has_frontier or (flood.is_safe_lookout(kind, tile) and unseen_beside(view, tile) > 0)
            if view.is_shore(tile):
                shores = _with_shores_beside(view, tile, shores)
        reached = [each for each in harbours if flood.has_reached(each)]
        staff.notes.seas.append(Sea(reached, list(shores), has_frontier))
        harbours = [each for each in harbours if not flood.has_reached(each)]


def _with_shores_beside(view: View, tile: Tile, shores: vec[i64]) -> vec[i64]:
    for direction in range(i64(8)):
        land = view.land(view.grid.step(tile, direction))
        if land != NO_REGION and not is_among(land, shores):
            shores = append(shores, land)
    return shores


def sea_at(staff: Staff, harbour: Tile) -> Sea | None:
    for sea in staff.notes.seas:
        if is_listed(harbour, sea.harbours):
            return sea
    return None


def sea_joins(staff: Staff, land: i64, other: i64) -> bool:
    """`land` is NO_REGION for a unit that is afloat already."""
    for sea in staff.notes.seas:
        if sea.touches(other) and (land == NO_REGION or sea.touches(land)):
            return True
    return False
