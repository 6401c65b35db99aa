"""The key `empire`: the seat's own affairs, which the columns of `race`, `terms` and `rivals` follow."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, u8

from ...sim.fog.view import View
from ...sim.numbers import NONE, filled
from ...sim.rules.records import ADVANCES, DEFEND, FIRST_BUILDING, GOVERNMENTS
from ..columns import ROWS, Count, Flag, Flags, Group, Key, Page, RuleTable, Share, Table
from ..slots import RIVALS, rival_in_slot
from .race import RACE, draw_race
from .rivals import CAMP, RIVAL, draw_camp, draw_rival
from .terms import TERMS, draw_terms

EMPIRE: Final = Table()
TURNS_LEFT: Final = Share(EMPIRE, "turns_left", "Turns left, of the game's limit")
TURN: Final = Count(EMPIRE, "turn", 100, "Turns played")
SCORE: Final = Count(EMPIRE, "score", 80, "The seat's points")
GOLD: Final = Count(EMPIRE, "gold", 100, "Its treasury")
INCOME: Final = Count(EMPIRE, "income", 15, "Last turn's taxes")
UPKEEP: Final = Count(EMPIRE, "upkeep", 15, "Last turn's cost of buildings")
SCIENCE: Final = Count(EMPIRE, "science", 20, "Last turn's science")
SCIENCE_RATE: Final = Share(EMPIRE, "science_rate", "Trade that goes to science")
LUXURY_RATE: Final = Share(EMPIRE, "luxury_rate", "Trade that goes to luxuries")
ADVANCES_KNOWN: Final = Count(EMPIRE, "advances", 15, "Advances known")
RESEARCH_PROGRESS: Final = Share(EMPIRE, "research_progress", "Science gathered, of the price of the next advance")
CITIES: Final = Count(EMPIRE, "cities", 8, "Its cities")
POPULATION: Final = Count(EMPIRE, "population", 30, "Their sizes, summed")
RIOTING: Final = Share(EMPIRE, "rioting", "Cities that riot, or that keep entertainers so as not to")
SHIELDS: Final = Count(EMPIRE, "shields", 30, "Shields a turn, after supporting units")
FOOD: Final = Count(EMPIRE, "food", 15, "Surplus food a turn")
MIGHT: Final = Count(EMPIRE, "might", 80, "The attack and defence of its units, summed")
TROOPS: Final = Count(EMPIRE, "troops", 20, "Its units, other than Settlers and Nuclear")
SETTLERS: Final = Count(EMPIRE, "settlers", 4, "Its Settlers")
HELD_CELLS: Final = Count(EMPIRE, "held_cells", 12, "Blocks in which it has a unit or a city")
CITIES_CAPTURED: Final = Count(EMPIRE, "cities_captured", 3, "Cities that it has taken so far")
CITIES_LOST: Final = Count(EMPIRE, "cities_lost", 3, "Cities that it has lost so far")
MAKING: Final = [
    Share(EMPIRE, "building_settlers", "Cities that are making Settlers"),
    Share(EMPIRE, "building_attackers", "Those making a unit of the role `attack`"),
    Share(EMPIRE, "building_defenders", "Those making a unit of the role `defend`"),
    Share(EMPIRE, "building_others", "Those making any other unit"),
    Share(EMPIRE, "building_buildings", "Those making a building"),
    Share(EMPIRE, "building_wonders", "Those making a wonder"),
]
GOVERNMENT_REVIEW: Final = Flag(EMPIRE, "government_review", "The government can be changed this turn")
GOVERNMENT: Final = Flags(EMPIRE, "government:{}", RuleTable("governments", GOVERNMENTS), "The government in force")
KNOWS: Final = Flags(EMPIRE, "knows:{}", RuleTable("advances", ADVANCES), "The seat has this advance")
MAKING_PARTS: Final = Share(EMPIRE, "building_parts", "Cities that are making a part of the spaceship", since=1)
GREAT_SCORE: Final = Count(EMPIRE, "great_score", 400, "`score`, on a scale for the late game", since=1)
GREAT_GOLD: Final = Count(EMPIRE, "great_gold", 1000, "Likewise `gold`", since=1)
GREAT_INCOME: Final = Count(EMPIRE, "great_income", 120, "Likewise `income`", since=1)
GREAT_UPKEEP: Final = Count(EMPIRE, "great_upkeep", 120, "Likewise `upkeep`", since=1)
GREAT_SCIENCE: Final = Count(EMPIRE, "great_science", 200, "Likewise `science`", since=1)
GREAT_POPULATION: Final = Count(EMPIRE, "great_population", 120, "Likewise `population`", since=1)
GREAT_SHIELDS: Final = Count(EMPIRE, "great_shields", 200, "Likewise `shields`", since=1)
GREAT_MIGHT: Final = Count(EMPIRE, "great_might", 400, "Likewise `might`", since=1)
ADVANCES_SHARE: Final = Share(EMPIRE, "advances_share", "Advances known, of all that there are", since=1)
RESEARCH_TURNS: Final = Count(EMPIRE, "research_turns", 6, "Turns that an advance takes at that science", since=1)
THE_RACE: Final = Group(EMPIRE, RACE, [""], "", since=1)
THE_TERMS: Final = Group(EMPIRE, TERMS, [""], "", since=1)
EACH_CAMP: Final = Group(EMPIRE, CAMP, ["allies_", "rivals_"], "for its allies together, and for all others", since=1)
# It stays the last, where the networks look for it.
EACH_RIVAL: Final = Group(EMPIRE, RIVAL, [f"rival{slot}:" for slot in range(RIVALS)], "for each rival")

EMPIRE_KEY: Final = Key(
    "empire", EMPIRE, ROWS, (), "The seat's own affairs, the game's endings and terms, and what it knows of each rival."
)

# The places in MAKING after the three roles that have one of their own.
OTHER_UNITS: Final[i64] = DEFEND + 1
BUILDINGS: Final[i64] = DEFEND + 2
WONDERS: Final[i64] = DEFEND + 3


def draw_empire(view: View) -> vec[u8]:
    page = EMPIRE.rows(view, 1)
    _state(page, view)
    _cities(page, view)
    _forces(page, view)
    if THE_RACE.is_on(page):
        THE_RACE.enter(page, 0)
        draw_race(page, view)
        THE_TERMS.enter(page, 0)
        draw_terms(page, view)
        for camp in range(i64(2)):
            EACH_CAMP.enter(page, camp)
            draw_camp(page, view, camp == 0)
    for slot in range(i64(RIVALS)):
        rival = rival_in_slot(view, slot)
        if rival != NONE and view.is_in_game(rival):
            EACH_RIVAL.enter(page, slot)
            draw_rival(page, view, rival)
    return page.cells


def _state(page: Page, view: View) -> None:
    me = view.me
    TURNS_LEFT.put(page, view.max_turns - view.turn(), view.max_turns)
    TURN.put(page, view.turn())
    SCORE.put(page, me.score)
    GOLD.put(page, me.gold)
    INCOME.put(page, me.income)
    UPKEEP.put(page, me.upkeep)
    SCIENCE.put(page, me.science)
    SCIENCE_RATE.put(page, me.science_rate, 10)
    LUXURY_RATE.put(page, me.luxury_rate, 10)
    ADVANCES_KNOWN.put(page, me.advances)
    RESEARCH_PROGRESS.put(page, me.bulbs, view.research_cost())
    GOVERNMENT_REVIEW.put(page, view.is_government_review())
    GOVERNMENT.put(page, me.government.id)
    for advance in range(i64(ADVANCES)):
        if me.knows(advance):
            KNOWS.put(page, advance)
    GREAT_SCORE.put(page, me.score)
    GREAT_GOLD.put(page, me.gold)
    GREAT_INCOME.put(page, me.income)
    GREAT_UPKEEP.put(page, me.upkeep)
    GREAT_SCIENCE.put(page, me.science)
    ADVANCES_SHARE.put(page, me.advances, ADVANCES)
    RESEARCH_TURNS.put(page, -(-view.research_cost() // max(1, me.science)))


def _cities(page: Page, view: View) -> None:
    cities: i64 = len(view.me.cities)
    population: i64 = 0
    rioting: i64 = 0
    shields: i64 = 0
    food: i64 = 0
    parts: i64 = 0
    making = filled(len(MAKING), 0)
    for city in view.me.cities:
        population += city.size
        rioting += i64(city.rioting or city.entertainers > 0)
        shields += city.shields - city.support
        food += city.food
        if city.item < FIRST_BUILDING:
            making[min(view.rules.units[city.item].role, OTHER_UNITS)] += 1
        elif view.rules.is_part(city.item):
            parts += 1
        else:
            making[WONDERS if view.rules.is_wonder(city.item) else BUILDINGS] += 1
    CITIES.put(page, cities)
    POPULATION.put(page, population)
    RIOTING.put(page, rioting, cities)
    SHIELDS.put(page, shields)
    FOOD.put(page, food)
    GREAT_POPULATION.put(page, population)
    GREAT_SHIELDS.put(page, shields)
    MAKING_PARTS.put(page, parts, cities)
    for place in range(i64(len(MAKING))):
        MAKING[place].put(page, making[place], cities)


def _forces(page: Page, view: View) -> None:
    tables = view.me.tables
    MIGHT.put(page, tables.military_table)
    GREAT_MIGHT.put(page, tables.military_table)
    TROOPS.put(page, tables.troops_total)
    SETTLERS.put(page, tables.settlers)
    HELD_CELLS.put(page, tables.civ_held_cells)
    CITIES_CAPTURED.put(page, view.me.cities_captured)
    CITIES_LOST.put(page, view.me.cities_lost)
