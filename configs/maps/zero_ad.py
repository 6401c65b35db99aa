"""0 A.D. maps: heights from the .pmp, and water level, border, trees and starts from the .xml beside it.

Passability follows the rules of Alpha 16. Row 0 is the file's first, which is the south.
"""

import json
import math
import re
import struct
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
from numpy.typing import NDArray

from ...sim.errors import InputError
from ...sim.map import passability as bits
from ...sim.map.grid import cell_of
from ...sim.rules import rows
from ..files import read_bytes
from .map_file import LARGEST_FILE, MapFile, check_size, check_starts

HEADER = struct.Struct("<4sIII")
PATCH = 16
UNITS_PER_METRE = {5: 732, 6: 92, 7: 92}
LARGEST_XML = 16 << 20
CIVIL_CENTRE = re.compile("civil_centre")
TREE = re.compile("(?<![a-z])tree")  # and no street
SCENERY = "actor|"  # drawn, but units walk through it

Floats = NDArray[np.float64]


def read_zero_ad(path: Path) -> MapFile:
    heights_path, scenario_path = (_sibling(path, suffix) for suffix in (".pmp", ".xml"))
    content = read_bytes(heights_path, LARGEST_FILE)
    try:
        height, slope = _ground(content)
    except InputError as error:
        raise InputError(f"{heights_path}: {error}") from None
    side = len(height)
    content = read_bytes(scenario_path, LARGEST_XML)
    try:
        scenario = ElementTree.fromstring(content)
        depth = _water_level(scenario) - height
        circular = json.loads(scenario.findtext("ScriptSettings", "").strip() or "{}").get("CircularMap", False)
        homes = dict(reversed(_entities(scenario, CIVIL_CENTRE)))  # each owner's first
        starts = check_starts([homes[owner] for owner in sorted(homes) if owner > 0], side, side)
        trees = [cell for _, cell in _entities(scenario, TREE) if min(cell) >= 0 and max(cell) < side]
    except (ValueError, LookupError, AttributeError, OverflowError, RecursionError, ElementTree.ParseError) as error:
        raise InputError(f"{scenario_path}: {error}") from None

    shore = _shore_distance(depth > 0)
    words = _words(depth, slope, shore, bool(circular))
    terrain = _terrain(words, slope, shore, trees)
    for x, y in starts:
        if terrain[y, x] in (rows.FOREST, rows.HILLS):
            terrain[y, x] = rows.GRASSLAND
    return MapFile(side, side, False, terrain.ravel().tolist(), starts, words=words.ravel().tolist())


def _sibling(path: Path, suffix: str) -> Path:
    if path.suffix.lower() == suffix:
        return path
    return path.with_suffix(suffix.upper() if path.suffix.isupper() else suffix)


def _ground(content: bytes) -> tuple[Floats, Floats]:
    """Each tile's height in metres, and its slope."""
    if len(content) < HEADER.size or content[:4] != b"PSMP":
        raise InputError("it does not begin with PSMP, so it is not a 0 A.D. map")
    _, version, size, patches = HEADER.unpack_from(content)
    if version not in UNITS_PER_METRE:
        raise InputError(f"it has version {version}; versions 5 to 7 can be read")
    side = PATCH * patches
    check_size(side, side)
    if side == 0 or len(content) < max(size + 12, HEADER.size + 2 * (side + 1) ** 2):
        raise InputError(f"it is cut off after {len(content)} bytes")
    grid = np.frombuffer(content, "<u2", (side + 1) ** 2, HEADER.size).reshape(side + 1, side + 1).astype(np.int64)
    corners = np.stack([grid[:-1, :-1], grid[:-1, 1:], grid[1:, :-1], grid[1:, 1:]])
    units = UNITS_PER_METRE[version]
    return corners.mean(axis=0) / units, np.ptp(corners, axis=0) // 4 / units


def _water_level(scenario: ElementTree.Element) -> float:
    field = "Environment/Water/WaterBody/Height"
    level = float(scenario.findtext(field) or "nan")
    if not math.isfinite(level):
        raise InputError(f"it gives no water level at {field}")
    return level


def _entities(scenario: ElementTree.Element, kind: re.Pattern[str]) -> list[tuple[int, tuple[int, int]]]:
    """The player and tile of each entity whose template is of this kind, scenery left out."""
    found = []
    for entity in scenario.iter("Entity"):
        template, position = entity.findtext("Template", ""), entity.find("Position")
        if kind.search(template) and SCENERY not in template and position is not None:
            cell = cell_of(float(position.attrib["x"])), cell_of(float(position.attrib["z"]))
            found.append((int(entity.findtext("Player") or 0), cell))
    return found


def _shore_distance(submerged: NDArray[np.bool_]) -> NDArray[np.int64]:
    from scipy import ndimage  # slow to import, and only these maps need it

    if not submerged.any():
        return np.full(submerged.shape, len(submerged))
    shore = ndimage.binary_dilation(submerged, np.ones((3, 3), bool))
    return np.asarray(ndimage.distance_transform_cdt(~shore, metric="taxicab"), np.int64)


def _words(depth: Floats, slope: Floats, shore: NDArray[np.int64], circular: bool) -> NDArray[np.int64]:
    words: NDArray[np.int64] = (
        bits.BUILDING_LAND * ((depth > 0) | (shore < 1) | (slope >= 1))
        + bits.BUILDING_SHORE * ((shore > 2) | (slope >= 1.25))
        + bits.DEFAULT * ((depth > 2) | (slope >= 1))
        + bits.SHIP * (depth < 1)
    )
    side = len(depth)
    words[np.array([[bits.in_border(x, y, side, side, circular) for x in range(side)] for y in range(side)])] = (
        bits.BORDER
    )
    return words


def _terrain(
    words: NDArray[np.int64], slope: Floats, shore: NDArray[np.int64], trees: list[tuple[int, int]]
) -> NDArray[np.int64]:
    """Passable ground is Grassland near water and Plains far from it, Hills where it slopes and Forest under trees."""
    land = np.where(slope >= 0.4, rows.HILLS, np.where(shore <= 12, rows.GRASSLAND, rows.PLAINS))
    for x, y in trees:
        land[y, x] = rows.FOREST
    walk, sail = words & bits.DEFAULT == 0, words & bits.SHIP == 0
    kinds = [words == bits.BORDER, walk & sail, sail, ~walk]
    return np.select(kinds, [rows.VOID, rows.SHALLOWS, rows.OCEAN, rows.PEAKS], land)
