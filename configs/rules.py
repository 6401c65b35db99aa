"""The rule tables, read from `tables/`."""

import csv
from functools import cache
from typing import Annotated, Any, TypeAlias

import pydantic

from ..baselines.classic.mind import RESEARCH_FAVOURS, AdvanceWorth, Leader, Lore
from ..sim.numbers import NONE
from ..sim.rules.records import (
    DOMAINS,
    ROLES,
    Advance,
    Building,
    Constants,
    Government,
    Pace,
    Rules,
    Terrain,
    UnitType,
    at_pace,
)
from ..sim.rules.rows import SETTLERS, SS_STRUCTURAL
from .files import look_up, packaged

Cells: TypeAlias = dict[str, Any]  # by column: a number, a truth, a list of traits, or another row's name or None
RuleChanges: TypeAlias = dict[str, dict[str, Any]]  # cells by table and row, and under `constants` numbers by name

TABLES = {"units": UnitType, "buildings": Building, "advances": Advance, "governments": Government, "terrain": Terrain}
USUAL_PACE = Pace(research=100, production=100, growth=100)
TRAITS = ("intercepts", "ignores_walls", "one_strike", "hugs_coast", "submerged", "flight_deck")
FLAGS = ("shield_pattern", "wonder", "lost_on_capture", "tile_penalty", "trade_bonus", "celebration_trade_bonus")
REFERENCES = {
    "needs": "advances",
    "also_needs": "advances",
    "obsoleted_by": "advances",
    "needs_building": "buildings",
    "irrigation_becomes": "terrain",
    "mine_becomes": "terrain",
}


@cache
def _rows(table: str) -> list[dict[str, str]]:
    with (packaged("tables") / f"{table}.csv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


@cache
def numbers_of(table: str) -> dict[str, int]:
    return {row["name"]: number for number, row in enumerate(_rows(table))}


def _cell(column: str, text: str) -> Any:
    if column in REFERENCES:
        return text or None
    if column == "traits":
        return [trait for trait in TRAITS if trait in text.split()]
    if column in FLAGS:
        return text == "1"
    return text if column in ("letter", "domain", "role") else int(text)


@cache
def _standard(table: str) -> dict[str, Cells]:
    return {
        row["name"]: {column: _cell(column, text) for column, text in row.items() if column != "name"}
        for row in _rows(table)
    }


def table_of(table: str, changes: RuleChanges | None = None) -> dict[str, Cells]:
    """The rows by name, as plain data."""
    changed = (changes or {}).get(table, {})
    return {name: cells | changed.get(name, {}) for name, cells in _standard(table).items()}


def _fields(cells: Cells) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for column, value in cells.items():
        if column in REFERENCES:
            fields[column] = numbers_of(REFERENCES[column])[value] if value else NONE
        elif column == "traits":
            fields.update({trait: trait in value for trait in TRAITS})
        elif column in ("domain", "role"):
            fields[column] = (DOMAINS if column == "domain" else ROLES).index(value)
        else:
            fields[column] = value
    return fields


def changed_rules(changes: RuleChanges, pace: Pace = USUAL_PACE) -> Rules:
    rows = {table: table_of(table, changes) for table in TABLES}
    for cells in rows["units"].values():
        cells["usual_cost"] = cells["cost"]
    for cells in (*rows["units"].values(), *rows["buildings"].values()):
        cells["cost"] = at_pace(cells["cost"], pace.production)
    records: dict[str, list[Any]] = {
        table: [
            record(id=number, name=name, **_fields(cells)) for number, (name, cells) in enumerate(rows[table].items())
        ]
        for table, record in TABLES.items()
    }
    usual = {name: cells["value"] for name, cells in table_of("constants").items()}
    rules = Rules(**records, constants=Constants(**usual | changes.get("constants", {})), pace=pace)
    # Settlers see any city that bars their site, or what they may do would give away one in the fog.
    settlers = rules.units[SETTLERS]
    settlers.sight = max(settlers.sight, rules.constants.city_distance - 1)
    return rules


@cache
def load_rules() -> Rules:
    """The standard ones, for names and letters. A game is played by its `GameSpec.rules`."""
    return changed_rules({})


@cache
def load_lore() -> Lore:
    worth = {row["advance"]: row for row in _rows("classic_research")}
    return Lore(
        [Leader(name=name, **cells) for name, cells in table_of("leaders").items()],
        [
            AdvanceWorth(int(row["base"]), int(row["lean"]), RESEARCH_FAVOURS.index(row["field"] or "none"))
            for row in (worth[name] for name in numbers_of("advances"))
        ],
    )


def one_of(names: Any, what: str) -> pydantic.AfterValidator:
    """For a form's field: accepts a name in any letter case, and keeps its proper spelling."""
    return pydantic.AfterValidator(lambda name: look_up(name, {known: known for known in names}, what))


def is_part(building: str | None) -> bool:
    return building is not None and numbers_of("buildings")[building] >= SS_STRUCTURAL


def _standing(building: str) -> str:
    if is_part(building):
        raise ValueError(f"'{building}' is a part of the spaceship, and stands in no city")
    return building


AdvanceName = Annotated[str, one_of(numbers_of("advances"), "advance")]
BuildingName = Annotated[str, one_of(numbers_of("buildings"), "building"), pydantic.AfterValidator(_standing)]
GovernmentName = Annotated[str, one_of(list(numbers_of("governments"))[1:], "government")]
UnitName = Annotated[str, one_of(list(numbers_of("units"))[:-1], "unit")]
