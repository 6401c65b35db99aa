"""One thread at a time in a seat's game, so that what is saved or copied is never half-way through an order."""

import functools
import inspect
import threading
from collections.abc import Callable
from typing import Any, TypeVar

T = TypeVar("T")


class Lock:
    """A copy of a game gets a lock of its own."""

    def __init__(self) -> None:
        self._lock = threading.RLock()

    def __enter__(self) -> None:
        self._lock.acquire()

    def __exit__(self, *_: object) -> None:
        self._lock.release()

    def __reduce__(self) -> tuple[Any, ...]:
        return Lock, ()


def one_thread_at_a_time(kind: type[T]) -> type[T]:
    """Each public method and property holds its host's lock. Even a look may update the staff's notes."""
    for name, member in vars(kind).items():
        if isinstance(member, property) and member.fget:
            setattr(kind, name, property(_locked(member.fget)))
        elif inspect.isfunction(member) and not name.startswith("_"):
            setattr(kind, name, _locked(member))
    return kind


def _locked(method: Callable[..., T]) -> Callable[..., T]:
    @functools.wraps(method)
    def locked(seat: Any, /, *arguments: Any, **keywords: Any) -> T:
        with seat._host.lock:
            return method(seat, *arguments, **keywords)

    return locked
