"""The tools of a language model."""

import copy
import inspect
import random
import re
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import text_tools
from scrambling import scramble
from seats import all_of, build_ship, drawn, game_of, in_talks, offer_to

import hegemon
from hegemon.play.text import manual, orders
from hegemon.play.text.desk import sit_down
from hegemon.play.text.tools import TOOLS, Tools

LISTS = ["map", "rates", "cities", "units", "foreign cities", "foreign units"]


def tools_on(seat, delegate="none"):
    return Tools(sit_down(seat, delegate))


def seat_of(game):
    return game._desk.seat


def labels_in(reply):
    return re.findall(r"\[(\d+[a-z])\]", reply)


def advance_to(game, turn):
    replies = []
    while (now := seat_of(game).view.turn) < turn and seat_of(game).outcome is None:
        replies.append(game.advance(turn - now))
    return "\n".join(replies)


def after_marshal(game, turns, delegate="units"):
    seat = hegemon.take_seat(game, "classic", 1)
    seat.play_out("marshal", turns)
    return tools_on(seat, delegate)


def all_pages(game):
    view = seat_of(game).view
    things = [*view.cities, *view.foreign_cities[:5]]
    places = [*LISTS, *(city.name for city in things), *(str(city.at) for city in things[::3])]
    places += [*(f"unit {unit.id}" for unit in view.units[:5]), *(f"player {each.id}" for each in view.rivals)]
    return [game.status(), game.decisions(), *map(game.look, places), *map(game.rules, ["", *manual.TOPICS])]


@pytest.fixture
def game():
    return hegemon.TextGame("ages", "idle")


def test_the_public_methods_are_the_tools_and_reset(game):
    methods = dict(inspect.getmembers(hegemon.TextGame, inspect.isfunction))
    assert {name for name in methods if name[0] != "_"} == {*TOOLS, "reset"}
    for name in TOOLS:
        assert all(f"{each}: " in methods[name].__doc__ for each in inspect.signature(getattr(game, name)).parameters)
    opening = game.reset(prompt="as TRL passes it")
    game.advance(3)
    assert game.reset() == opening != game.reset(seed=1)
    assert set(manual.FORMS) == set(orders.VERBS)


@pytest.mark.parametrize("client", text_tools.CLIENTS)
def test_a_whole_game_stays_within_the_budgets(client):
    game = hegemon.TextGame("ages", "classic", 2**21)
    replies = text_tools.play(game, text_tools.CLIENTS[client]())
    assert len(replies) < 130 and sum(map(len, replies)) < 150_000 and max(map(len, replies)) <= 6000
    assert game.tally["refused"] < game.tally["orders"] / 10
    for reply in (replies[-1], game.advance(), game.act("launch"), game.decisions(), game.status()):
        assert "The game is over: you have" in reply


def test_no_reply_is_too_long_or_cut_short_in_a_large_game():
    game = after_marshal("world", 170, "none")
    game.act("note " + "n" * 1000)
    many = game.act(["order units to dance in " + "x" * 1100] * 100)
    assert many.count("Refused") == 100
    for reply in [many, *all_pages(game), game.advance(1), *all_pages(game)[:2]]:
        assert 0 < len(reply) <= 6000 and "lines are left out.)" not in reply
    assert "n" * 1000 in game.status()


def test_the_tools_tell_nothing_that_the_fog_hides():
    game = after_marshal("ages", 70)
    altered = copy.deepcopy(game)
    assert scramble(game_of(seat_of(altered)), 0, np.random.default_rng(0)) > 0
    seat_of(altered)._view = None
    assert all_pages(altered) == all_pages(game)


def test_the_rules_explain_every_name_with_this_games_numbers(game):
    rules = seat_of(game).rules
    for name in [*rules.units, *rules.buildings, *rules.advances, *rules.governments, *rules.terrain, *manual.FORMS]:
        assert not game.rules(name.lower()).startswith("Refused"), name
    assert f"({rules.units['Chariot'].cost} shields, needs The Wheel)" in game.rules("chariots")
    assert f"{rules.constants.walls_defence / 100:g} times" in game.rules("City Walls")
    assert "an advance" in game.rules("Monarchy") and "The government" in game.rules("Monarchy")
    assert "Valid: Temple" in game.rules("tempel")


@pytest.mark.parametrize(
    ("order", "words"),
    [
        ("build Tempel", "no unit or building called 'Tempel'. Valid: Temple"),
        ("build Temple, Librari", "Valid: Library"),
        ("build Library", "it needs Writing. Valid: build "),
        ("build Temple in Atlantis", "no city called 'Atlantis'"),
        ("plan Temple, 0 Settlers", "Leave Settlers out"),
        ("research Alphabet", "know Alphabet already. Valid: research "),
        ("reserch Pottery", "research ADVANCE"),
        ("science 55", "Valid: science 50 | science 60"),
        ("rates 80 40", "more than 100%. Valid: rates 80 20 | rates 60 40"),
        ("adopt Anarchy", "Monarchy"),
        ("war 1", "not met it yet"),
        ("offer 1 peace for peace", "not met it yet"),
        ("accept 1", "No offer waits"),
        ("buy Temple in all", "can buy only that. Valid: buy "),
        ("launch", "Apollo Program"),
        ("attack Rome", "no foreign city"),
        ("order Phalanx to settle", "only Settlers can do that. Valid: order "),
        ("order unit 99 to explore", "no unit 99"),
        ("order defenders to guard (99, 1)", "off the map"),
        ("order Militia to go_to", "needs a place"),
        ("1z", "no such label. Valid: 1a | 1b"),
        ("1a or 1b", "no label and no order"),
        ("note " + "n" * 1001, "at most 1000"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_order_gets_its_reason_changes_nothing_and_stops_no_other(game, order, words):
    game.decisions()
    before, standing = all_of(seat_of(game)), game._desk.standing.model_copy(deep=True)
    reply = game.act([order])
    assert "-> Refused: " in reply and words in reply
    assert (all_of(seat_of(game)), game._desk.standing) == (before, standing)
    game.act([order, "research Pottery"])
    assert seat_of(game).view.researching == "Pottery" and game.tally["refused"] == 2


def test_any_words_get_a_reply():
    game, chance = after_marshal("ages", 50, "all"), random.Random(0)
    view = seat_of(game).view
    words = [
        *orders.VERBS,
        *manual.MISSIONS,
        *LISTS,
        "in",
        "to",
        "for",
        "with",
        "per city",
        ",",
        "all",
        "nothing",
        "most",
    ]
    words += [
        "0",
        "1",
        "50",
        "9" * 30,
        "-1",
        "²",
        "1a",
        "(3, 4)",
        "\ud800",
        "\0",
        "{}",
        "Settlers",
        "defender",
        "disband",
    ]
    words += ["attackers", "Pottery", "Future Technology", "Republic", "unit", "player", view.cities[0].name]
    for _ in range(400):
        text = " ".join(chance.choices(words, k=chance.randrange(5)))
        for reply in (game.act(f"{chance.choice(list(orders.VERBS))} {text}"), game.act(text), game.look(text)):
            assert 0 < len(reply.encode()) <= 6000
    for junk in (None, 0, -1, True, 1.5, [], [None], {"a": 1}, "x" * 10**6, ["1a"] * 101):
        for tool in (game.rules, game.look, game.act, game.delegate, game.advance):
            assert 0 < len(tool(junk)) <= 6000
    assert seat_of(game).view.turn == 50


def test_a_label_is_good_for_one_turn_and_never_means_another_choice(game):
    listing = game.decisions()
    assert game.decisions() == listing
    pottery, temple = (re.search(rf"\[(\w+)\] {name}", listing)[1] for name in ("Pottery", "Temple"))
    game.act(f"[{pottery}], [{temple.upper()}]")
    view = seat_of(game).view
    assert (view.researching, view.cities[0].making, game.tally["own"]) == ("Pottery", "Temple", 2)
    assert "Nothing waits" in game.decisions()
    assert not set(labels_in(game.advance(50))) & set(labels_in(listing))
    assert "earlier turn" in game.act(temple)


def test_a_queue_is_built_in_order_and_each_unit_once():
    city, own = {"at": [2, 1], "size": 3}, {"advances": ["Pottery"]}
    game = tools_on(drawn("ppppp\nppppp\nppppp", cities=[city], own=own, pace={"production": 30}))
    before = len(seat_of(game).view.units)
    game.act("build 2 Militia, Bank, Barracks, defender")
    news = advance_to(game, 20)
    view = seat_of(game).view
    made = [(unit.type, unit.veteran) for unit in view.units[before:]]
    assert (
        made == [("Militia", False), ("Militia", False), ("Militia", True)] and "Barracks" in view.cities[0].buildings
    )
    assert "cannot build Bank" in news and "unless it builds" in news


def test_standing_orders_run_the_empire_without_stopping_it(game):
    plan = "plan 1 defender per city, 2 Settlers, Temple, Library, Colossus, Barracks, Courthouse, Great Library"
    game.act(["research Writing, The Republic, Robotics", plan, "adopt republic", "science most", "spend above 20"])
    news = advance_to(game, 40)
    view = seat_of(game).view
    assert view.government == "Republic" and "sold" not in news and "- Research" not in news
    assert sum("Temple" in city.buildings for city in view.cities) > 1
    assert sum(city.making == "Colossus" or "Colossus" in city.buildings for city in view.cities) <= 1
    assert "Settlers" in news and "is no more" not in news
    assert game.tally["own"] > 20 and game.tally["delegated"] > 0


def test_settlers_never_empty_a_city():
    cities = [{"at": [1, 1], "size": 1}, {"at": [5, 1], "size": 1}]
    game = tools_on(drawn("fffffff\nfffffff\nfffffff", cities=cities, pace={"production": 20}))
    game.act(["plan Settlers, Barracks", "spend above 0"])
    advance_to(game, 25)
    assert len(seat_of(game).view.cities) == 2


def test_advance_stops_for_what_cannot_wait_and_only_once():
    seat = drawn("rrrrr\nrrrrr\nrrrrr", cities=[(2, 1)], pace={"research": 30})
    game = tools_on(seat)
    game.act(["research Pottery", "plan Barracks, Hanging Gardens", "order Settlers to guard"])
    assert "- Research" in game.advance(100) and seat.view.advances == ("Pottery",)
    turn = seat.view.turn
    assert "with no goal" in game.advance(12) and seat.view.turn == turn + 12 and len(seat.view.advances) > 1
    assert game._desk.book.tally.left >= 1


def test_deals_and_the_launch_are_the_models():
    seat = in_talks(spaceship=True)
    game = tools_on(seat)
    offer_to(seat, 30, "peace")
    gold = seat.view.gold
    assert "Player 1 offers you 30 gold, and asks for peace" in game.decisions()
    assert "Valid: offer 1 " in game.act("offer 1 5000 gold for peace")
    assert "Refused" not in game.act(["accept", "offer player 1 20 gold for peace", "declare war on player 1"])
    (rival,) = seat.view.rivals
    assert (seat.view.gold - gold, rival.relation, rival.offered, rival.notice_given) == (
        10,
        "peace",
        (20, "peace"),
        True,
    )

    game = hegemon.TextGame("ages", "idle")
    build_ship(seat_of(game), 0, (4, 2, 3))
    assert "Refused" in game.act("launch later")
    game.act(re.search(r"\[(\w+)\] launch", game.decisions())[1])
    assert "your ship arrives on turn" in game.status()
    assert advance_to(game, 200).endswith("you have won by spaceship.") and game.outcome == "win"


def test_a_group_attacks_the_city_that_the_model_names():
    units = [*[("Armor", 0, 1)] * 3, ("Phalanx", 0, 1)]
    theirs = {"cities": [{"at": [2, 1], "size": 3}, {"at": [9, 1], "size": 5, "garrison": ["Militia"]}]}
    seat = drawn("\n".join(["g" * 11] * 3), units, theirs=theirs)
    game = tools_on(seat)
    near, far = sorted(seat.view.foreign_cities, key=lambda city: city.at)
    game.act([f"attack {far.name.lower()} with 2 attackers", "order defenders to guard 0,2"])
    assert [unit.target for unit in seat.view.units[:4]] == [far.at, far.at, None, (0, 2)]
    assert f"The attack on {far.name} is over: it has fallen" in advance_to(game, 10)
    assert [city.name for city in seat.view.cities] == [far.name] and seat.view.foreign_cities[0].name == near.name


@pytest.mark.parametrize(("allowance", "allowed"), [("none", []), ("units", ["units"]), ("all", ["units", "cities"])])
def test_a_model_may_delegate_only_what_the_game_allows(allowance, allowed):
    game = hegemon.TextGame("ages", "idle", delegate=allowance)
    assert ("Settlers 2 at" in game.decisions()) == (not allowed)
    for group, single in (("units", "unit 1"), ("cities", seat_of(game).view.cities[0].name)):
        for matter in (single, group):
            assert game.delegate([matter], "Marshal War").startswith("Delegated") == (group in allowed)
    assert "no style called" in game.delegate("units", "my/style.yaml")
    game.delegate("all", "none")
    assert "Settlers 2 at" in game.decisions()


def test_calls_that_come_at_once_take_turns(game):
    twin = copy.deepcopy(game)
    with ThreadPoolExecutor(4) as threads:
        replies = list(threads.map(game.advance, [1] * 8))
    assert sorted(replies) == [twin.advance(1) for _ in range(8)]
