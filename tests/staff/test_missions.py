"""Each mission, given through `Seat.order` on a position that can be seen."""

import pytest
from seats import drawn, turns_until, unit

STRAIT = """
g g g . . g g g
g g g . . g g g
g g g . . g g g
"""
WIDE_SEA = "\n".join(["g g g . . . . . . . . g g"] * 3)
FIELD = "\n".join(["g " * 14] * 3)
NO_RECRUITS = {"units": {"Militia": {"cost": 999}}}  # which an idle city would otherwise keep making


def city_at(seat, at):
    return next((city for city in seat.view.cities if city.at == at), None)


def is_waiting(seat, number):
    return any(each.kind == "unit" and each.id == number for each in seat.waiting)


def test_go_to_walks_round_a_lake_and_then_the_unit_asks_again():
    seat = drawn("g . g\ng . g\ng g g", [("Legion", 0, 0)])
    seat.order(1, "go_to", at=(2, 0))
    assert (unit(seat, 1).at, unit(seat, 1).mission, unit(seat, 1).target) == ((0, 1), "go_to", (2, 0))
    assert turns_until(seat, lambda: is_waiting(seat, 1), 6) == 4
    assert (unit(seat, 1).at, unit(seat, 1).mission) == ((2, 0), None)


def test_a_key_ends_the_mission():
    seat = drawn(FIELD, [("Legion", 0, 1)])
    seat.order(1, "go_to", at=(9, 1))
    seat.end_turn()
    seat.order(1, "fortify")
    seat.end_turn()
    assert (unit(seat, 1).at[0], unit(seat, 1).mission, unit(seat, 1).activity) == (1, None, "fortified")


def test_an_enemy_that_comes_into_sight_interrupts_a_march():
    seat = drawn(FIELD, [("Legion", 0, 1)], theirs={"units": [("Legion", 6, 1)]}, fog=True)
    seat.order(1, "go_to", at=(13, 1))
    turns_until(seat, lambda: is_waiting(seat, 1), 8)
    assert unit(seat, 1).at[0] == 5 and [each.in_sight for each in seat.view.foreign_units] == [True]
    assert "strike" in [choice.purpose for choice in seat.choices(unit(seat, 1))]


def test_explore_ends_when_the_land_is_known():
    seat = drawn(FIELD, [("Cavalry", 0, 1)], fog=True)
    seat.order(1, "explore")
    turns_until(seat, lambda: is_waiting(seat, 1), 14)
    assert seat.view.map["seen"][:3].all()


def test_settle_founds_a_city_there_or_finds_a_site_or_joins_a_city():
    seat = drawn(FIELD, [("Settlers", 0, 1), ("Settlers", 12, 1), ("Settlers", 6, 1)], [(7, 1)], rules=NO_RECRUITS)
    seat.order(1, "settle", at=(2, 1))
    seat.order(2, "settle")
    seat.order(3, "settle", at=seat.view.cities[0])
    turns_until(seat, lambda: len(seat.view.units) == 1, 4)
    assert len(seat.view.cities) == 3 and city_at(seat, (2, 1)) and city_at(seat, (7, 1)).size == 3


def test_improve_builds_all_the_works_that_pay():
    seat = drawn("g g g g p .", [("Settlers", 3, 0)])
    seat.order(1, "improve", at=(4, 0))
    turns_until(seat, lambda: is_waiting(seat, 1), 12)
    assert seat.view.map["road"][0, 4] and seat.view.map["irrigation"][0, 4]


def test_a_guard_goes_there_digs_in_and_stays():
    seat = drawn(FIELD, [("Phalanx", 0, 1)], [(3, 1)])
    seat.order(1, "guard", at=(3, 1))
    for _ in range(12):
        seat.end_turn()
        assert not is_waiting(seat, 1)
    assert (unit(seat, 1).at, unit(seat, 1).activity) == ((3, 1), "fortified")


def test_a_rally_waits_for_the_last_to_come():
    seat = drawn(FIELD, [("Legion", 0, 1), ("Legion", 6, 1)])
    for number in (1, 2):
        seat.order(number, "rally", at=(5, 1))
    turns_until(seat, lambda: is_waiting(seat, 2), 8)
    assert unit(seat, 1).at == unit(seat, 2).at == (5, 1)


def test_an_assault_gathers_before_it_strikes():
    town = {"at": [12, 1], "size": 4, "garrison": ["Phalanx", "Phalanx"]}
    seat = drawn(FIELD, [("Catapult", 8, 1), *[("Catapult", 5, 1)] * 5], theirs={"cities": [town]}, rules=NO_RECRUITS)
    for number in range(1, 7):
        seat.order(number, "assault", at=(12, 1))
    while unit(seat, 2).at[0] < 8:
        assert unit(seat, 1).at[0] == 9 and not seat.view.events
        seat.end_turn()
    turns_until(seat, lambda: city_at(seat, (12, 1)), 8)
    assert "captured" in [event.kind for event in seat.view.events]


def test_an_assault_on_units_in_the_open():
    seat = drawn(FIELD, [("Armor", 0, 1)], theirs={"units": [("Diplomat", 2, 1)]})
    seat.order(1, "assault", at=(2, 1))
    assert [event.text for event in seat.view.events] == ["Your Armor attacked player 1's Diplomat at (2, 1), and won."]


@pytest.mark.parametrize(
    ("sea", "ship", "goal"),
    [(STRAIT, "Trireme", (7, 1)), (STRAIT, "Sail", (7, 1)), (WIDE_SEA, "Sail", (12, 1))],
    ids=["trireme", "sail", "wide"],
)
@pytest.mark.parametrize("fog", [False, True], ids=["seen", "unseen"])
@pytest.mark.parametrize("berth", [(2, 1), (3, 0)], ids=["port", "open shore"])
def test_a_mission_across_water_finds_a_ship_boards_sails_and_lands(sea, ship, goal, fog, berth):
    seat = drawn(sea, [("Settlers", 0, 1), (ship, *berth)], [berth] if berth == (2, 1) else [], fog=fog)
    assert seat.view.map["seen"][goal[::-1]] != fog
    seat.order(1, "settle", at=goal)
    turns_until(seat, lambda: unit(seat, 2).mission == "ferry", 4)
    turns_until(seat, lambda: city_at(seat, goal), 16)
    assert is_waiting(seat, 2)


def test_a_trireme_does_not_put_out_on_a_sea_that_it_cannot_cross_in_a_turn():
    seat = drawn(WIDE_SEA, [("Legion", 1, 1), ("Trireme", 3, 1)])
    seat.order(1, "go_to", at=(12, 1))
    turns_until(seat, lambda: is_waiting(seat, 1), 20)
    assert unit(seat, 1).at[0] <= 3 and unit(seat, 2).at[0] == 3


def test_a_ship_makes_as_many_crossings_as_it_takes():
    seat = drawn(STRAIT, [("Trireme", 3, 1), *[("Legion", 1, 1)] * 3])
    for number in (2, 3, 4):
        seat.order(number, "go_to", at=(7, 1))
    turns_until(seat, lambda: all(unit(seat, number).at == (7, 1) for number in (2, 3, 4)), 20)


def test_ferry_lands_whoever_is_aboard():
    seat = drawn(STRAIT, [("Sail", 3, 1), ("Legion", 3, 1), ("Legion", 3, 1)])
    seat.order(1, "ferry", at=(6, 0))
    turns_until(seat, lambda: unit(seat, 2).at == unit(seat, 3).at == (6, 0), 5)


def test_an_assault_crosses_water():
    seat = drawn(STRAIT, [("Sail", 3, 1), ("Legion", 1, 1)], theirs={"cities": [(7, 1)]}, rules=NO_RECRUITS)
    seat.order(2, "assault", at=(7, 1))
    turns_until(seat, lambda: city_at(seat, (7, 1)), 12)


def test_with_no_ship_a_crossing_is_refused():
    with pytest.raises(ValueError, match=r"Legion 1 at .* cannot be reached on foot, and the seat has no transport"):
        drawn(STRAIT, [("Legion", 0, 1)]).order(1, "go_to", at=(7, 1))


@pytest.mark.parametrize("aircraft", ["Fighter", "Bomber"])
@pytest.mark.parametrize("order", ["assault", "go_to"])
def test_aircraft_land_again_though_nobody_tells_them_to(aircraft, order):
    seat = drawn(FIELD, [(aircraft, 0, 1)], [(0, 1)], theirs={"units": [("Diplomat", 4, 0)]})
    seat.order(1, order, at=(4, 0) if order == "assault" else (4, 2))
    assert unit(seat, 1).at != (0, 1)
    assert bool(seat.view.events) == (order == "assault")
    for _ in range(4):
        seat.end_turn()
    assert unit(seat, 1).at == (0, 1)


def test_trade_opens_a_route_from_the_caravans_home():
    seat = drawn(FIELD, [("Caravan", 0, 1)], [(0, 1)], theirs={"cities": [(5, 1)]})
    seat.order(1, "make_home")
    seat.order(1, "trade", at=(5, 1))
    turns_until(seat, lambda: unit(seat, 1) is None, 6)
    assert "trade" in [event.kind for event in seat.view.events]


def test_trade_helps_with_a_wonder():
    seat = drawn(FIELD, [("Caravan", 3, 1)], [(0, 1)], own={"advances": ["Bronze Working"]})
    seat.build(seat.view.cities[0], "Colossus")
    seat.order(1, "trade")
    turns_until(seat, lambda: unit(seat, 1) is None, 5)
    assert seat.view.cities[0].shields_stored >= 50


@pytest.mark.parametrize(("gold", "event"), [(3000, "captured"), (0, "theft")])
def test_subvert_buys_the_city_or_else_steals(gold, event):
    theirs = {"cities": [(13, 1), (5, 1)], "advances": ["Pottery"]}
    seat = drawn(FIELD, [("Diplomat", 0, 1)], [(0, 1)], theirs, own={"gold": gold})
    seat.order(1, "subvert", at=(5, 1))
    turns_until(seat, lambda: unit(seat, 1) is None, 6)
    assert event in [each.kind for each in seat.view.events]


def test_an_exploring_trireme_crosses_a_strait_once_it_has_seen_the_far_side():
    seat = drawn("\n".join(["g g . . . g g g"] * 3), [("Trireme", 4, 1)], fog=True)
    seat.order(1, "explore")
    turns_until(seat, lambda: seat.view.map["seen"][:3, 1].all(), 8)
