"""Object, team, player: the cascade decides what the rules allow and what the scripts go for."""

import pytest
from positions import board, deal, may, played, press, put, retable, teach, town

from hegemon.baselines.classic import city_targets, dispatch
from hegemon.baselines.classic.ai_order import ai_order
from hegemon.baselines.enmity import is_threatened
from hegemon.baselines.team.conditions import enemy_continents
from hegemon.configs.games import load_game
from hegemon.configs.teams import TeamForm
from hegemon.play.match import play_on
from hegemon.sim.errors import InputError
from hegemon.sim.map.world import IRRIGATION, ROAD
from hegemon.sim.mechanics.contact import make_contact
from hegemon.sim.mechanics.relations import regard_between, set_regard
from hegemon.sim.mechanics.units import dissolve_team, join_team
from hegemon.sim.numbers import NONE
from hegemon.sim.state.teams import ENEMIES, NEUTRAL

FIELD = "\n".join(["g" * 12] * 3)
VALLEY = "\n".join(["g" * 16, "g0" + "g" * 12 + "1g", "g" * 16])
PEACE = [{"seat": 0, "towards": 1, "regard": "neutral"}, {"seat": 1, "towards": 0, "regard": "neutral"}]


def at_peace(script="idle", picture=FIELD):
    """Two players at peace, and a team of seat 0's that regards seat 1 as its enemy."""
    game = board(picture, [script, "idle"])
    make_contact(game, 0, 1), set_regard(game, 0, 1, NEUTRAL), set_regard(game, 1, 0, NEUTRAL)
    raiders = team_of(game, 0)
    raiders.player_overrides[1] = ENEMIES
    return game, raiders


def team_of(game, seat):
    game.has_overrides = True
    return game.new_team(seat, TeamForm(name="team").record())


def enlist(game, team, name, x, y=0):
    unit = put(game, name, team.owner, x, y)
    join_team(unit, team)
    return unit


def attacked(game, seat):
    return {event.tile for event in game.events if event.what in ("won", "lost", "captured") and event.seat == seat}


@pytest.mark.parametrize("script", ["campaign", "skirmish-boom", "classic"])
@pytest.mark.parametrize("hostile", [True, False])
def test_raiders_attack_by_their_own_relationship(script, hostile):
    raiders = {"cities": [{"size": 3}], "teams": [{"name": "raiders", "mission": "assault"}]}
    raiders["units"] = [{"unit": "Legion", "count": 4, "team": "raiders", "at": [5, 1]}]
    raiders["triggers"] = [{"turn": 3, "attack": "raiders", "near": 0}]
    feud = [{"seat": 1, "team": "raiders", "towards": 0, "regard": "enemies"}] * hostile
    file = {"map": {"text": VALLEY}, "seats": [{"cities": [{"size": 4, "garrison": ["Militia"]}]}, raiders]}
    game = played(file | {"relationships": PEACE + feud, "diplomacy": False, "max_turns": 80}, 0, "idle", script)
    assert bool(attacked(game, 1)) == hostile


def test_a_skirmish_team_passes_over_a_city_whose_team_it_spares():
    shrine = {"at": [6, 0], "team": "monks", "size": 3}
    seats = [
        {"cities": [{}], "units": [{"unit": "Armor", "count": 2, "team": "host"}]},
        {"cities": [{"size": 3}, shrine], "teams": [{"name": "monks"}]},
    ]
    seats[0]["teams"] = [{"name": "host", "mission": "assault"}]
    vow = {"seat": 0, "towards": 1, "towards_team": "monks", "regard": "neutral"}
    match = deal({"map": {"text": VALLEY}, "seats": seats, "relationships": [vow]}, 0, "skirmish-rush", "idle")
    play_on([match], 1)
    assert match.game.brains[0].forces[0].target == match.game.grid.at(14, 1)


def test_a_guard_goes_for_the_intruders_that_its_team_is_at_war_with():
    seats = [
        {"cities": [{}], "units": [{"unit": "Legion", "team": "gate"}], "teams": [{"name": "gate"}]},
        {"cities": [{}], "units": [{"unit": "Settlers", "at": [3, 1]}], "teams": [{"name": "spies"}]},
    ]
    seats[1]["units"].append({"unit": "Diplomat", "at": [4, 2], "team": "spies"})
    feud = {"seat": 0, "team": "gate", "towards": 1, "towards_team": "spies", "regard": "enemies"}
    match = deal({"map": {"text": VALLEY}, "seats": seats, "relationships": [*PEACE, feud]}, 0, "campaign", "idle")
    play_on([match], 1)
    assert match.game.brains[0].forces[0].target == match.game.grid.at(4, 2)


def test_beaches_are_those_of_the_cities_that_the_team_may_attack():
    game, raiders = at_peace("skirmish-naval", "g g . g g")
    continent = game.world.continent[town(game, 1, 4).tile]
    assert [enemy_continents(game, game.brains[0], team) for team in (0, raiders.id)] == [0, 1 << continent]


def test_a_threat_is_judged_from_both_ends():
    game, raiders = at_peace()
    city, legion = town(game, 1, 3), put(game, "Legion", 0, 2)
    assert not is_threatened(game, city.team, city.tile, 2)
    join_team(legion, raiders)
    assert is_threatened(game, city.team, city.tile, 2)


def test_classic_sends_to_a_target_only_the_teams_that_may_attack_it():
    game, raiders = at_peace("classic")
    game.turn = 101
    city, player, mind = town(game, 1, 6), game.players[0], game.brains[0]
    units = put(game, "Legion", 0, 2), enlist(game, raiders, "Legion", 2)
    city_targets.add_city_targets(game, player, mind)
    dispatch.send_units(game, player, mind)
    assert [unit.errand.destination for unit in units] == [NONE, city.tile]


@pytest.mark.parametrize("name", ["Diplomat", "Bomber", "Nuclear"])
def test_classic_aims_its_diplomats_and_aircraft_by_their_teams(name):
    game, raiders = at_peace("classic")
    town(game, 0, 0), town(game, 1, 6, size=20), put(game, "Militia", 1, 6), put(game, "Armor", 1, 6)
    units = put(game, name, 0, 0), enlist(game, raiders, name, 0)
    teach(game, 0, "Nuclear Fission"), retable(game)
    for unit in units:
        ai_order(game, game.players[0], game.brains[0], unit)
    assert [unit.errand.destination for unit in units] == [NONE, 6]


def test_pillage_is_allowed_by_the_team_and_the_city():
    game, raiders = at_peace()
    city = town(game, 1, 3)
    game.world.features[2] |= IRRIGATION | ROAD
    press(game, put(game, "Legion", 0, 2), "pillage")
    assert game.world.features[2] & IRRIGATION
    press(game, enlist(game, raiders, "Legion", 2), "pillage")
    assert not game.world.features[2] & IRRIGATION
    city.team = team_of(game, 1).id
    raiders.team_overrides[city.team] = NEUTRAL
    press(game, enlist(game, raiders, "Legion", 2), "pillage")
    assert game.world.features[2] & ROAD


@pytest.mark.parametrize("name", ["Legion", "Nuclear", "Diplomat"])
@pytest.mark.parametrize("known_raiders", [True, False])
def test_an_attack_turns_only_the_entry_that_decides(name, known_raiders):
    game, raiders = at_peace()
    town(game, 1, 3, size=4), put(game, "Militia", 1, 3)
    if known_raiders:
        game.players[1].team_overrides[raiders.id] = NEUTRAL
    press(game, enlist(game, raiders, name, 2), "east")
    assert regard_between(game, 1, raiders.id) == ENEMIES
    assert game.players[1].regard[0] == (NEUTRAL if known_raiders else ENEMIES)


def test_a_city_leaves_its_team_when_it_is_taken_or_the_team_is_dissolved():
    game, raiders = at_peace()
    monks, taken, kept = team_of(game, 1), town(game, 1, 3, size=3), town(game, 1, 7)
    taken.team = kept.team = monks.id
    legion = enlist(game, raiders, "Legion", 2)
    raiders.team_overrides[monks.id] = NEUTRAL
    assert not may(game, legion, "east")
    del raiders.team_overrides[monks.id]
    press(game, legion, "east")
    assert (taken.owner, taken.team, kept.team) == (0, 0, monks.id)
    dissolve_team(game, monks)
    assert kept.team == 1


def test_a_game_file_gives_a_city_a_team_a_garrison_and_improved_land():
    city = {"team": "Monks", "garrison": ["Phalanx"], "improved": True}
    file = {"map": {"text": VALLEY}, "seats": [{"cities": [city], "teams": [{"name": "monks"}]}, {}]}
    game = deal(file, 0, "idle").game
    (abbey,), (guard,) = game.players[0].cities, game.players[0].units
    assert (game.teams[abbey.team].name, guard.team, guard.tile) == ("monks", abbey.team, abbey.tile)
    assert game.world.features[abbey.tile + 2] & (ROAD | IRRIGATION) == ROAD | IRRIGATION
    with pytest.raises(InputError, match="no teams"):
        load_game({"seats": [{"cities": [{"team": "monks"}]}, {}]})


def test_a_team_of_a_city_alone_lives_on():
    seat = {"cities": [{"team": "monks"}], "teams": [{"name": "monks"}]}
    game = played({"map": {"text": VALLEY}, "seats": [seat, {}]}, 0, "campaign", "idle", until=5)
    assert game.teams[game.players[0].cities[0].team].name == "monks"
