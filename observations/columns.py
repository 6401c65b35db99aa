"""A column of an observation is declared once, with its name, meaning and scale, and then writes its own bytes.

An observation is these bytes divided by 255. `observation_names` and the manual's tables come from the same place.
A column with `since=1` is in the ids of version 1 and later. On an older page it has no place, and writes nothing.
"""

from collections.abc import Mapping, Sequence
from typing import Final, TypeAlias, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr, u8

from ..sim.fog.view import View
from ..sim.numbers import NONE, filled
from ..sim.versions import ALL, NEWEST, version_of

FULL: Final = 255

# The names in the rule tables, which the engine knows only by number.
RuleRows: TypeAlias = Mapping[str, Sequence[str]]


def squash(value: i64, half: i64) -> i64:
    """Maps 0 .. infinity onto 0 .. FULL, with `half` in the middle."""
    if value <= 0:
        return 0
    return FULL * value // (value + half)


def fading(value: i64, half: i64) -> i64:
    """Maps 0 .. infinity onto FULL .. 0, for how near or how recent something is."""
    return FULL - squash(value, half)


@final
@mypyc_attr(acyclic=True)
class Page:
    """The bytes of one key, all 0 at first. Columns write into the row, or the cell of a picture, that starts `at`."""

    def __init__(self, version: i64, width: i64, count: i64, stride: i64) -> None:
        self.cells = vec[u8]([0] * (count * width))
        self.version = version
        self.width = width  # of a row
        self.at: i64 = 0
        self.stride = stride  # from one column to the next: 1 in a row, and the size of a plane in a picture

    def put(self, place: i64, value: i64) -> None:
        if place != NONE:
            cell = self.at + place * self.stride
            self.cells[cell] = u8(value)

    def lift(self, place: i64, value: i64) -> None:
        """The higher of this value and the present one stays."""
        cell = self.at + place * self.stride
        if value > 0 and place != NONE and value > i64(self.cells[cell]):
            self.put(place, value)


class Table:
    """Columns, in the order in which they are declared. None of them is in a version before `since`."""

    def __init__(self, since: i64 = 0) -> None:
        self.since = since
        self.columns: list[Column] = []
        self.widths = filled(NEWEST + 1, 0)  # by version

    def names(self, rows: RuleRows, version: i64) -> list[str]:
        return [name for column in self.columns for name in column.names(rows, version)[: column.widths[version]]]

    def rows(self, view: View, count: i64) -> Page:
        version = version_of(view.me)
        return Page(version, self.widths[version], count, 1)

    def picture(self, view: View, cells: i64) -> Page:
        version = version_of(view.me)
        return Page(version, self.widths[version], cells, cells)


class Column:
    def __init__(self, table: Table, name: str, meaning: str, scale: str, since: i64, widths: vec[i64]) -> None:
        self.name = name
        self.meaning = meaning
        self.scale = scale
        self.since = max(since, table.since)
        self.widths = filled(NEWEST + 1, 0)  # by version, like the next
        self.places = filled(NEWEST + 1, NONE)
        for version in range(self.since, i64(NEWEST + 1)):
            self.widths[version] = widths[version]
            self.places[version] = table.widths[version]
            table.widths[version] += widths[version]
        table.columns.append(self)

    def names(self, rows: RuleRows, version: i64) -> list[str]:
        return [self.name]

    def is_on(self, page: Page) -> bool:
        """Ask this before working out a value, so that an older id does not pay for it."""
        return page.version >= self.since


SINGLE: Final = filled(NEWEST + 1, 1)
EVERY_LABEL: Final = filled(NEWEST + 1, ALL)


@final
class Flag(Column):
    def __init__(self, table: Table, name: str, meaning: str, since: i64 = 0) -> None:
        super().__init__(table, name, meaning, "0 or 1", since, SINGLE)

    def put(self, page: Page, value: bool) -> None:
        if value:
            page.put(self.places[page.version], FULL)


@final
class Count(Column):
    """An amount with no upper limit. It reads ½ at `half`."""

    def __init__(self, table: Table, name: str, half: i64, meaning: str, since: i64 = 0) -> None:
        super().__init__(table, name, meaning, f"x / (x + {half})", since, SINGLE)
        self.half = half

    def put(self, page: Page, value: i64) -> None:
        page.put(self.places[page.version], squash(value, self.half))


@final
class Share(Column):
    def __init__(self, table: Table, name: str, meaning: str, since: i64 = 0) -> None:
        super().__init__(table, name, meaning, "a share, at most 1", since, SINGLE)

    def put(self, page: Page, part: i64, whole: i64) -> None:
        page.put(self.places[page.version], 0 if part <= 0 else FULL if part >= whole else FULL * part // whole)


@final
class Level(Column):
    """A small whole number, from 0 to `top`."""

    def __init__(self, table: Table, name: str, top: i64, meaning: str, since: i64 = 0) -> None:
        super().__init__(table, name, meaning, f"x / {top}", since, SINGLE)
        self.top = top
        self.step = FULL // top

    def put(self, page: Page, value: i64) -> None:
        page.put(self.places[page.version], self.step * max(0, min(value, self.top)))


@final
class Mark(Column):
    """A byte on a scale of its own. Where several fall on one cell, the highest stays."""

    def __init__(self, table: Table, name: str, scale: str, meaning: str, since: i64 = 0) -> None:
        super().__init__(table, name, meaning, scale, since, SINGLE)

    def put(self, page: Page, value: i64) -> None:
        page.lift(self.places[page.version], value)


@final
class CityMark(Column):
    def __init__(self, table: Table, name: str, meaning: str, since: i64 = 0) -> None:
        super().__init__(table, name, meaning, "0, or ½ + ½ size / (size + 6)", since, SINGLE)

    def put(self, page: Page, size: i64) -> None:
        page.lift(self.places[page.version], 128 + squash(size, 6) // 2)


@final
class Flags(Column):
    """A flag for each label, whose place in the name is `{}`. The labels are given, or are the rows of a rule table.

    Where a list has grown, `named` says for each version how many of its labels it has.
    """

    def __init__(
        self,
        table: Table,
        name: str,
        labels: "Sequence[str] | RuleTable",
        meaning: str,
        since: i64 = 0,
        named: vec[i64] = EVERY_LABEL,
    ) -> None:
        count: i64 = labels.count if isinstance(labels, RuleTable) else len(labels)
        super().__init__(table, name, meaning, "0 or 1", since, vec[i64]([min(count, each) for each in named]))
        self.labels = labels

    def names(self, rows: RuleRows, version: i64) -> list[str]:
        labels = self.labels
        return [self.name.format(label) for label in (rows[labels.name] if isinstance(labels, RuleTable) else labels)]

    def put(self, page: Page, label: i64) -> None:
        if label < self.widths[page.version]:
            page.put(self.places[page.version] + label, FULL)


@final
class RuleTable:
    def __init__(self, name: str, count: i64) -> None:
        self.name = name
        self.count = count


@final
class Group(Column):
    """Another table's columns, once behind each prefix."""

    def __init__(self, table: Table, inner: Table, prefixes: Sequence[str], meaning: str, since: i64 = 0) -> None:
        super().__init__(table, "", meaning, "", since, vec[i64]([width * len(prefixes) for width in inner.widths]))
        self.inner = inner
        self.prefixes = prefixes

    def names(self, rows: RuleRows, version: i64) -> list[str]:
        return [prefix + name for prefix in self.prefixes for name in self.inner.names(rows, version)]

    def enter(self, page: Page, repeat: i64) -> None:
        """Of a page with a single row, in which this group's table comes first."""
        self.enter_from(page, repeat * self.inner.widths[page.version])

    def enter_from(self, page: Page, start: i64) -> None:
        """Where this group's table begins at `start`."""
        assert self.is_on(page), "its columns would be written over others"
        page.at = start + self.places[page.version]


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
