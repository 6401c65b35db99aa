"""Tables that hold only what the making of a `State.stand_in` reads."""

from typing import Any, Final

from .records import GOVERNMENTS, Constants, Government, Rules, UnitType


def with_only(kind: Any, **fields: object) -> Any:
    table = kind.__new__(kind)
    for name, value in fields.items():
        setattr(table, name, value)
    return table


NO_TYPE: Final[UnitType] = with_only(UnitType, fuel=0)
NO_RULES: Final[Rules] = with_only(
    Rules, governments=[with_only(Government)] * GOVERNMENTS, constants=with_only(Constants, most_cities=0)
)
