"""An object that lives in a process of its own, and calls of its methods from this one."""

import contextlib
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from multiprocessing.connection import Connection
from typing import Any

from ...agents.bots import BotError
from ...sim.errors import InputError


class WorkerError(RuntimeError):
    """A worker process raised, or died."""


class Remote:
    """Each `send` is to be followed by one `receive`. Meanwhile this process is free, to send to others."""

    def __init__(self, make: Callable[[], Any]) -> None:
        self.pipe, far_end = multiprocessing.Pipe()
        self.process = multiprocessing.Process(target=_serve, args=(far_end, make), daemon=True)
        self.process.start()
        far_end.close()

    @staticmethod
    def request(method: str, *arguments: Any) -> bytes:
        """Not the pipe's own pickling, under which every tensor of a network holds a file descriptor at both ends."""
        return pickle.dumps((method, arguments))

    def send(self, request: bytes) -> None:
        with self._watching():
            self.pipe.send_bytes(request)

    def receive(self) -> Any:
        """What the method returned, or the exception that it raised. Only the death of the process is raised here."""
        with self._watching():
            return self.pipe.recv()  # a dead process's pipe closes, so this cannot hang

    @contextlib.contextmanager
    def _watching(self) -> Iterator[None]:
        try:
            yield
        except (EOFError, ConnectionError):
            self.process.join()
            raise _death(self.process.exitcode or 0) from None

    def close(self) -> None:
        self.process.kill()  # a worker holds nothing that needs saving
        self.process.join()
        self.process.close()
        self.pipe.close()


def results_of(replies: list[Any]) -> list[Any]:
    """Raises the first that is an exception. All are received first, so that none is left in a pipe."""
    for reply in replies:
        if isinstance(reply, Exception):
            raise reply
    return replies


def _serve(pipe: Connection, make: Callable[[], Any]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    if torch := sys.modules.get("torch"):
        torch.set_num_threads(1)  # its thread pool does not survive a fork
    threading.Thread(target=_die_with_the_parent, daemon=True).start()
    served = make()
    with contextlib.suppress(EOFError, ConnectionError):
        while True:
            request = pipe.recv_bytes()
            try:
                method, arguments = pickle.loads(request)
                reply = getattr(served, method)(*arguments)
            except (InputError, BotError) as error:
                reply = error
            except Exception as error:
                reply = _failure(error)
            pipe.send(reply)


def _die_with_the_parent() -> None:
    """Even in the middle of a long reply. A fork holds both ends of its pipe, and would wait for a reader for ever."""
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(0)


def _failure(error: Exception) -> WorkerError:
    """One line for the command to print. The worker's traceback goes along as a note, which Python shows."""
    frame = traceback.extract_tb(error.__traceback__)[-1]
    failure = WorkerError(
        f"a worker process failed: {type(error).__name__}: {error} ({frame.filename}, line {frame.lineno})"
    )
    failure.add_note("".join(traceback.format_exception(error)))
    return failure


def _death(exit_code: int) -> WorkerError:
    if exit_code >= 0:
        return WorkerError(f"a worker process has died, with exit code {exit_code}")
    cause = signal.Signals(-exit_code).name
    hint = ", which the system sends when memory runs out" if cause == "SIGKILL" else ""
    return WorkerError(f"a worker process has died of {cause}{hint}")
