"""The viewer, in a real browser."""

from pathlib import Path

from pages import fits_wide_and_narrow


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
