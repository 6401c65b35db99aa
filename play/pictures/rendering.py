"""`render_mode="ansi"` and `"rgb_array"`. Neither needs a display."""

from typing import Any

import numpy as np

from ...configs.rules import load_rules
from ...sim.game import Game
from ...sim.map.grid import Grid
from .snapshot import Snapshot, snapshot

SEAT_CODES = (94, 91, 93, 95, 96, 97, 92)
BARBARIAN_CODE = 31
CIVILIAN_CODE = 37
ROLE_LETTERS = "SADNFTX"


def render(game: Game, mode: str, viewer: int | None, room: Grid) -> Any:
    """A picture is as large as that of a map that fills `room`, so that the frames of different games stack."""
    position = snapshot(game, viewer)
    if mode == "ansi":
        return as_text(position)
    from .painting import framed, paint  # Pillow is loaded only if a picture is wanted

    return np.array(framed(paint(position), room.width, room.height))


def as_text(position: Snapshot) -> str:
    """Terrain by its letter, a city by its size, and units by the capital of their role, in the owner's colour."""
    letters = [ground.letter for ground in load_rules().terrain]
    known = position.known.ravel() if position.known is not None else np.ones(position.terrain.size, bool)
    cells = [
        f" {letters[ground]}" if seen else "  " for ground, seen in zip(position.terrain.ravel(), known, strict=True)
    ]
    codes = [*SEAT_CODES[: position.civilizations], BARBARIAN_CODE, CIVILIAN_CODE]
    for tile, owner, role, _ in position.stacks:
        cells[tile] = f" \x1b[1;{codes[owner]}m{ROLE_LETTERS[role]}\x1b[0m"
    for tile, owner, size, *_ in position.cities:
        cells[tile] = f"\x1b[7;{codes[owner]}m{size:2}\x1b[0m"
    width = position.terrain.shape[1]
    rows = ["".join(cells[first : first + width]) for first in range(0, len(cells), width)]
    return "\n".join([f"Turn {position.turn}", *rows]) + "\n"
