"""A seat is told of what it loses, whom it sees and what its missions bring about, and never of the game's chance."""

import copy

import gymnasium as gym
import pytest
from episodes import game_of as game_of_env
from positions import IDS, board, press, put, town
from seats import drawn, game_of, turns_until

import hegemon
from hegemon.play.match import seed_for_seat
from hegemon.sim.mechanics.sight import survey
from hegemon.sim.state.intel import Intel

PLAIN = "\n".join(["g" * 14] * 3)


def streams(game):
    chances = [game.world_chance, game.combat_chance, *(brain.chance for brain in game.brains[: game.barbarians + 1])]
    return {tuple(twin.word() for _ in range(3)) for twin in map(copy.deepcopy, chances)}


@pytest.mark.parametrize("seed", range(3))
def test_the_games_own_seed_imagines_another_map_and_other_chance(seed):
    seat = hegemon.take_seat("duel", "idle", seed)
    real, imagined = game_of(seat), game_of(seat.imagine(seed, "idle"))
    unseen = zip(list(real.world.terrain), list(imagined.world.terrain), seat.view.map["seen"].ravel(), strict=False)
    alike = [truth == guess for truth, guess, seen in unseen if not seen and real.rules.terrain[truth].name != "Ocean"]
    assert sum(alike) < len(alike) / 2
    assert not streams(real) & streams(imagined)
    assert seed_for_seat(imagined.seed, 1) != seed_for_seat(seed, 1)


def test_reseeding_with_the_games_own_seed_draws_other_chance():
    env = gym.make(IDS[3], opponent="idle").unwrapped
    env.reset(options={"game_seed": 5, "seat": 0})
    before = streams(game_of_env(env))
    env.reseed(5)
    assert not before & streams(game_of_env(env))


def watched(*players, **keys):
    game = board("g" * 14, players=("idle",) * 3, **keys)
    for seat in players:
        game.players[seat].intel = Intel(game.world, seat, game.players[seat].start, True)
    return game


@pytest.mark.parametrize("taker", ["Legion", "Diplomat"])
def test_a_lost_city_stays_on_the_charts_of_its_owner_and_its_ally(taker):
    game = watched(0, 2, alliances=[[0, 2]])
    town(game, 0, 1)
    city = town(game, 0, 7, size=3)
    for seat in (0, 2):
        survey(game, game.players[seat])
    game.players[1].gold = 9999
    unit = put(game, taker, 1, 8)
    press(game, unit, "west" if taker == "Legion" else "incite")
    assert city.owner == 1
    for seat in (0, 2):
        known = game.players[seat].intel.cities[city.tile]
        assert (known.owner, known.size, known.defenders) == (1, 2, len(game.stacks[city.tile]))
        assert game.players[seat].intel.holder[city.tile] == 1 and game.players[seat].has_met(1)


def test_a_razed_city_leaves_them():
    game = watched(0, 2, alliances=[[0, 2]])
    town(game, 0, 1)
    tile = town(game, 0, 7).tile
    for seat in (0, 2):
        survey(game, game.players[seat])
    press(game, put(game, "Legion", 1, 8), "west")
    for seat in (0, 2):
        assert not game.players[seat].intel.has_city[tile] and tile not in game.players[seat].intel.cities


@pytest.mark.parametrize("keeps_intel", [True, False])
@pytest.mark.parametrize(("steps", "met"), [(2, True), (3, False)])
def test_a_city_meets_whoever_is_in_its_sight(keeps_intel, steps, met):
    game = watched(*[0] * keeps_intel)
    town(game, 0, 4)
    put(game, "Legion", 1, 4 + steps)
    survey(game, game.players[0])
    assert game.players[0].has_met(1) == game.players[1].has_met(0) == met


@pytest.mark.parametrize("preset", ["duel", "alliance"])
def test_whoever_has_been_seen_has_been_met(preset):
    seat = hegemon.take_seat(preset, "marshal", 1)
    seen = set()
    while len(seen) < len(seat.view.rivals) and seat.outcome is None:
        seat.play_out("marshal", 1)
        view = seat.view
        seen |= {thing.owner for thing in (*view.foreign_units, *view.foreign_cities)}
        assert all(rival.met for rival in view.rivals if rival.id in seen)
    assert seen


def waiting(seat):
    return [subject.kind for subject in seat.waiting]


def test_a_city_founded_at_the_end_of_a_walk_is_asked_once():
    seat = drawn(PLAIN, [("Settlers", 1, 1)])
    seat.order(1, "settle", (3, 1))
    turns_until(seat, lambda: seat.view.cities, 4)
    assert "city" in waiting(seat)
    seat.end_turn()
    assert "city" not in waiting(seat)


def test_so_is_a_city_that_a_mission_captures_and_the_research_that_its_spoils_end():
    theirs = {"cities": [{"at": [5, 1], "size": 3}], "advances": ["Pottery"]}
    seat = drawn(PLAIN, [("Legion", 1, 1)], theirs=theirs)
    seat.research("Pottery")
    seat.order(1, "assault", (5, 1))
    turns_until(seat, lambda: seat.view.cities, 8)
    assert "Pottery" in seat.view.advances and seat.view.researching is None
    assert {"city", "research"} <= set(waiting(seat))


def test_and_the_stance_towards_a_rival_met_on_the_way():
    seat = drawn(PLAIN, [("Legion", 1, 1)], theirs={"units": [("Militia", 5, 0)]}, fog=True)
    seat.order(1, "go_to", (8, 1))
    turns_until(seat, lambda: seat.view.rivals[0].met, 5)
    assert "stance" in waiting(seat)
    seat.end_turn()
    assert "stance" not in waiting(seat)


class Founder(hegemon.Commander):
    def play_turn(self, seat):
        if seat.view.turn == 0:
            seat.order(seat.view.units[0], "settle", (3, 1))
        for subject in seat.waiting:
            if subject.kind == "city":
                seat.build(subject, "Barracks")


def test_a_commander_is_asked_too():
    seats = [{"cities": [{"at": [12, 1]}]}, {"units": [{"unit": "Settlers", "at": [1, 1]}]}]
    seat = hegemon.take_seat({"map": {"text": PLAIN}, "seats": seats}, Founder)
    theirs = game_of(seat).players[1]
    turns_until(seat, lambda: theirs.cities, 4)
    seat.end_turn()
    assert game_of(seat).rules.item_name(theirs.cities[0].item) == "Barracks"
