"""The game: map, cities, units, teams and the order of a turn. Internal."""

import copyreg
from typing import Any

from librt.vecs import vec
from mypy_extensions import i8, i16, i32, i64, u8

from .build import select_engine

COMPILED = select_engine()


VECS: dict[str, Any] = {"b": vec[i8], "B": vec[u8], "h": vec[i16], "i": vec[i32], "q": vec[i64]}  # by buffer format


def _unpickled(letter: Any, content: bytes) -> Any:
    return VECS[letter](memoryview(content).cast(letter))


# A vec does not pickle by itself.
for _kind in VECS.values():
    copyreg.pickle(_kind, lambda values: (_unpickled, (memoryview(values).format, bytes(values))))
