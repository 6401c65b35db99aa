"""The columns of a spaceship, the seat's own or a rival's. All of it is public."""

from typing import Final

from mypy_extensions import i64

from ...sim.fog.view import View
from ...sim.numbers import SeatNumber
from ...sim.rules.rows import SS_MODULE, SS_STRUCTURAL
from ...sim.state.spaceship import parts_needed
from ..columns import Flag, Mark, Page, Share, Table, fading

SHIP: Final = Table(since=1)
PROGRESS: Final = Share(SHIP, "progress", "The shields in its parts, of those in the smallest ship that can launch")
BOOSTERS: Final = Share(SHIP, "boosters", "Its boosters, of the most that a ship can have")
FLYING: Final = Flag(SHIP, "flying", "It has been launched")
NEARNESS: Final = Mark(SHIP, "arrival", "0, or 12 / (turns + 12)", "How soon it arrives")


def draw_ship(page: Page, view: View, seat: SeatNumber) -> None:
    rules, ship = view.rules, view.spaceship_of(seat)
    if not ship.is_begun():
        return
    whole: i64 = 0
    lacking: i64 = 0
    for part in range(i64(SS_STRUCTURAL), SS_MODULE + 1):
        whole += parts_needed(rules, part, 0) * rules.buildings[part].cost
        lacking += ship.lacks(rules, part) * rules.buildings[part].cost
    PROGRESS.put(page, whole - lacking, whole)
    BOOSTERS.put(page, ship.boosters(rules), rules.constants.ship_boosters)
    if ship.is_flying():
        FLYING.put(page, True)
        NEARNESS.put(page, fading(ship.arrives_on - view.turn(), 12))
