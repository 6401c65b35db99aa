"""A game file's `pace` and `constants`, and bulbs that carry over."""

import gymnasium as gym
import pytest
from invariants import check_invariants
from positions import board, deal, item, may, played, press, put, teach, town
from seats import drawn, game_of

import hegemon
from hegemon.configs.games import load_game
from hegemon.play.match import play_on
from hegemon.sim.decisions import RESEARCH
from hegemon.sim.errors import InputError
from hegemon.sim.mechanics.cities import destroy_city
from hegemon.sim.mechanics.combat import defence_strength
from hegemon.sim.mechanics.economy import civ_economy
from hegemon.sim.mechanics.government import collapse, is_government_review, revolt
from hegemon.sim.mechanics.mood import mood
from hegemon.sim.mechanics.production import price_to_buy, shields_needed
from hegemon.sim.mechanics.research import research_cost
from hegemon.sim.mechanics.score import score_of
from hegemon.sim.rules import rows
from hegemon.sim.state.objects import FORTIFIED

MEADOW = "g g g g g g g g g\n" * 5
QUICK = {"research": 30, "production": 50, "growth": 80}


def with_constants(**constants):
    return board(MEADOW, rules={"constants": constants})


def test_each_cost_follows_its_pace():
    game = board(MEADOW, pace=QUICK)
    player, city = game.players[0], town(game, 0, 2, 2)
    player.discoveries, city.item, city.shield_store = 8, item("Temple"), 5
    assert (research_cost(game, player), shields_needed(game, player, city.item)) == (30, 20)
    assert price_to_buy(game, player, city) == 30
    for food, size in ((15, 1), (16, 2)):
        city.food_store = food
        civ_economy(game, player)
        assert city.size == size


def test_a_seat_is_shown_the_costs_at_the_games_pace():
    view = drawn(MEADOW, cities=[(2, 2)], pace=QUICK).view
    assert (view.bulbs_needed, view.unit_types["Chariot"].cost) == (4, 20)


def test_a_caravan_gives_a_wonder_the_shields_that_it_cost():
    game = board(MEADOW, pace=QUICK)
    city = town(game, 0, 2, 2)
    city.item = item("Colossus")
    press(game, put(game, "Caravan", 0, 2, 2), "help_wonder")
    assert city.shield_store == 25


def test_a_seat_chooses_each_advance_that_its_bulbs_pay_for():
    seat = drawn(MEADOW, cities=[(2, 2)])
    game_of(seat).players[0].bulbs = 12 + 23 + 5
    for advance in ("Alphabet", "Writing", "Pottery"):
        assert seat.view.researching is None
        seat.research(advance)
    assert (set(seat.view.advances), seat.view.researching, seat.view.bulbs) == ({"Alphabet", "Writing"}, "Pottery", 5)


@pytest.mark.parametrize("script", ["classic", "skirmish", "marshal", "random", "idle"])
def test_a_script_spends_its_bulbs_in_one_turn(script):
    match = deal("duel", 0, script, "idle")
    player = match.game.players[0]
    player.bulbs = 12 + 23 + 34 + 5
    play_on([match], 1)
    assert (player.advances, player.bulbs) == (3, 5) and player.researching >= 0


def test_empire_is_asked_for_each_advance_of_a_turn():
    env = gym.make("Hegemon/Empire-v0", game={"base": "modern", "pace": {"research": 5}, "seat": 0}).unwrapped
    _, info = env.reset(seed=0)
    game, asked = env._batch.matches[0].game, []
    game.players[0].bulbs = 30
    while game.turn == 0:
        asked += [game.players[0].advances] * (game.decision == RESEARCH)
        info = env.step(info["expert_action"])[-1]
    assert len(asked) > 3 and asked == list(range(asked[0], asked[0] + len(asked)))


def test_points_are_as_the_constants_say():
    game = with_constants(
        points_per_citizen=2, points_per_wonder=100, points_per_advance=10, points_per_future_technology=50
    )
    town(game, 0, 2, 2, 3, ["Colossus"])
    teach(game, 0, "Alphabet")
    game.players[0].future_technologies = 1
    assert score_of(game, game.players[0]) == 2 * 3 + 100 + 10 + 50


@pytest.mark.parametrize(("distance", "nearest"), [(2, 2), (3, 3), (4, 4)])
def test_cities_keep_their_distance_until_one_is_gone(distance, nearest):
    game = with_constants(city_distance=distance)
    city = town(game, 1, 0, 2)
    settlers = [put(game, "Settlers", 0, x, 2) for x in range(1, 6)]
    assert [may(game, unit, "found_city") for unit in settlers] == [x >= nearest for x in range(1, 6)]
    destroy_city(game, city)
    assert all(may(game, unit, "found_city") for unit in settlers)


def test_settlers_see_the_city_that_bars_their_site():
    rules = {"constants": {"city_distance": 4}}
    seat = drawn(MEADOW, [("Settlers", 3, 2)], theirs={"cities": [(0, 2)]}, fog=True, rules=rules)
    assert [city.at for city in seat.view.foreign_cities] == [(0, 2)]


@pytest.mark.parametrize("script", ["classic", "skirmish-boom", "marshal"])
def test_scripts_settle_within_the_constants(script):
    rules = {"constants": {"city_distance": 4, "most_cities": 4}}
    game = played({"base": "islands", "pace": QUICK, "rules": rules}, 0, script, "idle", until=110)
    check_invariants(game)
    tiles = [city.tile for city in game.players[0].cities]
    assert 3 <= len(tiles) <= 4
    assert min(game.grid.distance(one, other) for one in tiles for other in tiles if one != other) >= 4


def test_content_citizens():
    for content, unhappy in ((3, 3), (5, 1)):
        game = with_constants(content_citizens=content)
        city = town(game, 0, 2, 2, 6)
        civ_economy(game, game.players[0])
        assert mood(game, game.players[0], city, 0, 0) == (0, unhappy)


def test_the_defence_of_cities_and_walls():
    strengths = []
    for game in (with_constants(), with_constants(city_defence=200, walls_defence=500)):
        town(game, 0, 2, 2)
        town(game, 0, 6, 2, 1, ["City Walls"])
        guards = [put(game, "Phalanx", 0, x, 2) for x in (0, 2, 6)]
        for guard in guards:
            guard.activity = FORTIFIED
        strengths.append([defence_strength(game, guard, True) for guard in guards])
    assert strengths == [[24, 24, 48], [24, 48, 80]]


def test_the_turn_from_which_research_costs_double():
    game = with_constants(research_doubles_from=50)
    assert [research_cost(game, game.players[0]) for game.turn in (49, 50)] == [12, 24]


@pytest.mark.parametrize(
    ("constants", "reviews", "ends"),
    [({}, [6, 14], [8, 12]), ({"government_review_every": 5, "anarchy_turns": 1}, [3, 8, 13], [7, 10])],
)
def test_reviews_of_government_and_anarchy(constants, reviews, ends):
    game = with_constants(**constants)
    assert [game.turn for game.turn in range(16) if is_government_review(game, game.players[0])] == reviews
    game.turn = 6
    revolt(game, game.players[0], rows.MONARCHY)
    collapse(game, game.players[1])
    assert [player.anarchy_ends for player in game.players[:2]] == ends


def test_an_imagined_game_and_a_saved_one_keep_the_pace(tmp_path):
    seat = hegemon.take_seat({"base": "duel", "pace": QUICK, "rules": {"constants": {"city_distance": 3}}}, "idle")
    seat.save(tmp_path / "quick.position")
    for twin in (seat.imagine(seed=1), hegemon.take_seat(position=tmp_path / "quick.position")):
        assert (twin.view.bulbs_needed, game_of(twin).rules.constants.city_distance) == (4, 3)


def test_only_a_game_that_differs_has_another_hash():
    usual = {"base": "duel", "pace": {"Growth": 100}, "rules": {"constants": {"Points per wonder": 20}}}
    games = [
        "duel",
        usual,
        {"base": "duel", "pace": QUICK},
        {"base": "duel", "rules": {"constants": {"settling_in": 0}}},
    ]
    duel, same, *others = (load_game(game).fingerprint for game in games)
    assert duel == same and len({duel, *others}) == 3


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"pace": {"research": 0}}, "pace.research.*greater than or equal to 5"),
        ({"pace": {"growth": 0.8}}, "pace.growth.*integer"),
        ({"pace": {"reserch": 30}}, "reserch"),
        ({"pace": 30}, "pace"),
        ({"rules": {"constants": {"city_distance": 5}}}, "rules.constants.city_distance.*less than or equal to 4"),
        ({"rules": {"constants": {"most_cities": True}}}, "most_cities.*not true or false"),
        ({"rules": {"constants": {"points_per_wondr": 5}}}, "points_per_wonder"),
        ({"rules": {"constants": [1]}}, "rules.constants: it must hold"),
        ({"base": "modern", "rules": {"constants": {"most_cities": 5}}}, "there are 6, and most_cities is 5"),
    ],
)
def test_a_bad_value_is_refused_with_its_cause(keys, message):
    with pytest.raises(InputError, match=message):
        load_game(keys)
