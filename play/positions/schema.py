"""What a position holds, as the engine's classes declare it: each stored field, its name in the file and its bounds."""

import ast
import contextlib
import sys
from collections.abc import Iterator
from dataclasses import dataclass, is_dataclass
from functools import cache
from types import UnionType
from typing import Annotated, Any, Union, get_args, get_origin

import numpy as np
from librt.vecs import vec
from mypy_extensions import i8, i16, i32, i64

from ...configs.games import GameSpec
from ...sim.bounds import Length, OneOf, Size, Span, StoredAs
from ...sim.build import ROOT
from ...sim.decisions import COMMAND
from ...sim.fields import State, is_vec
from ...sim.map.regions import CONTINENT_NUMBERS
from ...sim.state.teams import REGARDS
from ...sim.turn import MOVES

ENGINE = ("hegemon.sim.", "hegemon.staff.", "hegemon.baselines.")
NARROW = (vec[i8], vec[i16], vec[i32])


@dataclass(frozen=True)
class Field:
    attribute: str
    annotation: Any

    def fitted(self, value: Any) -> Any:
        """A file holds all integers at one width. Those that are too large for the field stay so, and are refused."""
        declared = getattr(self.annotation, "__origin__", self.annotation)
        if type(value) is type(vec[i64]()) and declared in NARROW:
            with contextlib.suppress(OverflowError, ValueError):
                return declared(value)
        return value


def stored_name(kind: type) -> str:
    return str(vars(kind).get("STORED_AS", kind.__name__))


@cache
def storable_classes() -> dict[str, Any]:
    """Of the engine's modules that are loaded already, so a file can name nothing else."""
    modules = [module for name, module in sys.modules.copy().items() if name.startswith(ENGINE)]
    return {
        stored_name(kind): kind
        for module in modules
        for kind in vars(module).values()
        if isinstance(kind, type) and kind.__module__.startswith(ENGINE)
        if issubclass(kind, State) or is_dataclass(kind)
    }


@cache
def stored_fields(kind: Any) -> dict[str, Field]:
    """By their names in the file, in alphabetical order."""
    annotations: dict[str, Any] = {}
    for ancestor in reversed(kind.__mro__[:-1]):
        names = vars(sys.modules[ancestor.__module__])
        for attribute, written in _declarations(ancestor):
            if annotations.get(attribute, object) is object:
                annotations[attribute] = eval(ast.unparse(written), names) if written else object
    fields = {}
    for attribute in annotations.keys() - getattr(kind, "DERIVED", ()) - set(getattr(kind, "GIVEN", ())):
        marks = getattr(annotations[attribute], "__metadata__", ())
        name = next((mark.name for mark in marks if isinstance(mark, StoredAs)), attribute)
        fields[name] = Field(attribute, annotations[attribute])
    return dict(sorted(fields.items()))


def _declarations(kind: type) -> Iterator[tuple[str, ast.expr | None]]:
    """From the source, since Python keeps no annotation of `self.x`. `self.x = x` takes that of the argument."""
    for member in _classes_in(kind.__module__)[kind.__name__].body:
        match member:
            case ast.AnnAssign(ast.Name(name), annotation) if not name.isupper():
                yield name, annotation
            case ast.FunctionDef("__init__", signature):
                arguments = {each.arg: each.annotation for each in signature.args}
                for node in ast.walk(member):
                    match node:
                        case ast.AnnAssign(ast.Attribute(ast.Name("self"), name), annotation):
                            yield name, annotation
                        case ast.Assign([ast.Attribute(ast.Name("self"), name)], ast.Name(given)) if given == name:
                            yield name, arguments.get(name)
                        case ast.Attribute(ast.Name("self"), name, ast.Store()):
                            yield name, None


@cache
def _classes_in(module: str) -> dict[str, ast.ClassDef]:
    source = ROOT.joinpath(*module.split(".")[1:]).with_suffix(".py").read_bytes()
    return {node.name: node for node in ast.parse(source).body if isinstance(node, ast.ClassDef)}


class Bounds:
    """The bounds of `sim/bounds.py`, in one game."""

    def __init__(self, spec: GameSpec, cities: int) -> None:
        grid, rules = spec.scenario.map.grid, spec.rules
        self._sizes = {
            "tiles": grid.tiles,
            "plane": grid.tiles + 1,
            "blocks": grid.blocks,
            "continents": CONTINENT_NUMBERS,
            "seats": spec.seats + 2,  # with the barbarians and the civilians
            "cities": cities,
            "turns": spec.scenario.max_turns + 1,
            "phases": MOVES + 1,
            "questions": COMMAND,
            "decisions": COMMAND + 1,
            "regards": len(REGARDS),
            "terrains": len(rules.terrain),
            "unit types": len(rules.units),
            "governments": len(rules.governments),
        }

    def broken_by(self, owner: Any) -> str | None:
        """The first field that holds what it may not."""
        for name, field in stored_fields(owner.__class__).items():
            if not self._is_of(field.annotation, getattr(owner, field.attribute), owner):
                return name
        return None

    def _is_of(self, annotation: Any, value: Any, owner: Any) -> bool:
        origin, parts = get_origin(annotation), get_args(annotation)
        if origin is Annotated:
            return self._is_of(parts[0], value, owner) and all(self._keeps(each, value, owner) for each in parts[1:])
        if origin in (Union, UnionType):
            return any(self._is_of(each, value, owner) for each in parts)
        if not isinstance(value, origin or annotation):
            return False
        if origin is dict and not all(self._is_of(parts[0], key, owner) for key in value):
            return False
        return origin is None or all(self._is_of(parts[-1], each, owner) for each in _members(value))

    def _keeps(self, bound: Any, value: Any, owner: Any) -> bool:
        match bound:
            case Length():
                return len(value) == self._size(bound.size, owner)
            case OneOf():
                return value in bound.words
            case Span() if isinstance(value, int):
                return bound.start <= value < self._size(bound.stop, owner)
            case Span():
                return all(self._keeps(bound, each, owner) for each in _members(value))
        return True

    def _size(self, size: Size, owner: Any) -> int:
        return size(owner) if callable(size) else self._sizes[size] if isinstance(size, str) else size


def _members(values: Any) -> Any:
    """Of a vec, only the least and the greatest."""
    if is_vec(values) and len(values):
        numbers = np.asarray(memoryview(values))
        return int(numbers.min()), int(numbers.max())
    return values.values() if isinstance(values, dict) else values
