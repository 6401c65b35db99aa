import pytest
from positions import board, may, open_ways, press, put, teach, town, xy

from hegemon.sim.decisions import ORDER
from hegemon.sim.map.world import HUT, IRRIGATION, MINE, RAILROAD, ROAD
from hegemon.sim.mechanics.movement import face_perils, meet_neighbours
from hegemon.sim.mechanics.orders import GO_TO, SENTRY, give_order, wants_orders
from hegemon.sim.mechanics.units import remove_unit
from hegemon.sim.rules.rows import GRASSLAND
from hegemon.sim.state.objects import ON_SENTRY
from hegemon.sim.turn import answer, run


def test_each_domain_keeps_to_its_ground():
    game = board("""
        g . ~
        ^ g x
        g g g""")
    assert open_ways(game, put(game, "Legion", 0, 1, 1)) == {
        "north_west",
        "north_east",
        "south_west",
        "south",
        "south_east",
    }
    assert open_ways(game, put(game, "Sail", 0, 1, 0)) == {"east"}
    assert len(open_ways(game, put(game, "Fighter", 0, 1, 1))) == 7


@pytest.mark.parametrize(("works", "left"), [(0, 3), (ROAD, 5), (ROAD | RAILROAD, 5)])
def test_a_road_or_railroad_step_costs_a_third(works, left):
    game = board("g g")
    game.world.features[0] = game.world.features[1] = works
    cavalry = put(game, "Cavalry", 0, 0)
    press(game, cavalry, "east")
    assert cavalry.moves == left


def test_a_whole_move_enters_anything_but_a_part_may_fail():
    arrivals = {3: 0, 1: 0}
    for seed in range(90):
        for thirds in arrivals:
            game = board("g m", seed=seed)
            legion = put(game, "Legion", 0, 0)
            legion.moves = thirds
            press(game, legion, "east")
            assert legion.moves == 0
            arrivals[thirds] += xy(game, legion) == (1, 0)
    assert arrivals[3] == 90
    assert 8 < arrivals[1] < 35  # 2 in 9


@pytest.mark.parametrize(
    ("mover", "friend", "passes"), [("Legion", False, False), ("Legion", True, True), ("Diplomat", False, True)]
)
def test_zones_of_control(mover, friend, passes):
    game = board("""
        g g g
        g g g""")
    put(game, "Militia", 1, 1, 0)
    if friend:
        put(game, "Militia", 0, 1, 1)
    unit = put(game, mover, 0, 0, 1)
    press(game, unit, "east")  # legal either way
    assert (xy(game, unit) == (1, 1)) == passes
    assert passes or unit.moves == 0


def test_an_empty_city_has_no_zone_of_control():
    game = board("""
        g g g
        g g g""")
    town(game, 1, 1, 0)
    legion = put(game, "Legion", 0, 0, 1)
    press(game, legion, "east")
    assert xy(game, legion) == (1, 1)


def test_a_trireme_ferries_two():
    game = board("g . . g")
    ship = put(game, "Trireme", 0, 1)
    first, second, third = (put(game, "Cavalry", 0, 0) for _ in range(3))
    press(game, first, "east")
    press(game, second, "east")
    assert first.moves == 0
    assert not may(game, third, "east")
    press(game, ship, "east", "unload")
    first.moves = 6
    press(game, first, "east")
    assert (xy(game, first), first.moves, xy(game, second)) == ((3, 0), 0, (2, 0))
    remove_unit(game, ship)
    assert first.alive and not second.alive


def test_a_ship_takes_only_sentries_out_of_port():
    game = board("g .")
    town(game, 0, 0)
    ship, sentry, guard = put(game, "Sail", 0, 0), put(game, "Legion", 0, 0), put(game, "Phalanx", 0, 0)
    press(game, sentry, "sentry")
    press(game, guard, "fortify")
    press(game, ship, "east")
    assert (xy(game, sentry), xy(game, guard)) == ((1, 0), (0, 0))


def test_triremes_sink_half_the_time_out_of_sight_of_land():
    game = board("g . . .")
    coastal, adrift = ([put(game, "Trireme", 0, x) for _ in range(50)] for x in (1, 3))
    sail = put(game, "Sail", 0, 3)
    face_perils(game, game.players[0])
    assert sail.alive and all(ship.alive for ship in coastal)
    assert 13 < sum(ship.alive for ship in adrift) < 37


def test_aircraft_must_land_in_time_and_carriers_take_them_along():
    game = board("g . . .")
    fighter, bomber = put(game, "Fighter", 0, 0), put(game, "Bomber", 0, 0)
    carrier, passenger = put(game, "Carrier", 0, 2), put(game, "Fighter", 0, 1)
    press(game, passenger, "east")
    assert passenger.moves == 0
    press(game, carrier, "east")
    face_perils(game, game.players[0])
    assert (fighter.alive, bomber.alive, passenger.alive, xy(game, passenger)) == (False, True, True, (3, 0))
    face_perils(game, game.players[0])
    assert not bomber.alive


def test_a_go_to_carries_on_by_itself_and_never_attacks():
    game = board("g g g g g")
    cavalry, enemy = put(game, "Cavalry", 0, 0), put(game, "Militia", 1, 4)
    give_order(game, cavalry, GO_TO + enemy.tile)
    assert not wants_orders(game, cavalry)
    assert xy(game, cavalry) == (2, 0)
    cavalry.moves = 6
    assert wants_orders(game, cavalry)  # the enemy beside it calls for a decision
    assert xy(game, cavalry) == (3, 0) and enemy.alive


def test_a_resting_unit_is_asked_when_an_enemy_comes_and_every_eighth_turn():
    game = board("g g g")
    sentry = put(game, "Militia", 0, 0)
    press(game, sentry, "sentry")
    game.players[0].outside = 1 << ORDER
    asked = []
    while game.turn < 17:
        run(game)
        asked += [game.turn] * (game.unit_asked() is sentry)
        answer(game, SENTRY)
    assert asked[:3] == [0, 8, 16]
    put(game, "Militia", 1, 1)
    sentry.called = False
    meet_neighbours(game, sentry)
    assert sentry.called and sentry.activity == ON_SENTRY


@pytest.mark.parametrize(
    ("picture", "key", "turns", "feature"),
    [("p .", "irrigate", 5, IRRIGATION), ("h g", "mine", 10, MINE), ("g g", "road", 2, ROAD), ("m g", "road", 6, ROAD)],
)
def test_works_take_their_time(picture, key, turns, feature):
    game = board(picture)
    settlers = put(game, "Settlers", 0, 0)
    for _ in range(turns):
        assert not game.world.features[0] & feature
        press(game, settlers, key)
    assert game.world.features[0] & feature


def test_what_works_need():
    game = board("p g r s")
    dry, river, swamp = (put(game, "Settlers", 0, x) for x in (0, 2, 3))
    assert not any(may(game, unit, key) for unit, key in [(dry, "irrigate"), (river, "road"), (dry, "fortress")])
    teach(game, 0, "Bridge Building", "Construction")
    assert may(game, river, "road") and may(game, dry, "fortress")
    press(game, swamp, *["irrigate"] * 15)
    assert game.world.terrain[3] == GRASSLAND


def test_pillage_takes_irrigation_then_railroad_then_road():
    game = board("g")
    game.world.features[0] = IRRIGATION | RAILROAD | ROAD
    legion = put(game, "Legion", 0, 0)
    for left in (RAILROAD | ROAD, ROAD, 0):
        press(game, legion, "pillage")
        assert game.world.features[0] == left
    assert not may(game, legion, "pillage")


def test_huts_give_each_of_their_gifts():
    found = set()
    for seed in range(40):
        game = board("p p p p p p p p p", seed=seed, barbarians=True)
        for x in (0, 2):
            town(game, 0, x)
        game.turn = 5
        game.world.features[7] |= HUT
        press(game, put(game, "Militia", 0, 6), "east")
        assert not game.world.features[7] & HUT
        found.add((game.players[0].gold, game.players[0].advances, len(game.players[game.barbarians].units) > 0))
    assert found == {(50, 0, False), (0, 1, False), (0, 0, True)}
