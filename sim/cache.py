"""Fetching memory that is about to be read into the processor's cache. It changes nothing but the speed.

In a batch, a game has dropped out of the cache by the time that it is stepped again. The rules would then come upon it
a piece at a time and wait for each, though dozens of pieces can be fetched in the time of one. Python has no word for
that, so this function does nothing as it stands, and `buildtools/rewrite_c.py` gives it a body in C.
"""


def fetch_parts(thing: object) -> None:
    """The beginning of all that an object's fields point to, or of each item of a list."""
