"""The choices of troops, ships and aircraft."""

from typing import Final

from librt.vecs import append
from mypy_extensions import i64

from ...sim.map.passability import walkable
from ...sim.map.world import FORTRESS
from ...sim.mechanics.movement import STRIKE as A_STRIKE
from ...sim.numbers import FAR, NONE, Tile, is_among
from ...sim.rules.records import AIR, ATTACK, LAND, MOVE
from ...sim.state.intel import KnownCity
from ...sim.state.objects import Unit
from ..knowledge.danger import risk_at, steps_to_a_rival, threat_at
from ..knowledge.mission import ASSAULT, GUARD, HOLD, RALLY
from ..knowledge.notes import Staff
from ..knowledge.odds import garrison_of, odds_of, odds_of_taking, strength_with
from ..missions.assault import may_attack
from ..routes.flying import airbases, can_raid
from ..routes.walking import moves_on_arrival
from .choice import CARRY, GARRISON, GATHER, REBASE, STORM, STRIKE, Choice
from .places import errand_to, turns_to
from .shortlist import Shortlist

FARTHEST_STRIKE: Final = 4  # steps, by land or sea
COMRADES_WITHIN: Final = 4


def offer_strikes(staff: Staff, unit: Unit, choices: list[Choice]) -> None:
    """At enemies in the open that it can attack this turn."""
    if not staff.notes.foes:
        return
    view = staff.view
    targets = Shortlist(3)
    for tile in staff.notes.foes:
        if _is_in_reach(staff, unit, tile):
            targets.consider(tile, staff.grid.steps(unit.tile, tile))
    for tile in targets.tiles():
        moves = unit.moves - MOVE * (staff.grid.steps(unit.tile, tile) - 1)
        if unit.kind.domain == LAND:
            moves = moves_on_arrival(view, unit, tile)
        if moves <= 0:
            continue
        choice = Choice(STRIKE, tile, staff.intel.holder[tile])
        choice.odds = odds_of(strength_with(unit, moves), view.defence_on(tile, True))
        choice.cost = unit.kind.cost
        choice.risk = risk_at(staff, unit.tile, view.defence_of(unit))
        for victim in view.units_on(tile):
            choice.threat += victim.kind.attack
            is_sheltered = staff.intel.features[tile] & FORTRESS != 0
            choice.worth = max(choice.worth, victim.kind.cost) if is_sheltered else choice.worth + victim.kind.cost
        choice.strength = sum(staff.grid.steps(city.tile, tile) <= 3 for city in staff.me.cities)
        choices.append(choice)


def _is_in_reach(staff: Staff, unit: Unit, tile: Tile) -> bool:
    view = staff.view
    steps = staff.grid.steps(unit.tile, tile)
    victims = view.units_on(tile)
    if steps == 1 and unit.kind.domain != AIR:
        return view.judge_step(unit, tile) == A_STRIKE
    if not victims or staff.shuns(tile) or (victims[0].kind.domain == AIR and not unit.kind.intercepts):
        return False
    if unit.kind.domain == AIR:
        return can_raid(view, unit, tile)
    if unit.kind.domain == LAND:
        return steps <= min(unit.moves, FARTHEST_STRIKE) and view.land(tile) == view.land(unit.tile)
    return steps <= unit.moves // MOVE and not walkable(staff.intel.passability[tile])


def offer_assaults(staff: Staff, unit: Unit, choices: list[Choice]) -> None:
    """On the nearest cities, and on any that others are assaulting already."""
    targets = Shortlist(3)
    for city in staff.intel.cities.values():
        if may_attack(staff.view, city.owner) and not staff.shuns(city.tile) and _can_storm(staff, unit, city):
            turns = turns_to(staff, unit, city.tile)
            targets.consider(city.tile, 2 * turns - 3 * min(2, staff.sent(ASSAULT, city.tile)))
    comrades = _comrades(staff, unit) if targets.count > 0 else i64(0)
    for tile in targets.tiles():
        city = staff.intel.cities[tile]
        choice = errand_to(staff, unit, STORM, tile, city.owner)
        choice.sent = staff.sent(ASSAULT, tile)
        choice.strength = 1 + choice.sent + comrades
        choice.odds = odds_of_taking(staff.view, city, unit, choice.strength)
        choice.worth = city.size
        choice.cost = garrison_of(staff.view, city)
        choice.risk = 100 - odds_of_taking(staff.view, city, unit, 1)
        choices.append(choice)


def _can_storm(staff: Staff, unit: Unit, city: KnownCity) -> bool:
    """Ships and aircraft can only kill the garrison."""
    if unit.kind.domain == LAND:
        return True
    return garrison_of(staff.view, city) > 0 and (unit.kind.domain != AIR or can_raid(staff.view, unit, city.tile))


def _comrades(staff: Staff, unit: Unit) -> i64:
    """Attackers nearby that are free to come along."""
    comrades: i64 = 0
    for other in staff.me.units:
        if other.kind.role == ATTACK and other.kind.domain == unit.kind.domain and other is not unit:
            if staff.grid.steps(unit.tile, other.tile) <= COMRADES_WITHIN:
                mission = staff.mission_of(other)
                comrades += i64(mission is None or mission.kind == RALLY or mission.kind == HOLD)
    return comrades


def offer_posts(staff: Staff, unit: Unit, choices: list[Choice]) -> None:
    """Its own cities: those near that lack a guard, the one under most threat, and the one nearest a rival."""
    posts = Shortlist(3)
    alarms = Shortlist(1)
    fronts = Shortlist(1)
    for city in staff.me.cities:
        turns = turns_to(staff, unit, city.tile)
        if turns == FAR or staff.shuns(city.tile):
            continue
        threat = threat_at(staff, city.tile)
        guards = staff.sent(GUARD, city.tile)
        posts.consider(city.tile, turns + 4 * guards - min(4, threat) - 3 * i64(city.tile == unit.tile))
        if threat > 0:
            alarms.consider(city.tile, 2 * turns - min(8, threat))
        if staff.view.is_same_land(unit.tile, city.tile):
            fronts.consider(city.tile, 3 * _steps_to_the_front(staff, city.tile) + turns)
    for tile in posts.tiles():
        choices.append(_post(staff, unit, GARRISON, tile, staff.sent(GUARD, tile)))
    gatherings = alarms.tiles()
    for tile in fronts.tiles():
        if not is_among(tile, gatherings):
            gatherings = append(gatherings, tile)
    for tile in gatherings:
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


def exposure_of(staff: Staff, tile: Tile) -> i64:
    """From 100 beside a rival's city, down to 0 twelve steps away."""
    return 100 - 100 * min(12, steps_to_a_rival(staff, tile)) // 12


def offer_passage(staff: Staff, ship: Unit, choices: list[Choice]) -> None:
    choice = Choice(CARRY, NONE, NONE)
    for mission in staff.notes.missions.values():
        if mission.unit.kind.domain == LAND and mission.tile != NONE:
            is_overseas = staff.view.land(mission.tile) != staff.view.land(mission.unit.tile)
            choice.worth += i64(is_overseas and (mission.ship is None or mission.unit.tile == ship.tile))
    choices.append(choice)


def offer_bases(staff: Staff, aircraft: Unit, choices: list[Choice]) -> None:
    """The cities and Carriers nearest to an enemy's city."""
    bases = Shortlist(3)
    for base in airbases(staff.view):
        if not staff.shuns(base):
            bases.consider(base, _steps_to_an_enemy(staff, base))
    for tile in bases.tiles():
        if tile != aircraft.tile:
            choice = errand_to(staff, aircraft, REBASE, tile, NONE)
            choice.worth = _steps_to_an_enemy(staff, aircraft.tile) - _steps_to_an_enemy(staff, tile)
            choice.by_sea = not staff.intel.has_city[tile]
            choices.append(choice)


def _steps_to_an_enemy(staff: Staff, tile: Tile) -> i64:
    least = staff.grid.width + staff.grid.height
    for city in staff.intel.cities.values():
        if staff.view.is_enemy(city.owner):
            least = min(least, staff.grid.steps(tile, city.tile))
    return least
