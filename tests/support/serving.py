"""What the tests of `hegemon serve` share."""

import contextlib

from starlette.testclient import TestClient

from hegemon.web.play.server.app import make_app
from hegemon.web.play.server.lobby import Lobby
from hegemon.web.play.server.setups import Options

ORIGIN = "http://127.0.0.1:8642"
SECRET = "5ec2e7" * 5


class Tab(TestClient):
    """It remembers the state that it was last shown, as the page does."""

    def __init__(self, lobby):
        super().__init__(make_app(lobby, SECRET), f"{ORIGIN}/{SECRET}")
        self.lobby = lobby
        self.reload()

    @property
    def game(self):
        return self.lobby.game

    def reload(self):
        self.state = self.get("/api/state").json()
        return self.state

    def attempt(self, order):
        return self.post("/api/orders", json={"tag": self.state["tag"], "order": order})

    def give(self, order, times=1):
        for _ in range(times):
            response = self.attempt({"do": order} if isinstance(order, str) else order)
            assert response.status_code == 200, response.text
            self.state = response.json()

    def panel(self, subject):
        return self.get(f"/api/subjects/{subject}").json()

    def take_advice(self):
        """One order: `marshal`'s for the first subject that waits, or else the end of the turn."""
        if not self.state["waiting"]:
            return self.give("end_turn")
        offers = self.panel(self.state["waiting"][0]["subject"])["offers"]
        return self.give(next(offer["order"] for offer in offers if offer["is_advised"]))


def served(*arguments, **options):
    """Without options it is `duel`, where the command would begin with the start screen."""
    return contextlib.closing(Lobby(Options(*arguments, **options) if arguments or options else Options("duel")))


@contextlib.contextmanager
def serving(*arguments, **options):
    with served(*arguments, **options) as lobby, Tab(lobby) as tab:
        yield tab


def at_home_in(folder, monkeypatch):
    """So that the command keeps its key there."""
    for name in ("HOME", "XDG_CONFIG_HOME", "APPDATA"):
        monkeypatch.setenv(name, str(folder))


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
