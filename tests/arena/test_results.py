"""What a result says, when its stored games are used again, and how those of other releases are shown."""

import gzip
import json
import os
import shutil
from pathlib import Path

import pytest
from paths import FIXTURES

import hegemon
from hegemon.arena.contests import executors
from hegemon.arena.contests.plan import Contest
from hegemon.arena.measuring import plan_contest
from hegemon.arena.replays import replay
from hegemon.arena.replays.sides import Side
from hegemon.arena.results import writing as results
from hegemon.arena.results.summary import summarize
from hegemon.configs.claims import claimed
from hegemon.configs.files import packaged
from hegemon.configs.games import load_game
from hegemon.play.players import find_player
from hegemon.sim.checksum import RULES_VERSION
from hegemon.web.report import pages as report
from hegemon.web.viewer.export import snapshots

RELEASED = FIXTURES / "release-0.1.0"
OLDER = min(1, RULES_VERSION - 1)  # the release's version of the rules, as soon as that is an older one
SHORT = ("--maps", 2, "--max-turns", 30)


def contents(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def edit(path, **changes):
    Path(path).write_text(json.dumps(json.loads(Path(path).read_text()) | changes))


@pytest.fixture(autouse=True)
def unpainted_replays(monkeypatch):
    monkeypatch.setattr(report, "as_html", lambda replay, back: replay.checksum)  # painting takes longer than playing


@pytest.fixture
def chunks_played(monkeypatch):
    play, chunks = executors.play_chunk, []
    monkeypatch.setattr(executors, "play_chunk", lambda contest, chunk: chunks.append(chunk) or play(contest, chunk))
    return chunks


@pytest.mark.parametrize(
    ("game", "player", "maps", "even"),
    [
        ({"base": "duel", "max_turns": 40}, "classic", 4, 1 / 2),
        ({"base": "alliance", "max_turns": 30}, "skirmish-rush", 2, 1 / 2),
        ({"base": "world", "max_turns": 2}, "idle", 7, 1 / 7),
        ({"players": 4, "alliances": [[0, 1]], "max_turns": 2}, "idle", 3, 1 / 3),
    ],
)
def test_equal_players_score_even(game, player, maps, even):
    result = hegemon.evaluate(player, vs=player, game=game, maps=maps)
    assert result["score"] == pytest.approx(even) == result["even"] and "cannot tell" in result["verdict"]


def test_a_game_of_many_sides_is_worth_one_point_in_all():
    game = {"players": 3, "max_turns": 25, "map": {"width": 24, "height": 16}}
    result = hegemon.evaluate("skirmish-boom", vs="skirmish-boom", game=game, maps=150)
    assert result["draws"] > 10 < result["wins"] and result["interval"][0] < result["even"] < result["interval"][1]


@pytest.mark.parametrize("game", ["siege", "settle"])
def test_in_a_goal_game_even_is_what_the_rival_scores_in_the_players_place(cli, game):
    shutil.copy(packaged("personalities") / "boom.yaml", "twin.yaml")
    equal = hegemon.evaluate("twin.yaml", vs="skirmish-boom", game=game, maps=20)
    assert equal["score"] == equal["even"] and equal["games"] == 20 and "cannot tell" in equal["verdict"]
    both = hegemon.compare("classic", "idle", vs="classic", game=game, maps=20)
    assert both["even"] == both["a"]["score"] > 0.5 > both["b"]["score"]
    assert "worse than classic in its place" in hegemon.evaluate("idle", vs="classic", game=game, maps=20)["verdict"]


def test_the_verdict_is_judged_against_even_and_not_a_half():
    idle = find_player("idle")
    contest = plan_contest("evaluate", load_game("world"), [idle], idle, 0, 200, False)
    row = {"pairing": 0, "player": "idle", "outcome": "win", "rank": 1}
    summary = summarize(contest, [row | {"seed": seed, "points": seed % 3 == 0} for seed in contest.seeds], [])
    assert summary["interval"][1] < 0.5 and summary["verdict"] == "idle is stronger than idle."


def everywhere(cli, *command):
    """The terminal, the stored result and the page."""
    printed = cli(*command, "--out", "out").out
    return printed, Path("out/result.json").read_text(), Path("out/report.html").read_text()


def test_what_sets_a_player_apart_is_stated_everywhere(cli):
    shutil.copytree(RELEASED / "run", "run")
    edit("run/run.json", fog=False, rules_version=OLDER)
    for text in everywhere(cli, "evaluate", "run", "--maps", 1, "--max-turns", 3, "--difficulty", 1, "--greedy"):
        for words in (
            "run plays with fog off",
            "the true map",
            f"run was trained under version {OLDER} of the rules",
            "duel (max_turns 12), whose settings differ",
            "likeliest action",
            "learns more slowly",
            "classic at difficulty 1",
        ):
            assert words in text
    assert f"under version {OLDER} of the rules" in cli("play", "run", "--max-turns", 2).err


def test_nothing_is_said_where_nothing_differs(cli):
    assert hegemon.evaluate("classic", maps=1, max_turns=2)["notes"] == []
    assert "sees" not in cli("evaluate", "skirmish", "--maps", 1, "--max-turns", 2).out


def test_the_share_of_masked_actions_is_stated_for_each_side(cli):
    command = ("evaluate", "sample_bots:Stubborn", "--vs", "sample_bots:Sleeper", "--maps", 2, "--max-turns", 20)
    printed, stored, page = everywhere(cli, *command)
    player, rival = json.loads(stored)["conditions"]
    assert player["masked_share"] == pytest.approx(0.5, abs=0.03) and rival["masked_share"] == 0 < rival["actions"]
    assert all(f"{player['masked_share']:.1%} were masked" in text for text in (printed, page))


LOADER = """
import pathlib, sample_bots

class Mine(sample_bots.Wisher):
    def reset(self, seed):
        self.wishes = {"build": pathlib.Path("weights.txt").read_text()}
"""


def test_a_bots_games_are_never_taken_on_trust(cli, chunks_played):
    Path("loader.py").write_text(LOADER)
    Path("weights.txt").write_text("wonders")
    long_enough = ("--maps", 2, "--max-turns", 60)  # a city's first items are the same whatever is wished
    command = ("compare", "loader:Mine", "skirmish", *long_enough, "--out", "out", "--json")
    first, stored = cli(*command).json, contents("out")
    assert cli(*command).json == first
    assert [chunk.pairing for chunk in chunks_played] == [0, 1, 0]  # the script's are known to be the same

    Path("weights.txt").write_text("attackers")
    refused = cli(*command)
    assert refused.code == 2 and "a player has changed" in refused.err and contents("out") == stored

    Path("out/result.json").unlink()  # as if it had been interrupted
    assert cli(*command).code == cli(*command, "--out", "fresh").code == 0
    assert Path("out/games.csv").read_bytes() == Path("fresh/games.csv").read_bytes() != stored[Path("out/games.csv")]


def test_games_are_played_again_when_a_runs_sight_or_hegemon_itself_has_changed(cli, chunks_played, monkeypatch):
    shutil.copytree(RELEASED / "run", "run")
    command = ("evaluate", "run", "--maps", 1, "--max-turns", 2, "--out", "out")
    assert cli(*command).code == cli(*command).code == 0 and len(chunks_played) == 1
    Path("out/result.json").unlink()
    edit("run/run.json", fog=False)
    assert cli(*command).code == 0 and len(chunks_played) == 2
    monkeypatch.setattr(results, "source_hash", lambda: "edited")
    assert cli(*command).code == 0 and len(chunks_played) == 3


def test_a_folder_in_use_is_refused(cli):
    with claimed(Path("out")):
        result = cli("evaluate", "classic", *SHORT, "--out", "out")
    assert result.code == 2 and "in use by another command" in result.err and not Path("out").exists()


@pytest.mark.parametrize("writes", [0, 2, 3, 4, 6])
def test_a_disk_that_fills_at_any_point_gives_one_message_and_loses_nothing(cli, monkeypatch, writes):
    command, left = ("compare", "classic", "idle", "--maps", 1, "--max-turns", 2, "--json"), iter(range(writes))

    def fill(_):
        if next(left, None) is None:
            raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fill)
        result = cli(*command, "--out", "out")
    assert result.code == 1 and len(result.err.splitlines()) == 1
    assert "No space left" in result.err and "'out/" in result.err and len(contents("out")) == writes
    assert cli(*command, "--out", "out").json == cli(*command).json


@pytest.mark.parametrize("command", ["evaluate", "compare", "tournament"])
def test_report_shows_what_the_command_did(cli, command):
    players = ("sample_bots:Wanderer", "idle")[: 1 if command == "evaluate" else 2]
    printed = cli(command, *players, "--maps", 1, "--max-turns", 5, "--out", "out", "--json").json
    written = contents("out")
    Path("out/report.html").unlink()
    assert cli("report", "out", "--json").json == printed and contents("out") == written


@pytest.mark.parametrize("name", ["result", "world-result", "tournament"])
def test_a_result_of_older_rules_is_shown_as_measured_and_never_extended(cli, name):
    shutil.copytree(RELEASED / name, "old")
    for file in ("contest.json", "result.json"):
        edit(Path("old", file), rules_version=OLDER)
    stored, before = json.loads(Path("old/result.json").read_text()), contents("old")
    shown = cli("report", "old", "--json").json
    assert all(shown[key] == stored[key] for key in shown.keys() - {"notes"}) and "verdict" in shown
    for text in (cli("report", "old").out, Path("old/report.html").read_text()):
        assert f"measured under version {OLDER} of the rules" in text and stored["verdict"] in text
        assert ("a draw counted ½" in text) == (name == "world-result")
    again = cli("evaluate", "classic", "--game", "world", "--maps", 3, "--out", "old")
    assert again.code == 2 and f"under version {OLDER} of the rules" in again.err
    assert contents("old").items() > before.items()


def test_a_damaged_or_unfinished_result_says_so(cli):
    shutil.copytree(RELEASED / "result", "old")
    edit("old/games/0-0.json", rows=[{}])
    assert "0-0.json is damaged" in cli("report", "old").err
    shutil.rmtree("old/games")
    result = cli("report", "old")
    assert result.code == 0 and "difference" in result.out and "games are gone" in result.err
    edit("old/result.json", a=None)
    assert "result.json is damaged" in cli("report", "old").err
    Path("old/result.json").unlink()
    assert "unfinished" in cli("report", "old").err


def test_a_replay_of_older_rules_is_shown_with_a_note(cli):
    stored = json.loads(gzip.decompress((RELEASED / "game.replay").read_bytes()))
    Path("old.replay").write_bytes(gzip.compress(json.dumps(stored | {"rules_version": OLDER}).encode()))
    result = cli("view", "old.replay", "--out", "old.html")
    assert all(f"under version {OLDER} of" in text for text in (result.err, Path("old.html").read_text()))


def test_results_and_replays_hold_the_whole_game(cli):
    Path("valley.txt").write_text("g0ghgggggg1g\ngggggggfgggg\n")
    Path("game.yaml").write_text("{base: duel, map: {file: valley.txt}, huts: true, seats: [{gold: 70}, {}]}")
    cli("evaluate", "classic", "--game", "game.yaml", *SHORT, "--out", "out")
    cli("play", "classic", "--game", "game.yaml", "--max-turns", 30, "--record", "game.replay")
    settings = json.loads(Path("out/result.json").read_text())["game_settings"]
    assert settings == replay.read_replay(Path("game.replay")).game_settings
    assert settings.keys() >= load_game().settings.keys() >= {"barbarians", "difficulty", "goal"}
    assert (settings["max_turns"], settings["huts"], settings["seats"][0]["gold"]) == (30, True, 70)
    assert (settings["map"]["rows"][0], settings["map"]["starts"]) == ("ggghgggggggg", [[1, 0], [10, 0]])


def test_a_game_too_long_for_a_replay_keeps_fewer_turns_and_can_be_viewed(cli, monkeypatch):
    command = ("play", "classic", "skirmish-rush", "--max-turns", 61, "--record")
    cli(*command, "whole.replay")
    whole = replay.read_replay(Path("whole.replay"))
    monkeypatch.setattr(replay, "LARGEST_REPLAY", len(whole.as_json()) // 2)
    assert "one turn in" in cli(*command, "thin.replay").err and cli("view", "thin.replay", "--out", "a.html").code == 0
    thin = replay.read_replay(Path("thin.replay"))

    def positions(game):
        return {at.turn: (at.features.tolist(), at.cities, {s[:2] for s in at.stacks}) for at in snapshots(game, 1)}

    def history(game):
        events = [event for frame in game.frames for event in frame.events]
        seats = [frame.seats[0] for frame in game.frames]
        fog_map = dict(change for seat in seats for change in seat.fog_map)
        side = Side(game.width * game.height)
        for seat in seats:
            side.absorb(seat.view)
        return events, fog_map, side.terrain.tolist(), side.in_sight.tolist(), side.cities.rows, side.units.rows

    kept, all_turns = positions(thin), positions(whole)
    assert 2 < len(kept) < len(all_turns) / 2 and max(kept) == max(all_turns)
    assert kept == {turn: all_turns[turn] for turn in kept} and history(thin) == history(whole)


@pytest.mark.parametrize("player", ["classic", "marshal", "skirmish"])
def test_a_script_that_meets_itself_plays_each_map_once_and_has_the_same_rows(player, monkeypatch):
    def contest_on(game, **changes):
        return plan_contest("evaluate", load_game(game, max_turns=40, **changes), [player], player, 0, 2, False)

    contest = contest_on("ages")
    assert contest.is_mirrored(0)
    assert not contest_on("ages", difficulty=4).is_mirrored(0) and not contest_on("alliance").is_mirrored(0)
    once = executors.play_chunk(contest, *contest.chunks())
    monkeypatch.setattr(Contest, "is_mirrored", lambda *_: False)
    assert executors.play_chunk(contest, *contest.chunks()) == once
