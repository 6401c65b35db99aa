"""Whatever a `State` sets in `__init__` is a field, and is copied, hashed and saved with no more said.

A class names only its exceptions. A value of a type that is not known here raises, so nothing is passed over.
A field's annotation may bound what a position can put there: see `bounds.py`.

Search copies many games, so the classes that most of a game is made of spell their copy out, in `clone`.

Compiled code checks at every read that a field is set, unless the only way to an instance is through an `__init__` that
sets it before it calls a method. So the classes that play reads most are not marked `serializable`, and whatever would
fill an empty one starts from its `stand_in`.
"""

import hashlib
import sys
from typing import Any, ClassVar, Final, TypeAlias, TypeVar

from librt.vecs import vec
from mypy_extensions import i8, i16, i32, i64, mypyc_attr, u8

T = TypeVar("T")

S = TypeVar("S", bound="State")

Memo: TypeAlias = dict[int, Any]  # that of `copy.deepcopy`: what two fields both point to is copied once

VEC_I8: Final[type] = type(vec[i8]())
VEC_I16: Final[type] = type(vec[i16]())
VEC_I32: Final[type] = type(vec[i32]())
VEC_I64: Final[type] = type(vec[i64]())
VEC_U8: Final[type] = type(vec[u8]())


@mypyc_attr(acyclic=True)
class State:
    """A part of a game that play changes."""

    FIXED: ClassVar[tuple[str, ...]] = ()  # never edited in place, so copies share them
    DERIVED: ClassVar[tuple[str, ...]] = ()  # made from the rest, by `derive`
    GIVEN: ClassVar[tuple[str, ...]] = ()  # to a script by its own file, so a position leaves them out
    UNHASHED: ClassVar[tuple[str, ...]] = ()  # about who plays or watches, and not about the position

    @classmethod
    def stand_in(cls) -> "State":
        """Any instance at all, whose fields are about to be replaced."""
        kind: Any = cls
        empty: State = kind.__new__(kind)
        return empty

    def derive(self) -> None:
        """Set the derived fields of a copy."""

    def clone(self, memo: Memo) -> "State":
        """Call `twin_of`, which looks in the memo first."""
        return clone_field_by_field(self, memo)

    def __deepcopy__(self, memo: Memo) -> Any:
        return copied(self, memo)

    def __reduce__(self) -> tuple[Any, ...]:
        return stand_in_for, (type(self),), self.__getstate__()

    def __getstate__(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in fields_of(self)}

    def __setstate__(self, fields: dict[str, Any]) -> None:
        for name, value in fields.items():
            setattr(self, name, value)
        for name in fields_of(self):
            if name not in fields:  # as in another release's pickle
                raise AttributeError(f"the pickle of a {type(self).__name__} lacks its {name}")
        self.derive()


@mypyc_attr(acyclic=True)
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
        _names_by_class[kind] = sorted(map(sys.intern, names - {"__dict__", *kind.DERIVED}))
    return _names_by_class[kind]


def is_vec(value: object) -> bool:
    kind = type(value)
    return kind is VEC_I64 or kind is VEC_I8 or kind is VEC_I16 or kind is VEC_I32 or kind is VEC_U8


def is_table(value: object) -> bool:
    """Rules, scenarios and personalities are dataclasses. They come from files, and no game changes them."""
    return hasattr(value, "__dataclass_fields__")


def copy_of(value: T) -> T:
    twin: T = copied(value, {})
    return twin


def copied(value: Any, memo: Memo) -> Any:
    if value is None or isinstance(value, (int, str, bytes)):
        return value
    if isinstance(value, list):
        return [copied(each, memo) for each in value]
    if isinstance(value, dict):
        return {key: copied(each, memo) for key, each in value.items()}
    if is_vec(value):
        return value[:]
    if isinstance(value, State):
        return value if isinstance(value, Record) else twin_of(value, memo)
    if is_table(value):
        return value
    raise TypeError(f"a game's state cannot hold a {type(value).__name__}")


def twin_of(state: S, memo: Memo) -> S:
    address: Any = id(state)
    twin: Any = memo.get(address)
    if twin is None:
        twin = memo[address] = state.clone(memo)
    return twin  # type: ignore[no-any-return]


def stand_in_for(kind: Any) -> State:
    state: State = kind.stand_in()
    return state


def clone_field_by_field(state: State, memo: Memo) -> State:
    twin = memo[id(state)] = stand_in_for(type(state))  # first, since its fields may lead back to it
    fixed = type(state).FIXED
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
        pieces.append(_widened(value))
    elif is_table(value):
        _spell(getattr(value, "id", None), pieces)  # a row, by its number; the game file has a hash of its own
    else:
        raise TypeError(f"a game's state cannot hold a {type(value).__name__}")


def _widened(values: Any) -> object:
    """So that a checksum does not depend on how wide a plane is."""
    kind: object = type(values)
    if kind is VEC_I8:
        of_8: vec[i8] = values
        return vec[i64]([i64(each) for each in of_8])
    if kind is VEC_I16:
        of_16: vec[i16] = values
        return vec[i64]([i64(each) for each in of_16])
    if kind is VEC_I32:
        of_32: vec[i32] = values
        return vec[i64]([i64(each) for each in of_32])
    return values
