"""What a report says of its game, of the race to each ending, and of how to play a game again."""

import html
import json
import re
import shlex
import shutil
from pathlib import Path

import pytest
from paths import FIXTURES
from talks import space_age

from hegemon.arena.replays.recording import record
from hegemon.arena.results.reading import load_result
from hegemon.configs.files import packaged_names
from hegemon.configs.games import load_game
from hegemon.play.match import Match, sides_of
from hegemon.play.players import find_player
from hegemon.web.premise import premise_of
from hegemon.web.report import pages as report

DUET = {"players": 4, "alliances": [[0, 2], [1, 3]], "map": {"width": 20, "height": 14, "land": 60}, "max_turns": 60}


@pytest.fixture(autouse=True)
def unpainted_replays(monkeypatch):
    monkeypatch.setattr(report, "as_html", lambda replay, back: back[0])


def held(cli, *command, game=None):
    if game:
        Path("my game.yaml").write_text(json.dumps(game))
    assert cli(*command, *["--game", "my game.yaml"] * bool(game), "--out", "out").code == 0
    return load_result(Path("out")).rows


def section(name):
    markup = re.search(rf'id="{name}">(.*?)</section>', Path("out/report.html").read_text(), re.DOTALL)[1]
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", markup)).split())


def replay_of(game, row):
    spec, names = load_game(game), [row["rival"]] * 3
    names[row["seat"]] = row["player"]
    replay = record(Match(spec, row["seed"], [find_player(name) for name in names if name], row["seat"]), spec)
    assert replay.checksum == row["checksum"]
    return replay


@pytest.mark.parametrize(
    ("game", "said"),
    [
        ("duel", ["2 civilizations, each for itself", "Settlers left; or on points", "200 turns"]),
        ("ages", ["by spaceship", "offer each other"]),
        ("alliance", ["seats 0 and 2 against seats 1 and 3"]),
        ("settle", ["plays alone", "must have 7 cities", "15 turns"]),
        ("defend", ["must lose no city", "wins at the turn limit"]),
        ({"players": [3, 5], "max_turns": [9, 20], "barbarians": True}, ["3 to 5 civ", "9 to 20 turns", "Barbarians"]),
        ({"goal": {"kind": "cities", "amount": [2, 4]}}, ["must have 2 to 4 cities"]),
    ],
)
def test_a_game_is_told_from_its_settings(game, said):
    words = str(premise_of(load_game(game).settings).lines())
    assert [part for part in said if part not in words] == [] and ("spaceship" in words) == (game == "ages")


def test_the_sides_are_those_that_are_played():
    regards = [{"seat": one, "towards": other, "regard": "allies"} for one, other in ((0, 1), (1, 0), (2, 1))]
    chain = {"players": 4, "alliances": [[0, 1], [1, 2]]}
    for spec in map(load_game, [*packaged_names("presets"), chain, {"players": 3, "relationships": regards}]):
        assert premise_of(spec.settings).sides() == sides_of(spec)


def test_a_goals_chart_keeps_the_viewers_turns_and_its_mark_has_its_conditions(cli):
    (row,) = held(cli, "evaluate", "marshal", "--game", "settle", "--maps", 1)
    assert "marshal sees only its view" in Path("out/report.html").read_text()
    assert "in the player's place, on the same maps. classic sees the true map." in section("scores")
    assert "Seat 0 must have 7 cities" in section("game")
    events = [
        (turn, each[0]) for turn, frame in enumerate(replay_of("settle", row).frames[1:]) for each in frame.events
    ]
    founded = [sum(what == "founded" and then <= turn for then, what in events) for turn in range(15)]
    top, line = re.search(
        r'(?s)Cities by turn.*?y="4">(\d+).*?points="(.*?)"', Path("out/report.html").read_text()
    ).groups()
    points = [map(float, point.split(",")) for point in line.split()]
    assert [(round(14 * x / 260), round(int(top) * (1 - y / 140))) for x, y in points] == list(enumerate(founded))
    assert [strength for _, strength, *_ in row["history"]][:3] == [7 - cities for cities in founded[:3]]  # Settlers


def test_a_seat_that_is_knocked_out_is_given_its_turn(cli):
    armed = {"cities": [{}], "units": [{"unit": "Armor", "count": 4, "near": 0, "distance": [2, 3]}]}
    game = {"seats": [{"cities": [{}]}, armed, {}], "seat": 0, "diplomacy": False, "max_turns": 25}
    (row,) = held(cli, "evaluate", "idle", "--vs", "classic", "--maps", 1, game=game)
    frames = replay_of(game, row).frames[1:]
    turn = next(turn for turn, frame in enumerate(frames) if ("eliminated", 0, -1, -1, "") in frame.events)
    assert row["out_on"] == turn < row["turns"] and f"Was knocked out 1 turn {turn} 0" in section("race")
    assert f"Seat 0 was knocked out on turn {turn}, and the game ended" in section("replays")


def test_the_race_counts_what_the_replays_hold(cli):
    game = space_age()
    rows = held(cli, "evaluate", "skirmish-boom", "--vs", "idle", "--maps", 1, game=game)
    launches = [
        turn
        for row in rows
        for turn, frame in enumerate(replay_of(game, row).frames[1:])
        for what, *_ in frame.events
        if what == "launch"
    ]
    race = section("race")
    assert f"Launched it 2 turn {min(launches)} 0" in race and "Won on points 0 0" in race
    assert f"Won by spaceship 2 turn {min(row['turns'] for row in rows)} 0" in race
    assert {path.read_text() for path in Path("out/replays").iterdir()} == {"../report.html#replays"}


def test_offers_and_their_answers_are_counted_for_who_made_them(cli):
    seats = [
        {"cities": [{"at": [x, 1]}], "gold": 300, "advances": [advance]}
        for x, advance in ((1, "Pottery"), (3, "Masonry"))
    ]
    game = {"map": {"text": "ggggg\n" * 3}, "seats": seats, "deals": True, "max_turns": 40}
    rows = held(cli, "evaluate", "classic", "--vs", "idle", "--maps", 1, game=game)
    offers = sum(what == "offer" for row in rows for frame in replay_of(game, row).frames for what, *_ in frame.events)
    assert offers > 0 and f"Offers made, in all games {offers} 0 Of those, accepted 0 0" in section("race")


@pytest.mark.parametrize(
    ("game", "options"), [(None, ["--max-turns", 30]), (DUET, []), (DUET, ["--ally", "skirmish-boom"])]
)
def test_a_tournaments_commands_play_its_very_games_again(cli, game, options):
    rows = held(cli, "tournament", "classic", "skirmish-rush", "--maps", 2, "--seed", 5, *options, game=game)
    Path("my game.yaml").unlink(missing_ok=True)
    commands = re.findall(r"<pre>hegemon (.*?) 5</pre>", Path("out/report.html").read_text())
    for row in rows:
        command = [word for word in shlex.split(html.unescape(commands[row["seat"]])) if word != "--record"]
        command.remove("game.replay")
        assert cli(*command, row["seed"], "--json").json["checksum"] == row["checksum"]


def test_older_results_say_what_they_do_not_hold_and_a_match_links_to_its_gauntlet(cli):
    shutil.copytree(FIXTURES / "release-0.1.0" / "tournament", "out")
    assert cli("report", "out").code == 0
    page = Path("out/report.html").read_text()
    assert "too old" in section("game") and "<pre>" not in page and "The gauntlet" not in page
    shutil.copytree(FIXTURES / "release-0.3.0" / "gauntlet", "gauntlet")
    assert cli("report", "gauntlet/alliance-marshal").code == 0
    page = Path("gauntlet/alliance-marshal/report.html").read_text()
    assert 'href="../report.html"' in page and "seats 0 and 2 against" in page and 'id="race"' not in page
