"""No stock can be cashed in for points in the closing turns."""

import pytest
from positions import board, item, may, put, teach, town
from seats import drawn

from hegemon.sim.mechanics.production import can_buy
from hegemon.sim.rules.records import ITEMS

LAST_OPEN_TURN = 20


def frontier(**keys):
    """Seat 0's capital is at 0. Seat 1 has a town at 5, a lone Legion at 8 and its capital at 12."""
    game = board("g g g g g g g g g g g g g", max_turns=30, **keys)
    home = town(game, 0, 0, size=3)
    town(game, 1, 12, size=3)
    town(game, 1, 5, size=3, buildings=["Temple"])
    put(game, "Legion", 1, 8)
    teach(game, 1, "Alphabet")
    game.players[0].gold, home.item = 30_000, item("Colossus")
    return game, home


TRICKS = [
    pytest.param("Diplomat", 4, "incite", id="incite"),
    pytest.param("Diplomat", 4, "sabotage", id="sabotage"),
    pytest.param("Diplomat", 4, "east", id="steal"),
    pytest.param("Diplomat", 7, "bribe", id="bribe"),
    pytest.param("Caravan", 0, "help_wonder", id="shields for a wonder"),
    pytest.param("Caravan", 4, "east", id="bulbs from a rival's market"),
    pytest.param("Caravan", 10, "open_route", id="bulbs from its own market"),
]


@pytest.mark.parametrize(("name", "x", "key"), TRICKS)
@pytest.mark.parametrize(
    ("keys", "is_closed"),
    [({}, True), ({"goal": {"kind": "capture"}}, False), ({"rules": {"constants": {"settling_in": 0}}}, False)],
)
def test_diplomats_and_caravans_stop_where_points_decide(name, x, key, keys, is_closed):
    game, home = frontier(**keys)
    town(game, 0, 10)
    unit = put(game, name, 0, x, home=home)
    assert [may(game, unit, key) for game.turn in (LAST_OPEN_TURN, 21, 29)] == [True, not is_closed, not is_closed]


def test_gold_buys_only_defence():
    game, home = frontier()
    teach(game, 0, "Bronze Working", "Masonry", "Writing", "Trade", "Railroad", "Pottery", "The Wheel")

    def for_sale():
        return {game.rules.item_name(home.item) for home.item in range(ITEMS) if can_buy(game, game.players[0], home)}

    game.turn = LAST_OPEN_TURN
    assert for_sale() > {"Settlers", "Chariot", "Diplomat", "Caravan", "Library", "Granary", "Darwin's Voyage"}
    game.turn += 1
    assert for_sale() == {"Militia", "Phalanx", "City Walls"}


def test_a_seat_is_told_why_and_is_offered_nothing_that_is_closed():
    units, theirs = [("Diplomat", 4, 0), ("Caravan", 0, 0)], {"cities": [(8, 0), (5, 0)]}
    seat = drawn("g g g g g g g g g", units, [(0, 0)], theirs, own={"gold": 5000}, max_turns=9)
    (city,), (diplomat, caravan, _) = seat.view.cities, seat.view.units
    seat.build(city, "Barracks")
    with pytest.raises(ValueError, match="in the last 10 turns gold buys only defenders and City Walls"):
        seat.buy(city)
    for unit, order in ((diplomat, "incite"), (diplomat, "subvert"), (caravan, "trade")):
        with pytest.raises(ValueError, match="in the last 10 turns Diplomats and Caravans"):
            seat.order(unit, order)
    assert "intrigue" not in {choice.purpose for choice in seat.choices(diplomat)}
