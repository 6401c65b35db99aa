"""Draws the README's learning curve: `python benchmarks/learning_curve.py RUN RUN RUN`, for seeds of `command-duel`."""

import sys
from pathlib import Path

from matplotlib.figure import Figure

from hegemon.agents.runs.record import read_run

PICTURE = Path(__file__).parents[1] / "docs" / "learning.png"

if __name__ == "__main__":
    figure = Figure(figsize=(6.4, 3), layout="constrained")
    axes = figure.subplots()
    for run, style in zip(map(read_run, map(Path, sys.argv[1:])), ("-", "--", ":"), strict=True):
        steps, scores = zip(*run.progress.training, strict=True)
        axes.plot([each / 1e6 for each in steps], scores, style, label=f"seed {run.recipe['seed']}")
    axes.set(xlabel="millions of steps", ylabel="share of the last 400 games won", xlim=(0, None), ylim=(0, 1))
    axes.set_title("Command on duel against classic, by PPO from scratch", fontsize=11)
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(alpha=0.3)
    axes.legend(loc="lower right", frameon=False)
    figure.savefig(PICTURE, dpi=150)
