"""The report, in a real browser."""

import shutil
from pathlib import Path

import pytest
from pages import HOSTILE, fits_wide_and_narrow

from hegemon.configs.files import packaged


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
