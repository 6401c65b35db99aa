"""The choices in matters of state: research, government, rates and stances."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from ...sim.fog.view import View
from ...sim.mechanics.cities import LARGEST_WITHOUT_AQUEDUCT
from ...sim.mechanics.diplomacy import PEACE, WAR, stance_towards
from ...sim.mechanics.government import rates_option
from ...sim.mechanics.mood import EMPIRE_SIZE
from ...sim.mechanics.yields import FARTHEST_FROM_PALACE, FOOD_PER_CITIZEN, workers
from ...sim.numbers import FAR, NONE, SeatNumber, filled
from ...sim.rules.records import ADVANCES, FIRST_BUILDING, Government
from ...sim.rules.rows import AQUEDUCT
from ...sim.state.objects import City
from ...sim.versions import ITEMS_NAMED, version_of
from ..knowledge.notes import Staff
from .choice import ADOPT, SET_RATES, STUDY, TAKE_STANCE, Choice
from .cities import NEVER_DONE

LUXURY_RATES: Final = (0, 2, 3, 5)


def research_choices(staff: Staff) -> list[Choice]:
    view = staff.view
    opened = opened_by_advances(view)
    missing = max(0, view.research_cost() - staff.me.bulbs)
    turns: i64 = 0 if missing == 0 else NEVER_DONE if staff.me.science == 0 else 1 + missing // staff.me.science
    choices: list[Choice] = []
    for advance in range(i64(ADVANCES + 1)):
        if view.can_research(advance):
            choice = Choice(STUDY, NONE, advance)
            choice.cost = missing
            choice.turns = turns
            choice.worth = opened[advance]
            choices.append(choice)
    return choices


def opened_by_advances(view: View) -> vec[i64]:
    """How many units, buildings and governments need each."""
    rules = view.rules
    opened = filled(ADVANCES + 2, 0)  # the last is for those that need NONE
    for kind in rules.units:
        opened[kind.needs] += 1
    for building in rules.buildings:
        item = FIRST_BUILDING + building.id
        if item < ITEMS_NAMED[version_of(view.me)] and (view.has_spaceship or not rules.is_part(item)):
            opened[building.needs] += 1
    for government in rules.governments:
        opened[government.needs] += 1
    return opened


def government_choices(staff: Staff) -> list[Choice]:
    """The present one comes first."""
    choices: list[Choice] = []
    for government in staff.rules.governments:
        if staff.view.can_adopt(government.id):
            choice = Choice(ADOPT, NONE, government.id)
            for city in staff.me.cities:
                _forecast(staff.view, city, government, choice)
            choices.insert(0 if government is staff.me.government else len(choices), choice)
    return choices


def _forecast(view: View, city: City, government: Government, choice: Choice) -> None:
    """Add what the city would give from the tiles that it works now, and the unrest that the government would bring."""
    food: i64 = 0
    shields: i64 = 0
    trade: i64 = 0
    for place in range(i64(-1), workers(city)):
        more_food, more_shields, more_trade = view.yield_of(city.tile if place < 0 else city.worked[place])
        food += more_food - i64(government.tile_penalty and more_food > 2)
        shields += more_shields - i64(government.tile_penalty and more_shields > 2)
        trade += more_trade - i64(government.tile_penalty and more_trade > 2)
        trade += i64(government.trade_bonus and more_trade > 0)
    if government.corruption_divisor > 0:
        capital = view.me.capital
        distance = FARTHEST_FROM_PALACE if capital == NONE else view.grid.distance(city.tile, capital)
        trade -= min(trade, 3 * trade * (government.corruption_distance or distance) // government.corruption_divisor)
    support = max(0, city.supported - government.free_units * city.size)
    food -= FOOD_PER_CITIZEN * city.size + government.settler_food * city.settlers
    choice.worth += 2 * food + 2 * (shields - support) + trade
    choice.cost += support
    crowding = max(0, i64(len(view.me.cities)) // (EMPIRE_SIZE * government.empire_size) - 1)
    police = min(min(government.martial_law, i64(len(view.units_on(city.tile)))), max(0, city.size - 3 + crowding))
    choice.threat += max(0, city.size - 3 + crowding) - police + government.war_unhappiness * city.abroad


def rates_choices(staff: Staff) -> list[Choice]:
    """The present ones; then, at each of a few luxury rates, all science, all tax, and the science that breaks even."""
    me = staff.me
    choices = [_rates(staff, me.science_rate, me.luxury_rate, _restless_at(staff, me.luxury_rate))]
    for luxury in LUXURY_RATES:
        restless = _restless_at(staff, luxury)
        science = 10 - luxury
        tried = [_rates(staff, science, luxury, restless)]
        while science > 0 and tried[-1].worth < 0:
            science -= 1
            tried.append(_rates(staff, science, luxury, restless))
        for choice in (tried[0], tried[-1], _rates(staff, 0, luxury, restless)):
            if all(other.option != choice.option for other in choices):
                choices.append(choice)
    return choices


def _restless_at(staff: Staff, luxury: i64) -> i64:
    """Citizens who would have to leave their tiles to entertain the rest."""
    restless: i64 = 0
    for place in range(i64(len(staff.me.cities))):
        happy, unhappy = staff.view.mood_at(place, luxury)
        restless += max(0, staff.me.cities[place].entertainers + unhappy - happy)
    return restless


def _rates(staff: Staff, science: i64, luxury: i64, restless: i64) -> Choice:
    choice = Choice(SET_RATES, NONE, rates_option(science, luxury))
    choice.threat = restless
    choice.worth = -staff.me.upkeep
    for city in staff.me.cities:
        taxes, bulbs = staff.view.revenue_at(city, science, luxury)
        choice.worth += taxes
        choice.strength += bulbs
    return choice


def stance_choices(staff: Staff, rival: SeatNumber) -> list[Choice]:
    """The present one comes first."""
    held = stance_towards(staff.me, rival)
    return weigh_rival(staff, rival, [Choice(TAKE_STANCE, NONE, held), Choice(TAKE_STANCE, NONE, PEACE + WAR - held)])


def weigh_rival(staff: Staff, rival: SeatNumber, choices: list[Choice]) -> list[Choice]:
    """Give each the strength of the two, and how far apart they are."""
    might: i64 = 0
    for sighting in staff.intel.units_seen():
        might += sighting.kind.attack + sighting.kind.defence if sighting.owner == rival else 0
    least: i64 = FAR
    for theirs in staff.intel.known_cities():
        if theirs.owner == rival:
            for ours in staff.me.cities:
                if staff.view.land(ours.tile) == staff.view.land(theirs.tile):
                    least = min(least, staff.grid.steps(ours.tile, theirs.tile))
    for choice in choices:
        choice.threat = might
        choice.strength = staff.me.tables.military_table
        choice.by_sea = least == FAR
        choice.turns = 0 if least == FAR else least
    return choices


def growing_by_joy(view: View, luxury_rate: i64) -> i64:
    """The cities that would celebrate. A free people's then grow every turn while they have food to spare."""
    if luxury_rate == 0 or not view.me.government.trade_bonus:
        return 0
    growing: i64 = 0
    for place in range(i64(len(view.me.cities))):
        city = view.me.cities[place]
        if city.size >= 3 and city.food > 0 and (city.size < LARGEST_WITHOUT_AQUEDUCT or city.has(AQUEDUCT)):
            happy, unhappy = view.mood_at(place, luxury_rate)
            growing += i64(unhappy == 0 and happy >= (city.size + 1) // 2)
    return growing
