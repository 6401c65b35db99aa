from dataclasses import replace

import pytest
from positions import board, deal, may, played, press, put, town, xy

from hegemon.configs.teams import TeamForm
from hegemon.sim.map.world import HUT
from hegemon.sim.mechanics.barbarians import wander
from hegemon.sim.mechanics.contact import make_contact
from hegemon.sim.mechanics.diplomacy import PEACE, WAR, run_treaty_timers, take_stance
from hegemon.sim.mechanics.endings import call_time, settle_fates
from hegemon.sim.mechanics.huts import hut_owner
from hegemon.sim.mechanics.relations import controlling_player, regard_between, set_regard
from hegemon.sim.mechanics.units import join_team
from hegemon.sim.state.teams import ALLIES, ENEMIES, NEUTRAL

PROTOTYPE = TeamForm(name="raiders", units=[{"unit": "Legion", "min": 2}]).record()


def test_the_cascade_takes_the_first_entry_found():
    game = board("g")
    game.has_overrides = True
    ours, theirs = game.new_team(0, PROTOTYPE), game.new_team(1, PROTOTYPE)
    assert regard_between(game, ours.id, theirs.id) == ENEMIES
    game.players[0].team_overrides[theirs.id] = NEUTRAL
    assert (regard_between(game, ours.id, theirs.id), regard_between(game, ours.id, 1)) == (NEUTRAL, ENEMIES)
    ours.player_overrides[1] = ALLIES
    assert regard_between(game, ours.id, theirs.id) == ALLIES
    ours.team_overrides[theirs.id] = ENEMIES
    assert (regard_between(game, ours.id, theirs.id), regard_between(game, ours.id, 1)) == (ENEMIES, ALLIES)
    assert regard_between(game, theirs.id, ours.id) == ENEMIES


def test_an_override_from_a_game_file_governs_attacks():
    seat = {"teams": [{"name": "monks"}], "cities": [{}]}
    seat["units"] = [{"unit": "Legion", "at": [1, 0], "team": "monks"}, {"unit": "Legion", "at": [1, 0]}]
    rival = {"cities": [{}], "units": [{"unit": "Militia", "at": [2, 0]}]}
    vow = {"seat": 0, "team": "Monks", "towards": 1, "regard": "neutral"}
    game = deal({"map": {"text": "0gggg1"}, "seats": [seat, rival], "relationships": [vow]}, 0, "idle").game
    assert [may(game, unit, "east") for unit in game.players[0].units] == [False, True]


def test_every_object_has_a_controlling_player():
    game = board("g g")
    unit, team = put(game, "Legion", 1, 0), game.new_team(1, PROTOTYPE)
    join_team(unit, team)
    assert controlling_player(game, unit) == controlling_player(game, town(game, 1, 1)) == 1
    with pytest.raises(ValueError, match="own player"):
        join_team(unit, game.teams[0])


def test_editing_a_prototype_leaves_live_teams_alone():
    prototype = replace(PROTOTYPE, rows=[replace(row) for row in PROTOTYPE.rows])
    team = board("g").new_team(0, prototype)
    prototype.rows[0].least, prototype.name, prototype.time_limit = 9, "other", 1
    assert (team.rows[0].least, team.name, team.time_limit) == (2, "raiders", 30)


def test_relationships_are_one_way_until_somebody_strikes():
    game = board("g g")
    ours, theirs = put(game, "Militia", 0, 0), put(game, "Mech. Inf.", 1, 1)
    set_regard(game, 1, 0, NEUTRAL)
    assert (may(game, ours, "east"), may(game, theirs, "west")) == (True, False)
    press(game, ours, "east")
    assert game.players[1].regard[0] == ENEMIES


def test_peace_takes_both_and_a_cancellation_takes_three_turns_on_average():
    waits = []
    for seed in range(100):
        game = board("g", seed=seed)
        first, second = game.players[:2]
        make_contact(game, 0, 1)
        take_stance(game, first, 1, PEACE)
        assert first.at_war_with(1)
        take_stance(game, second, 0, PEACE)
        assert first.covered_by_peace(1) and second.covered_by_peace(0)
        take_stance(game, first, 1, WAR)
        assert not first.covered_by_peace(1) and not first.at_war_with(1)
        waits.append(0)
        while not first.at_war_with(1):
            run_treaty_timers(game, first)
            waits[-1] += 1
        assert second.regard[0] == NEUTRAL
    assert 2.3 < sum(waits) / 100 < 3.7


def test_allies_share_sight_and_shelter_but_not_gold():
    game = board("g g g g g g g", ["idle"] * 3, alliances=[[0, 1]])
    home, host, guest = town(game, 0, 0), town(game, 1, 3), put(game, "Legion", 0, 2)
    press(game, guest, "east")
    assert (guest.tile, host.owner) == (host.tile, 1)
    game.players[0].scouted[6] = game.players[2].scouted[6] = 0
    press(game, put(game, "Cavalry", 1, 4), "east")
    assert game.players[0].scouted[6] and not game.players[2].scouted[6]
    game.players[1].gold = 50
    set_regard(game, 1, 0, NEUTRAL)
    settle_fates(game)
    assert (guest.tile, game.players[0].gold) == (home.tile, 0)


def test_allies_win_together_on_their_summed_score():
    game = board("g g g g g g g", ["idle"] * 3, alliances=[[0, 1]])
    for seat, size in enumerate((2, 2, 3)):
        town(game, seat, 3 * seat, size=size)
    call_time(game)
    assert game.winners == 0b011


def test_equal_scores_draw():
    game = played("duel", 0, "idle", max_turns=3)
    assert (game.cause, game.winners, game.drawn) == ("score", 0, 0b11)


def test_civilians_are_neutral_brainless_and_bear_no_grudge():
    game = board("g g g\ng g g")
    civilians = game.players[game.civilians]
    game.world.features[2] |= HUT
    assert hut_owner(game, 2) == game.civilians
    nomads = put(game, "Nomads", game.civilians, 1)
    assert not may(game, put(game, "Settlers", 0, 0), "east")
    press(game, put(game, "Legion", 0, 0), "east")
    assert (nomads.alive, game.players[0].collateral) == (False, 1)
    assert (civilians.regard[0], game.players[0].regard[game.civilians], civilians.met) == (NEUTRAL, NEUTRAL, 0)
    drifter, places = put(game, "Nomads", game.civilians, 1, 1), set()
    for _ in range(30):
        wander(game)
        places.add(xy(game, drifter))
    assert len(places) > 2
