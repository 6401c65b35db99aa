"""News that makes a unit ask again, though its mission could go on. Each piece of news asks once."""

from typing import Final

from mypy_extensions import i64

from ...sim.numbers import FAR, NONE, Tile, bit, has_bit, is_listed
from ...sim.rules.records import ATTACK, LAND
from ...sim.state.objects import Unit
from ..knowledge.army import comrades_of
from ..knowledge.danger import threat_at
from ..knowledge.mission import ASSAULT, EXPLORE, GUARD, HOLD, RALLY, Mission
from ..knowledge.notes import Staff
from .assault import GATHERING_STEPS, may_attack
from .duty import end

CALLED_WITHIN: Final = 8  # steps from a city, or for its capital turns


def answer_alarm(staff: Staff, city: Tile) -> None:
    """It has come under threat. The capital calls scouts and assaults too."""
    for mission in staff.notes.roster.copy():
        unit = mission.unit
        steps = staff.grid.steps(unit.tile, city)
        if _is_idle(mission) and steps <= CALLED_WITHIN:
            end(staff, unit)
        elif city == staff.me.capital and _is_afield(staff, mission) and steps <= CALLED_WITHIN * unit.kind.moves:
            if staff.view.is_same_land(city, unit.tile):
                end(staff, unit)
    _call_a_guard(staff, city, False)


def review_garrisons(staff: Staff) -> None:
    """A city that has come to be empty calls a guard that can be spared. The capital calls any."""
    unguarded: list[i64] = []
    for city in staff.me.cities:
        if staff.sent(GUARD, city.tile) == 0 and not any(unit.kind.attack for unit in staff.view.units_on(city.tile)):
            unguarded.append(city.tile)
            if not is_listed(city.tile, staff.notes.unguarded):
                _call_a_guard(staff, city.tile, city.tile == staff.me.capital)
    staff.notes.unguarded = unguarded


def _call_a_guard(staff: Staff, city: Tile, is_any_called: bool) -> None:
    """The nearest, and of those the weakest."""
    called: Unit | None = None
    least: i64 = FAR
    for mission in staff.notes.roster:
        unit = mission.unit
        if mission.kind != GUARD or mission.tile == city or not staff.view.is_same_land(city, unit.tile):
            continue
        steps = staff.grid.steps(unit.tile, city)
        if steps > CALLED_WITHIN or unit.kind.domain != LAND:
            continue
        is_spare = staff.sent(GUARD, mission.tile) > 1 and threat_at(staff, mission.tile) == 0
        cost = 100 * (steps + CALLED_WITHIN * i64(not is_spare)) + unit.kind.defence
        if (is_spare or is_any_called) and cost < least:
            called, least = unit, cost
    if called is not None:
        end(staff, called)


def review_wars(staff: Staff) -> None:
    """When one begins, troops that are idle or afield ask, unless they are assaulting that rival already."""
    view = staff.view
    wars: i64 = 0
    for rival in range(view.civilizations):
        wars |= bit(rival) if view.is_in_game(rival) and may_attack(view, rival) else 0
    begun = wars & ~staff.notes.wars
    staff.notes.wars = wars
    if begun == 0:
        return
    for mission in staff.notes.roster.copy():
        target = staff.intel.cities.get(mission.tile) if mission.kind == ASSAULT else None
        if (_is_idle(mission) or _is_afield(staff, mission)) and (target is None or not has_bit(begun, target.owner)):
            end(staff, mission.unit)


def review_launches(staff: Staff) -> None:
    """Likewise when a rival launches, unless they are assaulting its capital already."""
    view = staff.view
    launches: i64 = 0
    if not view.has_spaceship:
        return
    for rival in range(view.civilizations):
        ship = view.spaceship_of(rival)
        if ship.is_flying() and not view.is_ally(rival):
            launches |= bit(rival)
            for mission in [] if has_bit(staff.notes.launches, rival) else staff.notes.roster.copy():
                if (_is_idle(mission) or _is_afield(staff, mission)) and mission.tile != ship.site:
                    end(staff, mission.unit)
    staff.notes.launches = launches


def call_comrades(staff: Staff, leader: Unit, city: Tile) -> None:
    """The odds of an assault count the free attackers nearby, so these ask as the first sets out."""
    if staff.sent(ASSAULT, city) == 0 and leader.kind.role == ATTACK:
        for unit in comrades_of(staff, leader):
            if unit is not leader and staff.mission_of(unit) is not None:
                end(staff, unit)


def _is_idle(mission: Mission) -> bool:
    return mission.kind == RALLY or (mission.kind == HOLD and mission.unit.kind.attack > 0)


def _is_afield(staff: Staff, mission: Mission) -> bool:
    """Of troops that scout or march on a city, and are neither at its gates nor booked on a ship."""
    unit = mission.unit
    if unit.kind.domain != LAND or unit.kind.attack == 0 or mission.ship is not None:
        return False
    if mission.kind == ASSAULT:
        return mission.tile != NONE and staff.grid.steps(unit.tile, mission.tile) > GATHERING_STEPS
    return mission.kind == EXPLORE
