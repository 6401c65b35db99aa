"""What a tile is worth as the site of a city, or with works on it."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from ...sim.fog.view import View
from ...sim.map.grid import RADIUS, RADIUS_DX, RADIUS_DY
from ...sim.map.passability import BUILDING_LAND, buildable, is_water
from ...sim.map.world import IRRIGATION, MINE, RAILROAD, RESOURCE, ROAD, SHIELD
from ...sim.mechanics.orders import BUILD_MINE, BUILD_ROAD, IRRIGATE
from ...sim.numbers import NONE, Tile, filled
from ...sim.rules.records import Terrain
from ...sim.rules.rows import BRIDGE_BUILDING, RAILROAD_ADVANCE, RIVER
from ...sim.state.intel import IN_RADIUS, NEVER
from ...sim.state.objects import NO_TILES
from .notes import Staff

FAIR_SITE: Final = 45  # on a scale on which Grassland with shields all round is 100
UNSEEN_GROUND: Final = 26
UNJUDGED: Final = -1000
KINDS_OF_GROUND: Final = 4  # to a terrain: with or without a resource, and on or off the pattern of shields
JOBS: Final = vec[i64]([BUILD_ROAD, IRRIGATE, BUILD_MINE])


def _bare_yield(ground: Terrain, features: i64) -> tuple[i64, i64, i64]:
    rich = features & RESOURCE != 0
    shields = ground.special_shields if rich else ground.shields
    return (
        ground.special_food if rich else ground.food,
        0 if ground.shield_pattern and not features & SHIELD else shields,
        ground.special_trade if rich else ground.trade,
    )


def _taxed(amount: i64) -> i64:
    """Cities are founded young, and mostly under a Despotism, which takes one from every yield above two."""
    return amount - 1 if amount > 2 else amount


def ground_worths(view: View) -> vec[i64]:
    """What a citizen gets from each kind of ground. Food counts most, since a small city works that first."""
    worths = filled(KINDS_OF_GROUND * len(view.rules.terrain), 0)
    for ground in view.rules.terrain:
        for features in (0, RESOURCE, SHIELD, RESOURCE | SHIELD):
            food, shields, trade = _bare_yield(ground, features)
            worths[_kind_of_ground(ground.id, features)] = 16 * _taxed(food) + 7 * _taxed(shields) + 3 * _taxed(trade)
    return worths


def _kind_of_ground(terrain: i64, features: i64) -> i64:
    return KINDS_OF_GROUND * terrain + i64(features & RESOURCE != 0) + 2 * i64(features & SHIELD != 0)


def is_free_site(staff: Staff, tile: Tile) -> bool:
    return staff.view.has_seen(tile) and buildable(staff.intel.passability[tile])


def _worth_to_a_citizen(staff: Staff, tile: Tile) -> i64:
    """Of a new city nearby."""
    intel = staff.intel
    worth: i64 = UNSEEN_GROUND
    if intel.seen_at[tile] != NEVER:
        worth = staff.notes.ground_worth[_kind_of_ground(i64(intel.terrain[tile]), i64(intel.features[tile]))]
    if intel.claims[tile] >= IN_RADIUS:
        return 0 if intel.has_city[tile] or staff.view.is_worked(tile) else worth - 3
    return worth


def site_worth(staff: Staff, tile: Tile) -> i64:
    return site_worth_by(staff, tile, NO_TILES)


def site_worth_by(staff: Staff, tile: Tile, to_a_citizen: vec[i64]) -> i64:
    """From its own tile and the best three that its first citizens would find free.

    Whoever judges many sites at once passes a plane, at first all UNJUDGED, in which what they share is kept.
    """
    intel, grid = staff.intel, staff.grid
    first: i64 = 0
    second: i64 = 0
    third: i64 = 0
    is_inner, is_kept = grid.is_inner(tile, 2), len(to_a_citizen) > 0
    for place in range(i64(RADIUS)):
        near = tile + RADIUS_DY[place] * grid.width + RADIUS_DX[place] if is_inner else grid.in_radius(tile, place)
        if near != NONE:
            if is_kept and to_a_citizen[near] == UNJUDGED:
                to_a_citizen[near] = _worth_to_a_citizen(staff, near)
            worth = to_a_citizen[near] if is_kept else _worth_to_a_citizen(staff, near)
            first, second, third = max(first, worth), max(second, min(first, worth)), max(third, min(second, worth))
    ground = staff.rules.terrain[i64(intel.terrain[tile])]
    food, shields, trade = _bare_yield(ground, i64(intel.features[tile]))
    centre = 16 * _taxed(food + ground.irrigation_food) + 12 * _taxed(shields) + 3 * (trade + ground.road_trade)
    return max(1, (4 * centre + 4 * first + 3 * second + 2 * third - 260) * 100 // 280)


def job_turns(view: View, tile: Tile, key: i64) -> i64:
    ground = view.rules.terrain[i64(view.intel.terrain[tile])]
    if key == BUILD_ROAD:
        return ground.move_cost * (4 if view.intel.features[tile] & ROAD else 2)
    return ground.irrigation_turns if key == IRRIGATE else ground.mine_turns


def job_gain(view: View, tile: Tile, key: i64) -> i64:
    """What the works would add each turn, in tenths of a point of trade. 0 if they cannot be built, or add nothing."""
    intel = view.intel
    if intel.has_city[tile] or intel.passability[tile] & BUILDING_LAND or job_turns(view, tile, key) == 0:
        return 0
    ground = view.rules.terrain[i64(intel.terrain[tile])]
    features = i64(intel.features[tile])
    government = view.me.government
    food, shields, trade = view.yield_of(tile)
    if key == BUILD_ROAD:
        if not features & ROAD:
            bridged = ground.id != RIVER or view.me.knows(BRIDGE_BUILDING)
            bonus = ground.road_trade * (20 if government.trade_bonus and trade == 0 else 10)
            return 3 + bonus if bridged else 0
        railed = features & RAILROAD != 0 or not view.me.knows(RAILROAD_ADVANCE)
        return 0 if railed else 20 * (food >> 1) + 20 * (shields >> 1) + 10 * (trade >> 1)
    if features & (IRRIGATION | MINE):
        return 0
    if key == IRRIGATE:
        wasted = government.tile_penalty and food == 2
        return 0 if wasted or not _has_water(view, tile) else 20 * ground.irrigation_food
    return 15 * max(0, ground.mine_shields - i64(government.tile_penalty and shields + ground.mine_shields > 2))


def _has_water(view: View, tile: Tile) -> bool:
    intel = view.intel
    for side in range(i64(4)):
        beside = view.grid.step(tile, 2 * side)
        wet = is_water(i64(intel.terrain[beside])) or intel.terrain[beside] == RIVER
        if (wet or intel.features[beside] & IRRIGATION) and not intel.has_city[beside]:
            return True
    return intel.terrain[tile] == RIVER


def best_job(view: View, tile: Tile) -> i64:
    """The key of the works that add most for their turns, or NONE."""
    best: i64 = NONE
    most: i64 = 0
    features = view.intel.features[tile]
    can_lay = not features & ROAD or (not features & RAILROAD and view.me.knows(RAILROAD_ADVANCE))
    can_till = not features & (IRRIGATION | MINE)
    for key in JOBS:
        if (can_lay if key == BUILD_ROAD else can_till) and (gain := job_gain(view, tile, key)) > 0:
            rate = 100 * gain // (2 + job_turns(view, tile, key))
            if rate > most:
                best, most = key, rate
    return best
