"""What Hegemon uses of Ray beyond its documented names is still there. Nothing here starts Ray."""

import inspect
import pkgutil
import re
from pathlib import Path

import pytest
from paths import ROOT

from hegemon.arena import ray_private


def test_the_dashboard_is_still_started_by_the_method_that_we_replace():
    pytest.importorskip("ray")
    owner, _, method = ray_private.DASHBOARD_STARTER.rpartition(".")
    node = pkgutil.resolve_name(owner)
    assert f"self.{method}(" in inspect.getsource(node.start_head_processes)
    launch = "services.start_api_server("
    assert inspect.getsource(node).count(launch) == inspect.getsource(getattr(node, method)).count(launch) == 1


def test_ray_still_reads_our_settings():
    ray = pytest.importorskip("ray")
    folder = Path(ray.__file__).parent
    source = "".join(path.read_text() for part in ("_private", "_common") for path in (folder / part).rglob("*.py"))
    assert [name for name in ray_private.SETTINGS | ray_private.LOCAL_SETTINGS if name not in source] == []


def test_no_other_module_uses_them():
    folders = ("agents", "arena", "envs", "examples", "play", "scripts", "src", "web")
    files = [path for folder in folders for path in (ROOT / folder).rglob("*.py")]
    assert [path.name for path in files if re.search(r"\bray\._|\"RAY_", path.read_text())] == ["ray_private.py"]
