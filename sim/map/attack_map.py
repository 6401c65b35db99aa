"""Where a player has lately been hurt."""

from typing import Annotated, Final, final

from librt.vecs import append, vec
from mypy_extensions import i64, u8

from ..bounds import Length, Tiles
from ..fields import Memo, State
from ..numbers import NONE, Tile
from .grid import NO_GRID, Grid

HIT: Final = 32
MOST: Final = 255
REACH: Final = 2
HALF_LIFE: Final = 8


@final
class AttackMap(State):
    """A byte a tile. The tiles above 0 are listed, so that fading costs nothing where nothing has happened."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.danger: Annotated[vec[u8], Length("plane")] = vec[u8]([0] * (grid.tiles + 1))
        self.hurt: Tiles = vec[i64]()

    @classmethod
    def stand_in(cls) -> "AttackMap":
        return AttackMap(NO_GRID)

    def clone(self, memo: Memo) -> "AttackMap":
        twin = AttackMap.stand_in()
        twin.grid, twin.danger, twin.hurt = self.grid, self.danger[:], self.hurt[:]
        return twin

    def at(self, tile: Tile) -> i64:
        return i64(self.danger[tile])

    def record_hit(self, centre: Tile) -> None:
        for tile in self.grid.square(centre, REACH):
            if tile != NONE:
                if self.at(tile) == 0:
                    self.hurt = append(self.hurt, tile)
                self.danger[tile] = u8(min(MOST, self.at(tile) + HIT))

    def fade(self, turn: i64) -> None:
        if turn % HALF_LIFE == 0:
            for tile in self.hurt:
                self.danger[tile] = u8(self.at(tile) >> 1)
            self.hurt = vec[i64]([tile for tile in self.hurt if self.at(tile) > 0])
