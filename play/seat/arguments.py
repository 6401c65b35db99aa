"""From what a caller wrote to the engine's own numbers and objects, or to an error that says what is wrong."""

import os
import reprlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from ...configs.files import look_up, tidy
from ...sim.errors import InputError
from ...sim.map.grid import Grid
from ...sim.mechanics.orders import KEY_NAMES
from ...sim.rules.records import FUTURE_TECHNOLOGY, MOST_GOLD, Rules
from ...sim.state import objects
from ...sim.state.talks import A_PEACE, AN_ADVANCE, SOME_GOLD, Term
from ...staff.choices.choice import A_CITY, A_UNIT, AN_OFFER, STANCE, SUBJECT_NAMES, Subject
from ...staff.knowledge.mission import HOLD, MISSION_NAMES
from ...staff.knowledge.notes import Staff
from .records.names import city_name
from .records.things import WITH_A_RIVAL, City, ForeignCity, ForeignUnit, Matter, Offer, Rival, Unit

MISSIONS = tuple(name for number, name in enumerate(MISSION_NAMES) if number != HOLD)
KEYS = tuple(KEY_NAMES)
MATTERS = tuple(name for name in SUBJECT_NAMES if name not in ("unit", "city", *WITH_A_RIVAL))
THINGS = (Unit, City, ForeignUnit, ForeignCity)


def shown(given: Any) -> str:
    return str(given) if isinstance(given, (*THINGS, Matter, Offer)) else reprlib.repr(given)


def is_whole(given: Any) -> bool:
    return isinstance(given, int | np.integer) and not isinstance(given, bool)


def advance_name(rules: Rules, advance: int) -> str:
    return "Future Technology" if advance == FUTURE_TECHNOLOGY else rules.advances[advance].name


def number_of(given: Any, names: Sequence[str], what: str) -> int:
    """Whatever its letter case."""
    if not isinstance(given, str):
        raise InputError(f"give the {what} by its name, such as '{names[0]}', and not as {shown(given)}")
    if given in names:
        return names.index(given)
    return look_up(given.replace("-", " "), {name: number for number, name in enumerate(names)}, what)


def tile_from(grid: Grid, given: Any) -> int:
    """A unit or a city stands for its place."""
    at = given.at if isinstance(given, THINGS) else given.tolist() if isinstance(given, np.ndarray) else given
    if not isinstance(at, tuple | list) or len(at) != 2 or not all(map(is_whole, at)):
        raise InputError(f"a place is two whole numbers (x, y), not {shown(given)}")
    x, y = map(int, at)
    if not (0 <= x < grid.width and 0 <= y < grid.height):
        raise InputError(f"({x}, {y}) is off the map: x is 0 to {grid.width - 1}, and y is 0 to {grid.height - 1}")
    return y * grid.width + x


def _check_mark(given: Unit | City | Offer, seat_mark: int) -> None:
    if given._seat != seat_mark:
        raise InputError(f"{given} is from the view of another seat or another game")


def _unit_numbered(staff: Staff, number: int) -> objects.Unit | None:
    return next((unit for unit in staff.me.units if unit.serial == number), None)


def _city_numbered(staff: Staff, number: int) -> objects.City | None:
    return staff.view.own_city_on(number) if 0 <= number < staff.grid.tiles else None


def unit_from(staff: Staff, given: Any, seat_mark: int) -> objects.Unit:
    if isinstance(given, ForeignUnit) or (is_whole(given) and given < 0):
        raise InputError(f"unit {getattr(given, 'id', given)} is not this seat's: an id below 0 is a foreign unit's")
    if isinstance(given, Unit):
        _check_mark(given, seat_mark)
    elif not is_whole(given):
        raise InputError(f"a unit is one of view.units, or its id, and not {shown(given)}")
    number = given.id if isinstance(given, Unit) else int(given)
    unit = _unit_numbered(staff, number)
    if unit is None:
        was_made = 0 < number <= staff.me.units_made
        raise InputError(f"unit {number} is dead or used up" if was_made else f"this seat has no unit {number}")
    return unit


def city_from(staff: Staff, given: Any, seat_mark: int) -> objects.City:
    if isinstance(given, str):
        tiles = {city_name(tile): tile for tile in [*(city.tile for city in staff.me.cities), *staff.intel.cities]}
        if not tiles:
            raise InputError("this seat has no city yet")
        given = look_up(given, tiles, "city")
    if isinstance(given, City):
        _check_mark(given, seat_mark)
    elif not is_whole(given) and not isinstance(given, ForeignCity):
        raise InputError(f"a city is one of view.cities, its id or its name, and not {shown(given)}")
    number = int(given) if is_whole(given) else given.id
    city = _city_numbered(staff, number)
    if city is not None:
        return city
    if isinstance(given, City):
        raise InputError(f"{given} is no longer this seat's")
    if not is_whole(given) or number in staff.intel.cities:
        raise InputError(f"{city_name(number)} is a foreign city")
    raise InputError(f"this seat has no city with the id {number}")


def rival_from(staff: Staff, given: Any) -> int:
    number = given.id if isinstance(given, Rival) else given
    rivals = [seat for seat in range(staff.view.civilizations) if seat != staff.view.seat]
    if not is_whole(number) or number not in rivals:
        known = f"one of view.rivals or its id ({', '.join(map(str, rivals))})"
        raise InputError(f"a rival is {known}, and not {shown(given)}" if rivals else "this game has no rivals")
    return int(number)


def term_from(rules: Rules, given: Any, what: str) -> Term:
    if is_whole(given) and 0 < given <= MOST_GOLD:
        return Term(SOME_GOLD, int(given))
    if not isinstance(given, str):
        raise InputError(
            f"{what} is 'peace', the name of an advance, or a whole number of gold from 1 to {MOST_GOLD}, "
            f"not {shown(given)}"
        )
    number = number_of(given, ["peace", *(advance.name for advance in rules.advances)], "advance")
    return Term(AN_ADVANCE, number - 1) if number else Term(A_PEACE)


def subject_from(staff: Staff, given: Any, seat_mark: int) -> Subject | None:
    """None for a unit or a city that has gone."""
    unit = city = None
    if isinstance(given, Unit):
        _check_mark(given, seat_mark)
        unit = _unit_numbered(staff, given.id)
    elif isinstance(given, City):
        _check_mark(given, seat_mark)
        city = _city_numbered(staff, given.id)
    elif isinstance(given, Offer):
        _check_mark(given, seat_mark)
        return Subject(AN_OFFER, rival=given.rival)
    elif isinstance(given, Rival):
        return Subject(STANCE, rival=rival_from(staff, given))
    elif isinstance(given, Matter) and given.kind in WITH_A_RIVAL:
        return Subject(SUBJECT_NAMES.index(given.kind), rival=rival_from(staff, given.rival))
    elif isinstance(given, Matter | str):
        return _subject_named(staff, given if isinstance(given, str) else given.kind)
    elif is_whole(given):
        unit, city = _unit_numbered(staff, int(given)), _city_numbered(staff, int(given))
        if unit is not None and city is not None:
            raise InputError(f"{given} is the id of a unit and of a city: give the one from view.units or view.cities")
        if city is None and not 0 < given <= staff.me.units_made:
            raise InputError(f"this seat has no unit or city with the id {given}")
    else:
        raise InputError(f"a subject is one of seat.waiting, or a unit or city of this seat's, and not {shown(given)}")
    return Subject(A_UNIT, unit=unit) if unit else Subject(A_CITY, city=city) if city else None


def _subject_named(staff: Staff, name: str) -> Subject:
    subjects = {matter: Subject(SUBJECT_NAMES.index(matter)) for matter in MATTERS}
    subjects |= {city_name(city.tile): Subject(A_CITY, city=city) for city in staff.me.cities}
    if tidy(name) == SUBJECT_NAMES[STANCE]:
        raise InputError("for a stance, give one of view.rivals as the subject")
    if tidy(name) in WITH_A_RIVAL:
        raise InputError(f"for {tidy(name)}, give the subject that is in seat.waiting, which names the rival")
    return look_up(name, subjects, "subject")


def path_from(given: Any) -> Path:
    if not isinstance(given, str | os.PathLike):
        raise InputError(f"a file is given by its path, and not as {shown(given)}")
    return Path(given)
