"""The race for space, as a view shows it. Every civilization's ship is public."""

from dataclasses import dataclass

from ....sim.fog.view import View
from ....sim.numbers import NONE
from ....sim.rules.rows import SS_COMPONENT, SS_MODULE, SS_STRUCTURAL
from ....sim.state.spaceship import flight_turns
from .names import At, at_of
from .rulebook import Table

PARTS = (SS_STRUCTURAL, SS_COMPONENT, SS_MODULE)


@dataclass(frozen=True, slots=True)
class Ship:
    """A spaceship that has been begun.

    Attributes:
        seat: Whose it is.
        parts: How many it has of each, by name.
        at: The capital with which it would be lost; None until the launch.
        arrives_on: A turn; None until the launch.
    """

    seat: int
    parts: Table
    at: At | None
    arrives_on: int | None


@dataclass(frozen=True, slots=True)
class Spaceship:
    """The seat's own ship, and everybody's.

    Attributes:
        can_build: Whether anybody has built the Apollo Program.
        parts: How many the seat has of each, by name.
        lacks: How many more of each it needs for the smallest ship that can launch.
        can_launch: Whether `launch` is legal.
        flight: The turns that its ship would fly, as it is.
        building: Every ship that is begun and not launched, the seat's own too.
        launches: Every ship in flight, the soonest to arrive first.
    """

    can_build: bool
    parts: Table
    lacks: Table
    can_launch: bool
    flight: int
    building: tuple[Ship, ...]
    launches: tuple[Ship, ...]


def spaceship_in(view: View) -> Spaceship | None:
    if not view.has_spaceship:
        return None
    rules, own = view.rules, view.me.spaceship
    begun = [_ship(view, seat) for seat in range(view.civilizations) if view.spaceship_of(seat).is_begun()]
    return Spaceship(
        can_build=view.apollo_builder() != NONE,
        parts=_ship(view, view.seat).parts,
        lacks=Table({rules.buildings[part].name: own.lacks(rules, part) for part in PARTS}),
        can_launch=view.can_launch(),
        flight=flight_turns(rules, own.boosters(rules)),
        building=tuple(ship for ship in begun if ship.arrives_on is None),
        launches=tuple(sorted((ship for ship in begun if ship.arrives_on), key=lambda ship: ship.arrives_on or 0)),
    )


def _ship(view: View, seat: int) -> Ship:
    ship = view.spaceship_of(seat)
    parts = Table({view.rules.buildings[part].name: ship.count(part) for part in PARTS})
    return Ship(seat, parts, *((at_of(view.grid, ship.site), ship.arrives_on) if ship.is_flying() else (None, None)))


def parts_in_words(parts: Table) -> str:
    return ", ".join(f"{count} {name}" for name, count in parts.items() if count) or "no parts"
