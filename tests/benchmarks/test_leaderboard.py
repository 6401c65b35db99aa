"""The stored leaderboard, and the script that measures it."""

import sys

import leaderboard as script
import pytest
from leaderboard_tables import rungs

from hegemon.arena.contests import executors, plan
from hegemon.arena.gauntlet import matches, standings
from hegemon.arena.gauntlet.checking import read_claim
from hegemon.arena.gauntlet.rating import stored_rivals
from hegemon.configs.games import load_game


def test_every_entry_is_of_this_version_and_rated_by_the_rivals_own_results():
    for path in standings.LEADERBOARD.iterdir():
        read_claim(path)
    entries = standings.leaderboard()
    assert script.fitted_rivals(entries) == pytest.approx(stored_rivals(), abs=0.02)
    assert entries["classic"]["rating"] == 0


def test_a_result_stands_between_its_neighbours():
    first, second, third, *rest = standings.leaderboard().values()
    mine = second | {"player": "mine", "score": (second["score"] + third["score"]) / 2}
    said = str(standings.standing_of(mine))
    assert (
        f"place 3 of {len(rest) + 4} on the leaderboard, below {second['player']} and above {third['player']}." in said
    )
    assert standings.standing_of(first).entries == [first, second, third, *rest]
    assert standings.standing_of(mine | {"rules_version": 2}) is None


def test_the_script_stores_what_the_command_gives_and_plays_nothing_twice(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(matches, "load_game", lambda game, **arguments: load_game(game, max_turns=20, **arguments))
    monkeypatch.setattr(plan, "MAPS_PER_CHUNK", 1)
    monkeypatch.setattr(script, "KEPT", tmp_path / "kept")
    for module in (script, standings):
        monkeypatch.setattr(module, "LEADERBOARD", tmp_path / "entries")
    chunks, play = [], executors.play_chunk
    monkeypatch.setattr(executors, "play_chunk", lambda contest, chunk: chunks.append(chunk) or play(contest, chunk))

    def chunks_for(*arguments):
        chunks.clear()
        monkeypatch.setattr(sys, "argv", ["leaderboard.py", *arguments])
        script.main()
        return len(chunks)

    assert chunks_for("classic", "--maps", "1") == chunks_for("classic", "--maps", "2") == 12
    assert chunks_for("classic", "--maps", "1") == chunks_for("classic", "--maps", "2", "--again") == 0
    assert chunks_for("marshal-war", "--maps", "2") == 22  # it has met classic on ages
    stored = standings.leaderboard()["marshal-war"]
    del stored["by_map"]
    cli("list")  # which drops what the script printed
    assert cli("gauntlet", "marshal-war", "--maps", 2, "--json").json == stored


def test_the_ladder_is_the_longest_chain_of_clear_wins():
    def entry(**against):
        played = [
            {"game": "ages", "rival": name, "score": score, "interval": [0, 1]} for name, score in against.items()
        ]
        return {"maps": 100, "matches": played}

    entries = {
        "top": entry(high=0.65, low=0.95),
        "near": entry(high=0.64, low=0.9),
        "high": entry(high=0.5, low=0.8),
        "low": entry(high=0.2, low=0.5),
        "last": entry(high=0.0, low=0.35),
    }
    assert rungs(entries) == ["top", "high", "low", "last"]
