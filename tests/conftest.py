import json
import os
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

os.environ.setdefault("OMP_NUM_THREADS", "1")

from hegemon.scripts.main import main

SHARED_MAPS = Path(__file__).parents[2] / "shared" / "maps"


@pytest.fixture
def shared_maps():
    """Maps that others made. They keep their own licences, so they are not in the repository."""
    if not SHARED_MAPS.is_dir():
        pytest.skip("the third-party maps are not beside this checkout")
    return SHARED_MAPS


@pytest.fixture
def cli(capsys, monkeypatch, tmp_path):
    """Runs the command in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["hegemon", *map(str, arguments)])
        with pytest.raises(SystemExit) as ending:
            main()
        out, err = capsys.readouterr()
        lines = [json.loads(line) for line in out.splitlines()] if "--json" in arguments else []
        return SimpleNamespace(code=ending.value.code, out=out, err=err, lines=lines, json=lines[-1] if lines else None)

    return run
