"""The choices of where to look, and of single steps."""

from typing import Final

from mypy_extensions import i64

from ...sim.map.regions import NO_REGION
from ...sim.mechanics.movement import TRAVEL
from ...sim.mechanics.orders import STEP
from ...sim.numbers import FAR, NONE, Tile, filled
from ...sim.rules.records import LAND
from ...sim.state.objects import Unit
from ..knowledge.danger import risk_at
from ..knowledge.mission import EXPLORE
from ..knowledge.notes import Staff
from ..knowledge.survey import unseen_beside
from ..missions.exploring import lookouts_by_direction
from .choice import MOVE_ON, SCOUT, SEARCH, SWEEP, Choice
from .places import errand_to, turns_to

SWEPT_STEPS: Final = 2  # round a sweep's first lookout, within which unseen tiles are counted


def offer_scouting(staff: Staff, unit: Unit, choices: list[Choice]) -> None:
    choice = Choice(SCOUT, NONE, NONE)
    if unit.kind.domain == LAND:
        land = staff.notes.lands.get(staff.view.land(unit.tile))
        choice.worth = 0 if land is None else land.frontier
    else:
        choice.worth = sum(sea.has_frontier for sea in staff.notes.seas)
    for mission in staff.notes.roster:
        choice.sent += i64(mission.kind == EXPLORE and mission.unit.kind.domain == unit.kind.domain)
    if choice.worth > 0:
        choices.append(choice)


def offer_searches(staff: Staff, unit: Unit, choices: list[Choice]) -> None:
    """Of its own land, and of the one overseas that has most places to hide a city for the turns that it takes."""
    here = staff.view.land(unit.tile)
    overseas: Tile = NONE
    worth: i64 = 0
    most: i64 = 0
    for number, land in staff.notes.lands.items():
        if number == here:
            if land.stale > 0:
                choices.append(_search(staff, Choice(SEARCH, NONE, NONE), here, land.stale))
        elif land.unwatched != NONE and not staff.shuns(land.unwatched):
            turns = turns_to(staff, unit, land.unwatched)
            if turns != FAR and (rate := 100 * (land.stale + land.frontier) // (4 + turns)) > most:
                overseas, worth, most = land.unwatched, land.stale + land.frontier, rate
    if overseas != NONE:
        choice = errand_to(staff, unit, SEARCH, overseas, NONE)
        choices.append(_search(staff, choice, staff.view.land(overseas), worth))


def _search(staff: Staff, choice: Choice, land: i64, worth: i64) -> Choice:
    choice.worth = worth
    for mission in staff.notes.roster:
        if mission.stale_before != NONE:
            choice.sent += i64(staff.view.land(mission.unit.tile if mission.tile == NONE else mission.tile) == land)
    return choice


def offer_sweeps(staff: Staff, unit: Unit, choices: list[Choice]) -> None:
    """In each direction in which it can get to something unseen."""
    if unit.kind.domain == LAND and staff.view.land(unit.tile) == NO_REGION:
        return
    lookouts = lookouts_by_direction(staff, unit)
    sent = filled(8, 0)
    for mission in staff.notes.roster:
        if mission.kind == EXPLORE and STEP <= mission.key < STEP + 8 and mission.unit is not unit:
            sent[mission.key - STEP] += i64(mission.unit.kind.domain == unit.kind.domain)
    for direction in range(i64(8)):
        if (lookout := lookouts[direction]) != NONE:
            choice = errand_to(staff, unit, SWEEP, lookout, direction)
            for tile in staff.grid.square(lookout, SWEPT_STEPS):
                choice.worth += i64(tile != NONE and not staff.view.has_seen(tile))
            choice.sent = sent[direction]
            choices.append(choice)


def offer_steps(staff: Staff, unit: Unit, choices: list[Choice]) -> None:
    view = staff.view
    for direction in range(i64(8)):
        tile = staff.grid.step(unit.tile, direction)
        if unit.moves > 0 and tile != NONE and view.judge_step(unit, tile) == TRAVEL:
            choice = errand_to(staff, unit, MOVE_ON, tile, direction)
            choice.turns, choice.by_sea = 0, False
            cover = staff.rules.terrain[i64(staff.intel.terrain[tile])].defence
            choice.worth = unseen_beside(view, tile)
            choice.strength = 50 * cover
            choice.risk = risk_at(staff, tile, 4 * cover * unit.kind.defence)
            choices.append(choice)
