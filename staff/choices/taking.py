"""The mission that each of a unit's choices stands for."""

from mypy_extensions import i64

from ...sim.mechanics.orders import (
    BUILD_FORTRESS,
    DISBAND,
    FOUND_CITY,
    HELP_WONDER,
    MAKE_HOME,
    OPEN_ROUTE,
    PILLAGE,
    STEP,
)
from ...sim.numbers import NONE
from ...sim.state.objects import Unit
from ..knowledge.mission import ASSAULT, EXPLORE, FERRY, GO_TO, GUARD, HOLD, IMPROVE, RALLY, SETTLE, SUBVERT, TRADE
from ..knowledge.notes import Staff
from ..knowledge.survey import stale_before
from ..missions.duty import begin, press, send
from ..missions.recall import call_comrades
from ..routes.crossing import set_sail
from .choice import (
    AID_WONDER,
    BUILD_A_FORTRESS,
    CARRY,
    CHARGE,
    DISMISS,
    FOUND,
    GARRISON,
    GARRISON_ALLY,
    GATHER,
    GATHER_AT_ALLY,
    INTRIGUE,
    JOIN,
    LAY_WASTE,
    MOVE_ON,
    OPEN_TRADE,
    PAUSE,
    PUT_ASHORE,
    REHOME,
    SCOUT,
    SEARCH,
    STORM,
    STRIKE,
    SWEEP,
    WORK,
    Choice,
)


def take_up(staff: Staff, unit: Unit, choice: Choice) -> None:
    purpose = choice.purpose
    if purpose == STORM:
        call_comrades(staff, unit, choice.tile)
    if purpose == DISMISS or purpose == MOVE_ON:
        staff.dismiss(unit)
        press(staff, unit, DISBAND if purpose == DISMISS else STEP + choice.option)
    elif purpose == FOUND or purpose == JOIN:
        send(staff, unit, SETTLE, choice.tile, FOUND_CITY if purpose == JOIN else NONE)
    elif purpose == WORK or purpose == BUILD_A_FORTRESS:
        send(staff, unit, IMPROVE, choice.tile, choice.option if purpose == WORK else BUILD_FORTRESS)
    elif purpose == LAY_WASTE or purpose == REHOME:
        send(staff, unit, GO_TO, choice.tile, PILLAGE if purpose == LAY_WASTE else MAKE_HOME)
    elif purpose == SWEEP:
        send(staff, unit, EXPLORE, choice.tile, STEP + choice.option)
    elif purpose == SEARCH:
        search = staff.assign(unit, EXPLORE, choice.tile, NONE)
        search.stale_before = stale_before(staff)
        begin(staff, search)
    elif purpose == CHARGE:
        charge = staff.assign(unit, ASSAULT, choice.tile, NONE)
        charge.is_charge = True
        begin(staff, charge)
    elif purpose == PUT_ASHORE:
        begin(staff, set_sail(staff, unit, choice.tile))
    elif purpose == OPEN_TRADE or purpose == AID_WONDER:
        send(staff, unit, TRADE, choice.tile, OPEN_ROUTE if purpose == OPEN_TRADE else HELP_WONDER)
    else:
        send(staff, unit, _mission_for(purpose), choice.tile, NONE)


def _mission_for(purpose: i64) -> i64:
    if purpose == STORM or purpose == STRIKE:
        return ASSAULT
    if purpose == GARRISON or purpose == GARRISON_ALLY:
        return GUARD
    if purpose == GATHER or purpose == GATHER_AT_ALLY:
        return RALLY
    if purpose == SCOUT:
        return EXPLORE
    if purpose == CARRY:
        return FERRY
    if purpose == INTRIGUE:
        return SUBVERT
    return HOLD if purpose == PAUSE else GO_TO
