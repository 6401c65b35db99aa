"""`take_seat` and `Seat`: what is refused and why, the choices, and playing on."""

import copy
import dataclasses
import random

import numpy as np
import pytest
from invariants import check_invariants
from positions import MELEE, PRESETS, RULES, played
from random_calls import ITEM_NAMES, random_call
from seats import all_of, build_ship, drawn, game_of, in_talks, offer_to, sum_of, take_first_choices, unit

import hegemon
from hegemon.sim.checksum import checksum
from hegemon.sim.errors import InputError
from hegemon.sim.fields import digest_of

LAND = """
g g g g g g g g g g g g .
g g g g g g g g g g g r .
g g g g g g g g g g g g .
"""


def small_realm(**keys):
    """A Legion with the id 1, Settlers with the id 2, and an inland capital, within sight of the rival."""
    own = {"advances": ["Alphabet", "Map Making", "Gunpowder", "Monarchy", "Banking", "Code of Laws"], "gold": 7}
    theirs = {"cities": [(9, 1)], "units": [("Militia", 7, 1)]}
    return drawn(LAND, [("Legion", 4, 1), ("Settlers", 2, 1)], [(1, 1)], theirs, own=own, **keys)


def capital(seat):
    return seat.view.cities[0]


REFUSALS = [
    (lambda seat: seat.order(1, "asault"), "unknown order 'asault': did you mean 'assault'"),
    (lambda seat: seat.order(1, 3), "give the order by its name"),
    (lambda seat: seat.order(1, "hold"), "unknown order"),
    (lambda seat: seat.order(1, "found_city"), r"Legion 1 at \(4, 1\) cannot .* legal for it here are wait, north"),
    (lambda seat: seat.order(1, "settle"), "only Settlers"),
    (lambda seat: seat.order(1, "go_to"), "needs a place"),
    (lambda seat: seat.order(1, "north", at=(4, 0)), "only a mission takes `at`"),
    (lambda seat: seat.order(1, "go_to", at=(13, 0)), r"\(13, 0\) is off the map: x is 0 to 12"),
    (lambda seat: seat.order(1, "go_to", at=(0, -1)), "off the map"),
    (lambda seat: seat.order(1, "go_to", at=(1.5, 0)), "two whole numbers"),
    (lambda seat: seat.order(1, "go_to", at="12"), "two whole numbers"),
    (lambda seat: seat.order(1, "go_to", at=(12, 0)), "no land unit can stand"),
    (lambda seat: seat.order(1, "assault", at=(5, 0)), "no enemy is there"),
    (lambda seat: seat.order(2, "settle", at=(2, 1)), "no city can be founded there"),
    (lambda seat: seat.order(99, "wait"), "no unit 99"),
    (lambda seat: seat.order(True, "wait"), "a unit is one of view.units"),
    (lambda seat: seat.order(capital(seat), "wait"), "a unit is one of view.units"),
    (lambda seat: seat.order(seat.view.foreign_units[0], "wait"), "not this seat's"),
    (lambda seat: seat.order(-1, "wait"), "not this seat's"),
    (lambda seat: seat.order(hegemon.take_seat().view.units[0], "wait"), "another seat or another game"),
    (lambda seat: seat.build(capital(seat), "Chariott"), "did you mean 'Chariot'"),
    (lambda seat: seat.build(capital(seat), "chariot"), "cannot build Chariot: it needs The Wheel"),
    (lambda seat: seat.build(capital(seat), "Trireme"), "only a port builds ships"),
    (lambda seat: seat.build(capital(seat), "Palace"), "it has one already"),
    (lambda seat: seat.build(capital(seat), "Bank"), "it needs a Marketplace in the city"),
    (lambda seat: seat.build(capital(seat), "Courthouse"), "its Palace does that work"),
    (lambda seat: seat.build(capital(seat), "Nomads"), "unknown item"),
    (lambda seat: seat.build(seat.view.foreign_cities[0], "Settlers"), "is a foreign city"),
    (lambda seat: seat.build(10**30, "Settlers"), "no city with the id"),
    (lambda seat: seat.build(None, "Settlers"), "a city is one of view.cities"),
    (lambda seat: seat.buy(capital(seat)), "Gunpowder has made it obsolete"),
    (lambda seat: seat.research("Alphabet"), "known already"),
    (lambda seat: seat.research("Mathematics"), "it needs Masonry"),
    (lambda seat: seat.research("Future Technology"), "after all other advances"),
    (lambda seat: seat.set_rates(60, 20), "tenths of trade"),
    (lambda seat: seat.set_rates(6, 5), "add up to 10 at most"),
    (lambda seat: seat.set_rates(0.5, 0), "whole numbers"),
    (lambda seat: seat.adopt("Monarchy"), "can next be changed on turn 6"),
    (lambda seat: seat.adopt("Democracy"), "it needs Democracy"),
    (lambda seat: seat.adopt("Anarchy"), "between two governments"),
    (lambda seat: seat.set_stance(0, "war"), r"a rival is one of view.rivals or its id \(1\)"),
    (lambda seat: seat.set_stance(1, "truce"), "unknown stance"),
    (lambda seat: seat.choose("found"), "a choice is one of"),
    (lambda seat: seat.choose(hegemon.take_seat().choices("research")[0]), "in another game"),
    (lambda seat: seat.choices(None), "a subject is one of"),
    (lambda seat: seat.choices("reserch"), "did you mean 'research'"),
    (lambda seat: seat.choices(seat.view.foreign_units[0]), "a subject is one of"),
    (lambda seat: seat.play_out("marshall"), "did you mean 'marshal'"),
    (lambda seat: seat.play_out("sample_commanders:Dabbler"), "play_out takes a script"),
    (lambda seat: seat.play_out(turns=-1), "turns is a whole number"),
    (lambda seat: seat.save(None), "given by its path"),
]


def test_an_illegal_call_says_why_and_changes_nothing():
    seat = small_realm()
    before = all_of(seat)
    for call, reason in REFUSALS:
        with pytest.raises(ValueError, match=reason):
            call(seat)
    assert all_of(seat) == before


def test_refusals_that_follow_from_earlier_orders():
    seat = small_realm()
    seat.build(capital(seat).name.upper(), "settlers")
    with pytest.raises(
        ValueError, match=f"the price is {capital(seat).price} gold, and the treasury holds {seat.view.gold}"
    ):
        seat.buy(capital(seat).id)
    stale = seat.choices("research")[0]
    seat.research("the_wheel")
    with pytest.raises(ValueError, match="The Wheel is under way"):
        seat.research("Pottery")
    with pytest.raises(ValueError, match="no longer among the choices for research"):
        seat.choose(stale)
    seat.order(np.int64(1), "North-East")
    with pytest.raises(ValueError, match="no moves left"):
        seat.order(1, "north")
    settlers, stale = unit(seat, 2), seat.choices(2)[0]
    seat.order(settlers, "disband")
    assert seat.choices(settlers) == seat.choices(2) == []
    with pytest.raises(ValueError, match="unit 2 is dead"):
        seat.order(settlers, "wait")
    with pytest.raises(ValueError, match="which has gone"):
        seat.choose(stale)
    with pytest.raises(ValueError, match="no diplomacy"):
        small_realm(diplomacy=False).set_stance(1, "peace")
    with pytest.raises(ValueError, match="not met it yet"):
        hegemon.take_seat().set_stance(1, "peace")


@pytest.mark.parametrize(
    "arguments",
    [
        {"seat": 2},
        {"seat": "0"},
        {"seed": -1},
        {"fog": "no"},
        {"map": 3},
        {"game": "settle", "seat": 1},
        {"opponent": 3},
    ],
    ids=str,
)
def test_bad_arguments_are_refused(arguments):
    with pytest.raises(ValueError):
        hegemon.take_seat(**arguments)


def test_matters_of_state_by_name():
    seat = drawn(LAND, cities=[(1, 1)], own={"advances": ["Monarchy"], "gold": 500})
    while seat.view.turn < 6:
        seat.end_turn()
    seat.build(capital(seat), "Barracks")
    price, gold = capital(seat).price, seat.view.gold
    seat.buy(capital(seat))
    with pytest.raises(ValueError, match="it has bought Barracks this turn"):
        seat.build(capital(seat), "Settlers")
    assert {"government", "stance"} <= {subject.kind for subject in seat.waiting}
    seat.adopt("Monarchy")
    seat.set_stance(seat.view.rivals[0], "peace")
    seat.set_rates(science=7, luxury=1)
    assert not {"government", "stance", "rates"} & {subject.kind for subject in seat.waiting}
    view = seat.view
    assert (view.gold, view.government, view.science_rate, view.luxury_rate) == (gold - price, "Anarchy", 7, 1)
    assert view.rivals[0].stance == "peace"
    with pytest.raises(ValueError, match="there is anarchy, and the government can next be changed on turn 14"):
        seat.adopt("Despotism")
    seat.end_turn()
    seat.end_turn()
    assert seat.view.government == "Monarchy" and "Barracks" in capital(seat).buildings


def test_going_through_waiting_passes_over_what_has_gone_or_has_its_orders():
    seat = drawn(LAND, [("Legion", x, 1) for x in range(3)])
    waiting = seat.waiting
    seat.order(1, "disband")
    seat.order(2, "guard")
    assert isinstance(waiting, list) and [each.id for each in waiting[:] if each.kind == "unit"] == [1, 2, 3, 4]
    assert [each.id for each in waiting if each.kind == "unit"] == [3, 4]


def test_a_choice_is_read_only_and_says_what_it_is():
    seat = drawn(LAND, [("Legion", 4, 1)], theirs={"units": [("Militia", 5, 1)]})
    choice = seat.choices(1)[0]
    assert (choice.purpose, choice.subject, choice.at, choice.option) == ("strike", unit(seat, 1), (5, 1), 1)
    assert str(choice) == f"Attack the units of player 1 at (5, 1): {choice.odds}% odds, to kill 10 shields' worth"
    with pytest.raises(dataclasses.FrozenInstanceError):
        choice.odds = 100


def all_pages(seat, subject):
    options = []
    while (choices := seat.choices(subject))[0].option not in options:
        assert len(choices) <= 16
        options += [choice.option for choice in choices if choice.purpose != "more"]
        if choices[-1].purpose == "more":
            seat.choose(choices[-1])
    return options


def test_every_item_government_and_stance_can_be_reached_through_the_choices():
    """Each item in a realm that knows what it needs, and all else that does not make it obsolete."""
    rows, reached = [*RULES.units[:-1], *RULES.buildings], set()
    for last in {row.obsoleted_by for row in rows}:
        if {row.name for row in rows if row.obsoleted_by == last} <= reached:
            continue
        wanted = {row.needs for row in rows if row.obsoleted_by == last}
        ends = {row.obsoleted_by for row in rows} - wanted
        advances = [advance.name for advance in RULES.advances if advance.id not in ends]
        mills = ["Marketplace", "Library", "Factory", "Bank", "Manhattan Project"][: 5 if last < 0 else 3]
        cities = [{"at": [1, 1]}, {"at": [5, 1], "buildings": mills[:3]}, {"at": [11, 0], "buildings": mills[2:]}]
        for towns in (cities, cities[:2]) if last < 0 else (cities,):
            seat = drawn(LAND, cities=towns, own={"advances": advances})
            for city in seat.view.cities:
                options = all_pages(seat, city)
                assert sorted(options) == sorted(city.can_build)
                reached.update(options)
    seat = drawn(
        LAND, cities=[{"at": [1, 1], "buildings": ["Apollo Program"]}], own={"advances": "all"}, spaceship=True
    )
    reached.update(all_pages(seat, seat.view.cities[0]))
    assert reached == set(ITEM_NAMES)

    seat = drawn(LAND, cities=[(1, 1)], own={"advances": "all"})
    while seat.view.turn < 6:
        seat.end_turn()
    assert set(all_pages(seat, "government")) == {government.name for government in RULES.governments[1:]}
    assert set(all_pages(seat, seat.view.rivals[0])) == {"peace", "war"}


@pytest.mark.parametrize("game", ["duel", "islands", "crossing", "siege", pytest.param(MELEE, id="melee")])
def test_the_loop_of_first_choices_plays_to_an_outcome(game):
    seat = hegemon.take_seat(game, seed=1, max_turns=25)
    while seat.outcome is None:
        for subject in seat.waiting:
            seat.choose(seat.choices(subject)[0])
        seat.end_turn()
    assert seat.outcome in ("win", "draw", "loss") and seat.waiting == [] and seat.view.text()
    for call in (lambda: seat.set_rates(5, 5), lambda: seat.research("Pottery"), seat.play_out):
        with pytest.raises(ValueError, match=f"the game is over, with a {seat.outcome}"):
            call()


def test_an_order_that_ends_the_game_does_not_break_the_loop():
    seat = hegemon.take_seat({"goal": {"kind": "cities", "amount": 1}, "players": 1})
    for subject in seat.waiting:
        seat.choose(seat.choices(subject)[0])
    assert seat.outcome == "win"
    seat.end_turn()
    with pytest.raises(ValueError, match="the game is over"):
        seat.end_turn()


def test_a_seat_that_is_out_loses_at_once_unless_an_ally_plays_on():
    seat = hegemon.take_seat({"players": 3})
    seat.order(1, "disband")
    assert (seat.outcome, seat.view.turn, game_of(seat).is_over()) == ("loss", 0, False)
    seat = hegemon.take_seat({"players": 3, "alliances": [[0, 2]], "max_turns": 12}, "idle")
    seat.order(1, "disband")
    assert (seat.outcome, seat.view.turn) == ("win", 12)


@pytest.mark.parametrize("script", ["marshal", "classic", "skirmish"])
@pytest.mark.parametrize("place", [0, 1])
def test_play_out_from_the_start_is_that_scripts_own_game(script, place):
    seat = hegemon.take_seat(seed=3, seat=place, max_turns=30)
    seat.play_out(script)
    names = ["classic", script] if place else [script, "classic"]
    assert sum_of(seat) == checksum(played("duel", 3, *names, studied=place, max_turns=30))


def test_marshal_keeps_the_missions_and_the_other_scripts_begin_afresh():
    whole, pieces = (hegemon.take_seat(seed=2) for _ in range(2))
    whole.play_out(turns=30)
    for turns in (0, 12, 1, 17):
        pieces.play_out(turns=turns)
    assert pieces.view.turn == 30 and sum_of(whole) == sum_of(pieces)
    assert any(each.mission for each in pieces.view.units)
    for script in ("skirmish-rush", "skirmish-naval", "classic", "campaign", "random", "idle"):
        pieces.play_out(script, 6)
        assert not any(each.mission for each in pieces.view.units)
        take_first_choices(pieces, 1)
        check_invariants(game_of(pieces))


@pytest.mark.parametrize("rival", ["classic", "sample_bots:Wanderer", "sample_commanders:Dabbler"])
def test_a_copy_plays_on_alike_and_apart(rival):
    seat = hegemon.take_seat(opponent=rival, seat=1)
    take_first_choices(seat, 8)
    twin, before = copy.deepcopy(seat), sum_of(seat)
    twin.choose(seat.choices("rates")[0])
    take_first_choices(twin, 12)
    assert sum_of(seat) == before != sum_of(twin)
    seat.choose(seat.choices("rates")[0])
    take_first_choices(seat, 12)
    assert sum_of(seat) == sum_of(twin)


def play_at_random(game, seed, turns):
    seat = hegemon.take_seat(game, seed=seed)
    if seat.view.goal is None and not seat.view.cities:
        seat.play_out(turns=25)
    return call_at_random(seat, seed, turns)


def call_at_random(seat, seed, turns):
    """Returns how many calls were legal, and how many refused."""
    chance, tally = random.Random(seed), [0, 0]
    for _ in range(turns):
        for _ in range(4 + min(12, len(seat.view.units))):
            call, notes = random_call(seat, chance), game_of(seat).brains[0]
            before = (sum_of(seat), digest_of(notes))
            try:
                call()
                tally[0] += 1
            except ValueError as refusal:
                assert type(refusal) is InputError and "is not legal now" not in str(refusal)
                assert (sum_of(seat), digest_of(notes)) == before, refusal
                tally[1] += 1
        check_invariants(game_of(seat))
        if seat.outcome is not None:
            break
        seat.end_turn()
    return tally


@pytest.mark.parametrize("game", [*PRESETS, pytest.param(MELEE, id="melee")])
def test_random_calls_keep_the_invariants_and_a_refusal_changes_nothing(game):
    legal, refused = play_at_random(game, 0, 10)
    assert legal > 5 and refused > 5


@pytest.mark.parametrize("seed", range(4))
def test_random_calls_in_talks_and_in_the_race_for_space(seed):
    seat = in_talks(spaceship=True, rules={"constants": {"talks_every": 1}})
    offer_to(seat, "Alphabet", 30)
    build_ship(seat, 0, (4, 2, 3))
    legal, refused = call_at_random(seat, seed, 25)
    assert legal > 5 and refused > 5
