import pytest
from positions import RULES, board, building, item, may, put, teach, town

from hegemon.configs.rules import numbers_of
from hegemon.sim.map.passability import buildable
from hegemon.sim.map.world import IRRIGATION, MINE, RAILROAD, RESOURCE, ROAD, SHIELD
from hegemon.sim.mechanics.cities import add_building, destroy_city, resize
from hegemon.sim.mechanics.diplomacy import commands_respect
from hegemon.sim.mechanics.economy import civ_economy
from hegemon.sim.mechanics.government import can_adopt, install, revolt, run_anarchy_timer
from hegemon.sim.mechanics.mood import mood
from hegemon.sim.mechanics.production import can_build, finish_production, price_to_buy
from hegemon.sim.mechanics.research import advance_research, gain_advance, research_cost
from hegemon.sim.mechanics.score import score_of
from hegemon.sim.mechanics.units import full_moves
from hegemon.sim.mechanics.yields import corruption, harvest, place_citizens, taxes_and_science, tile_yield
from hegemon.sim.rules import rows

MEADOW = "\n".join(["g g g g g"] * 5)


def meadow(size=1, buildings=()):
    game = board(MEADOW)
    return game, game.players[0], town(game, 0, 2, 2, size, buildings)


@pytest.mark.parametrize(
    ("ground", "features", "government", "expected"),
    [
        ("g", 0, rows.DESPOTISM, (2, 0, 0)),
        ("g", SHIELD | IRRIGATION | ROAD, rows.DESPOTISM, (2, 1, 1)),
        ("g", SHIELD | IRRIGATION | ROAD, rows.MONARCHY, (3, 1, 1)),
        ("g", IRRIGATION | ROAD | RAILROAD, rows.REPUBLIC, (4, 0, 2)),
        ("h", MINE | RESOURCE, rows.DESPOTISM, (1, 4, 0)),
        (".", RESOURCE, rows.DEMOCRACY, (3, 0, 3)),
    ],
)
def test_what_a_tile_yields(ground, features, government, expected):
    game = board(f"g {ground}")
    city = town(game, 0, 0)
    game.world.features[1] = features
    install(game, game.players[0], government)
    assert tile_yield(game, game.players[0], city, 1) == expected


def test_a_city_obstructs_foundation_beside_it_until_it_is_gone():
    game = board("g g g g g")
    first, _ = town(game, 0, 0), town(game, 0, 2)
    assert [buildable(game.world.passability[x]) for x in range(5)] == [False, False, False, False, True]
    assert not may(game, put(game, "Settlers", 0, 3), "found_city")
    destroy_city(game, first)
    assert [buildable(game.world.passability[x]) for x in range(5)] == [True, False, False, False, True]


@pytest.mark.parametrize(
    ("size", "buildings", "after", "store"),
    [(1, [], 2, 2), (1, ["Granary"], 2, 17), (10, [], 10, None), (10, ["Aqueduct"], 11, None)],
)
def test_growth(size, buildings, after, store):
    game, player, city = meadow(size, buildings)
    player.gold, city.food_store = 50, 10 * (size + 1)
    civ_economy(game, player)
    assert city.size == after
    assert store is None or city.food_store == store


def test_famine_takes_settlers_first():
    game, player, city = meadow(3)
    settlers = put(game, "Settlers", 0, 0, home=city)
    for size in (3, 2):
        city.food_store = -1
        civ_economy(game, player)
        assert (settlers.alive, city.size) == (False, size)


def test_a_foreign_unit_takes_a_tile_out_of_work():
    game, player, city = meadow()
    civ_economy(game, player)
    tile = city.worked[0]
    put(game, "Militia", 1, game.grid.xs[tile], game.grid.ys[tile])
    civ_economy(game, player)
    assert city.worked[0] != tile


def test_units_that_a_city_cannot_support_go_farthest_first():
    game, player, city = meadow()
    install(game, player, rows.MONARCHY)
    units = [put(game, "Militia", 0, x, 2, home=city) for x in (2, 0, 1)]
    civ_economy(game, player)
    assert [unit.alive for unit in units] == [True, False, True]


def test_a_riot_stops_a_city_until_the_governor_hires_an_entertainer():
    game, player, city = meadow(4)
    city.item = item("Settlers")
    civ_economy(game, player)
    stored = city.shield_store
    assert city.rioting
    civ_economy(game, player)
    assert (city.rioting, city.entertainers, city.shield_store) == (False, 1, stored)
    put(game, "Militia", 0, 2, 2)  # martial law does as well
    civ_economy(game, player)
    assert (city.rioting, city.entertainers) == (False, 0)


def test_troops_abroad_anger_a_republic():
    game, player, city = meadow(3)
    install(game, player, rows.REPUBLIC)
    put(game, "Legion", 0, 0, 0, home=city)
    civ_economy(game, player)
    assert city.unhappy == 1


def test_corruption_grows_with_distance():
    game = board("g g g g g g g g g g g")
    town(game, 0, 0)
    player, city = game.players[0], town(game, 0, 10)
    assert corruption(game, player, city, 20) == 6
    add_building(game, city, building("Courthouse"))
    assert corruption(game, player, city, 20) == 3
    install(game, player, rows.DEMOCRACY)
    assert corruption(game, player, city, 20) == 0


def test_a_building_that_cannot_be_paid_for_is_sold():
    game, player, city = meadow(1, ["Colosseum"])
    civ_economy(game, player)
    assert (city.has(building("Colosseum")), player.gold) == (False, 100)


@pytest.mark.parametrize(
    ("name", "stored", "price"), [("Phalanx", 10, 25), ("Phalanx", 0, 120), ("Temple", 10, 60), ("Colossus", 100, 400)]
)
def test_prices(name, stored, price):
    game, player, city = meadow()
    city.item, city.shield_store = item(name), stored
    assert price_to_buy(game, player, city) == price


def test_settlers_empty_a_city_of_one_unless_it_is_the_only_one():
    game, player, city = meadow()
    city.item, city.shield_store = item("Settlers"), 45
    finish_production(game, player, city)
    assert (city.size, city.shield_store) == (1, 0)
    other = town(game, 0, 0, 0)
    city.shield_store = 40
    finish_production(game, player, city)
    assert player.cities == [other]


def test_a_wonder_taken_unseen_can_be_ordered_and_fails_in_play():
    game, player, city = meadow()
    teach(game, 0, "Bronze Working")
    town(game, 1, 0, 0, buildings=["Colossus"])
    assert can_build(game, player, city, item("Colossus"))
    city.item, city.shield_store = item("Colossus"), 200
    finish_production(game, player, city)
    assert (player.wonders, city.shield_store, can_build(game, player, city, item("Colossus"))) == (0, 200, False)


def test_what_can_be_built():
    game, player, city = meadow()
    teach(game, 0, "Map Making", "Gunpowder", "Banking", "Rocketry", "Nuclear Fission")
    assert [
        name
        for name in ("Trireme", "Militia", "Musketeers", "Bank", "Nuclear")
        if can_build(game, player, city, item(name))
    ] == ["Musketeers"]


def test_research_costs_more_with_each_advance_and_double_from_ad_one():
    game, player, _ = meadow()
    player.researching, player.bulbs = 0, 11
    advance_research(game, player)
    assert player.advances == 0
    player.bulbs = 15
    advance_research(game, player)
    assert (player.advances, player.bulbs, research_cost(game, player)) == (1, 3, 23)
    game.turn = 200
    assert research_cost(game, player) == 46


def test_a_revolution_passes_through_anarchy():
    game, player, _ = meadow()
    game.turn = 6
    revolt(game, player, rows.MONARCHY)
    for government in ("Anarchy", "Monarchy"):
        game.turn += 1
        run_anarchy_timer(game, player)
        assert player.government.name == government


def test_score():
    game, player, _ = meadow(3, ["Pyramids"])
    teach(game, 0, "Masonry", "Pottery")
    assert score_of(game, player) == 3 + 20 + 2


NEEDS = {
    "Bank": ["Marketplace"], "University": ["Library"], "Isaac Newton's College": ["Library"], "Oracle": ["Temple"],
    "Michelangelo's Chapel": ["Cathedral"], "Power Plant": ["Factory"], "Hydro Plant": ["Factory"],
    "Nuclear Plant": ["Factory"], "Hoover Dam": ["Factory"],
}  # fmt: skip
TESTED_IN_COMBAT = ("City Walls", "SDI Defense")
TESTED_IN_SPACESHIP = ("SS Structural", "SS Component", "SS Module")  # which go to the ship, and not into the city


@pytest.mark.parametrize(
    "row",
    [row for row in RULES.buildings if row.name not in TESTED_IN_COMBAT + TESTED_IN_SPACESHIP],
    ids=lambda row: row.name,
)
def test_every_building_has_an_effect(row):
    def symptoms(built):
        game = board("r r r r r g g g g g g g .\n" * 5)
        player = game.players[0]
        town(game, 0, 11, 0)
        city = town(game, 0, 2, 2, 16, NEEDS.get(row.name, []))
        teach(game, 0, "Nuclear Fission" if row.name == "Manhattan Project" else "Pottery", "Rocketry")
        if row.needs >= 0 and not player.knows(row.needs):
            teach(game, 0, RULES.advances[row.needs].name)
        install(game, player, rows.REPUBLIC)
        if built:
            city.item, city.shield_store = item(row.name), row.cost
            finish_production(game, player, city)
            assert city.has(row.id)
        city.item, city.shield_store, city.abroad = item("Militia"), 10, 1
        finish_production(game, player, city)
        place_citizens(game, player, city)
        harvest(game, player, city)
        teach(game, 1, "Steel")
        gain_advance(game, game.players[game.barbarians], numbers_of("advances")["Steel"])
        seen = [
            city.shields, city.trade, taxes_and_science(game, player, city, 5, 0), mood(game, player, city, 0, 0),
            player.units[-1].veteran, full_moves(game, put(game, "Sail", 0, 12)), player.advances, player.tiles_scouted,
            can_adopt(game, player, rows.DEMOCRACY), commands_respect(game, player),
            can_build(game, player, city, item("Nuclear")),
        ]  # fmt: skip
        resize(game, city, -10)
        city.abroad = 0
        place_citizens(game, player, city)
        seen.append(mood(game, player, city, 0, 0))
        city.size, city.food_store = 10, 110
        civ_economy(game, player)
        return [*seen, city.size, city.food_store]

    assert symptoms(True) != symptoms(False)
