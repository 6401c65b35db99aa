"""Generating terrain: land, climate, age and rivers, by the 1991 method scaled to any size."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from ..map.grid import RADIUS, Grid
from ..map.passability import BORDER_WIDTH, in_border
from ..numbers import NONE, clamp, filled
from ..rules.rows import (
    ARCTIC,
    DESERT,
    FOREST,
    GRASSLAND,
    HILLS,
    JUNGLE,
    MOUNTAINS,
    OCEAN,
    PLAINS,
    RIVER,
    SHALLOWS,
    SWAMP,
    TUNDRA,
    VOID,
)
from ..state.chance import Chance
from ..state.scenario import CIRCULAR, CONTINENTS, ISLANDS, OPEN, MapPlan

STRAIT: Final = 3  # tiles of sea between islands: a Trireme can cross, and its two shores' shallows never meet
SHORTEST_RIVER: Final = 5

# What each terrain becomes, in the order of the terrain table.
EAST_RAIN: Final = vec[i64]([PLAINS, GRASSLAND, GRASSLAND, FOREST, FOREST, MOUNTAINS, ARCTIC, ARCTIC, SWAMP, JUNGLE])
WEST_RAIN: Final = vec[i64]([PLAINS, GRASSLAND, SWAMP, FOREST, FOREST, FOREST, TUNDRA, ARCTIC, FOREST, JUNGLE])
AGED: Final = vec[i64]([PLAINS, HILLS, FOREST, JUNGLE, MOUNTAINS, MOUNTAINS, HILLS, MOUNTAINS, GRASSLAND, SWAMP])


def generate_terrain(plan: MapPlan, seats: i64, chance: Chance) -> vec[i64]:
    grid = plan.grid
    if plan.layout == CONTINENTS:
        heights = _scatter_continents(plan, chance)
    else:
        heights = _grow_islands(plan, max(2, seats) if plan.layout == ISLANDS else 1, chance)
    terrain = _base_terrain(plan, heights, chance)
    for y in range(grid.height):
        _rain(plan, terrain, y, True, chance)
        _rain(plan, terrain, y, False, chance)
    _age(plan, terrain, chance)
    _carve_rivers(grid, terrain, chance)
    _silt_coasts(plan, terrain, chance)
    for tile in range(grid.tiles):
        if _in_border(plan, i64(grid.xs[tile]), i64(grid.ys[tile])):
            terrain[tile] = VOID
    return terrain


def _in_border(plan: MapPlan, x: i64, y: i64) -> bool:
    return plan.border != OPEN and in_border(x, y, plan.grid.width, plan.grid.height, plan.border == CIRCULAR)


def _margin(plan: MapPlan) -> i64:
    """A ring of sea is kept, so that ships can go round everything."""
    return 1 if plan.border == OPEN else BORDER_WIDTH + 1


def _scatter_continents(plan: MapPlan, chance: Chance) -> vec[i64]:
    """Random walks of a three-tile brush. Where they overlap, the land is higher."""
    grid = plan.grid
    heights = grid.plane(0)
    last_blob = grid.plane(NONE)
    margin = _margin(plan)
    polar = max(margin, grid.height * 4 // 25)
    wanted = grid.tiles * plan.land // 100
    blob: i64 = 0
    while wanted > 0:
        x = chance.between(margin, grid.width - margin - 2)
        y = chance.between(polar, grid.height - polar - 2)
        for _ in range(1 + chance.below(64)):
            if min(x, y) < margin or x > grid.width - margin - 2 or y > grid.height - margin - 2:
                break
            for bristle in range(i64(3)):
                tile = grid.at(x + (bristle & 1), y + (bristle >> 1))
                if last_blob[tile] != blob:
                    last_blob[tile] = blob
                    heights[tile] += 1
                    wanted -= 1
            heading = chance.below(4)
            x += i64(heading == 0) - i64(heading == 1)
            y += i64(heading == 2) - i64(heading == 3)
        blob += 1
    return heights


def _grow_islands(plan: MapPlan, count: i64, chance: Chance) -> vec[i64]:
    """Land masses of one size, side by side, each grown by short walks from the land it has so far."""
    grid = plan.grid
    heights = grid.plane(0)
    margin = _margin(plan)
    pitch = (grid.width - 2 * margin + STRAIT) // count
    top = margin
    bottom = grid.height - margin - 1
    for island in range(count):
        left = margin + island * pitch
        right = left + max(0, pitch - STRAIT - 1)
        wanted = clamp(grid.tiles * plan.land // 100 // count, 1, (right - left + 1) * (bottom - top + 1) * 3 // 4)
        land = filled(wanted, NONE)
        size: i64 = 0
        middle = grid.at((left + right) // 2, (top + bottom) // 2)
        # A spine from side to side comes first: it makes the land long, and brings it to each strait.
        y = i64(grid.ys[middle])
        for x in range(left, right + 1):
            y = clamp(y + chance.between(-1, 1), (3 * top + bottom) // 4, (top + 3 * bottom) // 4)
            if x == left or x == right:
                y = i64(grid.ys[land[size - 1]]) if size > 0 else y
            if size < wanted:
                heights[grid.at(x, y)] = 1
                land[size] = grid.at(x, y)
                size += 1
        while size < wanted:
            tile = land[chance.below(size)]
            for _ in range(6):
                tile = grid.step(tile, 2 * chance.below(4))
                if not (left <= i64(grid.xs[tile]) <= right and top <= i64(grid.ys[tile]) <= bottom):
                    break
                if heights[tile] == 0 and size < wanted:
                    roll = chance.below(24)
                    heights[tile] = 3 if roll == 0 else 2 if roll <= 3 else 1
                    land[size] = tile
                    size += 1
    return heights


def _world_row(plan: MapPlan, y: i64) -> i64:
    """The row of a 50-row world whose climate row y has. Single land masses lie in the temperate band."""
    if plan.layout == CONTINENTS:
        return y * 50 // plan.grid.height
    return 13 + y * 8 // plan.grid.height


def _base_terrain(plan: MapPlan, heights: vec[i64], chance: Chance) -> vec[i64]:
    grid = plan.grid
    terrain = grid.plane(VOID)
    for tile in range(grid.tiles):
        if heights[tile] == 0:
            terrain[tile] = OCEAN
        elif heights[tile] > 1:
            terrain[tile] = HILLS if heights[tile] == 2 else MOUNTAINS
        else:
            band = abs(29 - _world_row(plan, i64(grid.ys[tile])) - chance.below(8)) // 6
            terrain[tile] = DESERT if band == 0 else PLAINS if band <= 2 else TUNDRA if band <= 4 else ARCTIC
    return terrain


def _rain(plan: MapPlan, terrain: vec[i64], y: i64, eastward: bool, chance: Chance) -> None:
    """Clouds gather over the sea and spend themselves on the land that follows."""
    grid = plan.grid
    latitude = abs(25 - _world_row(plan, y))
    cap = abs(12 - latitude) + 4 if eastward else latitude // 2 + 1
    wetness: i64 = 0
    for column in range(grid.width):
        tile = grid.at(column if eastward else grid.width - 1 - column, y)
        ground = terrain[tile]
        if ground == OCEAN:
            wetness = min(wetness + 1, cap)
        elif wetness > 0:
            wetness -= chance.below(5) + (3 if ground == MOUNTAINS else 0)
            terrain[tile] = EAST_RAIN[ground] if eastward else WEST_RAIN[ground]
            if ground == GRASSLAND and not eastward:
                terrain[tile] = JUNGLE if latitude < 10 else SWAMP
                wetness = -2
        elif eastward and plan.layout != CONTINENTS:
            wetness += chance.between(1, 3)  # or the heart of a single land mass would get no rain


def _age(plan: MapPlan, terrain: vec[i64], chance: Chance) -> None:
    grid = plan.grid
    for _ in range(grid.tiles // (5 if plan.layout == CONTINENTS else 10)):
        tile = chance.below(grid.tiles)
        for _ in range(2):
            if terrain[tile] < OCEAN:
                terrain[tile] = AGED[terrain[tile]]
            tile = grid.step(tile, chance.below(8))


def _carve_rivers(grid: Grid, terrain: vec[i64], chance: Chance) -> None:
    hills = [tile for tile in range(grid.tiles) if terrain[tile] == HILLS]
    wanted = max(4, grid.tiles // 400) if hills else 0
    for _ in range(25 * wanted):
        course = _river_course(grid, terrain, hills[chance.below(len(hills))], chance)
        if len(course) < SHORTEST_RIVER:
            continue
        for tile in course:
            terrain[tile] = RIVER
        for place in range(i64(RADIUS)):
            if terrain[grid.in_radius(course[0], place)] == FOREST:
                terrain[grid.in_radius(course[0], place)] = JUNGLE
        wanted -= 1
        if wanted == 0:
            return


def _river_course(grid: Grid, terrain: vec[i64], source: i64, chance: Chance) -> list[i64]:
    """The tiles down to the coast or to another river; none if the water gets stuck."""
    course: list[i64] = []
    heading = 2 * chance.below(4)
    tile = source
    while terrain[tile] < OCEAN and terrain[tile] != MOUNTAINS and tile not in course:
        course.append(tile)
        for side in range(i64(4)):
            if terrain[grid.step(tile, 2 * side)] == OCEAN:
                return course
        if chance.one_in(2):
            heading = (heading + (2 if len(course) % 2 else 6)) % 8
        tile = grid.step(tile, heading)
    return course if terrain[tile] == RIVER else []


def _silt_coasts(plan: MapPlan, terrain: vec[i64], chance: Chance) -> None:
    if plan.shallows == 0:
        return
    grid = plan.grid
    for tile in range(grid.tiles):
        if terrain[tile] == OCEAN and terrain[grid.step(tile, 2 * chance.below(4))] < OCEAN:
            if chance.below(100) < 2 * plan.shallows:  # about half of the looks from a coast find land
                terrain[tile] = SHALLOWS
