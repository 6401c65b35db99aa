"""A run's learning curves: as a picture, and for TensorBoard."""

import contextlib
import io
import threading
from collections.abc import Callable, Iterator
from pathlib import Path

from matplotlib.figure import Figure
from torch.utils.tensorboard import SummaryWriter

from ..agents.runs.record import Progress
from ..configs.files import blaming

Log = Callable[[dict[str, float], int], None]  # takes figures by their tags, and the steps done


def picture(progress: Progress) -> bytes:
    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.subplots()
    for points, style, label in (
        (progress.training, "-", "training games"),
        (progress.validation, "o-", "validation maps"),
    ):
        axes.plot([steps for steps, _ in points], [score for _, score in points], style, label=label)
    axes.set(xlabel="steps", ylabel="score (a win is 1, and a draw shares it)", ylim=(0, 1), xlim=(0, None))
    axes.grid(alpha=0.3)
    axes.legend()
    file = io.BytesIO()
    figure.savefig(file, dpi=100)
    return file.getvalue()


@contextlib.contextmanager
def tensorboard_log(folder: Path, done: int) -> Iterator[Log]:
    """Readers drop what an interrupted run logged beyond the steps that it saved, which are `done`."""
    writer = SummaryWriter(folder, purge_step=done + 1)

    def log(figures: dict[str, float], steps: int) -> None:
        with blaming(folder):
            for tag, value in figures.items():
                writer.add_scalar(tag, value, steps)
            writer.flush()

    # The writer's thread would print a traceback for a full disk, which `flush` raises anyway.
    usual = threading.excepthook
    threading.excepthook = lambda failure: None if isinstance(failure.exc_value, OSError) else usual(failure)
    try:
        yield log
    finally:
        with contextlib.suppress(OSError):  # `log` has flushed all, or raised this already
            writer.close()
        threading.excepthook = usual
