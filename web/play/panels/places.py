"""The panel of a tile: what is known of it, and what a unit could do there. It is made from the seat's view."""

from dataclasses import asdict
from typing import Any

from ....play.seat.counsel import Counsel
from ....play.seat.records.names import At
from ....play.seat.records.things import Unit
from ....play.seat.seat import Seat
from ....play.seat.view import View
from ....sim.errors import InputError
from . import offers
from .subjects import asker_named

AIMED_AT_OTHERS = ("assault", "subvert", "trade")
OPEN_GROUND = 2  # a terrain's defence is in halves


def place(seat: Seat, at: At, unit_name: str | None) -> dict[str, Any]:
    view, counsel = seat.view, Counsel(seat)
    view.steps(at, at)  # refuses a place off the map
    panel = {"about": _about(view, counsel, at), "offers": [], "route": []}
    if unit_name is None or seat.outcome:
        return panel
    unit = asker_named(view, unit_name)
    if not isinstance(unit, Unit):
        raise InputError("only a unit can be sent to a place")
    return panel | _orders(seat, counsel, unit, at)


def _about(view: View, counsel: Counsel, at: At) -> str:
    tile = {name: int(plane[at[1], at[0]]) for name, plane in view.map.items()}
    if not tile["seen"]:
        return "Nobody of yours has seen this tile."
    ground = counsel.rules.terrain[view.terrain_names[tile["terrain"]]]
    words = f"Food {tile['food']}, shields {tile['shields']}, trade {tile['trade']}."
    if ground.defence != OPEN_GROUND:
        words += f" Defence is {ground.defence / OPEN_GROUND:g} times as strong here."
    return words + " The hut has a surprise for the first unit to enter: mostly a good one." * tile["hut"]


def path_of(seat: Seat, unit: Unit, at: At) -> list[At]:
    """For the map to draw. Empty if no way is known."""
    route = seat.route(unit, at)
    return [] if route is None else [unit.at, *route.tiles]


def _orders(seat: Seat, counsel: Counsel, unit: Unit, at: At) -> dict[str, Any]:
    """The likeliest comes first."""
    view, refusals = seat.view, counsel.refusals(unit, at)
    step = next((step for step in counsel.steps(unit) if step.at == at), None)
    friends = {rival.id for rival in view.rivals if rival.relation == "allied"}
    cities = [city for city in view.foreign_cities if city.at == at and city.owner not in friends]
    units = [other for other in view.foreign_units if other.at == at and other.owner not in friends]
    is_held = bool(cities) or any(other.in_sight for other in units)
    makes_sense = {
        "assault": is_held and (step is None or (bool(cities) and step.kind == "attack")),
        "subvert": is_held,
        "trade": offers.city_at(view, at) is not None,
        "go_to": step is None and at != unit.at,
        "ferry": unit.domain == "sea" and any(other.at == unit.at and other.domain == "land" for other in view.units),
    }
    listed = [offers.for_step(view, counsel, unit, step)] if step else []
    listed += [
        offers.for_mission(view, counsel, unit, mission, at)
        for mission in (AIMED_AT_OTHERS if is_held else offers.MISSIONS)
        if makes_sense.get(mission, True) and not refusals[mission]
    ]
    reason = refusals["assault" if is_held else "go_to"].replace("the seat is", "you are")
    reason = reason.replace("the seat has no transport and is", "you have no ship and are")
    return {
        "offers": [asdict(offer) for offer in listed],
        "refusal": "" if listed else f"There is nothing for it to do there{': ' * bool(reason)}{reason}.",
        "route": path_of(seat, unit, at) if listed else [],
    }
