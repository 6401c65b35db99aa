"""Compiles the engine with mypyc. Everything else is in pyproject.toml.

The engine's own functions get -O2, since -O3 plays no faster and takes a fifth longer to compile.
"""

import os
import runpy
import shutil
import subprocess
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

ENGINE = runpy.run_path("sim/build.py")
STAGE = Path("build/stage/hegemon")
LIBRARY = "hegemon.sim.native"  # holds all the code; each module gets a shim that calls into it
OPT_LEVEL = os.environ.get("HEGEMON_OPT_LEVEL", "2")
FOR_SPEED = os.environ.get("HEGEMON_TUNING") != "0"

# The first module to be imported. It makes a vec, so that the wrong librt shows while the source can still take over.
SOURCE_HASH = """from librt.vecs import vec
from mypy_extensions import i64
PROBE = vec[i64]()
SOURCES = "{}"
"""

# Python's own flags hold -Wall, and GCC's check of indentation alone takes minutes on a file of this length.
NO_WARNINGS = ["-Wno-all", "-Wno-misleading-indentation", "-w"]
# Optimises across the whole library, on every core. Checks that seldom fail make a short function look long to GCC.
WHOLE_LIBRARY = ["-flto=auto", "-fno-plt", "--param=max-inline-insns-single=160"]


def generate_c() -> list[Extension]:
    """mypyc takes module names from paths, so the folders are staged under the package's name."""
    from mypyc.build import mypycify

    shutil.rmtree(STAGE, ignore_errors=True)
    for folder in ENGINE["COMPILED_FOLDERS"]:
        shutil.copytree(folder, STAGE / folder, ignore=shutil.ignore_patterns("*.so", "*.pyd", "__pycache__"))
    (STAGE / "__init__.py").touch()
    (STAGE / "sim/source_hash.py").write_text(SOURCE_HASH.format(ENGINE["fingerprint"](STAGE)))
    sources = [str(path) for path in ENGINE["engine_sources"](STAGE)]
    extensions = mypycify(sources, group_name=LIBRARY, opt_level=OPT_LEVEL, debug_level="0")
    path = Path(extensions[0].sources[0])
    rewritten = runpy.run_path("buildtools/rewrite_c.py")["rewritten"]
    path.write_text(rewritten(path.read_text("utf-8"), FOR_SPEED), "utf-8")
    return extensions


def engine_modules() -> list[Extension]:
    """By name alone: an installer runs this file several times, and only the build needs the C."""
    shims = [".".join(("hegemon", *path.with_suffix("").parts)) for path in ENGINE["engine_sources"](Path())]
    return [Extension(name, [], optional=True) for name in (f"{LIBRARY}__mypyc", *shims)]


class BuildEngine(build_ext):
    """Builds all of the engine or none of it, since compiled and uncompiled modules cannot be mixed."""

    def run(self) -> None:
        generated = {extension.name: extension for extension in generate_c()}
        for extension in self.extensions:
            for field in ("sources", "include_dirs", "depends", "extra_compile_args"):
                setattr(extension, field, list(getattr(generated[extension.name], field)))
        super().run()

    def build_extensions(self) -> None:
        self.failures: list[Exception] = []
        if self.compiler.compiler_type == "unix":
            for extension in self.extensions:
                extension.extra_compile_args += NO_WARNINGS
            if OPT_LEVEL not in ("0", "1") and self.accepts(WHOLE_LIBRARY):
                self.extensions[0].extra_compile_args += WHOLE_LIBRARY
                self.extensions[0].extra_link_args += [f"-O{OPT_LEVEL}", "-w", *WHOLE_LIBRARY]
        super().build_extensions()
        if self.failures:
            for extension in self.extensions:
                Path(self.get_ext_fullpath(extension.name)).unlink(missing_ok=True)
            self.warn(
                f"Hegemon's engine is not compiled, and will run from source, many times slower: {self.failures[0]}"
            )

    def build_extension(self, extension: Extension) -> None:
        try:
            if not self.failures:
                super().build_extension(extension)
        except (BaseError, CCompilerError, OSError) as failure:
            self.failures.append(failure)

    def accepts(self, flags: list[str]) -> bool:
        """Some toolchains lack the linker's plugin."""
        Path(self.build_temp).mkdir(parents=True, exist_ok=True)
        command = [*self.compiler.linker_so, *flags, "-x", "c", os.devnull, "-o", f"{self.build_temp}/probe"]
        return bool(shutil.which(command[0])) and subprocess.run(command, capture_output=True).returncode == 0


setup(ext_modules=engine_modules(), cmdclass={"build_ext": BuildEngine}, options={"build_ext": {"parallel": True}})
