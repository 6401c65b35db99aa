"""What is saved or copied is whole, though another thread is playing."""

import copy
import pickle
import threading
from concurrent.futures import ThreadPoolExecutor, wait

import pytest
from seats import sum_of

import hegemon
from hegemon.play.match import MatchHost
from hegemon.play.seat import orders


def saved(seat, path):
    seat.save(path)
    return hegemon.take_seat(position=path)


WAYS = {
    "save": saved,
    "copy": lambda seat, _: copy.deepcopy(seat),
    "pickle": lambda seat, _: pickle.loads(pickle.dumps(seat)),
}
PLAYS = {
    "order": (orders, "give_key", lambda seat: seat.order(seat.view.units[0], "found_city")),
    "end_turn": (MatchHost, "_play_the_others", lambda seat: seat.end_turn()),
}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("play", PLAYS)
def test_it_waits_until_the_other_thread_has_played(tmp_path, monkeypatch, way, play):
    module, name, playing = PLAYS[play]
    half_way, go_on, step = threading.Event(), threading.Event(), getattr(module, name)

    def held_up(*arguments):
        half_way.set()
        go_on.wait(60)
        return step(*arguments)

    seat = hegemon.take_seat()
    assert WAYS[way](seat, tmp_path / "position").view.turn == seat.view.turn  # and the next time is quick
    monkeypatch.setattr(module, name, held_up)
    with ThreadPoolExecutor(2) as threads:
        played = threads.submit(playing, seat)
        assert half_way.wait(20)
        taken = threads.submit(WAYS[way], seat, tmp_path / "position")
        wait([taken], 0.3)  # the chance to get in, if nothing kept it out
        go_on.set()
    played.result()
    twin = taken.result()
    assert sum_of(twin) == sum_of(seat) and twin.view.to_dict() == seat.view.to_dict()
