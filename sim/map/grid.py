"""The geometry of a map. A tile is the number `y * width + x`, with y = 0 in the north.

Every plane has one entry more than the map has tiles. Looking off the edge gives NONE (-1), which
reads that last entry, so loops over neighbours need no test for the edge. So does looking more than
half-way round a map that wraps: however narrow it is, no two offsets from a tile lead to the same tile.

Directions run clockwise:   7 0 1
                            6 . 2
                            5 4 3
"""

from typing import ClassVar, Final, final

from librt.vecs import vec
from mypy_extensions import i8, i16, i32, i64, u8

from ..fields import Record
from ..numbers import NONE, Tile, filled

DIRECTIONS: Final = ("north", "north_east", "east", "south_east", "south", "south_west", "west", "north_west")
DX: Final = vec[i64]([0, 1, 1, 1, 0, -1, -1, -1])
DY: Final = vec[i64]([-1, -1, 0, 1, 1, 1, 0, -1])

# A city's radius without its centre: the eight neighbours, then the outer ring less its corners.
RADIUS: Final = 20
RADIUS_DX: Final = vec[i64]([0, 1, 1, 1, 0, -1, -1, -1, 0, 1, 2, 2, 2, 1, 0, -1, -2, -2, -2, -1])
RADIUS_DY: Final = vec[i64]([-1, -1, 0, 1, 1, 1, 0, -1, -2, -2, -1, 0, 1, 2, 2, 2, 1, 0, -1, -2])
OPPOSITE: Final = vec[i64]([4, 5, 6, 7, 0, 1, 2, 3, 14, 15, 16, 17, 18, 19, 8, 9, 10, 11, 12, 13])  # of each place

BLOCK: Final = 4  # tiles to the side of a fog_map block
CELL_SIZE: Final = 4  # world units to the side of a tile


@final
class Grid(Record):
    # These follow from the size.
    UNHASHED: ClassVar[tuple[str, ...]] = ("xs", "ys", "block_of", "neighbours", "strides", "is_on_edge")

    def __init__(self, width: i64, height: i64, wrap: bool) -> None:
        self.width = width
        self.height = height
        self.wrap = wrap
        self.tiles = width * height
        self.blocks_wide = (width + BLOCK - 1) // BLOCK
        self.blocks_high = (height + BLOCK - 1) // BLOCK
        self.blocks = self.blocks_wide * self.blocks_high
        self.xs = vec[i16]([0] * (self.tiles + 1))
        self.ys = vec[i16]([0] * (self.tiles + 1))
        self.block_of = vec[i16]([0] * (self.tiles + 1))
        self.neighbours = filled(8 * (self.tiles + 1), NONE)
        self.strides = vec[i64]([DY[direction] * width + DX[direction] for direction in range(i64(8))])
        self.is_on_edge = vec[u8]([1] * (self.tiles + 1))
        for y in range(height):
            for x in range(width):
                tile = y * width + x
                self.xs[tile] = i16(x)
                self.ys[tile] = i16(y)
                self.is_on_edge[tile] = 0 if 0 < x < width - 1 and 0 < y < height - 1 else 1
                self.block_of[tile] = i16(y // BLOCK * self.blocks_wide + x // BLOCK)
                for direction in range(i64(8)):
                    self.neighbours[8 * tile + direction] = self._offset(x, y, DX[direction], DY[direction])

    @classmethod
    def stand_in(cls) -> "Grid":
        return Grid(0, 0, False)

    def plane(self, value: i64) -> vec[i64]:
        """For scratch work. What a game keeps is as narrow as it can be, so that a batch fits the processor's cache."""
        return filled(self.tiles + 1, value)

    def plane8(self, value: i8) -> vec[i8]:
        return vec[i8]([value] * (self.tiles + 1))

    def plane16(self, value: i16) -> vec[i16]:
        return vec[i16]([value] * (self.tiles + 1))

    def plane32(self, value: i32) -> vec[i32]:
        return vec[i32]([value] * (self.tiles + 1))

    def at(self, x: i64, y: i64) -> Tile:
        if y < 0 or y >= self.height:
            return NONE
        if x < 0 or x >= self.width:
            if not self.wrap:
                return NONE
            x %= self.width
        return y * self.width + x

    def _offset(self, x: i64, y: i64, dx: i64, dy: i64) -> Tile:
        if self.wrap and 2 * abs(dx) >= self.width:
            # Exactly half-way round, the way that stays off the seam counts, as in `eastward`.
            if 2 * abs(dx) > self.width or not 0 <= x + dx < self.width:
                return NONE
        return self.at(x + dx, y + dy)

    def step(self, tile: Tile, direction: i64) -> Tile:
        """The table of neighbours is too large to stay in the processor's cache, so only the edges use it."""
        return self.neighbours[8 * tile + direction] if self.is_on_edge[tile] else tile + self.strides[direction]

    def shifted(self, tile: Tile, dx: i64, dy: i64) -> Tile:
        return self._offset(i64(self.xs[tile]), i64(self.ys[tile]), dx, dy)

    def in_radius(self, centre: Tile, place: i64) -> Tile:
        if self.is_inner(centre, 2):
            return centre + RADIUS_DY[place] * self.width + RADIUS_DX[place]
        return self.shifted(centre, RADIUS_DX[place], RADIUS_DY[place])

    def is_inner(self, tile: Tile, reach: i64) -> bool:
        """Whether no edge or seam is within `reach` steps, so that a tile nearby is this one plus an offset."""
        return reach <= i64(self.xs[tile]) < self.width - reach and reach <= i64(self.ys[tile]) < self.height - reach

    def square(self, centre: Tile, reach: i64) -> vec[i64]:
        """The tiles within `reach` steps, row by row, with NONE for those off the map."""
        side = 2 * reach + 1
        tiles = filled(side * side, NONE)
        x = i64(self.xs[centre])
        y = i64(self.ys[centre])
        is_inner = self.is_inner(centre, reach)
        for dy in range(-reach, reach + 1):
            middle = (dy + reach) * side + reach
            for dx in range(-reach, reach + 1):
                tiles[middle + dx] = centre + dy * self.width + dx if is_inner else self._offset(x, y, dx, dy)
        return tiles

    def eastward(self, start: Tile, end: Tile) -> i64:
        """How far east `end` lies, by the shorter way round."""
        dx = i64(self.xs[end]) - i64(self.xs[start])
        if self.wrap and 2 * abs(dx) > self.width:
            return dx - self.width if dx > 0 else dx + self.width
        return dx

    def southward(self, start: Tile, end: Tile) -> i64:
        return i64(self.ys[end]) - i64(self.ys[start])

    def steps(self, start: Tile, end: Tile) -> i64:
        return max(abs(self.eastward(start, end)), abs(self.southward(start, end)))

    def distance(self, start: Tile, end: Tile) -> i64:
        """The rules' measure: the longer axis plus half the shorter."""
        dx = abs(self.eastward(start, end))
        dy = abs(self.southward(start, end))
        return dx + (dy >> 1) if dx > dy else dy + (dx >> 1)

    def direction_to(self, start: Tile, neighbour: Tile) -> i64:
        for direction in range(i64(8)):
            if self.step(start, direction) == neighbour:
                return direction
        return NONE


NO_GRID: Final = Grid.stand_in()


def cell_of(position: float) -> int:
    """The grid coordinate that holds a world coordinate."""
    return int(position // CELL_SIZE)


def centre_of(cell: int) -> int:
    """The world coordinate of the middle of a cell."""
    return cell * CELL_SIZE + CELL_SIZE // 2
