"""Where the enemy is, as far as the seat knows."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from ...sim.map.passability import walkable
from ...sim.numbers import FAR, NONE, Tile, is_listed
from ...sim.rules.records import AIR, DEFEND, LAND, SEA
from ...sim.state.intel import Sighting
from ...sim.state.objects import Unit
from ...sim.tally import Tally
from .notes import Staff
from .odds import odds_of

MENACE_TURNS: Final = 4  # how long a unit that is out of sight is feared
WARNING_STEPS: Final = 3  # beyond a unit's own moves


def note_the_enemy(staff: Staff) -> None:
    notes = staff.notes
    view = staff.view
    notes.reports = staff.intel.reports
    notes.foes = []
    notes.menaces = []
    rival_cities = vec[i64]([city.tile for city in staff.intel.known_cities() if not view.is_ally(city.owner)])
    if rival_cities != notes.rival_cities:
        notes.rival_cities, notes.steps_to_rivals = rival_cities, Tally()
    for sighting in staff.intel.units_seen():
        if staff.turn - sighting.turn > MENACE_TURNS or not view.is_enemy(sighting.owner):
            continue
        tile = sighting.tile
        in_city = staff.intel.has_city[tile] == 1
        if sighting.kind.attack > 0 and not (in_city and sighting.kind.role == DEFEND):
            notes.menaces.append(sighting)
        if not in_city and view.units_on(tile) and i64(staff.intel.holder[tile]) == sighting.owner:
            if not is_listed(tile, notes.foes):
                notes.foes.append(tile)


def threat_at(staff: Staff, tile: Tile) -> i64:
    """The attack of the enemies that could be there in a few turns, summed."""
    threat: i64 = 0
    for menace in staff.notes.menaces:
        if staff.grid.steps(menace.tile, tile) <= min(menace.kind.moves, 3) + WARNING_STEPS:
            if _could_come(staff, menace, tile):
                threat += menace.kind.attack
    return threat


def risk_at(staff: Staff, tile: Tile, defence: i64) -> i64:
    """The best odds of any enemy that could attack the tile on its next turn."""
    risk: i64 = 0
    for menace in staff.notes.menaces:
        reach = menace.kind.moves + min(1, staff.turn - menace.turn)
        if staff.grid.steps(menace.tile, tile) <= reach and _could_come(staff, menace, tile):
            risk = max(risk, odds_of(8 * menace.kind.attack, defence))
    return risk


def _could_come(staff: Staff, menace: Sighting, tile: Tile) -> bool:
    if menace.kind.domain == SEA:
        return not walkable(staff.intel.passability[tile])
    return menace.kind.domain == AIR or walkable(staff.intel.passability[tile])


def nearest_foe(staff: Staff, unit: Unit, reach: i64) -> Tile:
    """Of those in sight that are in the unit's own element."""
    nearest: Tile = NONE
    least: i64 = reach + 1
    for tile in staff.notes.foes:
        steps = staff.grid.steps(unit.tile, tile)
        if steps < least and (unit.kind.domain == AIR or _is_ashore(staff, tile) == (unit.kind.domain == LAND)):
            nearest, least = tile, steps
    return nearest


def _is_ashore(staff: Staff, tile: Tile) -> bool:
    return walkable(staff.intel.passability[tile])


def steps_to_a_rival(staff: Staff, tile: Tile) -> i64:
    """To a rival's nearest known city on the same land, or else to such a unit; FAR if there is none."""
    least = _steps_to_a_rivals_city(staff, tile)
    if least == FAR and staff.intel.units_seen():
        return min(FAR, WARNING_STEPS + staff.foreigners().steps_from(staff.view, tile))
    return least


def _steps_to_a_rivals_city(staff: Staff, tile: Tile) -> i64:
    """Every soldier asks this of every city, so the answer is kept, plus one, until the rivals' cities change."""
    least = staff.notes.steps_to_rivals.get(tile) - 1
    if least < 0:
        least = FAR
        for city in staff.notes.rival_cities:
            steps = staff.grid.steps(tile, city)
            if steps < least and staff.view.is_same_land(city, tile):
                least = steps
        if staff.view.has_seen(tile):
            staff.notes.steps_to_rivals.add(tile, least + 1)
    return least
