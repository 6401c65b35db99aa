"""The missions that need no battle. Each gives its unit's next key, or says why there is none."""

from typing import Final

from mypy_extensions import i64

from ...sim.fog.view import View
from ...sim.mechanics.movement import THEFT, TRADE_VISIT
from ...sim.mechanics.orders import BRIBE, BUILD_ROAD, FOUND_CITY, HELP_WONDER, INCITE, OPEN_ROUTE
from ...sim.numbers import NONE, Tile
from ...sim.rules.records import DEFEND, SEA
from ...sim.state.objects import Unit
from ..knowledge.danger import threat_at
from ..knowledge.mission import DONE, IMPOSSIBLE, RALLY, Mission
from ..knowledge.notes import Staff
from ..knowledge.sites import best_job, is_free_site
from ..routes.crossing import is_afloat
from ..routes.sailing import can_berth, make_for_land
from ..routes.travel import travel
from ..routes.walking import dig_in, step_key

HOLD_TURNS: Final = 2
LONGEST_RALLY: Final = 6
LONGEST_REST: Final = 8
SMALL_EMPIRE: Final = 4  # cities
OUTCLASSED: Final = 1 << 8  # a bit of a guard's premise


def _has_arrived(view: View, mission: Mission) -> bool:
    """A ship that is sent to the land stops beside it."""
    unit = mission.unit
    near_enough = i64(unit.kind.domain == SEA and view.has_seen(mission.tile) and not can_berth(view, mission.tile))
    return view.grid.steps(unit.tile, mission.tile) <= near_enough


def go_to(staff: Staff, mission: Mission) -> i64:
    """And there press the mission's key, if it has one."""
    if not _has_arrived(staff.view, mission):
        return travel(staff, mission, mission.tile)
    if mission.key == NONE or mission.last_key == mission.key:
        return DONE
    return mission.key if staff.view.can_order(mission.unit, mission.key) else IMPOSSIBLE


def _rest(staff: Staff, tile: Tile) -> i64:
    """The turns for which an idle unit keeps quiet. A large empire has many, and news calls them sooner."""
    cities = len(staff.me.cities)
    return HOLD_TURNS if cities <= SMALL_EMPIRE or threat_at(staff, tile) > 0 else min(cities - 2, LONGEST_REST)


def hold(staff: Staff, mission: Mission) -> i64:
    waited = staff.turn - mission.since
    if waited >= HOLD_TURNS and waited >= _rest(staff, mission.unit.tile):
        return DONE
    return make_for_land(staff.view, mission.unit, dig_in(staff.view, mission.unit))


def guard(staff: Staff, mission: Mission) -> i64:
    view = staff.view
    premise = guard_premise(view, mission.unit, mission.tile)
    if mission.premise == premise | OUTCLASSED:
        mission.premise = premise  # that the better defender has left is no reason to move
    city = view.known_city(mission.tile)
    if mission.premise != premise or (city is not None and not view.is_ally(city.owner)):
        return DONE
    return dig_in(view, mission.unit) if _has_arrived(view, mission) else travel(staff, mission, mission.tile)


def guard_premise(view: View, unit: Unit, post: Tile) -> i64:
    """Its cost depends on the government, and its worth on whether it is obsolete, or a better one has dug in there."""
    premise = 2 * view.me.government.id + i64(view.me.has_outgrown(unit.kind))
    for other in view.units_on(post):
        if other.kind.defence > unit.kind.defence and other.kind.role == DEFEND and other.is_dug_in():
            return premise | OUTCLASSED
    return premise


def rally(staff: Staff, mission: Mission) -> i64:
    """Go there, and wait until the others who were sent have come."""
    view = staff.view
    if not _has_arrived(view, mission):
        return travel(staff, mission, mission.tile)
    if mission.waiting_since == NONE:
        mission.waiting_since = staff.turn
    waited = staff.turn - mission.waiting_since
    if waited >= HOLD_TURNS and waited >= _rest(staff, mission.tile):
        if waited >= LONGEST_RALLY or not _is_anyone_coming(staff, mission.tile):
            return DONE
    return dig_in(view, mission.unit)


def _is_anyone_coming(staff: Staff, tile: Tile) -> bool:
    for other in staff.notes.roster:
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
    if view.holds(target) or (view.in_sight(target) and not view.is_enemy(i64(staff.intel.holder[target]))):
        return DONE
    if staff.grid.steps(unit.tile, target) > 1 or is_afloat(view, unit):
        return travel(staff, mission, target)
    offer: i64 = INCITE if staff.intel.has_city[target] else BRIBE
    if mission.last_key != offer and view.can_order(unit, offer):
        return offer
    return step_key(view, unit, target) if view.judge_step(unit, target) == THEFT else IMPOSSIBLE
