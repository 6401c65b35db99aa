"""What a field may hold, as part of its annotation. A position that breaks a bound is refused when it is read.

    self.goal: Tile = NONE
    self.item: Annotated[i64, below(ITEMS)] = MILITIA
    self.terrain: Annotated[Plane8, below("terrains")] = terrain

Bound whatever play uses as an index, a count of rounds or a divisor, and be generous: a bound must never stop a file
that a game has written. Python does not evaluate these annotations, so they cost play nothing.
"""

from collections.abc import Callable
from typing import Annotated, Any, TypeAlias, TypeVar

from librt.vecs import vec
from mypy_extensions import i8, i16, i32, i64

T = TypeVar("T")

# A number, the name of one that the game sets (see `play/positions/schema.py`), or a function of the field's owner.
Size: TypeAlias = int | str | Callable[[Any], int]


class Span:
    """Of a number, or of every number in a vec, a list or a dict's values. As in a range, `stop` is left out."""

    def __init__(self, start: int, stop: Size) -> None:
        self.start, self.stop = start, stop


class Length:
    def __init__(self, size: Size) -> None:
        self.size = size


class OneOf:
    def __init__(self, words: tuple[str, ...]) -> None:
        self.words = words


class StoredAs:
    """The name that positions have for a field that has been renamed since. A class says so in `STORED_AS`."""

    def __init__(self, name: str) -> None:
        self.name = name


def between(least: int, most: int) -> Span:
    return Span(least, most + 1)


def below(count: Size) -> Span:
    return Span(0, count)


def none_or_below(count: Size) -> Span:
    return Span(-1, count)


NUMBER = between(-(1 << 40), 1 << 40)  # small enough to be added to and multiplied
COUNT = between(0, 1 << 40)
FEW = between(0, 1000)
SOME = between(1, 1000)

Always: TypeAlias = Annotated[T, COUNT]  # never NONE
Count: TypeAlias = Annotated[i64, COUNT]
Id: TypeAlias = Annotated[int, COUNT]  # a dict's key
Few: TypeAlias = Annotated[i64, FEW]
Tenths: TypeAlias = Annotated[i64, between(0, 10)]
Numbers: TypeAlias = Annotated[vec[i64], NUMBER]
Tiles: TypeAlias = Annotated[vec[i64], below("tiles")]
# A number for each tile, and one more for NONE, in so many bits.
Plane8: TypeAlias = Annotated[vec[i8], Length("plane")]
Plane16: TypeAlias = Annotated[vec[i16], Length("plane")]
Plane32: TypeAlias = Annotated[vec[i32], Length("plane")]
ByContinent: TypeAlias = Annotated[Numbers, Length("continents")]
Overrides: TypeAlias = Annotated[dict[Id, int], below("regards")]
