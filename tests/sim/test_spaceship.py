"""The race for space."""

import pytest
from invariants import check_invariants
from positions import RULES, building, item, press, put, teach
from talks import empires, logged, take, turn_of

from hegemon.configs.games import load_game
from hegemon.sim.mechanics.cities import add_building, destroy_city
from hegemon.sim.mechanics.diplomats import incite
from hegemon.sim.mechanics.production import can_build, finish_production, price_to_buy
from hegemon.sim.numbers import NONE
from hegemon.sim.state.spaceship import Spaceship, flight_turns
from hegemon.sim.versions import outside_of
from hegemon.staff.agenda import choices_for, waiting
from hegemon.staff.choices.choice import A_CITY, SPACESHIP, Subject

PARTS = ("SS Structural", "SS Component", "SS Module")
SHORT = {"constants": {"longest_flight": 6, "shortest_flight": 3, "ship_boosters": 1}}
SMALLEST, BOOSTED = (4, 2, 3), (5, 3, 3)


def race(*ships, **keys):
    game = empires(max(2, len(ships)), met=False, **{"deals": False, "rules": SHORT} | keys)
    add_building(game, game.players[1].cities[1], building("Apollo Program"))
    for player, parts in zip(game.players, ships, strict=False):
        teach(game, player.seat, "Space Flight", "Plastics", "Robotics", "Masonry")
        player.spaceship = Spaceship(*parts)
    return game


def open_parts(game, seat=0):
    player = game.players[seat]
    return [name for name in PARTS if can_build(game, player, player.cities[-1], item(name))]


def finish(game, city, name):
    city.item, city.shield_store = item(name), 1000
    finish_production(game, game.players[city.owner], city)


def test_parts_need_the_key_their_advances_and_anybodys_apollo_program():
    for is_on in (False, True):
        game = empires(spaceship=is_on)
        teach(game, 0, "Space Flight", "Plastics")
        teach(game, 1, "Space Flight")
        assert open_parts(game) == []
        finish(game, game.players[1].cities[0], "Apollo Program")
        assert open_parts(game) == (list(PARTS[:2]) if is_on else [])
        view = turn_of(game, 0).view
        assert view.apollo_builder() == (1 if is_on else NONE)
        assert view.can_build(view.me.cities[0], item("Apollo Program")) != is_on, "it has been told"


def test_a_part_joins_the_ship_stands_in_no_city_and_is_bought_at_a_wonders_price():
    game = race((0, 0, 0))
    player, city = game.players[0], game.players[0].cities[1]
    city.item, city.shield_store = item("SS Module"), 20
    assert price_to_buy(game, player, city) == 4 * 300
    finish(game, city, "SS Module")
    assert (player.spaceship.modules, city.buildings, city.shield_store) == (1, 0, 0)
    assert turn_of(game, 1).view.spaceship_of(0).modules == 1


def test_no_city_makes_a_part_that_the_largest_ship_has_no_use_for():
    game = race((9, 8, 2), rules=None)
    first, second = game.players[0].cities
    assert open_parts(game) == ["SS Structural", "SS Module"]
    second.item, second.shield_store, second.needs_orders = item("SS Module"), 320, False
    finish(game, first, "SS Module")
    assert second.needs_orders
    finish_production(game, game.players[0], second)
    assert (game.players[0].spaceship.modules, second.shield_store) == (3, 320)


@pytest.mark.parametrize("parts", [(3, 2, 3), (4, 1, 3), (5, 3, 2)])
def test_a_ship_that_lacks_a_part_cannot_launch(parts):
    staff = turn_of(race(parts), 0)
    assert SPACESHIP not in [subject.kind for subject in waiting(staff)]
    with pytest.raises(ValueError, match="a launch is not legal"):
        staff.controls.launch()


def test_a_bigger_ship_flies_faster_and_the_flight_follows_the_pace():
    assert [flight_turns(RULES, boosters) for boosters in range(7)] == [40, 31, 25, 21, 18, 16, 14]
    assert [Spaceship(*parts).boosters(RULES) for parts in [(4, 8, 3), (10, 2, 3), (6, 5, 3)]] == [0, 0, 2]
    brisk = load_game({"pace": {"production": 50}}).rules
    assert (flight_turns(brisk, 0), flight_turns(brisk, 6)) == (20, 7)


@pytest.mark.parametrize("seat", [0, 1])
def test_a_launch_is_told_to_all_and_the_arrival_wins(seat):
    game = race(SMALLEST, SMALLEST)
    take(turn_of(game, seat, 2), Subject(SPACESHIP), "launch")
    assert open_parts(game, seat) == []
    view, capital = turn_of(game, 1 - seat).view, game.players[seat].capital
    assert (view.spaceship_of(seat).arrives_on, view.spaceship_of(seat).site) == (8, capital)
    assert view.known_city(capital).owner == seat and view.me.has_met(seat)
    assert all(event.is_known_to(1 - seat) for event in game.events if event.what == "launch")
    turn_of(game, 0, 99)
    assert (game.cause, game.winners, game.turn) == ("spaceship", 1 << seat, 8)


def test_an_arrival_wins_for_the_side_even_as_the_turns_run_out():
    game = race(SMALLEST, SMALLEST, SMALLEST, alliances=[[0, 2]], max_turns=6)
    game.players[1].future_technologies = 99
    turn_of(game, 2).controls.launch()
    turn_of(game, 0, 99)
    assert (game.cause, game.winners) == ("spaceship", 0b101)


def test_a_ship_that_would_arrive_too_late_wins_nothing():
    game = race(SMALLEST, max_turns=5)
    staff = turn_of(game, 0)
    assert [(each.turns, each.odds, each.cost) for each in choices_for(staff, Subject(SPACESHIP))] == [
        (3, 100, 240),
        (6, 0, 0),
    ]
    staff.controls.launch()
    turn_of(game, 0, 99)
    assert (game.cause, game.winners) == ("score", 0b10)


@pytest.mark.parametrize(("launched_on", "winners"), [(2, 0b10), (3, 0b10), (4, 0b01)])
def test_of_two_in_flight_the_first_to_arrive_wins_and_in_one_round_the_larger(launched_on, winners):
    game = race(SMALLEST, BOOSTED)
    game.players[0].future_technologies = 99
    turn_of(game, 0).controls.launch()
    turn_of(game, 1, launched_on).controls.launch()
    turn_of(game, 0, 99)
    assert (game.cause, game.winners) == ("spaceship", winners)


@pytest.mark.parametrize(("points", "winners", "drawn"), [(19, 0b10, 0), (20, 0, 0b11), (21, 0b01, 0)])
def test_equal_ships_that_arrive_together_go_by_points(points, winners, drawn):
    rules = {"constants": SHORT["constants"] | {"points_per_future_technology": 1}}
    game = race(SMALLEST, SMALLEST, SMALLEST, rules=rules)
    game.players[0].future_technologies = points  # against the Apollo Program's 20
    game.players[2].future_technologies = 99
    turn_of(game, 0).controls.launch()
    turn_of(game, 1).controls.launch()
    turn_of(game, 0, 99)
    assert (game.cause, game.winners, game.drawn) == ("spaceship", winners, drawn)


@pytest.mark.parametrize("is_flying", [False, True])
@pytest.mark.parametrize("how", ["captured", "destroyed"])
def test_the_ship_is_lost_with_the_capital(how, is_flying):
    game = race(SMALLEST, max_turns=9)
    if is_flying:
        turn_of(game, 0).controls.launch()
    turn_of(game, 1)
    if how == "captured":
        press(game, put(game, "Legion", 1, 1), "west")
    else:
        destroy_city(game, game.players[0].cities[0])
    assert logged(game, "ship_lost") == [("ship_lost", 0, "")]
    staff = turn_of(game, 0)
    assert not staff.me.spaceship.is_begun() and not staff.view.can_launch() and open_parts(game) == []
    finish(game, staff.me.cities[0], "Palace")
    assert open_parts(game) == list(PARTS)
    check_invariants(game)
    turn_of(game, 0, 99)
    assert game.cause == "score"


def test_another_city_may_fall_and_the_palace_cannot_move_once_a_ship_is_begun():
    game = race((0, 0, 0))
    player = game.players[0]
    capital, other = player.cities
    assert can_build(game, player, other, item("Palace"))
    finish(game, capital, "SS Structural")
    finish(game, other, "Palace")
    assert player.capital == capital.tile
    game.players[1].gold = 9999
    incite(game, put(game, "Diplomat", 1, 4), other)
    assert other.owner == 1 and player.spaceship.structurals == 1


@pytest.mark.parametrize("version", [0, 1])
def test_parts_are_on_a_citys_first_page_but_not_for_an_older_id(version):
    game = race((0, 0, 0), seats=[{"advances": "all"}])
    staff = turn_of(game, 0)
    staff.me.outside = outside_of(staff.me.outside, version)
    offered = {choice.option for choice in choices_for(staff, Subject(A_CITY, city=staff.me.cities[0]))}
    assert len(offered) == 16 and len(offered & set(map(item, PARTS))) == 3 * version


def test_a_goal_is_the_only_way_to_win_its_game():
    assert not load_game({"base": "world", "goal": {"kind": "cities", "amount": 5}}).scenario.spaceship


def test_a_game_that_uses_neither_key_keeps_its_hash():
    assert load_game({"base": "duel", "spaceship": False, "deals": False}).fingerprint == "d41958b70fc7e8e3"
    hashes = {load_game({"base": "duel", key: True}).fingerprint for key in ("spaceship", "deals")}
    assert len(hashes | {load_game("duel").fingerprint}) == 3


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"spaceship": "soon"}, "spaceship: .*boolean"),
        ({"base": "explore", "spaceship": True}, "a goal is the only way to win"),
        ({"pace": 30}, "pace: input should be a dictionary of keys and values$"),
        ({"deals": ["peace"]}, "deals: .*boolean"),
        ({"rules": {"constants": {"ship_modules": 0}}}, "ship_modules: .*greater than or equal to 1"),
        ({"rules": {"constants": {"longest_flight": 10}}}, "shortest_flight is 14, more than the longest_flight of 10"),
        ({"rules": {"buildings": {"SS Module": {"upkeep": 1}}}}, "SS Module.upkeep: .*stands in no city"),
        ({"rules": {"buildings": {"Bank": {"needs_building": "SS Module"}}}}, "stands in no city"),
        ({"seats": [{"cities": [{"buildings": ["ss module"]}]}, {}]}, "'SS Module' is a part of the spaceship"),
    ],
)
def test_a_bad_value_is_named(keys, message):
    with pytest.raises(ValueError, match=message):
        load_game(keys)
