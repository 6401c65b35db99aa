"""A column of an observation is declared once, with its name, meaning and scale, and then writes its own bytes.

An observation is these bytes divided by 255. `observation_names` and the manual's tables come from the same place.
"""

from collections.abc import Mapping, Sequence
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr, u8

FULL: Final = 255


def squash(value: i64, half: i64) -> i64:
    """Maps 0 .. infinity onto 0 .. FULL, with `half` in the middle."""
    return FULL * value // (value + half) if value > 0 else 0


@final
@mypyc_attr(acyclic=True)
class Page:
    """The bytes of one key, all 0 at first. Columns write into the row, or the cell of a picture, that starts `at`."""

    def __init__(self, size: i64, stride: i64) -> None:
        self.cells = vec[u8]([0] * size)
        self.at: i64 = 0
        self.stride = stride  # from one column to the next: 1 in a row, and the size of a plane in a picture

    def put(self, place: i64, value: i64) -> None:
        self.cells[self.at + place * self.stride] = u8(value)

    def get(self, place: i64) -> i64:
        return i64(self.cells[self.at + place * self.stride])


class Table:
    """Columns, in the order in which they are declared."""

    def __init__(self) -> None:
        self.columns: list[Column] = []
        self.width: i64 = 0

    def names(self, rows: Mapping[str, Sequence[str]]) -> list[str]:
        """`rows` has the names in the rule tables, which the engine knows only by number."""
        return [name for column in self.columns for name in column.names(rows)]

    def rows(self, count: i64) -> Page:
        return Page(count * self.width, 1)

    def picture(self, cells: i64) -> Page:
        return Page(cells * self.width, cells)


class Column:
    def __init__(self, table: Table, name: str, meaning: str, scale: str, width: i64) -> None:
        self.name = name
        self.meaning = meaning
        self.scale = scale
        self.place = table.width
        table.columns.append(self)
        table.width += width

    def names(self, rows: Mapping[str, Sequence[str]]) -> list[str]:
        return [self.name]


@final
class Flag(Column):
    def __init__(self, table: Table, name: str, meaning: str) -> None:
        super().__init__(table, name, meaning, "0 or 1", 1)

    def put(self, page: Page, value: bool) -> None:
        if value:
            page.put(self.place, FULL)


@final
class Count(Column):
    """An amount with no upper limit. It reads ½ at `half`."""

    def __init__(self, table: Table, name: str, half: i64, meaning: str) -> None:
        super().__init__(table, name, meaning, f"x / (x + {half})", 1)
        self.half = half

    def put(self, page: Page, value: i64) -> None:
        page.put(self.place, squash(value, self.half))


@final
class Share(Column):
    def __init__(self, table: Table, name: str, meaning: str) -> None:
        super().__init__(table, name, meaning, "a share, at most 1", 1)

    def put(self, page: Page, part: i64, whole: i64) -> None:
        page.put(self.place, 0 if part <= 0 else FULL if part >= whole else FULL * part // whole)


@final
class Level(Column):
    """A small whole number, from 0 to `top`."""

    def __init__(self, table: Table, name: str, top: i64, meaning: str) -> None:
        super().__init__(table, name, meaning, f"x / {top}", 1)
        self.top = top
        self.step = FULL // top

    def put(self, page: Page, value: i64) -> None:
        page.put(self.place, self.step * max(0, min(value, self.top)))


@final
class Mark(Column):
    """A byte on a scale of its own. Where several fall on one cell, the highest stays."""

    def __init__(self, table: Table, name: str, scale: str, meaning: str) -> None:
        super().__init__(table, name, meaning, scale, 1)

    def put(self, page: Page, value: i64) -> None:
        page.put(self.place, max(value, page.get(self.place)))


@final
class CityMark(Column):
    def __init__(self, table: Table, name: str, meaning: str) -> None:
        super().__init__(table, name, meaning, "0, or ½ + ½ size / (size + 6)", 1)

    def put(self, page: Page, size: i64) -> None:
        page.put(self.place, max(128 + squash(size, 6) // 2, page.get(self.place)))


@final
class Flags(Column):
    """A flag for each label, whose place in the name is `{}`."""

    def __init__(self, table: Table, name: str, labels: Sequence[str], meaning: str) -> None:
        super().__init__(table, name, meaning, "0 or 1", len(labels))
        self.labels = labels

    def names(self, rows: Mapping[str, Sequence[str]]) -> list[str]:
        return [self.name.format(label) for label in self.labels]

    def put(self, page: Page, label: i64) -> None:
        page.put(self.place + label, FULL)


@final
class RowFlags(Column):
    """A flag for each of the `count` rows of a rule table."""

    def __init__(self, table: Table, name: str, rule_table: str, count: i64, meaning: str) -> None:
        super().__init__(table, name, meaning, "0 or 1", count)
        self.rule_table = rule_table

    def names(self, rows: Mapping[str, Sequence[str]]) -> list[str]:
        return [self.name.format(label) for label in rows[self.rule_table]]

    def put(self, page: Page, row: i64) -> None:
        page.put(self.place + row, FULL)


@final
class Group(Column):
    """Another table's columns, once behind each prefix."""

    def __init__(self, table: Table, inner: Table, prefixes: Sequence[str], meaning: str) -> None:
        super().__init__(table, "", meaning, "", inner.width * len(prefixes))
        self.inner = inner
        self.prefixes = prefixes

    def names(self, rows: Mapping[str, Sequence[str]]) -> list[str]:
        return [prefix + name for prefix in self.prefixes for name in self.inner.names(rows)]

    def enter(self, page: Page, repeat: i64) -> None:
        """Of a page with a single row, in which this group's table comes first."""
        page.at = self.place + repeat * self.inner.width


# What a key's first axes are.
ROWS: Final = 0
BLOCKS: Final = 1  # a picture of the map, with a cell for each block
WINDOW: Final = 2  # a picture of the tiles round the subject
NEARBY: Final = 3  # a picture of the blocks round it
TILES: Final = 4  # a picture of the map, with a cell for each tile


@final
class Key:
    """One entry of the observation's dict."""

    def __init__(self, name: str, table: Table, form: i64, rows: tuple[int, ...], meaning: str) -> None:
        self.name = name
        self.table = table
        self.form = form
        self.rows = rows
        self.meaning = meaning
