import contextlib
import os
import signal
import subprocess
import sys
import threading
import time
from functools import partial
from pathlib import Path

import psutil
import pytest
from processes import is_running

from hegemon.envs.core.processes import Pool, WorkerError
from hegemon.sim.errors import InputError


def test_tasks_are_shared_out_and_each_comes_back_with_its_result():
    with contextlib.closing(Pool([lambda: lambda number: (number**2, os.getpid())] * 2)) as pool:
        for count in (7, 1, 0):
            results = dict(pool.share_out(range(count)))
            assert {task: square for task, (square, _) in results.items()} == {n: n**2 for n in range(count)}
            assert len({pid for _, pid in results.values()} - {os.getpid()}) == min(count, 2)


def test_an_object_that_cannot_be_made_gives_one_line():
    with contextlib.closing(Pool([partial(int, "one")])) as pool, pytest.raises(WorkerError) as failure:
        pool.ask("bit_length")
    assert str(failure.value).startswith("a worker process failed: ValueError") and "\n" not in str(failure.value)


def test_what_cannot_be_sent_is_named_and_spoils_nothing():
    with pytest.raises(InputError, match=r"cannot send.*lock"):
        Pool([partial(list, [threading.Lock()])])
    with contextlib.closing(Pool([list, list], first_here=True)) as pool:
        with pytest.raises(InputError, match=r"cannot send.*lock"):
            pool.ask("append", threading.Lock())
        assert pool.ask("copy") == [[], []]


BUSY = """
import os, time
from hegemon.envs.core.processes import Pool

def work():
    os.write(1, b"busy\\n")
    time.sleep(600)

Pool([lambda: work] * 2).ask("__call__")
"""


@pytest.mark.parametrize(("send", "number"), [(os.kill, signal.SIGKILL), (os.killpg, signal.SIGINT)])
def test_busy_workers_end_with_their_parent(send, number):
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # a shell's background jobs ignore it
    with subprocess.Popen(
        [sys.executable, "-c", BUSY], stdout=subprocess.PIPE, start_new_session=True, preexec_fn=heed
    ) as parent:
        assert parent.stdout.read(10) == b"busy\nbusy\n"
        children = psutil.Process(parent.pid).children(recursive=True)
        send(parent.pid, number)
    deadline = time.monotonic() + 30
    while any(map(is_running, children)) and time.monotonic() < deadline:
        time.sleep(0.05)
    assert len(children) >= 2 and not any(map(is_running, children))


SCRIPT = """
import multiprocessing, sys, gymnasium as gym, hegemon
multiprocessing.set_start_method(sys.argv[1])

class Early(hegemon.Bot):
    env_id = "Hegemon/Orders-v0"
    def act(self, observation, mask):
        return int(mask.nonzero()[0][-1])

both = [
    gym.make_vec(Early.env_id, 2, workers=n, max_turns=3, opponent=Early, expert=Early, reward=lambda *_: 0.5)
    for n in (1, 2)
]

def checksums(envs):
    info, ended = envs.reset(seed=0)[1], []
    while len(ended) < 2:
        _, rewards, over, _, info = envs.step(info["expert_action"])
        assert rewards.max() in (0, 0.5)
        ended += [info["checksum"][slot] for slot in over.nonzero()[0]]
    return ended

def play_against(opponent):
    for envs in both:
        envs.set_opponent(opponent)
    assert checksums(both[0]) == checksums(both[1])
    return checksums(both[0])

early = play_against(Early)

class Late(hegemon.Commander):
    def play_turn(self, seat):
        pass

assert play_against(Late) != early
sys.path.append("shelf")
play_against("shelved:Idle")
print("played")
"""


@pytest.mark.parametrize("method", ["fork", "forkserver", "spawn"])
def test_a_script_needs_no_guard_and_its_players_reach_the_workers_whenever_they_are_defined(
    method, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    Path("script.py").write_text(SCRIPT)
    Path("shelf").mkdir()
    Path("shelf/shelved.py").write_text("import hegemon\nclass Idle(hegemon.Commander):\n  def play_turn(*_): pass\n")
    assert subprocess.check_output([sys.executable, "script.py", method], text=True, timeout=120) == "played\n"
