"""The rewriting of mypyc's C changes nothing but the speed."""

import gc
import json
import os
import shutil
import subprocess
import sys

import gymnasium as gym
import pytest
from paths import FIXTURES, ROOT, SUPPORT
from positions import IDS, MELEE

from hegemon.sim.game import NOBODY_HERE
from hegemon.sim.map.grid import Grid

BUILD = f"""
import pathlib, runpy, setuptools
from mypyc.build import mypycify
modules = mypycify(["sample.py"], opt_level="0", debug_level="0")
code = pathlib.Path(modules[0].sources[0])
code.write_text(runpy.run_path({str(ROOT / "tuning.py")!r})["tuned"](code.read_text()))
modules[0].extra_compile_args.append("-w")
setuptools.setup(ext_modules=modules, script_args=["build_ext", "--inplace"])
"""
TRY_EACH = """
import sys, traceback, sample
print(sample.__file__.endswith(".py"))
for name, function in sorted(vars(sample).items()):
    if name[0].islower() and getattr(function, "__module__", "") == "sample":
        tree = sample.Oak()
        try:
            result = function(tree)
        except (IndexError, ZeroDivisionError) as error:
            result = type(error).__name__, traceback.extract_tb(error.__traceback__)[-1].lineno
        print(name, result, [sys.getrefcount(each) for each in (tree, tree.root, tree.top, tree.leaves, *tree.leaves)])
"""
PLAY_PINNED = """
import json, test_pinned_observations as pinned
from positions import IDS, MELEE, played
from hegemon.sim.checksum import checksum
line_ups = {"marshal": ["marshal", "classic", "skirmish"], "random": ["random", "campaign"]}
games = {
    f"{preset} {title} 0": checksum(played(preset, 0, *names))
    for preset in ("islands", "modern", "campaign")
    for title, names in line_ups.items()
}
pinned.GAMES = {"melee": {"game": MELEE}}
print(json.dumps([games, {env_id: pinned.hashes(env_id, pinned.vector) for env_id in IDS}]))
"""


def test_tuned_code_gives_what_its_source_gives(tmp_path):
    """Under Python's debugging allocator, what is read after it was freed is nonsense."""

    def python(program):
        variables = os.environ | {"PYTHONMALLOC": "debug" if program is TRY_EACH else "default"}
        done = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, env=variables, capture_output=True)
        assert done.returncode == 0, done.stderr.decode()
        return done.stdout.decode().splitlines()

    shutil.copy(FIXTURES / "tuned_sample.py", tmp_path / "sample.py")
    source = python(TRY_EACH)
    python(BUILD)
    compiled = python(TRY_EACH)
    assert (source[0], compiled[0], len(source)) == ("True", "False", 13)
    assert compiled[1:] == source[1:]


def test_the_engine_reads_nothing_that_it_has_freed():
    """A lent reference that does not last shows under the debugging allocator, as a crash or as another game."""
    variables = os.environ | {"PYTHONMALLOC": "debug"}
    done = subprocess.run(
        [sys.executable, "-c", PLAY_PINNED],
        cwd=ROOT / "tests/observations",
        env=variables | {"PYTHONPATH": str(SUPPORT)},
        capture_output=True,
    )
    assert done.returncode == 0, done.stderr.decode()
    games, observations = json.loads(done.stdout)
    assert games.items() <= json.loads((FIXTURES / "checksums.json").read_text())["games"].items()
    pins = json.loads((FIXTURES / "observations.json").read_text())
    assert observations == {env_id: {"melee": pins[env_id]["vector"]["melee"]} for env_id in IDS}


def test_a_pickle_that_lacks_a_field_raises():
    state = Grid(4, 3, False).__getstate__()
    del state["strides"]
    with pytest.raises(AttributeError, match="strides"):
        Grid.__new__(Grid).__setstate__(state)


def test_games_give_back_every_reference_that_they_take():
    envs = [gym.make_vec(env_id, 2, game=MELEE | {"max_turns": 6}) for env_id in IDS]
    spec = envs[0].unwrapped._episodes.settings.specs[0]
    shared = [spec.rules, spec.rules.units, *spec.rules.units, *spec.rules.terrain, spec.scenario.map.grid, NOBODY_HERE]

    def counts_after_play():
        for each in envs:
            info = each.reset(seed=0)[1]
            for _ in range(60):
                info = each.step(info["expert_action"])[4]
        gc.collect()
        return [sys.getrefcount(each) for each in shared]

    assert counts_after_play() == counts_after_play()
