"""A game file's `rules:`, and the whole game as plain data."""

import json
import pickle
import random
import re

import gymnasium as gym
import numpy as np
import pytest
from invariants import check_invariants
from paths import FIXTURES
from positions import EXPERTS, IDS, MELEE, RULES, board, deal, item, played, put, random_legal, teach, town

from hegemon.configs import games
from hegemon.configs.games import load_game
from hegemon.configs.maps.map_file import MapFile
from hegemon.configs.rule_changes import RANGES, read_rule_changes
from hegemon.configs.rules import FLAGS, REFERENCES, TABLES, TRAITS, table_of
from hegemon.play.match import play_on
from hegemon.sim.checksum import checksum
from hegemon.sim.errors import InputError
from hegemon.sim.map.paths import DEAREST_GROUND
from hegemon.sim.mechanics.barbarians import raise_barbarians
from hegemon.sim.mechanics.government import install
from hegemon.sim.mechanics.mood import mood
from hegemon.sim.mechanics.production import can_build, shields_needed
from hegemon.sim.mechanics.yields import place_citizens
from hegemon.sim.rules import rows

DEAR_CHARIOTS = {"units": {"Chariot": {"cost": 60}}}
RELEASED = {
    "duel": "d41958b70fc7e8e3", "islands": "2e6c12a2977b24af", "alliance": "66f5fa0f0c1e0020",
    "world": "6d298a2cb623bd05", "campaign": "c557411c39eb017c", "settle": "ad5d056bca7ceb80",
    "explore": "a6a9f48c8aa0d451", "siege": "bd0e1af1b74651e2", "defend": "77d7417e561e08b8",
    "crossing": "ea96210fe07b2a42", str(FIXTURES / "release-0.1.0/game.yaml"): "60df1162523c37af",
}  # fmt: skip


def test_released_games_keep_their_fingerprints():
    as_released = {"world": {"base": "world", "spaceship": False, "deals": False}}
    assert {game: load_game(as_released.get(game, game)).fingerprint for game in RELEASED} == RELEASED


def test_a_change_bears_on_its_own_game_alone():
    changed = board("g", rules={"units": {"Chariot": {"cost": 60, "needs": "none"}}})
    for game, cost, buildable in ((changed, 60, True), (board("g"), 40, False)):
        player = game.players[0]
        assert shields_needed(game, player, item("Chariot")) == cost
        assert can_build(game, player, town(game, 0, 0), item("Chariot")) == buildable


def test_changes_are_kept_in_the_tables_spelling_and_move_the_fingerprint():
    typed = {"Units": {"CHARIOT": {"Cost": "60", "attack": 4, "role": "Attack"}, "legion": None}, "terrain": {}}
    spec = load_game({"base": "duel", "rules": typed})
    assert spec.settings["rules"] == DEAR_CHARIOTS == pickle.loads(pickle.dumps(spec)).rule_changes
    assert spec.fingerprint == load_game({"base": "duel", "rules": DEAR_CHARIOTS}).fingerprint != RELEASED["duel"]


def test_the_whole_tables_given_back_change_nothing():
    spec = load_game({"base": "duel", "rules": {table: table_of(table) for table in TABLES}})
    assert (spec.rule_changes, spec.fingerprint) == ({}, RELEASED["duel"])


@pytest.mark.parametrize("blank", [None, "", "None"])
def test_a_cell_can_be_emptied(blank):
    given = {"units": {"Bomber": {"traits": blank}, "Militia": {"obsoleted-by": blank}}}
    assert read_rule_changes(given) == {"units": {"Bomber": {"traits": []}, "Militia": {"obsoleted_by": None}}}


def test_changes_lie_over_those_of_the_base(monkeypatch):
    base = {"map": {}, "rules": {"units": {"Chariot": {"cost": 60, "attack": 5}, "Legion": {"cost": 30}}}}
    monkeypatch.setattr(games, "read_yaml", lambda path: base)
    spec = load_game({"base": "duel", "rules": {"UNITS": {"chariot": {"Attack": 4, "moves": 3}}}})
    assert spec.rule_changes == {"units": {"Chariot": {"cost": 60, "moves": 3}, "Legion": {"cost": 30}}}


@pytest.mark.parametrize(
    ("table", "row", "cells", "message"),
    [
        ("unit", "Chariot", {}, "rules: unknown table 'unit': did you mean 'units'?"),
        ("units", "Charriot", {}, "did you mean 'Chariot'?"),
        ("units", "Chariot", 60, "rules.units.Chariot: it must hold lines"),
        ("units", "Chariot", {"defense": 2}, "unknown column 'defense': did you mean 'defence'?"),
        ("units", "Chariot", {"cost": 50, "Cost": 60}, "'cost' is given twice"),
        ("units", "Chariot", {"moves": 0}, "rules.units.Chariot.moves: input should be greater than or equal to 1"),
        ("units", "Chariot", {"cost": 2**70}, "Chariot.cost: input should be less than"),
        ("units", "Chariot", {"cost": 4.5}, "Chariot.cost: input should be a valid integer"),
        ("units", "Chariot", {"defence": True}, "Chariot.defence: input should be a number"),
        ("units", "Chariot", {"needs": "The Weel"}, "did you mean 'The Wheel'?"),
        ("units", "Chariot", {"domain": "air"}, "Chariot.domain: it cannot be changed"),
        ("units", "Chariot", {"cargo": 1}, "only ships carry"),
        ("units", "Chariot", {"traits": ["submerged"]}, "only ships can have submerged"),
        ("units", "Carrier", {"cargo": 1}, "no cargo"),
        ("units", "Bomber", {"fuel": 0}, "aircraft need fuel"),
        ("units", "Settlers", {"defence": 0}, "neither attack nor defence"),
        ("buildings", "Pyramids", {"upkeep": 1}, "Pyramids.upkeep: it cannot be changed for a wonder"),
        ("buildings", "Temple", {"obsoleted_by": "Religion"}, "only wonders"),
        ("buildings", "Marketplace", {"needs_building": "Bank"}, "Bank needs Marketplace"),
        ("advances", "Alphabet", {"needs": "Writing"}, "Alphabet needs Writing"),
        ("advances", "Pottery", {"also_needs": "Pottery"}, "Pottery needs Pottery"),
        ("governments", "Monarchy", {"empire_size": 0}, "Monarchy.empire_size: input should be greater"),
        ("terrain", "Hills", {"move_cost": 8}, "Hills.move_cost: input should be less than or equal to 7"),
        ("terrain", "Ocean", {"move_cost": 2}, "only on land units"),
        ("terrain", "Swamp", {"irrigation_becomes": "Ocean"}, "land cannot become Ocean"),
        ("terrain", "Tundra", {"mine_shields": 2}, "mine_turns is 0"),
    ],
)
def test_a_misspelt_name_or_an_impossible_value_is_refused_by_name(table, row, cells, message):
    with pytest.raises(InputError, match=re.escape(message)):
        load_game({"rules": {table: {row: cells}}})


def test_the_dearest_ground_is_still_routed_at_its_true_cost():
    game = board("g m m m g", rules={"terrain": {"Mountains": {"move_cost": DEAREST_GROUND}}})
    put(game, "Militia", 1, 2)
    assert len(game.paths().route(game.world, game.rules.units[rows.CAVALRY], 0, 0, 4)) == 5
    assert game.paths().cost_to(4) == 3 * 3 * DEAREST_GROUND + 9 + 3


def test_martial_law_and_war_unhappiness_can_go_together():
    game = board("g g g\n" * 3, rules={"governments": {"Republic": {"martial_law": 1}}})
    player, city = game.players[0], town(game, 0, 1, 1, 4)
    teach(game, 0, "The Republic")
    install(game, player, rows.REPUBLIC)
    place_citizens(game, player, city)
    city.abroad = 2
    assert mood(game, player, city, 0, 0) == (0, 3)
    put(game, "Militia", 0, 1, 1)
    assert mood(game, player, city, 0, 0) == (0, 2)


def test_barbarians_bring_no_more_than_their_ship_can_carry():
    game = board(". . . . . .\n" * 12, barbarians=True, rules={"units": {"Sail": {"cargo": 1}}})
    game.turn = 63
    raise_barbarians(game)
    assert [unit.kind.name for unit in game.players[game.barbarians].units] == ["Sail", "Legion"]


def extreme_changes(chance, share):
    """A share of all cells, each at one end of its range or naming any row, less those that are refused."""
    changes = {}
    for table in TABLES:
        rows = changes[table] = {}
        for name, cells in table_of(table).items():
            for column in (column for column in cells if chance.random() < share):
                if column in REFERENCES:
                    value = chance.choice([None, chance.choice(list(table_of(REFERENCES[column])))])
                elif column == "traits":
                    value = chance.sample(TRAITS, chance.randrange(3))
                else:
                    value = chance.choice((False, True) if column in FLAGS else RANGES[table].get(column, [None]))
                row = rows.get(name, {}) | {column: value}
                may_circle = table == "advances" or column == "needs_building"
                try:
                    read_rule_changes({table: (rows if may_circle else {}) | {name: row}})
                except InputError:
                    continue
                rows[name] = row
    return changes


@pytest.mark.parametrize("seed", range(6))
def test_whatever_is_accepted_plays(seed):
    chance = random.Random(seed)
    rules = extreme_changes(chance, chance.choice([0.15, 0.5, 1]))
    seats = [MELEE["seats"][0], MELEE["seats"][0] | {"advances": [], "government": "Republic"}, {}]
    game = MELEE | {"rules": rules, "seats": chance.sample(seats, 3), "alliances": [], "barbarians": True}
    assert sum(map(len, load_game(game).rule_changes.values())) > 30

    match = deal(
        game, seed, *chance.sample(["classic", "skirmish", "marshal", "random"], 3), difficulty=4, max_turns=45
    )
    while not match.game.is_over():
        play_on([match], match.game.turn + 3)
        check_invariants(match.game)

    draws = np.random.default_rng(seed)
    for env_id in IDS:
        env = gym.make(env_id, game=game, max_turns=5).unwrapped
        observation, info = env.reset(options={"game_seed": seed, "seat": 0})
        while "outcome" not in info:
            observation, *_, info = env.step(info["expert_action"])
        assert info["checksum"] == checksum(played(game, seed, EXPERTS[env_id], "classic", max_turns=5))
        observation, info = env.reset(seed=seed)
        for _ in range(60):
            assert observation in env.observation_space
            if "outcome" not in info:
                observation, *_, info = env.step(random_legal(env, info["action_mask"], draws))
        check_invariants(env._batch.matches[0].game)


@pytest.mark.parametrize("env_id", IDS)
def test_observations_and_actions_keep_their_names(env_id):
    plain, changed = (gym.make(env_id, game={"rules": rules}).unwrapped for rules in (None, DEAR_CHARIOTS))
    assert (plain.observation_names, plain.action_names) == (changed.observation_names, changed.action_names)


def reloaded(spec):
    again = load_game(json.loads(json.dumps(spec.document)))
    assert (again.fingerprint, again.document, again.opponent) == (spec.fingerprint, spec.document, spec.opponent)
    assert checksum(played(again.document, 1, "idle", until=1)) == checksum(played(spec.document, 1, "idle", until=1))
    return again


@pytest.mark.parametrize(
    "game", [*RELEASED, "modern", {"base": "siege", "rules": DEAR_CHARIOTS}], ids=lambda game: str(game)[-12:]
)
def test_the_document_gives_the_same_game_again(game):
    spec = load_game(game)
    assert "base" not in spec.document and reloaded(spec).rule_changes == spec.rule_changes


def test_the_document_holds_a_map_file_whole(monkeypatch):
    """More starts than a text map has digits, and on other ground than Grassland."""
    terrain = [row.id for row in RULES.terrain] + [rows.HILLS] * 45
    starts = [(x, 2) for x in range(0, 20, 2)]
    monkeypatch.setattr(games, "read_map", lambda path: MapFile(20, 3, True, terrain, starts))
    spec = load_game({"map": {"file": "gone.sav", "spacing": 4}}, difficulty=1, max_turns=9)
    monkeypatch.undo()
    plan = reloaded(spec).scenario.map
    assert (plan.terrain, plan.starts, plan.grid.wrap) == (terrain, list(range(40, 60, 2)), True)


@pytest.mark.parametrize(
    ("given", "message"),
    [({"text": "0g1"}, "not both"), ({"text": "g"}, "off the 1 x 1 map"), ({"width": 20}, "given as text")],
)
def test_starts_that_cannot_be_meant_are_refused(given, message):
    with pytest.raises(InputError, match=message):
        load_game({"map": given | {"starts": [[2, 0]]}})
