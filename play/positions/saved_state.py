"""A game's state as plain data, by field name, and back. It goes by `sim/fields.py`, so no field can be left out.

| Value                                  | Is written as                                                  |
|----------------------------------------|----------------------------------------------------------------|
| None, a truth, a number, a text, a list| Itself                                                         |
| A dict                                 | {"pairs": [[key, value], ...]}, which keeps the order          |
| A vec                                  | {"integers": ...} or {"bytes": ...}: base 64 of zlib's packing |
| What the game file gives               | {"given": "rules"}, or a row such as {"given": "units/Legion"} |
| Any other object                       | {"object": its place in the list of {"class", "fields"}}       |
"""

import base64
import dis
import sys
import zlib
from dataclasses import fields, is_dataclass
from functools import cache
from typing import Any

import numpy as np
from librt.vecs import vec
from mypy_extensions import i64, u8

from ...configs.games import GameSpec
from ...sim.fields import BYTES, INTEGERS, State, fields_of, is_table
from .bounds import bounds_of

ENGINE = ("hegemon.sim.", "hegemon.staff.", "hegemon.baselines.")
INTEGER = np.dtype("<i8")
MOST_PLANES = 200  # that the vecs of a state may add up to. Seven seats that keep a chart come to about 100
PLANES_TO_A_VEC = 8  # the most that one comes to. On its way in, it takes five times its size
SPARE_BYTES = 1 << 24  # for the vecs that do not grow with the map
SLIPS = (LookupError, TypeError, ValueError, AttributeError, OverflowError, RecursionError, zlib.error)


class MisfitError(Exception):
    """What was stored is not what the class of that name holds today."""


def _given_by(spec: GameSpec) -> dict[str, Any]:
    rows = {f"{table.name}/{row.name}": row for table in fields(spec.rules) for row in getattr(spec.rules, table.name)}
    return {"rules": spec.rules, "scenario": spec.scenario, "grid": spec.scenario.map.grid} | rows


@cache
def storable_classes() -> dict[str, Any]:
    """Of the engine's modules that are loaded already, so a file can name nothing else."""
    modules = [module for name, module in sys.modules.copy().items() if name.startswith(ENGINE)]
    return {
        kind.__name__: kind
        for module in modules
        for kind in vars(module).values()
        if isinstance(kind, type) and kind.__module__.startswith(ENGINE)
        if issubclass(kind, State) or is_dataclass(kind)
    }


@cache
def fields_of_class(kind: Any) -> list[str]:
    """What `fields_of` would say of an instance, before there is one."""
    if is_dataclass(kind):
        return sorted(each.name for each in fields(kind))
    names = getattr(kind, "__mypyc_attrs__", None)
    if names is None:
        constructors = [each.__init__ for each in kind.__mro__[:-1] if "__init__" in vars(each)]
        names = [
            step.argval for each in constructors for step in dis.get_instructions(each) if step.opname == "STORE_ATTR"
        ]
    return sorted(set(names) - {"__dict__", *kind.DERIVED})


class Writer:
    def __init__(self, spec: GameSpec) -> None:
        self.objects: list[dict[str, Any]] = []
        self._known: dict[int, dict[str, Any]] = {id(each): {"given": name} for name, each in _given_by(spec).items()}

    def written(self, value: Any) -> Any:
        if value is None or isinstance(value, int | str):
            return value
        if isinstance(value, list):
            return [self.written(each) for each in value]
        if isinstance(value, dict):
            return {"pairs": [[self.written(key), self.written(each)] for key, each in value.items()]}
        if type(value) is INTEGERS:
            return {"integers": _packed(np.frombuffer(_raw(value), np.int64).astype(INTEGER).tobytes())}
        if type(value) is BYTES:
            return {"bytes": _packed(_raw(value))}
        if id(value) not in self._known:
            self._add(value)
        return self._known[id(value)]

    def _add(self, value: Any) -> None:
        kind = type(value)
        if storable_classes().get(kind.__name__) is not kind:
            raise TypeError(f"a position cannot hold a {kind.__name__}")
        self._known[id(value)] = {"object": len(self.objects)}
        entry: dict[str, Any] = {"class": kind.__name__}
        self.objects.append(entry)
        names = fields_of_class(kind) if is_table(value) else fields_of(value)
        entry["fields"] = {name: self.written(getattr(value, name)) for name in names}


def _raw(values: Any) -> bytes:
    return bytes(values)


def _packed(content: bytes) -> str:
    return base64.b64encode(zlib.compress(content)).decode()


class Reader:
    def __init__(self, spec: GameSpec, objects: list[Any]) -> None:
        self._objects = objects
        self._given = _given_by(spec)
        self._bounds = bounds_of(spec)
        self._made: dict[int, Any] = {}
        self._unfinished: list[State] = []
        plane = INTEGER.itemsize * spec.scenario.map.grid.tiles
        self._bytes_left = MOST_PLANES * plane + SPARE_BYTES
        self._longest = PLANES_TO_A_VEC * plane + SPARE_BYTES

    def read(self, stored: Any) -> Any:
        """Raises MisfitError, and no other."""
        made = dict(self._made)
        try:
            value = self._value(stored)
            while self._unfinished:  # not before, since compiled code takes it that every field is set
                self._unfinished.pop().derive()
            return value
        except (MisfitError, *SLIPS) as error:
            self._made, self._unfinished = made, []  # without those that are half made
            raise MisfitError(str(error) if isinstance(error, MisfitError) else repr(error)) from None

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
        if difference := stored.keys() ^ fields_of_class(kind):
            raise MisfitError(f"its {name} differs from this Hegemon's in {', '.join(sorted(difference)):.200}")
        if is_dataclass(kind):
            self._made[place] = kind(**self._fields(kind, stored))  # type: ignore[operator]
            return self._made[place]
        state = self._made[place] = kind.__new__(kind)  # first, since its fields may lead back to it
        for key, value in self._fields(kind, stored).items():
            setattr(state, key, value)
        self._unfinished.append(state)
        return state

    def _fields(self, kind: Any, stored: dict[str, Any]) -> dict[str, Any]:
        values = {key: self._value(each) for key, each in stored.items()}
        for ancestor in kind.__mro__:
            for key, bound in self._bounds.get(ancestor.__name__, {}).items():
                if values[key] not in bound:
                    raise MisfitError(f"a {kind.__name__} in it has an impossible {key}")
        return values
