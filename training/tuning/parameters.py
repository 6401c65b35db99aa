"""The numbers that are tuned. The search sees each as a position from 0 to 1 in its range."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ...sim.errors import InputError

Values = Mapping[str, float]
Range = tuple[float, float]

DIGITS = 4  # of a float's range that are kept


@dataclass(frozen=True)
class Parameter:
    """It takes whole numbers if both ends are of the type `int`. Each then has an equal stretch of the positions."""

    name: str
    start: float
    least: float
    most: float

    @property
    def grain(self) -> float:
        """The stretch of one value, which for a float is 0."""
        return 1 / (self.most - self.least + 1) if isinstance(self.most - self.least, int) else 0.0

    @property
    def first_position(self) -> float:
        above = min(max(self.start, self.least), self.most) - self.least
        return (above + 0.5) * self.grain if self.grain else above / (self.most - self.least)

    def value_at(self, position: float) -> float:
        width = self.most - self.least
        if self.grain:
            return min(self.most, self.least + int(position / self.grain))
        value = round(self.least + position * width, DIGITS - math.ceil(math.log10(width)))
        return float(min(max(value, self.least), self.most))


def parse_ranges(texts: Sequence[str]) -> dict[str, Range | None]:
    """Each is `name` or `name=least:most`."""
    ranges: dict[str, Range | None] = {}
    for text in texts:
        name, equals, ends = (part.strip() for part in text.partition("="))
        if name in ranges:
            raise InputError(f"--param {name} is given twice")
        ranges[name] = _range_of(ends, text) if equals else None
    return ranges


def _range_of(ends: str, text: str) -> Range:
    try:
        least, most = (int(end) if end.strip().lstrip("+-").isdecimal() else float(end) for end in ends.split(":"))
        if 0 < most - least < 1e15:
            return least, most
    except (ValueError, OverflowError):
        pass
    raise InputError(f"--param {text}: a range is two numbers with the lesser first, as in cities=2:10")
