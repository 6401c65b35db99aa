"""The lists of targets and of sites."""

from typing import Annotated, Final, final

from mypy_extensions import i64, mypyc_attr

from ...sim.bounds import SOME, Length, Numbers, none_or_below
from ...sim.fields import Memo, State
from ...sim.numbers import NONE, Tile, filled
from ...sim.rules.records import ROLES

TARGETS: Final = 32
SITES: Final = 16
GAP: Final = 0  # the priority of an empty place


@final
@mypyc_attr(acyclic=True)
class TargetList(State):
    """Entries of tile, kind (a unit role) and priority, highest priority first."""

    def __init__(self, length: i64) -> None:
        self.length: Annotated[i64, SOME] = length
        self.tiles: Annotated[Numbers, Length(lambda it: it.length), none_or_below("tiles")] = filled(length, NONE)
        self.kinds: Annotated[Numbers, Length(lambda it: it.length), none_or_below(len(ROLES))] = filled(length, NONE)
        self.priorities: Annotated[Numbers, Length(lambda it: it.length)] = filled(length, GAP)

    @classmethod
    def stand_in(cls) -> "TargetList":
        return TargetList(0)

    def clone(self, memo: Memo) -> "TargetList":
        twin = TargetList.stand_in()
        twin.length, twin.tiles, twin.kinds = self.length, self.tiles[:], self.kinds[:]
        twin.priorities = self.priorities[:]
        return twin

    def clear(self) -> None:
        for entry in range(self.length):
            if self.priorities[entry] != GAP:
                self.erase(entry)

    def add(self, tile: Tile, kind: i64, priority: i64) -> None:
        """Behind all of equal priority. A duplicate that is no higher is ignored; a full list drops its last."""
        tiles, kinds, priorities = self.tiles, self.kinds, self.priorities
        length: i64 = len(tiles)
        for entry in range(length):
            if tiles[entry] == tile and priorities[entry] >= priority and kinds[entry] == kind:
                return
        place: i64 = 0
        while place < length and priorities[place] >= priority:
            place += 1
        if place == length:
            return
        last = place
        while last < length - 1 and priorities[last] != GAP:
            last += 1
        while last > place:
            tiles[last], kinds[last], priorities[last] = tiles[last - 1], kinds[last - 1], priorities[last - 1]
            last -= 1
        tiles[place], kinds[place], priorities[place] = tile, kind, priority

    def has_place_for(self, priority: i64) -> bool:
        """Of a list that has had nothing erased."""
        return self.priorities[self.length - 1] < priority

    def erase(self, entry: i64) -> None:
        self.tiles[entry] = self.kinds[entry] = NONE
        self.priorities[entry] = GAP

    def entries(self) -> list[tuple[int, int, int]]:
        return [
            (self.tiles[entry], self.kinds[entry], self.priorities[entry])
            for entry in range(self.length)
            if self.priorities[entry] != GAP
        ]
