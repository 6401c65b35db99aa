"""setup.py and the choice of engine, tried on an engine of a few small modules."""

import os
import shutil
import subprocess
import sys

import pytest
from paths import FIXTURES, ROOT

from hegemon.sim import build

# Stands in for the C compiler and the linker. It fails on the library, once the shims beside it are built.
HALF_A_COMPILER = """#!/bin/sh
case "$*" in *__native_native.c*) sleep 1; exit 1;; esac
while [ "$1" != -o ]; do shift; done
touch "$2" && echo "$2" >> built.log
"""


@pytest.fixture
def python(tmp_path):
    """Runs in a project with the small engine, and half a compiler."""
    for folder in build.COMPILED_FOLDERS:
        (tmp_path / folder).mkdir(parents=True)
        (tmp_path / folder / "__init__.py").touch()
    shutil.copytree(ROOT / "buildtools", tmp_path / "buildtools")
    for name in ("setup.py", "sim/build.py", "sim/cache.py", "sim/source_hash.py"):
        shutil.copy(ROOT / name, tmp_path / name)
    shutil.copy(FIXTURES / "compiled_sample.py", tmp_path / "sim/sample.py")
    (tmp_path / "sim/dice.py").write_text("SIDES = 6\n")
    (tmp_path / "setup.cfg").write_text("[options]\npackages = hegemon.sim\npackage_dir =\n  hegemon.sim = sim\n")
    (tmp_path / "cc").write_text(HALF_A_COMPILER)
    (tmp_path / "cc").chmod(0o755)

    def run(*words, check=True, **variables):
        return subprocess.run(
            [sys.executable, *words],
            cwd=tmp_path,
            env=os.environ | variables,
            capture_output=True,
            text=True,
            check=check,
        )

    return run


def test_c_that_is_not_as_expected_fails_the_build_in_one_line(python, tmp_path):
    (tmp_path / "sim/cache.py").unlink()
    built = python("setup.py", "build", check=False, HEGEMON_TUNING="1")
    assert built.returncode == 1 and "Traceback" not in built.stderr
    assert "HEGEMON_TUNING=0 builds" in built.stderr.splitlines()[-1]
    built = python("setup.py", "build", HEGEMON_TUNING="0", CC="./absent")
    assert "engine is not compiled" in built.stdout + built.stderr


@pytest.mark.skipif(os.name != "posix" or os.cpu_count() == 1, reason="needs sh, and two compiles side by side")
def test_a_compile_that_fails_halfway_leaves_the_source_and_says_so(python, tmp_path):
    built = python("setup.py", "build", "--build-lib", "lib", CC="./cc", LDSHARED="./cc")
    assert "engine is not compiled" in built.stdout + built.stderr
    assert "lib/hegemon/sim/dice." in (tmp_path / "built.log").read_text()
    assert not list((tmp_path / "lib").rglob("*.so"))

    program = (
        "from hegemon.sim import build; print(build.select_engine()); from hegemon.sim import dice; print(dice.SIDES)"
    )
    ran = python("-S", "-c", program, PYTHONPATH="lib")
    assert ran.stdout.split() == ["False", "6"] and "engine is not compiled" in ran.stderr

    (tmp_path / "lib/hegemon/sim/source_hash.so").write_text("cut off")
    ran = python("-S", "-c", program, PYTHONPATH="lib")
    assert ran.stdout.split() == ["False", "6"] and "engine cannot be loaded" in ran.stderr
