"""A short pass over every page in Firefox. `make check` runs this, with no route out, and leaves pictures in build/."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from marionette_driver import By, Wait
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette
from paths import ROOT
from serving import at_home_in

PICTURES = ROOT / "build" / "firefox"
PREFERENCES = {"layout.css.prefers-color-scheme.content-override": 0}  # dark
PAGE_ERROR = re.compile(r"^JavaScript error: (?:file|http):.*", re.MULTILINE)
ENDINGS = ("You have won", "It is a draw", "You have lost")
COLOURS_ON_THE_MAP = """
  const canvas = document.querySelector(".map-canvas");
  const picture = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  return new Set(new Int32Array(picture.data.buffer)).size;
"""


class Firefox:
    def __init__(self, driver, log):
        self.driver, self.log, self.read = driver, log, 0

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def run(self, script):
        return self.driver.execute_script(script, sandbox=None)

    def until(self, script):
        Wait(self.driver, timeout=120).until(lambda _: self.run(script), message=script)

    def press(self, *keys):
        keyboard = self.driver.actions.sequence("key", "keyboard")
        keyboard.send_keys(keys).perform()

    def look(self, name):
        """It must fit the window, wide and as narrow as Firefox lets a window be."""
        PICTURES.mkdir(parents=True, exist_ok=True)
        for width in (450, 1280):
            self.driver.set_window_rect(width=width, height=900)
            self.until(f"return Math.abs(innerWidth - {width}) <= 50")
            assert self.run("return document.documentElement.scrollWidth <= innerWidth")
            (PICTURES / f"{name}-{width}.png").write_bytes(self.driver.screenshot(format="binary"))

    def new_errors(self):
        text = self.log.read_text(errors="replace")
        errors, self.read = PAGE_ERROR.findall(text, self.read), len(text)
        return errors


@pytest.fixture(scope="module")
def running(no_route_out, tmp_path_factory):
    program = shutil.which("firefox") or shutil.which("firefox-esr")
    assert program, "Firefox is not installed"
    folder = tmp_path_factory.mktemp("firefox")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HOME", str(folder))
        driver = Marionette(
            app="fxdesktop", bin=program, headless=True, prefs=PREFERENCES, gecko_log=str(folder / "log")
        )
    driver.start_session()
    yield Firefox(driver, folder / "log")
    driver.quit()
    driver.cleanup()


@pytest.fixture
def firefox(running):
    yield running
    assert running.new_errors() == []


def test_an_error_in_a_page_is_noticed(firefox, tmp_path):
    (page := tmp_path / "broken.html").write_text("<script>missing()</script>")
    firefox.driver.navigate(page.as_uri())
    assert "missing is not defined" in Wait(firefox.driver, timeout=30).until(lambda _: firefox.new_errors())[0]


def test_a_tournaments_report_leads_to_a_replay(cli, firefox):
    cli("tournament", "idle", "classic", "skirmish-rush", "--maps", 2, "--max-turns", 40, "--out", "out")
    firefox.driver.navigate(Path("out/report.html").resolve().as_uri())
    assert firefox.run("return getComputedStyle(document.body).backgroundColor") == "rgb(16, 21, 28)"
    firefox.look("tournament")
    firefox.find(".matrix tbody tr:last-child a").click()
    assert firefox.find(":target h2").text.startswith("idle against")
    firefox.find(":target .exhibits a").click()
    firefox.until("return 'viewer' in window")
    assert "idle" in firefox.find("#players").text


def test_the_report_of_many_players(cli, firefox):
    cli("evaluate", "skirmish", "--game", "world", "--maps", 2, "--max-turns", 20, "--out", "out")
    firefox.driver.navigate(Path("out/report.html").resolve().as_uri())
    firefox.look("world")
    mark, track = (firefox.find(f".bar .{part}").rect for part in ("mark", "track"))
    assert (mark["x"] - track["x"]) / track["width"] == pytest.approx(1 / 7, abs=0.01)


def test_the_viewer_draws_plays_and_shows_one_players_side(cli, firefox):
    game = cli("play", "marshal", "skirmish-rush", "--max-turns", 60, "--record", "game.replay", "--json").json
    cli("view", "game.replay", "--out", "game.html")
    firefox.driver.navigate(Path("game.html").resolve().as_uri())
    firefox.until("return 'viewer' in window")
    firefox.press(" ")
    firefox.until("return viewer.position.place > 1")
    firefox.press(Keys.END, Keys.ARROW_LEFT)
    assert firefox.find("#turn").text == f"Turn {game['turns'] - 1}" and firefox.run(COLOURS_ON_THE_MAP) > 100
    firefox.look("viewer")
    firefox.press("p", "f")
    assert re.fullmatch("What (marshal|skirmish-rush) knows", firefox.find("h1").text)
    for selector in ("#overlay option", "#tabs button"):
        choices = firefox.driver.find_elements(By.CSS_SELECTOR, selector)
        assert len(choices) > 2
        for choice in choices:
            choice.click()
            assert firefox.find("#panel").text
    firefox.look("viewer-fog")


@pytest.fixture
def address(tmp_path, monkeypatch):
    """Of a game of five turns, served by the command itself."""
    at_home_in(tmp_path, monkeypatch)
    (tmp_path / "short.yaml").write_text("base: duel\nmax_turns: 5\n")
    command = [sys.executable, "-m", "hegemon", "serve", "--game", "short.yaml", "--port", "0"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
        yield next(found[0] for line in server.stdout if (found := re.search(r"http://\S+/", line)))
        server.terminate()


def test_the_play_page_takes_mouse_and_keyboard_to_the_end_of_a_game(address, firefox):
    def heading():
        firefox.until("return document.body.ariaBusy == 'false'")
        return firefox.find("#panel h2").text

    firefox.driver.navigate(address)
    firefox.until("return document.querySelector('#help[open]') !== null")
    firefox.driver.find_element(By.XPATH, "//dialog//button[.='Play']").click()
    firefox.until("return fetch('api/state').then((answer) => answer.json()).then((state) => state.is_briefed)")
    assert heading() == "Settlers" and firefox.run(COLOURS_ON_THE_MAP) > 100
    firefox.look("play")
    firefox.find(".offer").click()
    for _ in range(40):
        if heading() not in ENDINGS:
            firefox.press("1")
    firefox.driver.refresh()
    assert heading() in ENDINGS
    firefox.look("play-ended")
    firefox.driver.navigate(firefox.driver.find_element(By.LINK_TEXT, "Watch the replay").get_property("href"))
    firefox.until("return 'viewer' in window")
