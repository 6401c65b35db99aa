"""Keeping two commands from writing to one folder."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

import filelock

from ..sim.errors import InputError

# Named like a draft, so that a folder which holds nothing else still counts as vacant.
CLAIM = ".claim.part"


@contextlib.contextmanager
def claimed(folder: Path) -> Iterator[None]:
    """Makes the folder, and refuses if somebody else has claimed it. Look at what it holds only once inside.

    The lock is the operating system's, so it goes with a process that is killed. Folders that were made here and are
    still empty are removed afterwards.
    """
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file, not a folder: choose another --out")
    made = [path for path in (folder, *folder.parents) if not path.exists()]
    folder.mkdir(parents=True, exist_ok=True)
    try:
        lock = filelock.FileLock(folder / CLAIM).acquire(blocking=False)
    except filelock.Timeout:
        raise InputError(f"{folder} is in use by another command: wait for it, or choose another --out") from None
    try:
        with lock:
            try:
                yield
            finally:
                with contextlib.suppress(OSError):  # Windows keeps an open file, and there the library removes it
                    (folder / CLAIM).unlink()
    finally:
        with contextlib.suppress(OSError):  # not empty
            for path in made:
                path.rmdir()
