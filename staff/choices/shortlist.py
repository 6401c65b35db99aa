"""The few best of many places."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64, mypyc_attr

from ...sim.numbers import NONE, Tile, filled, is_among

TOO_DEAR: Final = 1 << 20


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Shortlist:
    """It keeps those of least cost, and of equals the first."""

    def __init__(self, length: i64) -> None:
        self.length = length
        self.count: i64 = 0
        self.bar: i64 = TOO_DEAR  # the cost to beat
        self.entries = filled(2 * length, NONE)  # the tiles, and then their costs

    def has_place_for(self, cost: i64) -> bool:
        return cost < self.bar

    def consider(self, tile: Tile, cost: i64) -> None:
        """A tile that is listed already is listed again only if it now costs less."""
        if self.has_place_for(cost):
            self._enter(tile, cost)

    def _enter(self, tile: Tile, cost: i64) -> None:
        entries, costs = self.entries, self.length
        place: i64 = 0
        while place < self.count and entries[costs + place] <= cost:
            if entries[place] == tile:
                return
            place += 1
        self.count = min(self.count + 1, self.length)
        for later in range(self.count - 1, place, -1):
            entries[later], entries[costs + later] = entries[later - 1], entries[costs + later - 1]
        entries[place], entries[costs + place] = tile, cost
        if self.count == self.length:
            self.bar = entries[costs + self.length - 1]

    def tiles(self) -> vec[i64]:
        """The cheapest first."""
        return self.entries[: self.count]

    def tiles_with(self, other: "Shortlist") -> vec[i64]:
        """And after them those that only the other has."""
        tiles = self.tiles()
        for place in range(other.count):
            if not is_among(other.entries[place], tiles):
                tiles = append(tiles, other.entries[place])
        return tiles
