"""The key `empire`: the seat's own affairs, and what it knows of each rival."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, u8

from ...sim.fog.view import View
from ...sim.numbers import NONE, SeatNumber, filled, has_bit
from ...sim.rules.records import ADVANCES, DEFEND, FIRST_BUILDING, GOVERNMENTS
from ...sim.state.teams import ALLIES, ENEMIES, NEUTRAL
from ..columns import ROWS, Count, Flag, Flags, Group, Key, Page, RuleTable, Share, Table
from ..slots import RIVALS, rival_in_slot

RIVAL: Final = Table()
IN_GAME: Final = Flag(RIVAL, "in_game", "There is such a rival, and it has not been eliminated")
MET: Final = Flag(RIVAL, "met", "The two have met")
AT_WAR: Final = Flag(RIVAL, "at_war", "They have met, and the seat may attack it")
AT_PEACE: Final = Flag(RIVAL, "at_peace", "The seat keeps a peace with it")
ALLIED: Final = Flag(RIVAL, "allied", "The seat regards it as an ally")
WANTS_PEACE: Final = Flag(RIVAL, "wants_peace", "The seat's own stance towards it is peace")
CANCEL_PLANNED: Final = Flag(RIVAL, "cancel_planned", "The seat has given notice to end the peace")
CITIES_SEEN: Final = Count(RIVAL, "cities_seen", 8, "Its known cities")
POPULATION_SEEN: Final = Count(RIVAL, "population_seen", 30, "Their sizes when last seen, summed")
MIGHT_SEEN: Final = Count(RIVAL, "might_seen", 80, "The attack and defence of its units seen lately, summed")
RIVAL_SCORE: Final = Count(RIVAL, "score", 80, "Its points, which are 0 under fog")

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
# It stays the last, where the networks look for it.
EACH_RIVAL: Final = Group(EMPIRE, RIVAL, [f"rival{slot}:" for slot in range(RIVALS)], "for each rival")

EMPIRE_KEY: Final = Key("empire", EMPIRE, ROWS, (), "The seat's own affairs, and what it knows of each rival.")

# The places in MAKING after the three roles that have one of their own.
OTHER_UNITS: Final[i64] = DEFEND + 1
BUILDINGS: Final[i64] = DEFEND + 2
WONDERS: Final[i64] = DEFEND + 3


def draw_empire(view: View) -> vec[u8]:
    page = EMPIRE.rows(view, 1)
    _state(page, view)
    _cities(page, view)
    _forces(page, view)
    for slot in range(i64(RIVALS)):
        rival = rival_in_slot(view, slot)
        if rival != NONE and view.is_in_game(rival):
            EACH_RIVAL.enter(page, slot)
            _rival(page, view, rival)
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


def _cities(page: Page, view: View) -> None:
    cities: i64 = len(view.me.cities)
    population: i64 = 0
    rioting: i64 = 0
    shields: i64 = 0
    food: i64 = 0
    making = filled(len(MAKING), 0)
    for city in view.me.cities:
        population += city.size
        rioting += i64(city.rioting or city.entertainers > 0)
        shields += city.shields - city.support
        food += city.food
        if city.item < FIRST_BUILDING:
            making[min(view.rules.units[city.item].role, OTHER_UNITS)] += 1
        else:
            making[WONDERS if view.rules.is_wonder(city.item) else BUILDINGS] += 1
    CITIES.put(page, cities)
    POPULATION.put(page, population)
    RIOTING.put(page, rioting, cities)
    SHIELDS.put(page, shields)
    FOOD.put(page, food)
    for place in range(i64(len(MAKING))):
        MAKING[place].put(page, making[place], cities)


def _forces(page: Page, view: View) -> None:
    tables = view.me.tables
    MIGHT.put(page, tables.military_table)
    TROOPS.put(page, tables.troops_total)
    SETTLERS.put(page, tables.settlers)
    HELD_CELLS.put(page, tables.civ_held_cells)
    CITIES_CAPTURED.put(page, view.me.cities_captured)
    CITIES_LOST.put(page, view.me.cities_lost)


def _rival(page: Page, view: View, rival: SeatNumber) -> None:
    me = view.me
    cities: i64 = 0
    population: i64 = 0
    might: i64 = 0
    for city in view.intel.cities.values():
        if city.owner == rival:
            cities += 1
            population += city.size
    for sighting in view.intel.sightings.values():
        if sighting.owner == rival:
            might += sighting.kind.attack + sighting.kind.defence
    IN_GAME.put(page, True)
    MET.put(page, me.has_met(rival))
    AT_WAR.put(page, me.has_met(rival) and me.regard[rival] == ENEMIES)
    AT_PEACE.put(page, me.regard[rival] == NEUTRAL)
    ALLIED.put(page, me.regard[rival] == ALLIES)
    WANTS_PEACE.put(page, has_bit(me.wants_peace, rival))
    CANCEL_PLANNED.put(page, has_bit(me.cancel_planned, rival))
    CITIES_SEEN.put(page, cities)
    POPULATION_SEEN.put(page, population)
    MIGHT_SEEN.put(page, might)
    RIVAL_SCORE.put(page, view.score_of(rival))
