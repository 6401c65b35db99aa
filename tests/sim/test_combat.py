import pytest
from positions import board, building, item, may, press, put, teach, town

from hegemon.sim.map.world import FORTRESS
from hegemon.sim.mechanics.combat import attack_strength, best_defender, defence_strength
from hegemon.sim.mechanics.diplomats import price_of_bribe, price_of_revolt
from hegemon.sim.mechanics.endings import settle_fates
from hegemon.sim.state.objects import FORTIFIED


@pytest.mark.parametrize(
    ("ground", "fortified", "fortress", "walls", "veteran", "strength"),
    [
        ("g", False, False, False, False, 16),
        ("f", False, False, False, False, 24),
        ("g", True, False, False, False, 24),
        ("h", True, False, False, True, 72),
        ("g", True, True, False, False, 32),
        ("g", True, False, True, False, 48),
    ],
)
def test_a_phalanx_defends_with(ground, fortified, fortress, walls, veteran, strength):
    game = board(ground)
    if walls:
        town(game, 0, 0, buildings=["City Walls"])
    game.world.features[0] |= FORTRESS * fortress
    phalanx = put(game, "Phalanx", 0, 0)
    phalanx.activity, phalanx.veteran = FORTIFIED * fortified, veteran
    assert defence_strength(game, phalanx, True) == strength
    assert defence_strength(game, phalanx, False) == (24 if walls else strength)  # Bombers and Artillery


def test_veterans_strike_harder_and_the_tired_less():
    legion = put(board("g"), "Legion", 0, 0)
    legion.veteran, legion.moves = True, 2
    assert attack_strength(legion) == 24 * 3 // 2 * 2 // 3


def test_the_attacker_wins_as_often_as_the_dice_say():
    game, wins = board("g g"), 0
    for _ in range(100):
        for _ in range(8):
            legion, phalanx = put(game, "Legion", 0, 0), put(game, "Phalanx", 1, 1)
            press(game, legion, "east")
            assert legion.alive != phalanx.alive
            wins += legion.alive
            press(game, legion if legion.alive else phalanx, "disband")
    expected = sum(attack > defence for attack in range(24) for defence in range(16)) / (24 * 16)
    assert wins / 800 == pytest.approx(expected, abs=0.05)


@pytest.mark.parametrize(("shelter", "survivors"), [(None, 0), ("fortress", 1), ("city", 1)])
def test_a_stack_dies_together_in_the_open(shelter, survivors):
    game = board("g g")
    if shelter == "city":
        town(game, 1, 1, size=3)
    game.world.features[1] |= FORTRESS * (shelter == "fortress")
    victims = [put(game, "Diplomat", 1, 1) for _ in range(2)]
    press(game, put(game, "Armor", 0, 0), "east")
    assert sum(unit.alive for unit in victims) == survivors


@pytest.mark.parametrize(
    ("attacker", "x", "way", "buildings", "size"),
    [("Armor", 0, "east", [], 2), ("Armor", 0, "east", ["City Walls"], 3), ("Battleship", 2, "west", [], 3)],
)
def test_a_lost_defence_costs_a_citizen_but_not_behind_walls_or_from_the_sea(attacker, x, way, buildings, size):
    game = board("g g .")
    city, defender = town(game, 1, 1, size=3, buildings=buildings), put(game, "Diplomat", 1, 1)
    press(game, put(game, attacker, 0, x), way)
    assert (defender.alive, city.size) == (False, size)


def test_who_can_strike_what():
    game = board("g . g")
    put(game, "Sail", 1, 1)
    assert not may(game, put(game, "Armor", 0, 0), "east")
    game = board("g . g")
    put(game, "Militia", 1, 2)
    assert not may(game, put(game, "Submarine", 0, 1), "east")
    assert may(game, put(game, "Cruiser", 0, 1), "east")
    put(game, "Transport", 0, 1)
    assert not may(game, put(game, "Armor", 0, 1), "east")
    game = board("g g")
    put(game, "Bomber", 1, 1)
    assert [may(game, put(game, name, 0, 0), "east") for name in ("Armor", "Bomber", "Fighter")] == [False, False, True]


def test_at_sea_the_ship_defends_and_a_bomber_strikes_once():
    game = board("g .")
    ship = put(game, "Trireme", 1, 1)
    put(game, "Mech. Inf.", 1, 1)
    assert best_defender(game, 1, True) is ship
    bomber = put(game, "Bomber", 0, 0)
    press(game, bomber, "east")
    assert (bomber.moves, game.stacks[1]) == (0, [])


def test_capture_takes_gold_an_advance_and_the_wonders():
    game = board("g g g g g")
    city = town(game, 1, 1, size=4, buildings=["Temple", "Colossus"])
    town(game, 1, 4, size=5)
    orphan = put(game, "Militia", 1, 4, home=city)
    game.players[1].gold = 100
    teach(game, 1, "Writing")
    press(game, put(game, "Legion", 0, 0), "east")
    captor = game.players[0]
    assert (city.owner, city.size, captor.gold, captor.advances, orphan.alive) == (0, 3, 40, 1, False)
    assert city.buildings == captor.wonders == 1 << building("Colossus")


def test_taking_the_last_city_wins_unless_settlers_live():
    for settlers_live in (True, False):
        game = board("g g")
        town(game, 1, 1, size=2)
        if not settlers_live:
            press(game, game.players[1].units[0], "disband")
        press(game, put(game, "Legion", 0, 0), "east")
        settle_fates(game)
        assert (game.cause, game.winners) == (("", 0) if settlers_live else ("conquest", 1))


def test_barbarians_cannot_beat_an_only_city():
    game = board("g g")
    town(game, 0, 1, size=3)
    defender = put(game, "Diplomat", 0, 1)
    press(game, put(game, "Armor", game.barbarians, 0), "east")
    assert defender.alive


@pytest.mark.parametrize("shield", [False, True])
def test_the_bomb(shield):
    game = board("g g g g")
    city = town(game, 1, 1, size=9, buildings=["SDI Defense"] * shield)
    inside, beside, beyond = (put(game, "Mech. Inf.", 1, x) for x in (1, 2, 3))
    own, bomb = put(game, "Militia", 0, 0), put(game, "Nuclear", 0, 0)
    press(game, bomb, "east")
    assert [unit.alive for unit in (inside, beside, beyond, own, bomb)] == [shield, False, True, False, False]
    assert city.size == 5


def test_a_diplomat_steals_once_from_a_city_and_then_sabotages():
    game = board("g g")
    city = town(game, 1, 1)
    teach(game, 1, "Robotics", "Flight")
    city.shield_store = 30
    press(game, put(game, "Diplomat", 0, 0), "east")
    assert (game.players[0].advances, city.shield_store) == (1, 30)
    press(game, put(game, "Diplomat", 0, 0), "east")
    assert (game.players[0].advances, city.shield_store, game.stacks[0]) == (1, 0, [])


def test_inciting_and_bribing_cost_what_the_rules_say():
    game = board("g g g g g g g g")
    town(game, 1, 7)
    city = town(game, 1, 2, size=4)
    put(game, "Phalanx", 1, 2)
    stray = put(game, "Legion", 1, 0)
    assert (price_of_revolt(game, city), price_of_bribe(game, stray)) == (1000 // 8 * 4, 750 // 9 * 2 // 2)
    diplomat, player = put(game, "Diplomat", 0, 1), game.players[0]
    player.gold = 82
    press(game, diplomat, "bribe")  # legal, since the price is hidden, and it fails
    assert stray.alive and diplomat.moves == 0
    player.gold = 583
    press(game, diplomat, "bribe", "incite")
    assert (player.gold, city.owner, [unit.owner for unit in game.stacks[0] + game.stacks[2]]) == (0, 0, [0, 0])


def test_a_caravan_opens_a_route_or_helps_a_wonder():
    game = board("g g g g g g")
    home, market = town(game, 0, 0), town(game, 1, 5)
    home.base_trade, market.base_trade, home.item = 10, 14, item("Colossus")
    press(game, put(game, "Caravan", 0, 4, home=home), "east")
    assert (game.players[0].gold, game.players[0].bulbs, list(home.routes)) == (7, 7, [market.tile])
    press(game, put(game, "Caravan", 0, 0, home=home), "help_wonder")
    assert home.shield_store == 50
