"""Speed and memory. Rates are per CPU-second, unless the name says otherwise.

The work is fixed, and `seconds` only scales it: late turns cost more, so a faster build must not reach more of them.
Whatever is compared takes turns, a slice each.
"""

import contextlib
import itertools
import json
import math
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from ...configs.games import GameSpec, load_game
from ...configs.recipe_files import load_recipe
from ...play.match import Match, play_on
from ...play.players import find_player
from ...sim.errors import InputError
from ...sim.fields import copy_of
from ...sim.map.passability import words_for
from ...sim.map.regions import Regions
from . import workloads
from .freeciv import freeciv_turns_per_second
from .workloads import GAMES, Slice, Work, balancing, forking, holding, lasting, playing, stepping, timed, vector

Figures = Iterator[tuple[str, float]]

WORLD_TURNS = 200
SLICES_A_SECOND = 12
# To a slice. 36 slices take in a game or two.
STEPS = {"Strategy-v0": 12, "Orders-v0": 48, "Empire-v0": 72, "Command-v0": 24, "Command-v1": 24}
LATE_TURN = 1400
LATE_SLICES = 14  # before it. The second is the early one
RIVALS = {"marshal": "marshal", "network": "ppo-command", "pool": ["classic", "marshal", "ppo-command"], "self": "self"}
MANY_GAMES = 512
HELD_GAMES = 1024  # at once, to measure memory
GROWTH_GAMES = 32  # to a slice
GROWTH_TURNS = 30


def run_benchmarks(seconds: float, freeciv: bool, beside: Path | None = None, only: Sequence[str] = ()) -> Figures:
    slices = math.ceil(SLICES_A_SECOND * seconds)
    parts = {
        "games": _games(slices, freeciv, beside),
        "marshal": _marshal(slices, beside),
        "steps": _steps(slices, beside),
        "batches": _batches(slices),
        "growth": _growth(math.ceil(seconds / 3), min(GROWTH_TURNS, math.ceil(GROWTH_TURNS * seconds))),
        "copy": _copies(slices, beside),
        "memory": _memory(beside),
        "late": _late_turns(math.ceil(min(1, seconds / 3) * LATE_TURN / LATE_SLICES), beside),
        "analysis": _analyses(seconds),
        "training": _training(seconds),
    }
    for unknown in set(only) - parts.keys():
        raise InputError(f"the benchmark has no part '{unknown}': there are {', '.join(parts)}")
    for name, figures in parts.items():
        if name in only or not only:
            yield from figures


def _in_turns(slices: int, **works: Slice) -> dict[str, Any]:
    totals: dict[str, Any] = {name: Counter() for name in works}
    for _ in range(slices):
        for name, next_slice in works.items():
            totals[name].update(next_slice())
    return totals


def _rates(totals: dict[str, Any], of: str, per: str = "seconds") -> dict[str, float]:
    return {name: total[of] / total[per] for name, total in totals.items() if total[of]}


@contextlib.contextmanager
def _in_another_build(python: Path, work: Callable[..., Work], *arguments: Any) -> Iterator[Slice]:
    command = [str(python), "-P", str(workloads.__file__)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as process:

        def next_slice() -> Any:
            assert process.stdin and process.stdout
            with contextlib.suppress(BrokenPipeError):
                process.stdin.write(next(requests).encode() + b"\n")
            if reply := process.stdout.readline():
                return json.loads(reply)
            raise InputError(f"{python} could not run the benchmark: it must be a Python that has Hegemon")

        requests = itertools.chain([json.dumps([work.__name__, *arguments]) + "\n"], itertools.repeat(""))
        yield next_slice


def _side_by_side(
    stack: contextlib.ExitStack, beside: Path | None, name: str, work: Callable[..., Work], *arguments: Any
) -> dict[str, Slice]:
    works = {name: timed(work(*arguments))}
    if beside:
        works[f"beside_{name}"] = stack.enter_context(_in_another_build(beside, work, *arguments))
    return works


def _figures(rates: dict[str, float], unit: str) -> Figures:
    """Each, and then each of this build's over the other build's."""
    yield from ((f"{name}_{unit}", rate) for name, rate in rates.items())
    for name, rate in rates.items():
        if f"beside_{name}" in rates:
            yield f"{name}_{unit}_over_beside", rate / rates[f"beside_{name}"]


def _games(slices: int, freeciv: bool, beside: Path | None) -> Figures:
    with contextlib.ExitStack() as stack:
        works = _side_by_side(stack, beside, "world", playing, "classic", "world", WORLD_TURNS)
        turns = _rates(_in_turns(slices, **works), "turns")
    yield from _figures(turns, "turns")
    if freeciv and (baseline := freeciv_turns_per_second(WORLD_TURNS)):
        yield "freeciv_turns", baseline
        yield "world_over_freeciv", turns["world"] / baseline


def _marshal(slices: int, beside: Path | None) -> Figures:
    with contextlib.ExitStack() as stack:
        works: dict[str, Slice] = {}
        for game, turns in {"ages": None, "islands": None, "world": WORLD_TURNS}.items():
            works |= _side_by_side(stack, beside, f"marshal_{game}", playing, "marshal", game, turns)
        totals = _in_turns(slices, **works)
    yield from _figures({name: 1000 / rate for name, rate in _rates(totals, "games").items()}, "game_milliseconds")
    yield from _figures(_rates(totals, "turns"), "turns")


def _label(env_id: str) -> str:
    return env_id.lower().replace("-", "_")


def _steps(slices: int, beside: Path | None) -> Figures:
    with contextlib.ExitStack() as stack:
        works = {"cartpole": timed(balancing(STEPS["Empire-v0"]))}
        for name, steps in STEPS.items():
            works |= _side_by_side(stack, beside, _label(name), stepping, name, steps)
        totals = _in_turns(slices, **works)
    rates = _rates(totals, "steps")
    yield from _figures(rates, "steps")
    yield "command_v1_over_v0", rates["command_v1"] / rates["command_v0"]
    yield from ((f"{name}_over_cartpole", rates[name] / rates["cartpole"]) for name in map(_label, STEPS))
    yield from ((f"{name}_turns", rate) for name, rate in _rates(totals, "turns").items())


def _copies(slices: int, beside: Path | None) -> Figures:
    for game, script, positions in (("duel", "classic", 8 * slices), ("ages", "marshal", slices)):
        with contextlib.ExitStack() as stack:
            totals = _in_turns(positions, **_side_by_side(stack, beside, f"{game}_copy", forking, script, game))
        copies = _rates(totals, "further", "positions")
        yield from _figures({name: 1e6 * seconds for name, seconds in copies.items()}, "microseconds")
        yield from _figures(_rates(totals, "further", "turn"), "in_turns")
        yield from _figures(_rates(totals, "first", "turn"), "first_in_turns")


def _memory(beside: Path | None) -> Figures:
    if sys.platform != "linux":
        return
    pythons = {"memory": Path(sys.executable)} | ({"beside_memory": beside} if beside else {})
    with contextlib.ExitStack() as stack:
        works = {
            name: stack.enter_context(_in_another_build(each, holding, HELD_GAMES)) for name, each in pythons.items()
        }
        totals = _in_turns(1, **works)
    yield from _figures(_rates(totals, "megabytes", "runs"), f"of_{HELD_GAMES}_duels_in_megabytes")


def _late_turns(turns: int, beside: Path | None) -> Figures:
    """`turns` to a slice. A piece is a unit or a city."""
    with contextlib.ExitStack() as stack:
        works = _side_by_side(stack, beside, "ten_worlds", lasting, "classic", turns)
        slices = [_in_turns(1, **works) for _ in range(LATE_SLICES + 1)]
    for place in (1, LATE_SLICES):
        costs = {name: 1 / rate for name, rate in _rates(slices[place], "turns").items()}
        by_piece = {name: cost / slices[place][name]["pieces"] for name, cost in costs.items()}
        yield from _figures({name: 1e3 * cost for name, cost in costs.items()}, f"turn_{place * turns}_milliseconds")
        yield from _figures(
            {name: 1e6 * cost for name, cost in by_piece.items()}, f"turn_{place * turns}_piece_microseconds"
        )


def _rivals(slices: int) -> Figures:
    works = {name: timed(stepping("Command", STEPS["Command"], opponent=rival)) for name, rival in RIVALS.items()}
    rates = _rates(_in_turns(slices, **works), "steps")
    yield "command_steps_against_marshal", (usual := rates.pop("marshal"))
    yield from ((f"against_{name}_over_against_marshal", rate / usual) for name, rate in rates.items())


def _batches(slices: int) -> Figures:
    steps = STEPS["Strategy-v0"] // 2
    sizes = {"few": (GAMES, 1), "many": (MANY_GAMES, 1), "shared": (MANY_GAMES, 2)}
    works = {name: stepping("Strategy-v0", steps, games, workers=workers) for name, (games, workers) in sizes.items()}
    totals = _in_turns(slices, **{name: timed(work) for name, work in works.items()})
    rates, by_the_clock = _rates(totals, "steps"), _rates(totals, "steps", "clock")
    yield f"strategy_with_{MANY_GAMES}_games_over_{GAMES}", rates["many"] / rates["few"]
    yield "two_workers_over_one_by_the_clock", by_the_clock["shared"] / by_the_clock["many"]


def _skirmish(area: int, units: int) -> dict[str, Any]:
    """A `duel` in which each side starts with two cities and twelve units, or so many times the area or the units."""
    sides = {"width": round(32 * math.sqrt(area)), "height": round(20 * math.sqrt(area))}
    troops = [{"unit": kind, "count": 4, "distance": [0, 4]} for kind in ("Phalanx", "Legion", "Cavalry")] * units
    cities = [{"size": 3}, {"size": 3, "distance": [3, 5]}]
    return {"base": "duel", "map": sides, "seats": [{"cities": cities, "units": troops}] * 2}


def _growth(slices: int, turns: int) -> Figures:
    games = {"base": _skirmish(1, 1), "area": _skirmish(10, 1), "units": _skirmish(1, 10)}
    costs: dict[str, tuple[str, Callable[[Any], Work]]] = {
        "new_game": ("games", _dealing),
        "copy": ("copies", _copying),
        "classic_turn": ("turns", partial(_opening, "classic", turns)),
        "marshal_turn": ("turns", partial(_opening, "marshal", turns)),
        **{f"{_label(name)}_step": ("steps", partial(_opening_steps, name, turns)) for name in STEPS},
    }
    for cost, (unit, work) in costs.items():
        rates = _rates(_in_turns(slices, **{name: timed(work(game)) for name, game in games.items()}), unit)
        yield f"{cost}_microseconds", 1e6 / rates["base"]
        for name in ("area", "units"):
            yield f"{cost}_cost_at_ten_times_the_{name}", rates["base"] / rates[name]


def _dealt(game: Any, script: str = "classic") -> Iterator[list[Match]]:
    spec = load_game(game)
    for first in itertools.count(step=GROWTH_GAMES):
        yield [_match(spec, seed, script) for seed in range(first, first + GROWTH_GAMES)]


def _dealing(game: Any) -> Work:
    dealt = _dealt(game)
    next(dealt)
    yield {}
    yield from ({"games": len(matches)} for matches in dealt)


def _copying(game: Any) -> Work:
    for matches in _dealt(game):
        yield {}
        yield {"copies": len([copy_of(match.game) for match in matches])}


def _opening(script: str, turns: int, game: Any) -> Work:
    for matches in _dealt(game, script):
        yield {}
        play_on(matches, turns)
        yield {"turns": sum(match.game.turn for match in matches)}


def _opening_steps(name: str, turns: int, game: Any) -> Work:
    """Until the first of the games ends or has had its turns, so that no making of a map is counted."""
    envs = vector(name, GROWTH_GAMES, game=game)
    for seed in itertools.count(step=envs.num_envs):
        info, steps = envs.reset(seed=seed)[1], 0
        yield {}
        while "outcome" not in info and info["turn"].max() < turns:
            info, steps = envs.step(info["expert_action"])[4], steps + envs.num_envs
        yield {"steps": steps}


def _rate(work: Callable[[], float], seconds: float) -> float:
    started, done = time.process_time(), work()
    while time.process_time() - started < seconds:
        done += work()
    return done / (time.process_time() - started)


def _match(spec: GameSpec, seed: int, script: str = "classic") -> Match:
    return Match(spec, seed, [find_player(script)] * spec.seats, 0)


def _analyses(seconds: float) -> Figures:
    for side in (128, 256, 512):
        yield f"analysis_milliseconds_{side}", _analysis_milliseconds(side, seconds / 3)


def _analysis_milliseconds(side: int, seconds: float) -> float:
    shape = {"width": side, "height": side, "layout": "continents", "border": "circular", "land": 32}
    world = _match(load_game({"map": shape}), 0).game.world

    def analyse() -> float:
        Regions(world.grid, words_for(world.grid, world.terrain))
        return 1

    return 1000 / _rate(analyse, seconds)


def _training(seconds: float) -> Figures:
    for name, recipe in (("strategy", "strategy-duel"), ("orders", "ppo-orders"), ("empire", "ppo-empire")):
        yield f"{name}_environment_share_of_training", _environment_share(recipe, seconds)


def _environment_share(name: str, seconds: float) -> float:
    from ...training.trainer import train  # brings in torch

    recipe = load_recipe(name, steps=int(20_000 * seconds), checkpoints=1, validation_maps=1, imitation={}, workers=1)
    with tempfile.TemporaryDirectory() as folder:
        progress = train(recipe.model_copy(update={"start_from": None}), Path(folder), False, lambda _: None)
    return progress.environment_seconds / progress.seconds
