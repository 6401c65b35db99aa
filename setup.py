"""Compiles the engine with mypyc. Everything else is in pyproject.toml."""

import os
import runpy
import shutil
from pathlib import Path

from mypyc.build import mypycify
from setuptools import Extension, setup

STAGE = Path("build/stage/hegemon")


def compiled_engine() -> list[Extension]:
    """mypyc takes module names from paths, so the folders are staged under the package's name."""
    build = runpy.run_path("sim/build.py")
    shutil.rmtree(STAGE, ignore_errors=True)
    for folder in build["COMPILED_FOLDERS"]:
        shutil.copytree(folder, STAGE / folder, ignore=shutil.ignore_patterns("*.so", "*.pyd", "__pycache__"))
    (STAGE / "__init__.py").touch()
    (STAGE / "envs/__init__.py").touch()
    (STAGE / "sim/source_hash.py").write_text(f'SOURCES = "{build["fingerprint"](STAGE)}"\n')
    extensions = mypycify(
        [str(path) for path in build["engine_sources"](STAGE)],
        group_name="hegemon.sim.native",
        opt_level=os.environ.get("HEGEMON_OPT_LEVEL", "2"),
        debug_level="0",
    )
    for extension in extensions:
        extension.optional = True  # without a C compiler the same source runs uncompiled, and says so
        if os.name == "posix":
            extension.extra_compile_args = [
                *extension.extra_compile_args,
                "-Wno-all",
                "-Wno-misleading-indentation",
                "-w",
            ]
    return extensions


setup(ext_modules=compiled_engine(), options={"build_ext": {"parallel": os.cpu_count()}})
