"""`hegemon serve`."""

import contextlib
import errno
import socket
from pathlib import Path
from typing import Annotated

from typer import Option

from ..sim.errors import InputError
from .options import Difficulty, Rival


def serve(
    game: Annotated[str | None, Option(help="A preset, or a game file; with other options, duel.")] = None,
    vs: Rival = None,
    ally: Annotated[
        str | None, Option(help="Who plays the other seats of your side; by default classic. With 'self', you do.")
    ] = None,
    port: Annotated[int, Option(min=0, max=65535, help="On this machine only; 0 takes any that is free.")] = 8642,
    position: Annotated[Path | None, Option(help="A position to play from, or a saved game's folder.")] = None,
    seed: Annotated[int | None, Option(min=0, help="The first game's seed; by default 0.")] = None,
    difficulty: Difficulty = None,
) -> None:
    """Play in the browser. A start screen offers the games, unless options name one. Every order is saved."""
    import uvicorn

    from ..web.play.server.app import make_app
    from ..web.play.server.guard import LOOPBACK
    from ..web.play.server.lobby import Lobby
    from ..web.play.server.secret import secret_for
    from ..web.play.server.setups import Options

    options = Options(game, vs, seed, position, ally, difficulty)
    with _listening(LOOPBACK, port) as listener, contextlib.closing(Lobby(options)) as lobby:
        if served := lobby.game:
            folder, turn = served.save.folder, served.seat.view.turn
            print(f"A new game, saved in {folder}" if served.is_new else f"Turn {turn} of the game saved in {folder}")
        port = listener.getsockname()[1]
        secret = secret_for(port)
        print(f"Open http://{LOOPBACK}:{port}/{secret}/ to play. Ctrl+C stops the server.", flush=True)
        config = uvicorn.Config(make_app(lobby, secret), log_level="warning", ws="none", proxy_headers=False)
        with contextlib.suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])


def _listening(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port))
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            raise
        raise InputError(
            f"port {port} is in use, perhaps by another hegemon serve: stop that, or choose another --port"
        ) from None
