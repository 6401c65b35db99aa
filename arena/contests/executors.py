"""Doing tasks here, in worker processes, or on a Ray cluster. All give the same results.

Whatever goes wrong in another process comes back as one error that names its cause.
"""

import contextlib
import itertools
import logging
import pickle
import sys
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from functools import partial
from typing import Any

import cloudpickle

from ...agents.user_classes import cause_of
from ...envs.core.processes import SUSPECTS, Pool, WorkerError, packed, reply_of, unless_failed
from ...play.players import Contender
from ...sim.errors import InputError
from .. import ray_private
from .installation import source_hash
from .plan import Chunk, Contest, Row, play_chunk

Executor = Callable[[Iterable[Any]], Iterator[tuple[Any, Any]]]  # yields each task with its result, as it finishes
Lot = tuple[int, Chunk]  # a contest, by its place among those that are played together, and a chunk of it

RAY_RETRIES = 10
TASKS_TO_A_CPU = 2  # one waits, which keeps the core busy and tells a cluster that can grow to do so


def play(
    contests: Sequence[Contest], lots: list[Lot], workers: int, ray: str | None
) -> Generator[tuple[Lot, list[Row]], None, None]:
    if lots:
        work, describe = partial(_play_lot, contests), partial(_whereabouts, contests)
        players = [player for contest in contests for player in (*contest.players, *contest.allies)]
        with executor(work, players, min(workers, len(lots)), ray, describe) as run:
            yield from run(lots)


def _play_lot(contests: Sequence[Contest], lot: Lot) -> list[Row]:
    place, chunk = lot
    return play_chunk(contests[place], chunk)


def _whereabouts(contests: Sequence[Contest], lot: Lot) -> str:
    contest, chunk = contests[lot[0]], lot[1]
    player, rival = (contest.players[place].name for place in contest.played_pairings[chunk.pairing])
    return f"{player} against {rival} on seeds {chunk.seeds[0]} to {chunk.seeds[-1]}"


@contextlib.contextmanager
def executor(
    work: Callable[[Any], Any],
    players: Sequence[Contender],
    workers: int,
    address: str | None,
    describe: Callable[[Any], str] = str,
) -> Iterator[Executor]:
    """It calls `work` on each task. `players` are those that `work` holds, and `address` is Ray's."""
    if address is not None:
        whole = _with_modules(work, players)
        with connected(address) as ray:
            yield partial(_share_out_on_ray, ray, ray.put(whole), describe)
    elif workers > 1:
        with contextlib.closing(Pool([lambda: work] * workers)) as pool:
            yield pool.share_out
    else:
        yield lambda tasks: ((task, work(task)) for task in tasks)


def _with_modules(work: Callable[[Any], Any], players: Sequence[Contender]) -> bytes:
    """Other machines do not have the user's modules."""
    own = {name for player in players for name in player.modules if not name.startswith("hegemon.")}
    with contextlib.ExitStack() as registered:
        for name in (own - cloudpickle.list_registry_pickle_by_value()) & sys.modules.keys():
            cloudpickle.register_pickle_by_value(sys.modules[name])
            registered.callback(cloudpickle.unregister_pickle_by_value, sys.modules[name])
        return packed(work)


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


def _work_on_ray(work: bytes, task: Any, source: str) -> Any:
    if source != source_hash():
        return InputError("a Ray worker has another Hegemon than this one: install the same on every machine")
    return reply_of(lambda: pickle.loads(work)(task))


def _share_out_on_ray(
    ray: Any, work: Any, describe: Callable[[Any], str], tasks: Iterable[Any]
) -> Iterator[tuple[Any, Any]]:
    """A task whose worker is lost is done again elsewhere.

    Only a few are sent ahead, so none need be cancelled: Ray aborts this process if one finishes as it is cancelled.
    """
    remote = ray.remote(max_retries=RAY_RETRIES)(_work_on_ray).remote
    unsent = iter(tasks)
    pending: dict[Any, Any] = {}
    try:
        while True:
            room = TASKS_TO_A_CPU * max(1, int(ray.cluster_resources().get("CPU", 0)))
            for task in itertools.islice(unsent, max(0, room - len(pending))):
                pending[remote(work, task, source_hash())] = task
            if not pending:
                return
            (done,), _ = ray.wait(list(pending))
            task = pending.pop(done)
            yield task, unless_failed(ray.get(done))
    except ray.exceptions.WorkerCrashedError as error:
        raise WorkerError(
            f"Ray's worker died in each of {RAY_RETRIES + 1} tries at {describe(task)}. {SUSPECTS}"
        ) from error
    except ray.exceptions.RayError as error:
        raise WorkerError(f"Ray failed: {cause_of(getattr(error, 'cause', None) or error).splitlines()[0]}") from error
