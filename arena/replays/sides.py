"""A seat's side of a replay: what changed in its view from one frame to the next. It never sees the game."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from ...sim.fog.view import View
from ...sim.numbers import NONE
from ...sim.state.intel import NEVER, KnownCity, Sighting
from .replay import ViewFrame


class Rows:
    """A table whose rows are known by their first entry. In a list of changes, that entry alone removes its row."""

    def __init__(self) -> None:
        self.rows: dict[int, tuple[Any, ...]] = {}

    def changes_to(self, rows: Mapping[int, tuple[Any, ...]]) -> list[Any]:
        changed = [row for key, row in rows.items() if self.rows.get(key) != row]
        return sorted(changed + [(key,) for key in self.rows.keys() - rows.keys()])

    def absorb(self, changes: Iterable[tuple[Any, ...]]) -> None:
        for row in changes:
            if len(row) > 1:
                self.rows[row[0]] = row
            else:
                self.rows.pop(row[0], None)


def tiles_of(plane: Any) -> np.ndarray:
    """Without the entry that stands for all that is off the map."""
    return np.asarray(memoryview(plane), np.int64)[:-1]


class Side:
    """What the frames so far have told of one seat's view."""

    def __init__(self, tiles: int) -> None:
        self.terrain = np.full(tiles, NONE)
        self.features = np.zeros(tiles, np.int64)
        self.in_sight = np.zeros(tiles, bool)
        self.cities = Rows()
        self.units = Rows()
        self.talked_on: dict[int, int] = {}  # by rival, like the next
        self.advances: defaultdict[int, set[str]] = defaultdict(set)

    def changes_to(self, view: View, turn: int, clock: int) -> ViewFrame:
        """In sight is all that it has seen since its latest turn began, which had this number and this clock."""
        intel = view.intel
        seen_at, terrain, features = tiles_of(intel.seen_at), tiles_of(intel.terrain), tiles_of(intel.features)
        charted = np.flatnonzero((seen_at != NEVER) & ((terrain != self.terrain) | (features != self.features)))
        in_sight = seen_at >= clock

        def last_seen(thing: KnownCity | Sighting) -> int:
            is_there = thing.turn >= turn and in_sight[thing.tile] and intel.holder[thing.tile] == thing.owner
            return NONE if is_there else thing.turn

        cities = {
            tile: (tile, city.owner, city.size, city.walls, city.defenders, last_seen(city))
            for tile, city in intel.cities.items()
        }
        units = {
            unit.serial: (unit.serial, unit.tile, unit.owner, unit.kind.id, last_seen(unit))
            for unit in intel.sightings.values()
        }
        return ViewFrame(
            tiles=list(zip(charted.tolist(), terrain[charted].tolist(), features[charted].tolist(), strict=True)),
            sight=np.flatnonzero(in_sight != self.in_sight).tolist(),
            cities=self.cities.changes_to(cities),
            units=self.units.changes_to(units),
            talks=self._new_talks(view),
            has_fog=intel.fog,
        )

    def _new_talks(self, view: View) -> list[tuple[int, int, list[str]]]:
        found = []
        for rival in range(view.civilizations):
            if (talks := view.talks_with(rival)) and talks.turn != self.talked_on.get(rival):
                theirs = [advance.name for advance in view.rules.advances if talks.known[advance.id]]
                found.append((rival, talks.turn, [name for name in theirs if name not in self.advances[rival]]))
        return found

    def absorb(self, frame: ViewFrame) -> None:
        for tile, terrain, features in frame.tiles:
            self.terrain[tile], self.features[tile] = terrain, features
        self.in_sight[frame.sight] ^= True
        self.cities.absorb(frame.cities)
        self.units.absorb(frame.units)
        for rival, turn, advances in frame.talks:
            self.talked_on[rival] = turn
            self.advances[rival].update(advances)
