"""A map that a user can type: a letter to a tile, and 0 to 6 for the seats' starts."""

from ...sim.errors import InputError
from ...sim.rules.rows import GRASSLAND
from ..files import look_up
from ..rules import load_rules
from .map_file import MapFile, check_size

START_DIGITS = "0123456"
WRAP_WORDS = {"true": True, "yes": True, "false": False, "no": False}


def parse_text_map(text: str, source: str) -> MapFile:
    try:
        return _parse(text)
    except InputError as error:
        raise InputError(f"{source}: {error}") from None


def as_rows(terrain: list[int], width: int) -> list[str]:
    """Without the starts, for a digit would make its tile Grassland."""
    ground = load_rules().terrain
    letters = "".join([ground[tile].letter for tile in terrain])
    return [letters[first : first + width] for first in range(0, len(letters), width)]


def _parse(text: str) -> MapFile:
    ground = {row.letter: row.id for row in load_rules().terrain}
    rows: list[list[int]] = []
    starts: dict[str, tuple[int, int]] = {}
    wrap = False
    for number, line in enumerate(text.splitlines(), 1):
        letters = "".join(line.partition("#")[0].split()).lower().replace("…", "...")
        if letters.startswith("wrap:"):
            wrap = look_up(letters.removeprefix("wrap:"), WRAP_WORDS, f"wrap on line {number}")
            continue
        if not letters:
            continue
        check_size(len(letters), len(rows) + 1)
        for x, letter in enumerate(letters):
            if letter in starts:
                raise InputError(f"line {number}: start {letter} is given twice")
            if letter in START_DIGITS:
                starts[letter] = (x, len(rows))
            elif letter not in ground:
                known = " ".join(ground)
                raise InputError(f"line {number}, tile {x + 1}: unknown letter {letter!r}; use {known} or 0 to 6")
        if rows and len(letters) != len(rows[0]):
            raise InputError(f"line {number} has {len(letters)} tiles, but the first row has {len(rows[0])}")
        rows.append([ground.get(letter, GRASSLAND) for letter in letters])
    if not rows:
        raise InputError("there are no rows of tiles")
    if sorted(starts) != list(START_DIGITS[: len(starts)]):
        raise InputError(f"starts must be numbered from 0 without a gap, not {', '.join(sorted(starts))}")
    terrain = [tile for row in rows for tile in row]
    return MapFile(len(rows[0]), len(rows), wrap, terrain, [starts[digit] for digit in sorted(starts)])
