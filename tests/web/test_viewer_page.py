"""The viewer and its map, in a real browser."""

import json
import random

import pytest
from pages import HOSTILE, fits_wide_and_narrow
from paths import FIXTURES
from talks import space_age

import hegemon
from hegemon.arena.replays.recording import Recorder, record
from hegemon.arena.replays.replay import Replay, read_replay
from hegemon.configs.games import load_game
from hegemon.configs.rules import table_of
from hegemon.play.match import Match
from hegemon.play.players import find_player
from hegemon.play.seat.records.names import city_name
from hegemon.sim.map.world import SHIELD
from hegemon.web.map.scene import scene_of
from hegemon.web.viewer.export import as_html

PICTURE = """const picture = () => {
  const { pen } = (viewer.map.draw(), viewer.map.painter);
  const pixels = new Int32Array(pen.getImageData(0, 0, pen.canvas.width, pen.canvas.height).data.buffer);
  return pixels.reduce((hash, pixel) => Math.imul(hash, 31) + pixel | 0);
}"""
# Of every tab and overlay: all the page's markup, and the map's picture.
EVERY_SCREEN = """() => {
  const screen = () => picture() + [...document.querySelectorAll("header, main, aside")].map((part) => part.outerHTML);
  const overlays = [...$("overlay").options].map(({ value }) => [value, (viewer.choose(0, value), screen())]);
  const tabs = Object.keys(PANELS).map((tab) => [`tab ${tab}`, (viewer.openTab(tab), screen())]);
  return Object.fromEntries([...overlays, ...tabs]);
}"""


def recorded(game, *players, seed=0, max_turns=None):
    spec = load_game(game, max_turns=max_turns)
    return record(Match(spec, seed, [find_player(player) for player in players], 0), spec)


@pytest.fixture(scope="module")
def war():
    return recorded("duel", "classic", "skirmish-rush", seed=1)


@pytest.fixture
def view(page, tmp_path):
    page.set_viewport_size({"width": 900, "height": 560})

    def open_page(replay, link="", page=page):
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.html"
        path.write_text(as_html(replay))
        page.goto(f"{path.as_uri()}#{link}")
        page.wait_for_function("window.viewer")
        page.add_script_tag(content=PICTURE)
        return page

    return open_page


def camera(page):
    return page.evaluate("(({ x, y, size }) => ({ x, y, size }))(viewer.map.camera)")


def point_of(page, at):
    return page.evaluate("(at) => viewer.map.pointOf(at)", at)


def test_a_side_is_the_seats_own_view(view):
    seat = hegemon.take_seat(game="duel", opponent="skirmish-rush", seed=1, seat=1)
    recorder, views = Recorder(seat._host.match), []
    while seat.outcome is None and len(views) < 75:
        recorder.frame()
        views.append(seat.view)
        seat.play_out("marshal", 1)
    page = view(recorder.replay(), "player=1&fog")
    scenes = page.evaluate(
        """(frames) => [...Array(frames).keys()].map((place) => JSON.stringify(
          viewer.position.seek(place).scene(), (_, value) => (ArrayBuffer.isView(value) ? [...value] : value)))""",
        len(views),
    )

    def essence(scene):
        def listed(things, *keys):
            return sorted(json.dumps([thing.get(key) for key in ("at", "owner", "seen", *keys)]) for thing in things)

        cities = listed(scene["cities"], "name", "size", "walls", "making", "defenders")
        features = [bits & ~SHIELD for bits in scene["features"]]  # which is not drawn
        return scene["terrain"], features, scene["in_sight"], cities, listed(scene["units"], "type")

    for scene, truth in zip(scenes, views, strict=True):
        assert essence(json.loads(scene)) == essence(scene_of(truth)), truth.turn
    for foreign in ("foreign_units", "foreign_cities"):
        assert {thing.in_sight for each in views for thing in getattr(each, foreign)} == {True, False}


def with_all_else_scrambled(replay, seat, place):
    """The same for the seat up to that frame, and another game in every other way."""
    stored, chance, tiles = json.loads(replay.model_dump_json()), random.Random(0), len(replay.terrain)
    rival, frames = 1 - seat, stored["frames"]
    seen = {change[0] for frame in frames[: place + 1] for change in frame["seats"][seat]["view"]["tiles"]}
    stored.update(winners=[1 - replay.winners[0]], cause="score", features=[1] * tiles)
    for tile in range(tiles):
        stored["terrain"][tile] = chance.randrange(13)
        for plane in ("land_regions", "water_regions"):
            number = stored[plane][tile]
            stored[plane][tile] = number and (9 - number if tile in seen else chance.randrange(9))
        if tile not in seen:
            stored["passability"][tile] = chance.randrange(128)
    for number, frame in enumerate(frames):
        felt = [event for event in frame["events"] if event[1] == seat or (event[2] == seat and event[0] != "war")]
        frame["events"] = [*(felt if number <= place else []), ["wonder", rival, -1, 5, "Colossus"]]
        frame["tiles"] = [[chance.randrange(tiles), 3, 5, 2]]
        frame["cities"] = [city for city in frame["cities"] if city[1] == seat] + [[5, rival, 9, 1, True, True, True]]
        frame["units"] = [
            [*unit[:5], 5] if unit[2] == seat else [unit[0], chance.randrange(tiles), rival, 7, unit[4], 5]
            for unit in frame["units"]
        ]
        for each, told in enumerate(frame["seats"]):
            told["targets"] = told["targets"] and [[chance.randrange(tiles), 1, 3]]
            told["tables"] = [[*land[:4], land[4] and 2] for land in told["tables"]]
            if each != seat or number > place:
                told.update(score=777, gold=777, advances=77, government="Democracy", regard=[1, 1], fog_map=[[0, 3]])
                told["view"] = told["view"] and {}
    return Replay.model_validate(stored)


def test_nothing_on_the_page_tells_what_the_player_cannot_know(view, page, war):
    place = len(war.frames) - 12
    other, link = with_all_else_scrambled(war, 0, place), f"turn={place - 1}&player=0&fog"
    screens, scrambled = (view(replay, link).evaluate(EVERY_SCREEN) for replay in (war, other))
    assert len(screens) == 12 and [name for name in screens if screens[name] != scrambled[name]] == []
    assert "attacked" in screens["tab log"] and "reads the true map" in screens["targets"]
    page.uncheck("#fog")
    assert "777" in page.inner_text("#players")


def test_keys_step_play_and_leap_to_turning_points(view, war):
    page, end = view(war), war.frames[-1].turn
    assert page.inner_text("h1") == f"skirmish-rush won by conquest on turn {end}."
    page.keyboard.press("Space")
    page.wait_for_function("viewer.position.place > 1")
    for key, turn in (("End", end), ("Shift+ArrowLeft", end - 10), ("ArrowRight", end - 9), (",", end - 10)):
        page.keyboard.press(key)
        assert page.inner_text("#turn") == f"Turn {turn}"
    marks = [mark.get_attribute("title") for mark in page.locator("#moments button").all()]
    assert 5 <= len(marks) <= 13 and marks[-1].startswith(f"Turn {end}: classic was knocked out")
    assert any("capital" in mark for mark in marks)
    page.keyboard.press("Home")
    for mark in marks[:2]:
        page.keyboard.press("]")
        assert mark.startswith(page.inner_text("#turn") + ":")
    page.keyboard.press("p")
    page.keyboard.press("f")
    assert page.inner_text("h1") == "What skirmish-rush knows"


@pytest.mark.parametrize(
    ("alliances", "lead"),
    [
        ([[0, 2], [1, 3]], [16, "idle 1 took the lead in points, counting its allies', and kept it."]),
        ([[0, 1], [1, 2], [2, 3]], [8, "idle 2 took the lead in points, and kept it."]),
    ],
)
def test_the_lead_in_points_is_a_sides(view, alliances, lead):
    replay = recorded({"players": 4, "alliances": alliances}, *["idle"] * 4, max_turns=24)
    for place, frame in enumerate(replay.frames):
        for seat, points in zip(
            frame.seats, [(9, 1, 0, 1), (1, 1, 9, 1), (0, 6, 9, 6)][min(2, place // 8)], strict=False
        ):
            seat.score = points
    leads = view(replay).evaluate(
        "viewer.moments.filter(({ what }) => what === 'lead').map((at) => [at.place, at.text])"
    )
    assert leads == [lead]


def test_a_player_that_was_out_before_the_record_began_is_shown_so(view):
    replay = recorded({"players": 3}, *["idle"] * 3, max_turns=1)
    replay.frames[0].units = [unit for unit in replay.frames[0].units if unit[2] != 1]
    page = view(replay)
    assert page.locator("#players .out .name").all_inner_texts() == ["idle 1"]


def test_the_log_is_filtered_and_leads_to_a_turn_and_place(view, war):
    page = view(war, "tab=log")
    events = [(frame, event) for frame, each in enumerate(war.frames) for event in each.events]
    frame, (_, _, _, tile, _) = next((frame, event) for frame, event in events if event[0] == "captured")
    page.select_option("#log-kind", "battles")
    battles = sum(event[0] in ("won", "lost") for _, event in events)
    assert page.inner_text("#panel").startswith(f"{battles} events")
    page.select_option("#log-kind", "cities")
    page.locator("#log-words").press_sequentially(city_name(tile).upper())
    page.locator(".entry", has_text="captured").first.click()
    assert page.inner_text("#turn") == f"Turn {frame - 1}"
    assert f"skirmish-rush captured {city_name(tile)} from classic." in page.inner_text(".entry.now")
    assert page.inner_text("#spot").startswith(f"{city_name(tile)} (skirmish-rush)")
    assert "Building" in page.inner_text("#spot") and page.evaluate("viewer.picked") == [tile % 32, tile // 32]


def test_every_overlay_shows_something_and_says_what(view, war):
    busy = [turn for turn, frame in enumerate(war.frames[1:]) if frame.seats[0].targets and frame.seats[1].teams]
    page = view(war, f"turn={busy[-1]}")
    for overlay in ("territory", "regions", "passability", "fog_map", "plans", "targets", "teams"):
        if overlay == "teams":
            page.keyboard.press("p")
        page.select_option("#overlay", overlay)
        assert page.evaluate("picture() !== (viewer.map.mark('overlay', null), picture())"), overlay
        assert len(page.inner_text("#key p")) > 20 and page.locator("#key li").count() > 0


def test_the_strength_table_sums_the_units_on_each_land(view, war):
    page, units = view(war, "turn=69&tab=strength"), {}
    for frame in war.frames[:71]:
        units = {key: unit for key, unit in (units | {u[0]: u for u in frame.units}).items() if key not in frame.gone}
    own = [war.unit_types[kind] for _, tile, owner, kind, *_ in units.values() if owner == 1 and war.land_regions[tile]]
    cities = sum(city[1] == 1 for city in war.frames[70].cities)
    figures = page.locator("#panel tr", has_text="skirmish-rush").first.inner_text().split()[1:]
    assert figures == [str(each) for each in (sum(kind[2] for kind in own), sum(kind[3] for kind in own), cities)]
    assert "A full bar is" in page.inner_text("#panel")


def test_a_policy_shows_its_decisions_and_marshal_its_missions(view):
    replay = read_replay(FIXTURES / "replay-2.replay")  # marshal against ppo-empire
    page = view(replay, "turn=0")
    page.get_by_role("tab", name="Decisions").click()
    subject, _, value, _, [(words, _, probability), *_] = replay.frames[1].seats[1].decisions[0]
    shown = page.locator(".decision").first.inner_text()
    assert all(part in shown for part in (subject, words, f"{value:.2f}", f"{100 * probability:.0f}%"))
    assert page.input_value("#overlay") == "decisions" and page.locator("option[value=plans]").count() == 0
    page.select_option("#seat", "0")
    page.fill("#scrubber", "20")
    assert page.input_value("#overlay") == "missions" and "explore" in page.inner_text("#panel")


def test_the_map_zooms_and_pans_by_mouse_and_keyboard(view, war):
    page = view(war, "turn=70")
    whole, point = camera(page), point_of(page, [12, 9])
    page.mouse.move(**point)
    assert "at (12, 9)" in page.inner_text(".map-tip")
    page.mouse.wheel(0, -200)
    page.wait_for_function("(size) => viewer.map.camera.size > 1.5 * size", arg=whole["size"])
    assert point_of(page, [12, 9]) == pytest.approx(point, abs=2)
    page.mouse.down()
    page.mouse.move(point["x"] - 40, point["y"] + 20, steps=2)
    page.mouse.up()
    assert point_of(page, [12, 9]) == pytest.approx({"x": point["x"] - 40, "y": point["y"] + 20}, abs=2)
    assert page.locator("#spot").is_hidden()
    page.mouse.click(**point_of(page, [12, 9]))
    for key in ("ArrowRight", "m", "Shift+ArrowRight", "ArrowUp", "Enter"):
        page.keyboard.press(key)
    assert page.inner_text("#turn") == "Turn 71" and "at (17, 8)" in page.inner_text("#spot")
    page.evaluate("viewer.map.addEventListener('order', ({ detail }) => (window.orders ??= []).push(detail.at))")
    page.keyboard.press("Shift+Enter")
    page.mouse.click(**point_of(page, [16, 9]), button="right")
    assert page.evaluate("orders") == [[17, 8], [16, 9]]
    page.keyboard.press("0")
    assert camera(page) == whole
    page.keyboard.press("+")
    assert camera(page)["size"] == pytest.approx(1.5 * whole["size"])

    page.keyboard.press("l")
    pictures = page.evaluate(
        """() => Object.fromEntries([...document.querySelectorAll(".legend li:has(canvas)")].map(
          (entry) => [entry.innerText, entry.firstChild.toDataURL()]))"""
    )
    assert pictures.keys() >= {*table_of("units"), *table_of("terrain")} - {"Void"}
    assert len(set(pictures.values())) == len(pictures)


def test_a_phone_taps_and_pinches_a_map_that_wraps(browser, view):
    with browser.new_context(offline=True, has_touch=True, viewport={"width": 390, "height": 760}) as phone:
        page = view(recorded("world", *["classic"] * 7, max_turns=2), page=phone.new_page())
        session, whole = phone.new_cdp_session(page), camera(page)

        def touch(*moments):
            for kind, xs in zip(("touchStart", "touchMove", "touchEnd"), (*moments, ()), strict=True):
                fingers = [{"x": x, "y": point_of(page, [0, 25])["y"], "id": id} for id, x in enumerate(xs)]
                session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})

        touch((170, 220), (95, 295))
        assert camera(page)["size"] == pytest.approx(4 * whole["size"], rel=0.05)
        page.evaluate("viewer.map.centre([2, 25])")
        touch((100,), (200,))
        assert camera(page)["x"] == pytest.approx(82.5 - 100 / camera(page)["size"], abs=0.2)
        page.touchscreen.tap(**point_of(page, [1, 24]))
        assert "at (1, 24)" in page.inner_text("#spot")


def test_names_stay_text_and_every_tab_fits(view, war):
    page = view(war.model_copy(update={"game": HOSTILE, "players": [HOSTILE, "{who}" * 30]}), "turn=70")
    fits_wide_and_narrow(page)
    for tab in page.evaluate("Object.keys(PANELS)"):
        page.evaluate("(tab) => viewer.openTab(tab)", tab)
        assert HOSTILE in page.inner_text("#panel")
        assert page.evaluate("Math.max(document.documentElement.scrollWidth, $('panel').scrollWidth)") <= 390
    assert HOSTILE in page.inner_text("header") and page.locator("img").count() == 0


@pytest.mark.parametrize("name", ["format-1/siege.replay", "release-0.1.0/game.replay", "replay-1.replay"])
def test_older_replays_show_what_they_hold(view, name):
    replay = read_replay(FIXTURES / name)
    page, last = view(replay, "turn=2000"), replay.frames[-1]
    assert replay.format == 1 and str(last.turn) in page.inner_text("h1")
    assert page.locator("#players tr").nth(1).locator("td").nth(1).inner_text() == str(last.seats[0].score)
    assert page.evaluate("viewer.scene.cities.map(({ name }) => name)") == [city_name(city[0]) for city in last.cities]
    assert page.evaluate("viewer.log.filter(({ what }) => what !== 'lead').length") == sum(
        len(frame.events) for frame in replay.frames
    )
    page.check("#fog")
    explored = page.evaluate("[...viewer.scene.terrain.keys()].filter((tile) => viewer.scene.terrain[tile] >= 0)")
    assert set(explored) == {tile for frame in replay.frames for tile in frame.seats[0].scouted}
    assert "too old" in page.inner_text("#panel")
    page.evaluate("Object.keys(PANELS).forEach((tab) => viewer.openTab(tab))")


@pytest.mark.parametrize("side", ["null", "1"])
def test_the_log_tells_the_race_for_space_to_every_side(view, side):
    page = view(recorded(space_age(), "skirmish-boom", "idle"))
    log = " ".join(page.evaluate(f"logOf(viewer.positionOf({side})).map((entry) => entry.text)"))
    for words in (
        "opened the race for space",
        "added an SS Module",
        "launched its spaceship from",
        "spaceship arrived",
    ):
        assert words in log
    assert ("completed a wonder" in log) == (side == "null")
