"""The play page, in a real browser, against a server on the loopback address."""

import contextlib
import re
import shutil
import socket
import threading
from pathlib import Path

import pytest
import uvicorn
from pages import HOSTILE, fits_wide_and_narrow
from seats import build_ship, drawn, in_talks, offer_to, sum_of, unit
from serving import SECRET, served

import hegemon
from hegemon.configs.files import packaged
from hegemon.web.play.server.app import make_app

expect = pytest.importorskip("playwright.sync_api").expect
PATIENCE = 30_000  # milliseconds


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@contextlib.contextmanager
def running(port=0, **options):
    """Gives the game, or the lobby if the options name none."""
    with socket.create_server(("127.0.0.1", port)) as listener, served(**options) as lobby:
        game = lobby.game or lobby
        game.port = listener.getsockname()[1]
        server = uvicorn.Server(uvicorn.Config(make_app(lobby, SECRET), log_config=None, ws="none"))
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield game
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture
def visit(browser):
    """Opens a game's page, to decide everything. A script's error fails the test, as does a request to elsewhere."""
    problems, contexts = [], []

    def visit(game, is_new=True, **options):
        address = f"http://127.0.0.1:{game.port}/{SECRET}/"
        contexts.append(context := browser.new_context(**options))
        context.on("weberror", lambda error: problems.append(str(error.error)))
        context.on("console", lambda message: "Content Security" in message.text and problems.append(message.text))
        context.on(
            "request", lambda sent: sent.url.startswith((address, "data:", "blob:")) or problems.append(sent.url)
        )
        page = context.new_page()
        page.goto(address)
        if is_new:
            brief(page, "Everything")
        page.wait_for_selector("body[aria-busy=false]")
        return page

    yield visit
    for context in contexts:
        context.close()
    assert problems == []


def brief(page, *answers):
    expect(page.locator("#help[open]")).to_contain_text("your rivals", timeout=PATIENCE)
    for answer in answers:
        page.locator(f"#help b:text-is('{answer}')").click()
    with page.expect_response("**/api/orders"):
        page.get_by_role("button", name="Play", exact=True).click()
    return settled(page)


def settled(page):
    # A dialog tells that it has closed only with the next frame, and until then the page does not look busy.
    page.wait_for_function("new Promise((done) => requestAnimationFrame(() => setTimeout(done, 0, true)))")
    page.wait_for_selector("body[aria-busy=false]")
    return page.locator("#panel h2").inner_text()


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
        heading = settled(page)
    return heading


def click(page, selector):
    page.locator(selector).first.click()
    return settled(page)


def point_of(page, at):
    point = page.evaluate("(at) => play.map.pointOf(at)", at)
    return point["x"], point["y"]


def test_a_whole_game_by_keyboard_ends_in_its_replay(visit):
    Path("short.yaml").write_text("base: duel\nmax_turns: 5\n")
    shutil.copy(packaged("personalities") / "rush.yaml", HOSTILE)
    with running(game="short.yaml", vs=HOSTILE) as game:
        page = visit(game, color_scheme="dark")
        assert settled(page) == "Settlers"
        expect(page.locator(".offer").first).to_contain_text("Marshal's pick")
        for _ in range(40):
            if not game.seat.outcome:
                heading = press(page, "1")
        assert game.seat.view.cities
        assert heading == {"win": "You have won", "draw": "It is a draw", "loss": "You have lost"}[game.seat.outcome]
        expect(page.locator("#panel")).to_contain_text(HOSTILE)
        fits_wide_and_narrow(page)
        with page.context.expect_page() as opened:
            page.get_by_role("link", name="Watch the replay").press("Enter")
        expect(opened.value.locator("body")).to_contain_text(HOSTILE, timeout=PATIENCE)
        assert page.locator("img").count() == 0
        click(page, "text=Play again")
        assert brief(page) == "Settlers"


def test_units_attack_and_move_by_mouse_keyboard_and_touch(visit):
    own = [*(("Legion", 1, y) for y in (0, 1, 2)), ("Militia", 1, 3), ("Militia", 1, 4)]
    drawn("ggg\n" * 5, own, theirs={"units": [("Militia", 2, y) for y in (0, 1, 2)]}, fog=True).save("front.json.gz")
    with running(position=Path("front.json.gz")) as game:
        page = visit(game, has_touch=True, viewport={"width": 390, "height": 780})
        hands = [
            (lambda: page.mouse.dblclick(*point_of(page, [2, 0])), lambda: click(page, ".offer")),
            (lambda: page.keyboard.press("d"),) * 2,
            (lambda: page.touchscreen.tap(*point_of(page, [2, 2])),) * 2,
        ]
        for battles, (aim, strike) in enumerate(hands):
            aim()
            expect(page.locator(".offer").first).to_contain_text(re.compile("Attack now.*82% to win"), timeout=PATIENCE)
            assert sum(event.kind in ("won", "lost") for event in game.seat.view.events) == battles
            page.wait_for_timeout(450)  # anything sooner counts as a double click
            strike()
            expect(page.locator("#fresh")).to_contain_text(f"Militia at (2, {battles})", timeout=PATIENCE)

        press(page, "ArrowLeft", "Enter", "Enter")
        assert unit(game.seat, 4).at == (0, 3)
        page.mouse.click(*point_of(page, [0, 1]), button="right")
        expect(page.locator("#panel h2")).to_have_text("Settlers", timeout=PATIENCE)
        assert unit(game.seat, 5).target == (0, 1)

        before = sum_of(game.seat)
        for risky in (".offer:has-text('Disband')", "#end-turn"):
            click(page, risky)
            click(page, "#question >> text=Cancel")
        assert sum_of(game.seat) == before
        press(page, "t", "Enter")
        expect(page.locator("#affairs")).to_contain_text("1 of", timeout=PATIENCE)


def test_taking_a_city_of_one_citizen_is_said_to_destroy_it_before_and_after(visit):
    seat = drawn("ggg", [("Legion", 0, 0)], theirs={"cities": [{"at": [1, 0], "size": 1}]}, fog=True)
    seat.save("gates.json.gz")
    with running(position=Path("gates.json.gz")) as game:
        page = visit(game)
        press(page, "d")
        expect(page.locator(".offer").first).to_contain_text(re.compile("Take the city.*would be destroyed"))
        press(page, "1")
        expect(page.locator("#fresh")).to_have_text(f"{seat.view.foreign_cities[0].name} is no more.")


def test_the_affairs_of_state_fit_a_narrow_screen_and_can_be_ordered_or_handed_over(visit):
    drawn("ggg\nggg", [("Militia", 1, 1)], [(0, 0)], theirs={"units": [("Militia", 2, 1)]}).save("met.json.gz")
    with running(position=Path("met.json.gz")) as game:
        page = visit(game, viewport={"width": 390, "height": 780})
        for name in ("news", "points", "research", "government", "rivals", "menu", "empire", "rates"):
            click(page, f"header [name={name}]")
            assert page.evaluate("[sheet.scrollWidth, document.documentElement.scrollWidth].every((w) => w <= 390)")
        page.get_by_label("Luxuries").fill("9")
        page.get_by_label("Science").fill("3")
        click(page, "text=Set these rates")
        assert (game.seat.view.science_rate, game.seat.view.luxury_rate) == (3, 7)

        click(page, "#affairs [name=empire]")
        assert click(page, ".offer") == game.seat.view.cities[0].name
        click(page, ".offer:has-text('Barracks')")
        assert game.seat.view.cities[0].making == "Barracks"

        click(page, "#affairs [name=rivals]")
        rival = int(click(page, ".offer:has-text('At war')").split()[1])
        click(page, ".offer:has-text('peace') >> nth=0")
        assert next(each.stance for each in game.seat.view.rivals if each.id == rival) == "peace"

        click(page, "#affairs [name=menu]")
        with page.expect_download() as download:
            click(page, "text=Download this position")
        assert sum_of(hegemon.take_seat(position=download.value.path())) == sum_of(game.seat)
        assert SECRET not in download.value.url and download.value.suggested_filename.endswith(".json.gz")

        click(page, "#marshal")
        page.get_by_label("Turns").fill("5")
        assert click(page, "text=Play so many turns") == "Marshal hands back"
        expect(page.locator("#panel")).to_contain_text("You had science 30%, gold 0%, luxuries 70%")
        click(page, "text=Put the rates back")
        assert (game.seat.view.science_rate, game.seat.view.luxury_rate) == (3, 7)
        assert game.seat.view.turn == 5
        click(page, "#marshal")
        page.evaluate("for (const each of ['.offer:last-child', '#stop']) document.querySelector(each).click()")
        settled(page)
        assert game.seat.view.turn == 6


def test_a_person_deals_builds_a_part_and_launches(visit):
    seat = in_talks(spaceship=True, rules={"constants": {"longest_flight": 2, "shortest_flight": 1}})
    offer_to(seat, "Alphabet", 30)
    build_ship(seat, 0, (4, 2, 3))
    seat.save("late.json.gz")
    with running(position=Path("late.json.gz")) as game:
        page = visit(game, viewport={"width": 390, "height": 780})
        click(page, "#queue >> text=Offer from Player 1")
        assert click(page, ".offer:has-text('Accept')") == "Talks with Player 1"
        assert "Alphabet" in game.seat.view.advances

        page.get_by_label("You give", exact=True).select_option("Pottery")
        page.get_by_label("You ask", exact=True).select_option("gold")
        page.get_by_label("You ask, in gold").clear()
        press(page, "1", "2", "Enter")
        assert game.seat.view.rivals[0].offered == ("Pottery", 12)

        click(page, "#affairs [name=empire]")
        click(page, ".offer")
        click(page, ".offer:has-text('SS Component')")
        assert game.seat.view.cities[0].making == "SS Component"

        click(page, "#race [name=spaceship]")
        assert page.evaluate("[sheet.scrollWidth, document.documentElement.scrollWidth].every((w) => w <= 390)")
        click(page, ".offer:has-text('It flies for 2 turns')")
        click(page, "#question .primary")
        expect(page.locator("#race [name=spaceship]")).to_contain_text("Arrives on turn 2", timeout=PATIENCE)
        for _ in range(2):
            press(page, "t", "Enter")
        expect(page.locator("#panel")).to_contain_text("A spaceship has arrived.", timeout=PATIENCE)


def test_a_person_plays_a_whole_side_and_leaves_its_units_to_marshal(visit):
    with running(game="alliance", vs="idle", ally="self") as game:
        page = visit(game)
        for seat in (0, 2):
            expect(page.locator("#queue")).to_contain_text(f"Player {seat}'s turn")
            expect(page.locator("#fresh")).to_be_empty()
            x, y = point_of(page, list(game.seat.view.units[0].at))
            assert page.evaluate("([x, y]) => !!document.elementFromPoint(x, y)?.closest('#map')", [x, y])
            while game.seat.view.seat == seat:
                press(page, "1")
        click(page, "#affairs [name=news]")
        expect(page.locator("#panel li:has-text('You founded')")).to_have_count(1)
        click(page, "#marshal")
        click(page, "label:has-text('Units')")
        expect(page.get_by_label("Units", exact=True)).to_be_checked()
    with served(game="alliance", vs="idle", ally="self") as lobby:
        assert lobby.game.state["delegated"] == ["units"]


def test_the_secret_stays_in_the_address(browser):
    """The second server stands for another user's, on another port, to which the person goes on from the page."""
    with running() as game, running(seed=1) as other, browser.new_context() as context:
        page = context.new_page()
        assert page.goto(f"http://127.0.0.1:{game.port}/").status == 403
        expect(page.locator("body")).to_contain_text("the whole address")
        page.goto(f"http://127.0.0.1:{game.port}/{SECRET}")
        assert settled(page) == "Settlers"
        with page.expect_request(f"http://127.0.0.1:{other.port}/") as sent:
            page.evaluate("(address) => { location = address; }", f"http://127.0.0.1:{other.port}/")
        assert SECRET not in str(sent.value.all_headers())
        assert SECRET not in str(context.storage_state()) and context.cookies() == []


def test_a_second_tab_and_a_restart_show_the_one_game(visit):
    with running() as game:
        first, second = visit(game), visit(game, is_new=False)
        second.route("**/api/tag", lambda route: None)  # so that it stays behind
        press(first, "1")
        founded = sum_of(game.seat)
        assert press(second, "2") == settled(first)
        expect(second.locator("#alert")).to_contain_text("moved on")
        assert sum_of(game.seat) == founded
        second.close()
    expect(first.locator("#lost")).to_contain_text("does not answer. Your game is saved", timeout=PATIENCE)
    press(first, "1")
    with running(game.port, game=None) as lobby:
        expect(first.locator("#lost")).to_be_hidden(timeout=PATIENCE)
        with first.expect_response("**/api/state"):
            pass
        heading = settled(first)
        first.reload()
        assert (settled(first), sum_of(lobby.game.seat)) == (heading, founded)
        expect(first.locator("#help")).to_be_hidden()
        expect(first.locator("#fresh")).to_contain_text("You founded")


def test_a_newcomer_goes_from_the_start_screen_to_a_research_goal_and_back_to_a_saved_game(visit):
    with running(game=None) as lobby:
        page = visit(lobby, is_new=False, viewport={"width": 390, "height": 780})
        page.get_by_label("The rival").select_option("marshal-growth")
        page.get_by_label("Difficulty").select_option("1")
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
        page.get_by_role("button", name="Begin ages against marshal-growth").click()
        city = brief(page, "Spaceship", "Cities, research and rivals")
        state = lobby.game.state
        assert (state["style"], state["delegated"]) == ("marshal-space", ["units", "gold"])
        click(page, "text=Leave this city to Marshal")
        assert city not in [entry["title"] for entry in lobby.game.state["waiting"]]

        click(page, "#race [name=spaceship]")
        click(page, "#panel >> text=The tree of advances")
        page.click("#tree [name=Literacy]")
        click(page, "text=Aim for Literacy")
        expect(page.locator("#affairs [name=research]")).to_contain_text("Code of Laws")
        assert lobby.game.seat.research_goal == "Literacy"

        click(page, "#affairs [name=menu]")
        page.click("text=Start screen")
        page.get_by_label("settle").check()
        page.get_by_role("button", name="Begin settle").click()
        expect(page.locator("#help[open]")).to_contain_text("Have 7 cities", timeout=PATIENCE)
        expect(page.locator("#race")).to_contain_text("of 7")
        page.goto(f"{page.url}start")
        page.click("text=ages with marshal-growth")
        expect(page.locator("#race")).to_contain_text("Spaceship", timeout=PATIENCE)
        assert lobby.game.seat.research_goal == "Literacy"
