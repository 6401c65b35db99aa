"""Numbers of a game file that are given as `[least, most]`, and drawn anew for each seed."""

import hashlib
from collections.abc import Mapping
from typing import Any, TypeAlias

from ..sim.errors import InputError
from .files import tidy_keys

Ranges: TypeAlias = dict[str, tuple[int, int]]  # by a key such as "map.width"

MAY_RANGE = {
    "": ("players", "max_turns", "difficulty", "nomads"),
    "map": ("width", "height", "land", "shallows", "spacing"),
    "goal": ("amount",),
}


def ranges_in(document: dict[str, Any], source: str) -> Ranges:
    ranges: Ranges = {}
    for part, keys in MAY_RANGE.items():
        given = document.get(part) if part else document
        for key, value in tidy_keys(given).items() if isinstance(given, Mapping) else ():
            if key in keys and isinstance(value, list | tuple):
                name = f"{part}.{key}" if part else key
                if len(value) != 2 or any(type(end) is not int for end in value) or value[0] > value[1]:
                    raise InputError(f"{source}: {name}: a range is two whole numbers, [least, most]")
                ranges[name] = (value[0], value[1])
    return ranges


def filled_in(document: Mapping[str, Any], values: Mapping[str, Any]) -> dict[str, Any]:
    filled = dict(document)
    for name, value in values.items():
        part, _, key = name.rpartition(".")
        if part:
            filled[part] = tidy_keys(filled.get(part, {})) | {key: value}
        else:
            filled[key] = value
    return filled


def drawn_from(ranges: Ranges, seed: int) -> dict[str, int]:
    """By a hash, so that a seed gives the same game under every version of every library."""
    return {
        name: least + int.from_bytes(hashlib.sha256(f"{seed} {name}".encode()).digest()) % (most - least + 1)
        for name, (least, most) in ranges.items()
    }
