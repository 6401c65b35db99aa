"""A civilization's spaceship: so many parts of each kind, and once it is launched, when it arrives."""

from typing import Annotated, final

from mypy_extensions import i64, mypyc_attr

from ..bounds import Few, none_or_below
from ..fields import Record
from ..numbers import NONE, Tile
from ..rules.records import Rules, at_pace
from ..rules.rows import SS_COMPONENT, SS_MODULE, SS_STRUCTURAL


@final
@mypyc_attr(acyclic=True)
class Spaceship(Record):
    """All of it is public. A *booster* is a Component beyond those of the smallest ship, with its Structural."""

    def __init__(
        self, structurals: i64 = 0, components: i64 = 0, modules: i64 = 0, arrives_on: i64 = NONE, site: Tile = NONE
    ) -> None:
        self.structurals: Few = structurals
        self.components: Few = components
        self.modules: Few = modules
        self.arrives_on: Annotated[i64, none_or_below(1 << 20)] = arrives_on  # before anybody moves in that turn
        self.site = site  # the capital, from the launch on

    @classmethod
    def stand_in(cls) -> "Spaceship":
        return Spaceship()

    def is_begun(self) -> bool:
        return self.structurals + self.components + self.modules > 0

    def is_flying(self) -> bool:
        return self.arrives_on != NONE

    def count(self, part: i64) -> i64:
        return self.structurals if part == SS_STRUCTURAL else self.components if part == SS_COMPONENT else self.modules

    def with_part(self, part: i64) -> "Spaceship":
        return Spaceship(
            self.structurals + i64(part == SS_STRUCTURAL),
            self.components + i64(part == SS_COMPONENT),
            self.modules + i64(part == SS_MODULE),
        )

    def lacks(self, rules: Rules, part: i64, boosters: i64 = 0) -> i64:
        """How many more of a part it needs to be a ship with so many boosters."""
        return max(0, parts_needed(rules, part, boosters) - self.count(part))

    def has_use_for(self, rules: Rules, part: i64) -> bool:
        return not self.is_flying() and self.lacks(rules, part, rules.constants.ship_boosters) > 0

    def boosters(self, rules: Rules) -> i64:
        constants = rules.constants
        return max(0, min(self.structurals - constants.ship_structurals, self.components - constants.ship_components))

    def can_launch(self, rules: Rules) -> bool:
        lacking = self.lacks(rules, SS_STRUCTURAL) + self.lacks(rules, SS_COMPONENT) + self.lacks(rules, SS_MODULE)
        return lacking == 0 and not self.is_flying()


def parts_needed(rules: Rules, part: i64, boosters: i64) -> i64:
    constants = rules.constants
    if part == SS_MODULE:
        return constants.ship_modules
    return boosters + (constants.ship_structurals if part == SS_STRUCTURAL else constants.ship_components)


def flight_turns(rules: Rules, boosters: i64) -> i64:
    """Each booster adds the same speed, and so saves fewer turns than the one before."""
    constants = rules.constants
    turns, fewest, most = constants.longest_flight, constants.shortest_flight, constants.ship_boosters
    if boosters > 0:
        speed = fewest * (most - boosters) + turns * boosters
        turns = (turns * fewest * most + speed // 2) // speed
    return at_pace(turns, rules.pace.production)
