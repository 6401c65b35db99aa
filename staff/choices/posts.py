"""The choices of guarding a city, or gathering in one."""

from mypy_extensions import i64

from ...sim.numbers import FAR, NONE, Tile
from ...sim.state.objects import Unit
from ..knowledge.danger import steps_to_a_rival, threat_at
from ..knowledge.mission import GUARD, RALLY
from ..knowledge.notes import Staff
from ..missions.recall import CALLED_WITHIN
from .choice import GARRISON, GARRISON_ALLY, GATHER, GATHER_AT_ALLY, Choice
from .places import Journeys, errand_to, turns_to
from .shortlist import Shortlist
from .war import exposure_of


def offer_posts(staff: Staff, unit: Unit, choices: list[Choice]) -> None:
    """Its own cities: those near that lack a guard, the one under most threat, and the one nearest a rival.

    A unit that has been called from its post also finds among them the city that called it.
    """
    posts = Shortlist(3)
    callers = Shortlist(1)
    is_spare = staff.sent(GUARD, unit.tile) > 0
    alarms = Shortlist(1)
    fronts = Shortlist(1)
    journeys = Journeys(staff, unit)
    for city in staff.me.cities:
        turns = journeys.turns_to(city.tile)
        if turns == FAR or staff.shuns(city.tile):
            continue
        threat = threat_at(staff, city.tile)
        guards = staff.sent(GUARD, city.tile)
        posts.consider(city.tile, turns + 4 * guards - min(4, threat) - 3 * i64(city.tile == unit.tile))
        if unit.called and ((guards == 0 and city.tile == staff.me.capital) or (is_spare and (guards == 0 or threat))):
            callers.consider(city.tile, turns - CALLED_WITHIN * i64(city.tile == staff.me.capital))
        if threat > 0:
            alarms.consider(city.tile, 2 * turns - min(8, threat))
        if fronts.has_place_for(turns) and staff.view.is_same_land(unit.tile, city.tile):
            fronts.consider(city.tile, 3 * _steps_to_the_front(staff, city.tile) + turns)
    for tile in posts.tiles_with(callers):
        choices.append(_post(staff, unit, GARRISON, tile, staff.sent(GUARD, tile)))
    for tile in alarms.tiles_with(fronts):
        choices.append(_post(staff, unit, GATHER, tile, staff.sent(RALLY, tile)))


def _steps_to_the_front(staff: Staff, tile: Tile) -> i64:
    """Until a rival is found, it is likeliest to come from the middle of the map."""
    steps = steps_to_a_rival(staff, tile)
    return (
        steps if steps != FAR else staff.grid.steps(tile, staff.grid.at(staff.grid.width // 2, staff.grid.height // 2))
    )


def _post(staff: Staff, unit: Unit, purpose: i64, tile: Tile, sent: i64) -> Choice:
    choice = errand_to(staff, unit, purpose, tile, NONE)
    city = staff.view.own_city_on(tile)
    assert city is not None
    choice.sent = sent
    choice.strength = sum(other.kind.attack for other in staff.view.units_on(tile) if other is not unit)
    choice.worth = max(0, city.unhappy - city.happy + city.entertainers) if staff.me.government.martial_law else 0
    choice.risk = exposure_of(staff, tile)
    return choice


def offer_every_post(staff: Staff, unit: Unit, choices: list[Choice]) -> None:
    cities = Shortlist(max(1, len(staff.me.cities)))
    for city in staff.me.cities:
        if not staff.shuns(city.tile):
            cities.consider(city.tile, turns_to(staff, unit, city.tile))
    for tile in cities.tiles():
        choices.append(_post(staff, unit, GARRISON, tile, staff.sent(GUARD, tile)))
        choices.append(_post(staff, unit, GATHER, tile, staff.sent(RALLY, tile)))


def offer_posts_with_allies(staff: Staff, unit: Unit, most: i64, choices: list[Choice]) -> None:
    """In so many of their cities: those near that are under threat."""
    if len(staff.notes.rival_cities) == len(staff.intel.cities):
        return
    cities = Shortlist(most)
    for city in staff.intel.known_cities():
        if staff.view.is_ally(city.owner) and not staff.shuns(city.tile):
            turns = turns_to(staff, unit, city.tile)
            cities.consider(city.tile, turns + 2 * staff.sent(GUARD, city.tile) - min(8, threat_at(staff, city.tile)))
    for tile in cities.tiles():
        for purpose, kind in ((GARRISON_ALLY, GUARD), (GATHER_AT_ALLY, RALLY)):
            choice = errand_to(staff, unit, purpose, tile, NONE)
            choice.sent = staff.sent(kind, tile)
            choice.cost = staff.intel.cities[tile].defenders
            choice.worth = staff.intel.cities[tile].size
            choice.risk = exposure_of(staff, tile)
            choices.append(choice)
