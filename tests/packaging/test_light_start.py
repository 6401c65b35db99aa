"""torch takes seconds to load, so only what trains or reads a network may load it."""

import subprocess
import sys

import pytest


@pytest.mark.parametrize("words", [["-c", "import hegemon"], ["-m", "hegemon", "--help"]], ids=["import", "help"])
def test_torch_is_not_loaded(words):
    done = subprocess.run([sys.executable, "-X", "importtime", *words], capture_output=True, text=True, check=True)
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "gymnasium" in loaded and "torch" not in loaded
