"""Whole games: invariants, pinned checksums, copies, and the same game compiled and not."""

import copy
import json
import os
import pickle
import random
from itertools import combinations

import pytest
from invariants import check_invariants
from paths import FIXTURES
from positions import GOAL_PRESETS, PRESETS, deal, hegemon_command, played
from sample_games import ALL_ADVANCES

from hegemon import sim
from hegemon.configs.games import load_game
from hegemon.configs.styles import STYLE_NAMES
from hegemon.play.match import play_on
from hegemon.sim import build
from hegemon.sim.checksum import RULES_VERSION, checksum
from hegemon.sim.rules.records import ROLES

PINS = FIXTURES / "checksums.json"
SCRIPTS = ("classic", "skirmish", "skirmish-naval", "random", "random-strategy", "campaign", "idle")


@pytest.mark.parametrize("game", [*PRESETS, pytest.param(ALL_ADVANCES | {"max_turns": 200}, id="all advances")])
def test_any_mix_of_scripts_keeps_the_invariants(game):
    for seed in range(4):
        match = deal(game, seed, *random.Random(seed).choices(SCRIPTS, [4, 3, 2, 1, 1, 1, 1], k=7))
        while not match.game.is_over():
            play_on([match], match.game.turn + 5)
            check_invariants(match.game)


def signature():
    line_ups = {
        "classic": ["classic"],
        "mixed": ["skirmish", "classic", "random-strategy"],
        "random": ["random", "campaign"],
        "rush and turtle": ["skirmish-rush", "skirmish-turtle"],
        "boom and naval": ["skirmish-boom", "skirmish-naval"],
        "marshal": ["marshal", "classic", "skirmish"],
    }
    games = {
        f"{preset} {title} {seed}": checksum(played(preset, seed, *names))
        for preset in PRESETS
        for title, names in line_ups.items()
        for seed in range(2)
    }
    games |= {f"ages {' '.join(pair)}": checksum(played("ages", 0, *pair)) for pair in combinations(STYLE_NAMES, 2)}
    return {"rules_version": RULES_VERSION, "games": games}


def test_the_pinned_games_have_not_moved():
    """If the change is meant: raise RULES_VERSION, then run this file as a script."""
    assert signature() == json.loads(PINS.read_text())


def test_the_engine_is_compiled():
    assert sim.COMPILED


@pytest.mark.parametrize(("game", "turns"), [("duel", 200), ("islands", 160), ("world", 120)])
def test_the_source_plays_the_same_game_as_the_compiled_engine(game, turns):
    names = ("marshal", "skirmish") if game == "islands" else ("skirmish", "classic")
    result = hegemon_command(
        "play", *names, "--game", game, "--max-turns", turns, "--json", env=os.environ | {"HEGEMON_INTERPRETED": "1"}
    )
    assert json.loads(result.stdout)["checksum"] == checksum(played(game, 0, *names, max_turns=turns))


def test_a_stale_build_warns_and_gives_way_to_the_source(monkeypatch):
    monkeypatch.setattr(build, "fingerprint", lambda: "edited")
    monkeypatch.setattr(build.sys, "meta_path", list(build.sys.meta_path))
    with pytest.warns(UserWarning, match="has been edited since it was compiled"):
        assert not build.select_engine()
    assert build.sys.meta_path[0].find_spec("hegemon.sim.mechanics.combat", None).origin.endswith("combat.py")


@pytest.mark.parametrize(
    "fork", [copy.deepcopy, lambda match: pickle.loads(pickle.dumps(match))], ids=["copy", "pickle"]
)
@pytest.mark.parametrize("preset", ["world", "alliance", "campaign"])
def test_a_fork_goes_on_identically_and_leaves_the_original_alone(preset, fork):
    match = deal(preset, 1, "skirmish", "campaign", "classic", max_turns=220)
    play_on([match], 110 if preset == "world" else 50)
    before, twin = checksum(match.game), fork(match)
    play_on([twin])
    assert checksum(match.game) == before
    play_on([match])
    assert checksum(match.game) == checksum(twin.game) != before


@pytest.mark.parametrize(("preset", "apart"), [("duel", False), ("islands", True)])
def test_starts_share_a_continent_or_not(preset, apart):
    for seed in range(30):
        game = deal(preset, seed, "idle").game
        first, second = (player.start for player in game.players[:2])
        assert game.world.regions.can_walk(first, second) != apart
        assert game.grid.distance(first, second) >= 6


@pytest.mark.parametrize("preset", GOAL_PRESETS)
def test_classic_reaches_each_goal_often_and_random_seldom(preset):
    rival = load_game(preset).opponent
    classic, chance = (
        sum(played(preset, seed, name, rival).winners & 1 for seed in range(60)) for name in ("classic", "random")
    )
    assert 18 <= classic <= 56
    assert chance <= 6


def test_with_all_advances_classic_builds_and_uses_every_role():
    used = set()
    for seed, game in enumerate(6 * [ALL_ADVANCES] + 2 * ["modern"]):  # Fighters are made only against many Bombers
        match, places = deal(game, seed, "classic"), {}
        match.game.events = []
        while not match.game.is_over():
            play_on([match], match.game.turn + 1)
            for unit in (unit for player in match.game.players[:7] for unit in player.units if unit.home >= 0):
                if places.setdefault(unit.id, unit.tile) != unit.tile:
                    used.add(ROLES[unit.kind.role])
        # Aircraft are home again by the end of a turn, so their use shows only in battles.
        attackers = {event.detail.split("/")[0] for event in match.game.events if event.what in ("won", "lost")}
        used |= attackers | {ROLES[kind.role] for kind in match.game.rules.units if kind.name in attackers}
    assert used >= {*ROLES, "Bomber"}


def test_barbarians_come_when_the_difficulty_says():
    for difficulty, first in ((4, 30), (2, 90)):
        raids = [
            event.turn
            for event in played("world", 0, "classic", difficulty=difficulty, max_turns=130).events
            if event.what == "barbarians"
        ]
        assert first <= raids[0] < first + 24


def test_difficulty_bears_on_every_seat_but_the_studied_side():
    players = deal("alliance", 0, "idle", difficulty=1, studied=1).game.players[:4]
    assert [(player.box, player.research_factor) for player in players] == [(14, 13), (10, 11)] * 2


if __name__ == "__main__":
    PINS.write_text(json.dumps(signature(), indent=1) + "\n")
