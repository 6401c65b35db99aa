"""Writing features as bytes. An observation is these bytes divided by 255."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr, u8

FULL: Final = 255


def squash(value: i64, half: i64) -> i64:
    """Maps 0 .. infinity onto 0 .. FULL, with `half` in the middle."""
    return FULL * value // (value + half) if value > 0 else 0


def share(part: i64, whole: i64) -> i64:
    return 0 if part <= 0 else FULL if part >= whole else FULL * part // whole


@final
@mypyc_attr(acyclic=True)
class Sheet:
    def __init__(self, size: i64) -> None:
        self.cells = vec[u8]([0] * size)
        self.at: i64 = 0

    def put(self, place: i64, value: i64) -> None:
        self.cells[place] = u8(value)

    def add(self, value: i64) -> None:
        self.cells[self.at] = u8(value)
        self.at += 1

    def flag(self, value: bool) -> None:
        self.add(FULL if value else 0)

    def one_hot(self, choice: i64, choices: i64) -> None:
        if 0 <= choice < choices:
            self.put(self.at + choice, FULL)
        self.at += choices

    def skip(self, cells: i64) -> None:
        self.at += cells
