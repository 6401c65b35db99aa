"""A user's own class as a player: naming it, making instances, and saying what went wrong in it."""

import ast
import copy
import filecmp
import functools
import importlib
import importlib.machinery
import importlib.util
import inspect
import os
import re
import sys
import traceback
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from types import ModuleType
from typing import Any

from ..sim.errors import InputError

if sys.version_info >= (3, 14):
    import annotationlib

CLASS_NAME = re.compile(r"(?P<module>[^\W\d][\w.]*):(?P<path>[^\W\d][\w.]*)(?::(?P<arguments>.*))?", re.DOTALL)
WORDS = {"true": True, "false": False, "none": None}
BASES_MODULES = ("hegemon.agents.bots", "hegemon.agents.networks.", "hegemon.play.", "torch.")
# What a user's code may raise. An exit would otherwise end the command as if it had succeeded.
FAILURES = (Exception, SystemExit)


class BotError(RuntimeError):
    """A user's player raised, exited, or returned something that is no action."""


@dataclass(frozen=True, eq=False)  # so that it hashes, whatever its arguments are
class UserClass:
    name: str
    kind: type[Any]
    arguments: Mapping[str, Any]
    role: str = "bot"

    def make(self, *given: Any) -> Any:
        """Lists and dicts are copied, so that no game sees what another did to them. A network is shared."""
        return self.kind(
            *given,
            **{
                key: copy.copy(each) if type(each) in (list, dict, set) else each
                for key, each in self.arguments.items()
            },
        )

    def blame(self, error: BaseException) -> BotError:
        """Points at the last line of the class's own module that was reached, which may have called a library."""
        modules = {kind.__module__ for kind in self.kind.__mro__ if not kind.__module__.startswith(BASES_MODULES)}
        lines = [
            f" ({frame.f_globals.get('__file__', frame.f_code.co_filename)}, line {line})"
            for frame, line in traceback.walk_tb(error.__traceback__)
            if frame.f_globals.get("__name__") in modules
        ]
        return BotError(f"{self.role} {self.name} failed: {cause_of(error)}{lines[-1] if lines else ''}")


def cause_of(error: BaseException) -> str:
    if isinstance(error, SystemExit):
        return f"it called sys.exit({'' if error.code is None else repr(error.code)})"
    return f"{type(error).__name__}: {error}".removesuffix(": ")


def parse_arguments(text: str, name: str) -> dict[str, Any]:
    """`key=value,key=value`. A value is a Python literal, true, false or none, and anything else is text."""
    arguments: dict[str, Any] = {}
    pieces = text.strip().removesuffix(",").split(",") if text.strip() else []
    while pieces:
        key, equals, value = (part.strip() for part in pieces.pop(0).partition("="))
        if not equals or not key.isidentifier():
            raise InputError(f"player '{name}': arguments are written key=value,key=value, and '{key}' is not")
        if key in arguments:
            raise InputError(f"player '{name}': the argument '{key}' is given twice")
        while value.startswith(tuple("([{'\"")) and _value_of(value) is value:  # the comma was inside it
            if not pieces:
                raise InputError(f"player '{name}': the value of '{key}' begins like a Python literal, but is none")
            value += "," + pieces.pop(0)
        arguments[key] = _value_of(value)
    return arguments


def _value_of(text: str) -> Any:
    try:
        return ast.literal_eval(text)
    except (ValueError, SyntaxError, TypeError):
        return WORDS.get(text.lower(), text)


def import_class(name: str, bases: Sequence[type[Any]]) -> UserClass:
    parts = CLASS_NAME.fullmatch(name)
    assert parts is not None
    arguments = parse_arguments(parts["arguments"] or "", name)
    module = import_module(parts["module"], f"bot {name}")
    try:
        kind = functools.reduce(getattr, parts["path"].split("."), module)
    except FAILURES as error:
        raise InputError(f"cannot load bot {name}: {cause_of(error)}") from None
    return _checked(name, kind, arguments, bases)


def import_module(module: str, what: str) -> ModuleType:
    """`what` is the thing that it is wanted for."""
    if module.endswith(".py") and os.path.isfile(module):
        raise InputError(f"cannot load {what}: name the module '{module.removesuffix('.py')}', and not its file")
    _check_not_shadowed(module.partition(".")[0], what)
    try:
        return importlib.import_module(module)
    except FAILURES as error:
        raise InputError(f"cannot load {what}: {cause_of(error)}") from None


def _check_not_shadowed(module: str, what: str) -> None:
    """Python takes the first module of a name that it finds, and may look in the working directory last."""
    is_searched = "" in sys.path or os.getcwd() in sys.path
    own = importlib.machinery.PathFinder.find_spec(module, [os.getcwd()]) if is_searched else None
    if own is None or own.origin is None or module == "__main__":
        return
    taken = sys.modules[module].__spec__ if module in sys.modules else importlib.util.find_spec(module)
    if taken is None or (taken.origin and os.path.isfile(taken.origin) and filecmp.cmp(taken.origin, own.origin)):
        return
    raise InputError(
        f"cannot load {what}: {os.path.relpath(own.origin)} has the same name as another module "
        f"({taken.origin or module}), which Python takes in its place. Rename yours"
    )


def signature_of(kind: Callable[..., Any]) -> inspect.Signature:
    """Since Python 3.14 an annotation is evaluated when it is read, and may name what only a type checker imports."""
    if sys.version_info >= (3, 14):
        return inspect.signature(kind, annotation_format=annotationlib.Format.STRING)
    return inspect.signature(kind)


def given_class(source: type[Any] | functools.partial[Any], bases: Sequence[type[Any]]) -> UserClass:
    """A class, or a `functools.partial` of one with keyword arguments."""
    kind: Any = source
    arguments: dict[str, Any] = {}
    if isinstance(source, functools.partial):
        if source.args or not isinstance(source.func, type):
            raise InputError(f"a player may be a partial of a class with keyword arguments, and not {source!r}")
        kind, arguments = source.func, source.keywords
    listed = ",".join(
        f"{key}={value if isinstance(value, str | int | float | os.PathLike | None) else type(value).__name__}"
        for key, value in arguments.items()
    )
    return _checked(f"{kind.__module__}:{kind.__qualname__}:{listed}".removesuffix(":"), kind, arguments, bases)


def _checked(name: str, kind: Any, arguments: dict[str, Any], bases: Sequence[type[Any]]) -> UserClass:
    if not (isinstance(kind, type) and issubclass(kind, tuple(bases))):
        raise InputError(f"{name} is not a subclass of {' or '.join(f'hegemon.{base.__name__}' for base in bases)}")
    signature = signature_of(kind)
    try:
        signature.bind(**arguments)
    except TypeError as error:
        raise InputError(
            f"cannot make bot {name}: {error}. It takes {signature}, given as module:Class:key=value,key=value"
        ) from None
    return UserClass(name, kind, arguments)
