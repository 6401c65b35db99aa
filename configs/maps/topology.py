"""Laying Freeciv's four kinds of grid on square tiles, so that neighbours stay neighbours.

Isometric and hex files stagger their rows: each odd row lies half a tile to the east.

    file         hex        iso-hex          isometric
    a b c        a b c      a d b e c f      . . c f .
     d e f       d e f      g j h k i l      . b e i l
    g h i        g h i                       a d h k .
     j k l       j k l                       . g j . .
"""

from collections.abc import Set

import numpy as np
from numpy.typing import NDArray

from ...sim.rules import rows
from .map_file import MapFile, check_size

Plane = NDArray[np.int64]


def on_square_tiles(terrain: Plane, starts: list[tuple[int, int]], topology: Set[str], rivers: int) -> MapFile:
    """`terrain` and `starts` are as in the file; `topology` holds some of WRAPX, WRAPY, ISO and HEX."""
    height, width = terrain.shape
    xs, ys = np.meshgrid(np.arange(width), np.arange(height))
    wrap = "WRAPX" in topology
    notes = []
    if "HEX" in topology:
        notes.append("its hexes became squares, which keep their six neighbours and gain two, so some coasts now touch")
        if "ISO" in topology:
            xs, ys = 2 * xs + ys % 2, ys // 2
    elif "ISO" in topology:
        notes.append("its isometric tiles were turned by 45 degrees, so north is at the upper left, with Void around")
        if wrap:  # the seam would run diagonally, and ours cannot
            seam, wrap = _wettest_seam(terrain), False
            xs = (xs - seam) % width
            notes.append(f"its east-west wrap was cut, west of the file's column {seam}, where the least land crosses")
        xs, ys = xs + (ys + 1) // 2, ys // 2 + width - 1 - xs
    if "WRAPY" in topology:
        notes.append("its north-south wrap was cut")

    width, height = int(xs.max()) + 1, int(ys.max()) + 1
    check_size(width, height)
    laid = np.full((height, width), rows.VOID)
    laid[ys, xs] = terrain
    moved = [(int(xs[y, x]), int(ys[y, x])) for x, y in starts]
    return MapFile(width, height, wrap, laid.ravel().tolist(), moved, rivers, approximations=tuple(notes))


def _wettest_seam(terrain: Plane) -> int:
    """The column of an isometric file that has the fewest links by land to the column west of it."""
    land = ~np.isin(terrain, (rows.OCEAN, rows.VOID))
    west = np.roll(land, 1, axis=1)
    # A tile in an even row also touches the western column in the rows above and below.
    pairs = [(land, west), (land[0:-1:2], west[1::2]), (land[2::2], west[1:-1:2])]
    return int(np.argmin(sum((here & there).sum(axis=0) for here, there in pairs)))
