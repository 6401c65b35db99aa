"""`hegemon gauntlet`. Its matches are cut short here, but for the one test that plays them whole."""

import json
import shutil
import sys
from pathlib import Path
from statistics import fmean

import pytest
from sb3_contrib import MaskablePPO
from tiny_recipes import tiny

import hegemon
from hegemon.arena import gauntlet
from hegemon.arena.contests import executors
from hegemon.configs.games import load_game

MATCHES = [
    ("duel", "classic"), ("duel", "skirmish-rush"), ("duel", "marshal"), ("islands", "skirmish-naval"),
    ("islands", "marshal"), ("alliance", "marshal"), ("modern", "marshal"), ("world", "classic"), ("world", "marshal"),
]  # fmt: skip


@pytest.fixture
def short(monkeypatch):
    monkeypatch.setattr(gauntlet, "load_game", lambda game, **arguments: load_game(game, max_turns=12, **arguments))


def test_its_score_is_the_mean_of_the_nine_matches_as_evaluate_plays_them(cli):
    result = cli("gauntlet", "skirmish-rush", "--maps", 2, "--json").json
    assert result["version"] == 1 and [(match["game"], match["rival"]) for match in result["matches"]] == MATCHES
    assert result["score"] == pytest.approx(fmean(match["score"] for match in result["matches"]))
    assert result["interval"][0] < result["score"] < result["interval"][1]
    assert [match["even"] for match in result["matches"]] == pytest.approx([0.5] * 7 + [1 / 7] * 2)
    alone = hegemon.evaluate("skirmish-rush", "skirmish-naval", game="islands", maps=2)
    assert all(result["matches"][3][key] == alone[key] for key in ("score", "interval", "wins"))
    assert [match["difficulty"] for match in result["matches"]] == [3] * 7 + [4, 3]


def test_it_resumes_and_is_shown_again(cli, short, monkeypatch):
    command = ("gauntlet", "classic", "--maps", 2, "--out", "out", "--json")
    whole = cli(*command).json
    assert cli("report", "out", "--json").json == whole
    assert "duel-classic/report.html" in Path("out/report.html").read_text()
    shutil.rmtree("out/world-marshal")
    Path("out/gauntlet.json").unlink()
    assert "unfinished gauntlet" in cli("report", "out").err
    assert "another measurement" in cli("gauntlet", "idle", *command[2:]).err

    chunks, play = [], executors.play_chunk
    monkeypatch.setattr(executors, "play_chunk", lambda contest, chunk: chunks.append(chunk) or play(contest, chunk))
    assert cli(*command).json == whole and len(chunks) == 1


def test_a_folder_with_something_else_is_refused(cli, short):
    cli("evaluate", "idle", "--maps", 1, "--out", "out")
    assert "not empty" in cli("gauntlet", "idle", "--out", "out").err


def test_a_player_that_cannot_play_a_game_is_told_before_the_first(cli, monkeypatch):
    MaskablePPO("MultiInputPolicy", hegemon.make_sb3_env("Hegemon/Orders-v0")).save("model.zip")
    cli("train", tiny(fog=False), "--out", "clear")
    monkeypatch.setattr(executors, "play_chunk", None)
    for player, reason in (("model.zip", "cannot play the gauntlet's game 'islands'"), ("clear", "played with fog")):
        result = cli("gauntlet", player, "--out", "out")
        assert result.code == 2 and reason in result.err and not Path("out").exists()


def test_on_ray(isolated, cli):
    command = ["gauntlet", "idle", "--maps", "1", "--json"]
    on_ray = isolated([sys.executable, "-m", "hegemon", *command, "--ray", "local"])
    assert json.loads(on_ray) == cli(*command).json
