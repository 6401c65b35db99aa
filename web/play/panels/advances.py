"""The tree of advances, in which a person picks a research goal."""

from typing import Any

from ....play.seat import handbook
from ....play.seat.seat import Seat
from ...map.tree import tree_of


def tree(seat: Seat) -> dict[str, Any]:
    view, rules = seat.view, seat.rules
    return {
        "advances": tree_of(rules, bool(view.spaceship)),
        "about": {name: handbook.about_advance(rules, name, bool(view.spaceship)) for name in rules.advances},
        "known": view.advances,
    }
