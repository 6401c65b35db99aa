"""The choices of troops, ships and aircraft."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from ...sim.map.grid import RADIUS
from ...sim.map.passability import walkable
from ...sim.map.world import FORTRESS, IRRIGATION, MINE, RAILROAD, ROAD
from ...sim.mechanics.movement import STRIKE as A_STRIKE
from ...sim.numbers import FAR, NONE, Tile
from ...sim.rules.records import AIR, LAND, MOVE
from ...sim.state.intel import KnownCity
from ...sim.state.objects import Unit
from ..knowledge.army import army_against, comrades_of
from ..knowledge.danger import risk_at, steps_to_a_rival
from ..knowledge.mission import ASSAULT, GO_TO
from ..knowledge.notes import Staff
from ..knowledge.odds import defence_of, garrison_of, odds_of, odds_of_taking, strength_with
from ..missions.assault import may_attack
from ..routes.flying import airbases, can_raid
from ..routes.walking import moves_on_arrival
from .choice import CHARGE, LAY_WASTE, REBASE, STORM, STRIKE, Choice
from .places import Journeys, errand_to, turns_to
from .shortlist import Shortlist

FARTHEST_STRIKE: Final = 4  # steps, by land or sea
FARTHEST_PILLAGE: Final = 4  # steps from the city
FARTHEST_CHARGE: Final = 3  # turns
MOST_PRESSING: Final = 6  # assaults under way that are offered on the first page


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
        choice = Choice(STRIKE, tile, i64(staff.intel.holder[tile]))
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
    """On the nearest cities, any that others are assaulting already, and any whose fall would end a spaceship."""
    nearest = Shortlist(3)
    pressing = Shortlist(MOST_PRESSING)
    journeys = Journeys(staff, unit)
    for city in staff.intel.known_cities():
        if _is_target(staff, city):
            turns = journeys.turns_to(city.tile)
            sent = staff.sent(ASSAULT, city.tile)
            nearest.consider(city.tile, 2 * turns - min(1, sent))
            if staff.view.spaceship_of(city.owner).site == city.tile:
                pressing.consider(city.tile, turns if turns == FAR else -1)
            elif sent > 0:
                pressing.consider(city.tile, turns)
    _add_assaults(staff, unit, nearest.tiles_with(pressing), choices)


def offer_every_assault(staff: Staff, unit: Unit, choices: list[Choice]) -> None:
    targets = Shortlist(max(1, len(staff.intel.cities)))
    for city in staff.intel.known_cities():
        if _is_target(staff, city):
            targets.consider(city.tile, turns_to(staff, unit, city.tile))
    _add_assaults(staff, unit, targets.tiles(), choices)


def _is_target(staff: Staff, city: KnownCity) -> bool:
    return may_attack(staff.view, city.owner) and not staff.shuns(city.tile)


def _add_assaults(staff: Staff, unit: Unit, targets: vec[i64], choices: list[Choice]) -> None:
    if len(targets) == 0:
        return
    comrades = comrades_of(staff, unit)
    alone = [unit]
    for tile in targets:
        city = staff.intel.cities[tile]
        army = army_against(staff, tile, unit, comrades)
        choice = errand_to(staff, unit, STORM, tile, city.owner)
        choice.sent = staff.sent(ASSAULT, tile)
        choice.strength = len(army)
        choice.odds = odds_of_taking(staff.view, city, army)
        choice.worth = city.size
        choice.cost = garrison_of(staff.view, city)
        choice.risk = 100 - odds_of_taking(staff.view, city, alone)
        choices.append(choice)


def offer_charge(staff: Staff, unit: Unit, choices: list[Choice]) -> None:
    """At the first of the cities that it is offered to storm, if that is near."""
    for storm in choices:
        if storm.purpose == STORM:
            if storm.turns <= FARTHEST_CHARGE and staff.view.is_enemy(storm.option):
                choice = errand_to(staff, unit, CHARGE, storm.tile, storm.option)
                defence = defence_of(staff.view, staff.intel.cities[storm.tile], not unit.kind.ignores_walls)
                moves = unit.moves if staff.grid.steps(unit.tile, storm.tile) == 1 and unit.moves > 0 else MOVE
                choice.odds = odds_of(strength_with(unit, moves), defence) if storm.cost > 0 else 100
                choice.cost, choice.worth, choice.sent = storm.cost, storm.worth, storm.sent
                choices.append(choice)
            return


def offer_bombardments(staff: Staff, unit: Unit, choices: list[Choice]) -> None:
    """Ships and aircraft take no city. They strike its garrison, as they would units in the open."""
    view = staff.view
    targets = Shortlist(3)
    for city in staff.intel.known_cities():
        if view.is_enemy(city.owner) and not staff.shuns(city.tile) and garrison_of(view, city) > 0:
            if unit.kind.domain != AIR or can_raid(view, unit, city.tile):
                targets.consider(city.tile, turns_to(staff, unit, city.tile))
    for tile in targets.tiles():
        city = staff.intel.cities[tile]
        choice = Choice(STRIKE, tile, city.owner)
        choice.turns = turns_to(staff, unit, tile)
        choice.odds = odds_of(strength_with(unit, MOVE), defence_of(view, city, not unit.kind.ignores_walls))
        choice.cost = unit.kind.cost
        choice.worth = _cost_of_a_defender(staff, city)
        choice.risk = risk_at(staff, unit.tile, view.defence_of(unit))
        choice.sent = staff.sent(ASSAULT, tile)
        choices.append(choice)


def _cost_of_a_defender(staff: Staff, city: KnownCity) -> i64:
    """Of the cheapest type that is as good as the best that was seen there."""
    least: i64 = FAR
    for kind in staff.rules.units:
        if kind.defence >= max(1, city.defence):
            least = min(least, kind.cost)
    return 0 if least == FAR else least


def offer_pillage(staff: Staff, unit: Unit, most: i64, choices: list[Choice]) -> None:
    """Of so many of the works round enemies' cities nearby."""
    view = staff.view
    works = Shortlist(most)
    for centre in staff.notes.rival_cities:
        if staff.grid.steps(unit.tile, centre) <= FARTHEST_PILLAGE and view.is_enemy(i64(staff.intel.holder[centre])):
            for place in range(i64(RADIUS)):
                tile = staff.grid.in_radius(centre, place)
                if tile != NONE and (worth := _loot(staff, tile)) > 0 and view.is_same_land(unit.tile, tile):
                    works.consider(tile, 10 * staff.grid.steps(unit.tile, tile) - worth)
    for tile in works.tiles():
        choice = errand_to(staff, unit, LAY_WASTE, tile, NONE)
        choice.turns += i64(tile != unit.tile)
        choice.worth = _loot(staff, tile)
        choice.risk = risk_at(
            staff, tile, 4 * staff.rules.terrain[i64(staff.intel.terrain[tile])].defence * unit.kind.defence
        )
        choice.sent = staff.sent(GO_TO, tile)
        choices.append(choice)


def _loot(staff: Staff, tile: Tile) -> i64:
    """The turns of work that one pillage would undo."""
    features = i64(staff.intel.features[tile])
    if not features & (IRRIGATION | MINE | ROAD) or staff.intel.has_city[tile] or staff.shuns(tile):
        return 0
    if staff.view.is_worked(tile) or (staff.view.units_on(tile) and not staff.view.holds(tile)):
        return 0
    ground = staff.rules.terrain[i64(staff.intel.terrain[tile])]
    if features & (IRRIGATION | MINE):
        return ground.mine_turns if features & MINE else ground.irrigation_turns
    return ground.move_cost * (4 if features & RAILROAD else 2)


def exposure_of(staff: Staff, tile: Tile) -> i64:
    """From 100 beside a rival's city, down to 0 twelve steps away."""
    return 100 - 100 * min(12, steps_to_a_rival(staff, tile)) // 12


def offer_bases(staff: Staff, aircraft: Unit, choices: list[Choice]) -> None:
    """The cities and Carriers nearest to an enemy's city."""
    targets = vec[i64]([city.tile for city in staff.intel.known_cities() if staff.view.is_enemy(city.owner)])
    bases = Shortlist(3)
    for base in airbases(staff.view):
        if not staff.shuns(base):
            bases.consider(base, _steps_to_one_of(staff, base, targets))
    for tile in bases.tiles():
        if tile != aircraft.tile:
            choice = errand_to(staff, aircraft, REBASE, tile, NONE)
            choice.worth = _steps_to_one_of(staff, aircraft.tile, targets) - _steps_to_one_of(staff, tile, targets)
            choice.by_sea = not staff.intel.has_city[tile]
            choices.append(choice)


def _steps_to_one_of(staff: Staff, tile: Tile, targets: vec[i64]) -> i64:
    grid = staff.grid
    least = grid.width + grid.height
    for target in targets:
        least = min(least, grid.steps(tile, target))
    return least
