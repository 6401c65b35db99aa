"""Where a player has lately been hurt."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from .grid import Grid
from .numbers import NONE

HIT: Final = 32
MOST: Final = 255
REACH: Final = 2
HALF_LIFE: Final = 8


@final
@mypyc_attr(serializable=True)
class AttackMap:
    """A byte a tile, kept sparsely, so that fading costs nothing where nothing has happened."""

    def __init__(self) -> None:
        self.danger: dict[int, int] = {}

    def at(self, tile: i64) -> i64:
        return self.danger.get(tile, 0)

    def record_hit(self, grid: Grid, centre: i64) -> None:
        for tile in grid.square(centre, REACH):
            if tile != NONE:
                self.danger[tile] = min(MOST, self.at(tile) + HIT)

    def fade(self, turn: i64) -> None:
        if turn % HALF_LIFE == 0 and self.danger:
            self.danger = {tile: danger >> 1 for tile, danger in self.danger.items() if danger > 1}

    def copy(self) -> "AttackMap":
        twin = AttackMap()
        twin.danger = self.danger.copy()
        return twin
