"""What a user's `Bot` or `Commander` remembers, as a position stores it."""

import hashlib
import inspect
import json
import math
import pickle
import sys
import warnings
from types import FunctionType, ModuleType, SimpleNamespace
from typing import Any

from ..sim.errors import InputError

NO_MEMORY = object()
NOT_MEMORIES = ("memory", "observation_names", "action_names")


class LostMemoryError(Exception):
    """The player has been given what could be kept. The message says what could not."""


class _Given(dict[str, Any]):
    """The memory of a player that sets none of its own."""


def give_memory(player: Any) -> None:
    if not hasattr(player, "memory"):
        player.memory = _Given()


def stored_memory(player: Any) -> dict[str, Any]:
    """Of its other attributes only a digest is kept, by which loading tells whether play had changed them."""
    memory = inspect.getattr_static(player, "memory", NO_MEMORY)
    stored: dict[str, Any] = {"class": type(player).__name__, "elsewhere": _digests(player)}
    if memory is NO_MEMORY or hasattr(memory, "__get__"):  # or it is a method
        return stored
    flaw = _flaw_in(memory)
    if flaw is None:
        return stored | {"memory": json.dumps(memory)}
    text = f"The memory of {type(player).__name__} is not JSON data, and cannot be saved: {flaw}"
    if isinstance(memory, _Given):
        raise InputError(text)
    warnings.warn(f"{text}.", stacklevel=2)  # an attribute that it set itself may not be meant for saving
    stored["elsewhere"]["memory"] = _digest(memory)
    return stored


def restore_memory(player: Any, stored: dict[str, Any] | None) -> None:
    """For a player that has just been made and reset."""
    if stored is None:
        raise LostMemoryError("all that it remembered, which positions did not store before Hegemon 0.4.0")
    if stored["class"] != type(player).__name__:
        raise ValueError("it is another player's")
    fresh = _digests(player) | {"memory": _digest(inspect.getattr_static(player, "memory", None))}
    lost = [name for name, digest in dict(stored["elsewhere"]).items() if digest is None or digest != fresh.get(name)]
    if "memory" in stored:
        memory = json.loads(stored["memory"])
        is_given = isinstance(getattr(player, "memory", None), _Given) and isinstance(memory, dict)
        player.memory = _Given(memory) if is_given else memory
    if lost:
        names = ", ".join(f"self.{name}" for name in sorted(lost))
        raise LostMemoryError(f"what it kept in {names:.200}, since only JSON data in self.memory is stored")


def _flaw_in(value: Any, where: str = "memory", depth: int = 0) -> str | None:
    """What would not come back as it is. JSON makes a list of a tuple, and text of a key."""
    if depth > 100:
        return "it holds itself, or is nested too deeply"
    if type(value) in (dict, _Given):
        for key in value:
            if not isinstance(key, str):
                return f"{where} has the key {key!r:.40}, and a key must be text"
        members = value.items()
    elif type(value) is list:
        members = enumerate(value)
    elif isinstance(value, float):
        return None if math.isfinite(value) else f"{where} is {value}"
    else:
        return None if type(value) in (str, int, bool, type(None)) else f"{where} is of type {type(value).__name__}"
    return next(filter(None, (_flaw_in(each, f"{where}[{key!r}]", depth + 1) for key, each in members)), None)


def _digests(player: Any) -> dict[str, str | None]:
    shared = dict(inspect.getmembers_static(type(player), lambda value: isinstance(value, list | dict | set)))
    return {
        name: _digest(value)
        for name, value in (shared | vars(player)).items()
        if not (name.startswith("__") or name in NOT_MEMORIES or _is_lent(value))
    }


def _is_lent(value: Any) -> bool:
    """A commander is handed its seat anew in every turn, and so cannot lose it."""
    return (type(value).__module__, type(value).__name__) == ("hegemon.play.seat.seat", "Seat")


def _digest(value: Any) -> str | None:
    """The same for equal values in any process. None if it cannot be told."""
    digest = hashlib.blake2b(digest_size=8)
    pickler = _Speller(SimpleNamespace(write=digest.update), protocol=4)
    pickler.fast = True  # or equal values would differ by which of their parts are one object
    try:
        pickler.dump(value)
    except Exception:  # whatever a user's class raises to refuse
        return None
    return digest.hexdigest()


class _Speller(pickle.Pickler):
    def persistent_id(self, value: Any) -> Any:
        """For what pickle refuses, or writes differently each time."""
        if isinstance(value, type | FunctionType | ModuleType):
            return value.__name__
        if _is_lent(value):
            return "lent"
        if isinstance(value, set | frozenset):
            return sorted(str(_digest(each)) for each in value)
        if (torch := sys.modules.get("torch")) and isinstance(value, torch.Tensor):
            return value.numpy(force=True)
        return None
