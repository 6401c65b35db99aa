"""Land and water regions, and the graph of which touch which."""

from typing import Annotated, Final, final

from librt.vecs import vec
from mypy_extensions import i8, i32, i64

from ..bounds import COUNT, Length, Plane32, below
from ..fields import Record
from ..numbers import Tile, filled
from .grid import NO_GRID, Grid
from .passability import DEEP_CODE, GAP_CODE, LAND_CODE, SHALLOW_CODE, navigable, terrain_code, walkable

NO_REGION: Final = 0
LAST_CONTINENT: Final = 14
ISLETS: Final = 15  # the number shared by all smaller land regions
CONTINENT_NUMBERS: Final = 16


@final
class Labels(Record):
    """The connected parts of a set of tiles, numbered from 1 by falling size."""

    def __init__(self, grid: Grid, inside: vec[i8], diagonals: bool) -> None:
        found = grid.plane32(NO_REGION)
        frontier = grid.plane(0)
        sizes: list[int] = [0]
        for tile in range(grid.tiles):
            if inside[tile] and found[tile] == NO_REGION:
                sizes.append(_flood(grid, inside, found, frontier, tile, len(sizes), diagonals))

        self.count: i64 = len(sizes) - 1
        self.sizes: Annotated[vec[i64], Length(lambda it: it.count + 1), COUNT] = filled(self.count + 1, 0)
        rank_of = filled(self.count + 1, NO_REGION)
        by_size = sorted([(-sizes[label], label) for label in range(1, len(sizes))])
        for place, (negated_size, label) in enumerate(by_size):
            rank_of[label] = place + 1
            self.sizes[place + 1] = -negated_size
        for tile in range(grid.tiles):
            found[tile] = i32(rank_of[i64(found[tile])])
        self.of: Annotated[Plane32, below(lambda it: it.count + 1)] = found

    @classmethod
    def stand_in(cls) -> "Labels":
        return Labels(NO_GRID, NO_GRID.plane8(0), True)


def _flood(
    grid: Grid, inside: vec[i8], labels: vec[i32], frontier: vec[i64], start: Tile, label: i32, diagonals: bool
) -> i64:
    labels[start] = label
    frontier[0] = start
    size: i64 = 1
    done: i64 = 0
    while done < size:
        tile = frontier[done]
        done += 1
        for direction in range(i64(8)):
            beside = grid.step(tile, direction)
            if inside[beside] and labels[beside] == NO_REGION and (diagonals or direction & 1 == 0):
                labels[beside] = label
                frontier[size] = beside
                size += 1
    return size


@final
class Regions(Record):
    """Shallows carry a label in both `land` and `water`; Peaks and Void in neither."""

    def __init__(self, grid: Grid, words: vec[i8], diagonals: bool = True, hannibal: bool = False) -> None:
        dry = grid.plane8(0)
        wet = grid.plane8(0)
        for tile in range(grid.tiles):
            if hannibal:
                code = terrain_code(i64(words[tile]))
                dry[tile] = i8(code == LAND_CODE or code == SHALLOW_CODE)
                wet[tile] = i8(code == SHALLOW_CODE or code == DEEP_CODE or code == GAP_CODE)
            else:
                dry[tile] = i8(walkable(words[tile]))
                wet[tile] = i8(navigable(words[tile]))
        self.land: Labels = Labels(grid, dry, diagonals)
        self.water: Labels = Labels(grid, wet, diagonals)
        self.seas_beside: Annotated[list[list[int]], Length(_land_labels), below(_sea_labels)] = [
            [] for _ in range(self.land.count + 1)
        ]
        self.lands_beside: Annotated[list[list[int]], Length(_sea_labels), below(_land_labels)] = [
            [] for _ in range(self.water.count + 1)
        ]
        self._join_shores(grid, diagonals)

    @classmethod
    def stand_in(cls) -> "Regions":
        return Regions(NO_GRID, NO_GRID.plane8(0))

    def _join_shores(self, grid: Grid, diagonals: bool) -> None:
        joined: set[tuple[int, int]] = set()
        last_land: i64 = NO_REGION
        last_sea: i64 = NO_REGION
        for tile in range(grid.tiles):
            land = i64(self.land.of[tile])
            if land == NO_REGION:
                continue
            for direction in range(i64(9)):
                sea = i64(self.water.of[tile if direction == 8 else grid.step(tile, direction)])
                if sea != NO_REGION and (sea != last_sea or land != last_land) and (diagonals or direction & 1 == 0):
                    joined.add((land, sea))
                    last_land, last_sea = land, sea
        for shore, water in sorted(joined):
            self.seas_beside[shore].append(water)
            self.lands_beside[water].append(shore)

    def can_walk(self, start: Tile, end: Tile) -> bool:
        return self.land.of[start] != NO_REGION and self.land.of[start] == self.land.of[end]

    def is_overseas(self, start: Tile, end: Tile) -> bool:
        """Whether it takes a ship to get there. Land that Peaks cut off is not overseas: nothing gets there."""
        seas = self.seas_between(start, end)
        return seas is not None and len(seas) > 0

    def seas_between(self, start: Tile, end: Tile) -> list[int] | None:
        """The fewest seas to cross between two land tiles, in order: [] on foot, None if no way leads there."""
        origin: int = i64(self.land.of[start])
        goal: int = i64(self.land.of[end])
        if origin == NO_REGION:
            return None
        crossings: dict[int, list[int]] = {origin: []}
        sailed: set[int] = set()
        reached = [origin]
        for land in reached:
            for sea in self.seas_beside[land]:
                if sea not in sailed:
                    sailed.add(sea)
                    for shore in self.lands_beside[sea]:
                        if shore not in crossings:
                            crossings[shore] = [*crossings[land], sea]
                            reached.append(shore)
        return crossings.get(goal)


NO_REGIONS: Final = Regions.stand_in()


def _land_labels(regions: Regions) -> int:
    return regions.land.count + 1


def _sea_labels(regions: Regions) -> int:
    return regions.water.count + 1
