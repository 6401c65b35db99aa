"""`hegemon mcp`."""

import contextlib
import importlib.util
import sys
from pathlib import Path
from typing import Annotated

from typer import Option

from ..configs.games import load_game
from ..play.match import checked_seed
from ..play.players import find_player
from ..play.text.desk import allowance_from
from ..sim.errors import InputError
from .options import Game, MaxTurns, Rival
from .output import prints_aside


def mcp(
    game: Game = "ages",
    vs: Rival = None,
    seed: Annotated[int, Option(min=0, help="It fixes the map and all chance.")] = 0,
    delegate: Annotated[str, Option(help="What the model may leave to marshal: units, none or all.")] = "units",
    max_turns: MaxTurns = None,
    out: Annotated[Path, Option(help="The folder of saved games.")] = Path("runs", "games"),
) -> None:
    """Let a language model play, over standard input and output. The same command goes on with the saved game."""
    if importlib.util.find_spec("mcp") is None:
        raise InputError("this command needs the package mcp: install Hegemon with the extra [mcp]")
    from ..web.mcp import Table, make_server, opened

    with contextlib.ExitStack() as stack:
        with prints_aside(True):  # standard output is the protocol's
            spec = load_game(game, max_turns=max_turns)
            rival = find_player(spec.opponent if vs is None else vs)
            served = stack.enter_context(opened(Table(spec, rival, checked_seed(seed), allowance_from(delegate)), out))
        print(f"The game is saved in {served.save.folder}", file=sys.stderr)
        make_server(served).run("stdio")
