"""Keeping the machine's other users out: of the server by a secret in its address, and of its files by their mode."""

import contextlib
import hmac
import secrets
from pathlib import Path

import typer

from ....configs.files import write_whole

KEY_BYTES = 32


def secret_for(port: int) -> str:
    """The same after a restart, so that an open page goes on. The secret of one port tells nothing of another's."""
    key = Path(typer.get_app_dir("hegemon"), "serve", "key")
    key.parent.mkdir(parents=True, exist_ok=True)
    make_private(key.parent)
    if not key.exists() or key.stat().st_size < KEY_BYTES:
        write_whole(key, secrets.token_bytes(KEY_BYTES))
    return hmac.digest(key.read_bytes(), b"%d" % port, "sha256").hex()[:32]


def make_private(folder: Path) -> None:
    with contextlib.suppress(PermissionError):  # it is somebody else's, or on a disk that keeps no modes
        folder.chmod(0o700)
