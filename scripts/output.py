"""Keeping standard output for the command's own JSON, and what it says when it is stopped."""

import contextlib
import os
import sys
from collections.abc import Iterator
from pathlib import Path

OUT, ERROR = 1, 2
SAME_COMMAND = "the same command again."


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


@contextlib.contextmanager
def says_how_to_carry_on(out: Path | None, again: str = SAME_COMMAND) -> Iterator[None]:
    """After Ctrl-C in a measurement."""
    try:
        yield
    except KeyboardInterrupt:
        if out is None:
            words = "Nothing was kept. With --out FOLDER, a measurement that is stopped can carry on."
        else:
            words = f"The maps that were finished are kept in {out}. To carry on, run {again}"
        print(f"hegemon: Stopped. {words}", file=sys.stderr)
        raise
