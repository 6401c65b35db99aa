"""`hegemon report`."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument

from ..configs.claims import claimed
from .contests import show
from .options import Json


def report(
    folder: Annotated[Path, Argument(help="The --out of evaluate, compare or tournament.")], as_json: Json = False
) -> None:
    """Show a stored result as it was measured, and write its page afresh."""
    from ..arena.stored import RESULT, load_result
    from ..web.report import write_report

    folder = folder.parent if folder.name == RESULT and folder.is_file() else folder
    result = load_result(folder)
    obstacle = None if result.rows else "some of its games are gone"
    if result.rows:
        try:
            with claimed(folder):
                write_report(folder, result)
        except PermissionError:
            obstacle = "it is read-only"
    show(result.summary, None if obstacle else folder, as_json)
    if obstacle:
        print(f"No page was written to {folder}: {obstacle}.", file=sys.stderr)
