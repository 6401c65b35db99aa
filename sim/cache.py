"""Fetching memory that is about to be read into the processor's cache. It changes nothing but the speed.

In a batch, a game has dropped out of the cache by the time that it is stepped again. The rules would then come upon it
a piece at a time and wait for each, though dozens of pieces can be fetched in the time of one. Python has no word for
that, so these functions do nothing as they stand, and `buildtools/rewrite_c.py` gives them bodies in C.
"""

from librt.vecs import vec
from mypy_extensions import i64


def fetch_parts(thing: object) -> None:
    """The beginning of all that an object's fields point to, or of each item of a list."""


def fetch_span(values: vec[i64], first: i64, last: i64) -> None:
    """These places of a vec and all between, as far as they exist."""
