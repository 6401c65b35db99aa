"""Keeping standard output for the command's own JSON."""

import contextlib
import os
import sys
from collections.abc import Iterator

OUT, ERROR = 1, 2


@contextlib.contextmanager
def prints_aside(as_json: bool) -> Iterator[None]:
    """With --json, what a player prints goes to standard error: from Python, from a library or from a worker."""
    if not as_json:
        yield
        return
    stdout = sys.stdout
    stdout.flush()
    kept = os.dup(OUT)
    os.dup2(ERROR, OUT)
    try:
        with contextlib.redirect_stdout(sys.stderr):
            yield
    finally:
        stdout.flush()
        os.dup2(kept, OUT)
        os.close(kept)
