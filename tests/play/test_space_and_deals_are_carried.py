"""Positions, imagined games, replays and the environments, in games with the spaceship and deals."""

import copy

import gymnasium as gym
import numpy as np
import pytest
from imagined import agrees
from invariants import check_invariants
from positions import deal
from scrambling import scramble
from seats import WAR, all_of, game_of, sum_of
from talks import logged, offer, space_age

import hegemon
from hegemon.arena.replays.recording import record
from hegemon.envs.core.infos import CAUSES
from hegemon.sim.mechanics.deals import make_offer, open_talks, waiting_offer
from hegemon.sim.mechanics.spaceship import launch
from hegemon.sim.state.spaceship import Spaceship
from hegemon.web.viewer.verdict import verdict_on


def in_the_thick_of_it():
    """Seat 1's ship flies and its offer waits. Seat 2 has begun a ship, at a capital that seat 0 has not seen."""
    setting = space_age(3, relationships=WAR, rules={"constants": {"talks_every": 1}})
    setting["seats"][1]["advances"] = ["Pottery", "Space Flight", "Plastics", "Robotics"]
    seat = hegemon.take_seat(setting, "classic")
    seat.end_turn()
    game = game_of(seat)
    game.apollo_builder = 2
    game.players[1].spaceship, game.players[2].spaceship = Spaceship(4, 2, 3), Spaceship(1, 0, 1)
    launch(game, game.players[1])
    open_talks(game, game.players[1])
    make_offer(game, game.players[1], offer(1, 0, 30, "Masonry"))
    return seat


def test_a_position_holds_the_ships_and_the_offers(tmp_path):
    seat = in_the_thick_of_it()
    seat.save(tmp_path / "race.json.gz")
    again = hegemon.take_seat(position=tmp_path / "race.json.gz")
    assert all_of(again)["players"] == all_of(seat)["players"]
    for each in (seat, again):
        each.play_out("classic")
    assert sum_of(again) == sum_of(seat) and game_of(again).cause == "spaceship"


def test_an_imagined_game_has_the_ships_the_offers_and_the_advances_that_talks_told():
    seat = in_the_thick_of_it()
    imagined = seat.imagine(3, rival="idle")
    true, game = game_of(seat), game_of(imagined)
    check_invariants(game)
    agrees(imagined, seat)
    assert game.players[1].capital == true.players[1].capital and game.players[2].spaceship.modules == 1
    assert waiting_offer(game, 1, 0).words(game.rules) == "30 gold for Masonry"
    assert all(game.players[1].knows(each) for each in range(67) if true.players[0].talks[1].known[each])
    assert game.players[1].advances < 67, "and not all that the seat began with"
    while imagined.outcome is None:
        imagined.end_turn()
    assert (game.cause, game.winners, game.turn) == ("spaceship", 0b010, true.players[1].spaceship.arrives_on)


def test_what_is_hidden_of_them_shows_neither_in_the_view_nor_in_what_is_imagined():
    seat = in_the_thick_of_it()
    altered = copy.deepcopy(seat)
    scramble(game_of(altered), 0, np.random.default_rng(0))
    assert game_of(altered).players[2].capital != game_of(seat).players[2].capital
    assert waiting_offer(game_of(altered), 1, 2) is not None
    assert altered.view.text() == seat.view.text() and sum_of(altered.imagine(1)) == sum_of(seat.imagine(1))


def test_a_replay_tells_of_the_race():
    match = deal(space_age(), 0, "classic", "idle")
    replay = record(match, match.spec)
    assert {"apollo", "part", "launch", "arrival"} <= {event[0] for frame in replay.frames for event in frame.events}
    assert verdict_on(replay)[0] == f"classic won by spaceship on turn {match.game.turn}."
    assert verdict_on(replay.model_copy(update={"winners": []}))[0].startswith("A draw: the spaceships of classic")


@pytest.mark.filterwarnings("ignore:.*is out of date")
@pytest.mark.parametrize(
    ("name", "builds", "deals"),
    [("Strategy-v0", 1, 0), ("Orders-v0", 1, 0), ("Empire-v0", 0, 0), ("Command-v0", 0, 0), ("Empire-v1", 1, 1)],
)
def test_every_id_plays_such_a_game_and_an_older_one_makes_no_deal(name, builds, deals):
    setting = space_age(relationships=WAR, pace={"production": 10}, max_turns=40)
    setting["seats"][0]["government"] = "Republic"  # whose script would sue for peace
    env = gym.make(f"Hegemon/{name}", game=setting, opponent="idle", seat=0).unwrapped
    info = env.reset(seed=0)[1]
    game = env._batch.matches[0].game
    game.events = []
    while "outcome" not in info:
        info = env.step(info["expert_action"])[4]
    assert (info["cause"] == "spaceship", game.players[0].spaceship.is_begun()) == (builds, builds)
    assert bool(logged(game, "offer")) == deals and info["cause"] in CAUSES
