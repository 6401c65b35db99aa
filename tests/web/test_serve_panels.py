"""What the play page is told: that it is the seat's own, that it is true, and that it keeps the fog."""

import copy
import itertools
import json
from dataclasses import replace

import numpy as np
import pytest
from scrambling import scramble
from seats import all_of, build_ship, drawn, game_of, unit

import hegemon
from hegemon.configs.rules import load_rules
from hegemon.play.seat import handbook
from hegemon.play.seat.counsel import Counsel
from hegemon.play.seat.records.rulebook import rulebook_of
from hegemon.play.seat.records.things import Matter
from hegemon.sim.mechanics.combat import attack_strength, best_defender, defence_strength
from hegemon.sim.rules.records import ITEMS
from hegemon.sim.state.scenario import GOALS, NO_GOAL
from hegemon.staff.choices.choice import PURPOSE_NAMES
from hegemon.web.play.panels import offers, panels, places
from hegemon.web.play.panels.subjects import asker_named, name_of
from hegemon.web.play.panels.urgency import can_wait
from hegemon.web.play.server.requests import Posted

GAMES = [("duel", 30), ("alliance", 70), ("modern", 3)]


def under_way(game, turns):
    seat = hegemon.take_seat(game, "marshal", 2)
    seat.play_out("marshal", turns)
    assert seat.outcome is None
    return seat


def subjects_of(seat):
    """A unit of each type, two cities, and all the matters."""
    view = seat.view
    askers = [*{each.type: each for each in view.units}.values(), *view.cities[:2]]
    askers += [Matter(kind, rival.id) for rival in view.rivals for kind in ("stance", "talks", "offer")]
    return [*map(name_of, askers), "research", "government", "rates", "treasury", "spaceship"]


def after(seat, order):
    seat = copy.deepcopy(seat)
    Posted.model_validate_json(json.dumps({"tag": "", "order": order})).order.give(seat)
    return seat


def all_that_is_told(seat):
    view = seat.view
    told = [panels.overview(seat), *(panels.subject(seat, name) for name in subjects_of(seat))]
    tiles = [each.at for each in (*view.foreign_cities, *view.foreign_units[:6])]
    tiles += [(x, x * 7 % view.height) for x in range(0, view.width, 4)]
    for name, at in itertools.product([each for each in subjects_of(seat) if "unit" in each], tiles):
        told.append(places.place(seat, at, name))
    for number in range(view.width * view.height):
        with pytest.raises(ValueError) as refusal:
            seat.build(number, "Cure for Cancer")
        told.append(str(refusal.value))
    return told


@pytest.mark.parametrize(("game", "turns"), [*GAMES, ("world", 50)])
def test_hidden_things_do_not_show_and_looking_changes_nothing(game, turns):
    seat = under_way(game, turns)
    altered, before = copy.deepcopy(seat), all_of(seat)
    assert scramble(game_of(altered), 0, np.random.default_rng(0)) > 0
    altered._view = None
    assert all_that_is_told(seat) == all_that_is_told(altered)
    assert all_of(seat) == before


@pytest.mark.parametrize(("game", "turns"), GAMES)
def test_the_offers_are_the_choices_of_command_and_do_the_same(game, turns):
    seat = under_way(game, turns)
    for name in subjects_of(seat):
        listed = panels.subject(seat, name)["offers"]
        paging, pages, choices = copy.deepcopy(seat), [], []
        asker = asker_named(seat.view, name)
        while (page := paging.choices(asker)) and page not in pages:
            pages.append(page)
            choices += [choice for choice in page if choice.purpose not in ("more", "move") and choice not in choices]
            if page[-1].purpose == "more":
                paging.choose(page[-1])
        assert len(listed) == len(choices)
        titles = [offer["title"] for offer in listed + panels.subject(seat, name).get("keys", [])]
        assert len(set(titles)) == len(titles)
        assert sum(offer["is_advised"] for offer in listed) == bool(choices)
        for offer, choice in list(zip(listed, choices, strict=True))[:15:5]:
            twin = copy.deepcopy(seat)
            twin.choose(choice)
            assert after(seat, offer["order"]).view.units == twin.view.units
            assert after(seat, offer["order"]).view.text() == twin.view.text()
        assert not any("None" in offer["title"] + offer["detail"] for offer in listed)


def test_the_advice_is_what_marshal_does():
    seat = hegemon.take_seat(seed=3)
    twin = copy.deepcopy(seat)
    twin.play_out("marshal", 1)
    for subject in seat.waiting:
        listed = panels.subject(seat, name_of(subject))["offers"]
        seat = after(seat, next(offer["order"] for offer in listed if offer["is_advised"]))
    seat.end_turn()
    assert seat.view.researching == twin.view.researching
    assert [each.at for each in (*seat.view.cities, *seat.view.units)] == [
        each.at for each in (*twin.view.cities, *twin.view.units)
    ]


@pytest.mark.parametrize(
    ("attacker", "theirs"),
    [
        ("Legion", {"units": [("Phalanx", 1, 0)]}),
        ("Catapult", {"units": [("Militia", 1, 0), ("Phalanx", 1, 0)], "cities": [(1, 0)]}),
        ("Cannon", {"units": [("Phalanx", 1, 0)], "cities": [{"at": [1, 0], "buildings": ["City Walls"]}]}),
        ("Artillery", {"units": [("Phalanx", 1, 0)], "cities": [{"at": [1, 0], "buildings": ["City Walls"]}]}),
    ],
)
def test_the_odds_are_those_of_the_battle(attacker, theirs):
    seat = drawn("g h g", [(attacker, 0, 0)], theirs=theirs, fog=True)
    game, walls_count = game_of(seat), attacker != "Artillery"
    attack = attack_strength(game.players[0].units[0])
    defence = defence_strength(game, best_defender(game, 1, walls_count), walls_count)
    wins = sum(own > other for own in range(attack) for other in range(defence))
    offer = places.place(seat, (1, 0), "unit:1")["offers"][0]
    assert offer["title"] == "Attack now"
    assert offer["odds"] == pytest.approx(100 * wins / (attack * defence), abs=1)
    assert after(seat, offer["order"]).view.events[-1].kind in ("won", "lost")


def test_a_tile_offers_what_can_be_done_there_or_says_why_nothing_can():
    seat = drawn("g g g . g\ng g g . g", [("Settlers", 0, 0), ("Legion", 0, 1)], theirs={"units": [("Militia", 2, 1)]})

    def orders(number, at):
        return [offer["order"]["order"] for offer in places.place(seat, at, f"unit:{number}")["offers"]]

    assert orders(1, (1, 0)) == ["east", "settle", "improve", "guard", "rally", "explore"]
    assert orders(2, (2, 0)) == ["go_to", "guard", "rally", "explore"]
    assert (orders(1, (2, 1)), orders(2, (2, 1)), orders(2, (4, 0))) == ([], ["assault"], [])
    assert "you have no ship" in places.place(seat, (4, 0), "unit:2")["refusal"]
    there = places.place(seat, (2, 0), "unit:1")
    assert (there["route"][0], there["route"][-1]) == ((0, 0), (2, 0))
    assert unit(after(seat, there["offers"][0]["order"]), 1).target == (2, 0)


def test_the_forecast_of_rates_is_what_comes_in():
    seat = drawn("r r r\nr r r\nr r r", cities=[{"at": [1, 1], "size": 3}])
    seat.end_turn()
    gold, science = panels.subject(seat, "rates")["revenue"][1][3]
    seat.set_rates(3, 1)
    seat.end_turn()
    assert (seat.view.income - seat.view.upkeep, seat.view.science) == (gold, science) != (0, 0)


def test_research_that_stands_still_is_pointed_out_until_the_rates_are_changed():
    seat = drawn("ggg\nggg\nggg", cities=[{"at": [1, 1], "size": 1}])
    seat.end_turn()
    while Matter("rates") not in seat.waiting:
        seat.end_turn()
    state = panels.overview(seat)
    assert seat.view.science == 0 < seat.view.science_rate and state["is_stalled"]
    assert [entry["can_wait"] for entry in state["waiting"] if entry["kind"] == "rates"] == [False]
    assert all("stands still" in panels.subject(seat, name)["warnings"][0] for name in ("rates", "research"))
    seat.set_rates(10, 0)
    assert not panels.overview(seat)["is_stalled"]


def test_everything_has_its_words():
    rules = load_rules()
    assert all(handbook.about_item(rulebook_of(rules), rules.item_name(item)).endswith(".") for item in range(ITEMS))
    assert set(handbook.BUILDINGS) == {each.name for each in rules.buildings}
    assert handbook.goal_in_words(("capture", 1), []) == "Take or destroy a city before the turns run out."
    assert all("{" not in handbook.goal_in_words((goal, 2), []) for goal in GOALS[NO_GOAL + 1 :])
    worded_apart = {"make", "study", "adopt", "take_stance", "offer", "accept", "launch", "postpone"}
    assert set(offers.PURPOSES) == set(PURPOSE_NAMES) - worded_apart - {"more", "move"}


def test_no_two_places_read_the_same():
    view = drawn("\n".join(["g" * 9] * 9), [("Militia", 4, 4)]).view
    words = {offers.place_in_words(view, (4, 4), at): at for at in itertools.product(range(9), repeat=2)}
    assert len(words) == 81
    assert (words["2 tiles north-east"], words["1 tile south and 3 west"]) == ((6, 2), (1, 5))


@pytest.mark.parametrize(
    ("ships", "making", "words"),
    [([("Trireme", 2, 0)], "Militia", "a ship of yours will fetch it"), ([], "Trireme", "is making will fetch it")],
)
def test_an_order_across_water_says_which_ship_will_fetch_the_unit(ships, making, words):
    seat = drawn("g g . g g\ng g . g g", [("Legion", 0, 0), *ships], [(1, 1)], own={"advances": ["Map Making"]})
    seat.build(seat.view.cities[0], making)
    across, ashore = (places.place(seat, at, "unit:1")["offers"] for at in ((4, 0), (1, 0)))
    assert across and all(words in offer["detail"] for offer in across)
    assert not any("water" in offer["detail"] for offer in ashore)
    assert words in panels.subject(after(seat, across[0]["order"]), "unit:1")["warnings"][0]


def test_the_race_shows_each_ending_of_the_game_and_a_rivals_ship():
    def race(seat):
        seat._view = None
        return {lane["ending"]: (lane["status"], lane["alarm"]) for lane in panels.overview(seat)["race"]}

    assert list(race(hegemon.take_seat("duel"))) == ["conquest", "points"]
    seat = hegemon.take_seat("settle")
    seat.order(seat.view.units[0], "found_city")
    assert race(seat) == {"goal": (f"{len(seat.view.cities)} of 7, with 15 turns left", "")}
    seat = hegemon.take_seat("ages")
    way = seat.way_to("Robotics")
    assert race(seat)["spaceship"] == (f"3 of {3 + len(way)} advances", "")
    build_ship(seat, 0, (4, 1, 0))
    build_ship(seat, 1, (2, 0, 0))
    assert race(seat)["spaceship"] == ("5 of 9 parts", "Player 1 has 2 parts")


def test_the_page_stops_for_rates_far_below_marshals_and_not_for_a_city_that_should_go_on():
    seat = drawn("rrr\nrrr\nrrr", cities=[{"at": [1, 1], "size": 3}], own={"gold": 100})
    rates, counsel = Matter("rates"), Counsel(seat)
    seat.choose(advice := seat.advice(rates))
    assert advice.option[0] >= 3 and can_wait(seat, counsel, rates, "marshal")
    for science in (advice.option[0] - 2, 0):
        seat.set_rates(science, advice.option[1])
        assert not can_wait(seat, counsel, rates, "marshal")

    seat.choose(seat.advice(seat.view.cities[0]))
    begun = replace(seat.view.cities[0], shields=1, shields_stored=2)
    cities = [begun, replace(begun, shields_stored=0), replace(begun, making="Palace"), replace(begun, threat=1)]
    assert [can_wait(seat, counsel, city, "marshal") for city in cities] == [True, False, False, False]


def test_a_city_is_not_said_to_be_making_what_it_has_just_finished():
    seat = drawn("fff\nfgf", cities=[{"at": [1, 1], "size": 2}], own={"gold": 500})
    seat.build(seat.view.cities[0], "Barracks")
    seat.buy(seat.view.cities[0])
    seat.end_turn()
    panel = panels.subject(seat, name_of(seat.view.cities[0]))
    assert panel["status"].endswith("has finished Barracks") and "Barracks" not in str(panel["meters"])
