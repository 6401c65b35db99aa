"""The text tools as an MCP server. Nothing that it has not saved is ever told, so a restart takes nothing back."""

import contextlib
import functools
import hashlib
import importlib.metadata
import inspect
import json
import re
import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError

from ..agents.user_classes import cause_of
from ..configs.claims import claimed
from ..configs.files import fill_form, remove_drafts
from ..configs.games import GameSpec
from ..play.players import Contender
from ..play.take_seat import match_around
from ..play.text.desk import Desk, sit_down
from ..play.text.notebook import Allowance, Notebook
from ..play.text.phrases import clipped
from ..play.text.tools import HOW_TO_PLAY, TOOLS, Tools
from ..sim.errors import InputError
from .play.server.recorded import host_of, recorded, resumed, store
from .play.server.saves import Save
from .play.server.secret import make_private
from .play.server.setups import lasting

PLAYER = "mcp"  # in the replay


@dataclass(frozen=True)
class Table:
    """What the command's options mean. The same ones always lead to the same saved game."""

    spec: GameSpec
    rival: Contender
    seed: int
    allowance: Allowance

    def save_on(self, shelf: Path) -> Save:
        identity = json.dumps([self.spec.fingerprint, lasting(self.rival.name), self.seed, self.allowance])
        words = f"{PLAYER} {self.spec.name} vs {Path(self.rival.name).name}".lower()
        name = "-".join(re.findall("[a-z0-9]+", words))[:60]
        return Save(shelf / f"{name}-seed-{self.seed}-{hashlib.sha256(identity.encode()).hexdigest()[:8]}")


class SavedTools:
    """Calls that come at once take turns. One that fails leaves the game as it was last saved."""

    def __init__(self, table: Table, save: Save) -> None:
        self.table, self.save = table, save
        self._lock = threading.Lock()
        self._desk: Desk | None = self._resumed() if save.position.exists() else self._begun()

    def call(self, tool: str, **arguments: Any) -> str:
        with self._lock:
            desk, self._desk = self._desk or self._resumed(), None
            was_over = desk.seat.outcome is not None
            reply: str = getattr(Tools(desk), tool)(**arguments)
            if not was_over:
                self._store(desk)
            self._desk = desk
        if desk.seat.outcome and tool in ("act", "advance"):
            return f"{clipped(reply, 5000)}\nThe replay is {self.save.replay}. Another --seed begins another game."
        return reply

    def _begun(self) -> Desk:
        spec = self.table.spec
        place = spec.check_seat(spec.fixed_seat or 0)
        seat = recorded(self.save, match_around(spec, place, self.table.rival, None, self.table.seed), place)
        desk = sit_down(seat, self.table.allowance)
        self._store(desk)
        return desk

    def _resumed(self) -> Desk:
        seat = resumed(self.save, self.table.rival, None)
        host = host_of(seat)
        return Desk(seat, fill_form(Notebook, host.match.notebooks.get(host.seat), f"{self.save.position} is damaged"))

    def _store(self, desk: Desk) -> None:
        host = host_of(desk.seat)
        host.match.notebooks[host.seat] = desk.book.model_dump(mode="json")
        store(self.save, desk.seat, PLAYER)


@contextlib.contextmanager
def opened(table: Table, shelf: Path) -> Iterator[SavedTools]:
    save = table.save_on(shelf.absolute())
    with contextlib.ExitStack() as stack:
        try:
            stack.enter_context(claimed(save.folder))
        except InputError:
            raise InputError(f"the game in {save.folder} is open already: stop that, or give another --seed") from None
        except OSError as error:
            raise InputError(
                f"cannot save games in {shelf.absolute()} ({error.strerror}): give another --out"
            ) from None
        make_private(save.folder)  # a position holds what the fog hides
        remove_drafts(save.folder)
        yield SavedTools(table, save)


def make_server(game: SavedTools) -> MCPServer:
    version = importlib.metadata.version("hegemon")
    server = MCPServer("hegemon", instructions=HOW_TO_PLAY, version=version, log_level="WARNING")
    for name in TOOLS:
        method = getattr(Tools.__new__(Tools), name)
        server.add_tool(_served(game, method), description=inspect.getdoc(method), structured_output=False)
    return server


def _served(game: SavedTools, method: Callable[..., str]) -> Callable[..., str]:
    @functools.wraps(method)
    def served(**arguments: Any) -> str:
        try:
            return game.call(method.__name__, **arguments)
        except Exception as error:  # only a ToolError's text reaches the model
            raise ToolError(f"{cause_of(error.__cause__ or error)}. The game is as it was before this call.") from error

    served.__signature__ = inspect.signature(method)  # type: ignore[attr-defined]
    return served
