"""Choosing between the compiled engine and its source. A stale build never runs."""

import hashlib
import importlib
import importlib.util
import os
import sys
import warnings
from collections.abc import Sequence
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType

COMPILED_FOLDERS = ("sim", "staff", "baselines", "observations")
NEVER_COMPILED = ("__init__.py", "bounds.py", "build.py", "errors.py", "layout.py")
ROOT = Path(__file__).parent.parent


def engine_sources(root: Path = ROOT) -> list[Path]:
    paths = [path for folder in COMPILED_FOLDERS for path in sorted((root / folder).rglob("*.py"))]
    return [path for path in paths if path.name not in NEVER_COMPILED]


def fingerprint(root: Path = ROOT) -> str:
    return hashlib.sha256(b"\0".join(path.read_bytes() for path in engine_sources(root))).hexdigest()


class _PreferSource:
    @staticmethod
    def find_spec(name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        package, _, module = name.partition(".")
        source = ROOT / f"{module.replace('.', '/')}.py"
        if package == "hegemon" and source.is_file():
            return importlib.util.spec_from_file_location(name, source)
        return None


def _why_not_compiled() -> str | None:
    try:
        built_from = importlib.import_module("hegemon.sim.source_hash").SOURCES
    except (ImportError, ValueError) as error:  # a part of the build is missing, or it was made for another librt
        return f"cannot be loaded ({error})"
    if not built_from:
        return "is not compiled"
    return None if built_from == fingerprint() else "has been edited since it was compiled"


def select_engine() -> bool:
    """Whether the compiled engine is the one that runs. HEGEMON_INTERPRETED=1 asks for the source."""
    if os.environ.get("HEGEMON_INTERPRETED") != "1":
        cause = _why_not_compiled()
        if cause is None:
            return True
        warnings.warn(
            f"Hegemon's engine {cause}, so it runs from source, many times slower. Install it again on a machine "
            "with a C compiler (in a checkout: make build). `pip install --verbose` shows why a compile fails.",
            stacklevel=2,
        )
    sys.meta_path.insert(0, _PreferSource)
    return False
