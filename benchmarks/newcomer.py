"""Plays `ages` for the spaceship through the real play page, as the page tells a newcomer to, and counts the clicks.

It accepts the start screen as it stands, ticks "Spaceship", and from then on takes the first choice that the panel
shows, which is Marshal's pick. It knows nothing else of the game. It needs Chromium.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter

from playwright.sync_api import Page, sync_playwright

AT_REST = "body[aria-busy=false]"
PATIENCE = 300_000  # milliseconds


def play(page: Page, share: str | None) -> Counter[str]:
    clicks: Counter[str] = Counter()

    def click(selector: str, kind: str) -> None:
        page.locator(selector).first.click()
        clicks[kind] += 1

    click("text=Begin ages against classic", "to begin")
    for answer in filter(None, ("Spaceship", share)):
        click(f"#help b:text-is('{answer}')", "to begin")
    with page.expect_response("**/api/orders"):
        click("#help .begin button", "to begin")
    while True:
        page.wait_for_selector(AT_REST)
        shown = page.get_attribute("#desk", "data-shown") or ""
        if shown == "ending":
            return clicks
        if page.is_visible("#question"):
            with page.expect_response("**/api/orders"):
                click("#question .primary", "to confirm")
        else:
            click("#panel .offer:has(kbd)", "to go on" if shown == "rest" else shown.partition(":")[0])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--share", help="what to decide, in the page's words, in place of what it proposes")
    parser.add_argument("--picture", help="a file for a picture of the ending")
    options = parser.parse_args()
    command = [sys.executable, "-m", "hegemon", "serve", "--port", "0"]
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as driver:
        at_home = os.environ | dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "APPDATA"), folder)
        with subprocess.Popen(command, cwd=folder, env=at_home, stdout=subprocess.PIPE, text=True) as server:
            try:
                browser = driver.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])
                page = browser.new_page(viewport={"width": 1000, "height": 700}, reduced_motion="reduce")
                page.set_default_timeout(PATIENCE)
                page.goto(re.findall(r"http://\S+/", server.stdout.readline())[0])
                clicks = play(page, options.share)
                print(page.inner_text("#panel .title").replace("\n", ". "))
                print(f"{clicks.total()} clicks:", ", ".join(f"{count} {kind}" for kind, count in clicks.most_common()))
                if options.picture:
                    page.screenshot(path=options.picture)
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
