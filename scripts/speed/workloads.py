"""Fixed pieces of work to time, each a slice at a time, so that several can take turns on a machine that drifts.

`hegemon bench --beside` also runs this file under another build's Python. So it imports only what has long been
there, and nothing from beside it. A build that lacks a game or an id is left out of that figure.
"""

import itertools
import json
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np

from hegemon.configs.games import load_game
from hegemon.play.match import Match, play_on
from hegemon.play.players import find_player
from hegemon.sim.errors import InputError
from hegemon.sim.fields import copy_of

# Each item is a slice of the work, and says how much that was. A slice that only sets things up gives none.
Work = Iterator[Mapping[str, float]]
Slice = Callable[[], Mapping[str, float]]  # the same with its "seconds" of CPU and its seconds by the "clock"

GAMES = 64
COPIES = 8  # further ones of a position, as a search makes several
TEN_WORLDS = {
    "map": {"width": 253, "height": 158, "layout": "continents", "land": 32, "wrap": True},
    "players": 7,
    "max_turns": 2000,
    "huts": True,
    "barbarians": True,
    "nomads": 12,
}


def vector(name: str, games: int, **arguments: Any) -> Any:
    """`name` is such as "Command-v0". By its spec, or Gymnasium would say that there is a newer one."""
    return gymnasium.make_vec(gymnasium.spec(f"Hegemon/{name}"), games, **arguments)


def stepping(name: str, steps: int, games: int = GAMES, **arguments: Any) -> Work:
    """So many steps of every game to a slice. Actions are drawn from the mask, but Strategy's are the expert's."""
    envs = vector(name, games, **arguments)
    try:
        info = envs.reset(seed=list(range(games)))[1]
        chance = np.random.default_rng(0)
        while True:
            draws = chance.random((steps, *info["action_mask"].shape), np.float32)
            yield {}
            turns = np.zeros(games, np.int64)
            for draw in draws:
                has_parts = info["expert_action"].ndim > 1
                info = envs.step(info["expert_action"] if has_parts else (draw * info["action_mask"]).argmax(1))[4]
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


def playing(script: str, game: Any, max_turns: int | None = None) -> Work:
    """A whole game to a slice, with the script in every seat and the making of the map included."""
    matches = _matches(script, game, max_turns)
    yield {}
    for match in matches:
        play_on([match])
        yield {"games": 1, "turns": int(match.game.turn)}


def _matches(script: str, game: Any, max_turns: int | None = None) -> Iterator[Match]:
    spec, contender = load_game(game, max_turns=max_turns), find_player(script)
    return (Match(spec, seed, [contender] * spec.seats, 0) for seed in itertools.count())


def forking(script: str, game: Any) -> Work:
    """The CPU of a first copy at turn 100, of each further one, and of each of the next ten turns."""
    for match in _matches(script, game):
        play_on([match], 100)
        if not match.game.is_over():
            first = _seconds_of(copy_of, match.game)
            further = sum(_seconds_of(copy_of, match.game) for _ in range(COPIES)) / COPIES
            turn = _seconds_of(play_on, [match], 110) / max(1, int(match.game.turn) - 100)
            yield {"positions": 1, "first": first, "further": further, "turn": turn}


def _seconds_of(function: Callable[..., object], *arguments: Any) -> float:
    before = time.process_time()
    function(*arguments)
    return time.process_time() - before


def lasting(script: str, turns: int) -> Work:
    """One game on ten times the area of `world`, so many turns to a slice. Its pieces are its units and cities."""
    match = next(_matches(script, TEN_WORLDS))
    game = match.game
    yield {}
    while True:
        first, pieces = int(game.turn), sum(len(player.units) + len(player.cities) for player in game.players)
        play_on([match], first + turns)
        pieces += sum(len(player.units) + len(player.cities) for player in game.players)
        yield {"turns": int(game.turn) - first, "pieces": pieces / 2}


def holding(games: int) -> Work:
    """How far a fresh process's peak rises as it plays so many duels for 150 turns, observations included."""

    def peak_with(count: int, turns: int) -> float:
        envs = vector("Strategy-v0", count)
        info = envs.reset(seed=list(range(count)))[1]
        for _ in range(turns):
            info = envs.step(info["expert_action"])[4]
        peak = next(line for line in Path("/proc/self/status").read_text().splitlines() if line.startswith("VmHWM"))
        return int(peak.split()[1]) / 1024

    bare = peak_with(1, 1)
    yield {"runs": 1, "megabytes": peak_with(games, 150) - bare}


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
        try:
            print(json.dumps(next_slice()), flush=True)
        except (InputError, gymnasium.error.UnregisteredEnv) as lack:
            print(f"{sys.executable} is left out of a figure: {lack}", file=sys.stderr)
            next_slice = dict
            print("{}", flush=True)


if __name__ == "__main__":
    serve()
