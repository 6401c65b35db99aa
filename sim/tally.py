"""A table of numbers by number, for where a dict's boxes cost too much."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from .numbers import filled

FEWEST_SLOTS: Final = 16
SCATTER: Final = 2654435761  # 2^32 divided by the golden ratio


@final
@mypyc_attr(acyclic=True)
class Tally:
    """Every key has 0 at first. Keys are above -2^30 and below 2^30. A `State` can hold one only as a derived field."""

    def __init__(self) -> None:
        self.cells = filled(2 * FEWEST_SLOTS, 0)  # a tag and a value to each slot; the tag of a free one is 0
        self.taken: i64 = 0

    def _place_of(self, tag: i64) -> i64:
        last: i64 = len(self.cells) - 2
        place = (tag * SCATTER >> 16) & last
        while self.cells[place] != tag and self.cells[place] != 0:
            place = (place + 2) & last
        return place

    def get(self, key: i64) -> i64:
        place = self._place_of(2 * key + 1) + 1
        return self.cells[place]

    def add(self, key: i64, amount: i64) -> None:
        place = self._place_of(2 * key + 1)
        self.taken += i64(self.cells[place] == 0)
        self.cells[place] = 2 * key + 1
        self.cells[place + 1] += amount
        if 4 * self.taken > len(self.cells):
            self._make_room()

    def _make_room(self) -> None:
        """Keys that are back at 0 give up their slots."""
        old = self.cells
        kept = [place for place in range(i64(0), len(old), 2) if old[place + 1] != 0]
        slots: i64 = FEWEST_SLOTS
        while slots < 4 * len(kept):
            slots *= 2
        self.cells, self.taken = filled(2 * slots, 0), 0
        for place in kept:
            self.add(old[place] >> 1, old[place + 1])
