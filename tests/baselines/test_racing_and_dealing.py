"""How `classic` and the team players race for space, and what they offer and accept."""

import pytest
from invariants import check_invariants
from positions import deal, played, put, retable, teach
from talks import empires, logged, offer, space_age, turn_of

from hegemon.baselines.classic.audience import choose_offer, tribute_of
from hegemon.baselines.classic.war import wants_war
from hegemon.baselines.space import wants_to_launch
from hegemon.play.match import play_on
from hegemon.play.players import find_player
from hegemon.sim.mechanics.deals import open_talks
from hegemon.sim.mechanics.diplomacy import PEACE, take_stance
from hegemon.sim.mechanics.usual_offers import USUAL_OFFERS
from hegemon.sim.rules.records import FIRST_PART
from hegemon.sim.state.spaceship import Spaceship
from hegemon.sim.state.talks import ACCEPTED


@pytest.mark.parametrize("script", ["classic", "skirmish-boom", "skirmish-rush"])
def test_a_script_builds_apollo_and_a_ship_and_launches_it(script):
    game = played(space_age(), 0, script, "idle")
    assert (game.cause, game.winners) == ("spaceship", 0b01)
    assert [what for what, *_ in logged(game, "apollo", "launch", "arrival")] == ["apollo", "launch", "arrival"]
    check_invariants(game)


def test_random_plays_by_the_rules_of_both():
    setting = space_age(3, relationships=[{"seat": 0, "towards": 1, "regard": "enemies"}], pace={"production": 5})
    match = deal(setting | {"rules": {"constants": {"talks_every": 1}}}, 0, "random")
    game = match.game
    game.events = []
    while not game.is_over():
        play_on([match], game.turn + 1)
        check_invariants(game)
    assert {what for what, *_ in logged(game, "part", "deal", "no_deal")} == {"part", "deal", "no_deal"}


@pytest.mark.parametrize(
    ("turns_left", "is_building", "launches"),
    [(99, True, False), (99, False, True), (40, True, True), (39, False, False)],
)
def test_a_script_waits_for_a_booster_that_pays_and_never_launches_too_late(turns_left, is_building, launches):
    game = empires(max_turns=turns_left)
    player = game.players[0]
    player.spaceship = Spaceship(4, 2, 3)
    player.cities[0].shields, player.cities[0].item = 60, FIRST_PART if is_building else 0
    assert wants_to_launch(game, player) == launches


def neighbours(script="classic", legions=(0, 0), gold=(500, 500), **keys):
    """Seat 1 is the script's. Each has a Phalanx, and an advance that the other lacks."""
    game = empires(**keys)
    for player, advance in zip(game.players, ("Pottery", "Masonry"), strict=False):
        teach(game, player.seat, advance)
        player.gold = gold[player.seat]
        for name in ["Phalanx"] + ["Legion"] * legions[player.seat]:
            put(game, name, player.seat, 8 * player.seat)
    retable(game)
    game.brains[1] = find_player(script).brain()
    game.brains[1].begin(game, game.players[1])
    game.players[1].outside = 0
    return game


def classics_offer(game):
    open_talks(game, game.players[1])
    return USUAL_OFFERS[choose_offer(game, game.players[1], game.brains[1], game.players[0])]


def test_the_tribute_goes_by_leverage_and_difficulty_and_is_cut_to_the_treasury():
    assert [tribute_of(leverage, 3, 5000) for leverage in (-9, 7, 8, 30, 999)] == [0, 0, 50, 150, 1000]
    assert [tribute_of(64, difficulty, 5000) for difficulty in (0, 4)] == [100, 500]
    assert [tribute_of(64, 3, gold) for gold in (400, 399, 200, 199)] == [400, 350, 200, 400]


@pytest.mark.parametrize(
    ("legions", "their_gold", "expected"),
    [
        ((0, 0), 500, "peace_for_peace"),
        ((0, 6), 500, "peace_for_100_gold"),
        ((0, 12), 500, "peace_for_200_gold"),
        ((0, 12), 120, "peace_for_100_gold"),
        ((0, 12), 20, "peace_for_advance"),
        ((6, 0), 500, "peace_for_peace"),
    ],
)
def test_classic_demands_tribute_of_the_weak(legions, their_gold, expected):
    assert classics_offer(neighbours(legions=legions, gold=(their_gold, 500))) == expected


def test_classic_pays_for_a_peace_that_it_has_not_got_for_nothing_and_swaps_once_at_peace():
    game = neighbours(legions=(6, 0))
    ours, theirs = game.players[:2]
    take_stance(game, theirs, 0, PEACE)
    assert classics_offer(game) == "advance_for_peace"
    theirs.talks.clear()
    teach(game, 0, "Masonry")
    assert classics_offer(game) == "200_gold_for_peace"
    take_stance(game, ours, 1, PEACE)
    assert classics_offer(game) == "advance_for_advance"


def test_classic_demands_nothing_of_another_computer_player():
    game = neighbours(legions=(0, 12), count=3)
    game.studied = 2
    assert classics_offer(game) == "none"


@pytest.mark.parametrize("pays", [False, True])
def test_to_refuse_classics_demand_means_war_and_to_pay_peace(pays):
    game = neighbours(legions=(0, 12))
    turn_of(game, 0, 1).controls.answer(1, pays)
    game.players[1].government = game.rules.governments[4]  # a Republic wants no war of itself
    assert wants_war(game, game.players[1], game.brains[1], game.players[0]) != pays
    assert game.players[0].at_war_with(1) != pays


@pytest.mark.parametrize("script", ["classic", "skirmish-boom"])
@pytest.mark.parametrize(
    ("give", "ask", "legions", "accepts"),
    [
        ("peace", "peace", 0, True),
        ("Pottery", "Masonry", 0, True),
        (12, "Masonry", 0, True),
        (11, "Masonry", 0, False),
        ("Pottery", 12, 0, True),
        ("Pottery", 13, 0, False),
        ("peace", 100, 0, False),
        ("peace", 100, 6, True),
    ],
)
def test_a_script_takes_a_fair_deal_and_pays_tribute_only_in_fear(script, give, ask, legions, accepts):
    game = neighbours(script, legions=(legions, 0))
    game.players[1].researching = 66  # as its gold, its advances are to stay as they are
    turn_of(game, 0).controls.offer(offer(0, 1, give, ask))
    game.players[1].science_rate = 0
    assert (turn_of(game, 0, 1).view.talks_with(1).status == ACCEPTED) == accepts


@pytest.mark.parametrize("script", ["classic", "skirmish-boom"])
def test_no_script_grants_peace_to_a_ship_in_flight(script):
    game = neighbours(script)
    game.apollo_builder, game.players[0].spaceship = 0, Spaceship(4, 2, 3)
    staff = turn_of(game, 0)
    staff.controls.launch()
    staff.controls.offer(offer(0, 1, 500, "peace"))
    staff.controls.take_stance(1, PEACE)
    assert turn_of(game, 0, 1).view.is_enemy(1)
