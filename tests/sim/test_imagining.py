"""`Seat.imagine`: legal games that agree with the view, and with nothing else of the true one."""

import copy

import numpy as np
import pytest
from imagined import agrees
from invariants import check_invariants
from positions import PRESETS
from scrambling import scramble
from seats import all_of, drawn, game_of, sum_of

import hegemon


def along_a_game(preset, seed, stops, **arguments):
    seat = hegemon.take_seat(preset, seed=seed, **arguments)
    stride = max(1, seat.view.max_turns // stops)
    while seat.outcome is None:
        yield seat
        seat.play_out("marshal" if seed % 2 else "classic", stride)


@pytest.mark.parametrize("preset", PRESETS)
def test_at_any_turn_it_is_legal_agrees_with_the_view_and_plays_on(preset):
    for seed in range(2):
        for seat in along_a_game(preset, seed, 4 if preset == "world" else 9):
            before = all_of(seat)
            imagined = seat.imagine(seat.view.turn, rival="marshal" if seed else "classic")
            assert all_of(seat) == before
            check_invariants(game_of(imagined))
            agrees(imagined, seat)
            assert [str(each) for each in imagined.waiting] == [str(each) for each in seat.waiting]
            for rival in game_of(imagined).players[: len(seat.view.rivals) + 1]:
                assert rival.alive == bool(rival.cities or any(unit.kind.name == "Settlers" for unit in rival.units))
            imagined.play_out(turns=6)
            check_invariants(game_of(imagined))


@pytest.mark.parametrize("preset", ["duel", "islands", "alliance", "modern", "world"])
def test_games_that_differ_only_in_what_is_hidden_are_imagined_alike(preset):
    chance, changes = np.random.default_rng(0), 0
    for seat in along_a_game(preset, 2, 5):
        altered = copy.deepcopy(seat)
        changes += scramble(game_of(altered), 0, chance)
        game_of(altered).reseed(99)
        game_of(altered).seed += 1
        first, second = seat.imagine(7), altered.imagine(7)
        assert sum_of(first) == sum_of(second) != sum_of(seat.imagine(8))
        for imagined in (first, second):
            imagined.play_out(turns=5)
        assert sum_of(first) == sum_of(second)
    assert changes > 10


def test_neither_a_given_map_nor_a_rivals_beginning_shows_in_the_game_or_its_file(tmp_path):
    files = []
    for beyond, theirs in (("gggggg", {"gold": 900}), ("g..mhf", {"units": [("Legion", 8, 0)], "advances": "all"})):
        seat = drawn(f"ggg{beyond}\nggg{beyond}", cities=[(0, 0)], theirs=theirs, fog=True)
        seat.imagine(0).save(tmp_path / "imagined.json.gz")
        files.append((tmp_path / "imagined.json.gz").read_bytes())
    assert files[0] == files[1]
    again = hegemon.take_seat(position=tmp_path / "imagined.json.gz")
    assert sum_of(again) == sum_of(seat.imagine(0))


def test_lands_that_the_seat_knows_to_be_one_or_two_are_so():
    alike = cases = 0
    for seat in along_a_game("world", 1, 8):
        real = seat.view.map["land"]
        for seed in range(3):
            pairs = set(zip(real.ravel(), seat.imagine(seed).view.map["land"].ravel(), strict=True))
            alike += len(pairs) == len({pair[0] for pair in pairs}) == len({pair[1] for pair in pairs})
            cases += 1
    assert alike == cases


def test_without_fog_the_units_and_cities_are_the_true_ones():
    seat = hegemon.take_seat("duel", fog=False)
    seat.play_out("classic", 80)
    true, imagined = (game_of(each).players[1] for each in (seat, seat.imagine(0)))
    assert sorted((unit.tile, unit.kind.id) for unit in true.units) == sorted(
        (u.tile, u.kind.id) for u in imagined.units
    )
    assert sorted((city.tile, city.size) for city in true.cities) == sorted((c.tile, c.size) for c in imagined.cities)
    agrees(seat.imagine(0), seat)


@pytest.mark.parametrize(("preset", "turn", "maps"), [("duel", 30, 60), ("ages", 50, 12), ("islands", 100, 12)])
def test_an_equal_rival_is_imagined_about_as_large_as_it_is(preset, turn, maps):
    """benchmarks/imagination.py measures this closely. Here it is only held within a third."""
    true, imagined = [], []
    for seed in range(maps):
        seat = hegemon.take_seat(preset, "marshal", seed=seed)
        seat.play_out("marshal", turn)
        for sizes, each in () if seat.outcome else ((true, seat), (imagined, seat.imagine(seed))):
            rival = game_of(each).players[1]
            arms = sum(unit.kind.attack + unit.kind.defence for unit in rival.units)
            sizes.append([len(rival.cities), sum(city.size for city in rival.cities), arms])
    assert np.sum(imagined, 0) == pytest.approx(np.sum(true, 0), rel=1 / 3)


@pytest.mark.parametrize("wonders", [[], ["Manhattan Project"]])
def test_the_seat_can_make_the_bomb_just_if_an_unseen_rival_has_let_it(wonders):
    theirs = {"cities": [{"at": [11, 0], "buildings": wonders}]}
    seat = drawn("g" * 12, [], [(0, 0)], theirs, fog=True, own={"advances": ["Nuclear Fission", "Rocketry"]})
    assert ("Nuclear" in seat.view.cities[0].can_build) == bool(wonders) and not seat.view.foreign_cities
    agrees(seat.imagine(0), seat)


def test_it_takes_the_real_seats_choices_and_keeps_its_missions():
    seat = hegemon.take_seat("duel", seed=1)
    settlers = seat.view.units[0]
    far = max(seat.choices(settlers), key=lambda choice: choice.turns)
    imagined = seat.imagine(0)
    imagined.choose(far)
    assert imagined.view.units[0].target == far.at and seat.view.units[0].mission is None
    assert imagined.imagine(1).view.units[0].target == far.at


def test_a_commander_may_imagine_and_play_that_out():
    outcomes = []

    class Dreamer(hegemon.Commander):
        def play_turn(self, seat):
            dream = seat.imagine(seat.view.turn)
            dream.play_out()
            outcomes.append(dream.outcome)

    hegemon.evaluate(Dreamer, maps=1, max_turns=4)
    assert len(outcomes) == 8 and None not in outcomes


@pytest.mark.parametrize("arguments", [(-1,), (1.5,), (None,), (0, "nobody")])
def test_bad_arguments_are_refused(arguments):
    with pytest.raises(ValueError, match=r"seed|nobody"):
        hegemon.take_seat().imagine(*arguments)
