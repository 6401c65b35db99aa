"""Direct orders, which name a unit, a mission and a tile in place of picking from a list."""

from mypy_extensions import i64

from ..sim.errors import InputError
from ..sim.map.passability import flyable, navigable
from ..sim.map.regions import NO_REGION
from ..sim.mechanics.orders import FOUND_CITY, KEY_NAMES, OPEN_ROUTE
from ..sim.numbers import NONE, Tile
from ..sim.rules.records import AIR, LAND, SEA
from ..sim.rules.rows import CARAVAN, DIPLOMAT, SETTLERS
from ..sim.state.objects import Unit
from .agenda import choices_for, choose
from .choices.choice import A_UNIT, AID_WONDER, FOUND, INTRIGUE, OPEN_TRADE, STORM, STRIKE, WORK, Subject
from .choices.civil import WORTH_OF_A_TURN
from .knowledge.mission import (
    ASSAULT,
    EXPLORE,
    FERRY,
    GO_TO,
    GUARD,
    IMPROVE,
    MISSION_NAMES,
    RALLY,
    SETTLE,
    SUBVERT,
    TRADE,
)
from .knowledge.notes import Staff
from .knowledge.sites import best_job, is_free_site
from .missions.assault import may_attack
from .missions.duty import press, send
from .routes.crossing import has_shipping, is_afloat


def give_key(staff: Staff, unit: Unit, key: i64) -> None:
    """It ends the unit's mission."""
    if unit.moves == 0:
        raise InputError("it has no moves left this turn")
    if not staff.view.can_order(unit, key):
        if key >= OPEN_ROUTE and (refusal := _too_late(staff)):
            raise InputError(refusal)
        legal = [name for each, name in enumerate(KEY_NAMES) if staff.view.can_order(unit, each)]
        raise InputError(f"the keys that are legal for it here are {', '.join(legal)}")
    staff.dismiss(unit)
    press(staff, unit, key)


def give_mission(staff: Staff, unit: Unit, kind: i64, tile: Tile) -> None:
    """With no tile, the staff finds one. A mission that is known to be impossible raises, and changes nothing."""
    if refusal := refusal_of(staff, unit, kind, tile):
        raise InputError(refusal)
    if kind == FERRY and unit.kind.domain == SEA:
        _ferry(staff, unit, tile)
    elif tile != NONE or kind == EXPLORE:
        joins = kind == SETTLE and staff.view.own_city_on(tile) is not None
        send(staff, unit, GO_TO if kind == FERRY else kind, tile, FOUND_CITY if joins else NONE)
    elif kind == GUARD or kind == RALLY or (kind == IMPROVE and best_job(staff.view, unit.tile) != NONE):
        send(staff, unit, kind, unit.tile, NONE)
    else:
        _take_first_choice(staff, unit, kind)


def refusal_of(staff: Staff, unit: Unit, kind: i64, tile: Tile) -> str:
    """Why the mission is known to be impossible; empty if it may be given."""
    if (kind == TRADE or kind == SUBVERT) and (refusal := _too_late(staff)):
        return refusal
    return _unfit(unit, kind) or ("" if tile == NONE else _out_of_reach(staff, unit, tile) or _amiss(staff, kind, tile))


def _too_late(staff: Staff) -> str:
    turns = staff.rules.constants.settling_in
    return f"in the last {turns} turns Diplomats and Caravans can only move" if staff.view.is_closing() else ""


def _unfit(unit: Unit, kind: i64) -> str:
    own = unit.kind
    if (kind == SETTLE or kind == IMPROVE) and own.id != SETTLERS:
        return "only Settlers can do that"
    if kind == TRADE and own.id != CARAVAN:
        return "only a Caravan can trade"
    if kind == SUBVERT and own.id != DIPLOMAT:
        return "only a Diplomat can subvert"
    if kind == ASSAULT and own.attack == 0:
        return "it has no attack"
    if kind == FERRY and own.domain != LAND and own.cargo == 0:
        return "it can carry no land units"
    return "an aircraft scouts with go_to" if kind == EXPLORE and own.domain == AIR else ""


def _out_of_reach(staff: Staff, unit: Unit, tile: Tile) -> str:
    view = staff.view
    word = staff.intel.passability[tile]
    if not view.has_seen(tile):
        return ""
    if unit.kind.domain == AIR:
        return "" if flyable(word) else "nothing can enter that tile"
    if unit.kind.domain == SEA:
        is_near_water = navigable(word) or view.is_shore(tile)
        return (
            "" if is_near_water or (unit.kind.cargo > 0 and view.land(tile) != NO_REGION) else "no ship can get there"
        )
    if view.land(tile) == NO_REGION:
        return "" if tile == unit.tile else "no land unit can stand on that tile"
    if view.land(tile) != view.land(unit.tile) and not has_shipping(view):
        return "that tile cannot be reached on foot, and the seat has no transport and is building none"
    return ""


def _amiss(staff: Staff, kind: i64, tile: Tile) -> str:
    view = staff.view
    if not view.has_seen(tile):
        return ""
    city = staff.intel.cities.get(tile)
    if kind == SETTLE and not is_free_site(staff, tile) and view.own_city_on(tile) is None:
        return "no city can be founded there"
    if kind == IMPROVE and best_job(view, tile) == NONE:
        return "no works would improve that tile"
    if kind == TRADE and not staff.intel.has_city[tile]:
        return "no city is known there"
    if kind == ASSAULT or kind == SUBVERT:
        if view.holds(tile) or (city is None and view.in_sight(tile) and not view.units_on(tile)):
            return "no enemy is there"
        if (city is not None or view.units_on(tile)) and not may_attack(view, i64(staff.intel.holder[tile])):
            return "the seat is not at war with whoever is there"
    return ""


def _ferry(staff: Staff, ship: Unit, tile: Tile) -> None:
    """Land those who are aboard, or idle in its port, at the tile. With no tile it waits to be booked."""
    view = staff.view
    if tile == NONE:
        send(staff, ship, FERRY, NONE, NONE)
        return
    passengers = [
        unit
        for unit in view.stack_of(ship)
        if unit.kind.domain == LAND and unit.owner == view.seat
        if is_afloat(view, unit) or not unit.is_dug_in()
    ]
    if not passengers:
        raise InputError("nobody is aboard: send land units across with go_to, and they will find the ship")
    if view.has_seen(tile) and view.land(tile) == NO_REGION:
        raise InputError("its passengers could not stand on that tile")
    ferry = staff.assign(ship, FERRY, NONE, NONE)
    ferry.leg = ship.tile
    ferry.origin = view.land(ship.tile)
    ferry.destination = view.land(tile)
    for unit in passengers[: ship.kind.cargo]:
        staff.assign(unit, GO_TO, tile, NONE).ship = ship


def _take_first_choice(staff: Staff, unit: Unit, kind: i64) -> None:
    subject = Subject(A_UNIT, unit=unit)
    choices = [choice for choice in choices_for(staff, subject) if _serves(choice.purpose, kind)]
    if not choices:
        raise InputError(f"the seat knows of no place for {MISSION_NAMES[kind]}, so say where with `at`")
    best = choices[0]
    for choice in choices:
        if kind == SETTLE and choice.worth - best.worth > WORTH_OF_A_TURN * (choice.turns - best.turns):
            best = choice
    choose(staff, subject, best)


def _serves(purpose: i64, kind: i64) -> bool:
    if kind == ASSAULT:
        return purpose == STORM or purpose == STRIKE
    if kind == TRADE:
        return purpose == OPEN_TRADE or purpose == AID_WONDER
    return (kind, purpose) in ((SETTLE, FOUND), (IMPROVE, WORK), (SUBVERT, INTRIGUE))
