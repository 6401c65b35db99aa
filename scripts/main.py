"""The `hegemon` command."""

import os
import sys
import warnings
from typing import Annotated

import typer

from .. import __version__
from ..agents.bots import BotError
from ..envs.core.processes import WorkerError
from ..sim.errors import InputError
from . import (
    bench,
    compare,
    curves,
    demo,
    evaluate,
    gauntlet,
    listing,
    map,
    mcp,
    play,
    report,
    serve,
    tournament,
    train,
    tune,
    view,
)
from .importing import importing

PATH_ERRORS = (FileNotFoundError, FileExistsError, IsADirectoryError, NotADirectoryError, PermissionError)

app = typer.Typer(
    help="Train agents against scripted players in a Civilization-scale game, and compare them fairly.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command()(demo.demo)
app.command()(train.train)
for command in (
    tune.tune,
    play.play,
    serve.serve,
    mcp.mcp,
    evaluate.evaluate,
    compare.compare,
    tournament.tournament,
    gauntlet.gauntlet,
):
    app.command()(importing(command))
app.command()(curves.curves)
app.command()(report.report)
app.command()(view.view)
app.command("map")(map.analyse)
app.command()(bench.bench)
app.command("list")(listing.list_names)


def _print_version(asked: bool) -> None:
    if asked:
        print(f"hegemon {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    pass


def main() -> None:
    os.environ.setdefault("OMP_NUM_THREADS", "1")  # the networks are small, and more torch threads only contend
    sys.path.append(os.getcwd())  # for bots named as module:Class
    warnings.formatwarning = lambda message, *_, **__: f"hegemon: {message}\n"
    try:
        app(prog_name="hegemon")
    except (InputError, BotError, OSError, WorkerError) as error:
        print(f"hegemon: {error}", file=sys.stderr)
        sys.exit(1 if isinstance(error, OSError | WorkerError) and not isinstance(error, PATH_ERRORS) else 2)
