"""`Hegemon/Orders-v0`: one unit's key. The actions are the keys, then go-to orders."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr, u8

from ...sim.decisions import ORDER
from ...sim.game import Game
from ...sim.map.paths import barrier_of
from ...sim.mechanics.movement import BARRED, judge_step
from ...sim.mechanics.orders import GO_TO, KEY_NAMES, KEYS, STEP, WAIT, can_order
from ...sim.numbers import NONE, bit
from ...sim.rules.records import SETTLE
from ...sim.state.intel import NEVER, Intel
from ...sim.state.objects import Unit
from ...sim.state.player import Player
from ...sim.turn import answer
from .destinations import best_known_site, nearest_foreign_city, nearest_own_city, nearest_unexplored
from .encoder import Encoder, is_asked, mind_of, overview_of
from .subject import draw_order
from .window import REACH, draw_window

TO_OWN_CITY: Final = KEYS
TO_FOREIGN_CITY: Final = KEYS + 1
TO_UNEXPLORED: Final = KEYS + 2
TO_SITE: Final = KEYS + 3
TO_TILE: Final = KEYS + 4

# The tiles of the window that a step does not reach.
OFFSETS: Final = [
    (dx, dy) for dy in range(-REACH, REACH + 1) for dx in range(-REACH, REACH + 1) if max(abs(dx), abs(dy)) > 1
]
OFFSET_DX: Final = vec[i64]([offset[0] for offset in OFFSETS])
OFFSET_DY: Final = vec[i64]([offset[1] for offset in OFFSETS])
UNIT_ACTIONS: Final = TO_TILE + 40
UNIT_ACTION_NAMES: Final = (
    *KEY_NAMES,
    "go_to_own_city",
    "go_to_foreign_city",
    "go_to_unexplored",
    "go_to_site",
    *[f"go_to({offset[0]:+d},{offset[1]:+d})" for offset in OFFSETS],
)
TOWARDS_TARGET: Final = UNIT_ACTIONS  # in Orders only


def allows(game: Game, player: Player, intel: Intel, unit: Unit, action: i64) -> bool:
    if action < KEYS:
        return can_order(game, unit, action)
    if action >= TO_TILE:
        return _can_go_to(game, intel, unit, _tile_at(game, unit, action), barrier_of(unit.kind))
    if action == TO_OWN_CITY:
        return nearest_own_city(game, player, unit) != NONE
    if action == TO_FOREIGN_CITY:
        return nearest_foreign_city(game, player, intel, unit) != NONE
    if action == TO_SITE:
        return unit.kind.role == SETTLE and intel.open_sites[game.world.continent[unit.tile]] > 0
    return intel.fog


def _can_go_to(game: Game, intel: Intel, unit: Unit, tile: i64, barrier: i64) -> bool:
    if intel.seen_at[tile] == NEVER:
        return False
    return intel.passability[tile] & barrier == 0 or (intel.has_city[tile] == 1 and intel.holder[tile] == unit.owner)


def _tile_at(game: Game, unit: Unit, action: i64) -> i64:
    return game.grid.shifted(unit.tile, OFFSET_DX[action - TO_TILE], OFFSET_DY[action - TO_TILE])


def mask_unit(game: Game, player: Player, intel: Intel, mask: vec[u8]) -> None:
    unit = game.unit_asked()
    for action in range(i64(TO_TILE)):
        mask[action] = 1 if allows(game, player, intel, unit, action) else 0
    barrier = barrier_of(unit.kind)
    for action in range(i64(TO_TILE), UNIT_ACTIONS):
        mask[action] = 1 if _can_go_to(game, intel, unit, _tile_at(game, unit, action), barrier) else 0


def order_unit(game: Game, player: Player, intel: Intel, action: i64) -> bool:
    """A go-to that finds nowhere to go is legal, and the unit waits."""
    unit = game.unit_asked()
    if not 0 <= action < UNIT_ACTIONS or not allows(game, player, intel, unit, action):
        return answer(game, NONE)
    if action < KEYS:
        return answer(game, action)
    if action == TO_OWN_CITY:
        tile = nearest_own_city(game, player, unit)
    elif action == TO_FOREIGN_CITY:
        tile = nearest_foreign_city(game, player, intel, unit)
    elif action == TO_UNEXPLORED:
        tile = nearest_unexplored(game, intel, unit)
    else:
        tile = best_known_site(game, intel, unit) if action == TO_SITE else _tile_at(game, unit, action)
    return answer(game, WAIT if tile == NONE else GO_TO + tile)


def _has_target(game: Game) -> bool:
    return game.target != NONE and game.target != game.unit_asked().tile


def _step_towards_target(game: Game, intel: Intel) -> i64:
    """One step, by the seat's own chart, since the target may change next turn. It attacks what is in the way."""
    unit = game.unit_asked()
    route = game.paths().route(intel, unit.kind, unit.owner, unit.tile, game.target)
    if len(route) < 2 or judge_step(game, unit, route[len(route) - 2]) == BARRED:
        return WAIT
    return STEP + game.grid.direction_to(unit.tile, route[len(route) - 2])


@final
@mypyc_attr(serializable=True)
class OrdersEncoder(Encoder):
    def kinds(self) -> i64:
        return bit(ORDER)

    def observe(self, game: Game, player: Player, intel: Intel, pages: list[object]) -> None:
        asked = is_asked(game, player)
        pages.append(overview_of(game, player, intel, mind_of(game, player), False))
        pages.append(draw_window(game, player, intel, game.unit_asked().tile if asked else NONE))
        pages.append(draw_order(game, player, intel, asked))

    def mask(self, game: Game, player: Player, intel: Intel) -> vec[u8]:
        mask = vec[u8]([0] * (UNIT_ACTIONS + 1))
        mask[WAIT] = 1
        if is_asked(game, player):
            mask_unit(game, player, intel, mask)
            mask[TOWARDS_TARGET] = 1 if _has_target(game) else 0
        return mask

    def expert(self, game: Game, player: Player, intel: Intel, numbers: vec[i64], at: i64) -> None:
        numbers[at] = game.proposal

    def act(self, game: Game, player: Player, intel: Intel, actions: vec[i64], at: i64) -> bool:
        if actions[at] == TOWARDS_TARGET and _has_target(game):
            return answer(game, _step_towards_target(game, intel))
        return order_unit(game, player, intel, actions[at])
