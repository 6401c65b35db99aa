"""The rewriting of mypyc's C changes nothing but the speed, and stops at C that it does not know."""

import gc
import json
import os
import runpy
import shutil
import subprocess
import sys

import gymnasium as gym
import pytest
from paths import FIXTURES, ROOT, SUPPORT
from positions import IDS, MELEE

from hegemon.sim.game import NOBODY_HERE

rewritten = runpy.run_path(ROOT / "buildtools/rewrite_c.py")["rewritten"]

GENERATE = """
import pickle
from mypyc.build import mypycify
modules = mypycify(["sample.py", "cache.py"], group_name="native", opt_level="0", debug_level="0")
modules[0].extra_compile_args.append("-w")
with open("modules", "wb") as file:
    pickle.dump(modules, file)
"""
BUILD = """
import pickle, setuptools
setuptools.setup(ext_modules=pickle.load(open("modules", "rb")), script_args=["build_ext", "--inplace"])
"""
TRY_EACH = """
import sys, traceback, tracemalloc, sample
from librt.vecs import vec
from mypy_extensions import i32, i64
print(sample.__file__.endswith(".py"))
for name, function in sorted(vars(sample).items()):
    if name[0].islower() and name != "weigh" and getattr(function, "__module__", "") == "sample":
        whole, hollow, lacks_a_number = sample.Tree(), sample.Tree.__new__(sample.Tree), sample.Tree()
        lacks_a_number.root = lacks_a_number.top = sample.Leaf.__new__(sample.Leaf)
        for tree in (whole, hollow, lacks_a_number):
            try:
                result = function(tree)
            except (AttributeError, IndexError, ZeroDivisionError) as error:
                result = type(error).__name__, traceback.extract_tb(error.__traceback__)[-1].lineno
            print(name, result, sys.getrefcount(tree))

tracemalloc.start()
for _ in range(100):
    whole.rings = vec[i64]([1] * 1000)
    weight = sample.weigh(
        whole.rings, vec[i32]([2] * 1000), vec[sample.Leaf]([whole.top] * 1000), (vec[i64]([3] * 1000), 0)
    )
print(weight, sum(whole.rings), "leaks" if tracemalloc.get_traced_memory()[0] > 100_000 else "is freed")
"""
PLAY_PINNED = """
import json
from observation_hashes import hashes, vector
from positions import IDS, played
from hegemon.sim.checksum import checksum
line_ups = {"marshal": ["marshal", "classic", "skirmish"], "random": ["random", "campaign"]}
games = {
    f"{preset} {title} 0": checksum(played(preset, 0, *names))
    for preset in ("islands", "modern", "campaign")
    for title, names in line_ups.items()
}
print(json.dumps([games, {env_id: hashes(env_id, vector, ["melee"]) for env_id in IDS}]))
"""


def python(program, folder):
    """Under Python's debugging allocator, what is read after it was freed is nonsense."""
    variables = os.environ | {"PYTHONMALLOC": "debug" if program is TRY_EACH else "default"}
    done = subprocess.run([sys.executable, "-c", program], cwd=folder, env=variables, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout.decode().splitlines()


@pytest.fixture(scope="module")
def generated(tmp_path_factory):
    """A folder with the sample, and mypyc's C of it."""
    folder = tmp_path_factory.mktemp("generated")
    shutil.copy(FIXTURES / "compiled_sample.py", folder / "sample.py")
    shutil.copy(ROOT / "sim/cache.py", folder)
    python(GENERATE, folder)
    return folder


def c_in(folder):
    return folder / "build/__native_native.c"


@pytest.mark.parametrize("for_speed", [True, False])
def test_rewritten_code_gives_what_its_source_gives(for_speed, generated, tmp_path):
    shutil.copytree(generated, tmp_path, dirs_exist_ok=True)
    source = python(TRY_EACH, tmp_path)
    c_in(tmp_path).write_text(rewritten(c_in(tmp_path).read_text(), for_speed))
    python(BUILD, tmp_path)
    compiled = python(TRY_EACH, tmp_path)
    assert (source[0], compiled[0], len(source), source[-1]) == ("True", "False", 17, "4000 1000 is freed")
    assert compiled[1:] == source[1:]


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("CPyDef_", "CPyFunction_", "0 of 0 functions"),
        ("(PyObject *cpy_r_tree) {\n", "(PyObject *cpy_r_tree) {\n\n", "functions"),
        ("Api.unbox(value)", "Api->unbox(value)", "unboxings of a vec"),
        ("Api.unbox(value);", "Api.unbox(value); VEC_I64_DECREF(tmp);", "frees an unboxed vec"),
        ("CPyPy_", "CPyWrapper_", "CPyPy_"),
        ('CPy_AttributeError("', 'CPy_AttributeError(0, "', "failures"),
        ("PyLong_AsInt64", "PyLong_ToInt64", "unboxings of a number"),
        ("(uint64_t)", "(size_t)", "check of an index"),
        ("== -113", "== -114", "check of a number"),
        ("cpy_r_thing", "cpy_r_whole", "no fetch_parts"),
    ],
)
def test_other_c_stops_the_build(old, new, reason, generated):
    with pytest.raises(SystemExit, match=reason):
        rewritten(c_in(generated).read_text().replace(old, new), True)


def test_another_mypy_stops_the_build(generated, monkeypatch):
    monkeypatch.setattr("importlib.metadata.version", lambda name: "2.6.0")
    with pytest.raises(SystemExit, match=r"this build has 2\.6\.0"):
        rewritten(c_in(generated).read_text(), False)


def test_the_engine_reads_nothing_that_it_has_freed():
    """A reference that is given back too soon shows under the debugging allocator, as a crash or as another game."""
    variables = os.environ | {"PYTHONMALLOC": "debug"}
    done = subprocess.run(
        [sys.executable, "-c", PLAY_PINNED],
        cwd=SUPPORT,
        env=variables,
        capture_output=True,
    )
    assert done.returncode == 0, done.stderr.decode()
    games, observations = json.loads(done.stdout)
    assert games.items() <= json.loads((FIXTURES / "checksums.json").read_text())["games"].items()
    pins = json.loads((FIXTURES / "observations.json").read_text())
    assert observations == {env_id: {"melee": pins[env_id]["vector"]["melee"]} for env_id in IDS}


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
