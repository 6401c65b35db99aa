"""The choices of transports."""

from mypy_extensions import i64

from ...sim.map.regions import NO_REGION
from ...sim.numbers import NONE, Tile
from ...sim.rules.records import LAND
from ...sim.state.objects import Unit
from ..knowledge.danger import threat_at
from ..knowledge.notes import Staff
from ..routes.crossing import goal_ashore, passengers_of
from .choice import CARRY, PUT_ASHORE, Choice


def offer_passage(staff: Staff, ship: Unit, choices: list[Choice]) -> None:
    choice = Choice(CARRY, NONE, NONE)
    for mission in staff.notes.roster:
        if mission.unit.kind.domain == LAND and mission.tile != NONE:
            is_overseas = staff.view.land(mission.tile) != staff.view.land(mission.unit.tile)
            choice.worth += i64(is_overseas and (mission.ship is None or mission.unit.tile == ship.tile))
    choices.append(choice)


def offer_landings(staff: Staff, ship: Unit, choices: list[Choice]) -> None:
    """Where its passengers are bound or, if nowhere, on the nearest shore abroad; and on the nearest at home."""
    passengers = passengers_of(staff, ship)
    if not passengers:
        return
    abroad: Tile = NONE
    for unit in passengers:
        abroad = goal_ashore(staff, unit) if abroad == NONE else abroad
    abroad, home = _shores(staff, ship, abroad)
    for tile in (abroad, NONE if home == abroad else home):
        if tile != NONE:
            choice = Choice(PUT_ASHORE, tile, NONE)
            choice.turns = staff.grid.steps(ship.tile, tile) // max(1, ship.kind.moves)
            choice.threat = threat_at(staff, tile)
            choice.strength = len(passengers)
            choices.append(choice)


def _shores(staff: Staff, ship: Unit, abroad: Tile) -> tuple[Tile, Tile]:
    view = staff.view
    home: Tile = NONE
    flood = staff.flood()
    flood.begin(ship.kind, ship.tile, False)
    while (abroad == NONE or home == NONE) and (berth := flood.next(view)) != NONE:
        for direction in range(i64(8)):
            tile = staff.grid.step(berth, direction)
            is_free = view.holds(tile) or not (staff.intel.has_city[tile] or view.units_on(tile))
            if view.land(tile) == NO_REGION or not is_free or tile == ship.tile or staff.shuns(tile):
                continue
            if view.is_same_land(staff.me.start, tile):
                home = tile if home == NONE else home
            elif abroad == NONE:
                abroad = tile
    return abroad, home
