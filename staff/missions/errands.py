"""The missions that need no battle. Each gives its unit's next key, or says why there is none."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from ...sim.fog.view import View
from ...sim.map.regions import NO_REGION
from ...sim.map.world import HUT
from ...sim.mechanics.movement import THEFT, TRADE_VISIT
from ...sim.mechanics.orders import BRIBE, BUILD_ROAD, FOUND_CITY, HELP_WONDER, INCITE, OPEN_ROUTE
from ...sim.numbers import FAR, NONE, Tile
from ...sim.rules.records import LAND, SEA
from ...sim.state.objects import Unit
from ..knowledge.danger import threat_at
from ..knowledge.mission import DONE, EXPLORE, IMPOSSIBLE, RALLY, STAY, Mission
from ..knowledge.notes import Staff
from ..knowledge.sites import best_job, is_free_site
from ..knowledge.survey import unseen_beside
from ..routes.crossing import is_afloat
from ..routes.sailing import can_berth, make_for_land
from ..routes.travel import travel
from ..routes.walking import dig_in, fears_huts, step_key

HOLD_TURNS: Final = 2
LONGEST_RALLY: Final = 6
LARGE_EMPIRE: Final = 6  # cities, from which idle troops ask for orders half as often
LOOKING_FURTHER: Final = 4  # turns beyond the nearest unexplored tile, in case a better one lies there
WORTH_A_LOOK: Final = 6
LONGEST_VOYAGE: Final = 16  # after which an exploring transport asks whether it is needed


def _has_arrived(view: View, mission: Mission) -> bool:
    """A ship that is sent to the land stops beside it."""
    unit = mission.unit
    near_enough = i64(unit.kind.domain == SEA and view.has_seen(mission.tile) and not can_berth(view, mission.tile))
    return view.grid.steps(unit.tile, mission.tile) <= near_enough


def go_to(staff: Staff, mission: Mission) -> i64:
    return DONE if _has_arrived(staff.view, mission) else travel(staff, mission, mission.tile)


def hold(staff: Staff, mission: Mission) -> i64:
    if staff.turn - mission.since >= HOLD_TURNS:
        return DONE
    return make_for_land(staff.view, mission.unit, dig_in(staff.view, mission.unit))


def guard(staff: Staff, mission: Mission) -> i64:
    view = staff.view
    if mission.premise != guard_premise(view, mission.unit) or view.known_city(mission.tile) is not None:
        return DONE
    return dig_in(view, mission.unit) if _has_arrived(view, mission) else travel(staff, mission, mission.tile)


def guard_premise(view: View, unit: Unit) -> i64:
    """What a guard costs depends on the government, and what it is worth on whether its type is obsolete."""
    return 2 * view.me.government.id + i64(view.me.has_outgrown(unit.kind))


def rally(staff: Staff, mission: Mission) -> i64:
    """Go there, and wait until the others who were sent have come."""
    view = staff.view
    if not _has_arrived(view, mission):
        return travel(staff, mission, mission.tile)
    if mission.waiting_since == NONE:
        mission.waiting_since = staff.turn
    waited = staff.turn - mission.waiting_since
    is_quiet = len(staff.me.cities) >= LARGE_EMPIRE and threat_at(staff, mission.tile) == 0
    shortest = 2 * HOLD_TURNS if is_quiet else HOLD_TURNS
    if waited >= LONGEST_RALLY or (waited >= shortest and not _is_anyone_coming(staff, mission.tile)):
        return DONE
    return dig_in(view, mission.unit)


def _is_anyone_coming(staff: Staff, tile: Tile) -> bool:
    for other in staff.notes.missions.values():
        if other.kind == RALLY and other.tile == tile and not _has_arrived(staff.view, other):
            return True
    return False


def settle(staff: Staff, mission: Mission) -> i64:
    """Found a city there or, if one of the seat's own stands there, join it."""
    view = staff.view
    site = mission.tile
    if view.has_seen(site) and not is_free_site(staff, site) and mission.key != FOUND_CITY:
        return IMPOSSIBLE
    if mission.unit.tile != site:
        return travel(staff, mission, site)
    return FOUND_CITY if view.can_order(mission.unit, FOUND_CITY) else IMPOSSIBLE


def improve(staff: Staff, mission: Mission) -> i64:
    """Build the works that were named or, if none were, all that pay."""
    view = staff.view
    if mission.unit.tile != mission.tile:
        return travel(staff, mission, mission.tile)
    key = best_job(view, mission.tile) if mission.key == NONE else mission.key
    has_begun = mission.last_key >= BUILD_ROAD
    if key == NONE or not view.can_order(mission.unit, key):
        return DONE if has_begun else IMPOSSIBLE
    return DONE if has_begun and mission.key != NONE and mission.unit.job == NONE else key


def trade(staff: Staff, mission: Mission) -> i64:
    """Open a route to the city, or help with its wonder."""
    view = staff.view
    unit = mission.unit
    market = mission.tile
    if view.has_seen(market) and not staff.intel.has_city[market]:
        return IMPOSSIBLE
    if unit.tile == market:
        for key in (HELP_WONDER, OPEN_ROUTE):
            if (mission.key == NONE or mission.key == key) and view.can_order(unit, key):
                return key
        return DONE
    if staff.grid.steps(unit.tile, market) == 1 and view.judge_step(unit, market) == TRADE_VISIT:
        return step_key(view, unit, market)
    return travel(staff, mission, market)


def subvert(staff: Staff, mission: Mission) -> i64:
    """Offer to buy the city or the lone unit. If the gold falls short for a city, steal or sabotage next turn."""
    view = staff.view
    unit = mission.unit
    target = mission.tile
    if view.holds(target) or (view.in_sight(target) and not view.is_enemy(staff.intel.holder[target])):
        return DONE
    if staff.grid.steps(unit.tile, target) > 1 or is_afloat(view, unit):
        return travel(staff, mission, target)
    offer: i64 = INCITE if staff.intel.has_city[target] else BRIBE
    if mission.last_key != offer and view.can_order(unit, offer):
        return offer
    return step_key(view, unit, target) if view.judge_step(unit, target) == THEFT else IMPOSSIBLE


def explore(staff: Staff, mission: Mission) -> i64:
    """From one lookout to the next, until none is left that it can get to."""
    view = staff.view
    unit = mission.unit
    if unit.kind.cargo > 0 and staff.turn - mission.since >= LONGEST_VOYAGE:
        return make_for_land(view, unit, DONE)
    if mission.tile != NONE and not view.has_seen(mission.tile) and mission.setbacks == 0:
        key = travel(staff, mission, mission.tile)
        if key != IMPOSSIBLE:
            return key
        mission.setbacks = 1
    if unit.kind.hugs_coast and not view.is_shore(unit.tile):
        return make_for_land(view, unit, STAY)
    if mission.leg == NONE or mission.leg == unit.tile or _prospect(view, unit, mission.leg) == 0:
        mission.leg = _next_lookout(staff, unit)
        mission.setbacks = min(mission.setbacks, 1)
    if mission.leg == NONE:
        land = staff.notes.lands.get(view.land(unit.tile))
        if land is not None and unit.kind.domain == LAND:
            land.frontier = 0
        return DONE
    key = travel(staff, mission, mission.leg)
    if key == IMPOSSIBLE:
        staff.shun(mission.leg)
    return key


def _prospect(view: View, unit: Unit, tile: Tile) -> i64:
    """What there is to find from a tile. Beyond a shore a land unit will see mostly water."""
    if unit.kind.domain != LAND:
        return unseen_beside(view, tile) * (_pull_of_the_shore(view, tile) if view.is_shore(tile) else 2)
    if view.intel.features[tile] & HUT:
        return 0 if fears_huts(view) else 20
    return unseen_beside(view, tile) * (1 if view.is_shore(tile) else 3)


def _pull_of_the_shore(view: View, tile: Tile) -> i64:
    """A ship is after new land, and has seen enough of its own."""
    land: i64 = NO_REGION
    for direction in range(i64(8)):
        land = land or view.land(view.grid.step(tile, direction))
    return 1 if land == view.land(view.me.start) else 8


def _next_lookout(staff: Staff, unit: Unit) -> Tile:
    """Explorers keep apart from each other, and lean away from home and from the edge of the world."""
    view = staff.view
    others = vec[i64](
        [each.leg for each in staff.notes.missions.values() if each.kind == EXPLORE and each.unit is not unit]
    )
    flood = staff.flood()
    best: Tile = NONE
    most: i64 = -FAR
    furthest: i64 = FAR
    flood.begin(unit.kind, unit.tile, False)
    while (tile := flood.next(view)) != NONE and flood.steps[tile] <= furthest:
        prospect = _prospect(view, unit, tile)
        if prospect == 0 or tile == unit.tile or staff.shuns(tile) or not flood.is_safe_lookout(unit.kind, tile):
            continue
        if prospect >= WORTH_A_LOOK:
            furthest = min(furthest, flood.steps[tile] + LOOKING_FURTHER * unit.kind.moves)
        worth = 2 * prospect - 4 * flood.steps[tile] // unit.kind.moves - 2 * _steps_from_the_middle(view, tile)
        worth += staff.grid.steps(staff.me.start, tile)
        for other in others:
            worth -= 0 if other == NONE else 4 * max(0, 5 - staff.grid.steps(other, tile))
        if worth > most:
            best, most = tile, worth
    return best


def _steps_from_the_middle(view: View, tile: Tile) -> i64:
    grid = view.grid
    return abs(grid.ys[tile] - grid.height // 2) + (0 if grid.wrap else abs(grid.xs[tile] - grid.width // 2) // 2)
