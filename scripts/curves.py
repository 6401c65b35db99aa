"""`hegemon curves`."""

import json
import sys
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from ..configs.files import write_whole
from ..sim.errors import InputError
from .options import Json


def curves(
    methods: Annotated[list[str], Argument(help="Each is a folder of runs, one run, or runs joined by commas.")],
    out: Annotated[list[Path], Option(help="A .pdf, .svg or .png, or a .csv for the numbers. Give it again for more.")],
    against: Annotated[Literal["steps", "minutes"], Option(help="The horizontal axis.")] = "steps",
    scores: Annotated[Literal["validation", "training"], Option(help="Which games were scored.")] = "validation",
    band: Annotated[
        Literal["interval", "range"], Option(help="The mean's 95% interval, or from the worst seed to the best.")
    ] = "interval",
    label: Annotated[list[str] | None, Option(help="A method's name in the figure. Give it once for each.")] = None,
    as_json: Json = False,
) -> None:
    """Draw the learning curves of methods, with bands over their seeds."""
    from ..arena import curves as drawing  # SciPy and Matplotlib are slow to load

    for path in out:
        if path.suffix.lower() not in drawing.SUFFIXES:
            raise InputError(f"--out {path}: its name must end in one of {', '.join(drawing.SUFFIXES)}")
    labels = label or methods
    if len(labels) != len(methods):
        raise InputError(f"give --label once for each method: there are {len(methods)}, and you gave {len(labels)}")
    if len(set(labels)) < len(labels):
        raise InputError("two methods have the same name: give each its own --label")
    drawn = [drawing.curve_of(method, name, scores) for method, name in zip(methods, labels, strict=True)]
    points, notes = drawing.points_of(drawn, band), list(drawing.notes_on(drawn))
    for path in out:
        suffix = path.suffix.lower()
        write_whole(
            path,
            drawing.as_csv(points) if suffix == ".csv" else drawing.as_picture(drawn, scores, against, band, suffix),
        )
    for note in notes:
        print(note, file=sys.stderr)
    print(json.dumps({"points": points, "notes": notes}) if as_json else f"Wrote {', '.join(map(str, out))}")
