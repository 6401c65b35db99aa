"""The one way to run work side by side on a machine: environments, training, contests and tuning all use `Pool`.

loky starts its processes. They are not forked, which would inherit torch's threads, and they do not run the user's
script again. Calls go through plain pipes, because the threads and queues of loky's own executor cost a small
batch of games about half of its speed (`benchmarks/round_trip.py`).
"""

import contextlib
import functools
import io
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Iterable, Iterator, Sequence
from multiprocessing.connection import Connection, wait
from multiprocessing.reduction import ForkingPickler
from types import FunctionType
from typing import Any

import cloudpickle
from loky.backend import get_context
from loky.backend.utils import kill_process_tree

from ...agents.user_classes import FAILURES, BotError, cause_of
from ...sim.errors import InputError

SUSPECTS = "A player that crashes or exits does this, and so does a lack of memory"


class WorkerError(RuntimeError):
    """A worker process raised, or died."""


class Pool:
    """Each of `makers` makes an object in a process of its own, or with `first_here` the first in this one."""

    def __init__(self, makers: Sequence[Callable[[], Any]], first_here: bool = False) -> None:
        self.size = len(makers)
        self.here = [makers[0]()] if first_here else []
        self.workers = [Worker(make) for make in makers[len(self.here) :]]
        self.is_ready = True

    def ask_each(self, method: str, arguments: Sequence[tuple[Any, ...]]) -> list[Any]:
        """Calls a method of every object at once, each with its own arguments."""
        if not self.is_ready:
            raise RuntimeError("the workers are closed, or were interrupted in mid-step")
        requests = [_request(method, given) for given in arguments[len(self.here) :]]
        self.is_ready = False
        try:
            for worker, request in zip(self.workers, requests, strict=True):
                worker.send(request)
            replies = [getattr(served, method)(*arguments[0]) for served in self.here]
            replies += [worker.receive() for worker in self.workers]  # all of them, so that none is left in a pipe
        except WorkerError:
            self.close()
            raise
        self.is_ready = True
        return [unless_failed(reply) for reply in replies]

    def ask(self, method: str, *arguments: Any) -> list[Any]:
        return self.ask_each(method, [arguments] * self.size)

    def share_out(self, tasks: Iterable[Any]) -> Iterator[tuple[Any, Any]]:
        """Where the objects are functions: gives each task to a free one, and yields it with its result."""
        unsent, free = iter(tasks), list(self.workers)
        busy: dict[Any, tuple[Worker, Any]] = {}
        while True:
            for worker, task in zip(free, unsent, strict=False):
                worker.send(_request("__call__", (task,)))
                busy[worker.pipe] = worker, task
            if not busy:
                return
            worker, task = busy.pop(wait(busy)[0])
            free = [worker]
            yield task, unless_failed(worker.receive())

    def close(self) -> None:
        self.is_ready = False
        while self.workers:
            self.workers.pop().close()


class Worker:
    def __init__(self, make: Callable[[], Any]) -> None:
        self.pipe, far_end = multiprocessing.Pipe()
        lifeline, self.held = multiprocessing.Pipe(duplex=False)
        # Without a safe path, a file of the user's such as `random.py` would hide the library's as Python starts.
        variables = {"OMP_NUM_THREADS": os.environ.get("OMP_NUM_THREADS", "1"), "PYTHONSAFEPATH": "1"}
        self.process = get_context("loky").Process(
            target=_serve, args=(far_end, lifeline, _PackedAtStart(make)), daemon=True, env=variables
        )
        with far_end, lifeline:
            self.process.start()

    def send(self, request: bytes) -> None:
        with contextlib.suppress(ConnectionError):  # `receive` tells of a death
            self.pipe.send_bytes(request)

    def receive(self) -> Any:
        """What the method returned, or the exception that it raised. Only the death of the process is raised here."""
        try:
            return self.pipe.recv()  # a dead process's pipe closes, so this cannot hang
        except (EOFError, ConnectionError):
            self.process.join()
            code = self.process.exitcode
            how = f"of {signal.Signals(-code).name}" if code < 0 else f"with exit code {code}"
            raise WorkerError(f"a worker process has died {how}. {SUSPECTS}") from None

    def close(self) -> None:
        if self.process.is_alive():
            kill_process_tree(self.process)  # a worker holds nothing that needs saving
        self.pipe.close()
        self.held.close()


class SharedBytes:
    """Memory that the makers of a `Pool` may hold. Every process then reads and writes the same."""

    def __init__(self, size: int) -> None:
        self.buffer = multiprocessing.RawArray("B", size)

    def __getstate__(self) -> bytes:
        return bytes(ForkingPickler.dumps(self.buffer))

    def __setstate__(self, state: bytes) -> None:
        self.buffer = pickle.loads(state)


class _PackedAtStart:
    """Arrives as the bytes of `packed`. Shared memory can be pickled only while a process is being started."""

    def __init__(self, contents: Any) -> None:
        self.contents = contents

    def __reduce__(self) -> tuple[Any, ...]:
        return bytes, (packed(self.contents),)


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, obj: Any) -> Any:
        try:
            return super().reducer_override(obj)
        except NameError:
            if not isinstance(obj, FunctionType):
                raise
            obj.__annotations__ = {}  # Python 3.14 evaluated them just now, and one names what only a type checker has
            return super().reducer_override(obj)


def packed(contents: Any) -> bytes:
    """Classes and functions of a script or a notebook go whole. Those of a module go by name."""
    try:
        _Pickler(file := io.BytesIO()).dump(contents)
        return file.getvalue()
    except Exception as error:
        raise InputError(
            f"cannot send a player or a function to other processes ({cause_of(error)}): "
            "make that object when it is first used and not before, or play in one process"
        ) from None


def _request(method: str, arguments: tuple[Any, ...]) -> bytes:
    """With the search path, which a notebook may have added to since the worker began."""
    return pickle.dumps((sys.path, method, packed(arguments)))


def reply_of(call: Callable[[], Any]) -> Any:
    """In a worker: the result, or an error that survives the way back and names its cause in one line."""
    try:
        return call()
    except FAILURES as error:
        failure: Exception
        if isinstance(error, BotError | InputError):
            failure = (BotError if isinstance(error, BotError) else InputError)(str(error))
        else:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            failure = WorkerError(f"a worker process failed: {cause_of(error)} ({frame.filename}, line {frame.lineno})")
        failure.add_note("".join(traceback.format_exception(error)))
        return failure


def unless_failed(reply: Any) -> Any:
    if isinstance(reply, Exception):
        raise reply
    return reply


def _serve(pipe: Connection, lifeline: Connection, maker: bytes) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    threading.Thread(target=_die_with_parent, args=(lifeline,), daemon=True).start()
    multiprocessing.current_process().daemon = False  # so that a player may start processes
    del os.environ["PYTHONSAFEPATH"]
    served = functools.cache(lambda: pickle.loads(maker)())  # made for the first call, whose reply can tell a failure

    def answer(request: bytes) -> Any:
        sys.path[:], method, arguments = pickle.loads(request)
        return getattr(served(), method)(*pickle.loads(arguments))

    with contextlib.suppress(EOFError, ConnectionError):
        while True:
            pipe.send_bytes(pickle.dumps(reply_of(functools.partial(answer, pipe.recv_bytes()))))


def _die_with_parent(lifeline: Connection) -> None:
    """Even in the middle of a long call. Nothing is ever sent, and the parent's end closes when it dies."""
    with contextlib.suppress(EOFError, OSError):
        lifeline.recv()
    os._exit(1)
