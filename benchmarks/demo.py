"""Times `make demo` in fresh clones of another commit and of this one, and then `strategy-duel` by turns."""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).parents[1]
ROUNDS, STEPS = 2, 160_000


def output_of(*command, cwd):
    return subprocess.run(list(map(str, command)), cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


def time_the_demo(commit, clone):
    output_of("git", "clone", "--quiet", ROOT, clone, cwd=ROOT)
    output_of("git", "checkout", "--quiet", commit, cwd=clone)
    started = time.perf_counter()
    output_of("make", "build", cwd=clone)
    built = time.perf_counter()
    told = output_of("make", "demo", cwd=clone)
    print(f"{told}\n{commit}: {time.perf_counter() - started:.0f} s, of which {built - started:.0f} s to set up")
    progress = json.loads((clone / "runs/demo-1/policy/run.json").read_text())["progress"]
    print(f"{progress['steps'] / progress['seconds']:,.0f} steps a second; validation {progress['validation']}")


def train_briefly(commit, clone, out):
    """With one validation at the end, since the recipes have different numbers of them."""
    lines = (clone / "configs/recipes/strategy-duel.yaml").read_text().splitlines()
    (clone / "brief.yaml").write_text("\n".join(["checkpoints: 1", *(x for x in lines if "checkpoints" not in x)]))
    run = json.loads(
        output_of(".venv/bin/hegemon", "train", "brief.yaml", "--steps", STEPS, "--out", out, "--json", cwd=clone)
    )
    print(f"{commit}: {run['steps'] / run['seconds']:,.0f} steps a second")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        clones = {commit: Path(folder, str(place)) for place, commit in enumerate([sys.argv[1], "HEAD"])}
        for commit, clone in clones.items():
            time_the_demo(commit, clone)
        for turn in range(ROUNDS):
            for commit, clone in clones.items():
                train_briefly(commit, clone, f"runs/brief-{turn}")
