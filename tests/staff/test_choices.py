"""Each of a unit's choices that `test_missions.py` does not reach, on a position that can be seen."""

import pytest
from seats import drawn, game_of, turns_until, unit

import hegemon
from hegemon.sim.mechanics.cities import found_city
from hegemon.staff.knowledge.odds import odds_of

FIELD = "\n".join(["g " * 14] * 3)
SQUARE = "\n".join(["g " * 15] * 15)
LONG_FIELD = "\n".join(["g " * 30] * 3)
STRAIT = "\n".join(["g g g . . . . g g g"] * 3)
NO_RECRUITS = {"units": {"Militia": {"cost": 999}}}


def listed(seat, number, purpose):
    return [choice for choice in seat.choices(number) if choice.purpose == purpose]


def find(seat, number, purpose, **facts):
    """It turns the pages until it comes to such a choice."""
    for _ in range(8):
        for choice in listed(seat, number, purpose):
            if all(getattr(choice, name) == value for name, value in facts.items()):
                return choice
        seat.choose(listed(seat, number, "more")[0])
    raise AssertionError(f"no {purpose} with {facts}")


def is_waiting(seat, number):
    return any(each.kind == "unit" and each.id == number for each in seat.waiting)


def test_every_page_can_pause_and_the_pages_go_round():
    seat = drawn(SQUARE, [("Legion", 7, 7)], [(7, 9)], fog=True)
    pages = [seat.choices(1)]
    while len(pages) < 9 and (len(pages) == 1 or pages[-1] != pages[0]):
        seat.choose(pages[-1][-1])
        pages.append(seat.choices(1))
    assert len(pages) == 4 and all(len(page) <= 16 and "pause" in [each.purpose for each in page] for page in pages)
    others = [each for page in pages[:-1] for each in page if each.purpose not in ("pause", "more")]
    assert len(others) == len(set(others)) and all(str(each) for each in others)


@pytest.mark.parametrize(("way", "east", "south"), [("north", 0, -1), ("west", -1, 0), ("south_east", 1, 1)])
def test_a_sweep_keeps_its_direction_and_asks_again(way, east, south):
    seat = drawn(SQUARE, [("Legion", 7, 7)], fog=True)
    seat.choose(find(seat, 1, "sweep", option=way))
    assert turns_until(seat, lambda: is_waiting(seat, 1), 5) == 4
    assert unit(seat, 1).at == (7 + 4 * east, 7 + 4 * south)


def test_a_move_is_one_step_after_which_a_rider_asks_again():
    seat = drawn("g h g\ng g .", [("Cavalry", 1, 1)])
    assert find(seat, 1, "move", option="north").strength == 200
    assert {each.option for each in listed(seat, 1, "move")} == {"north", "north_east", "west", "north_west"}
    seat.choose(find(seat, 1, "move", option="west"))
    assert unit(seat, 1).at == (0, 1) and is_waiting(seat, 1)


def test_a_search_finds_a_city_on_land_that_was_explored_before_it_was_founded():
    seat = drawn("g " * 14, [("Cavalry", 13, 0)], fog=True, rules=NO_RECRUITS)
    seat.order(1, "go_to", at=(0, 0))
    turns_until(seat, lambda: unit(seat, 1).at == (0, 0), 8)
    assert not listed(seat, 1, "search")
    game = game_of(seat)
    found_city(game, game.players[1], game.grid.at(12, 0))
    turns_until(seat, lambda: seat.view.turn > 30, 30)
    assert not listed(seat, 1, "scout") and not seat.view.foreign_cities
    seat.choose(find(seat, 1, "search"))
    turns_until(seat, lambda: is_waiting(seat, 1), 12)
    assert listed(seat, 1, "storm")[0].at == (12, 0)


def test_any_known_city_can_be_stormed_and_one_under_assault_is_on_the_first_page():
    towns = [(x, 1) for x in (4, 8, 12, 16, 20, 28)]
    seat = drawn(LONG_FIELD, [("Legion", 0, 1), ("Legion", 0, 0)], theirs={"cities": towns})
    assert [each.at for each in listed(seat, 1, "storm")] == towns[:3]
    seat.choose(find(seat, 1, "storm", at=(28, 1)))
    assert unit(seat, 1).target == (28, 1)
    assert [each.at for each in listed(seat, 2, "storm")] == [*towns[:3], (28, 1)]


def test_the_odds_of_a_storm_are_the_armys_whichever_unit_is_asked():
    town = {"at": [13, 1], "size": 4, "garrison": ["Phalanx", "Phalanx"]}
    army = [("Legion", 0, 1), ("Cavalry", 3, 1), ("Catapult", 6, 1), ("Phalanx", 6, 0)]
    seat = drawn(FIELD, army, theirs={"cities": [town]})

    def shown():
        return {(each.odds, each.strength) for number in range(1, 5) for each in listed(seat, number, "storm")}

    a, b, c = (odds_of(8 * attack, defence(seat)) / 100 for attack in (3, 2, 6))
    [(odds, strength)] = shown()
    assert strength == 3 and odds == pytest.approx(100 * (a * b + a * c + b * c - 2 * a * b * c), abs=1)
    seat.choose(listed(seat, 1, "storm")[0])
    assert shown() == {(odds, 3)}


def defence(seat):
    view = seat._host.staff().view
    return view.defence_on(view.grid.at(13, 1), True)


@pytest.mark.parametrize("kind", ["Ironclad", "Bomber"])
def test_ships_and_aircraft_are_shown_the_odds_of_one_battle_and_not_of_taking_a_city(kind):
    town = {"at": [7, 1], "size": 3, "garrison": ["Phalanx", "Phalanx"]}
    seat = drawn(STRAIT, [(kind, 2, 1)], [(2, 1)], theirs={"cities": [town]}, rules=NO_RECRUITS)
    strike = find(seat, 1, "strike", at=(7, 1))
    assert not listed(seat, 1, "storm") and strike.odds > 50 and strike.worth == 20
    seat.choose(strike)
    turns_until(seat, lambda: any("attacked" in event.text for event in seat.view.events), 3)


def test_a_loaded_transport_first_offers_to_land_its_passengers():
    seat = drawn(STRAIT, [("Sail", 4, 1), ("Legion", 4, 1), ("Settlers", 4, 1)], [(0, 1)])
    assert not listed(drawn(STRAIT, [("Sail", 4, 1)]), 1, "land")
    seat.order(3, "settle", at=(9, 1))
    first = seat.choices(1)[0]
    assert str(first).startswith("Land 2 passengers at (9, 1)")
    seat.choose(first)
    turns_until(seat, lambda: len(seat.view.cities) == 2 and unit(seat, 2).at[0] >= 7, 8)


def test_passengers_with_no_mission_are_landed_on_the_nearest_shore():
    seat = drawn(STRAIT, [("Sail", 5, 1), ("Legion", 5, 1)])
    seat.choose(landing := seat.choices(1)[0])
    assert (landing.purpose, landing.at[0]) == ("land", 7)
    turns_until(seat, lambda: unit(seat, 2).at == landing.at, 4)


def test_pillage_goes_to_an_enemys_works_and_destroys_them():
    seat = drawn(FIELD, [("Legion", 4, 1)], theirs={"cities": [{"at": [8, 1], "improved": True}]}, rules=NO_RECRUITS)
    [choice] = listed(seat, 1, "pillage")
    assert seat.view.map["irrigation"][choice.at[::-1]] and choice.at[0] == 6
    seat.choose(choice)
    turns_until(seat, lambda: is_waiting(seat, 1), 4)
    assert not seat.view.map["irrigation"][choice.at[::-1]] and seat.view.map["road"][choice.at[::-1]]


def test_settlers_build_a_fortress_in_the_turns_shown():
    seat = drawn("g h g", [("Settlers", 1, 0)], own={"advances": ["Construction"]})
    seat.choose(choice := find(seat, 1, "fortress"))
    assert turns_until(seat, lambda: is_waiting(seat, 1), 9) == choice.turns
    assert seat.view.map["fortress"][0, 1]


def test_rehome_goes_to_the_city_and_leaves_the_unit_its_move():
    seat = drawn(FIELD, [("Legion", 0, 1)], [(0, 1), (3, 1)], rules=NO_RECRUITS)
    seat.choose(find(seat, 1, "rehome", at=(3, 1)))
    turns_until(seat, lambda: is_waiting(seat, 1), 4)
    assert unit(seat, 1).home == seat.view.cities[1].id
    seat.order(1, "go_to", at=(0, 1))
    turns_until(seat, lambda: is_waiting(seat, 1), 4)
    seat.choose(find(seat, 1, "rehome", at=(0, 1)))
    assert unit(seat, 1).home == seat.view.cities[0].id and is_waiting(seat, 1)


@pytest.mark.parametrize(("purpose", "mission"), [("garrison_ally", "guard"), ("gather_at_ally", "rally")])
def test_troops_can_go_to_an_allys_city(purpose, mission):
    game = {
        "map": {"text": "0gggggg1gggggggggggg2\n" + "g" * 21},
        "seats": [
            {"units": [{"unit": "Phalanx", "at": [4, 0]}], "cities": [{"at": [0, 0]}]},
            {"units": [], "cities": [{"at": [7, 0]}]},
            {"units": [], "cities": [{"at": [20, 0]}]},
        ],
        "relationships": [{"seat": a, "towards": b, "regard": "allies"} for a, b in ((0, 1), (1, 0))],
        "rules": NO_RECRUITS,
    }
    seat = hegemon.take_seat(game, "idle", ally="idle", fog=False)
    seat.choose(listed(seat, 1, purpose)[0])
    turns_until(seat, lambda: unit(seat, 1).at == (7, 0), 4)
    seat.end_turn()
    assert (unit(seat, 1).mission, unit(seat, 1).at) == (mission, (7, 0))


@pytest.mark.parametrize(("purpose", "attacks"), [("storm", False), ("charge", True)])
def test_a_charge_does_not_wait_for_the_others(purpose, attacks):
    town = {"at": [12, 1], "size": 4, "garrison": ["Phalanx", "Phalanx"]}
    seat = drawn(FIELD, [("Legion", 11, 1), ("Legion", 0, 1)], theirs={"cities": [town]})
    seat.order(2, "assault", at=(12, 1))
    seat.choose(listed(seat, 1, purpose)[0])
    assert any("attacked" in event.text for event in seat.view.events) == attacks
