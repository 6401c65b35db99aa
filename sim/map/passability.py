"""The passability map: one word a tile, in which a set bit means BLOCKED for that class."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i8, i64

from ..numbers import Tile
from ..rules.rows import OCEAN, PEAKS, SHALLOWS, VOID
from .grid import Grid

PATHFINDER_OBSTRUCTION: Final = 1
FOUNDATION_OBSTRUCTION: Final = 2
BUILDING_LAND: Final = 4
BUILDING_SHORE: Final = 8
DEFAULT: Final = 16  # land units
SHIP: Final = 32
UNRESTRICTED: Final = 64
BORDER: Final = 127
BORDER_WIDTH: Final = 3

# The Hannibal bot's terrain codes.
FORBIDDEN_CODE: Final = 0
LAND_CODE: Final = 8
SHALLOW_CODE: Final = 16
DEEP_CODE: Final = 32
STEEP_CODE: Final = 64
GAP_CODE: Final = 255


def walkable(word: i8) -> bool:
    return word & (PATHFINDER_OBSTRUCTION | DEFAULT) == 0


def navigable(word: i8) -> bool:
    return word & (PATHFINDER_OBSTRUCTION | SHIP) == 0


def flyable(word: i8) -> bool:
    return word & UNRESTRICTED == 0


def buildable(word: i8) -> bool:
    return word & (FOUNDATION_OBSTRUCTION | BUILDING_LAND) == 0


def coastal(word: i8) -> bool:
    """Whether land and water meet here: a city can launch ships, and a Trireme is safe."""
    return word & BUILDING_SHORE == 0


def is_water(terrain: i64) -> bool:
    return terrain == OCEAN or terrain == SHALLOWS


def words_for(grid: Grid, terrain: vec[i8]) -> vec[i8]:
    words = grid.plane8(BORDER)
    for tile in range(grid.tiles):
        ground = terrain[tile]
        if ground == VOID:
            continue
        word: i8 = SHIP
        if ground == OCEAN:
            word = BUILDING_LAND | DEFAULT
        elif ground == SHALLOWS:
            word = BUILDING_LAND
        elif ground == PEAKS:
            word = BUILDING_LAND | DEFAULT | SHIP
        if ground == PEAKS or not (ground == SHALLOWS or _on_shore(grid, terrain, tile)):
            word |= BUILDING_SHORE
        words[tile] = word
    return words


def _on_shore(grid: Grid, terrain: vec[i8], tile: Tile) -> bool:
    wet = is_water(i64(terrain[tile]))
    for direction in range(i64(8)):
        beside = i64(terrain[grid.step(tile, direction)])
        if beside != VOID and is_water(beside) != wet:
            return True
    return False


def in_border(x: i64, y: i64, width: i64, height: i64, circular: bool) -> bool:
    if circular:
        across = min(width, height) - 2 * BORDER_WIDTH
        dx = 2 * x + 1 - width
        dy = 2 * y + 1 - height
        return dx * dx + dy * dy >= across * across
    return min(min(x, width - 1 - x), min(y, height - 1 - y)) < BORDER_WIDTH


def terrain_code(word: i64) -> i64:
    """Hannibal's code for a word.

    Its tests were written for a greyscale picture of the map, where every bit sits one place
    higher, so the word is scaled to that picture first. On the bare word they swap land and sea.
    """
    shade = word * 255 // BORDER
    if shade & 1:
        return FORBIDDEN_CODE
    if shade & 32:
        return STEEP_CODE if shade & 64 else DEEP_CODE
    if shade & 16:
        return LAND_CODE
    return SHALLOW_CODE if shade & 64 else GAP_CODE
