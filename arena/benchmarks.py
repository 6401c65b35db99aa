"""Speed and memory. Rates are per CPU-second of this process, unless the name says otherwise."""

import itertools
import math
import multiprocessing
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np

from ..configs.games import GameSpec, load_game
from ..configs.recipes import load_recipe
from ..play.layout import EMPIRE_ID, ORDERS_ID, STRATEGY_ID
from ..play.match import Match, play_on
from ..play.players import find_player
from ..sim.fields import copy_of
from ..sim.map.passability import words_for
from ..sim.map.regions import Regions

Figures = Iterator[tuple[str, float]]

GAMES = 64
WORLD_TURNS = 200
FREECIV_OPTIONS = ("--ruleset", "civ1", "--bind", "127.0.0.1", "--Announce", "none", "--exit-on-end")
FREECIV_SETTINGS = (
    "topology WRAPX", "mapsize XYSIZE", "xsize 80", "ysize 50", "minplayers 0", "aifill 7", "gameseed 1", "mapseed 1",
    "timeout -1", "autosaves GAMEOVER",
)  # fmt: skip


def run_benchmarks(seconds: float, freeciv: bool) -> Figures:
    world = _turns_per_second(load_game("world", max_turns=WORLD_TURNS), seconds)
    yield "world_turns", world
    if freeciv and (baseline := _freeciv_turns_per_second(WORLD_TURNS)):
        yield "freeciv_turns", baseline
        yield "world_over_freeciv", world / baseline
    for spec in (load_game("duel"), load_game("world", max_turns=WORLD_TURNS)):
        yield f"marshal_turn_cost_over_classic_on_{spec.name}", _cost_over_classic("marshal", spec, 2 * seconds)

    cartpole = _steps_per_second(gymnasium.make_vec("CartPole-v1", GAMES, vectorization_mode="sync"), seconds)
    yield "cartpole_steps", cartpole
    for name, env_id in (("strategy", STRATEGY_ID), ("orders", ORDERS_ID), ("empire", EMPIRE_ID)):
        steps = _steps_per_second(gymnasium.make_vec(env_id, GAMES), seconds)
        yield f"{name}_steps", steps
        yield f"{name}_over_cartpole", steps / cartpole
    turns = math.ceil(20 * seconds)
    yield "two_workers_over_one_by_the_clock", _clock_seconds(1, turns) / _clock_seconds(2, turns)

    yield "duel_copy_in_turns", _copy_in_turns(seconds)
    if sys.platform == "linux":
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            yield "megabytes_for_1024_duels", pool.apply(_megabytes_for_duels)
    larger = load_game({"base": "world", "map": {"width": 253, "height": 158}}, max_turns=WORLD_TURNS)
    yield "turn_cost_on_ten_times_the_area", world / _turns_per_second(larger, seconds)
    for side in (128, 256, 512):
        yield f"analysis_milliseconds_{side}", _analysis_milliseconds(side, seconds / 3)
    for name, recipe in (("strategy", "strategy-duel"), ("orders", "ppo-orders"), ("empire", "ppo-empire")):
        yield f"{name}_environment_share_of_training", _environment_share(recipe, seconds)


def _rate(work: Callable[[], float], seconds: float) -> float:
    started, done = time.process_time(), work()
    while time.process_time() - started < seconds:
        done += work()
    return done / (time.process_time() - started)


def _match(spec: GameSpec, seed: int, script: str = "classic") -> Match:
    return Match(spec, seed, [find_player(script)] * spec.seats, 0)


def _turns_per_second(spec: GameSpec, seconds: float) -> float:
    seeds = itertools.count()

    def play() -> float:
        match = _match(spec, next(seeds))
        play_on([match])
        return int(match.game.turn)

    return _rate(play, seconds)


def _cost_over_classic(script: str, spec: GameSpec, seconds: float) -> float:
    """Of a turn, in whole games of each against itself. They take turns, since a machine's speed drifts."""
    spent, turns = {script: 0.0, "classic": 0.0}, {script: 0, "classic": 0}
    for seed in itertools.count():
        for name in spent:
            started = time.process_time()
            match = _match(spec, seed, name)
            play_on([match])
            spent[name] += time.process_time() - started
            turns[name] += match.game.turn
        if sum(spent.values()) > seconds:
            break
    return spent[script] / turns[script] / (spent["classic"] / turns["classic"])


def _steps_per_second(envs: gymnasium.vector.VectorEnv[Any, Any, Any], seconds: float) -> float:
    """The expert acts, so the games are real ones. CartPole gets actions drawn beforehand."""
    info = envs.reset(seed=0)[1]
    pushes = itertools.cycle(np.random.default_rng(0).integers(2, size=(101, envs.num_envs)))

    def step() -> float:
        nonlocal info
        info = envs.step(info.get("expert_action", next(pushes)))[4]
        return envs.num_envs

    _rate(step, seconds / 3)  # past the openings, which are cheap
    rate = _rate(step, seconds)
    envs.close()
    return rate


def _clock_seconds(workers: int, turns: int) -> float:
    """Fixed work, not fixed time: late turns cost more, and the faster side would reach more of them."""
    envs = gymnasium.make_vec(STRATEGY_ID, 4 * GAMES, workers=workers)
    info = envs.reset(seed=0)[1]
    started = time.perf_counter()
    for _ in range(turns):
        info = envs.step(info["expert_action"])[4]
    seconds = time.perf_counter() - started
    envs.close()
    return seconds


def _copy_in_turns(seconds: float) -> float:
    """A copy at turn 100, against the mean of the ten turns that follow."""
    copying = playing = 0.0
    spec, started = load_game("duel"), time.process_time()
    for seed in itertools.count():
        match = _match(spec, seed)
        play_on([match], 100)
        if not match.game.is_over():
            before = time.perf_counter()
            copy_of(match.game)
            between = time.perf_counter()
            play_on([match], 110)
            copying += between - before
            playing += (time.perf_counter() - between) / max(1, int(match.game.turn) - 100)
            if time.process_time() - started > seconds / 3:
                break
    return copying / playing


def _megabytes_for_duels() -> float:
    """The peak of a fresh process that takes 1,024 games to turn 150: Python, NumPy and the observations included."""
    envs = gymnasium.make_vec(STRATEGY_ID, 1024)
    info = envs.reset(seed=0)[1]
    for _ in range(150):
        info = envs.step(info["expert_action"])[4]
    peak = next(line for line in Path("/proc/self/status").read_text().splitlines() if line.startswith("VmHWM"))
    return int(peak.split()[1]) / 1024


def _analysis_milliseconds(side: int, seconds: float) -> float:
    shape = {"width": side, "height": side, "layout": "continents", "border": "circular", "land": 32}
    world = _match(load_game({"map": shape}), 0).game.world

    def analyse() -> float:
        Regions(world.grid, words_for(world.grid, world.terrain))
        return 1

    return 1000 / _rate(analyse, seconds)


def _environment_share(name: str, seconds: float) -> float:
    from ..agents.training import train  # brings in torch

    recipe = load_recipe(name, steps=int(20_000 * seconds), checkpoints=1, validation_maps=1, imitation={}, workers=1)
    with tempfile.TemporaryDirectory() as folder:
        progress = train(recipe.model_copy(update={"start_from": None}), Path(folder), False, lambda _: None)
    return progress.environment_seconds / progress.seconds


def _freeciv_turns_per_second(turns: int) -> float | None:
    """Seven hard computer players under the civ1 rules, on a server that listens on loopback only."""
    server = shutil.which("freeciv-server", path=f"{os.environ.get('PATH', '')}{os.pathsep}/usr/games")
    if server is None or os.name != "posix":
        return None
    with tempfile.TemporaryDirectory() as folder, socket.socket() as probe:
        os.chmod(folder, 0o777)
        script = Path(folder, "game.serv")
        settings = (f"set {setting}" for setting in (*FREECIV_SETTINGS, f"endturn {turns}"))
        script.write_text("\n".join([*settings, "hard", "start", ""]))
        probe.bind(("127.0.0.1", 0))
        port = str(probe.getsockname()[1])
        probe.close()
        before = os.times()
        result = subprocess.run(
            [server, *FREECIV_OPTIONS, "--port", port, "--read", script],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            cwd=folder,
            env={"HOME": folder},
            user="nobody" if os.geteuid() == 0 else None,  # it refuses to run as root
            check=False,
        )
        after = os.times()
        finished = any(Path(folder).glob(f"*-T{turns + 1:04}-*"))  # only its last save says how far it came
    if result.returncode != 0 or not finished:
        print("Freeciv did not play its game to the turn limit, so it is left out.", file=sys.stderr)
        return None
    return turns / (after.children_user + after.children_system - before.children_user - before.children_system)
