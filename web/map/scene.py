"""What the map component draws, made from a seat's view. page/map.js describes it."""

from typing import Any

import numpy as np

from ...configs.rules import table_of
from ...play.pictures import painting
from ...play.seat.records.chart import FEATURES
from ...play.seat.records.things import ForeignCity, ForeignUnit
from ...play.seat.view import View

PALETTE = {
    "terrain": list(zip(table_of("terrain"), painting.TERRAIN_COLOURS, strict=True)),
    "seats": painting.SEAT_COLOURS,
    "barbarians": painting.BARBARIAN_COLOUR,
    "nomads": painting.CIVILIAN_COLOUR,
}


def scene_of(view: View) -> dict[str, Any]:
    planes = view.map
    seats = ["You" if seat == view.seat else f"Player {seat}" for seat in range(view.barbarians)]
    own_cities = [
        _picked(city, "id", "at", "name", "size", "rioting", "making")
        | {"owner": view.seat, "walls": "City Walls" in city.buildings, "capital": "Palace" in city.buildings}
        for city in view.cities
    ]
    own_units = [
        _picked(unit, "id", "at", "type", "defence", "veteran", "activity")
        | {"owner": view.seat, "spent": unit.moves == 0}
        for unit in view.units
    ]
    return {
        **_picked(view, "width", "height", "wrap"),
        "terrain": planes["terrain"].ravel().tolist(),
        "features": np.sum([planes[name] * bit for name, bit in FEATURES.items()], 0).ravel().tolist(),
        "in_sight": planes["in_sight"].astype(int).ravel().tolist(),
        "players": [*seats, "Barbarians", "Nomads"],
        "cities": own_cities + [_foreign(city, "name", "size", "walls", "defenders") for city in view.foreign_cities],
        "units": own_units + [_foreign(unit, "type", "defence") for unit in view.foreign_units],
    }


def _picked(thing: object, *names: str) -> dict[str, Any]:
    return {name: getattr(thing, name) for name in names}


def _foreign(thing: ForeignCity | ForeignUnit, *names: str) -> dict[str, Any]:
    return _picked(thing, "id", "at", "owner", *names) | ({} if thing.in_sight else {"seen": thing.turn})
