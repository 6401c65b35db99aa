"""A game's state as plain data, by field name, and back. It goes by `schema.py`, so no field can be left out.

| Value                                  | Is written as                                                  |
|----------------------------------------|----------------------------------------------------------------|
| None, a truth, a number, a text, a list| Itself                                                         |
| A dict                                 | {"pairs": [[key, value], ...]}, which keeps the order          |
| A vec                                  | {"integers": ...} or {"bytes": ...}: base 64 of zlib's packing |
| What the game file gives               | {"given": "rules"}, or a row such as {"given": "units/Legion"} |
| Any other object                       | {"object": its place in the list of {"class", "fields"}}       |
"""

import base64
import zlib
from collections.abc import Callable
from typing import Any

import numpy as np
from librt.vecs import vec
from mypy_extensions import i64, u8

from ...configs.games import GameSpec
from ...configs.rules import TABLES
from ...sim.fields import State, is_vec
from .schema import Bounds, storable_classes, stored_fields, stored_name

INTEGER = np.dtype("<i8")
MOST_PLANES = 200  # that the vecs of a state may add up to. Seven seats that keep a chart come to about 100
PLANES_TO_A_VEC = 8  # the most that one comes to. On its way in, it takes five times its size
SPARE_BYTES = 1 << 24  # for the vecs that do not grow with the map
SLIPS = (LookupError, TypeError, ValueError, AttributeError, OverflowError, RecursionError, zlib.error)


class MisfitError(Exception):
    """What was stored is not what the class of that name holds today."""


def _given_by(spec: GameSpec) -> dict[str, Any]:
    rows = {f"{table}/{row.name}": row for table in TABLES for row in getattr(spec.rules, table)}
    return {"rules": spec.rules, "scenario": spec.scenario, "grid": spec.scenario.map.grid} | rows


class Writer:
    def __init__(self, spec: GameSpec, objects: list[dict[str, Any]]) -> None:
        self.objects = objects
        self._known: dict[int, dict[str, Any]] = {id(each): {"given": name} for name, each in _given_by(spec).items()}

    def written(self, value: Any) -> Any:
        if value is None or isinstance(value, int | str):
            return value
        if isinstance(value, list):
            return [self.written(each) for each in value]
        if isinstance(value, dict):
            return {"pairs": [[self.written(key), self.written(each)] for key, each in value.items()]}
        if is_vec(value):
            numbers = np.asarray(memoryview(value))
            is_bytes = numbers.dtype == np.uint8
            return {"bytes": _packed(numbers)} if is_bytes else {"integers": _packed(numbers.astype(INTEGER))}
        if id(value) not in self._known:
            self._add(value)
        return self._known[id(value)]

    def _add(self, value: Any) -> None:
        kind = type(value)
        if storable_classes().get(stored_name(kind)) is not kind:
            raise TypeError(f"a position cannot hold a {kind.__name__}")
        self._known[id(value)] = {"object": len(self.objects)}
        entry: dict[str, Any] = {"class": stored_name(kind)}
        self.objects.append(entry)
        entry["fields"] = {
            name: self.written(getattr(value, field.attribute)) for name, field in stored_fields(kind).items()
        }


def _packed(numbers: np.ndarray) -> str:
    return base64.b64encode(zlib.compress(numbers.tobytes())).decode()


class Reader:
    def __init__(self, spec: GameSpec, objects: list[Any]) -> None:
        self._objects = objects
        self._given = _given_by(spec)
        self._given_classes = {type(each) for each in self._given.values()}
        self._bounds = Bounds(spec, cities=len(objects[0]["fields"]["cities"]))
        self._made: dict[int, Any] = {}
        self._unfinished: list[Any] = []
        plane = INTEGER.itemsize * spec.scenario.map.grid.tiles
        self._bytes_left = MOST_PLANES * plane + SPARE_BYTES
        self._longest = PLANES_TO_A_VEC * plane + SPARE_BYTES

    def read(self, stored: Any) -> Any:
        """Raises MisfitError, and no other."""
        made = dict(self._made)
        try:
            value = self._value(stored)
            self._finish()
            return value
        except (MisfitError, *SLIPS) as error:
            self._made, self._unfinished = made, []  # without those that are half made
            raise MisfitError(str(error) if isinstance(error, MisfitError) else repr(error)) from None

    def fields_in(self, entry: dict[str, Any]) -> Callable[[str], Any]:
        return lambda name: self._value(entry["fields"][name])

    def _finish(self) -> None:
        """Not before all are read, since bounds and compiled code take it that every field is set."""
        for each in reversed(self._unfinished):
            if name := self._bounds.broken_by(each):
                raise MisfitError(f"a {stored_name(type(each))} in it has an impossible {name}")
        while self._unfinished:
            if isinstance(state := self._unfinished.pop(), State):
                state.derive()

    def _value(self, stored: Any) -> Any:
        match stored:
            case None | str():
                return stored
            case int() if abs(stored) < 1 << 63:
                return stored
            case list():
                return [self._value(each) for each in stored]
            case {"object": int(place)} if place >= 0:
                return self._made[place] if place in self._made else self._object(place)
            case {"given": str(name)}:
                return self._given[name]
            case {"pairs": list(pairs)}:
                return {self._value(key): self._value(each) for key, each in pairs}
            case {"integers": str(text)}:
                return vec[i64](np.frombuffer(self._unpacked(text), INTEGER).tolist())
            case {"bytes": str(text)}:
                return vec[u8](self._unpacked(text))
        raise MisfitError(f"a game's state holds nothing like {stored!r:.40}")

    def _unpacked(self, text: str) -> bytes:
        room = min(self._bytes_left, self._longest)
        content = zlib.decompressobj().decompress(base64.b64decode(text), room + 1)
        if len(content) > room:
            raise MisfitError("its planes are too large for its map")
        self._bytes_left -= len(content)
        return content

    def _object(self, place: int) -> Any:
        name, stored = self._objects[place]["class"], self._objects[place]["fields"]
        kind = storable_classes().get(name)
        if kind is None:
            raise MisfitError(f"this Hegemon has no {name!r:.40}")
        if kind in self._given_classes:
            raise MisfitError(f"a {name} in it is not that of its game")
        declared = stored_fields(kind)
        if difference := stored.keys() ^ declared.keys():
            raise MisfitError(f"its {name} differs from this Hegemon's in {', '.join(sorted(difference)):.200}")
        values = ((field.attribute, field.fitted(self._value(stored[key]))) for key, field in declared.items())
        if issubclass(kind, State):
            made = self._made[place] = kind.stand_in()  # first, since its fields may lead back to it
            for attribute, value in values:
                setattr(made, attribute, value)
        else:
            made = self._made[place] = kind(**dict(values))
        self._unfinished.append(made)
        return made
