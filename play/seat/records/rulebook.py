"""`Seat.rules`: one game's tables, under the names that a game file's `rules` has for them."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict
from typing import Any, NoReturn

from ....configs.rules import REFERENCES, TABLES, TRAITS, table_of
from ....sim.numbers import NONE
from ....sim.rules.records import DOMAINS, ROLES, Rules


class Table(Mapping[str, Any]):
    """A read-only mapping, whose keys are attributes too."""

    def __init__(self, entries: Mapping[str, Any]) -> None:
        vars(self).update(entries)

    def __getitem__(self, key: str) -> Any:
        return vars(self)[key]

    def __iter__(self) -> Iterator[str]:
        return iter(vars(self))

    def __len__(self) -> int:
        return len(vars(self))

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(f"the rules have no '{name}' here, but {', '.join(self)}")

    def __setattr__(self, name: str, value: Any = None) -> NoReturn:
        raise AttributeError("the rules are read-only: a game file's `rules` changes them")

    __delattr__ = __setattr__

    def __repr__(self) -> str:
        return repr(vars(self))


def rulebook_of(rules: Rules) -> Table:
    tables = {table: _table(rules, table) for table in TABLES}
    return Table(tables | {"constants": Table(asdict(rules.constants)), "pace": Table(asdict(rules.pace))})


def _table(rules: Rules, table: str) -> Table:
    columns = ["name", *next(iter(table_of(table).values()))]
    rows = getattr(rules, table)
    return Table({row.name: Table({column: _cell(rules, row, column) for column in columns}) for row in rows})


def _cell(rules: Rules, row: Any, column: str) -> Any:
    if column == "traits":
        return tuple(trait for trait in TRAITS if getattr(row, trait))
    value = getattr(row, column)
    if column in REFERENCES:
        return None if value == NONE else getattr(rules, REFERENCES[column])[value].name
    return DOMAINS[value] if column == "domain" else ROLES[value] if column == "role" else value
