import json
import os
import shutil
import subprocess
import sys
from types import SimpleNamespace

import psutil
import pytest
from paths import ROOT, SUPPORT

os.environ.setdefault("OMP_NUM_THREADS", "1")

from hegemon.scripts.main import main

SHARED_MAPS = ROOT.parent / "shared" / "maps"
QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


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


@pytest.fixture
def isolated():
    """Runs a command in a network namespace with no route out, as anything that starts Ray must be."""
    pytest.importorskip("ray")
    prefix = ["unshare", "--net", "--map-root-user", sys.executable, str(SUPPORT / "on_loopback.py")]
    if not shutil.which("unshare") or subprocess.run([*prefix, "true"], capture_output=True, check=False).returncode:
        pytest.skip("network namespaces are not to be had here")

    def run(command, **options):
        result = subprocess.run(
            [*prefix, *map(str, command)], capture_output=True, text=True, timeout=400, check=False, **options
        )
        assert result.returncode == 0, result.stderr[-3000:]
        return result.stdout

    return run


@pytest.fixture(scope="session")
def no_route_out():
    """For the files that `make check` runs, which start Ray and Firefox from the test's own process."""
    devices_up = [name for name, device in psutil.net_if_stats().items() if device.isup]
    assert devices_up == ["lo"], "run this with make check, which leaves it only loopback"


@pytest.fixture(scope="module")
def browser():
    """Chromium, for the tests of one file. Playwright keeps an event loop running, which others might meet."""
    playwright = pytest.importorskip("playwright.sync_api")
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if chromium is None:
        assert not os.environ.get("CI"), "CI must have Chromium"
        pytest.skip("Chromium is not installed")
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=chromium, args=QUIET)
        yield browser
        browser.close()


@pytest.fixture
def page(browser):
    """A page with no network. The test fails if it logs an error or asks for an address."""
    page, problems = browser.new_page(offline=True), []
    page.on("console", lambda message: message.type == "error" and problems.append(message.text))
    page.on("pageerror", lambda error: problems.append(str(error)))
    page.on("request", lambda request: request.url.startswith("http") and problems.append(request.url))
    yield page
    page.close()
    assert problems == []
