"""Who wins: the score, goals and sides."""

import pytest
from positions import RULES, board, building, deal, item, played, press, put, teach, town

from hegemon.configs.games import load_game
from hegemon.sim.mechanics.cities import add_building, resize
from hegemon.sim.mechanics.economy import civ_economy
from hegemon.sim.mechanics.endings import call_time, kill_civ, settle_fates, side_of
from hegemon.sim.mechanics.government import install, revolt
from hegemon.sim.mechanics.production import buy, finish_production, shields_needed
from hegemon.sim.mechanics.score import score_of
from hegemon.sim.rules import rows

SETTLING_IN = RULES.constants.settling_in
RIVERS = "r r r r r r r r r\n" * 5


def empire(government=rows.MONARCHY, size=7):
    game = board(RIVERS)
    player, city = game.players[0], town(game, 0, 2, 2, size, ["Temple", "Marketplace"])
    player.gold, player.luxury_rate, player.science_rate = 500, 4, 0
    install(game, player, government)
    return game, player, city


def pass_turns(game, player, turns):
    """Without growth by food, or famine."""
    for _ in range(turns):
        player.cities[0].food_store = 20
        civ_economy(game, player)
        game.turn += 1


@pytest.mark.parametrize("government", [rows.DESPOTISM, rows.MONARCHY, rows.REPUBLIC])
def test_no_luxury_rate_buys_points(government):
    scores, states = set(), set()
    for luxury in (0, 4, 10):
        game, player, city = empire(government)
        player.luxury_rate = luxury
        pass_turns(game, player, 3)
        scores.add(score_of(game, player))
        states.add((city.entertainers > 0, city.celebrating))
    assert (True, False) in states and len(states) > 1 and scores == {7 + 2 - 2}


def test_citizens_whom_a_celebration_brings_score_once_they_have_settled_in():
    game, player, city = empire(rows.REPUBLIC, 3)
    player.luxury_rate = 10
    pass_turns(game, player, 3)
    assert (city.size, score_of(game, player)) == (5, 3)
    game.turn += SETTLING_IN
    assert score_of(game, player) == 5 + 1


@pytest.mark.parametrize(
    "trick",
    [
        pytest.param(lambda game, city, away: revolt(game, game.players[0], rows.DESPOTISM), id="revolution"),
        pytest.param(lambda game, city, away: install(game, game.players[0], rows.DEMOCRACY), id="government"),
        pytest.param(lambda game, city, away: press(game, away, "west"), id="troops come home"),
        pytest.param(lambda game, city, away: press(game, away, "disband"), id="troops disband"),
        pytest.param(lambda game, city, away: setattr(away, "home", -1), id="troops change homes"),
        pytest.param(lambda game, city, away: press(game, put(game, "Settlers", 0, 2, 2), "found_city"), id="join"),
        pytest.param(lambda game, city, away: press(game, put(game, "Settlers", 0, 7, 2), "found_city"), id="found"),
        pytest.param(lambda game, city, away: press(game, put(game, "Legion", 1, 1, 1), "sentry"), id="blockade"),
    ],
)
@pytest.mark.parametrize("government", [rows.MONARCHY, rows.REPUBLIC])
def test_a_last_move_buys_no_points(trick, government):
    game, player, city = empire(government, 5)
    away = put(game, "Legion", 0, 3, 2, home=city)
    pass_turns(game, player, 2)
    before = score_of(game, player)
    trick(game, city, away)
    assert score_of(game, player) == before
    pass_turns(game, player, 1)
    assert score_of(game, player) == before


@pytest.mark.parametrize(("name", "worth"), [("Colosseum", 2), ("Colossus", 20), ("Hanging Gardens", 21)])
@pytest.mark.parametrize("paid_for", ["by work", "itself", "Palace"])
def test_what_was_bought_scores_once_it_has_settled_in(name, worth, paid_for):
    """Also if the shields were bought for something else."""
    game, player, city = empire()
    teach(game, 0, "Construction", "Bronze Working", "Pottery")
    player.gold, before = 5000, score_of(game, player)
    if paid_for != "by work":
        city.item = item(name if paid_for == "itself" else paid_for)
        buy(game, player, city)
    city.item = item(name)
    city.shield_store = shields_needed(game, player, city.item)
    finish_production(game, player, city)
    assert city.has(building(name)) and score_of(game, player) - before == (worth if paid_for == "by work" else 0)
    game.turn += SETTLING_IN
    assert score_of(game, player) - before == worth


def test_a_first_city_scores_at_once_and_a_later_one_after_settling_in():
    game = board(RIVERS)
    for x in (1, 5):
        press(game, put(game, "Settlers", 0, x), "found_city")
    scores = []
    for game.turn in (0, SETTLING_IN - 1, SETTLING_IN):
        scores.append(score_of(game, game.players[0]))
    assert scores == [1, 1, 2]


def test_shedding_citizens_or_buildings_never_pays():
    game, player, city = empire()
    earlier = [0] * 24
    for name in ("Bank", "Colosseum", "Cathedral", "Hanging Gardens", "Oracle", "Shakespeare's Theatre"):
        add_building(game, city, building(name))
        scores = []
        for city.size in range(1, 25):
            scores.append(score_of(game, player))
        assert scores == sorted(scores)
        assert all(now >= then for now, then in zip(scores, earlier, strict=True))
        earlier = scores


@pytest.mark.parametrize("size", [1, 3])
@pytest.mark.parametrize(("captor", "victim", "cause"), [(0, 2, "goal"), (1, 2, ""), (2, 1, ""), (3, 2, "")])
def test_only_seat_0s_own_capture_reaches_its_goal(captor, victim, cause, size):
    """Seat 1 is its ally, and 3 the barbarians."""
    game = board("g g", ["idle"] * 3, alliances=[[0, 1]], goal={"kind": "capture"})
    city = town(game, victim, 1, size=size)
    press(game, put(game, "Legion", captor, 0), "east")
    settle_fates(game)
    assert city.owner != victim and game.cause == cause


@pytest.mark.parametrize(("attacker", "cause"), [(0, "goal"), (2, "")])
def test_a_city_destroyed_with_its_last_defender_counts_for_the_attacker(attacker, cause):
    game = board("g g", ["idle"] * 3, goal={"kind": "capture"})
    town(game, 1, 1)
    put(game, "Diplomat", 1, 1)
    press(game, put(game, "Armor", attacker, 0), "east")
    settle_fates(game)
    assert not game.players[1].cities and game.cause == cause


def test_a_city_that_its_owner_empties_is_not_held():
    game = board("g g g g", goal={"kind": "hold"})
    town(game, 0, 0)
    resize(game, town(game, 0, 3), -1)
    settle_fates(game)
    assert game.cause == "defeat"


@pytest.mark.parametrize(("between", "cause"), [(".", "goal"), ("^", ""), ("~", ""), ("^.", "")])
def test_a_city_is_overseas_only_if_a_ship_leads_there(between, cause):
    seats = [{"cities": [{"at": [0, 0]}, {"at": [3 + len(between), 0]}]}]
    game = played({"map": {"text": f"0g{between}gg"}, "seats": seats, "goal": {"kind": "overseas"}}, 0, "idle", until=1)
    assert game.cause == cause


def ties(*pairs, regard="allies"):
    return [{"seat": a, "towards": b, "regard": regard} for pair in pairs for a, b in (pair, pair[::-1])]


SMALL = {"map": {"text": "0gg1gg2gg3"}, "max_turns": 3}


@pytest.mark.parametrize(
    ("keys", "sides"),
    [
        ({"players": 3, "alliances": [[0, 1], [1, 2]]}, [[0], [1], [2]]),
        ({"players": 3, "alliances": [[0, 1], [0, 2]]}, [[0], [1], [2]]),
        ({"players": 3, "relationships": ties((0, 2), (1, 2))}, [[0], [1], [2]]),
        ({"players": 4, "alliances": [[0, 1, 2], [2, 3]]}, [[0, 1], [2], [3]]),
        ({"players": 4, "alliances": [[0, 1], [1, 2], [2, 0]]}, [[0, 1, 2], [3]]),
        ({"players": 3, "alliances": [[0, 1]], "relationships": ties((0, 1), regard="neutral")}, [[0], [1], [2]]),
    ],
)
def test_sides_never_overlap(keys, sides):
    spec, game = load_game(SMALL | keys), played(SMALL | keys, 0, "idle")
    assert (game.turn, game.cause) == (3, "score")
    for side in sides:
        for seat in side:
            assert spec.side_of(seat) == side and side_of(game, seat) == sum(1 << each for each in side)


def test_an_overlap_that_a_trigger_makes_does_not_end_the_game():
    triggers = [{"turn": 1, "relationship": tie} for tie in ties((1, 2))]
    game = played(SMALL | {"seats": [{"triggers": triggers}, {}, {}], "alliances": [[0, 1]]}, 0, "idle")
    assert (game.turn, game.cause) == (3, "score")


def test_a_seat_in_two_alliances_wins_only_by_its_own_score():
    game = deal(SMALL | {"players": 3, "alliances": [[0, 1], [1, 2]]}, 0, "idle").game
    teach(game, 0, "Pottery")
    kill_civ(game, game.players[2])
    settle_fates(game)
    assert not game.is_over()
    call_time(game)
    assert game.winners == 0b001
