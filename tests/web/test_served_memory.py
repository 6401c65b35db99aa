"""A rival's memory is part of a saved game."""

import errno
import os

from serving import at_home_in, serving

import hegemon

RIVAL = "test_served_memory:Counter"


class Counter(hegemon.Commander):
    def play_turn(self, seat):
        self.memory.setdefault("turns", []).append(seat.view.turn)


def fill_the_disk(descriptor):
    raise OSError(errno.ENOSPC, "No space left on device")


def test_it_outlasts_a_failed_save_and_a_restart(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    at_home_in(tmp_path / "home", monkeypatch)
    with serving(vs=RIVAL) as tab:
        tab.give("end_turn")
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", fill_the_disk)
            assert tab.attempt({"do": "end_turn"}).status_code == 500
        tab.give("end_turn")
    with serving(vs=RIVAL) as tab:
        tab.give("end_turn")
        assert tab.game.seat._host.match.commands[1].commander.memory == {"turns": [0, 1, 2]}
