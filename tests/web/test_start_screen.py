"""What the start screen offers, and that a request can name nothing else."""

import shutil
from pathlib import Path

import pytest
from paths import FIXTURES
from seats import game_of, sum_of
from serving import files_in, serving

import hegemon
from hegemon.configs.files import packaged_names

DUEL = {"game": "duel", "rival": "classic", "ally": "classic", "difficulty": 3}
MINE = "test_start_screen:Mine"


class Mine(hegemon.Commander):
    def play_turn(self, seat):
        pass


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def begin(tab, **wish):
    response = tab.post("/api/begin", json=DUEL | wish)
    assert response.status_code == 200, response.text
    return tab.reload()


def resume(tab, name):
    return tab.post("/api/resume", json={"saved": name})


def test_without_options_nothing_is_begun_and_the_users_own_runs_and_styles_are_listed():
    shutil.copytree(FIXTURES / "release-0.3.0" / "run", "runs/mine")
    Path("runs/broken").mkdir()
    Path("runs/broken/run.json").write_text("{")
    for name, content in {"style": "base: marshal-war", "game": "base: duel", "broken": "{"}.items():
        Path(f"{name}.yaml").write_text(content)
    with serving(game=None) as tab:
        assert "A new game" in tab.get("/").text and tab.get("/api/tag").json() == {"tag": None}
        offer = tab.get("/api/catalogue").json()
        assert not Path("runs/games").exists()
        assert sorted(game["name"] for game in offer["games"]) == packaged_names("presets")
        assert {game["rival"] for game in offer["games"]} <= {rival["name"] for rival in offer["rivals"]}
        own = [Path(rival["name"]) for rival in offer["rivals"] if rival["group"].startswith("Your")]
        assert own == [Path("runs/mine"), Path("style.yaml")]
        name = begin(tab, rival="style.yaml")["saved_as"]
    with serving(game=None) as tab:
        assert resume(tab, name).json()["played_by"] == ["seat", "style.yaml"]


def test_it_begins_the_game_that_the_options_would_and_then_one_on_the_next_map():
    with serving(game=None) as tab:
        for seed in (0, 1):
            begin(tab, rival="marshal-war", difficulty=1)
            assert sum_of(tab.game.seat) == sum_of(hegemon.take_seat("duel", "marshal-war", seed, difficulty=1))
        assert game_of(tab.game.seat).scenario.difficulty == 1
    with serving("duel", "marshal-war", difficulty=1) as again:
        assert again.state["saved_in"] == tab.state["saved_in"]


def test_what_is_not_listed_is_refused_and_the_open_game_stays():
    Path("game.yaml").write_text("base: duel")
    shutil.copytree(FIXTURES / "saved-game-1", "elsewhere")
    wishes = [{"game": "game.yaml"}, {"rival": MINE}, {"ally": MINE}, {"rival": "planner:rollouts=9"}]
    with serving() as tab:
        before = files_in(Path())
        answers = [tab.post("/api/begin", json=DUEL | wish) for wish in wishes]
        answers += [
            resume(tab, name) for name in ("elsewhere", "../../elsewhere", str(Path("elsewhere").resolve()), "")
        ]
        assert all(answer.status_code == 400 and "on offer" in answer.json()["error"] for answer in answers)
        assert tab.attempt({"do": "restyle", "style": "game.yaml"}).status_code == 400
        assert (files_in(Path()), tab.state) == (before, tab.reload())


def test_a_saved_game_cannot_name_a_class_that_the_command_line_has_not():
    with serving(vs=MINE) as tab:
        name = tab.state["saved_as"]
        begin(tab)
        assert resume(tab, name).json()["played_by"] == ["seat", MINE]
    with serving(game=None) as tab:
        assert "not loaded on a file's word" in resume(tab, name).json()["error"]


@pytest.mark.filterwarnings("ignore:.*version 2 of the rules")
def test_the_saved_games_of_earlier_releases_are_listed_and_go_on_beside_a_damaged_one():
    for name, source in {"a": "saved-game-1", "b": "release-0.3.0/saved-game", "damaged": "saved-game-1"}.items():
        shutil.copytree(FIXTURES / source, f"runs/games/{name}")
    Path("runs/games/damaged/position.json.gz").write_text("{")
    with serving(game=None) as tab:
        saved = {each["name"]: each for each in tab.get("/api/catalogue").json()["saved"]}
        assert "damaged" in saved["damaged"]["error"] and resume(tab, "damaged").status_code == 400
        for name in "ab":
            tab.state = resume(tab, name).json()
            assert tab.state["is_briefed"]
            tab.give("end_turn")
            assert tab.state["turn"] == saved[name]["turn"] + 1
