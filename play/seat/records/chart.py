"""The map as a seat knew it at one moment. Planes and regions are drawn only if they are asked for."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np
from librt.vecs import vec
from mypy_extensions import i8
from numpy.typing import NDArray

from ....sim.fields import copy_of
from ....sim.fog.view import View
from ....sim.map.passability import coastal, navigable
from ....sim.map.regions import NO_REGION, Labels
from ....sim.map.world import FORTRESS, HUT, IRRIGATION, MINE, RAILROAD, RESOURCE, ROAD
from ....sim.mechanics.yields import charted_yield
from ....sim.numbers import NONE
from ....sim.state.intel import NEVER
from .things import Region

FEATURES = {
    "road": ROAD,
    "railroad": RAILROAD,
    "irrigation": IRRIGATION,
    "mine": MINE,
    "fortress": FORTRESS,
    "hut": HUT,
    "resource": RESOURCE,
}
DIRECTIONS = 8


def _tiles(plane: Any) -> NDArray[np.int64]:
    """Without the entry that stands for all that is off the map."""
    return np.asarray(memoryview(plane), np.int64)[:-1]


class Chart:
    def __init__(self, view: View) -> None:
        self.intel = copy_of(view.intel)
        self.rules = view.rules
        self.grid = view.grid
        self.home = view.me.start
        self.danger = bytes(view.me.attack_map.danger)
        latest = int(_tiles(self.intel.seen_at).argmax())
        self.now = self.intel.seen_at[latest] if view.in_sight(latest) else None
        self._land_of = view.land  # which never changes for a tile that has been seen

    def __getstate__(self) -> dict[str, Any]:
        """Only what is drawn. The game must not come along, nor `intel`, whose ids and clock count unseen things."""
        return {name: getattr(self, name) for name in ("rules", "grid", "lands", "regions", "planes")}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self.planes = {name: self._read_only(plane) for name, plane in self.planes.items()}

    def in_sight(self, tile: int) -> bool:
        return self.intel.seen_at[tile] == self.now

    @cached_property
    def seen(self) -> NDArray[np.bool_]:
        return np.asarray(_tiles(self.intel.seen_at) != NEVER)

    @cached_property
    def lands(self) -> NDArray[np.int64]:
        """From 1: home, then the rest as they come in reading order. The engine's numbers would tell their sizes."""
        tiles = np.flatnonzero(self.seen).tolist()
        found = [self._land_of(tile) for tile in tiles]
        home = self._land_of(self.home) if self.seen[self.home] else NO_REGION
        numbers = {land: number for number, land in enumerate(dict.fromkeys([NO_REGION, home, *found]))}
        lands = np.zeros(self.grid.tiles, np.int64)
        lands[tiles] = [numbers[land] for land in found]
        return lands

    @cached_property
    def seas(self) -> NDArray[np.int64]:
        """Numbered on from the lands. Two stretches are one sea only once the water between them has been seen."""
        water = self._where(navigable).astype(int).tolist()
        seas = _tiles(Labels(self.grid, vec[i8]([*water, 0]), True).of)
        return np.where(seas == NO_REGION, NO_REGION, seas + self.lands.max())

    def _where(self, holds: Callable[[int], bool]) -> NDArray[np.bool_]:
        words, places = np.unique(_tiles(self.intel.passability), return_inverse=True)
        return np.asarray(np.array([holds(word) for word in words.tolist()])[places] & self.seen)

    @cached_property
    def regions(self) -> tuple[Region, ...]:
        beside = np.frombuffer(self.grid.neighbours, np.int64).reshape(-1, DIRECTIONS)[:-1]  # type: ignore[call-overload]
        on_frontier = ~np.append(self.seen, True)[beside].all(axis=1)
        around = np.column_stack([self.seas, np.append(self.seas, NO_REGION)[beside]])
        tiles, sides = np.nonzero((self.lands != NO_REGION)[:, None] & (around != NO_REGION))
        touches: dict[int, list[int]] = {}
        for land, sea in sorted(set(zip(self.lands[tiles].tolist(), around[tiles, sides].tolist(), strict=True))):
            touches.setdefault(land, []).append(sea)
            touches.setdefault(sea, []).append(land)
        regions = []
        for kind, plane in (("land", self.lands), ("sea", self.seas)):
            unexplored = set(plane[on_frontier].tolist())
            for number, size in enumerate(np.bincount(plane).tolist()):
                if number != NO_REGION and size > 0:
                    regions.append(Region(number, kind, size, number not in unexplored, tuple(touches.get(number, ()))))
        return tuple(regions)

    @cached_property
    def planes(self) -> dict[str, NDArray[Any]]:
        intel, seen = self.intel, self.seen
        terrain, features = _tiles(intel.terrain), _tiles(intel.features)
        _, samples, alike = np.unique(
            features * len(self.rules.terrain) + terrain, return_index=True, return_inverse=True
        )
        yields = np.array([charted_yield(self.rules, intel, tile, False) for tile in samples.tolist()])[alike]
        sites = np.zeros(self.grid.tiles, np.int64)
        open_sites = np.flatnonzero(_tiles(intel.is_open_site)).tolist()
        sites[open_sites] = [intel.site(tile) for tile in open_sites]
        planes = {
            "seen": seen,
            "in_sight": np.zeros_like(seen) if self.now is None else _tiles(intel.seen_at) == self.now,
            "terrain": np.where(seen, terrain, NONE),
            **{name: seen & (features & bit != 0) for name, bit in FEATURES.items()},
            **{name: yields[:, column] * seen for column, name in enumerate(("food", "shields", "trade"))},
            "shore": self._where(coastal),
            "land": self.lands,
            "sea": self.seas,
            "site": sites,
            "city": _tiles(intel.has_city) != 0,
            "holder": _tiles(intel.holder),
            "danger": np.frombuffer(self.danger, np.uint8)[:-1],
        }
        return {name: self._read_only(plane) for name, plane in planes.items()}

    def _read_only(self, plane: NDArray[Any]) -> NDArray[Any]:
        kind = np.dtype(bool if plane.dtype == bool else np.int32)
        return np.frombuffer(plane.astype(kind).tobytes(), kind).reshape(self.grid.height, self.grid.width)
