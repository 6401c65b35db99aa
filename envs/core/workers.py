"""A batch spread over processes. Observations come back through shared memory, and the rest through pipes."""

import contextlib
import itertools
import multiprocessing
import pickle
import signal
import sys
import traceback
from collections.abc import Mapping, Sequence
from multiprocessing.connection import Connection, wait
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode
from numpy.typing import NDArray

from ...play.bots import BotError
from ...play.match import Sight
from ...sim.errors import InputError
from ..encoders.seating import EXPERT
from .batch import Batch, Frame
from .infos import DEAL_KEYS
from .settings import Opponents, Settings


class WorkerError(RuntimeError):
    """A worker process raised, or died."""


class SharedFrame:
    """A `Frame`'s arrays over one block of shared memory."""

    def __init__(self, settings: Settings, size: int) -> None:
        layout = settings.layout
        self.row = np.dtype(
            [
                ("observations", np.uint8, layout.size),
                ("masks", np.int8, layout.mask_size),
                ("numbers", np.int64, EXPERT + len(layout.choices)),
                ("deals", np.int64, len(DEAL_KEYS)),
                ("rewards", np.float64),
            ],
            align=True,
        )
        self.memory = multiprocessing.RawArray("B", size * self.row.itemsize)

    def rows(self) -> NDArray[np.void]:
        return np.frombuffer(self.memory, self.row)


def _serve(pipe: Connection, settings: Settings, autoreset: AutoresetMode, shared: SharedFrame, slots: slice) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    if torch := sys.modules.get("torch"):
        torch.set_num_threads(1)  # its thread pool does not survive a fork
    rows = shared.rows()[slots]
    batch = Batch(settings, len(rows), autoreset)
    parent = multiprocessing.parent_process()
    assert parent is not None
    with contextlib.suppress(EOFError, ConnectionError):
        while wait([pipe, parent.sentinel]) == [pipe]:
            request = pipe.recv_bytes()
            try:
                method, arguments = pickle.loads(request)
                reply = getattr(batch, method)(*arguments)
            except (InputError, BotError) as error:
                reply = error
            except Exception as error:
                reply = _failure(error)
            if isinstance(reply, Frame):
                rows["observations"], rows["masks"] = reply.sight.observations, reply.sight.masks
                rows["numbers"], rows["deals"], rows["rewards"] = reply.sight.numbers, reply.deals, reply.rewards
                reply = reply.endings
            pipe.send(reply)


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


class Workers:
    """Stands in for a `Batch`, and gives the same games whatever the number of processes."""

    def __init__(self, settings: Settings, size: int, autoreset: AutoresetMode, workers: int) -> None:
        self.shared = SharedFrame(settings, size)
        edges = [size * worker // workers for worker in range(workers + 1)]
        self.shares = [slice(first, last) for first, last in itertools.pairwise(edges)]
        self.pipes: list[Connection] = []
        self.processes: list[multiprocessing.Process] = []
        self.awaiting_replies = False
        for share in self.shares:
            pipe, far_end = multiprocessing.Pipe()
            process = multiprocessing.Process(
                target=_serve, args=(far_end, settings, autoreset, self.shared, share), daemon=True
            )
            process.start()
            far_end.close()
            self.pipes.append(pipe)
            self.processes.append(process)

    def _call(self, method: str, arguments: Sequence[tuple[Any, ...]]) -> list[Any]:
        if not self.pipes or self.awaiting_replies:
            raise RuntimeError("the environment is closed, or was interrupted in mid-step")
        # Not the pipe's own pickling, under which every tensor of a network holds a file descriptor at both ends.
        requests = [pickle.dumps((method, given)) for given in arguments]
        self.awaiting_replies = True
        replies = []
        try:
            for worker, request in enumerate(requests):
                self.pipes[worker].send_bytes(request)
            for worker in range(len(requests)):
                replies.append(self.pipes[worker].recv())  # a dead worker's pipe closes, so this cannot hang
        except (EOFError, ConnectionError):
            self.processes[worker].join()
            death = _death(self.processes[worker].exitcode or 0)
            self.close()
            raise death from None
        self.awaiting_replies = False
        for reply in replies:
            if isinstance(reply, Exception):
                raise reply
        return replies

    def _frame(self, replies: list[Any]) -> Frame:
        rows = self.shared.rows()
        endings = {
            share.start + slot: ending
            for share, reply in zip(self.shares, replies, strict=True)
            for slot, ending in reply.items()
        }
        sight = Sight(rows["observations"], rows["masks"].copy(), rows["numbers"])
        return Frame(sight, rows["deals"], rows["rewards"].copy(), endings)

    def reset(
        self, seeds: Sequence[int | None], options: Sequence[Mapping[str, Any] | None], chosen: Sequence[bool]
    ) -> Frame:
        return self._frame(
            self._call("reset", [(seeds[share], options[share], chosen[share]) for share in self.shares])
        )

    def step(self, actions: NDArray[np.int64]) -> Frame:
        return self._frame(self._call("step", [(actions[share],) for share in self.shares]))

    def _tell_all(self, method: str, *arguments: Any) -> list[Any]:
        return self._call(method, [arguments] * len(self.shares))

    def set_opponent(self, opponent: Opponents) -> None:
        self._tell_all("set_opponent", opponent)

    def set_difficulty(self, difficulty: int) -> None:
        self._tell_all("set_difficulty", difficulty)

    def states(self) -> list[bytes]:
        return list(itertools.chain(*self._tell_all("states")))

    def render(self, mode: str) -> list[Any]:
        return list(itertools.chain(*self._tell_all("render", mode)))

    def close(self) -> None:
        for process in self.processes:
            process.kill()  # a worker holds nothing that needs saving
            process.join()
            process.close()
        for pipe in self.pipes:
            pipe.close()
        self.processes, self.pipes = [], []

    def __getstate__(self) -> None:
        raise TypeError("an environment with worker processes cannot be copied or pickled: use workers=1")
