"""What a seat is told of a way, of the rules, and of what its orders did."""

import pickle

import pytest
from seats import all_of, drawn, unit

import hegemon
from hegemon.configs.rules import TABLES, table_of

COAST = """
    g g h m g g . . . g
    g . . . . g . . . g
    g g g g g g . . . g
"""


@pytest.mark.parametrize(
    ("kind", "start", "goal", "turns"),
    [
        ("Legion", (0, 0), (5, 0), 4),
        ("Armor", (0, 2), (5, 1), 1),
        ("Sail", (6, 0), (8, 2), 0),
        ("Sail", (1, 1), (4, 1), 0),
    ],
)
def test_a_route_is_the_way_that_go_to_then_takes(kind, start, goal, turns):
    seat = drawn(COAST, [(kind, *start)])
    before, route = all_of(seat), seat.route(1, goal)
    assert all_of(seat) == before and route.tiles[-1] == goal and route.turns == turns
    assert all(seat.view.steps(*pair) == 1 for pair in zip((start, *route.tiles), route.tiles, strict=False))
    seat.order(1, "go_to", goal)
    while unit(seat, 1).at != goal:
        assert unit(seat, 1).at in route.tiles
        seat.end_turn()
        turns -= 1
    assert turns in (0, -1)  # a mission moves on as its turn ends, so its arrival shows in the next


def test_where_there_is_no_way_there_is_no_route():
    seat = drawn(COAST, [("Legion", 0, 0), ("Sail", 1, 1), ("Fighter", 0, 2)], [(0, 2)])
    assert [seat.route(1, (9, 0)), seat.route(1, (7, 0)), seat.route(2, (7, 0)), seat.route(3, (9, 0))] == [None] * 4
    assert seat.route(1, (0, 0)) == ((), 0) and len(seat.route(3, (5, 2)).tiles) == 5
    with pytest.raises(ValueError, match="off the map"):
        seat.route(1, (99, 0))


def test_the_rules_are_this_games_and_read_only():
    changes = {"units": {"Legion": {"attack": 5, "cost": 60}}, "constants": {"points_per_wonder": 7}}
    seat = hegemon.take_seat({"rules": changes, "pace": {"production": 50}})
    rules = seat.rules
    legion = rules.units["Legion"]
    assert (legion.attack, legion["cost"], legion.needs, legion.role) == (5, 30, "Iron Working", "attack")
    assert (rules.constants.points_per_wonder, rules.pace.production, rules["pace"]["research"]) == (7, 50, 100)
    assert pickle.loads(pickle.dumps(rules)) == rules == seat.imagine(0).rules
    with pytest.raises(AttributeError, match="read-only"):
        legion.attack = 9
    with pytest.raises(TypeError):
        rules.units["Legion"] = legion
    with pytest.raises(AttributeError, match="no 'defense' here, but name, attack, defence"):
        _ = legion.defense


@pytest.mark.parametrize("table", TABLES)
def test_unchanged_rules_are_the_tables(table):
    told = hegemon.take_seat({}).rules[table]
    listed = {
        name: {key: list(cell) if key == "traits" else cell for key, cell in row.items()} for name, row in told.items()
    }
    assert list(listed) == list(table_of(table))
    for name, cells in table_of(table).items():
        assert listed[name] == {"name": name} | cells or name == "Nomads"  # nobody makes them, and no cost is below 1


def test_an_order_returns_the_events_that_it_caused():
    theirs = {"units": [("Settlers", 1, 2)]}
    seat = drawn(COAST, [("Settlers", 5, 0), ("Armor", 0, 2), ("Legion", 0, 0)], theirs=theirs)
    before = seat.view.events
    (founded,) = seat.order(1, "found_city")
    fought = seat.choose(next(each for each in seat.choices(unit(seat, 2)) if each.purpose == "strike"))
    assert (founded.kind, founded.at) == ("founded", (5, 0)) and seat.order(3, "fortify") == ()
    assert str(fought[0]) == "Your Armor attacked player 1's Settlers at (1, 2), and won."
    assert seat.view.events == (*before, founded, *fought)
