"""The rule tables, read from `tables/`."""

import csv
from collections.abc import Mapping
from functools import cache
from typing import Annotated, Any

import pydantic

from ..baselines.classic.mind import RESEARCH_FAVOURS, AdvanceWorth, Leader, Lore
from ..sim.numbers import NONE
from ..sim.rules.records import DOMAINS, ROLES, Advance, Building, Government, Rules, Terrain, UnitType
from .files import look_up, packaged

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


def _fields(row: Mapping[str, str]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for column, text in row.items():
        if column in REFERENCES:
            fields[column] = numbers_of(REFERENCES[column])[text] if text else NONE
        elif column == "traits":
            fields.update({trait: trait in text.split() for trait in TRAITS})
        elif column in ("domain", "role"):
            fields[column] = (DOMAINS if column == "domain" else ROLES).index(text)
        elif column in FLAGS:
            fields[column] = text == "1"
        else:
            fields[column] = text if column in ("name", "letter") else int(text)
    return fields


def _table(name: str, record: Any) -> list[Any]:
    return [record(id=number, **_fields(row)) for number, row in enumerate(_rows(name))]


@cache
def load_rules() -> Rules:
    return Rules(
        _table("terrain", Terrain),
        _table("units", UnitType),
        _table("buildings", Building),
        _table("advances", Advance),
        _table("governments", Government),
    )


@cache
def load_lore() -> Lore:
    worth = {row["advance"]: row for row in _rows("classic_research")}
    return Lore(
        [Leader(**_fields(row)) for row in _rows("leaders")],
        [
            AdvanceWorth(int(row["base"]), int(row["lean"]), RESEARCH_FAVOURS.index(row["field"] or "none"))
            for row in (worth[name] for name in numbers_of("advances"))
        ],
    )


def one_of(names: Any, what: str) -> pydantic.AfterValidator:
    """For a form's field: accepts a name in any letter case, and keeps its proper spelling."""
    return pydantic.AfterValidator(lambda name: look_up(name, {known: known for known in names}, what))


AdvanceName = Annotated[str, one_of(numbers_of("advances"), "advance")]
BuildingName = Annotated[str, one_of(numbers_of("buildings"), "building")]
GovernmentName = Annotated[str, one_of(list(numbers_of("governments"))[1:], "government")]
UnitName = Annotated[str, one_of(list(numbers_of("units"))[:-1], "unit")]
