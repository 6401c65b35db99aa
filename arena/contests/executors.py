"""Playing a contest's chunks here, in worker processes, or on a Ray cluster. All give the same rows.

Whatever goes wrong in another process comes back as one error that names its cause.
"""

import collections
import contextlib
import logging
import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import BrokenExecutor, as_completed
from multiprocessing.connection import Connection
from typing import Any

import cloudpickle

from ...agents.user_classes import FAILURES, BotError, cause_of
from ...sim.errors import InputError
from .. import ray_private
from .installation import source_hash
from .plan import Chunk, Contest, Row, play_chunk

Finished = Generator[tuple[Chunk, list[Row]], None, None]

RAY_RETRIES = 10
CHUNKS_TO_A_CPU = 2  # one waits, which keeps the core busy and tells a cluster that can grow to do so
SUSPECTS = "A player that crashes or exits does this, and so does a lack of memory"


def play_here(contest: Contest, chunks: list[Chunk]) -> Finished:
    for chunk in chunks:
        yield chunk, play_chunk(contest, chunk)


def _packed(contest: Contest, sent_along: Sequence[str] = ()) -> bytes:
    """Classes of a script or a notebook go whole, as do those of the modules `sent_along`. Others go by name."""
    already = cloudpickle.list_registry_pickle_by_value()
    modules = [sys.modules[name] for name in set(sent_along) - already if name in sys.modules]
    for module in modules:
        cloudpickle.register_pickle_by_value(module)
    try:
        packed: bytes = cloudpickle.dumps(contest)
        return packed
    except Exception as error:
        raise InputError(
            f"cannot send the players to other processes ({cause_of(error)}): "
            "make that object when a game begins and not before, or play in one process"
        ) from None
    finally:
        for module in modules:
            cloudpickle.unregister_pickle_by_value(module)


@contextlib.contextmanager
def _explained() -> Iterator[None]:
    """In a worker. An error of another type might not even survive the way back."""
    try:
        yield
    except BotError as error:
        raise BotError(str(error)) from error
    except InputError as error:
        raise InputError(str(error)) from error
    except FAILURES as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        raise ChildProcessError(
            f"a worker process failed: {cause_of(error)} ({frame.filename}, line {frame.lineno})"
        ) from error


def _whereabouts(contest: Contest, chunk: Chunk) -> str:
    player, rival = (contest.players[place].name for place in contest.played_pairings[chunk.pairing])
    return f"{player} against {rival} on seeds {chunk.seeds[0]} to {chunk.seeds[-1]}"


_contest: Contest | bytes = b""  # in a worker process; unpacked for its first chunk, where a failure can be told


def _enlist(packed: bytes, lifeline: Connection) -> None:
    global _contest
    _contest = packed
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    threading.Thread(target=_die_with_parent, args=(lifeline,), daemon=True).start()


def _die_with_parent(lifeline: Connection) -> None:
    with contextlib.suppress(EOFError, OSError):
        lifeline.recv()
    os._exit(1)


def _play_in_worker(chunk: Chunk) -> list[Row]:
    global _contest
    with _explained():
        contest: Contest = cloudpickle.loads(_contest) if isinstance(_contest, bytes) else _contest
        _contest = contest
        return play_chunk(contest, chunk)


def play_in_processes(contest: Contest, chunks: list[Chunk], workers: int) -> Finished:
    # Its workers are not forked, which would inherit torch's threads, and do not run the user's script again.
    import loky

    packed = _packed(contest)
    lifeline, held = multiprocessing.Pipe(duplex=False)
    threads = {"OMP_NUM_THREADS": os.environ.get("OMP_NUM_THREADS", "1")}
    pool = loky.ProcessPoolExecutor(
        min(workers, len(chunks)), initializer=_enlist, initargs=(packed, lifeline), env=threads
    )
    try:
        futures = {pool.submit(_play_in_worker, chunk): chunk for chunk in chunks}
        for future in as_completed(futures):
            yield futures[future], future.result()
    except BrokenExecutor as error:
        codes = [line.strip() for line in str(error).splitlines() if "exit codes" in line]
        raise ChildProcessError(". ".join(["a worker process has died", SUSPECTS, *codes])) from error
    finally:
        pool.shutdown(kill_workers=True)
        held.close()
        lifeline.close()


def _play_on_ray(packed: bytes, chunk: Chunk, source: str) -> list[Row]:
    with _explained():
        if source != source_hash():
            raise InputError("a Ray worker has another Hegemon than this one: install the same on every machine")
        return play_chunk(cloudpickle.loads(packed), chunk)


@contextlib.contextmanager
def connected(address: str) -> Iterator[Any]:
    """Gives Ray's module. A connection that the user's program has made already is used, and left open."""
    ray_private.prepare(address)
    try:
        import ray
    except ModuleNotFoundError:
        raise InputError("--ray needs Ray: install Hegemon with the extra [ray]") from None
    if ray.is_initialized():
        yield ray
        return
    try:
        with ray_private.without_dashboard(), contextlib.redirect_stdout(sys.stderr):
            ray.init(address, include_dashboard=False, log_to_driver=False, logging_level=logging.ERROR)
    except (ConnectionError, ValueError) as error:
        raise InputError(f"cannot reach Ray at '{address}': {error}") from None
    try:
        yield ray
    finally:
        ray.shutdown()


def play_on_ray(contest: Contest, chunks: list[Chunk], address: str) -> Finished:
    """A chunk whose worker is lost is played again elsewhere.

    Only a few are sent ahead, so none need be cancelled: Ray aborts this process if one finishes as it is cancelled.
    """
    own = [name for player in contest.players for name in player.modules if not name.startswith("hegemon.")]
    packed = _packed(contest, own)  # other machines do not have the user's modules
    with connected(address) as ray:
        task, shared = ray.remote(max_retries=RAY_RETRIES)(_play_on_ray), ray.put(packed)
        unsent = collections.deque(chunks)
        pending: dict[Any, Chunk] = {}
        try:
            while unsent or pending:
                room = CHUNKS_TO_A_CPU * max(1, ray.cluster_resources().get("CPU", 0))
                while unsent and len(pending) < room:
                    chunk = unsent.popleft()
                    pending[task.remote(shared, chunk, source_hash())] = chunk
                (done,), _ = ray.wait(list(pending))
                chunk = pending.pop(done)
                yield chunk, ray.get(done)
        except ray.exceptions.WorkerCrashedError as error:
            raise ChildProcessError(
                f"Ray's worker died in each of {RAY_RETRIES + 1} tries at {_whereabouts(contest, chunk)}. {SUSPECTS}"
            ) from error
        except ray.exceptions.RayError as error:
            cause = getattr(error, "cause", None) or error
            if isinstance(cause, BotError | InputError | ChildProcessError):
                raise cause from None
            raise ChildProcessError(f"Ray failed: {cause_of(cause).splitlines()[0]}") from error
