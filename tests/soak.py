"""Endurance, outside CI: many games, many random steps, and no leak. Run it as a script, on Linux."""

import gc
import random
import resource
import sys
import tempfile
import threading
import time
from pathlib import Path

import gymnasium as gym
import numpy as np
from invariants import check_invariants
from positions import IDS, MELEE, PRESETS, random_legal
from test_games import ALL_ADVANCES
from test_readers import NEW_SAV, OLD_SAV, TEXT_MAP, saved, zero_ad

from hegemon.configs.games import load_game
from hegemon.configs.maps.reading import read_map
from hegemon.play.match import Match, play_on
from hegemon.play.players import find_player, script_names, shipped_names
from hegemon.sim.errors import InputError

GAMES = {preset: preset for preset in PRESETS} | {"all advances": ALL_ADVANCES, "melee": MELEE}
LARGE = ("world", "modern", "all advances")
LONGEST_TURN = 20_000  # steps


def scripted_games(count=10_000):
    specs = {name: load_game(game) for name, game in GAMES.items()}
    scripts, networks = [find_player(name) for name in script_names()], [find_player(name) for name in shipped_names()]
    for seed in range(count):
        chance = random.Random(seed)
        (name,) = chance.choices(list(specs), [0.25 if name in LARGE else 1 for name in specs])
        players = chance.choices(scripts + scripts[:1] * 3, k=specs[name].seats)
        if networks and seed % 200 == 0:  # one game at a time, they are slow
            players[0] = chance.choice(networks)
        match = Match(specs[name], seed, players, 0)
        try:
            while not match.game.is_over():
                play_on([match], match.game.turn + chance.randint(1, 120))
                check_invariants(match.game)
        except Exception as error:
            raise AssertionError(f"{name}, seed {seed}, {match.names}") from error
    print(f"{count:,} games")


def random_steps(count=10_000_000, size=128):
    chance, done, episodes = np.random.default_rng(0), 0, 0
    for env_id, share in zip(IDS, (0.04, 0.36, 0.36, 0.24), strict=True):
        for name, game in GAMES.items():
            envs = gym.make_vec(
                env_id,
                size,
                game=game,
                opponent=["classic", "skirmish", "random"],
                max_turns=40,
                autoreset_mode="SameStep",
            )
            info, since = envs.reset(seed=done)[1], np.zeros(size)
            for step in range(int(count * share / len(GAMES) / size / (8 if name in LARGE else 0.85)) + 1):
                turns, mask = info["turn"], info["action_mask"] * 1.0
                if env_id != IDS[0]:
                    mask[:, 19] *= 0.9  # or it would disband its way out of most games at once
                _, _, ended, _, info = envs.step(random_legal(envs, mask, chance))
                since = np.where(ended | (info["turn"] != turns), 0, since + 1)
                assert since.max() < LONGEST_TURN, f"{env_id} stalled on {name}"
                assert not ended.any() or not info["final_info"]["illegal_actions"].any()
                check_invariants(envs._episodes.batch.matches[step % size].game)
                done, episodes = done + size, episodes + ended.sum()
    print(f"{done:,} random legal steps, in {episodes:,} episodes")


def resources():
    gc.collect()
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    return pages * resource.getpagesize() >> 20, threading.active_count(), len(list(Path("/proc/self/fd").iterdir()))


def levels_off(what, cycles, cycle):
    readings = []
    for quarter in range(4):
        for number in range(cycles // 4):
            cycle(quarter * cycles + number)
        readings.append(resources())
    print(f"{cycles:,} {what}; MB, threads and files at each quarter: {readings}")
    assert readings[-1][0] <= readings[0][0] + 8 and readings[-1][1:] == readings[0][1:]


def leaks():
    env = gym.make(IDS[2], opponent=["classic", "skirmish"])

    def reset(seed):
        info = env.reset(seed=seed)[1]
        for _ in range(5):
            info = env.step(info["expert_action"])[4]

    def make_and_close(number):
        envs = gym.make_vec(IDS[number % 3], 2, workers=1 + number % 2)
        envs.step(envs.reset(seed=number)[1]["expert_action"])
        envs.close()

    levels_off("resets", 20_000, reset)
    levels_off("make-and-close cycles", 500, make_and_close)


def fuzzed_maps(count=20_000):
    chance, refused, slowest = random.Random(0), 0, 0.0
    resource.setrlimit(resource.RLIMIT_DATA, (1 << 30, resource.getrlimit(resource.RLIMIT_DATA)[1]))
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        zero_ad(folder)
        sound = {"a.txt": TEXT_MAP.encode(), "old.sav": OLD_SAV.encode(), "new.sav": NEW_SAV.encode()}
        sound |= {name: (folder / name).read_bytes() for name in ("ramp.pmp", "ramp.xml")}
        for _ in range(count):
            name = chance.choice(list(sound))
            content = bytearray(sound[name])
            for _ in range(chance.randint(1, 4)):
                at, source = chance.randrange(len(content) + 1), chance.randrange(len(sound[name]))
                piece = chance.choice([chance.randbytes(2), b"", b"9" * 30, sound[name][source : source + 20]])
                content[at : at + chance.choice([0, 1, 4, 9999])] = piece
            started = time.process_time()
            try:
                read_map(saved(folder, name, content))
            except InputError:
                refused += 1
            slowest = max(slowest, time.process_time() - started)
            saved(folder, name, sound[name])
    print(
        f"{count:,} damaged maps under a 1 GB cap: {refused:,} refused, the rest read; the slowest took {slowest:.2f} s"
    )


if __name__ == "__main__":
    for name in sys.argv[1:] or ("leaks", "scripted_games", "random_steps", "fuzzed_maps"):
        globals()[name]()
