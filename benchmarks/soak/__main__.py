"""Runs the parts of the soak, each in a process of its own, so that a crash or a stall is reported like any fault."""

import argparse
import collections
import contextlib
import ctypes
import faulthandler
import gc
import importlib
import math
import multiprocessing
import os
import resource
import signal
import sys
import tempfile
import threading
import time
import traceback
from pathlib import Path
from typing import NamedTuple

MOST_GROWTH = 8  # MB, over the second half of a part


class Part(NamedTuple):
    module: str
    cases: int
    patience: int = 60  # CPU-seconds for one case. The clock would make a stall of a busy machine
    memory: int = 4096  # MB


PARTS = {
    "games": Part("playing", 20_000),
    "steps": Part("playing", 520),
    "calls": Part("seats", 400),
    "positions": Part("seats", 400),
    "imagined": Part("seats", 400),
    "resets": Part("playing", 10_000),
    "vectors": Part("playing", 200),
    "damaged_maps": Part("damage", 20_000, memory=1024),
    "damaged_positions": Part("damage", 4_000, memory=1024),
}


def resources():
    gc.collect()
    ctypes.CDLL(None).malloc_trim(0)  # or the freed pages of the largest case so far would pass for a leak
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    return pages * resource.getpagesize() >> 20, threading.active_count(), len(os.listdir("/proc/self/fd"))


def run_cases(name, cases, at_hand):
    """Exits with 1 after a fault. Those that were raised at the same place are shown once."""
    part = PARTS[name]
    run_case = getattr(importlib.import_module(f"soak.{part.module}"), name)
    resource.setrlimit(resource.RLIMIT_DATA, (part.memory << 20, part.memory << 20))
    faulthandler.enable()
    faulthandler.register(signal.SIGPROF, chain=True)  # compiled code would never get to a handler in Python
    tally, faults, readings, slowest = collections.Counter(), collections.defaultdict(list), [], 0.0
    quarters = {cases[(len(cases) - 1) * quarter // 4] for quarter in range(1, 5)}
    for case in cases:
        at_hand.value, started = case, time.process_time()
        signal.setitimer(signal.ITIMER_PROF, part.patience)
        try:
            tally.update(run_case(case))
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            faults[f"{type(error).__name__} in {place.name}, line {place.lineno}"].append(case)
            if [case] in faults.values():
                print(f"{name}, case {case}: {traceback.format_exc()}", file=sys.stderr)
        slowest = max(slowest, time.process_time() - started)
        if case in quarters:
            readings.append(resources())
    print(f"{name}: " + ", ".join(f"{count:,} {what}" for what, count in sorted(tally.items())))
    print(f"  {time.process_time():.0f} CPU-seconds, and {slowest:.2f} for the slowest of {len(cases):,} cases")
    print(f"  MB, threads and open files at each quarter: {readings}")
    for fault, failed in faults.items():
        print(f"  FAULT: {fault}, in {len(failed)} of the cases: {failed[:10]}")
    (middle, *held_then), (last, *held) = readings[(len(readings) - 1) // 2], readings[-1]
    leaks = len(cases) == part.cases and (last > middle + MOST_GROWTH or held != held_then)  # a share is still warming
    if leaks:
        print("  FAULT: it does not level off")
    sys.exit(bool(faults) or leaks)


def passes(name, cases):
    at_hand = multiprocessing.Value("q", lock=False)
    process = multiprocessing.Process(target=run_cases, args=(name, cases, at_hand))
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        process.start()
        process.join()
    if process.exitcode < 0:
        cause = signal.Signals(-process.exitcode)
        print(
            f"{name}: FAULT: case {at_hand.value} {'stalled' if cause == signal.SIGPROF else f'died of {cause.name}'}"
        )
        if at_hand.value + 1 in cases:
            passes(name, range(at_hand.value + 1, cases.stop))
    return process.exitcode == 0


def main():
    parser = argparse.ArgumentParser(prog="make soak SOAK=", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}; all, if none is named")
    parser.add_argument("--share", type=float, default=1.0, help="of each part's cases, such as 0.05")
    parser.add_argument("--case", type=int, help="this one alone, to see a fault again")
    options = parser.parse_args()
    if unknown := set(options.parts) - PARTS.keys():
        parser.error(f"there is no part {unknown.pop()}: choose from {', '.join(PARTS)}")
    os.environ["OMP_NUM_THREADS"] = "1"
    sys.stdout.reconfigure(line_buffering=True)
    failed = []
    for name in options.parts or PARTS:
        some = range(math.ceil(PARTS[name].cases * options.share))
        if not passes(name, some if options.case is None else range(options.case, options.case + 1)):
            failed.append(name)
    sys.exit(f"Faults in {', '.join(failed)}." if failed else 0)


if __name__ == "__main__":
    main()
