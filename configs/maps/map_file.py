"""What every map reader gives."""

from dataclasses import dataclass

from ...sim.errors import InputError

LARGEST_SIDE = 512
LARGEST_FILE = 64 << 20  # also after unpacking


@dataclass(frozen=True)
class MapFile:
    width: int
    height: int
    wrap: bool
    terrain: list[int]
    starts: list[tuple[int, int]]
    rivers: int | None = None  # where the file marks some that cannot be River tiles, such as on a lake
    words: list[int] | None = None  # the passability words, where the file's own rules give them
    approximations: tuple[str, ...] = ()  # where the map differs from the file's, in words


def check_size(width: int, height: int) -> None:
    if max(width, height) > LARGEST_SIDE:
        raise InputError(f"the map is {width} x {height}, over the limit of {LARGEST_SIDE} x {LARGEST_SIDE}")


def check_starts(starts: list[tuple[int, int]], width: int, height: int) -> list[tuple[int, int]]:
    for x, y in starts:
        if not (0 <= x < width and 0 <= y < height):
            raise InputError(f"the start ({x}, {y}) is off the {width} x {height} map")
    return starts
