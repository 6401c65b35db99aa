"""A contest on Ray is interrupted, and carries on. `make check` runs this, with no route out."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest
from processes import is_running

pytestmark = pytest.mark.usefixtures("no_route_out")

CONTEST = ("compare", "random", "skirmish", "--maps", "200", "--max-turns", "30", "--json")
CHUNKS = 16
ON_RAY = [sys.executable, "-m", "hegemon", *CONTEST, "--ray", "local", "--out", "ray"]
TWO_WORKERS = {"RAY_OVERRIDE_RESOURCES": '{"CPU": 2}'}  # with many, all the chunks would finish at once


def stored_chunks():
    """A file that has been written again has another inode, since it replaces the old one whole."""
    return {path.name: (path.stat().st_ino, path.stat().st_mtime_ns) for path in Path("ray/games").glob("*.json")}


def wait_until(holds, seconds):
    deadline = time.monotonic() + seconds
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def press_ctrl_c(command):
    os.killpg(command.pid, signal.SIGINT)  # as a terminal does, to the whole group


@pytest.mark.parametrize(("interrupt", "code"), [(press_ctrl_c, 130), (subprocess.Popen.kill, -signal.SIGKILL)])
def test_it_keeps_its_finished_games_and_ends_as_if_it_had_run_through(cli, interrupt, code):
    settings = os.environ | TWO_WORKERS | {"HOME": os.getcwd()}  # where Ray keeps files of its own
    with Path("printed").open("w") as printed:
        command = subprocess.Popen(ON_RAY, env=settings, stdout=printed, stderr=printed, start_new_session=True)
    try:
        wait_until(lambda: len(stored_chunks()) >= 3 or command.poll() is not None, 300)
        assert command.poll() is None, Path("printed").read_text()
        cluster = psutil.Process(command.pid).children(recursive=True)
        interrupt(command)
        ending, said = command.wait(120), Path("printed").read_text()
        assert ending == code and "Traceback" not in said, said
    finally:
        command.kill()
    wait_until(lambda: not any(map(is_running, cluster)), 120)
    kept = stored_chunks()
    assert len(cluster) >= 4 and 3 <= len(kept) < CHUNKS and "unfinished" in cli("report", "ray").err

    resumed = subprocess.run(ON_RAY, env=settings, stdout=subprocess.PIPE, check=True, timeout=600)
    assert len(stored_chunks()) == CHUNKS and kept.items() < stored_chunks().items()
    assert json.loads(resumed.stdout) == cli(*CONTEST, "--out", "here").json
    assert Path("ray/games.csv").read_text() == Path("here/games.csv").read_text()
