import subprocess
import sys

import pytest

from hegemon.configs.claims import claimed
from hegemon.configs.files import is_vacant

HOLD = """
import pathlib, sys
from hegemon.configs.claims import claimed
with claimed(pathlib.Path(sys.argv[1])):
    print("held", flush=True)
    sys.stdin.read()
"""


def test_a_folder_is_one_processs_until_it_ends_or_is_killed(tmp_path):
    out = tmp_path / "out"
    with subprocess.Popen([sys.executable, "-c", HOLD, out], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        assert holder.stdout.readline() == b"held\n"
        for _ in range(2):  # a refusal does not free it
            with pytest.raises(ValueError, match="in use by another command"), claimed(out):
                pass
        holder.kill()
    assert is_vacant(out)
    with claimed(out):
        (out / "kept").touch()
    assert [path.name for path in out.iterdir()] == ["kept"]


def test_a_claim_that_wrote_nothing_leaves_nothing(tmp_path):
    with pytest.raises(KeyError), claimed(tmp_path / "a" / "b"):
        assert is_vacant(tmp_path / "a" / "b")
        raise KeyError
    with claimed(tmp_path):
        pass
    assert list(tmp_path.iterdir()) == []
