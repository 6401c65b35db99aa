"""`hegemon report`."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument

from ..configs.claims import claimed
from ..sim.errors import InputError
from .contests import show
from .gauntlet import show_gauntlet
from .options import Json


def report(
    folder: Annotated[Path, Argument(help="The --out of a contest or a gauntlet.")],
    as_json: Json = False,
) -> None:
    """Show a stored result as it was measured, and write its pages afresh."""
    from ..arena.gauntlet.matches import is_begun
    from ..arena.gauntlet.results import GAUNTLET
    from ..arena.results.reading import RESULT, load_result
    from ..web.report.pages import write_report

    folder = folder.parent if folder.name in (RESULT, GAUNTLET) and folder.is_file() else folder
    if (folder / GAUNTLET).is_file():
        _report_gauntlet(folder, as_json)
        return
    if is_begun(folder):
        raise InputError(f"{folder} holds an unfinished gauntlet: run its command again to finish it")
    result = load_result(folder)
    obstacle = None if result.rows else "some of its games are gone"
    if result.rows:
        try:
            with claimed(folder):
                write_report(folder, result, in_gauntlet=(folder.resolve().parent / GAUNTLET).is_file())
        except PermissionError:
            obstacle = "it is read-only"
    show(result.summary, None if obstacle else folder, as_json)
    if obstacle:
        print(f"No page was written to {folder}: {obstacle}.", file=sys.stderr)


def _report_gauntlet(folder: Path, as_json: bool) -> None:
    from ..arena.gauntlet.results import GAUNTLET, read_gauntlet
    from ..web.report.gauntlet import write_gauntlet_pages

    summary = read_gauntlet(folder / GAUNTLET)
    try:
        with claimed(folder):
            write_gauntlet_pages(folder, summary)
    except PermissionError:
        print(f"No page was written to {folder}: it is read-only.", file=sys.stderr)
        show_gauntlet(summary, None, as_json)
    else:
        show_gauntlet(summary, folder, as_json)
