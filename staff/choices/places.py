"""What every list of a unit's choices needs: where the unit can get to, how soon, and how safe it is there."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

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


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Journeys:
    """One unit's, to many places. What they share is worked out once."""

    def __init__(self, staff: Staff, unit: Unit) -> None:
        self.staff = staff
        self.unit = unit
        self.steps_now = (unit.moves + MOVE - 1) // MOVE
        self.shipping: i64 = NONE  # 1 if the seat has any, once that has been asked

    def turns_to(self, tile: Tile) -> i64:
        """An estimate by the straight line, which costs no search. FAR if it is not known to be able to get there."""
        view, start, kind = self.staff.view, self.unit.tile, self.unit.kind
        steps = view.grid.steps(start, tile)
        if kind.domain == LAND and not view.is_same_land(start, tile):
            if not sea_joins(self.staff, view.land(start), view.land(tile)) or not self._has_shipping():
                return FAR
            return steps // SAILING_SPEED + (1 if is_afloat(view, self.unit) else TURNS_TO_EMBARK)
        if kind.domain != LAND and kind.domain != AIR and not view.is_shore(tile):
            return FAR
        return (max(0, steps - self.steps_now) + kind.moves - 1) // kind.moves

    def _has_shipping(self) -> bool:
        if self.shipping == NONE:
            self.shipping = i64(has_shipping(self.staff.view))
        return self.shipping == 1


def turns_to(staff: Staff, unit: Unit, tile: Tile) -> i64:
    return Journeys(staff, unit).turns_to(tile)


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
        journeys = Journeys(staff, unit)
        for city in staff.me.cities:
            turns = journeys.turns_to(city.tile)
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
