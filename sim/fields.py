"""Whatever a `State` sets in `__init__` is a field, and is copied, hashed and saved with no more said.

A class names only its exceptions. A value of a type that is not known here raises, so nothing is passed over.
A field's annotation may bound what a position can put there: see `bounds.py`.
"""

import hashlib
from typing import Any, ClassVar, Final, TypeVar

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr, u8

T = TypeVar("T")

INTEGERS: Final[type] = type(vec[i64]())
BYTES: Final[type] = type(vec[u8]())


@mypyc_attr(serializable=True, acyclic=True)
class State:
    """A part of a game that play changes."""

    FIXED: ClassVar[tuple[str, ...]] = ()  # never changed after the game is laid out, so copies share them
    DERIVED: ClassVar[tuple[str, ...]] = ()  # made from the rest, by `derive`
    GIVEN: ClassVar[tuple[str, ...]] = ()  # to a script by its own file, so a position leaves them out
    UNHASHED: ClassVar[tuple[str, ...]] = ()  # about who plays or watches, and not about the position

    def derive(self) -> None:
        """Set the derived fields of a copy."""

    def __deepcopy__(self, memo: dict[int, Any]) -> Any:
        return copied(self, memo)


@mypyc_attr(serializable=True, acyclic=True)
class Record(State):
    """Replaced and never edited, so copies share it."""


_names_by_class: Final[dict[type, list[str]]] = {}
_hashed_by_class: Final[dict[type, list[str]]] = {}


def fields_of(state: State) -> list[str]:
    """In alphabetical order, and without the derived ones."""
    kind = type(state)
    if kind not in _names_by_class:
        compiled: tuple[str, ...] | None = getattr(kind, "__mypyc_attrs__", None)
        names = set(vars(state) if compiled is None else compiled)
        _names_by_class[kind] = sorted(names - {"__dict__", *kind.DERIVED})
    return _names_by_class[kind]


def is_vec(value: object) -> bool:
    return type(value) is INTEGERS or type(value) is BYTES


def is_table(value: object) -> bool:
    """Rules, scenarios and personalities are dataclasses. They come from files, and no game changes them."""
    return hasattr(value, "__dataclass_fields__")


def copy_of(value: T) -> T:
    twin: T = copied(value, {})
    return twin


def copied(value: Any, memo: dict[int, Any]) -> Any:
    """`memo` is that of `copy.deepcopy`: what two fields both point to is copied once."""
    if value is None or isinstance(value, (int, str, bytes, Record)):
        return value
    if isinstance(value, State):
        return memo[id(value)] if id(value) in memo else _copied_state(value, memo)
    if isinstance(value, list):
        return [copied(each, memo) for each in value]
    if isinstance(value, dict):
        return {key: copied(each, memo) for key, each in value.items()}
    if is_vec(value):
        return value[:]
    if is_table(value):
        return value
    raise TypeError(f"a game's state cannot hold a {type(value).__name__}")


def _copied_state(state: State, memo: dict[int, Any]) -> State:
    kind: Any = type(state)
    twin: State = kind.__new__(kind)
    memo[id(state)] = twin
    fixed: tuple[str, ...] = kind.FIXED
    for name in fields_of(state):
        value = getattr(state, name)
        is_shared = isinstance(value, int) or (len(fixed) > 0 and name in fixed)
        setattr(twin, name, value if is_shared else copied(value, memo))
    twin.derive()
    return twin


def digest_of(state: State) -> str:
    pieces: list[Any] = []
    _spell(state, pieces)
    return hashlib.blake2b(b";".join(pieces), digest_size=8).hexdigest()


def _hashed_fields_of(state: State) -> list[str]:
    kind = type(state)
    if kind not in _hashed_by_class:
        _hashed_by_class[kind] = [name for name in fields_of(state) if name not in kind.UNHASHED]
    return _hashed_by_class[kind]


def _spell(value: Any, pieces: list[Any]) -> None:
    if isinstance(value, int):
        pieces.append(b"%d" % value)
    elif value is None or isinstance(value, (str, bytes)):
        pieces.append(ascii(value).encode())
    elif isinstance(value, State):
        for name in _hashed_fields_of(value):
            _spell(getattr(value, name), pieces)
    elif isinstance(value, (list, dict)):
        _spell(len(value), pieces)
        for each in value:
            _spell(each, pieces)
            if isinstance(value, dict):
                _spell(value[each], pieces)
    elif is_vec(value):
        _spell(len(value), pieces)
        pieces.append(value)
    elif is_table(value):
        _spell(getattr(value, "id", None), pieces)  # a row, by its number; the game file has a hash of its own
    else:
        raise TypeError(f"a game's state cannot hold a {type(value).__name__}")
