"""What a report says of its games: the mark for an even result, the endings, and the replays under their captions."""

import html
import re
import shutil
from pathlib import Path

import pytest
from paths import FIXTURES

from hegemon.arena.results.reading import load_result
from hegemon.arena.results.telling import ending_of, exhibits_of
from hegemon.web.report import pages as report

RELEASED = FIXTURES / "release-0.1.0"
THREE = "{players: 3, max_turns: 70, map: {width: 20, height: 14, spacing: 5}}"


@pytest.fixture(autouse=True)
def unpainted_replays(monkeypatch):
    monkeypatch.setattr(report, "as_html", lambda replay, back: replay.checksum)


def held(cli, *command):
    assert cli(*command, "--out", "out").code == 0
    return load_result(Path("out"))


def words(folder="out"):
    page = re.sub(r"<style>.*?</style>|<[^>]+>", "", Path(folder, "report.html").read_text(), flags=re.DOTALL)
    return " ".join(html.unescape(page).split())


def marks(folder="out"):
    return re.findall(r'class="mark" x="([\d.]+)%"', Path(folder, "report.html").read_text())


def captions(result):
    """Each with its games, whose replays must be of those very games."""
    for exhibit in exhibits_of(result):
        assert exhibit.caption in words()
        for row in exhibit.games:
            assert Path("out/replays/{pairing}-{seed}-{seat}.html".format(**row)).read_text() == row["checksum"]
    return {exhibit.caption: exhibit.games for exhibit in exhibits_of(result)}


@pytest.mark.parametrize(
    ("game", "mark", "said", "unsaid"),
    [
        ("duel", "50.00", "Each map was played from both sides", "every seat"),
        ("alliance", "50.00", "fills every seat of its side", "rank"),
        ("world", "14.29", "at 0.14, is what a player as good as classic would score", "both sides"),
        ("siege", "0.00", "at 0.00, is what classic scored in the player's place", "drawn"),
        ("settle", "0.00", "share of games in which the player reached the goal", "rival"),
    ],
)
def test_the_mark_and_the_sentences_fit_the_game(cli, game, mark, said, unsaid):
    printed = cli("evaluate", "idle", "--vs", "classic", "--game", game, "--maps", 1, "--max-turns", 1, "--out", "out")
    assert marks() == [mark] and said in words() and unsaid not in words()
    assert all("on 1 map" in text and not re.search(r"\b1 (maps|games)", text) for text in (printed.out, words()))


@pytest.mark.parametrize(("name", "mark"), [("world-result", "14.29"), ("result", "50.00")])
def test_a_result_that_stored_no_even_has_the_right_mark_and_keeps_its_replays(cli, name, mark):
    shutil.copytree(RELEASED / name, "out")
    Path("out/replays").mkdir()
    files = ["replays/{pairing}-{seed}-{seat}.html".format(**row) for row in load_result(Path("out")).rows]
    for file in files:
        Path("out", file).touch()
    cli("report", "out")
    assert marks()[0] == mark
    assert all(Path("out/report.html").read_text().count(f'href="{file}#') == 1 for file in files)


def test_a_player_that_never_wins_is_shown_no_win(cli):
    shown = captions(held(cli, "evaluate", "idle", "--maps", 2, "--max-turns", 10))
    assert list(shown) == ["idle lost on points in 4 of 4 games"]


def test_each_caption_counts_the_games_that_ended_as_its_own_did(cli):
    result = held(cli, "evaluate", "skirmish-boom", "--maps", 10, "--max-turns", 80)
    shown = captions(result)
    assert [game["outcome"] for (game,) in shown.values()][:2] == ["win", "loss"]
    for caption, (game,) in shown.items():
        alike = [row for row in result.rows if (row["outcome"], row["cause"]) == (game["outcome"], game["cause"])]
        verb = {"win": "won", "draw": "drew", "loss": "lost"}[game["outcome"]]
        way = "on points" if game["cause"] == "score" else "by conquest"
        assert caption == f"skirmish-boom {verb} {way} in {len(alike)} of 20 games"
        assert game["turns"] == sorted(row["turns"] for row in alike)[len(alike) // 2]


def test_a_seat_that_is_wiped_out_has_not_lost_on_points_though_the_others_play_on(cli):
    Path("three.yaml").write_text(THREE)
    rows = held(cli, "evaluate", "random", "--vs", "skirmish-rush", "--game", "three.yaml", "--maps", 6).rows
    out = [row for row in rows if row["cause"] == "score" and row["score"] == row["cities"] == 0 and row["rank"] == 3]
    assert "lost by conquest" in {ending_of(row) for row in out}
    assert all(ending_of(row) == "lost on points" for row in rows if row["cities"] and row["outcome"] == "loss")


def test_a_comparison_shows_each_player_ahead_only_where_it_was(cli):
    shown = captions(held(cli, "compare", "classic", "skirmish-boom", "--maps", 10, "--max-turns", 60))
    (first, (a, b)), (second, (c, d)) = shown.items()
    assert first.startswith("classic did better than skirmish-boom") and a["points"] > b["points"]
    assert second.startswith("skirmish-boom did better than classic") and d["points"] > c["points"]
    assert (a["seed"], a["seat"], c["seed"], c["seat"]) == (b["seed"], b["seat"], d["seed"], d["seat"])


def test_two_that_never_differ_are_not_said_to(cli):
    shown = captions(held(cli, "compare", "idle", "idle", "--maps", 1, "--max-turns", 10))
    assert list(shown) == ["The two had the same outcome in 2 of 2 games"]


def test_a_tournament_names_the_winner_whichever_was_named_first(cli):
    shown = captions(held(cli, "tournament", "idle", "classic", "--maps", 1, "--max-turns", 10))
    assert list(shown) == ["classic won on points in 2 of 2 games"]
