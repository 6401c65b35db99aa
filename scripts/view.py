"""`hegemon view`."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ..configs.files import write_whole
from ..sim.errors import InputError


def view(
    replay: Annotated[Path, Argument(help="A file from play --record.")],
    out: Annotated[Path, Option(help="An .html or .gif file to write.")],
) -> None:
    """Turn a replay into a page that works offline, or a GIF."""
    from ..arena.replays.replay import notes_on, read_replay
    from ..web.viewer.export import as_gif, as_html

    if out.suffix.lower() not in (".html", ".gif"):
        raise InputError(f"--out must end in .html or .gif, and '{out}' does not")
    if out.resolve() == replay.resolve():
        raise InputError("--out is the replay itself")
    game = read_replay(replay)
    write_whole(out, (as_html if out.suffix.lower() == ".html" else as_gif)(game))
    for note in notes_on(game):
        print(note, file=sys.stderr)
    print(out)
