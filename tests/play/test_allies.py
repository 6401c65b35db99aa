"""`ally=` on a seat and in contests."""

import json

import pytest

import hegemon
from hegemon.arena.measuring import plan_contest
from hegemon.configs.games import load_game
from hegemon.web.play.server.served_game import ServedGame
from hegemon.web.play.server.setups import Options, set_up

SHORT = {"game": "alliance", "max_turns": 3}


def names_in(seat):
    return seat._host.match.names


def turns_of(seat):
    asked = []
    while seat.outcome is None:
        asked.append((seat.view.turn, seat.view.seat))
        seat.end_turn()
    return asked


@pytest.mark.parametrize(("ally", "name"), [(None, "classic"), ("marshal", "marshal")])
def test_a_seats_ally_is_classic_unless_another_is_named(ally, name):
    seat = hegemon.take_seat(opponent="idle", ally=ally, **SHORT)
    assert names_in(seat) == ["seat", "idle", name, "idle"]
    assert turns_of(seat) == [(0, 0), (1, 0), (2, 0)]


def test_with_self_a_seat_is_each_of_its_side_in_turn_and_stays_so_in_a_position(tmp_path):
    seat = hegemon.take_seat(opponent="idle", ally="self", seat=2, **SHORT)
    others = seat.view.units[0]
    seat.end_turn()
    with pytest.raises(ValueError, match="another seat"):
        seat.order(others, "fortify")
    seat.save(path := tmp_path / "p.json.gz")
    assert turns_of(seat) == turns_of(hegemon.take_seat(position=path)) == [(0, 2), (1, 0), (1, 2), (2, 0), (2, 2)]
    assert turns_of(hegemon.take_seat(position=path, ally="classic")) == [(0, 2), (1, 2), (2, 2)]


def test_play_out_plays_all_the_seats_that_are_ones_own():
    seat = hegemon.take_seat("alliance", "idle", ally="self")
    seat.play_out("marshal", turns=10)
    for place in (0, 2):
        assert (seat.view.turn, seat.view.seat) == (10, place) and seat.view.cities
        seat.end_turn()


def test_an_ally_of_ones_own_making_has_to_be_named_again_with_a_position(tmp_path):
    hegemon.take_seat(ally="sample_bots:Wanderer", **SHORT).save(path := tmp_path / "p.json.gz")
    with pytest.raises(ValueError, match="name it again with ally="):
        hegemon.take_seat(position=path)
    assert names_in(hegemon.take_seat(position=path, ally="sample_bots:Wanderer"))[2] == "sample_bots:Wanderer"


@pytest.mark.parametrize(("ally", "name", "second"), [("marshal", "marshal", 0), ("self", "seat", 2)])
def test_a_served_game_keeps_its_ally(ally, name, second, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    setup, unnamed, usual = (set_up(Options("alliance", "idle", 0, ally=each)) for each in (ally, None, "classic"))
    assert setup.first != unnamed.first == usual.first
    served = ServedGame(setup)
    served.change(lambda seat, journal: seat.end_turn())
    served.close()
    again = ServedGame(set_up(Options(position=served.save.folder)))
    assert again.seat.view.seat == second and again.state["played_by"] == ["seat", "idle", name, "idle"]
    again.begin_another()
    assert again.state["played_by"] == ["seat", "idle", name, "idle"]
    again.close()


@pytest.mark.parametrize(
    ("command", "ally", "names"),
    [
        ("evaluate", "self", "idle marshal idle marshal"),
        ("evaluate", "classic", "idle marshal classic marshal"),
        ("tournament", "classic", "idle marshal classic classic"),
    ],
)
def test_who_sits_where_in_a_contest(command, ally, names):
    players = ["idle", "marshal"] if command == "tournament" else ["idle"]
    contest = plan_contest(command, load_game("alliance"), players, "marshal", 0, 1, False, ally)
    assert contest.deal(0, 0, 0).names == names.split()


def test_a_result_records_its_ally_and_judges_by_the_rival_with_that_ally(tmp_path):
    arguments = {"game": "alliance", "max_turns": 25, "maps": 2, "out": tmp_path / "r"}
    result = hegemon.evaluate("marshal", "marshal", ally="idle", **arguments)
    assert result["ally"] == json.loads((tmp_path / "r/result.json").read_text())["ally"] == "idle"
    assert result["score"] == result["even"] < 0.5
    assert "idle plays the other seats of the player's side." in result["notes"]
    with pytest.raises(ValueError, match="another measurement"):
        hegemon.evaluate("marshal", "marshal", **arguments)
