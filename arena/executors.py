"""Playing a contest's chunks here, in worker processes, or on a Ray cluster. All give the same rows."""

import contextlib
import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Generator
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from unittest import mock

from ..play.bots import BotError, BotPolicy
from ..sim.checksum import RULES_VERSION
from ..sim.errors import InputError
from .contest import Chunk, Contest, Row, play_chunk

Finished = Generator[tuple[Chunk, list[Row]], None, None]

RAY_RETRIES = 10
# Ray reports its usage to its makers unless told not to.
RAY_SETTINGS = {"RAY_USAGE_STATS_ENABLED": "0", "RAY_ACCEL_ENV_VAR_OVERRIDE_ON_ZERO": "0"}


def play_here(contest: Contest, chunks: list[Chunk]) -> Finished:
    for chunk in chunks:
        yield chunk, play_chunk(contest, chunk)


_contest: Contest | None = None  # in a worker process


def _enlist(contest: Contest) -> None:
    global _contest
    _contest = contest
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)


def _play_in_worker(chunk: Chunk) -> list[Row]:
    assert _contest is not None
    return play_chunk(_contest, chunk)


def play_in_processes(contest: Contest, chunks: list[Chunk], workers: int) -> Finished:
    others = set(multiprocessing.active_children())
    # Spawned, because a fork would inherit the progress bar's thread and torch's.
    pool = ProcessPoolExecutor(min(workers, len(chunks)), multiprocessing.get_context("spawn"), _enlist, (contest,))
    try:
        futures = {pool.submit(_play_in_worker, chunk): chunk for chunk in chunks}
        for future in as_completed(futures):
            yield futures[future], future.result()
    except BrokenProcessPool:
        raise ChildProcessError("a worker process has died") from None
    finally:
        for process in set(multiprocessing.active_children()) - others:
            process.kill()
        pool.shutdown(cancel_futures=True)


def _play_on_ray(contest: Contest, chunk: Chunk, rules_version: int) -> list[Row]:
    from ..sim import checksum  # the worker's own

    if rules_version != checksum.RULES_VERSION:
        raise InputError(f"a Ray worker has version {checksum.RULES_VERSION} of the rules, not {rules_version}")
    return play_chunk(contest, chunk)


def play_on_ray(contest: Contest, chunks: list[Chunk], address: str) -> Finished:
    """A chunk whose worker is lost is played again elsewhere."""
    os.environ.update(RAY_SETTINGS)
    if address == "local":
        os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"  # loopback only, with no probe for an outward address
    try:
        import ray
    except ModuleNotFoundError:
        raise InputError("--ray needs Ray: install Hegemon with the extra [ray]") from None
    for player in contest.players:
        if isinstance(player.policy, BotPolicy):  # other machines do not have the user's module
            ray.cloudpickle.register_pickle_by_value(sys.modules[player.policy.bot.__module__])  # type: ignore[no-untyped-call]
    try:
        # The dashboard's process asks cloud metadata addresses where it is, and no setting stops that.
        with mock.patch("ray._private.node.Node.start_api_server"), contextlib.redirect_stdout(sys.stderr):
            ray.init(address, include_dashboard=False, log_to_driver=False, logging_level=logging.ERROR)
    except (ConnectionError, ValueError) as error:
        raise InputError(f"cannot reach Ray at '{address}': {error}") from None
    try:
        task, shared = ray.remote(max_retries=RAY_RETRIES)(_play_on_ray), ray.put(contest)
        pending = {task.remote(shared, chunk, RULES_VERSION): chunk for chunk in chunks}
        while pending:
            (done,), _ = ray.wait(list(pending))
            yield pending.pop(done), ray.get(done)
    except ray.exceptions.RayTaskError as error:
        if isinstance(error.cause, BotError | InputError):
            raise error.cause from None
        raise
    finally:
        ray.shutdown()
