"""Who would take part in an assault. It is the same whichever of them is asked."""

from typing import Final

from mypy_extensions import i64

from ...sim.numbers import Tile
from ...sim.rules.records import ATTACK, LAND
from ...sim.state.objects import Unit
from .mission import ASSAULT, HOLD, RALLY
from .notes import Staff

COMRADES_WITHIN: Final = 4  # steps


def comrades_of(staff: Staff, unit: Unit) -> list[Unit]:
    """The free attackers that are near it, or near another attacker that is, and so on. It may be one itself."""
    apart = [other for other in staff.me.units if _is_attacker(other) and other is not unit and _may_go(staff, other)]
    band = [unit]
    place: i64 = 0
    while place < len(band) and apart:
        tile = band[place].tile
        for index in range(i64(len(apart)) - 1, -1, -1):
            other = apart[index]
            if staff.grid.steps(tile, other.tile) <= COMRADES_WITHIN and staff.view.is_same_land(tile, other.tile):
                band.append(apart.pop(index))
        place += 1
    return [each for each in band if _is_attacker(each) and (each is unit or _is_free(staff, each))]


def army_against(staff: Staff, city: Tile, unit: Unit, comrades: list[Unit]) -> list[Unit]:
    """Those that are sent and the unit's comrades. A defender counts itself only if it would go alone."""
    army = comrades.copy()
    if staff.sent(ASSAULT, city) > 0:
        for mission in staff.notes.roster:
            if mission.kind == ASSAULT and mission.tile == city and mission.unit.kind.domain == LAND:
                if mission.unit is not unit or not _is_attacker(unit):
                    army.append(mission.unit)
    return army or [unit]


def _is_attacker(unit: Unit) -> bool:
    return unit.kind.role == ATTACK and unit.kind.domain == LAND


def _is_free(staff: Staff, unit: Unit) -> bool:
    mission = staff.mission_of(unit)
    return mission is None or mission.kind == RALLY or mission.kind == HOLD


def _may_go(staff: Staff, unit: Unit) -> bool:
    mission = staff.mission_of(unit)
    return mission is None or mission.kind == RALLY or mission.kind == HOLD or mission.kind == ASSAULT
