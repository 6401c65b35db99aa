"""The seeds of a vector's slots."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np

from ...sim.errors import InputError

Seeds: TypeAlias = int | Sequence[int | None] | None


def seeds_of_slots(seed: Seeds, slots: int) -> list[int | None]:
    """The first slot gets a whole number itself, and the others hashes of it.

    With the libraries' `seed + slot`, the seeds 0 and 1 would share the maps of all slots but one.
    """
    if isinstance(seed, Sequence | np.ndarray) and not isinstance(seed, str):
        if len(seed) != slots:
            raise InputError(f"a list of seeds needs one entry for each of the {slots} games")
        return [_checked(each) for each in seed]
    first = _checked(seed)
    if first is None:
        return [None] * slots
    return [first, *np.random.SeedSequence(first).generate_state(slots - 1, np.uint64).tolist()]


def _checked(seed: Any) -> int | None:
    if seed is not None and (not isinstance(seed, int | np.integer) or seed < 0):
        raise InputError(f"a seed is a whole number from 0 up, not {seed!r}")
    return None if seed is None else int(seed)
