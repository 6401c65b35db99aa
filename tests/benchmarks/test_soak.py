"""The soak is too long for CI. One case of each part keeps it in working order, and its runner must notice faults."""

import importlib
import subprocess
import sys

import pytest
from paths import ROOT
from soak.__main__ import PARTS

CASES = {"steps": 24, "games": 1, "vectors": 1, "damaged_positions": 6}  # cheap ones
FAULTY = """
import os, signal, sys, soak.__main__ as runner

hoard = []

def faulty(case):
    while case == 1:
        pass
    if case == 2:
        os.kill(os.getpid(), signal.SIGKILL)
    return {"done": 1 // (case != 3)}

def leaky(case):
    hoard.append(b"1" * (8 << 20))
    return {"done": 1}

sys.modules["soak.faulty"] = sys.modules[__name__]
runner.multiprocessing.set_start_method("fork")
runner.PARTS = {name: runner.Part("faulty", 5, patience=0.5) for name in ("faulty", "leaky")}
runner.main()
"""


@pytest.mark.parametrize("name", PARTS)
def test_a_case_of_each_part_passes(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run_case = getattr(importlib.import_module(f"soak.{PARTS[name].module}"), name)
    assert sum(run_case(CASES.get(name, 0)).values()) > 0


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_a_stall_a_death_an_exception_and_a_leak_are_each_reported():
    run = subprocess.run([sys.executable, "-c", FAULTY], cwd=ROOT / "benchmarks", capture_output=True, text=True)
    for fault in ("case 1 stalled", "case 2 died of SIGKILL", "ZeroDivisionError in faulty", "does not level off"):
        assert fault in run.stdout
    assert run.returncode == 1 and run.stderr.endswith("Faults in faulty, leaky.\n")
