"""`hegemon map`."""

import json
import os
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ..configs.files import look_up, packaged_names, write_whole
from ..sim.errors import InputError
from .options import Json, Seed


def analyse(
    source: Annotated[str, Argument(metavar="FILE_OR_PRESET", help="A map file, a game file or a preset.")],
    neighbours: Annotated[int, Option(help="4 or 8.")] = 8,
    classes: Annotated[
        str, Option(help="'units': where units can go. 'hannibal': that bot's terrain codes.")
    ] = "units",
    png: Annotated[Path | None, Option(help="Draw terrain, passability and regions.")] = None,
    seed: Seed = 0,
    as_json: Json = False,
) -> None:
    """Analyse a map's passability and regions."""
    from ..configs.maps.reading import read_map
    from ..play.pictures.map_report import MapReport, map_of_game

    if neighbours not in (4, 8):
        raise InputError(f"--neighbours is 4 or 8, not {neighbours}")
    hannibal = look_up(classes, {"units": False, "hannibal": True}, "--classes")
    is_game = source.lower() in packaged_names("presets") or source.lower().endswith((".yaml", ".yml"))
    if not is_game and not os.path.exists(source):
        raise InputError(f"'{source}' is neither a file nor one of {', '.join(packaged_names('presets'))}")
    report = MapReport(map_of_game(source, seed) if is_game else read_map(Path(source)), neighbours == 8, hannibal)
    if png:
        write_whole(png, report.picture())
    figures = report.figures()
    if as_json:
        print(json.dumps(figures))
    else:
        del figures["approximations"]  # the reader has just warned of them
        print("\n".join(f"{key.replace('_', ' '):15}{value}" for key, value in figures.items()))
