"""A run's learning curves: as a picture, and for TensorBoard."""

import io
import time
from pathlib import Path

from matplotlib.figure import Figure
from tensorboard.compat.proto.event_pb2 import Event
from tensorboard.compat.proto.summary_pb2 import Summary
from tensorboard.summary.writer.record_writer import RecordWriter

from ..agents.runs.checkpoints import Progress
from ..configs.files import blaming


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


class TensorBoardLog:
    """Torch's own writes from a thread, which a full disk ends with a traceback."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir(exist_ok=True)
        self.path = folder / f"events.out.tfevents.{time.time_ns()}"  # they are read in the order of their names
        self._append(Event(wall_time=time.time(), file_version="brain.Event:2"))

    def write(self, figures: dict[str, float], step: int) -> None:
        values = [Summary.Value(tag=tag, simple_value=value) for tag, value in figures.items()]
        self._append(Event(wall_time=time.time(), step=step, summary=Summary(value=values)))

    def _append(self, event: Event) -> None:
        with blaming(self.path), self.path.open("ab") as file:
            RecordWriter(file).write(event.SerializeToString())
