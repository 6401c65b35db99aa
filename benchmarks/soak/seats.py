"""A `Seat` somewhere in a game: random calls, its position saved and loaded, and the games that it imagines."""

import collections
import random
import tempfile
import warnings
from pathlib import Path

from imagined import agrees
from invariants import check_invariants
from random_calls import random_call
from seats import game_of, sum_of

import hegemon
from hegemon.sim.errors import InputError
from hegemon.sim.fields import digest_of

from .mix import GAMES, player, some_game, some_script, spec_of


def under_way(chance):
    """A script has played the seat up to a turn at which the game is still on."""
    while True:
        name = some_game(chance)
        spec = spec_of(name)
        seat = hegemon.take_seat(
            GAMES[name],
            player(some_script(chance)),
            chance.randrange(1 << 20),
            seat=chance.randrange(spec.seats) if spec.fixed_seat is None else None,
            difficulty=chance.randint(0, 4),
            fog=chance.random() < 0.8,
        )
        if seat.outcome is None:
            script = chance.choice(["marshal", some_script(chance)])
            seat.play_out(player(script), int(spec.scenario.max_turns * chance.random() ** 2))
        if seat.outcome is None:
            return seat


def call_at_random(seat, chance, calls):
    """About half are illegal. One refusal in four is checked to have changed nothing, which costs more than it does."""
    tally, game = collections.Counter(), game_of(seat)

    def state():
        return sum_of(seat), digest_of(game.brains[seat.view.seat])

    for _ in range(calls):
        call = random_call(seat, chance)
        before = state() if chance.random() < 0.25 else None
        try:
            call()
            tally["calls carried out"] += 1
        except InputError as refusal:
            assert "is not legal now" not in str(refusal), "a refusal does not say why"
            assert before is None or state() == before, f"a refusal has changed the game: {refusal}"
            tally["calls refused"] += 1
    check_invariants(game)
    return tally


def play_at_random(seat, chance, turns):
    tally = collections.Counter()
    for _ in range(turns):
        tally += call_at_random(seat, chance, 4 + min(12, len(seat.view.units)))
        if seat.outcome is not None:
            break
        seat.end_turn()
    assert seat.view.text() and seat.view.to_dict()
    return tally


def play_on(seat, script, turns):
    if seat.outcome is None:
        seat.play_out(player(script), turns)
    check_invariants(game_of(seat))


def calls(case):
    chance = random.Random(case)
    seat = under_way(chance)
    tally = play_at_random(seat, chance, 10)
    play_on(seat, some_script(chance), 5)
    return tally + collections.Counter(seats=1)


def reloaded(seat):
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings(action="error"):
        seat.save(path := Path(folder, "position"))
        loaded = hegemon.take_seat(position=path)
    assert sum_of(loaded) == sum_of(seat) and loaded.view.to_dict() == seat.view.to_dict()
    return loaded


def positions(case):
    chance = random.Random(case)
    seat = under_way(chance)
    call_at_random(seat, chance, chance.randint(0, 8))
    loaded, script = reloaded(seat), some_script(chance)
    for each in (seat, loaded):
        play_at_random(each, random.Random(case), 1)
        play_on(each, script, 15)
    assert sum_of(loaded) == sum_of(seat), "a position goes on otherwise than its game"
    return {"positions saved, loaded and played on": 1}


def imagined(case):
    chance = random.Random(case)
    seat = under_way(chance)
    tally = collections.Counter()
    call_at_random(seat, chance, chance.randint(0, 8))
    before = sum_of(seat)
    for seed in range(3 * (seat.outcome is None)):
        dream = seat.imagine(case + seed, player(some_script(chance)))
        check_invariants(game_of(dream))
        agrees(dream, seat)
        if seed == 0 and case % 4 == 0:
            dream = reloaded(dream)
            tally["of them saved and loaded"] += 1
        call_at_random(dream, chance, 3)
        play_on(dream, some_script(chance), chance.choice([5, 40]))
        tally["games imagined and played on"] += 1
    assert sum_of(seat) == before, "an imagined game has changed the true one"
    return tally
