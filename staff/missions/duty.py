"""Giving missions, carrying them out, and ending them when they are done, impossible or overtaken by events."""

from typing import Final

from mypy_extensions import i64

from ...sim.mechanics.orders import MAKE_HOME, SENTRY, WAIT
from ...sim.numbers import FAR, NONE, Tile
from ...sim.rules.records import AIR, DEFEND, LAND
from ...sim.state.objects import Unit
from ..knowledge.danger import nearest_foe, note_the_enemy
from ..knowledge.mission import (
    ASSAULT,
    EXPLORE,
    FERRY,
    GO_TO,
    GUARD,
    HOLD,
    IMPOSSIBLE,
    IMPROVE,
    RALLY,
    SETTLE,
    STAY,
    TRADE,
    Mission,
)
from ..knowledge.notes import Staff
from ..routes.crossing import ferry, is_afloat
from ..routes.flying import nearest_airbase
from ..routes.sailing import make_for_land
from .assault import assault, resistance_at
from .errands import go_to, guard, guard_premise, hold, improve, rally, settle, subvert, trade
from .exploring import explore

FARTHEST_ALARM: Final = 4


def press(staff: Staff, unit: Unit, key: i64) -> None:
    """Every key goes through here, so that the notes keep up with what it brought to light."""
    units = len(staff.me.units)
    staff.controls.press(unit, key)
    if staff.intel.reports != staff.notes.reports:
        note_the_enemy(staff)
    if len(staff.me.units) != units or not unit.alive:
        bury_the_dead(staff)


def bury_the_dead(staff: Staff) -> None:
    for unit in [mission.unit for mission in staff.notes.roster if not mission.unit.alive]:
        staff.dismiss(unit)


def send(staff: Staff, unit: Unit, kind: i64, tile: Tile, key: i64) -> None:
    """Give a unit a mission, which it begins at once."""
    before = staff.mission_of(unit)
    mission = staff.assign(unit, kind, tile, key)
    if before is not None and before.kind == kind and before.tile == tile:
        mission.ship = before.ship
    begin(staff, mission)


def begin(staff: Staff, mission: Mission) -> None:
    """If it comes to nothing, the unit waits until next turn."""
    unit = mission.unit
    if mission.kind == ASSAULT:
        mission.premise = resistance_at(staff.view, mission.tile)
    elif mission.kind == GUARD:
        mission.premise = guard_premise(staff.view, unit, mission.tile)
    elif mission.kind == EXPLORE:
        mission.premise = len(staff.intel.cities)
    _is_alarmed(staff, mission)
    moves = unit.moves
    carry_out(staff, mission)
    if mission.last_key == MAKE_HOME:  # which takes no move
        return
    if unit.alive and unit.moves == moves > 0 and staff.mission_of(unit) is None and staff.view.is_in_command():
        press(staff, unit, WAIT)


def carry_out(staff: Staff, mission: Mission) -> None:
    unit = mission.unit
    while unit.alive and unit.moves > 0 and staff.view.is_in_command():
        if _is_alarmed(staff, mission):
            end(staff, unit)
            return
        key = _next_key(staff, mission)
        if key == STAY:
            return
        if key < 0:
            if key == IMPOSSIBLE and mission.tile != NONE:
                staff.shun(mission.tile)
            end(staff, unit)
            return
        tile = unit.tile
        mission.last_key = key
        press(staff, unit, key)
        if key == SENTRY:
            return
        if mission.kind == ASSAULT and unit.tile == tile and staff.grid.steps(tile, mission.tile) == 1:
            mission.premise = resistance_at(staff.view, mission.tile)


def end(staff: Staff, unit: Unit) -> None:
    staff.dismiss(unit)
    if unit.alive:
        staff.controls.call(unit)


def _next_key(staff: Staff, mission: Mission) -> i64:
    kind = mission.kind
    if kind == GUARD:
        return guard(staff, mission)
    if kind == ASSAULT:
        return assault(staff, mission)
    if kind == SETTLE:
        return settle(staff, mission)
    if kind == IMPROVE:
        return improve(staff, mission)
    if kind == RALLY:
        return rally(staff, mission)
    if kind == HOLD:
        return hold(staff, mission)
    if kind == EXPLORE:
        return explore(staff, mission)
    if kind == GO_TO:
        return go_to(staff, mission)
    if kind == FERRY:
        return ferry(staff, mission)
    return trade(staff, mission) if kind == TRADE else subvert(staff, mission)


def _is_alarmed(staff: Staff, mission: Mission) -> bool:
    """Whether an enemy has come near that was not there, or not so near, when the mission last looked."""
    unit = mission.unit
    if not staff.notes.foes or mission.kind == FERRY or is_afloat(staff.view, unit):
        mission.foe, mission.foe_steps = NONE, FAR
        return False
    if unit.kind.domain == AIR and not staff.view.is_airbase(unit.tile):
        return False
    reach: i64 = 1 if unit.kind.role == DEFEND else min(unit.kind.moves + 1, FARTHEST_ALARM)
    foe = nearest_foe(staff, unit, reach)
    steps = FAR if foe == NONE else staff.grid.steps(unit.tile, foe)
    is_news = foe != NONE and foe != mission.tile and (foe != mission.foe or steps < mission.foe_steps)
    mission.foe, mission.foe_steps = foe, steps
    return is_news


def review_missions(staff: Staff) -> None:
    """As a turn begins: end those that are over, so that their units ask while they can still move."""
    for mission in staff.notes.roster.copy():
        if not mission.is_dismissed and (_is_alarmed(staff, mission) or _is_over(staff, mission)):
            end(staff, mission.unit)


def _is_over(staff: Staff, mission: Mission) -> bool:
    """By working out its next key, which is not pressed. A ferry is left alone, since it would stop loading."""
    key = STAY if mission.kind == FERRY else _next_key(staff, mission)
    if key == IMPOSSIBLE and mission.tile != NONE:
        staff.shun(mission.tile)
    return key < STAY


def carry_on(staff: Staff) -> None:
    """All missions go on: those by land first, so that passengers board; then ships; then those who have landed."""
    for round_ in range(i64(3)):
        for mission in staff.notes.roster.copy():
            is_due = (mission.unit.kind.domain != LAND) == (round_ == 1)
            if is_due and (round_ < 2 or mission.ship is not None) and not mission.is_dismissed:
                carry_out(staff, mission)


def bring_in_strays(staff: Staff) -> None:
    """The harmless default for an aircraft in the air, or a Trireme on the open sea, is not to stay there."""
    view = staff.view
    for unit in [unit for unit in staff.me.units if unit.kind.domain != LAND and unit.moves > 0]:
        if not unit.alive or not view.is_in_command() or staff.mission_of(unit) is not None:
            continue
        if unit.kind.domain == AIR:
            base = nearest_airbase(view, unit.tile)
            if base != NONE and base != unit.tile:
                send(staff, unit, GO_TO, base, NONE)
        elif (key := make_for_land(view, unit, STAY)) != STAY:
            press(staff, unit, key)
