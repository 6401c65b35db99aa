"""The columns of `empire` about how the game can end, and how near each ending is."""

from typing import Final

from mypy_extensions import i64

from ...sim.fog.view import View
from ...sim.numbers import NONE, has_bit
from ...sim.rules.rows import SS_COMPONENT, SS_MODULE, SS_STRUCTURAL
from ...sim.state.scenario import GOALS, HOLD_CITIES, NO_GOAL
from ...staff.choices.space import last_winning_arrival
from ..columns import Count, Flag, Flags, Group, Page, Share, Table
from .spaceship import SHIP, draw_ship

RACE: Final = Table(since=1)
GOAL: Final = Flags(RACE, "goal:{}", GOALS[1:], "The game's goal, if it has one")
OWN_GOAL: Final = Flag(RACE, "goal_is_own", "The seat's side is to reach it. Otherwise it is to stop that")
GOAL_AMOUNT: Final = Count(
    RACE, "goal_amount", 10, "How many cities, or how many per cent of the continent, it asks for"
)
GOAL_PROGRESS: Final = Share(RACE, "goal_progress", "What its side has of an own goal. For `hold`, the turns held")
CONQUEST: Final = Flag(RACE, "ending:conquest", "The last side left wins")
RIVALS_OUT: Final = Share(RACE, "conquest_progress", "The civilizations of other sides that have been eliminated")
POINTS: Final = Flag(RACE, "ending:score", "At the limit of turns, the side with the most points wins")
SIDE_SCORE: Final = Count(RACE, "side_score", 400, "The points of the seat's side")
TURNS_TO_GO: Final = Count(RACE, "turns_to_go", 30, "Turns until that limit")
CLOSING: Final = Flag(RACE, "closing", "These are the closing turns, in which gold buys only defence")
SPACESHIP: Final = Flag(RACE, "ending:spaceship", "The first spaceship to arrive wins")
APOLLO: Final = Flag(RACE, "apollo", "Somebody has built the Apollo Program, so parts can be made")
DEADLINE: Final = Count(
    RACE, "space_deadline", 30, "Turns in which a ship must arrive, to beat the limit and all in flight"
)
STRUCTURALS: Final = Count(RACE, "lacks_structurals", 3, "The SS Structurals that the seat needs before it can launch")
COMPONENTS: Final = Count(RACE, "lacks_components", 3, "Likewise SS Components")
MODULES: Final = Count(RACE, "lacks_modules", 3, "Likewise SS Modules")
OWN_SHIP: Final = Group(RACE, SHIP, ["ship_"], "of the seat's spaceship")


def draw_race(page: Page, view: View) -> None:
    side = view.side()
    SIDE_SCORE.put(page, view.side_score())
    TURNS_TO_GO.put(page, view.max_turns - view.turn())
    CLOSING.put(page, view.is_closing())
    if view.goal == NO_GOAL:
        POINTS.put(page, True)
        _conquest(page, view, side)
    else:
        _goal(page, view, has_bit(side, 0))
    if view.has_spaceship:
        _space(page, view)


def _goal(page: Page, view: View, is_own: bool) -> None:
    GOAL.put(page, view.goal - 1)
    OWN_GOAL.put(page, is_own)
    if view.goal != HOLD_CITIES:
        GOAL_AMOUNT.put(page, view.goal_amount)
        GOAL_PROGRESS.put(page, view.goal_progress(), view.goal_amount)
    elif is_own:
        GOAL_PROGRESS.put(page, view.turn(), view.max_turns)


def _space(page: Page, view: View) -> None:
    ship = view.me.spaceship
    SPACESHIP.put(page, True)
    APOLLO.put(page, view.apollo_builder() != NONE)
    DEADLINE.put(page, last_winning_arrival(view) - view.turn())
    STRUCTURALS.put(page, ship.lacks(view.rules, SS_STRUCTURAL))
    COMPONENTS.put(page, ship.lacks(view.rules, SS_COMPONENT))
    MODULES.put(page, ship.lacks(view.rules, SS_MODULE))
    OWN_SHIP.enter_from(page, page.at)
    draw_ship(page, view, view.seat)


def _conquest(page: Page, view: View, side: i64) -> None:
    rivals: i64 = 0
    out: i64 = 0
    for seat in range(view.civilizations):
        if not has_bit(side, seat):
            rivals += 1
            out += i64(not view.is_in_game(seat))
    CONQUEST.put(page, rivals > 0)
    RIVALS_OUT.put(page, out, rivals)
