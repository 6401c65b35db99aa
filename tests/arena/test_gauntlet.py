"""`hegemon gauntlet`. Its matches are cut short here, but for the one test that plays them whole."""

import json
import re
import shutil
import sys
from pathlib import Path
from statistics import fmean

import pytest
from paths import FIXTURES
from sb3_contrib import MaskablePPO
from tiny_recipes import tiny

import hegemon
from hegemon.arena.contests import executors
from hegemon.arena.gauntlet import matches
from hegemon.arena.gauntlet.rating import stored_rivals
from hegemon.arena.gauntlet.results import read_gauntlet, with_figures, write_gauntlet
from hegemon.configs.games import load_game
from hegemon.web.report import pages

MATCHES = [
    ("ages", "classic"), ("ages", "marshal-war"), ("ages", "marshal-growth"), ("ages", "marshal-space"),
    ("ages", "marshal"), ("duel", "skirmish-rush"), ("duel", "marshal"), ("islands", "skirmish-naval"),
    ("islands", "marshal"), ("alliance", "marshal"), ("world", "classic"), ("world", "marshal"),
]  # fmt: skip


@pytest.fixture
def short(monkeypatch):
    monkeypatch.setattr(matches, "load_game", lambda game, **arguments: load_game(game, max_turns=4, **arguments))
    monkeypatch.setattr(pages, "as_html", lambda replay, back: back[0])  # painting takes longer than playing


def test_its_score_is_the_mean_of_the_twelve_matches_as_evaluate_plays_them(cli):
    result = cli("gauntlet", "skirmish-rush", "--maps", 1, "--json").json
    assert result["version"] == 2 and [(match["game"], match["rival"]) for match in result["matches"]] == MATCHES
    assert result["score"] == pytest.approx(fmean(match["score"] for match in result["matches"]))
    assert result["interval"][0] < result["score"] < result["interval"][1]
    assert result["rating_interval"][0] < result["rating"] < result["rating_interval"][1]
    assert [match["even"] for match in result["matches"]] == [0.5] * 10 + [1 / 7] * 2
    assert result["worst"] in result["matches"]
    alone = hegemon.evaluate("skirmish-rush", "skirmish-naval", game="islands", maps=1)
    assert all(result["matches"][7][key] == alone[key] for key in ("score", "interval", "wins"))
    assert [match["difficulty"] for match in result["matches"]] == [3] * 10 + [4, 3]


def test_it_resumes_and_is_shown_again(cli, short, monkeypatch):
    command = ("gauntlet", "classic", "--maps", 2, "--out", "out", "--json")
    whole = cli(*command).json
    written = {page: page.read_text() for page in Path("out").rglob("report.html")}
    for page, text in written.items():
        page.unlink()
        assert ('href="../report.html' in text) == (page.parent.name != "out")
    assert cli("report", "out", "--json").json == whole
    assert len(written) == 13 and {page: page.read_text() for page in written} == written
    links = set(re.findall(r'href="([\w/-]+\.html)', written[Path("out/report.html")]))
    assert sum("/replays/" in link for link in links) >= 12 and all(Path("out", link).is_file() for link in links)

    shutil.rmtree("out/world-marshal")
    assert cli("report", "out").code == 0 and "world-marshal" not in Path("out/report.html").read_text()
    Path("out/gauntlet.json").unlink()
    assert "unfinished gauntlet" in cli("report", "out").err
    assert "another measurement" in cli("gauntlet", "idle", *command[2:]).err

    chunks, play = [], executors.play_chunk
    monkeypatch.setattr(executors, "play_chunk", lambda contest, chunk: chunks.append(chunk) or play(contest, chunk))
    assert cli(*command).json == whole and len(chunks) == 1


def test_a_folder_with_something_else_is_refused(cli, short):
    cli("evaluate", "idle", "--maps", 1, "--out", "out")
    assert "not empty" in cli("gauntlet", "idle", "--out", "out").err
    shutil.copytree(FIXTURES / "release-0.3.0" / "gauntlet", "old")
    before = sorted(Path("old").rglob("*"))
    assert "version 2 of the rules" in cli("gauntlet", "idle", "--out", "old").err
    assert sorted(Path("old").rglob("*")) == before


def test_a_player_that_cannot_play_a_game_is_told_before_the_first(cli, monkeypatch):
    MaskablePPO("MultiInputPolicy", hegemon.make_sb3_env("Hegemon/Orders-v0")).save("model.zip")
    cli("train", tiny(fog=False), "--out", "clear")
    monkeypatch.setattr(executors, "play_chunk", None)
    for player, reason in (("model.zip", "cannot play the gauntlet's game 'islands'"), ("clear", "played with fog")):
        result = cli("gauntlet", player, "--out", "out")
        assert result.code == 2 and reason in result.err and not Path("out").exists()


def test_runs_of_a_v0_id_are_pooled(cli, short):
    for seed in (0, 1):
        shutil.copytree(FIXTURES / "release-0.3.0" / "command-run", f"run{seed}")
        run = json.loads(Path(f"run{seed}/run.json").read_text())
        run["recipe"]["seed"] = seed
        Path(f"run{seed}/run.json").write_text(json.dumps(run))
    pooled = cli("gauntlet", "run0", "run1@512", "--maps", 1, "--out", "out", "--json").json
    alone = cli("gauntlet", "run1@512", "--maps", 1, "--json").json
    assert [entry["env_id"] for entry in pooled["conditions"]] == ["Hegemon/Command-v0"] * 2
    assert pooled["runs"][1].items() <= alone.items() and pooled["conditions"][1] == alone["conditions"][0]
    assert pooled["score"] == pytest.approx(fmean(run["score"] for run in pooled["runs"]))
    assert "result of 2 runs, and you gave 1" in cli("gauntlet", "run0", "--check", "out").err


def test_a_stored_result_is_checked_by_its_figures_and_by_playing_again(cli, short):
    cli("gauntlet", "classic", "--maps", 2, "--out", "out")
    true, path = read_gauntlet(Path("out/gauntlet.json")), Path("claim.json")

    def check(claim):
        write_gauntlet(path, claim)
        result = cli("gauntlet", "classic", "--check", path, "--maps", 1)
        return result.code, result.err or result.out

    code, said = check(true)
    assert code == 0 and "on 1 of its 2 maps, 12 of 12 scores are the same" in said
    flattered = true | {"by_map": [[[1.0, 1.0]]] * 12}
    for claim, reason in (
        (true | {"rating": true["rating"] + 1}, "its 'rating' does not follow"),
        (flattered, "does not follow"),
        (with_figures(flattered, stored_rivals()), "does not hold up: played again"),
        (true | {"conditions": [{"player": "classic", "sees": "only its view"}]}, "sees the true map"),
        (true | {"matches": true["matches"][::-1]}, "not those of the gauntlet"),
        (true | {"by_map": true["by_map"][1:]}, "is damaged"),
        (true | {"rules_version": 2}, "can check only"),
    ):
        code, said = check(claim)
        assert code == 2 and reason in said


@pytest.mark.slow
def test_on_ray(isolated, cli):
    command = ["gauntlet", "idle", "--maps", "1", "--json"]
    on_ray = isolated([sys.executable, "-m", "hegemon", *command, "--ray", "local"])
    assert json.loads(on_ray) == cli(*command).json
