"""Why `Pool` talks through plain pipes: steps a second with two workers, beside the same on loky's executors.

Run it on an idle machine: python benchmarks/round_trip.py
"""

import pickle
import statistics
import time
from unittest import mock

import gymnasium as gym
import loky

from hegemon.envs.core import processes, workers

ROUNDS = 7
SECONDS = 0.25


def enlist(maker):
    processes.served = pickle.loads(maker)()


def call(method, arguments):
    return getattr(processes.served, method)(*arguments)


class ExecutorPool:
    """An executor of one process for each share of the games, since those must stay where they are."""

    def __init__(self, makers):
        self.executors = [
            loky.ProcessPoolExecutor(1, initializer=enlist, initargs=(processes._PackedAtStart(make),))
            for make in makers
        ]

    def ask_each(self, method, arguments):
        futures = [each.submit(call, method, given) for each, given in zip(self.executors, arguments, strict=True)]
        return [future.result() for future in futures]

    def close(self):
        for each in self.executors:
            each.shutdown(kill_workers=True)


def rates(pool, games):
    with mock.patch.object(workers, "Pool", pool):
        envs = gym.make_vec("Hegemon/Orders-v0", games, workers=2, game="siege")
    try:
        info = envs.reset(seed=0)[1]
        while True:
            steps, started = 0, time.perf_counter()
            while (seconds := time.perf_counter() - started) < SECONDS:
                info = envs.step(info["expert_action"])[4]
                steps += games
            yield steps / seconds
    finally:
        envs.close()


if __name__ == "__main__":
    for games in (16, 128, 512):
        ways = rates(processes.Pool, games), rates(ExecutorPool, games)
        by_turns = [[next(way) for way in ways] for _ in range(ROUNDS)]
        pipes, executors = map(statistics.median, zip(*by_turns, strict=True))
        print(f"{games} games: {pipes:,.0f} steps a second on pipes, {executors:,.0f} on executors")
        for way in ways:
            way.close()
