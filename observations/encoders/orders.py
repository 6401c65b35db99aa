"""Orders: one unit's key. The actions are the keys, then go-to orders."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i8, i64, mypyc_attr, u8

from ...sim.decisions import ORDER
from ...sim.fog.destinations import best_known_site, nearest_foreign_city, nearest_own_city
from ...sim.fog.view import View
from ...sim.map.paths import barrier_of
from ...sim.mechanics.orders import GO_TO, KEY_NAMES, KEYS, STEP, WAIT
from ...sim.numbers import NONE, Tile, bit
from ...sim.rules.records import SETTLE
from ...sim.state.objects import Unit
from ..columns import Key, RuleRows
from ..keys.affairs import EMPIRE_KEY, draw_empire
from ..keys.blocks import FOG_MAP_KEY, draw_fog_map
from ..keys.continents import PLANNED_REGIONS_KEY, STRENGTH_KEY, draw_regions, draw_strength
from ..keys.subject import ORDER_KEY, draw_order, tile_asked
from ..keys.window import LOCAL_KEY, REACH, SIDE, WAYS_KEY, draw_window
from .encoder import Encoder, mind_of

TO_OWN_CITY: Final[i64] = KEYS
TO_FOREIGN_CITY: Final[i64] = KEYS + 1
TO_UNEXPLORED: Final[i64] = KEYS + 2
TO_SITE: Final[i64] = KEYS + 3
TO_TILE: Final[i64] = KEYS + 4

# The tiles of the window that a step does not reach.
OFFSETS: Final = [
    (dx, dy) for dy in range(-REACH, REACH + 1) for dx in range(-REACH, REACH + 1) if max(abs(dx), abs(dy)) > 1
]
OFFSET_DX: Final = vec[i64]([offset[0] for offset in OFFSETS])
OFFSET_DY: Final = vec[i64]([offset[1] for offset in OFFSETS])
UNIT_ACTIONS: Final[i64] = TO_TILE + SIDE * SIDE - 3 * 3  # the window, less the unit's tile and its neighbours
UNIT_ACTION_NAMES: Final = (
    *KEY_NAMES,
    "go_to_own_city",
    "go_to_foreign_city",
    "go_to_unexplored",
    "go_to_site",
    *[f"go_to({offset[0]:+d},{offset[1]:+d})" for offset in OFFSETS],
)
TOWARDS_TARGET: Final[i64] = UNIT_ACTIONS  # in Orders only


def allows(view: View, unit: Unit, action: i64) -> bool:
    if action < KEYS:
        return view.can_order(unit, action)
    if action >= TO_TILE:
        return _can_go_to(view, unit, _tile_at(view, unit, action), barrier_of(unit.kind))
    if action == TO_OWN_CITY:
        return nearest_own_city(view, unit) != NONE
    if action == TO_FOREIGN_CITY:
        return nearest_foreign_city(view, unit) != NONE
    if action == TO_SITE:
        return unit.kind.role == SETTLE and view.intel.open_sites[view.continent(unit.tile)] > 0
    return view.intel.fog


def _can_go_to(view: View, unit: Unit, tile: Tile, barrier: i8) -> bool:
    intel = view.intel
    if not view.has_seen(tile):
        return False
    return intel.passability[tile] & barrier == 0 or (
        intel.has_city[tile] == 1 and i64(intel.holder[tile]) == unit.owner
    )


def _tile_at(view: View, unit: Unit, action: i64) -> Tile:
    return view.grid.shifted(unit.tile, OFFSET_DX[action - TO_TILE], OFFSET_DY[action - TO_TILE])


def mask_unit(view: View, mask: vec[u8]) -> None:
    unit = view.unit_asked()
    for action in range(i64(TO_TILE)):
        mask[action] = u8(allows(view, unit, action))
    barrier = barrier_of(unit.kind)
    is_inner, width = view.grid.is_inner(unit.tile, REACH), view.grid.width
    for place in range(len(OFFSET_DX)):
        offset = OFFSET_DY[place] * width + OFFSET_DX[place]
        tile = unit.tile + offset if is_inner else _tile_at(view, unit, TO_TILE + place)
        mask[TO_TILE + place] = u8(_can_go_to(view, unit, tile, barrier))


def order_unit(view: View, action: i64) -> i64:
    """A go-to that finds nowhere to go is legal, and the unit waits."""
    unit = view.unit_asked()
    if not 0 <= action < UNIT_ACTIONS or not allows(view, unit, action):
        return NONE
    if action < KEYS:
        return action
    if action == TO_OWN_CITY:
        tile = nearest_own_city(view, unit)
    elif action == TO_FOREIGN_CITY:
        tile = nearest_foreign_city(view, unit)
    elif action == TO_UNEXPLORED:
        tile = view.nearest_unexplored(unit)
    else:
        tile = best_known_site(view, unit) if action == TO_SITE else _tile_at(view, unit, action)
    return WAIT if tile == NONE else GO_TO + tile


def _has_target(view: View) -> bool:
    return view.target() != NONE and view.target() != view.unit_asked().tile


def _step_towards_target(view: View) -> i64:
    """One step, by the seat's own chart, since the target may change next turn. It attacks what is in the way."""
    unit = view.unit_asked()
    route = view.route(unit.kind, unit.tile, view.target())
    if len(route) < 2:
        return WAIT
    key = STEP + view.grid.direction_to(unit.tile, route[len(route) - 2])
    return key if view.can_order(unit, key) else WAIT


@final
@mypyc_attr(serializable=True)
class OrdersEncoder(Encoder):
    def kinds(self) -> i64:
        return bit(ORDER)

    def action_names(self, rows: RuleRows, version: i64) -> dict[str, tuple[str, ...]]:
        return {"action": (*UNIT_ACTION_NAMES, "towards_target")}

    def contents(self) -> list[Key]:
        return [STRENGTH_KEY, FOG_MAP_KEY, PLANNED_REGIONS_KEY, EMPIRE_KEY, WAYS_KEY, LOCAL_KEY, ORDER_KEY]

    def overview(self, view: View) -> list[object]:
        return [draw_strength(view), draw_fog_map(view), draw_regions(view, mind_of(view)), draw_empire(view)]

    def details(self, view: View, pages: list[object]) -> None:
        draw_window(view, tile_asked(view), pages)
        pages.append(draw_order(view))

    def mask(self, view: View) -> vec[u8]:
        mask = vec[u8]([0] * (UNIT_ACTIONS + 1))
        mask[WAIT] = 1
        if view.decision() != NONE:
            mask_unit(view, mask)
            mask[TOWARDS_TARGET] = 1 if _has_target(view) else 0
        return mask

    def expert(self, view: View, numbers: vec[i64], at: i64) -> None:
        numbers[at] = view.proposal()

    def act(self, view: View, actions: vec[i64], at: i64) -> i64:
        if actions[at] == TOWARDS_TARGET and _has_target(view):
            return _step_towards_target(view)
        return order_unit(view, actions[at])
