"""`planner`: its plans, its value and its search, that its games repeat, and that it knows no more than its view."""

import copy

import numpy as np
import pytest
from invariants import check_invariants
from positions import deal, played
from scrambling import scramble
from seats import drawn, game_of, sum_of

import hegemon
from hegemon.baselines.planner.plans import AS_MARSHAL, Follower, open_plans
from hegemon.baselines.planner.player import SHORTEST_HOLD
from hegemon.baselines.planner.search import Candidate, Search
from hegemon.baselines.planner.value import HOLDINGS, STAGES, UNIT, WON, Weights, leads_of, value_of
from hegemon.configs.plans import PlaybookForm, shipped_playbook
from hegemon.configs.rules import numbers_of
from hegemon.play.newcomers import hand_over
from hegemon.sim.checksum import checksum
from hegemon.sim.decisions import COMMAND
from hegemon.sim.numbers import NONE
from hegemon.sim.turn import run

PLANNER = "planner:rollouts=4"


def weighing(holding):
    table = [[2000 * (each == holding) for each in HOLDINGS]] * STAGES
    return Weights(table, table)


def playbook(*plans, horizon=12):
    form = PlaybookForm(horizon=horizon, holdings_to_a_turn=3, plans=[{"name": AS_MARSHAL}, *plans])
    return form.record(weighing("citizens"))


def in_command(game, turn):
    """Plays on until the first seat is about to give its orders in that turn."""
    run(game, turn)
    game.players[0].outside = 1 << COMMAND
    run(game)
    game.players[0].outside = 0
    return game


def staff_of(game):
    return game.brains[0].staff(game, game.players[0])


def search_in(game, book):
    return Search(staff_of(game), book, game.brains[game.barbarians], copy.deepcopy(game.brains[0].chance))


def following(game, plan, prey=NONE, turns=100):
    follower = Follower(playbook({"name": "tried", **plan}))
    hand_over(game, 0, follower)
    follower.hold("tried", prey, game.turn + turns)
    return game


def end_of(player, seed):
    return checksum(played("ages", seed, player, "marshal", until=30))


def test_its_games_repeat_and_are_marshals_only_without_rollouts():
    seed = next(seed for seed in range(20) if end_of(PLANNER, seed) != end_of("marshal", seed))
    assert end_of(PLANNER, seed) == end_of(PLANNER, seed)
    assert end_of("marshal", seed) == end_of("planner:rollouts=0", seed)


def findings_in(game):
    """What a search makes of each of its candidates."""
    search = search_in(game, shipped_playbook())
    candidates = search.candidates(AS_MARSHAL, NONE, {}, 3)
    best = search.best_of(candidates, 3)
    return [(each.plan, each.prey, each.total, each is best) for each in candidates], search.holdings


@pytest.mark.parametrize(("preset", "turn"), [("ages", 35), ("islands", 70), ("alliance", 30)])
def test_hidden_things_change_nothing_in_a_search_and_a_search_changes_nothing(preset, turn):
    game = in_command(deal(preset, 1, "marshal", "idle" if preset == "alliance" else "marshal").game, turn)
    altered, before = copy.deepcopy(game), checksum(game)
    assert scramble(altered, 0, np.random.default_rng(0)) > 0
    altered.world_chance.word(), altered.combat_chance.word()
    altered.seed += 1
    found, _ = findings = findings_in(game)
    assert findings == findings_in(altered)
    assert checksum(game) == before
    assert len(found) == 3 and all(total != 0 for _, _, total, _ in found)


def test_a_plan_steers_research_to_its_goal():
    goal = numbers_of("advances")["Mathematics"]
    game = following(deal("ages", 0, "marshal", "idle").game, {"goal": "Mathematics"})
    while not game.players[0].knows(goal) and not game.is_over():
        run(game, game.turn + 1)
    assert game.players[0].discoveries == 2  # with Masonry, since it begins with the Alphabet


def test_a_plan_ends_when_it_is_no_longer_held():
    games = [following(deal("ages", 0, "marshal").game, {"goal": "Mathematics"}, turns=turns) for turns in (0, 20)]
    for game in games:
        run(game, 20)
    assert checksum(games[0]) == checksum(played("ages", 0, "marshal", until=20)) != checksum(games[1])


def siege():
    """Six Legions stand four tiles from a city that one Militia guards."""
    theirs = {"cities": [{"at": [7, 0], "size": 3, "garrison": ["Militia"]}]}
    return game_of(drawn("g" * 9, [("Legion", 3, 0)] * 6, [(0, 0)], theirs))


PEACEFUL = {"constants": {"rush_until": 0, "war_from": 400}}


@pytest.mark.parametrize("prey", [NONE, 1])
def test_a_plan_attacks_its_prey(prey):
    game = following(siege(), {"attacks": True, **PEACEFUL}, prey)
    game.players[0].outside = 0
    run(game, 12)
    assert game.players[0].conquests == int(prey == 1)


def test_a_plan_is_open_only_where_it_can_matter():
    book = playbook(
        {"name": "war", "attacks": True},
        {"name": "alone", "needs": ["solitude"]},
        {"name": "space", "needs": ["spaceship"]},
        {"name": "late", "earliest": 50},
        {"name": "letters", "goal": "Alphabet"},
    )
    assert open_plans(book, staff_of(siege())) == [(AS_MARSHAL, NONE), ("war", 1), ("letters", NONE)]
    ages = in_command(deal("ages", 0, "marshal").game, 0)
    assert [name for name, _ in open_plans(book, staff_of(ages))] == [AS_MARSHAL, "alone", "space"]


def test_the_search_finds_the_attack_and_spends_most_on_the_best():
    calm = [{"name": f"calm {rank}", "constants": PEACEFUL["constants"] | {"scout_rank": rank}} for rank in (0, 1, 2)]
    book = playbook(*calm, {"name": "war", "attacks": True, **PEACEFUL})
    candidates = [*(Candidate(plan["name"], NONE) for plan in calm), Candidate("war", 1)]
    assert search_in(siege(), book).best_of(candidates, 12).plan == "war"
    assert [each.games for each in candidates] == [5, 1, 1, 5]


def test_credit_from_earlier_searches_is_a_head_start():
    book = playbook({"name": "calm", **PEACEFUL}, {"name": "war", "attacks": True, **PEACEFUL})
    for credit, best in ((WON // 100, "war"), (3 * WON, "calm")):
        candidates = [Candidate("calm", NONE, credit), Candidate("war", 1)]
        assert search_in(siege(), book).best_of(candidates, 2).plan == best
        assert sum(each.credit for each in candidates) == pytest.approx(credit, abs=1)


def test_the_value_is_the_weighted_lead_and_what_one_side_gains_the_other_loses():
    game = siege()
    leads = dict(zip(HOLDINGS, leads_of(game, 0), strict=True))
    assert leads["cities"] == leads["ship_parts"] == 0 and leads["citizens"] < 0 < leads["attack"]
    assert value_of(game, 0, shipped_playbook().weights) == -value_of(game, 1, shipped_playbook().weights) != 0
    lead = leads["attack"] / UNIT
    assert lead == pytest.approx(np.log2((8 + 6 * 3) / 8), abs=0.1)
    assert value_of(game, 0, weighing("attack")) == pytest.approx(WON * lead / (1 + lead), abs=1)


@pytest.mark.parametrize("preset", ["duel", "islands", "alliance", "modern", "world"])
def test_it_holds_each_plan_for_ten_turns_or_more(preset):
    game, searches = deal(preset, 0, "planner:rollouts=2", "idle").game, set()
    for turn in range(1, 23):
        run(game, turn)
        searches.add(game.brains[0].next_search)
    check_invariants(game)
    assert np.diff([0, *sorted(searches)]).min() >= SHORTEST_HOLD


def test_it_plays_for_a_goal_as_marshal_does():
    assert checksum(played("siege", 0, PLANNER, "idle")) == checksum(played("siege", 0, "marshal", "idle"))


def test_as_a_rival_it_goes_on_from_a_position(tmp_path):
    seat = hegemon.take_seat("duel", PLANNER, seed=2)
    seat.play_out(turns=14)
    seat.save(tmp_path / "position.json.gz")
    loaded = hegemon.take_seat(position=tmp_path / "position.json.gz")
    for each in (seat, loaded):
        each.play_out(turns=20)
    assert sum_of(seat) == sum_of(loaded)


@pytest.mark.parametrize("effort", ["rollouts=-1", "rollouts=many", "rollouts=100001", "seconds=5"])
def test_a_bad_effort_is_refused(cli, effort):
    result = cli("evaluate", f"planner:{effort}")
    assert result.code == 2 and "planner takes only rollouts=N" in result.err
