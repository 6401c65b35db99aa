"""Actors at work together: the first in this process, and each of the others in one of its own."""

import contextlib
import multiprocessing
import pickle
import signal
from collections.abc import Callable, Iterator, Sequence
from multiprocessing.connection import Connection, wait
from typing import Any

import torch

from ..envs.core.workers import _death, _failure
from ..play.bots import BotError
from ..sim.errors import InputError
from .actor import Actor


def _serve(pipe: Connection, make: Callable[[], Actor]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    torch.set_num_threads(1)
    actor, parent = make(), multiprocessing.parent_process()
    assert parent is not None
    with contextlib.suppress(EOFError, ConnectionError):
        while wait([pipe, parent.sentinel]) == [pipe]:
            request = pipe.recv_bytes()
            try:
                method, arguments = pickle.loads(request)
                reply = getattr(actor, method)(*arguments)
            except (InputError, BotError) as error:
                reply = error
            except Exception as error:
                reply = _failure(error)
            pipe.send(reply)


@contextlib.contextmanager
def _watching(process: multiprocessing.Process) -> Iterator[None]:
    try:
        yield
    except (EOFError, ConnectionError):
        process.join()
        raise _death(process.exitcode or 0) from None


class Crew:
    def __init__(self, makers: Sequence[Callable[[], Actor]]) -> None:
        self.size = len(makers)
        self.others: list[tuple[Connection, multiprocessing.Process]] = []
        for make in makers[1:]:
            pipe, far_end = multiprocessing.Pipe()
            process = multiprocessing.Process(target=_serve, args=(far_end, make), daemon=True)
            process.start()
            far_end.close()
            self.others.append((pipe, process))
        self.first = makers[0]()

    def ask_each(self, method: str, arguments: Sequence[tuple[Any, ...]]) -> list[Any]:
        for (pipe, process), given in zip(self.others, arguments[1:], strict=True):
            with _watching(process):
                pipe.send_bytes(pickle.dumps((method, given)))
        replies = [getattr(self.first, method)(*arguments[0])]
        for pipe, process in self.others:
            with _watching(process):
                replies.append(pipe.recv())
        for reply in replies:
            if isinstance(reply, Exception):
                raise reply
        return replies

    def ask(self, method: str, *arguments: Any) -> list[Any]:
        return self.ask_each(method, [arguments] * self.size)

    def close(self) -> None:
        for pipe, process in self.others:
            process.kill()
            process.join()
            process.close()
            pipe.close()
