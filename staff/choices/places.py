"""What every list of a unit's choices needs: where the unit can get to, how soon, and how safe it is there."""

from typing import Final

from mypy_extensions import i64

from ...sim.numbers import FAR, NONE, Tile
from ...sim.rules.records import AIR, LAND, MOVE
from ...sim.state.objects import Unit
from ..knowledge.danger import risk_at, threat_at
from ..knowledge.notes import Staff
from ..knowledge.survey import sea_joins
from ..routes.crossing import has_shipping, is_afloat
from .choice import DISMISS, FALL_BACK, PAUSE, Choice
from .shortlist import Shortlist

TURNS_TO_EMBARK: Final = 4  # to find a ship, board it and land
SAILING_SPEED: Final = 2


def turns_to(staff: Staff, unit: Unit, tile: Tile) -> i64:
    """An estimate by the straight line, which costs no search. FAR if the unit is not known to be able to get there."""
    view = staff.view
    steps = staff.grid.steps(unit.tile, tile)
    if unit.kind.domain == LAND and not view.is_same_land(unit.tile, tile):
        if not sea_joins(staff, view.land(unit.tile), view.land(tile)) or not has_shipping(view):
            return FAR
        return steps // SAILING_SPEED + (1 if is_afloat(view, unit) else TURNS_TO_EMBARK)
    if unit.kind.domain != LAND and unit.kind.domain != AIR and not view.is_shore(tile):
        return FAR
    beyond = max(0, steps - (unit.moves + MOVE - 1) // MOVE)
    return (beyond + unit.kind.moves - 1) // unit.kind.moves


def errand_to(staff: Staff, unit: Unit, purpose: i64, tile: Tile, option: i64) -> Choice:
    choice = Choice(purpose, tile, option)
    choice.turns = turns_to(staff, unit, tile)
    choice.by_sea = unit.kind.domain == LAND and not staff.view.is_same_land(unit.tile, tile)
    choice.threat = threat_at(staff, tile)
    return choice


def offer_rest(staff: Staff, unit: Unit, choices: list[Choice]) -> None:
    """The choices that every unit has, at the end of its list."""
    refuge = Shortlist(1)
    if not staff.intel.has_city[unit.tile]:
        for city in staff.me.cities:
            turns = turns_to(staff, unit, city.tile)
            if turns != FAR and not staff.shuns(city.tile):
                refuge.consider(city.tile, 16 * turns + staff.grid.steps(unit.tile, city.tile))
    for tile in refuge.tiles():
        choices.append(errand_to(staff, unit, FALL_BACK, tile, NONE))
    pause = Choice(PAUSE, unit.tile, NONE)
    pause.threat = threat_at(staff, unit.tile)
    pause.risk = risk_at(staff, unit.tile, staff.view.defence_of(unit))
    choices.append(pause)
    disband = Choice(DISMISS, unit.tile, NONE)
    home = staff.view.home_of(unit)
    disband.cost = unit.kind.cost
    disband.worth = i64(home is not None and home.support > 0)
    if unit.moves > 0:
        choices.append(disband)
