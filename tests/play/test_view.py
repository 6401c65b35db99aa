"""`View`: what it shows, that it stands still, and that nothing hidden shows in it, its page or the choices."""

import copy
import dataclasses
import json
import pickle
import re

import numpy as np
import pytest
from paths import ROOT
from positions import MELEE
from scrambling import scramble
from seats import all_of, build_ship, drawn, game_of, in_talks, offer_to, subjects_of, sum_of

import hegemon
from hegemon.play.seat.records.names import city_name
from hegemon.play.seat.records.news import WORDS
from hegemon.play.seat.seat import Seat
from hegemon.play.seat.view import look


def all_shown(seat):
    seat = Seat(seat._host)  # or the view that it has kept would pass for honest
    choices = [[(str(each), repr(each)) for each in seat.choices(subject)] for subject in subjects_of(seat)]
    view = seat.view
    advice = [seat.advice(subject) for subject in subjects_of(seat)]
    places = [(x, x * 7 % view.height) for x in range(0, view.width, 5)]
    routes = [seat.route(unit, at) for unit in view.units[:6] for at in places]
    return view.to_dict(), view.text(), list(seat.waiting), choices, advice, routes


@pytest.mark.parametrize("game", ["duel", "islands", "alliance", pytest.param(MELEE | {"alliances": []}, id="melee")])
def test_hidden_things_show_in_neither_view_nor_page_nor_choices(game):
    seat, chance, changes = hegemon.take_seat(game, seed=2), np.random.default_rng(0), 0
    for _ in range(5):
        altered = copy.deepcopy(seat)
        changes += scramble(game_of(altered), 0, chance)
        assert all_shown(altered) == all_shown(seat) and sum_of(altered) != sum_of(seat)
        if seat.outcome is None:
            seat.play_out(turns=14 if isinstance(game, str) else 1)
    assert changes > 10


def test_a_rivals_gold_and_later_advances_show_in_no_talks_offer_or_ship():
    seat = in_talks(spaceship=True)
    offer_to(seat, "Alphabet", 30)
    build_ship(seat, 1, (5, 3, 3))
    altered = copy.deepcopy(seat)
    scramble(game_of(altered), 0, np.random.default_rng(0))
    assert seat.view.offers and seat.view.rivals[0].can_offer and seat.view.spaceship.building
    assert all_shown(altered) == all_shown(seat) and sum_of(altered) != sum_of(seat)

    def reply(seat, give, ask):
        try:
            return copy.deepcopy(seat).offer(1, give, ask)
        except ValueError as refusal:
            return str(refusal)

    for terms in [("peace", 900), *(("peace", name) for name in list(seat.rules.advances)[:11]), ("Pottery", 1)]:
        assert reply(altered, *terms) == reply(seat, *terms)


def test_ids_and_regions_tell_nothing_of_what_is_unseen():
    """In one world the rival has more units and cities, and the land across the strait is the largest."""
    shown = []
    for beyond, hidden in (("g . . . . .", []), ("g g g g g g", [("Legion", 10, 0)] * 3)):
        picture = "\n".join([f"g g g . g g {beyond}"] * 2)
        theirs = {"units": [*hidden, ("Legion", 4, 0)], "cities": [(9, 1), (4, 1)][not hidden :]}
        seat = drawn(
            picture, [("Settlers", 0, 0)], [(2, 0)], theirs, fog=True, rules={"units": {"Militia": {"cost": 99}}}
        )
        seat.order(1, "found_city")
        for _ in range(2):
            seat.end_turn()
        shown.append(all_shown(seat))
    assert shown[0] == shown[1]
    assert [unit.id for unit in seat.view.foreign_units] == [-1]
    assert seat.view.map["land"][0, :6].tolist() == [1, 1, 1, 0, 2, 0]


def test_a_view_of_a_drawn_position():
    theirs = {"cities": [{"at": [4, 1], "size": 3, "garrison": ["Phalanx"]}]}
    view = drawn("g h g . g g g\ng g g . g g g\ng g g . g g g", [("Legion", 1, 0)], [(2, 1)], theirs, fog=True).view
    (city,), (foreign,), legion = view.cities, view.foreign_cities, view.units[0]
    assert (legion.id, legion.type, legion.at, legion.attack, legion.moves) == (1, "Legion", (1, 0), 3, 1)
    assert (city.at, city.size, city.port, city.buildings) == ((2, 1), 2, True, ("Palace",))
    assert (foreign.owner, foreign.size, foreign.defenders, foreign.defence, foreign.turn) == (1, 3, 1, 2, 0)
    assert view.terrain_names[view.map["terrain"][0, 1]] == "Hills" and view.map["terrain"][0, 5] == -1
    assert (view.map["food"][1, 3], view.map["food"][1, 5], view.map["holder"][1, 4]) == (1, 0, 1)
    assert all(plane.shape == (view.height, view.width) for plane in view.map.values())
    regions = [(each.id, each.kind, each.tiles, each.explored, each.touches) for each in view.regions]
    assert regions[:2] == [(1, "land", 9, True, (4,)), (2, "land", 3, False, (4,))]
    assert regions[2:] == [(3, "land", 1, True, ()), (4, "sea", 3, True, (1, 2))]
    assert [dataclasses.astuple(row) for row in view.strength] == [(0, 1, 3, 1, 1), (0, 3, 0, 1, 0), (1, 2, 1, 2, 1)]
    assert view.steps(legion, foreign) == 3 and view.unit_types["Chariot"].needs == "The Wheel"
    assert f"{foreign.name} at (4, 1), of player 1: size 3, 1 defender (best defence 2), in sight." in view.text()
    assert re.search(r"^  1 g.g.g@\..g#$", view.text(), re.MULTILINE)


def test_a_view_is_read_only_and_stands_still_and_looking_changes_nothing():
    seat = hegemon.take_seat(seed=1)
    seat.play_out(turns=30)
    before, unread = all_of(seat), seat.view
    then = all_shown(seat)
    assert all_of(seat) == before
    seat.play_out(turns=20)
    assert (unread.to_dict(), unread.text()) == then[:2] != all_shown(seat)[:2]
    assert json.loads(json.dumps(then[0])) == then[0]
    assert pickle.loads(pickle.dumps(seat.view)).to_dict() == seat.view.to_dict()
    for thing, name in ((unread, "gold"), (unread.units[0], "at"), (unread.cities[0], "size")):
        with pytest.raises(AttributeError):
            setattr(thing, name, 0)
    with pytest.raises(ValueError, match="read-only"):
        unread.map["terrain"][0, 0] = 1


def test_a_pickled_view_is_whole_and_tells_no_more_than_the_view():
    """The Legion in sight has another id in the game when the rival has made more units before it."""
    seats = [
        drawn("g g g g g g g g g g g", [("Legion", 3, 0)], [(0, 0)], {"units": theirs}, fog=True)
        for theirs in ([("Legion", 4, 0)], [*[("Legion", 10, 0)] * 3, ("Legion", 4, 0)])
    ]
    views = [look(seat._host.staff(), seat_mark=0) for seat in seats]
    packed = pickle.dumps(views[0])
    assert packed == pickle.dumps(views[1]) and b"hegemon.sim.game" not in packed
    opened = pickle.loads(pickle.dumps(pickle.loads(packed)))
    assert (opened.to_dict(), opened.text()) == (views[0].to_dict(), views[0].text()) and opened.foreign_units
    with pytest.raises(ValueError, match="read-only"):
        opened.map["terrain"][0, 0] = 1


def test_events_are_those_since_the_last_turn():
    seat = hegemon.take_seat()
    seat.order(1, "found_city")
    (event,), (city,) = seat.view.events, seat.view.cities
    assert (event.kind, event.seat, event.at, str(event)) == ("founded", 0, city.at, f"You founded {city}.")
    seat.end_turn()
    assert seat.view.events == ()


def test_every_event_of_the_rules_has_words():
    sources = "".join(path.read_text() for path in (ROOT / "sim").rglob("*.py"))
    assert set(re.findall(r'game\.log\("(\w+)"', sources)) - {"barbarians"} == set(WORDS) - {"lost", "no_deal"}


def test_every_tile_of_the_largest_map_has_a_name_of_its_own():
    assert len({city_name(tile) for tile in range(512 * 512)}) == 512 * 512


def test_the_page_of_a_large_map_stays_readable():
    view = hegemon.take_seat({"map": {"width": 128, "height": 128}, "players": 7}, fog=False).view
    page = view.text()
    assert len(page) < 6000 and page.isascii() and "\x1b" not in page and "In outline" in page
    assert "Round (3, 120)" in view.text(around=(3, 120))


def test_the_page_follows_known_land_round_a_map_that_wraps():
    game = {"map": {"text": "\n".join(["wrap: true", "g" * 30, "0" + "g" * 14 + "1" + "g" * 14, "g" * 30])}}
    assert "  x 29  1\n" in hegemon.take_seat(game).view.text()
