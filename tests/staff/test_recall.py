"""Who asks again, and who does not, on positions that can be seen."""

import pytest
from seats import drawn, game_of, turns_until, unit

from hegemon.sim.mechanics.research import learn
from hegemon.sim.mechanics.units import create_unit
from hegemon.sim.state.spaceship import Spaceship

FIELD = "\n".join(["g " * 30] * 3)
NO_RECRUITS = {"units": {"Militia": {"cost": 999}}}
PEACE = [{"seat": 0, "towards": 1, "regard": "neutral"}, {"seat": 1, "towards": 0, "regard": "neutral"}]


def asking(seat):
    """The units on the field, which leaves out the parked Settlers."""
    return [each.id for each in seat.waiting if each.kind == "unit" and each.at[1] < 3]


def guarded(units, cities, **keys):
    """Every unit has guarded its tile for a turn."""
    seat = drawn(FIELD, units, cities, rules=NO_RECRUITS, **keys)
    for number in range(1, len(units) + 1):
        seat.order(number, "guard")
    seat.end_turn()
    assert not asking(seat)
    return seat


def raider_appears(seat, x):
    game = game_of(seat)
    create_unit(game, next(kind for kind in game.rules.units if kind.name == "Legion"), 1, game.grid.at(x, 0), -1)
    seat.end_turn()


def stays_quiet(seat, turns=6):
    for _ in range(turns):
        seat.end_turn()
        assert not asking(seat)


def test_a_guard_asks_once_when_a_better_defender_has_joined_it():
    seat = guarded([("Militia", 0, 1), ("Phalanx", 2, 1)], [(0, 1)])
    seat.order(2, "guard", at=(0, 1))
    turns_until(seat, lambda: asking(seat), 4)
    assert asking(seat) == [1] and unit(seat, 2).at == (0, 1)
    seat.order(1, "guard")
    stays_quiet(seat)


@pytest.mark.parametrize(("guards", "called"), [(["Militia"], []), (["Militia", "Militia"], [2])])
def test_a_city_that_is_left_empty_calls_a_guard_that_can_be_spared(guards, called):
    seat = guarded([("Militia", 6, 1), *[(kind, 0, 1) for kind in guards]], [(0, 1), (6, 1)])
    seat.order(1, "disband")
    seat.end_turn()
    assert asking(seat) == called
    for number in called:
        seat.order(number, "guard")
    stays_quiet(seat)


def test_an_empty_capital_calls_even_a_lone_guard_which_finds_it_on_its_first_page():
    towns = [(0, 1), (7, 1), (9, 1), (11, 1), (5, 1)]
    seat = guarded([("Militia", 0, 1), ("Militia", 7, 1)], towns)
    seat.order(1, "disband")
    seat.end_turn()
    assert asking(seat) == [2] and (0, 1) in [each.at for each in seat.choices(2) if each.purpose == "garrison"]


def test_a_threatened_city_calls_a_spare_guard():
    seat = guarded([("Militia", 0, 1), ("Militia", 0, 1), ("Militia", 7, 1)], [(0, 1), (7, 1)])
    raider_appears(seat, 10)
    assert asking(seat) == [1]


@pytest.mark.parametrize(("raided", "called"), [(2, [1]), (25, [])], ids=["capital", "other city"])
def test_a_threat_to_the_capital_recalls_an_assault(raided, called):
    theirs = {"cities": [(15, 1)]}
    seat = drawn(FIELD, [("Legion", 6, 1)], [(0, 1), (27, 1)], theirs, rules=NO_RECRUITS)
    seat.order(1, "assault", at=(15, 1))
    raider_appears(seat, raided)
    assert asking(seat) == called


def test_a_scout_asks_once_when_war_begins():
    theirs = {"units": [("Diplomat", 0, 0)]}
    seat = drawn(FIELD, [("Legion", 1, 1)], theirs=theirs, fog=True, relationships=PEACE)
    seat.order(1, "explore")
    stays_quiet(seat, 3)
    seat.set_stance(1, "war")
    seat.end_turn()
    assert asking(seat) == [1]
    seat.order(1, "explore")
    stays_quiet(seat)


def test_those_who_are_counted_in_the_odds_ask_when_the_first_sets_out():
    seat = drawn(FIELD, [("Legion", 0, 1), ("Legion", 2, 1), ("Legion", 12, 1)], theirs={"cities": [(25, 1)]})
    for number in (1, 2, 3):
        seat.order(number, "rally")
    seat.end_turn()
    seat.choose(next(each for each in seat.choices(1) if each.purpose == "storm"))
    assert asking(seat) == [2]


@pytest.mark.parametrize(
    ("advance", "asked"), [("Alphabet", []), ("Pottery", [(0, 1), (5, 1)]), ("Steam Engine", [(5, 1)])]
)
def test_an_advance_asks_only_the_cities_in_which_it_allows_something(advance, asked):
    seat = drawn("g g g g g g .\n" * 3, cities=[(0, 1), (5, 1)], rules=NO_RECRUITS)
    seat.end_turn()
    game = game_of(seat)
    learn(game, game.players[0], next(each.id for each in game.rules.advances if each.name == advance))
    assert [each.at for each in seat.waiting if each.kind == "city"] == asked


def test_a_city_asks_eight_turns_after_it_last_did():
    seat = drawn(FIELD, cities=[(0, 1)], rules=NO_RECRUITS)
    seat.set_rates(0, 0)
    turns = []
    for _ in range(20):
        turns += [seat.view.turn for each in seat.waiting if each.kind == "city"]
        seat.end_turn()
    assert [turn - turns[0] for turn in turns] == [0, 8, 16]


def test_the_treasury_offers_what_was_declined_only_every_fourth_turn():
    seat = drawn(FIELD, cities=[(0, 1)], own={"gold": 500})
    seat.build(seat.view.cities[0], "Barracks")
    turns = []
    for _ in range(10):
        seat.end_turn()
        if any(each.kind == "treasury" for each in seat.waiting):
            turns.append(seat.view.turn)
            seat.choose(seat.choices("treasury")[0])
    assert [turn - turns[0] for turn in turns] == [0, 4, 8]


def launch_from(seat, capital):
    game = game_of(seat)
    game.players[1].spaceship = Spaceship(4, 2, 3, game.turn + 20, game.grid.at(*capital))
    seat.end_turn()


def test_a_launch_recalls_an_assault_which_is_then_offered_the_far_capital():
    towns = [(28, 1), (12, 1), (16, 1), (20, 1)]
    seat = drawn(
        FIELD, [("Legion", 0, 1), ("Legion", 0, 0)], theirs={"cities": towns}, spaceship=True, rules=NO_RECRUITS
    )
    seat.order(1, "assault", at=(12, 1))
    assert (28, 1) not in [each.at for each in seat.choices(1)]
    seat.order(2, "assault", at=(28, 1))
    launch_from(seat, (28, 1))
    assert asking(seat) == [1]
    seat.order(2, "disband")
    assert (28, 1) in [each.at for each in seat.choices(1) if each.purpose == "storm"]
    seat.order(1, "assault", at=(12, 1))
    stays_quiet(seat, 3)


def test_a_launch_in_peace_brings_up_the_stance():
    seat = drawn(FIELD, [("Legion", 4, 1)], theirs={"cities": [(5, 1)]}, spaceship=True, relationships=PEACE)
    seat.end_turn()
    seat.set_stance(1, "peace")
    seat.end_turn()
    assert "stance" not in [each.kind for each in seat.waiting]
    launch_from(seat, (5, 1))
    assert "stance" in [each.kind for each in seat.waiting]
