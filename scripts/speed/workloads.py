"""Fixed pieces of work to time, each a slice at a time, so that several can take turns on a machine that drifts.

`hegemon bench --beside` also runs this file under another build's Python. So it imports nothing but what the last
release has too, and nothing from beside it.
"""

import itertools
import json
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import gymnasium
import numpy as np

from hegemon.configs.games import load_game
from hegemon.play.match import Match, play_on
from hegemon.play.players import find_player

# Each item is a slice of the work, and says how much that was. A slice that only sets things up gives none.
Work = Iterator[Mapping[str, float]]
Slice = Callable[[], Mapping[str, float]]  # the same with its "seconds" of CPU and its seconds by the "clock"

GAMES = 64


def vector(name: str, games: int, **arguments: Any) -> Any:
    """Of the id that every release has. By its spec, or Gymnasium would say that there is a newer one."""
    return gymnasium.make_vec(gymnasium.spec(f"Hegemon/{name}-v0"), games, **arguments)


def stepping(name: str, steps: int, games: int = GAMES, **arguments: Any) -> Work:
    """So many steps of every game to a slice. The expert acts, so the games are real ones."""
    envs = vector(name, games, **arguments)
    try:
        info = envs.reset(seed=0)[1]
        yield {}
        while True:
            turns = np.zeros(games, np.int64)
            for _ in range(steps):
                info = envs.step(info["expert_action"])[4]
                turns += info["turns_elapsed"]
            yield {"steps": steps * games, "turns": int(turns.sum())}
    finally:
        envs.close()


def balancing(steps: int) -> Work:
    envs = gymnasium.make_vec("CartPole-v1", GAMES, vectorization_mode="sync")
    envs.reset(seed=0)
    pushes = np.random.default_rng(0).integers(2, size=(steps, GAMES))
    yield {}
    while True:
        for push in pushes:
            envs.step(push)
        yield {"steps": steps * GAMES}


def playing(script: str, game: Any, max_turns: int) -> Work:
    """A whole game to a slice, with the script in every seat and the making of the map included."""
    spec, contender = load_game(game, max_turns=max_turns), find_player(script)
    yield {}
    for seed in itertools.count():
        match = Match(spec, seed, [contender] * spec.seats, 0)
        play_on([match])
        yield {"turns": int(match.game.turn)}


def timed(work: Work) -> Slice:
    def next_slice() -> Mapping[str, float]:
        while True:
            seconds, clock = time.process_time(), time.perf_counter()
            if done := next(work):
                return {**done, "seconds": time.process_time() - seconds, "clock": time.perf_counter() - clock}

    return next_slice


def serve() -> None:
    """The first line of input names a function of this file and its arguments. Each of the others asks for a slice."""
    name, *arguments = json.loads(sys.stdin.readline())
    next_slice = timed(globals()[name](*arguments))
    for _ in sys.stdin:
        print(json.dumps(next_slice()), flush=True)


if __name__ == "__main__":
    serve()
