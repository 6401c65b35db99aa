"""The server of the play page: its saves, its options and its guards."""

import gzip
import json
import os
import re
import shutil
import socket
import subprocess
import sys
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest
from paths import FIXTURES
from seats import sum_of
from serving import ORIGIN, SECRET, Tab, at_home_in, files_in, served, serving

import hegemon
from hegemon.arena.replays.replay import notes_on, read_replay
from hegemon.play.players import shipped_names
from hegemon.web.play.server import app, guard
from hegemon.web.play.server.secret import secret_for
from hegemon.web.viewer.verdict import verdict_on

SHORT = "short.yaml"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    at_home_in(tmp_path / "home", monkeypatch)
    Path(SHORT).write_text("base: duel\nmax_turns: 6\nseat: 1\n")


def unpacked(path):
    return (gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()).decode()


class Nosy(hegemon.Commander):
    fails_on = 1

    def play_turn(self, seat):
        if seat.view.turn == self.fails_on:
            raise ValueError(f"secret {seat.view.units}")


def test_restarts_change_neither_the_game_nor_its_replay():
    with serving(SHORT, "marshal") as tab:
        while not tab.state["ending"]:
            tab.take_advice()
        unbroken = read_replay(tab.game.save.replay)
    shutil.rmtree("runs")

    state = None
    while not (state and state["ending"]):
        with serving(SHORT, "marshal") as tab:
            assert state in (None, tab.state)
            tab.take_advice()
            state = tab.state
    assert read_replay(tab.game.save.replay) == unbroken
    assert unbroken.players == ["marshal", "human"]
    assert [frame.turn for frame in unbroken.frames] == list(range(7))
    kept = {"game.json", "journal.json", "position.json.gz", "replay.json.gz"}
    assert {path.name for path in tab.game.save.folder.iterdir()} == kept


def test_handing_over_plays_as_marshal_does_and_the_end_opens_the_replay():
    twin = hegemon.take_seat(SHORT)
    twin.play_out("marshal")
    with serving(SHORT) as tab:
        assert tab.get("/replay").status_code == 409
        assert tab.state["ending"] is None
        tab.give("hand_over", 6)
        assert sum_of(tab.game.seat) == sum_of(twin)
    with serving(SHORT) as tab:
        assert (tab.state["ending"]["outcome"], tab.state["ending"]["cause"]) == (twin.outcome, "score")
        assert tab.state["ending"]["points"][1] == twin.view.score
        assert "<!doctype html>" in tab.get("/replay").text.lower()
        assert "the game is over" in tab.attempt({"do": "end_turn"}).json()["error"]


def test_a_seat_that_is_out_gets_the_replay_so_far_and_may_begin_again():
    Path("three.yaml").write_text("base: duel\nplayers: 3\n")
    with serving("three.yaml") as tab:
        tab.give({"do": "order", "unit": 1, "order": "disband"})
        assert (tab.state["ending"]["outcome"], tab.state["ending"]["cause"]) == ("loss", "eliminated")
        assert tab.get("/replay").status_code == 200
        assert "turn 0, when human was knocked out" in verdict_on(read_replay(tab.game.save.replay))[0]
        first = tab.game.save
        tab.give("new_game")
        assert tab.state["ending"] is None
        assert sum_of(tab.game.seat) == sum_of(hegemon.take_seat("three.yaml", seed=1))
    with serving("three.yaml") as again, serving(position=first.folder) as earlier:
        assert again.state == tab.state
        assert earlier.state["ending"]


def test_of_orders_given_on_one_sight_of_the_game_only_the_first_counts():
    with serving() as tab, ThreadPoolExecutor(4) as pool:
        other = Tab(tab.lobby)
        answers = list(pool.map(lambda _: tab.attempt({"do": "end_turn"}).status_code, range(4)))
        assert sorted(answers) == [200, 409, 409, 409]
        assert other.attempt({"do": "new_game"}).json() == {"error": app.STALE}
        assert other.reload()["turn"] == 1
        other.give({"do": "set_rates", "science": 3, "luxury": 0})
        tab.reload()
        other.give({"do": "set_rates", "science": 4, "luxury": 0})
        assert tab.attempt({"do": "end_turn"}).status_code == 409
    with serving(seed=1) as elsewhere:
        elsewhere.state = other.state
        assert elsewhere.attempt({"do": "end_turn"}).status_code == 409


def test_the_same_options_go_on_with_the_game_and_others_leave_it_alone():
    with serving() as tab:
        tab.give("hand_over", 2)
    before = files_in(tab.game.save.folder)
    for options in ({"vs": "marshal"}, {"seed": 1}, {"game": SHORT}):
        with serving(**options) as other:
            assert other.state["turn"] == 0
    assert files_in(tab.game.save.folder) == before
    with serving("Duel", "Classic", 0) as again:
        assert again.state == tab.state


def test_a_position_is_only_read_and_what_is_played_from_it_is_kept():
    with serving() as tab:
        tab.give("hand_over", 3)
        tab.give({"do": "set_rates", "science": 2, "luxury": 1})
        Path("download.json.gz").write_bytes(download := tab.get("/api/position").content)
        assert sum_of(hegemon.take_seat(position="download.json.gz")) == sum_of(tab.game.seat)
    with serving(position=Path("download.json.gz")) as tab:
        tab.give("hand_over", 2)
    assert Path("download.json.gz").read_bytes() == download
    Path("renamed and unpacked.json").write_bytes(gzip.decompress(download))
    with serving(vs="classic", position=Path("renamed and unpacked.json")) as again:
        assert again.state == tab.state
        again.give("new_game")
        assert again.state["turn"] == 3


@pytest.mark.parametrize("part", ["", "position.json.gz"])
def test_a_saved_game_named_as_the_position_goes_on_in_place(part):
    with serving() as tab, pytest.raises(ValueError, match="open in another hegemon serve"):
        served(position=tab.game.save.folder / part)
    with serving(position=tab.game.save.folder / part) as named:
        named.give("end_turn")
    with serving() as again:
        assert again.state["turn"] == 1
    assert len(list(Path("runs/games").iterdir())) == 1


def test_a_new_game_after_a_named_one_takes_the_next_map_and_says_how_to_come_back():
    with serving(seed=5) as tab:
        tab.give("new_game")
    with serving(position=tab.game.save.folder) as named:
        assert named.state["restart"] == "the same command"
        named.give("new_game")
    assert sum_of(named.game.seat) == sum_of(hegemon.take_seat(seed=7))
    assert named.state["restart"] == f"hegemon serve --position {named.game.save.folder}"


def test_the_replay_of_a_downloaded_position_begins_there():
    with serving(SHORT) as tab:
        tab.give("end_turn", 4)
        tab.give({"do": "order", "unit": 1, "order": "found_city"})
        Path("download.json.gz").write_bytes(tab.get("/api/position").content)
    with serving(position=Path("download.json.gz")) as tab:
        tab.give("end_turn", 2)
    replay = read_replay(tab.game.save.replay)
    assert replay.frames[0].events == [] and "begins on turn 4" in notes_on(replay)[0]


@pytest.mark.parametrize(
    ("alliances", "goal", "rivals"),
    [("[]", "Conquer your", "2"), ("[[0, 2]]", "With Player 2 on your", "1"), ("[[0, 2], [1, 2]]", "Conquer", "1")],
)
def test_an_ally_is_no_rival_and_shares_the_goal_only_if_it_is_on_the_same_side(alliances, goal, rivals):
    Path("three.yaml").write_text(f"base: duel\nplayers: 3\nalliances: {alliances}\n")
    with serving("three.yaml") as tab:
        assert tab.state["goal"].startswith(goal) and tab.state["rivals_left"] == rivals


class Killed(BaseException):
    pass


@pytest.mark.parametrize(("turn", "writes"), [(None, 0), (None, 1), (None, 2), (3, 0), (3, 1), (5, 0), (5, 1)])
def test_a_kill_between_any_two_writes_leaves_the_last_save(turn, writes, monkeypatch):
    replace, allowed = Path.replace, iter(range(writes))

    def dying(draft, target):
        if next(allowed, None) is None:
            shutil.copytree("runs", "as it was left")
            raise Killed
        return replace(draft, target)

    with monkeypatch.context() as patch, pytest.raises(Killed):
        if turn is None:
            patch.setattr(Path, "replace", dying)
        with serving(SHORT) as tab:
            tab.give("hand_over", turn)
            patch.setattr(Path, "replace", dying)
            tab.game.change(lambda seat, journal: seat.end_turn())
    shutil.rmtree("runs", ignore_errors=True)
    shutil.move("as it was left", "runs")

    twin = hegemon.take_seat(SHORT)
    twin.play_out("marshal")
    with serving(SHORT) as tab:
        assert (tab.state["turn"], tab.state["ending"]) == (turn or 0, None)
        tab.give("hand_over", 6 - (turn or 0))
    replay = read_replay(tab.game.save.replay)
    assert ([frame.turn for frame in replay.frames], replay.checksum) == (list(range(7)), sum_of(twin))
    assert not list(Path("runs").rglob("*.part"))


def test_an_order_that_cannot_be_saved_is_not_given(monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    with serving() as tab:
        with monkeypatch.context() as patch:
            patch.setattr("os.fsync", full)
            response = tab.attempt({"do": "hand_over"})
        assert (response.status_code, response.json()) == (500, {"error": app.FAILED})
        assert tab.state == tab.reload()
        tab.give("hand_over")


def test_a_failing_rival_tells_the_page_nothing_and_the_turn_can_be_tried_again(monkeypatch, caplog):
    with serving(vs="test_serve:Nosy") as tab:
        tab.give("end_turn")
        assert tab.attempt({"do": "end_turn"}).json() == {"error": app.FAILED}
        assert "secret" in caplog.text
        assert tab.state == tab.reload()
        monkeypatch.setattr(Nosy, "fails_on", None)
        tab.give("end_turn")
    with pytest.raises(ValueError, match=r"not loaded on a file's word.*--vs"), serving(position=tab.game.save.folder):
        pass


@pytest.mark.parametrize("rival", shipped_names())
def test_a_shipped_policy_plays_on_across_a_restart(rival):
    twin = hegemon.take_seat(opponent=rival)
    twin.play_out("marshal", 4)
    for _ in range(2):
        with serving(vs=rival) as tab:
            tab.give("hand_over", 2)
    assert sum_of(tab.game.seat) == sum_of(twin)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("position.json.gz", "{", "damaged"),
        ("game.json", '{"kind": "saved game", "format": 2}', "upgrade it"),
        ("journal.json", "{", "damaged.*move that file away"),
        ("turns/1.json", "{}", r"1\.json is damaged.*move .*turns away"),
    ],
)
def test_a_save_that_cannot_be_read_is_refused_and_left_as_it_is(name, content, message):
    with serving() as tab:
        tab.give("end_turn", 2)
    (tab.game.save.folder / name).write_text(content)
    before = files_in(Path("runs"))
    with pytest.raises(ValueError, match=message), serving():
        pass
    assert files_in(Path("runs")) == before


def test_a_game_saved_in_format_1_plays_on_to_its_whole_replay():
    shutil.copytree(FIXTURES / "saved-game-1", "stored")
    with serving(position=Path("stored")) as tab:
        assert (tab.state["turn"], [city["title"] for city in tab.state["cities"]]) == (2, ["Falilo"])
        tab.give("end_turn", 2)
    replay = read_replay(tab.game.save.replay)
    assert [frame.turn for frame in replay.frames] == [0, 1, 2, 3, 4]
    assert any(event[:2] == ("founded", 0) for event in replay.frames[1].events)


def test_a_game_goes_on_without_its_record():
    with serving(SHORT) as tab:
        tab.give("hand_over", 3)
    shutil.rmtree(tab.game.save.folder / "turns")
    with serving(SHORT) as tab:
        tab.give("hand_over", 3)
    assert [frame.turn for frame in read_replay(tab.game.save.replay).frames] == [3, 4, 5, 6]


def test_bad_requests_say_what_is_wrong_and_change_nothing():
    found = {"do": "choose", "subject": "unit:1", "purpose": "found", "at": [0, 0], "option": None}
    orders = [
        ({"do": "cheat"}, "does not match any of the expected tags"),
        ({"do": "end_turn", "times": 2}, "times: Extra inputs"),
        ({"do": "order", "unit": True, "order": "wait"}, "unit: Input should be a valid integer"),
        ({"do": "order", "unit": 10**30, "order": "wait"}, "unit: Input should be less"),
        ({"do": "order", "unit": 9, "order": "wait"}, "no unit 9"),
        ({"do": "order", "unit": 1, "order": "fly"}, "unknown order 'fly'"),
        ({"do": "order", "unit": 1, "order": "go_to", "at": [10**30, -1]}, "off the map"),
        ({"do": "order", "unit": 1, "order": "fortify"}, "the keys that are legal"),
        ({"do": "build", "city": 5, "item": "Militia"}, "no city with the id 5"),
        ({"do": "research", "advance": "Flight"}, "cannot be researched"),
        ({"do": "set_rates", "science": 8, "luxury": 8}, "add up to 10"),
        (found, "not among the choices"),
        (found | {"subject": "unit:2"}, "none of your units"),
    ]
    as_json = {"Content-Type": "application/json"}
    with serving() as tab:
        files, game = files_in(Path("runs")), sum_of(tab.game.seat)
        for order, message in orders:
            response = tab.attempt(order)
            assert (response.status_code, message in response.json()["error"]) == (400, True), response.text
        for content in (b"", b"[]", b"\xff", b"[" * 4000, b'{"tag": "\\ud800"}'):
            assert tab.post("/api/orders", content=content, headers=as_json).status_code == 400
        order = json.dumps({"tag": tab.state["tag"], "order": {"do": "end_turn"}}).encode()
        assert tab.post("/api/orders", content=order, headers={"Content-Type": "text/plain"}).status_code == 415
        assert tab.post("/api/orders", content=order.ljust(4097), headers=as_json).status_code == 413
        assert tab.post("/api/orders", content=iter([order, b" " * 5000]), headers=as_json).status_code == 413
        for path, status in {
            "/api/orders": 405,
            "/api/subjects/stance:0": 400,
            "/api/places/999/0": 400,
            f"/api/places/{'9' * 5000}/0": 400,
            "/api/places/-1/0": 400,
            "/api/places/1/1?unit=rates": 400,
            "/runs/games": 404,
        }.items():
            response = tab.get(path)
            assert (response.status_code, list(response.json())) == (status, ["error"])
        assert (files_in(Path("runs")), sum_of(tab.game.seat), tab.state) == (files, game, tab.reload())


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "game.example:8642"}, 400),
        ({"Host": "127.0.0.1.game.example", "Origin": "http://127.0.0.1.game.example"}, 400),
        ({"Origin": "http://game.example"}, 403),
        ({"Origin": "http://127.0.0.1:9999"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
        ({"Origin": ORIGIN, "Sec-Fetch-Site": "same-origin"}, 200),
        ({"Host": "localhost:9000", "Origin": "http://localhost:9000"}, 200),
    ],
)
def test_only_its_own_page_is_answered(headers, status):
    with serving() as tab:
        order = {"tag": tab.state["tag"], "order": {"do": "end_turn"}}
        assert {tab.get(path, headers=headers).status_code for path in ("/api/state", "/api/position")} == {status}
        assert tab.post("/api/orders", json=order, headers=headers).status_code == status
        assert tab.reload()["turn"] == (status == 200)
        assert "frame-ancestors 'none'" in tab.get("/").headers["Content-Security-Policy"]


@pytest.mark.parametrize("start", ["", "/", f"/{SECRET[:-1]}", f"/{SECRET}0", f"/x/{SECRET}", "/%C3%A9%ff"])
def test_no_route_answers_without_the_secret(start):
    with serving() as tab:
        (mount,) = tab.app.routes
        order = {"tag": tab.state["tag"], "order": {"do": "end_turn"}}
        for route in mount.routes:
            address = ORIGIN + start + route.path.format(name="rates", x=1, y=1)
            for response in (tab.get(address), tab.post(address, json=order)):
                assert (response.status_code, response.json()) == (403, {"error": guard.NO_SECRET})
                assert SECRET not in str(response.headers)
        assert tab.reload()["turn"] == 0


def test_the_secret_lasts_and_differs_by_port_and_by_key():
    secret = secret_for(8642)
    assert secret == secret_for(8642) != secret_for(8643)
    (key,) = files_in(Path("home"))
    later = set()
    for _ in range(2):
        key.write_bytes(b"")
        later.add(secret_for(8642))
    assert len(later - {secret}) == 2


@pytest.mark.skipif(os.name != "posix", reason="modes")
def test_only_their_owner_can_read_the_key_and_the_saved_games():
    shutil.copytree(FIXTURES / "saved-game-1", "stored")
    Path("stored").chmod(0o755)
    secret_for(8642)
    with serving() as tab, serving(position=Path("stored")):
        tab.give("new_game")
    (key,) = files_in(Path("home"))
    assert [each.stat().st_mode & 0o777 for each in (key.parent, Path("stored"), *Path("runs/games").iterdir())] == [
        0o700
    ] * 4


def test_bad_options_are_refused_before_anything_is_saved(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        for options, message in [
            (["--port", taken.getsockname()[1]], "choose another --port"),
            (["--vs", "marshall"], "did you mean 'marshal'"),
            (["--position", "missing.json.gz"], "cannot read missing.json.gz"),
            (["--position", SHORT, "--game", "duel"], "leave out --game"),
        ]:
            result = cli("serve", *options)
            assert (result.code, message in result.err) == (2, True), result.err
    assert not Path("runs").exists()


def test_the_command_listens_on_loopback_and_its_game_outlives_a_kill():
    command = [sys.executable, "-m", "hegemon", "serve", "--game", "duel", "--port", "0"]
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout.readline().startswith("A new game, saved in runs")
            address = re.search(r"http://\S+", server.stdout.readline())[0]
            tag = json.load(direct.open(f"{address}api/state"))["tag"]
            order = json.dumps({"tag": tag, "order": {"do": "hand_over"}}).encode()
            request = urllib.request.Request(f"{address}api/orders", order, {"Content-Type": "application/json"})
            state = json.load(direct.open(request))
            port, secret = re.fullmatch(r"http://127.0.0.1:(\d+)/(\w{32})/", address).groups()
            assert secret == secret_for(int(port))
            assert not [path for path in Path().rglob("*.json*") if secret in unpacked(path)]
            assert {each.laddr.ip for each in psutil.Process(server.pid).net_connections()} == {"127.0.0.1"}
            with pytest.raises(ValueError, match="open in another hegemon serve"), serving():
                pass
        finally:
            server.kill()
    with serving() as tab:
        assert tab.state == state
