"""A picture round the subject as nine sectors, which say where things are in far fewer inputs than its cells."""

import numpy as np
from numpy.typing import NDArray

QUARTERS = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
SECTORS = ("here", *(f"{ring}_{quarter}" for ring in ("near", "far") for quarter in QUARTERS))


def over_the_sectors(side: int) -> NDArray[np.float32]:
    """Cells x sectors: a picture times this is each sector's mean. A cell on a diagonal is in both of its quarters."""
    south, east = (axis.ravel() - side // 2 for axis in np.indices((side, side)))
    steps = np.maximum(abs(east), abs(south))
    quarters = [x * east + y * south == steps for x, y in QUARTERS.values()]
    members = np.stack([steps == 0, *(ring & quarter for ring in (steps == 1, steps > 1) for quarter in quarters)], 1)
    return np.asarray(members / members.sum(0), np.float32)
