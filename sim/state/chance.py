"""Random streams that live inside the game, so that a copy of it draws the same numbers."""

import hashlib
from typing import Annotated, Final, final

from mypy_extensions import i64

from ..bounds import between
from ..fields import Memo, State

WORD: Final = 0xFFFFFFFF

MAP_STREAM: Final = 0
WORLD_STREAM: Final = 1
COMBAT_STREAM: Final = 2
FIRST_SCRIPT_STREAM: Final = 3


def seed_for(purpose: str, seed: i64) -> i64:
    """Another seed, below 2^62. It is a one-way hash, so it shares no stream with the first and does not lead back."""
    return int.from_bytes(hashlib.sha256(f"{purpose} {seed}".encode()).digest()[:8], "big") >> 2


@final
class Chance(State):
    """The sfc32 generator. Its 32-bit words keep every intermediate within 63 bits."""

    def __init__(self, seed: i64, stream: i64) -> None:
        self.a: Annotated[i64, between(0, WORD)] = stream
        self.b: Annotated[i64, between(0, WORD)] = seed & WORD
        self.c: Annotated[i64, between(0, WORD)] = (seed >> 32) & WORD
        self.counter: Annotated[i64, between(0, WORD)] = 1
        for _ in range(16):  # so that neighbouring seeds share nothing
            self.word()

    @classmethod
    def stand_in(cls) -> "Chance":
        return Chance(0, 0)

    def clone(self, memo: Memo) -> "Chance":
        twin = Chance.stand_in()
        twin.a, twin.b, twin.c, twin.counter = self.a, self.b, self.c, self.counter
        return twin

    def word(self) -> i64:
        result = (self.a + self.b + self.counter) & WORD
        self.counter = (self.counter + 1) & WORD
        self.a = self.b ^ (self.b >> 9)
        self.b = (self.c + (self.c << 3)) & WORD
        self.c = (((self.c << 21) | (self.c >> 11)) + result) & WORD
        return result

    def below(self, bound: i64) -> i64:
        """Uniform on 0 .. bound - 1, and 0 for a bound of 0. The bound must be under 2^31."""
        return (self.word() * bound) >> 32

    def between(self, low: i64, high: i64) -> i64:
        return low + self.below(high - low + 1)

    def one_in(self, odds: i64) -> bool:
        return self.below(odds) == 0
