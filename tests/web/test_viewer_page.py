"""The viewer and its map, in a real browser."""

import re
from collections import Counter

import pytest
from pages import HOSTILE, fits_wide_and_narrow
from paths import FIXTURES
from talks import space_age
from viewing import recorded

from hegemon.arena.replays import replay as replays
from hegemon.arena.replays.replay import read_replay
from hegemon.configs.rules import table_of
from hegemon.play.seat.records.names import city_name


def camera(page):
    return page.evaluate("(({ x, y, size }) => ({ x, y, size }))(viewer.map.camera)")


def point_of(page, at):
    return page.evaluate("(at) => viewer.map.pointOf(at)", at)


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
    page.select_option("#log-kind", "captures")
    assert "founded" not in page.inner_text("#panel")
    page.locator("#log-words").press_sequentially(city_name(tile).upper())
    page.locator(".entry", has_text="captured").first.click()
    assert page.inner_text("#turn") == f"Turn {frame - 1}"
    assert f"skirmish-rush captured {city_name(tile)} from classic." in page.locator(".entry.now").all_inner_texts()[0]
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
    subject, _, value, _, [(words, _, probability), *_], *_ = replay.frames[1].seats[1].decisions[0]
    shown = page.locator(".decision").first.inner_text()
    assert all(part in shown for part in (subject, words, f"{value:.2f}", f"{100 * probability:.0f}%"))
    assert page.input_value("#overlay") == "decisions" and page.locator("option[value=plans]").count() == 0
    page.select_option("#seat", "0")
    page.fill("#scrubber", "20")
    assert page.input_value("#overlay") == "missions" and "explore" in page.inner_text("#panel")
    page.select_option("#seat", "1")
    page.get_by_role("button", name="Summary").click()
    assert "too old to hold what a script" in page.inner_text("#panel") and "1 founded" in page.inner_text("#panel")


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


@pytest.mark.parametrize("name", ["release-0.3.0/game.replay", "release-0.1.0/game.replay"])
def test_every_tab_of_a_released_replay_opens_for_every_side(view, name):
    panels = view(read_replay(FIXTURES / name), "turn=2000").evaluate(
        """[false, true].flatMap((fog) => viewer.position.seats.flatMap((seat) => Object.keys(PANELS).flatMap((tab) => (
          (tab === "decisions" ? ["summary", "turn"] : [null]).map((scope) => {
            [$("fog").checked, viewer.tab, viewer.scope] = [fog, tab, scope];
            viewer.choose(seat);
            return $("panel").textContent;
          })))))"""
    )
    assert all(words and not re.search("undefined|NaN|null", words) for words in panels)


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


def test_the_race_ends_on_the_turn_on_which_the_ship_arrives(view):
    replay = recorded(space_age(), "skirmish-boom", "idle")
    page, end = view(replay, "turn=2000&tab=race"), replay.frames[-1].turn
    assert page.inner_text("h1").endswith(f"on turn {end}.") and page.inner_text("#turn") == f"Turn {end}"
    assert f"Arrived on turn {end}" in page.inner_text("#panel")
    assert page.inner_text("#latest").startswith(f"Turn {end}: ") and "arrived" in page.inner_text("#latest")
    page.keyboard.press("ArrowLeft")
    assert page.inner_text("#turn") == f"Turn {end - 1}" and "In flight" in page.inner_text("#panel")


def test_the_race_of_a_game_with_a_goal_is_for_the_amount_that_its_seed_drew(view):
    replay = recorded({"base": "settle", "goal": {"kind": "cities", "amount": [2, 6]}}, "classic")
    cities = len(replay.frames[-1].cities)
    page = view(replay, "turn=2000&tab=race")
    assert f"to have {cities} cities" in page.inner_text("h1") and page.inner_text(".meter") == f"{cities} of {cities}"


def moments_of(page):
    return page.evaluate("viewer.moments.map(({ turn, preface = '', text }) => [turn, preface + text])")


def test_the_story_has_the_first_war_and_capture_and_each_mark_stands_over_its_turn(view, war):
    page = view(war)
    firsts = {what: turn for turn, frame in reversed(list(enumerate(war.frames[1:]))) for what, *_ in frame.events}
    moments = moments_of(page)
    assert [turn for turn, words in moments if "at war from the start" in words] == [firsts["contact"]]
    assert [turn for turn, words in moments if words.startswith("The first capture")] == [firsts["captured"]]
    page.set_viewport_size({"width": 390, "height": 800})
    page.wait_for_function("$('timeline').dataset.drawn.endsWith(' 390')")
    boxes = page.evaluate(
        """() => [...$("moments").children].map((mark) => (mark.click(), [mark, $("needle")].map((node) => {
          const { x, y, width } = node.getBoundingClientRect();
          return [x + width / 2, y - $("moments").getBoundingClientRect().y];
        })))"""
    )
    assert all(mark[0] == pytest.approx(needle[0], abs=1) for mark, needle in boxes)
    marks = [mark for mark, _ in boxes]
    assert all(max(abs(a[0] - b[0]), abs(a[1] - b[1])) > 19 for n, a in enumerate(marks) for b in marks[:n])


def test_a_capital_is_lost_only_by_its_owner(view):
    replay = recorded("ages", "idle", "idle", max_turns=1)
    tile = replay.frames[0].cities[0][0]
    replay.frames[1].events = [("captured", captor, 1 - captor, tile, "") for captor in (1, 0, 1)]
    replay.frames[1].cities[0] = (tile, 1, 1, 0, False, False, False)
    assert view(replay).evaluate("viewer.log.map(({ text }) => text.includes('capital'))") == [True, False, False]


def test_a_thinned_replay_tells_each_event_on_its_own_turn(view, war, monkeypatch, tmp_path):
    monkeypatch.setattr(replays, "LARGEST_REPLAY", len(war.as_json()) // 2)
    thin = replays.write_replay(tmp_path / "thin.replay", war)
    turns = view(thin).evaluate("viewer.log.filter(({ what }) => what !== 'lead').map(({ turn }) => turn)")
    assert thin.turns_per_frame > 1 and turns == [turn for turn, each in enumerate(war.frames[1:]) for _ in each.events]


def test_the_address_keeps_the_moment(view, war):
    page = view(war)
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    for key in ("Shift+ArrowRight", "p", "f", "o", "t", "t"):
        page.keyboard.press(key)
    page.fill("#log-words", "founded &")
    page.click("#copy")
    link = "#turn=9&player=1&fog&overlay=territory&tab=log&find=founded%20%26"
    page.get_by_text("is copied").wait_for()
    assert page.evaluate("navigator.clipboard.readText()").endswith(link)
    before = page.inner_text("aside")
    page.reload()
    page.wait_for_function("window.viewer")
    assert page.inner_text("aside") == before and page.inner_text("#turn") == "Turn 9" and page.is_checked("#fog")
    page.evaluate("location.hash = 'turn=30&at=99,99&tab=constructor&events=none&advance=x'")
    page.wait_for_function("location.hash === '#turn=30&player=0'")
    assert page.inner_text("#turn") == "Turn 30" and "won" in page.inner_text("h1")


def test_no_control_swallows_the_shortcuts(view, war):
    page = view(war, "turn=9&tab=log")
    for turn, control in enumerate(("#seat", "#overlay", "#speed", "#log-kind", "#fog", "[name=log]"), 10):
        page.focus(control)
        page.keyboard.press("ArrowRight")
        assert page.inner_text("#turn") == f"Turn {turn}"
    for control in ("#seat", "#fog", "[name=log]"):
        page.focus(control)
        for words in ("Pause", "Play"):
            page.keyboard.press("Space")
            assert page.inner_text("#play") == words
    assert [page.input_value(each) for each in ("#seat", "#overlay", "#speed")] == ["0", "", "6"]
    page.focus("#seat")
    for key in ("Tab", "Space"):
        page.keyboard.press(key)
    assert page.is_checked("#fog") and page.inner_text("#play") == "Play"


def test_a_policy_has_a_summary_and_a_search(view):
    replay = recorded("ages", "ppo-command", "classic", max_turns=25)
    decisions = [(turn, each) for turn, frame in enumerate(replay.frames[1:]) for each in frame.seats[0].decisions]
    page = view(replay, "tab=decisions")
    words = page.inner_text("#panel").replace("\xa0", " ")
    first = {unit[0] for unit in replay.frames[0].units}
    made = Counter(
        {u[0]: u[3] for frame in replay.frames for u in frame.units if u[2] == 0 and u[0] not in first}.values()
    )
    kind, count = made.most_common(1)[0]
    learnt = [event[4] for frame in replay.frames for event in frame.events if event[:2] == ("advance", 0)]
    assert (
        f"Units: {count} \N{MULTIPLICATION SIGN} {replay.unit_types[kind][0]}" in words and ", ".join(learnt) in words
    )

    departures = [(turn, each) for turn, each in decisions if each.topic == "production" and each.instead]
    page.get_by_role("button", name="What to build").click()
    assert page.inner_text("#panel").startswith(f"{len(departures)} decisions")
    turn, decision = departures[0]
    assert f"marshal would have chosen: {decision.instead[0].partition(':')[0]}" in page.inner_text(".decision")
    page.click(".decision button")
    assert (
        page.inner_text("#turn") == f"Turn {turn}"
        and page.evaluate("viewer.position.tileOf(viewer.picked)") == decision.tile
    )
    page.uncheck("#differs")
    page.select_option("#decision-matter", "")
    page.fill("#decision-words", "CITY found")
    found = sum(each.options[0][0].startswith("Found a city") for _, each in decisions)
    assert found > 1 and page.inner_text("#panel").startswith(f"{found} decisions")
