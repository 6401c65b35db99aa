"""The game: map, cities, units, teams and the order of a turn. Internal."""

import copyreg

from librt.vecs import vec
from mypy_extensions import i64, u8

from .build import select_engine

COMPILED = select_engine()


def _integers(values: list[i64]) -> vec[i64]:
    return vec[i64](values)


def _bytes(values: bytes) -> vec[u8]:
    return vec[u8](values)


# A vec does not pickle by itself.
copyreg.pickle(type(vec[i64]()), lambda values: (_integers, (list(values),)))
copyreg.pickle(type(vec[u8]()), lambda values: (_bytes, (bytes(values),)))
