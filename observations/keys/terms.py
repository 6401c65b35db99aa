"""The columns of `empire` that a game file sets, and that never change in play."""

from typing import Final

from ...sim.fog.view import View
from ..columns import Count, Flag, Level, Page, Table

TERMS: Final = Table(since=1)
FOG: Final = Flag(TERMS, "game:fog", "The seat plays under fog")
DIPLOMACY: Final = Flag(TERMS, "game:diplomacy", "Stances can make and break peace")
DEALS: Final = Flag(TERMS, "game:deals", "Rivals can make each other offers")
HUTS: Final = Flag(TERMS, "game:huts", "The map has huts")
DIFFICULTY: Final = Level(TERMS, "game:difficulty", 4, "The difficulty")
RESEARCH_PACE: Final = Count(TERMS, "pace:research", 100, "The cost of advances, in per cent of the usual")
PRODUCTION_PACE: Final = Count(TERMS, "pace:production", 100, "Likewise of units and buildings")
GROWTH_PACE: Final = Count(TERMS, "pace:growth", 100, "Likewise of a new citizen")
PER_CITIZEN: Final = Count(TERMS, "rule:points_per_citizen", 1, "Points for a citizen")
PER_WONDER: Final = Count(TERMS, "rule:points_per_wonder", 20, "Points for a wonder")
PER_ADVANCE: Final = Count(TERMS, "rule:points_per_advance", 1, "Points for an advance")
CITY_DISTANCE: Final = Level(TERMS, "rule:city_distance", 4, "The least distance between two cities")
MOST_CITIES: Final = Count(TERMS, "rule:most_cities", 12, "The most cities that one player may have")
CONTENT: Final = Count(TERMS, "rule:content_citizens", 3, "The citizens of a city who are content by themselves")
CITY_DEFENCE: Final = Count(TERMS, "rule:city_defence", 100, "A defender's strength in a city, in per cent")
WALLS_DEFENCE: Final = Count(TERMS, "rule:walls_defence", 300, "And behind walls")


def draw_terms(page: Page, view: View) -> None:
    scenario, pace, constants = view.known_scenario(), view.rules.pace, view.rules.constants
    FOG.put(page, view.intel.fog)
    DIPLOMACY.put(page, scenario.diplomacy)
    DEALS.put(page, scenario.deals)
    HUTS.put(page, scenario.huts)
    DIFFICULTY.put(page, scenario.difficulty)
    RESEARCH_PACE.put(page, pace.research)
    PRODUCTION_PACE.put(page, pace.production)
    GROWTH_PACE.put(page, pace.growth)
    PER_CITIZEN.put(page, constants.points_per_citizen)
    PER_WONDER.put(page, constants.points_per_wonder)
    PER_ADVANCE.put(page, constants.points_per_advance)
    CITY_DISTANCE.put(page, constants.city_distance)
    MOST_CITIES.put(page, view.most_cities)
    CONTENT.put(page, constants.content_citizens)
    CITY_DEFENCE.put(page, constants.city_defence)
    WALLS_DEFENCE.put(page, constants.walls_defence)
