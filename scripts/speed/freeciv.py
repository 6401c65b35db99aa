"""Timing a game of Freeciv, as the baseline for the engine's speed."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

FREECIV_OPTIONS = ("--ruleset", "civ1", "--bind", "127.0.0.1", "--Announce", "none", "--exit-on-end")
FREECIV_SETTINGS = (
    "topology WRAPX", "mapsize XYSIZE", "xsize 80", "ysize 50", "minplayers 0", "aifill 7", "gameseed 1", "mapseed 1",
    "timeout -1", "autosaves GAMEOVER",
)  # fmt: skip


def freeciv_turns_per_second(turns: int) -> float | None:
    """Seven hard computer players under the civ1 rules, on a server that listens on loopback only."""
    server = shutil.which("freeciv-server", path=f"{os.environ.get('PATH', '')}{os.pathsep}/usr/games")
    if server is None or os.name != "posix":
        return None
    with tempfile.TemporaryDirectory() as folder, socket.socket() as probe:
        os.chmod(folder, 0o777)
        script = Path(folder, "game.serv")
        settings = (f"set {setting}" for setting in (*FREECIV_SETTINGS, f"endturn {turns}"))
        script.write_text("\n".join([*settings, "hard", "start", ""]))
        probe.bind(("127.0.0.1", 0))
        port = str(probe.getsockname()[1])
        probe.close()
        before = os.times()
        result = subprocess.run(
            [server, *FREECIV_OPTIONS, "--port", port, "--read", script],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            cwd=folder,
            env={"HOME": folder},
            user="nobody" if os.geteuid() == 0 else None,  # it refuses to run as root
            check=False,
        )
        after = os.times()
        finished = any(Path(folder).glob(f"*-T{turns + 1:04}-*"))  # only its last save says how far it came
    if result.returncode != 0 or not finished:
        print("Freeciv did not play its game to the turn limit, so it is left out.", file=sys.stderr)
        return None
    return turns / (after.children_user + after.children_system - before.children_user - before.children_system)
