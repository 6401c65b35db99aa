"""Freeciv scenarios and saved games, in the old and the new layout."""

import csv
import io
import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from xopen import xopen

from ...sim.errors import InputError
from ...sim.rules import rows
from ..files import read_bytes
from .map_file import LARGEST_FILE, LARGEST_SIDE, MapFile, check_size, check_starts
from .topology import on_square_tiles

LETTERS = {
    " ": "ocean", ":": "deep ocean", "+": "lake", "a": "glacier", "d": "desert", "f": "forest", "g": "grassland",
    "h": "hills", "j": "jungle", "m": "mountains", "p": "plains", "s": "swamp", "t": "tundra", "i": "inaccessible",
    "r": "river",
}  # fmt: skip
TERRAIN = {
    "ocean": rows.OCEAN, "deep ocean": rows.OCEAN, "lake": rows.OCEAN, "glacier": rows.ARCTIC, "arctic": rows.ARCTIC,
    "desert": rows.DESERT, "forest": rows.FOREST, "grassland": rows.GRASSLAND, "hills": rows.HILLS,
    "jungle": rows.JUNGLE, "mountains": rows.MOUNTAINS, "plains": rows.PLAINS, "swamp": rows.SWAMP,
    "tundra": rows.TUNDRA, "inaccessible": rows.VOID, "river": rows.RIVER,
}  # fmt: skip
TOPOLOGY = {1: "WRAPX", 2: "WRAPY", 4: "ISO", 8: "HEX"}
OLD_RIVER_BIT = 2
# The list that names what a tile may hold, and the rows that say which do: from 2.6 on, in 2.5, in 2.3 and 2.4, in 2.2.
RIVER_LAYERS = {"extras_vector": "e", "roads_vector": "r", "specials_vector": "spe", "specials": "spe"}
WANTED = ("savefile", "settings", "map")

# Strings, $-texts and tables may span lines, and may hold what looks like a header or a comment.
QUOTED = r'"(?:[^"\\]++|\\.)*+"'
VALUE = rf"(?:{QUOTED}|\$[^$]*+\$|\{{(?:{QUOTED}|[^\"}}]++)*+\}}|,\s*+|[^\"${{\n#;,]++)*+"
ENTRY = re.compile(
    rf"(?:\s++|[#;*][^\n]*+)*+(?:\[(?P<section>[^\]\n]*+)\]|(?P<key>[^\s=\[\"]++)\s*+=(?P<value>{VALUE})|\Z)", re.DOTALL
)

Section = dict[str, str]


def read_freeciv(path: Path) -> MapFile:
    packed = read_bytes(path, LARGEST_FILE)
    try:
        with xopen(io.BytesIO(packed), "rb", threads=0) as file:
            content = file.read(LARGEST_FILE + 1)
    except Exception as error:  # each decompressor has errors of its own
        raise InputError(f"{path} is damaged or cut off: {error}") from None
    try:
        if len(content) > LARGEST_FILE:
            raise InputError(f"it unpacks to more than the limit of {LARGEST_FILE >> 20} MB")
        # Names may be in any encoding, and none of them is needed.
        return _map_of(_sections(io.TextIOWrapper(io.BytesIO(content), "utf-8-sig", "replace").read()))
    except (InputError, csv.Error) as error:
        raise InputError(f"{path}: {error}") from None


def _sections(text: str) -> dict[str, Section]:
    sections: dict[str, Section] = {name: {} for name in WANTED}
    current = ""
    at = 0
    while at < len(text):
        entry = ENTRY.match(text, at)
        if entry is None:
            line = text.count("\n", 0, len(text) - len(text[at:].lstrip())) + 1
            raise InputError(f"line {line} is cut off, or this is not a Freeciv file")
        at = entry.end()
        if entry["section"] is not None:
            current = entry["section"].strip().lower()
        elif entry["key"] and current in sections:
            sections[current][entry["key"].lower()] = entry["value"].strip()
    return sections


def _cells(text: str) -> Iterator[list[str]]:
    return csv.reader(
        (line.strip() for line in text.splitlines() if line.strip()), skipinitialspace=True, escapechar="\\"
    )


def _table(section: Section, key: str) -> list[list[str]]:
    """The first two columns are all that is ever needed."""
    body = [row for row in _cells(section.get(key, "").strip("{}")) if not row[0].startswith(("#", ";"))][1:]
    if any(len(row) < 2 for row in body):
        raise InputError(f"a row of the table '{key}' is too short")
    return [row[:2] for row in body]


def _number(text: str, field: str) -> int:
    text = text.strip().strip('"')
    if not re.fullmatch(r"-?[0-9]{1,9}", text):
        raise InputError(f"{field} should be a whole number, not {text[:20]!r}")
    return int(text)


def _numbered_rows(section: Section, prefix: str) -> list[str]:
    pattern = re.compile(re.escape(prefix) + "([0-9]{3,4})")
    found = {int(key[1]): section[key[0]].strip('"') for key in map(pattern.fullmatch, section) if key}
    for y in range(len(found)):
        if y not in found:
            raise InputError(f"row {prefix}{y:04} is missing")
    return [found[y] for y in range(len(found))]


def _map_of(sections: dict[str, Section]) -> MapFile:
    settings = {row[0]: row[1] for row in _table(sections["settings"], "set")}
    topology = _topology(sections, settings)
    lines = _numbered_rows(sections["map"], "t")
    if not lines or not lines[0]:
        raise InputError("it has no terrain rows, so it holds no map")
    width, height = len(lines[0]), len(lines)
    if width * height > LARGEST_SIDE**2:  # the sides are checked once the tiles are laid out
        check_size(width, height)
    # The rows are trusted over the stated size, unless the map stops right after them.
    stated = _number(sections["map"].get("height") or settings.get("ysize", "0"), "the height")
    if stated > height and re.fullmatch("t[0-9]+", list(sections["map"])[-1]):
        raise InputError(f"it is cut off after terrain row {height - 1} of {stated}")

    terrain = _terrain(sections["savefile"], lines)
    rivers = {*_rivers(sections, width, height), *(tile for tile, ground in enumerate(terrain) if ground == rows.RIVER)}
    for tile in rivers:
        if terrain[tile] not in (rows.OCEAN, rows.VOID):
            terrain[tile] = rows.RIVER
    starts = check_starts(_starts(sections["map"]), width, height)
    return on_square_tiles(np.reshape(terrain, (height, width)), starts, topology, len(rivers))


def _topology(sections: dict[str, Section], settings: dict[str, str]) -> set[str]:
    given = settings.get("topology", sections["map"].get("topology_id", "1"))
    if given.isdigit() or "topology" not in settings:
        return {flag for value, flag in TOPOLOGY.items() if _number(given, "the topology") & value}
    flags = set(re.findall(r"[^|\s]+", f"{given}|{settings.get('wrap', '')}".upper()))
    for flag in sorted(flags - set(TOPOLOGY.values())):
        raise InputError(f"its topology has the unknown flag {flag[:20]!r}")
    return flags


def _terrain(savefile: Section, lines: list[str]) -> list[int]:
    names = {letter: name.lower() for name, letter in _table(savefile, "terrident")} or LETTERS
    ground = {letter: TERRAIN[name] for letter, name in names.items() if name in TERRAIN}
    for y, line in enumerate(lines):
        if len(line) != len(lines[0]):
            raise InputError(f"terrain row {y} has {len(line)} tiles, but the first has {len(lines[0])}")
        for letter in sorted(set(line) - set(ground)):
            raise InputError(f"terrain row {y} has the unknown terrain {names.get(letter, letter)!r}")
    return [ground[letter] for line in lines for letter in line]


def _river_layer(sections: dict[str, Section]) -> tuple[list[str], int]:
    """Rows of hex digits, and the bit in them that marks a river."""
    for vector, letters in RIVER_LAYERS.items():
        names = [name.lower() for row in _cells(sections["savefile"].get(vector, "")) for name in row if name]
        if "river" in names:
            layer, place = divmod(names.index("river"), 4)
            if lines := _numbered_rows(sections["map"], f"{letters}{layer:02}_"):
                return lines, 1 << place
    return _numbered_rows(sections["map"], "n"), OLD_RIVER_BIT


def _rivers(sections: dict[str, Section], width: int, height: int) -> Iterator[int]:
    lines, bit = _river_layer(sections)
    if lines and len(lines) != height:
        raise InputError(f"it has {len(lines)} rows of rivers for {height} rows of terrain: it may be cut off")
    for y, line in enumerate(lines):
        if not re.fullmatch(f"[0-9a-fA-F]{{{width}}}", line):
            raise InputError(f"river row {y} is not {width} hex digits")
        yield from (y * width + x for x, digit in enumerate(line) if int(digit, 16) & bit)


def _starts(section: Section) -> list[tuple[int, int]]:
    pairs = _table(section, "startpos")
    while f"r{len(pairs)}sx" in section:
        pairs.append([section[f"r{len(pairs)}sx"], section.get(f"r{len(pairs)}sy", "")])
    return [(_number(x, "a start's x"), _number(y, "a start's y")) for x, y in pairs]
