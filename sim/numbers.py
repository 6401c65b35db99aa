"""Integer helpers. The engine uses no floats, so a seed gives the same game everywhere."""

from typing import Annotated, Final, TypeAlias

from librt.vecs import vec
from mypy_extensions import i64

from .bounds import none_or_below

Tile: TypeAlias = Annotated[i64, none_or_below("tiles")]  # y * width + x
SeatNumber: TypeAlias = Annotated[i64, none_or_below("seats")]  # a player's place in the order of play

NONE: Final = -1  # no tile, player, city, advance or building
FAR: Final = 1 << 30  # beyond every distance and cost


def clamp(value: i64, low: i64, high: i64) -> i64:
    return max(low, min(value, high))


def truncated(numerator: i64, denominator: i64) -> i64:
    """Division as the rules mean it: towards zero, where `//` floors."""
    return numerator // denominator if numerator >= 0 else -(-numerator // denominator)


def is_among(number: i64, numbers: vec[i64]) -> bool:
    for each in numbers:
        if each == number:
            return True
    return False


def is_listed(number: i64, numbers: list[i64]) -> bool:
    """`in` would ask Python to compare each."""
    for each in numbers:
        if each == number:
            return True
    return False


def filled(length: i64, value: i64) -> vec[i64]:
    return vec[i64]([value] * length)


def bit(position: i64) -> i64:
    one: i64 = 1
    return one << position


def has_bit(bits: i64, position: i64) -> bool:
    return (bits >> position) & 1 == 1
