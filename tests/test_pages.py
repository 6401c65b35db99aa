"""The report and the viewer, in a real browser."""

import os
import shutil
from pathlib import Path

import pytest

from hegemon.configs.files import packaged

HOSTILE = "=<img src=x onerror=alert(1)>\"'&{{7*7}}.yaml"
QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture
def page():
    playwright = pytest.importorskip("playwright.sync_api")
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if chromium is None:
        assert not os.environ.get("CI"), "CI must have Chromium"
        pytest.skip("Chromium is not installed")
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=chromium, args=QUIET)
        page, problems = browser.new_page(offline=True), []
        page.on("console", lambda message: message.type == "error" and problems.append(message.text))
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on("request", lambda request: request.url.startswith("http") and problems.append(request.url))
        yield page
        browser.close()
    assert problems == []


def fits_wide_and_narrow(page):
    for width in (1400, 380):
        page.set_viewport_size({"width": width, "height": 800})
        assert page.evaluate("document.documentElement.scrollWidth") <= width


@pytest.mark.parametrize("command", ["compare", "tournament"])
def test_the_report_keeps_names_as_text_and_links_to_replays(cli, page, command):
    shutil.copy(packaged("personalities") / "rush.yaml", HOSTILE)
    cli(command, HOSTILE, "sample_bots:Wanderer", "--maps", 4, "--max-turns", 60, "--out", "out")
    page.goto(Path("out/report.html").resolve().as_uri())
    assert HOSTILE in page.inner_text("h1") and page.locator("img").count() == 0
    assert page.locator("figure").count() == 4
    fits_wide_and_narrow(page)
    page.locator("li a").first.click()
    page.wait_for_function("window.viewer")
    assert HOSTILE in page.inner_text("#players") and page.locator("img").count() == 0


def test_the_viewers_controls_and_overlays(cli, page):
    cli("play", "classic", "skirmish-rush", "--game", "alliance", "--max-turns", 70, "--record", "game.replay")
    cli("view", "game.replay", "--out", "game.html")
    page.goto(Path("game.html").resolve().as_uri())
    page.wait_for_function("window.viewer")

    def picture():
        return page.evaluate("document.getElementById('map').toDataURL()")

    page.keyboard.press("Space")
    page.wait_for_function("viewer.position.place > 1")
    page.click("#play")
    for key, turn in (("End", 70), ("Shift+ArrowLeft", 60), ("ArrowRight", 61)):
        page.keyboard.press(key)
        assert page.inner_text("#turn") == f"Turn {turn}"
    assert "founds a city" in page.inner_text("#events") or "learns" in page.inner_text("#events")

    plain = picture()
    for layer in ("fog", "regions", "passability", "fog_map", "plans", "targets", "teams"):
        page.keyboard.press("1" if layer == "teams" else "0")
        page.check(f"#layer-{layer}")
        assert picture() != plain, layer
        page.uncheck(f"#layer-{layer}")
    page.fill("#scrubber", "0")
    page.fill("#scrubber", "61")
    assert picture() == plain
    page.hover("#map")
    assert "land region" in page.inner_text("#tip")
    page.mouse.move(0, 0)
    fits_wide_and_narrow(page)
