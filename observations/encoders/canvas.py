"""An encoder in one version, with the room that its pictures of the map have and the keys that `observe=` adds."""

from typing import final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr, u8

from ...sim.fields import Record
from ...sim.fog.view import View
from ...sim.map.grid import BLOCK, Grid
from ...sim.numbers import NONE
from ..columns import BLOCKS, Key
from ..keys.extras import CITIES_KEY, MAP_KEY, UNITS_KEY, draw_cities, draw_map, draw_units
from .encoder import Encoder


@final
@mypyc_attr(serializable=True)
class Canvas(Record):
    """A smaller map lies in its north-west corner, and the rest is 0."""

    def __init__(
        self, encoder: Encoder, version: i64, width: i64, height: i64, has_map: bool, has_entities: bool
    ) -> None:
        self.encoder = encoder
        self.version = version
        self.width = width
        self.height = height
        self.blocks_wide = (width + BLOCK - 1) // BLOCK
        self.blocks_high = (height + BLOCK - 1) // BLOCK
        self.has_map = has_map
        self.has_entities = has_entities

    def contents(self) -> list[Key]:
        keys = self.encoder.contents() + [MAP_KEY] * self.has_map + [UNITS_KEY, CITIES_KEY] * self.has_entities
        return [key for key in keys if key.table.since <= self.version]

    def has_room_for(self, grid: Grid) -> bool:
        if self.has_map:
            return grid.width <= self.width and grid.height <= self.height
        fits = grid.blocks_wide <= self.blocks_wide and grid.blocks_high <= self.blocks_high
        return fits or all(key.form != BLOCKS for key in self.contents())

    def overview(self, view: View) -> list[object]:
        pages = self.encoder.overview(view)
        if view.grid.blocks_wide != self.blocks_wide or view.grid.blocks_high != self.blocks_high:
            keys = self.encoder.contents()
            for place in range(len(pages)):
                if keys[place].form == BLOCKS:
                    pages[place] = self._padded(pages[place], view.grid)  # type: ignore[arg-type]
        return pages

    def _padded(self, cells: vec[u8], grid: Grid) -> vec[u8]:
        planes: i64 = len(cells) // grid.blocks
        padded = vec[u8]([0] * (planes * self.blocks_wide * self.blocks_high))
        for row in range(planes * grid.blocks_high):
            start = (row // grid.blocks_high * self.blocks_high + row % grid.blocks_high) * self.blocks_wide
            for column in range(grid.blocks_wide):
                padded[start + column] = cells[row * grid.blocks_wide + column]
        return padded

    def details(self, view: View, pages: list[object]) -> None:
        self.encoder.details(view, pages)
        if self.has_map:
            draw_map(view, self.encoder.tile_asked(view), self.width, self.height, pages)
        if self.has_entities:
            asked = self.encoder.tile_asked(view)
            centre = view.me.start if asked == NONE else asked
            pages.append(draw_units(view, centre))
            pages.append(draw_cities(view, centre))
