"""Actors at work together: the first in this process, and each of the others in one of its own."""

from collections.abc import Callable, Sequence
from typing import Any

from ...envs.core.processes import Remote, results_of
from .actor import Actor


class ActorPool:
    def __init__(self, makers: Sequence[Callable[[], Actor]]) -> None:
        self.size = len(makers)
        self.first = makers[0]()
        self.others = [Remote(make) for make in makers[1:]]

    def ask_each(self, method: str, arguments: Sequence[tuple[Any, ...]]) -> list[Any]:
        for remote, given in zip(self.others, arguments[1:], strict=True):
            remote.send(Remote.request(method, *given))
        first = getattr(self.first, method)(*arguments[0])
        return [first, *results_of([remote.receive() for remote in self.others])]

    def ask(self, method: str, *arguments: Any) -> list[Any]:
        return self.ask_each(method, [arguments] * self.size)

    def close(self) -> None:
        for remote in self.others:
            remote.close()
