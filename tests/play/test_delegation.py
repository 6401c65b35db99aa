"""A style's advice to a seat, and the matters that a seat leaves to it."""

import copy
import gzip
import json
import pickle

import gymnasium
import pytest
from seats import all_of, drawn, game_of, subjects_of, sum_of, unit

import hegemon
from hegemon.configs.games import load_game
from hegemon.configs.styles import STYLE_NAMES
from hegemon.play.match import Match, play_on
from hegemon.play.players import find_player
from hegemon.sim.checksum import checksum

EVERYTHING = ["units", "cities", "state"]
PLAIN = "\n".join(["g g g g g g g g"] * 5)


class Absent(hegemon.Commander):
    def play_turn(self, seat):
        if seat.view.turn == 0:
            seat.delegate(EVERYTHING, "marshal-war")
        assert seat.waiting == []


@pytest.fixture
def own_style(tmp_path):
    path = tmp_path / "mine.yaml"
    path.write_text("base: marshal-growth\nforgo: [wonders, attackers]\nconstants: {least_site: 70, scout_rank: 900}\n")
    return path


def to_the_end(seat):
    while seat.outcome is None:
        assert seat.waiting == []
        seat.end_turn()
    return sum_of(seat)


@pytest.mark.parametrize(
    ("style", "game", "ally", "turns"),
    [
        *((style, "duel", None, 70) for style in STYLE_NAMES),
        ("marshal", "alliance", "self", 40),
        ("marshal", "modern", None, 12),
        ("marshal", "world", None, 60),
        (None, "islands", None, 70),
    ],
)
def test_a_style_that_is_left_everything_plays_its_own_game(style, game, ally, turns, own_style):
    seat = hegemon.take_seat(game, seed=3, max_turns=turns, ally=ally)
    alone = copy.deepcopy(seat)
    alone.play_out(style or own_style)
    seat.delegate(EVERYTHING, style or own_style)
    assert to_the_end(seat) == sum_of(alone)


def test_a_commander_that_delegates_everything_is_that_style():
    sums = set()
    for player in (Absent, "marshal-war"):
        match = Match(load_game("duel", max_turns=50), 1, [find_player(player), find_player("classic")], 0)
        play_on([match])
        sums.add(checksum(match.game))
    assert len(sums) == 1


def test_a_commander_delegates_as_the_rival_in_an_environment():
    ends = []
    for rival in (Absent, "marshal-war", "idle"):
        with gymnasium.make("Hegemon/Command-v1", opponent=rival, max_turns=20, fog=False) as env:
            env.reset(seed=1)
            while not any((step := env.step(0))[2:4]):
                pass
            ends.append(step[0])
    assert all((ends[0][key] == ends[1][key]).all() for key in ends[0])
    assert any((ends[0][key] != ends[2][key]).any() for key in ends[0])


def test_the_advice_is_what_the_style_would_do_and_asking_changes_nothing(own_style):
    seat = hegemon.take_seat("modern", "idle")
    seat.play_out("marshal-growth", 6)
    before = all_of(seat)
    advice = {style: [seat.advice(each, style) for each in subjects_of(seat)] for style in ("marshal", own_style)}
    assert all_of(seat) == before and advice["marshal"] != advice[own_style]
    seat = hegemon.take_seat(seed=4)
    alone = copy.deepcopy(seat)
    alone.play_out("marshal", 1)
    while seat.waiting:
        seat.choose(seat.advice(seat.waiting[0]))
    seat.end_turn()
    assert sum_of(seat) == sum_of(alone) and seat.advice("government") is None


def test_advice_turns_the_pages_and_a_choice_of_any_page_is_accepted():
    seat = hegemon.take_seat("modern", "idle", max_turns=200)
    seat.play_out(turns=8)
    asked = [(city, style) for city in seat.view.cities for style in STYLE_NAMES]
    assert all(seat.advice(*each).purpose == "make" for each in asked)
    city = seat.view.cities[0]
    first, advice = seat.choices(city), seat.advice(city)
    seat.choose(first[-1])
    second = seat.choices(city)
    assert first[-1].purpose == "more" and seat.advice(city) == advice and seat.choices(city) == second
    seat.choose(first[1])
    assert seat.view.cities[0].making == first[1].option
    seat.choose(second[1])
    assert seat.view.cities[0].making == second[1].option


def test_what_is_delegated_does_not_wait_and_can_be_taken_back():
    seat = drawn(PLAIN, [("Legion", 1, 1), ("Legion", 2, 1)], [(5, 2)])

    def waiting():
        return [getattr(each, "id", each.kind) for each in seat.waiting if each.kind in ("unit", "research")]

    listed = seat.waiting
    seat.delegate("Units")
    assert waiting() == ["research"] and all(each.kind != "unit" for each in listed)
    seat.delegate(unit(seat, 2), None)
    seat.delegate(["state"], "marshal-war")
    assert waiting() == [2]
    seat.end_turn()
    assert unit(seat, 1).mission and not unit(seat, 2).mission and seat.view.researching
    seat.delegate("units")
    assert waiting() == []
    seat.order(1, "go_to", (0, 4))
    seat.end_turn()
    assert unit(seat, 1).target == (0, 4) and unit(seat, 2).mission


def test_a_city_that_delegated_settlers_found_is_the_seats_to_decide():
    seat = hegemon.take_seat()
    seat.delegate("units")
    while not seat.view.cities:
        seat.end_turn()
    assert seat.view.cities[0] in seat.waiting and "founded" in [event.kind for event in seat.view.events]


def test_a_single_unit_is_delegated_in_its_own_seat_alone():
    seat = hegemon.take_seat("alliance", "idle", ally="self")
    seat.delegate(1)
    assert unit(seat, 1) not in seat.waiting
    seat.end_turn()
    assert seat.view.seat == 2 and unit(seat, 1) in seat.waiting


def test_a_delegation_lasts_in_copies_and_positions_without_its_style_file(own_style, tmp_path):
    seat = hegemon.take_seat(seed=2, max_turns=40)
    seat.delegate(EVERYTHING, own_style)
    seat.delegate(1, "marshal-war")
    seat.end_turn()
    seat.save(path := tmp_path / "p.json.gz")
    own_style.write_text("base: marshal-war")
    copies = [copy.deepcopy(seat), pickle.loads(pickle.dumps(seat)), hegemon.take_seat(position=path)]
    assert {to_the_end(each) for each in copies} == {to_the_end(seat)}
    assert own_style.name not in json.dumps(json.loads(gzip.decompress(path.read_bytes())))


def test_a_rival_commanders_delegation_is_in_the_position(tmp_path):
    seat = hegemon.take_seat(opponent=Absent, max_turns=20)
    seat.play_out(turns=3)
    seat.save(path := tmp_path / "p.json.gz")
    again = hegemon.take_seat(position=path, opponent=Absent)
    for each in (seat, again):
        each.play_out()
    assert sum_of(again) == sum_of(seat) and game_of(seat).players[1].cities


def test_an_imagined_seat_begins_with_the_delegation_and_keeps_its_changes_to_itself():
    seat = hegemon.take_seat()
    seat.delegate(EVERYTHING)
    imagined = seat.imagine(0)
    for _ in range(5):
        assert imagined.waiting == []
        imagined.end_turn()
    imagined.delegate(EVERYTHING, None)
    assert imagined.view.cities and seat.waiting == [] and imagined.advice(imagined.view.cities[0])


@pytest.mark.parametrize(
    ("matters", "style", "reason"),
    [
        (["units", "armies"], "marshal", "'units', 'cities', 'state' or single subjects: unknown subject 'armies'"),
        (["units", 99], "marshal", "no unit or city with the id 99"),
        (None, "marshal", "not None"),
        ("units", "marshal-wra", "marshal-war"),
        ("units", 3, "a style is one of marshal, "),
    ],
)
def test_a_bad_delegation_is_refused_whole(matters, style, reason):
    seat = hegemon.take_seat()
    before = seat.waiting
    with pytest.raises(ValueError, match=reason):
        seat.delegate(matters, style)
    assert seat.waiting == before
