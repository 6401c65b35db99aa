"""Telling one installation of Hegemon from another, though a user has edited a script or a table in it."""

import hashlib
from functools import cache

from ...configs.files import packaged

# All that bears on a game's row.
FOLDERS = ("sim", "staff", "baselines", "configs", "observations", "play", "envs", "agents", "arena")
SUFFIXES = (".py", ".csv", ".yaml")


@cache
def source_hash() -> str:
    root, digest = packaged("").parent, hashlib.sha256()
    paths = (path for folder in FOLDERS for path in (root / folder).rglob("*") if path.suffix in SUFFIXES)
    for name in sorted(path.relative_to(root).as_posix() for path in paths):
        digest.update(name.encode() + (root / name).read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:16]
