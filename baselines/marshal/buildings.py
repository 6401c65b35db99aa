"""The rank of a building or a wonder: what it would bring each turn and in points, for its shields."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from ...sim.mechanics.cities import LARGEST_WITHOUT_AQUEDUCT
from ...sim.numbers import NONE, clamp
from ...sim.rules import rows
from ...sim.rules.records import FIRST_BUILDING
from ...sim.state.objects import City
from ...staff.choices.choice import Choice
from ...staff.knowledge.notes import Staff
from .outlook import Outlook
from .style import BUILDINGS, WONDERS

NEVER: Final = -1000
HIGHEST: Final = 850  # below any emergency
LEAST_SHARE: Final = 3  # of trade, in tenths, that it reckons will go to science, and likewise to the rest
TURNS_TO_A_WINDFALL: Final = 40  # over which a gain that comes once is spread
COMFORTS: Final = vec[i64]([rows.TEMPLE, rows.COLOSSEUM, rows.CATHEDRAL])


def rank_building(staff: Staff, outlook: Outlook, city: City, choice: Choice) -> i64:
    building = choice.option - FIRST_BUILDING
    style = outlook.style
    turns_of_use = outlook.turns_left - choice.turns
    if style.forgoes(BUILDINGS) or turns_of_use < 0:
        return NEVER
    if building == rows.CITY_WALLS:
        return _rank_walls(staff, outlook, city, choice)
    if building == rows.PALACE and staff.me.capital == NONE:
        return _rank_palace(outlook, choice)
    worth = _worth(staff, outlook, city, building) - style.money_worth * staff.view.upkeep_of(building)
    early = min(turns_of_use, style.payback)
    points = style.point_worth * _points(staff, city, building)
    blended = (early * worth + (style.payback - early) * points) // style.payback
    return clamp(_rank(staff, blended, staff.rules.buildings[building].cost), 0, HIGHEST)


def _rank(staff: Staff, worth: i64, shields: i64) -> i64:
    """For 1,000 shields at the usual pace, so that one style serves at any."""
    return 10 * worth * staff.rules.pace.production // max(1, shields)


def _rank_palace(outlook: Outlook, choice: Choice) -> i64:
    """Without one corruption is at its worst, and no ship can be built."""
    if choice.sent > 0 or choice.threat > 0:
        return 0
    return (outlook.style.space_rank if outlook.is_racing else HIGHEST // 2) - 5 * min(60, choice.turns) - choice.risk


def _rank_walls(staff: Staff, outlook: Outlook, city: City, choice: Choice) -> i64:
    if outlook.is_rush or city.size < 3:
        return 0
    if choice.threat > 2:
        return outlook.style.siege_walls_rank
    by_land = 100 if city.tile == staff.me.capital and outlook.has_neighbour else choice.risk
    return outlook.style.walls_rank * outlook.exposure_of(staff, city, by_land) // 100


def _worth(staff: Staff, outlook: Outlook, city: City, building: i64) -> i64:
    style, me = outlook.style, staff.me
    if building == rows.LIBRARY or building == rows.UNIVERSITY:
        is_done = me.advances >= style.studies_until
        return 0 if is_done else style.science_worth * city.trade * max(LEAST_SHARE, me.science_rate) // 20
    if building == rows.MARKETPLACE or building == rows.BANK:
        base = city.trade * (3 if building == rows.BANK else 2) // 2
        return style.money_worth * base * max(LEAST_SHARE, 10 - me.science_rate) // 20
    if building == rows.COURTHOUSE:
        return style.science_worth * city.corruption // 2
    if building == rows.GRANARY:
        return style.granary_worth * clamp(city.food, 0, 4)
    if building == rows.AQUEDUCT:
        return style.aqueduct_worth * clamp(city.food, 0, 8) if city.size >= LARGEST_WITHOUT_AQUEDUCT - 1 else 0
    if building == rows.BARRACKS:
        is_arming = outlook.is_on_the_warpath and not outlook.is_rush
        return style.barracks_worth * (city.shields - city.support) if is_arming else 0
    if is_industry(building):
        halves: i64 = 3 if city.has(rows.FACTORY) else 4 if city.has(rows.MANUFACTURING_PLANT) else 2
        return style.shield_worth * city.shields // halves
    comfort = _comfort(staff, building)
    return 0 if comfort == 0 else style.comfort_worth * min(comfort, _discontent(staff, city))


def is_industry(building: i64) -> bool:
    is_plant = building == rows.POWER_PLANT or building == rows.HYDRO_PLANT or building == rows.NUCLEAR_PLANT
    return is_plant or building == rows.FACTORY or building == rows.MANUFACTURING_PLANT


def _comfort(staff: Staff, building: i64) -> i64:
    """How many unhappy citizens it makes content."""
    if building == rows.TEMPLE:
        return 2 if staff.me.knows(rows.MYSTICISM) else 1
    return 3 if building == rows.COLOSSEUM else 4 if building == rows.CATHEDRAL else 0


def _discontent(staff: Staff, city: City) -> i64:
    """The unhappy citizens that it would have without luxuries, and one more if it is about to grow."""
    _, unhappy = staff.view.mood_at(staff.me.cities.index(city), 0)
    is_at_its_limit = unhappy > 0 or (city.size >= staff.rules.constants.content_citizens and not city.has(rows.TEMPLE))
    return unhappy + city.entertainers + i64(city.food > 0 and is_at_its_limit)


def _points(staff: Staff, city: City, building: i64) -> i64:
    """Roughly: the points count a city's mood with one guard, and a luxury for every two citizens."""
    if building == rows.MARKETPLACE or building == rows.BANK:
        return (city.size + 2) // 6
    unhappy = city.size - staff.rules.constants.content_citizens - 1
    for other in COMFORTS:
        unhappy -= _comfort(staff, other) if city.has(other) else 0
    return clamp(unhappy, 0, _comfort(staff, building))


def rank_wonder(staff: Staff, outlook: Outlook, city: City, choice: Choice) -> i64:
    """A few are built at a time, by strong cities, with Caravans from the others."""
    style = outlook.style
    if choice.sent > 0 or style.forgoes(WONDERS):
        return NEVER
    wonder = choice.option - FIRST_BUILDING
    is_begun = staff.rules.is_wonder(city.item) and 4 * city.shield_store > choice.cost
    has_a_place = outlook.wonders_under_way <= style.wonders_at_once * outlook.cities // 20
    if not is_begun and (not has_a_place or outlook.is_rush or choice.turns > 2 * outlook.turns_left):
        return 0
    use = clamp(outlook.turns_left - choice.turns, 0, style.payback)
    effect = _effect(staff, outlook, city, wonder) * style.wonder_effect * use // (100 * style.payback)
    missing = max(choice.cost // 4, choice.cost - city.shield_store)
    # Points are worth no more for coming early, and the shields would earn meanwhile.
    lateness = 100 * min(staff.turn + choice.turns, staff.view.max_turns) // staff.view.max_turns
    points = style.wonder_point_worth * staff.rules.constants.points_per_wonder * lateness // 100
    rank = min(HIGHEST, _rank(staff, effect + points, missing))
    if is_begun:
        return rank
    rank = rank * style.wonder_patience // max(style.wonder_patience, choice.turns)
    return min(rank, style.settlers_rank // 2) if outlook.lacks_settlers() else rank


def _effect(staff: Staff, outlook: Outlook, city: City, wonder: i64) -> i64:
    style, me = outlook.style, staff.me
    if wonder == rows.PYRAMIDS:
        return style.pyramids_worth if me.government.corruption_divisor > 0 else 0
    if wonder == rows.GREAT_WALL or wonder == rows.UNITED_NATIONS:
        return style.respect_worth if outlook.has_neighbour and not outlook.is_duel else 0
    if wonder == rows.COLOSSUS:
        return style.science_worth * (city.size + 3)
    if wonder == rows.COPERNICUS_OBSERVATORY:
        return style.science_worth * city.trade
    if wonder == rows.ISAAC_NEWTONS_COLLEGE:
        return style.science_worth * me.science // 4
    if wonder == rows.SETI_PROGRAM:
        return style.science_worth * me.science // 2
    if wonder == rows.DARWINS_VOYAGE or wonder == rows.GREAT_LIBRARY:
        return style.science_worth * 2 * staff.view.research_cost() // TURNS_TO_A_WINDFALL
    if wonder == rows.HOOVER_DAM:
        return style.shield_worth * 2 * outlook.cities
    if wonder == rows.JS_BACHS_CATHEDRAL:
        return style.comfort_worth * 3 * outlook.cities // 2
    if wonder == rows.CURE_FOR_CANCER or wonder == rows.HANGING_GARDENS:
        return style.comfort_worth * outlook.cities // 2
    if wonder == rows.MICHELANGELOS_CHAPEL or wonder == rows.ORACLE:
        return style.comfort_worth * outlook.cities // 4
    if wonder == rows.WOMENS_SUFFRAGE and me.government.war_unhappiness > 0:
        return style.comfort_worth * outlook.army
    return 0
