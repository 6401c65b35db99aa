"""A game file's `rules:`, which changes cells of the tables. Whatever is accepted here must play."""

import graphlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from typing import Annotated, Any

import pydantic
from pydantic import Field

from ..sim.errors import InputError
from ..sim.map.paths import DEAREST_GROUND
from .files import look_up, tidy
from .rules import FLAGS, REFERENCES, TABLES, TRAITS, Cells, RuleChanges, is_part, table_of

YIELDS = ("food", "shields", "trade", "special_food", "special_shields", "special_trade")
WORKS = ("road_trade", "irrigation_food", "mine_shields")

# The least and the most of each number, by table.
RANGES: dict[str, dict[str, tuple[int, int]]] = {
    "units": {
        "attack": (0, 999),
        "defence": (0, 999),
        "moves": (1, 30),
        "cost": (1, 9999),
        "fuel": (0, 20),
        "cargo": (0, 32),
        "sight": (1, 8),
    },
    "buildings": {"cost": (1, 9999), "upkeep": (0, 99)},
    "advances": {},
    "governments": {
        "corruption_divisor": (0, 9999),
        "corruption_distance": (0, 99),
        "free_units": (0, 99),
        "settler_food": (0, 99),
        "martial_law": (0, 99),
        "war_unhappiness": (0, 99),
        "empire_size": (1, 99),
    },
    "terrain": {
        "move_cost": (1, DEAREST_GROUND),
        "defence": (1, 20),
        **dict.fromkeys((*YIELDS, *WORKS), (0, 30)),
        **dict.fromkeys(("irrigation_turns", "mine_turns", "site_weight", "special_site_weight"), (0, 99)),
    },
}
UNCHANGING = ("letter", "domain", "role", "wonder")  # maps, scripts and observations know a row by these
UNWALKED = ("Ocean", "Peaks", "Void")
UNBUILT = (*UNWALKED, "Shallows")
SHIPS_TRAITS = {"hugs_coast", "submerged", "flight_deck"}


def read_rule_changes(given: Any) -> RuleChanges:
    """In the tables' own spelling, and without the cells that are given the value that they have."""
    changes: RuleChanges = {}
    tables = _by_name(given, dict.fromkeys((*TABLES, "constants")), "table", "rules")
    if constants := _read_constants(tables.pop("constants", None)):
        changes["constants"] = constants
    for table, rows in tables.items():
        for name, cells in _by_name(rows, table_of(table), f"row of {table}", f"rules.{table}").items():
            if changed := _read_row(table, name, cells):
                changes.setdefault(table, {})[name] = changed
    _refuse_circles(changes, "advances", ("needs", "also_needs"))
    _refuse_circles(changes, "buildings", ("needs_building",))
    return changes


def laid_over(base: Any, own: Any) -> Any:
    """One file's `rules:` over another's, cell by cell."""
    if not (isinstance(base, Mapping) and isinstance(own, Mapping)):
        return own
    beneath = {_plain(key): value for key, value in base.items()}
    kept = {key: value for key, value in base.items() if _plain(key) not in map(_plain, own)}
    return kept | {key: laid_over(beneath.get(_plain(key)), value) for key, value in own.items()}


def _plain(key: object) -> str:
    return tidy(str(key).replace("-", " "))


def _named(name: object, known: Mapping[str, Any], what: str) -> str:
    text = str(name)
    return text if text in known else look_up(text.replace("-", " "), {key: key for key in known}, what)


def _by_name(given: Any, known: Mapping[str, Any], what: str, field: str) -> dict[str, Any]:
    if not isinstance(given, Mapping | None):
        raise InputError(f"{field}: it must hold lines of the form 'key: value'")
    found: dict[str, Any] = {}
    for key, value in (given or {}).items():
        with _blaming(field):
            name = _named(key, known, what)
        if name in found:
            raise InputError(f"{field}: '{name}' is given twice")
        found[name] = value
    return found


def _read_constants(given: Any) -> dict[str, int]:
    rows = table_of("constants")
    numbers = {}
    for name, value in _by_name(given, rows, "constant", "rules.constants").items():
        with _blaming(f"rules.constants.{name}"):
            numbers[name] = _read_number(value, rows[name]["least"], rows[name]["most"])
    values = {name: row["value"] for name, row in rows.items()} | numbers
    shortest, longest = values["shortest_flight"], values["longest_flight"]
    if shortest > longest:
        raise InputError(f"rules.constants: shortest_flight is {shortest}, more than the longest_flight of {longest}")
    return {name: number for name, number in numbers.items() if number != rows[name]["value"]}


@contextmanager
def _blaming(field: str) -> Iterator[None]:
    try:
        yield
    except pydantic.ValidationError as failure:
        raise InputError(f"{field}: {failure.errors()[0]['msg'].lower()}") from None
    except InputError as error:
        raise InputError(f"{field}: {error}") from None


def _read_row(table: str, name: str, given: Any) -> Cells:
    field, standard = f"rules.{table}.{name}", table_of(table)[name]
    changed = {}
    for column, value in _by_name(given, standard, "column", field).items():
        with _blaming(f"{field}.{column}"):
            if value != standard[column] or isinstance(value, bool):
                changed[column] = _read_cell(table, column, value)
    changed = {column: value for column, value in changed.items() if value != standard[column]}
    for column in changed:
        if column in UNCHANGING:
            raise InputError(f"{field}.{column}: it cannot be changed")
        if objection := OBJECTIONS[table](name, standard | changed, column):
            raise InputError(f"{field}.{column}: {objection}")
    return changed


def _read_cell(table: str, column: str, value: Any) -> Any:
    is_blank = value is None or _plain(value) in ("", "none")
    if column in REFERENCES:
        return None if is_blank else _named(value, table_of(REFERENCES[column]), f"row of {REFERENCES[column]}")
    if column == "traits":
        names = [] if is_blank else value if isinstance(value, list | tuple) else str(value).replace(",", " ").split()
        traits = {_named(name, dict.fromkeys(TRAITS), "trait") for name in names}
        return [trait for trait in TRAITS if trait in traits]
    if column in FLAGS:
        return pydantic.TypeAdapter(bool).validate_python(value)
    if column not in RANGES[table]:
        return str(value).lower()
    return _read_number(value, *RANGES[table][column])


def _read_number(value: Any, least: int, most: int) -> int:
    if isinstance(value, bool):
        raise InputError("input should be a number, not true or false")
    return _whole_number(least, most).validate_python(value)


@cache
def _whole_number(least: int, most: int) -> pydantic.TypeAdapter[int]:
    return pydantic.TypeAdapter(Annotated[int, Field(ge=least, le=most)])


def _refuse_circles(changes: RuleChanges, table: str, columns: tuple[str, ...]) -> None:
    rows = table_of(table, changes) if table in changes else {}
    try:
        graphlib.TopologicalSorter(
            {name: [row[column] for column in columns if row[column]] for name, row in rows.items()}
        ).prepare()
    except graphlib.CycleError as error:
        raise InputError(
            f"rules.{table}: none of these can come first: {' needs '.join(error.args[1][::-1])}"
        ) from None


# Each of these says why the engine could not honour a changed cell of the row, if it could not.


def _object_to_unit(name: str, row: Cells, column: str) -> str | None:
    is_ship = row["domain"] == "sea"
    if name == "Nomads":
        return "nobody builds or commands Nomads, so their row cannot be changed"
    if column in ("attack", "defence") and row["role"] != "special" and row["attack"] + row["defence"] == 0:
        return "only Diplomats and Caravans may have neither attack nor defence"
    if column == "fuel" and (row["fuel"] > 0) != (row["domain"] == "air"):
        return "aircraft need fuel, and nothing else uses it"
    if column == "cargo" and not is_ship:
        return "only ships carry units"
    if column == "cargo" and row["role"] == "transport" and row["cargo"] == 0:
        return "a transport must carry at least one unit"
    if column == "traits" and not is_ship and SHIPS_TRAITS & {*row["traits"]}:
        return f"only ships can have {', '.join(sorted(SHIPS_TRAITS & {*row['traits']}))}"
    if column in ("cargo", "traits") and row["cargo"] > 0 and "flight_deck" in row["traits"]:
        return "a ship with a flight_deck carries aircraft, and no cargo"
    return None


def _object_to_building(name: str, row: Cells, column: str) -> str | None:
    if column in ("upkeep", "lost_on_capture") and (row["wonder"] or name == "Palace"):
        return "it cannot be changed for a wonder or the Palace"
    if (column in ("upkeep", "lost_on_capture") and is_part(name)) or is_part(row["needs_building"]):
        return "a part of the spaceship stands in no city"
    if column == "needs_building" and row["wonder"]:
        return "a wonder needs no building"
    if column == "obsoleted_by" and (not row["wonder"] or name == "Manhattan Project"):
        return "only wonders become obsolete, and the Manhattan Project cannot be undone"
    return None


def _object_to_government(name: str, row: Cells, column: str) -> str | None:
    if name == "Anarchy" and column in ("needs", "celebration_trade_bonus"):
        return "nobody chooses Anarchy, or celebrates under it"
    return None


def _object_to_terrain(name: str, row: Cells, column: str) -> str | None:
    work = column.partition("_")[0]
    if name == "Void":
        return "Void is off the map, so its row cannot be changed"
    if column in ("move_cost", "defence") and name in UNWALKED:
        return f"it bears only on land units, and none stands on {name}"
    if work in ("road", "irrigation", "mine") and name in UNBUILT:
        return f"Settlers build nothing on {name}"
    if column.endswith("_becomes") and row[column] in UNBUILT:
        return f"the regions of a map never change, so land cannot become {row[column]}"
    if work in ("irrigation", "mine") and row[column] and row[f"{work}_turns"] == 0:
        return f"{work}_turns is 0, so the work cannot be done: give that too"
    if column in ("irrigation_food", "mine_shields") and row[column] and row[f"{work}_becomes"]:
        return f"the work turns the tile into {row[f'{work}_becomes']}: give '{work}_becomes: none' too"
    return None


OBJECTIONS: dict[str, Callable[[str, Cells, str], str | None]] = {
    "units": _object_to_unit,
    "buildings": _object_to_building,
    "advances": lambda name, row, column: None,
    "governments": _object_to_government,
    "terrain": _object_to_terrain,
}
