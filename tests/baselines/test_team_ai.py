import pytest
from positions import board, deal, played, retable, town

from hegemon.baselines.team.memory import ACTIVE, BUILDING, READY
from hegemon.configs.files import packaged
from hegemon.play.match import play_on
from hegemon.sim.checksum import checksum
from hegemon.sim.mechanics.relations import set_regard
from hegemon.sim.state.teams import ENEMIES, NEUTRAL

VALLEY = "\n".join(["g" * 16, "g0" + "g" * 12 + "1g", "g" * 16])
RAIDERS = {"name": "raiders", "units": [{"unit": "Legion", "min": 2}], "mission": "assault"}


def campaign(teams, triggers, units=(), **keys):
    """Seat 0 is an `AIPlayer` with one city, and seat 1 sits still."""
    seat = {"cities": [{"size": 3}], "advances": ["Iron Working"], "teams": teams, "triggers": triggers}
    seat["units"] = [{"unit": "Phalanx", "fortified": True}, *units]
    match = deal(
        {"map": {"text": VALLEY}, "seats": [seat, {"cities": [{"size": 3}]}], "diplomacy": False, **keys},
        0,
        "campaign",
        "idle",
    )
    match.game.events = []
    return match, match.game.brains[0]


def test_a_team_goes_through_both_queues_and_attacks_only_when_told():
    match, brain = campaign([RAIDERS], [{"turn": 1, "build": "raiders"}, {"turn": 80, "attack": "raiders", "near": 1}])
    stages = []
    for turn in range(2, 80):
        play_on([match], turn)
        stages.append(brain.forces[0].stage)
    assert list(dict.fromkeys(stages)) == [BUILDING, READY, ACTIVE]
    assert [unit.kind.name for unit in brain.forces[0].members(match.game.players[0])] == ["Legion"] * 2
    assert (brain.is_skirmish_ai(), brain.get_ai_enemy(), match.game.players[0].has_met(1)) == (False, -1, False)
    play_on([match], 100)
    assert match.game.players[0].has_met(1)


def test_a_team_recruits_before_it_trains_but_leaves_the_garrison():
    guards = {"name": "guards", "units": [{"role": "defend"}, {"unit": "Legion"}]}
    match, brain = campaign([guards], [{"build": "guards"}], [{"unit": "Legion", "at": [6, 1]}])
    play_on([match], 1)
    assert [unit.kind.name for unit in brain.forces[0].members(match.game.players[0])] == ["Legion"]


def test_a_guard_trigger_moves_a_team_and_reinforcement_fills_it():
    gate = {"name": "gate", "units": [{"unit": "Legion", "min": 1, "max": 2}], "reinforce": True}
    match, brain = campaign([gate], [{"guard": "gate", "at": [7, 2]}], [{"unit": "Legion", "team": "gate"}])
    play_on([match], 60)
    assert [unit.tile for unit in brain.forces[0].members(match.game.players[0])] == [match.game.grid.at(7, 2)] * 2


def test_the_highest_priority_is_built_first_and_difficulty_gates_teams():
    teams = [
        RAIDERS | {"name": name, "condition": "always", "priority": priority}
        for name, priority in (("low", 1), ("high", 5), ("hard", 9))
    ]
    teams[2]["least_difficulty"] = 4
    for difficulty, first in ((3, "high"), (4, "hard")):
        match, brain = campaign(teams, [], difficulty=difficulty)
        while not brain.forces:
            play_on([match], match.game.turn + 1)
        assert match.game.teams[brain.forces[0].team].name == first


@pytest.mark.parametrize(("time_limit", "stalls"), [(0, True), (10, False)])
def test_a_queue_with_no_time_limit_stalls_and_says_so_once(time_limit, stalls):
    tanks = {"name": "tanks", "units": [{"unit": "Armor"}], "time_limit": time_limit}
    match, brain = campaign([tanks], [{"build": "tanks"}])
    play_on([match], 40)
    assert [force.stage for force in brain.forces] == [BUILDING] * stalls
    assert [event.detail for event in match.game.events if event.what == "stalled"] == ["tanks"] * stalls
    assert brain.priorities[0] == (10 if stalls else 9)


@pytest.mark.parametrize(("x", "regard"), [(5, ENEMIES), (13, NEUTRAL)], ids=["out of sight", "in sight"])
def test_a_trigger_fires_on_an_event_and_changes_one_side_of_a_relationship(x, regard):
    truce = {"when": "contact", "relationship": {"seat": 0, "towards": 1, "regard": "neutral"}}
    match, _ = campaign([], [truce], [{"unit": "Settlers", "at": [x, 1]}])
    first, second = match.game.players[:2]
    assert first.regard[1] == ENEMIES
    play_on([match], 2)
    assert (first.regard[1], second.regard[0]) == (regard, ENEMIES)


def test_the_skirmish_enemy_is_the_nearest_and_is_refreshed_only_on_its_own_tick():
    game = board("g g g g g g g g g g g g", ["skirmish-boom", "idle", "idle"])
    player, brain = game.players[0], game.brains[0]
    player.start = town(game, 0, 0).tile
    town(game, 1, 11), town(game, 2, 5)
    retable(game)
    brain.update(game, player)
    assert (brain.is_skirmish_ai(), brain.get_ai_enemy()) == (True, 2)
    set_regard(game, 0, 2, NEUTRAL)
    assert brain.get_ai_enemy() == 2
    brain.update(game, player)
    assert brain.get_ai_enemy() == 1


@pytest.mark.parametrize("name", ["rush", "boom", "turtle", "naval"])
def test_every_personality_beats_random_and_invades_by_sea(name):
    assert all(played("duel", seed, f"skirmish-{name}", "random").winners == 1 for seed in range(10))
    seats = [{}, {"cities": [{"size": 3}]}]
    games = [played({"base": "islands", "seats": seats}, seed, f"skirmish-{name}", "idle") for seed in range(10)]
    assert sum(game.players[1].cities_lost > 0 for game in games) >= 5


def test_a_copied_personality_plays_as_the_shipped_one(tmp_path):
    mine = tmp_path / "mine.yaml"
    mine.write_bytes((packaged("personalities") / "rush.yaml").read_bytes())
    assert checksum(played("duel", 3, mine, "classic")) == checksum(played("duel", 3, "skirmish-rush", "classic"))
