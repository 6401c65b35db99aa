"""The reports, in a real browser."""

import shutil
from pathlib import Path
from statistics import median_low

import pytest
from pages import HOSTILE, fits_wide_and_narrow

from hegemon.arena.gauntlet.matches import Bout
from hegemon.arena.gauntlet.results import write_gauntlet
from hegemon.arena.gauntlet.standings import leaderboard
from hegemon.arena.results.reading import load_result
from hegemon.configs.files import packaged
from hegemon.configs.rules import table_of
from hegemon.web.report import pages as report

CARD = ".pair:has(:target)"
# The least contrast, as WCAG reckons it, of any text with all that is painted behind it.
LEAST_CONTRAST = """() => {
  const pen = document.createElement("canvas").getContext("2d", {willReadFrequently: true});
  const light = colour => {
    pen.fillStyle = colour;
    pen.fillRect(0, 0, 1, 1);
    const [r, g, b] = [...pen.getImageData(0, 0, 1, 1).data].map(level => ((level / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const behind = it => (it.parentElement && behind(it.parentElement), light(getComputedStyle(it).backgroundColor));
  const hasText = it => [...it.childNodes].some(node => node.nodeType == Node.TEXT_NODE && node.data.trim());
  return Math.min(...[...document.body.querySelectorAll("*")].filter(hasText).map(it => {
    light("white");
    const ground = behind(it), ink = light(getComputedStyle(it)[it instanceof SVGElement ? "fill" : "color"]);
    return Math.max(ground / ink, ink / ground);
  }));
}"""


def open_report(page):
    page.goto(Path("out/report.html").resolve().as_uri())
    for theme in ("dark", "light"):
        page.emulate_media(color_scheme=theme)
        ground = page.evaluate("getComputedStyle(document.body).backgroundColor")
        assert (int(ground.removeprefix("rgb(").split(",")[0]) < 128) == (theme == "dark")
        assert page.evaluate(LEAST_CONTRAST) >= 4.5, theme
    fits_wide_and_narrow(page)


def test_a_comparison_keeps_names_as_text_and_leads_to_its_replays(cli, page):
    shutil.copy(packaged("personalities") / "rush.yaml", HOSTILE)
    cli("compare", HOSTILE, "sample_bots:Wanderer", "--maps", 2, "--max-turns", 30, "--out", "out")
    open_report(page)
    assert HOSTILE in page.inner_text("h1") and page.locator("img").count() == 0
    assert page.locator("figure").count() == 4 and "order" in page.inner_text("#agreement")
    page.click("#advances summary")
    rows = load_result(Path("out")).rows_by_pairing[0]
    learnt = dict(
        zip(table_of("advances"), zip(*(row["annals"][1]["learnt_on"] for row in rows), strict=True), strict=True)
    )
    name, turns = next((name, turns) for name, turns in learnt.items() if any(turns))
    turns = [turn for turn in turns if turn]
    line = page.locator(f'[name="{name}"] [title^="classic, facing ="]')
    assert line.inner_text() == f"{25 * len(turns)}%, turn {median_low(turns)}"
    fits_wide_and_narrow(page)
    page.locator("#replays a").first.click()
    page.wait_for_function("window.viewer")
    assert HOSTILE in page.inner_text("#players") and page.locator("img").count() == 0
    page.click("#back-link")
    assert page.inner_text(":target h2") == "Replays"


def test_a_cell_of_a_tournaments_table_leads_to_the_games_of_its_two_players(cli, page, monkeypatch):
    monkeypatch.setattr(report, "as_html", lambda replay, back: replay.checksum)
    shutil.copy(packaged("personalities") / "rush.yaml", HOSTILE)
    cli("tournament", "idle", HOSTILE, "classic", "--maps", 2, "--max-turns", 40, "--out", "out")
    open_report(page)
    names = [text.split(" ", 1)[1] for text in page.locator(".matrix tbody th").all_inner_texts()]
    assert names[-1] == "idle" and page.locator("img").count() == 0
    for row, column in ((0, 1), (1, 0), (2, 0), (1, 2)):
        page.locator(".matrix tbody tr").nth(row).locator("td").nth(column).locator("a").click()
        cell = page.locator(".matrix tbody tr").nth(row).locator("td").nth(column).inner_text()
        assert page.locator(f"{CARD} h2:visible").all_inner_texts() == [f"{names[row]} against {names[column]}"]
        assert f"{float(page.inner_text(':target .value b')):.2f}" == cell
        assert page.inner_text(":target .tally").endswith("0 won, 0 drawn, 4 lost") == (row == 2)
    assert page.locator(".matrix tbody tr").last.locator("a").all_inner_texts() == ["0.00", "0.00"]
    for summary in page.locator(f"{CARD} summary").all():
        summary.click()
    assert page.locator(f"{CARD} tbody tr").count() == 4 and page.inner_text(f"{CARD} pre").startswith("hegemon play")
    assert page.inner_text(f"{CARD} .exhibits b").startswith(f"{names[1]} won")
    assert Path("out", page.get_attribute(f"{CARD} .exhibits a", "href").partition("#")[0]).is_file()
    fits_wide_and_narrow(page)


def test_the_gauntlet_sets_each_match_beside_an_equal_and_marshal_and_gives_the_standing(cli, page):
    entries = leaderboard()
    Path("out").mkdir()
    write_gauntlet(Path("out/gauntlet.json"), entries["classic"] | {"player": HOSTILE})
    cli("report", "out")
    open_report(page)

    def places(part):
        bars = page.locator("#scores .bar").all()
        boxes = [[bar.locator(each).bounding_box() for each in (part, ".track")] for bar in bars]
        return [(mark["x"] + mark["width"] / 2 - track["x"]) / track["width"] for mark, track in boxes]

    place = 1 + sum(entry["score"] > entries["classic"]["score"] for entry in entries.values())
    assert page.inner_text("#standing .figure.own > :first-child") == f"{place}. {HOSTILE}"
    assert page.locator("img").count() == 0
    assert page.locator("#weakest b").first.inner_text() == str(Bout.of(entries["classic"]["worst"]))
    assert places(".beside") == pytest.approx([match["score"] for match in entries["marshal"]["matches"]], abs=0.005)
    assert places(".mark") == pytest.approx([1 / 2] * 10 + [1 / 7] * 2, abs=0.005)
