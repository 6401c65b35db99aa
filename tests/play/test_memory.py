"""What a user's player remembers is kept, or its loss is told."""

import collections
import copy
import gzip
import json
import os
import random
import subprocess
import sys
import threading
import warnings
from functools import partial
from pathlib import Path

import numpy as np
import pytest
import torch
from seats import sum_of

import hegemon
from hegemon.play.positions import files as positions


class Counter(hegemon.Commander):
    def play_turn(self, seat):
        self.seat = seat
        self.memory.setdefault("turns", []).append(seat.view.turn)


class CountingBot(hegemon.Bot):
    env_id = "Hegemon/Orders-v0"

    def reset(self, seed):
        self.memory = [0]

    def act(self, observation, mask):
        self.memory[0] += 1
        legal = np.flatnonzero(mask)
        return legal[self.memory[0] % len(legal)]


class Keeper(hegemon.Commander):
    """Puts something in the memory that it was given, or in an attribute of its own."""

    def __init__(self, what=None, attribute=None):
        self.what, self.attribute = what, attribute

    def play_turn(self, seat):
        if self.attribute:
            setattr(self, self.attribute, self.what)
        else:
            self.memory["kept"] = [self.what]


class Equipped(hegemon.Commander):
    """Holds much, and changes none of it."""

    def reset(self, seed):
        torch.manual_seed(0)
        self.network, self.chance = torch.nn.Linear(2, 2), random.Random(seed)
        self.words, self.counts = set("abcdefgh"), collections.defaultdict(lambda: 0)

    def play_turn(self, seat):
        pass


class WithAMethod(hegemon.Commander):
    def memory(self):
        return "mine"

    def play_turn(self, seat):
        assert self.memory() == "mine"


class WithALayer(hegemon.Commander, torch.nn.Module):
    def __init__(self):
        torch.nn.Module.__init__(self)
        torch.manual_seed(0)
        self.memory = torch.nn.LSTMCell(1, 1)

    def play_turn(self, seat):
        self.memory(torch.zeros(1))


class Prompter(hegemon.Commander):
    def play_turn(self, seat):
        self.memory["prompt"] = json.dumps({"memory": len(self.memory)})


@pytest.fixture
def path(tmp_path):
    return tmp_path / "position.json.gz"


def played(opponent, turns=3):
    seat = hegemon.take_seat(opponent=opponent)
    seat.play_out(turns=turns)
    return seat


def rival_of(seat):
    match = seat._host.match
    return match.commands[1].commander if match.commands else match.drivers[1].memory


def test_a_player_that_only_mentions_the_word_is_given_a_memory():
    assert rival_of(played(Prompter, 2)).memory == {"prompt": '{"memory": 1}'}


@pytest.mark.parametrize("opponent", [Counter, CountingBot])
def test_memory_is_kept_by_positions_copies_and_play_out(path, opponent):
    seat = played(opponent)
    with warnings.catch_warnings(action="error"):
        seat.save(path)
        twins = [hegemon.take_seat(position=path, opponent=opponent), copy.deepcopy(seat)]
    earlier = copy.deepcopy(rival_of(seat).memory)
    seat.play_out(turns=3)
    for twin in twins:
        assert rival_of(twin).memory == earlier != rival_of(seat).memory
        twin.play_out(turns=3)
        assert rival_of(twin).memory == rival_of(seat).memory and sum_of(twin) == sum_of(seat)


def holding_itself():
    (loop := []).append(loop)
    return loop


@pytest.mark.parametrize(
    ("what", "flaw"),
    [
        ({1}, r"memory\['kept'\]\[0\] is of type set"),
        ((1, 2), "is of type tuple"),
        (np.int64(1), "is of type int64"),
        ({7: 1}, "has the key 7"),
        (float("nan"), "is nan"),
        (holding_itself(), "holds itself"),
    ],
)
def test_what_json_would_change_is_refused_and_nothing_is_lost(path, what, flaw):
    seat = played(partial(Keeper, what=what))
    path.write_text("earlier")
    with pytest.raises(ValueError, match=f"memory of Keeper is not JSON data.*{flaw}"):
        seat.save(path)
    assert path.read_text() == "earlier" and len(rival_of(seat).memory["kept"]) == 1
    seat.end_turn()


def test_a_memory_too_large_to_be_read_is_not_written(path, monkeypatch):
    monkeypatch.setattr(positions, "MOST_VALUES", 50_000)
    played(partial(Keeper, what=[0]), 1).save(path)
    with pytest.raises(ValueError, match="more than the limit"):
        played(partial(Keeper, what=[0] * positions.MOST_VALUES), 1).save(path)


@pytest.mark.parametrize("what", [5, np.zeros(2), threading.Lock()])
def test_loading_names_what_was_kept_elsewhere(path, what):
    opponent = partial(Keeper, what=what, attribute="plans")
    played(opponent).save(path)
    with pytest.warns(UserWarning, match=r"has lost what it kept in self\.plans"):
        hegemon.take_seat(position=path, opponent=opponent)


def test_what_is_made_anew_is_not_called_lost_in_another_process(path):
    played(Equipped).save(path)
    code = f"import hegemon; hegemon.take_seat(position={str(path)!r}, opponent='test_memory:Equipped')"
    folders = os.pathsep.join([str(Path(__file__).parent), *sys.path])
    result = subprocess.run([sys.executable, "-c", code], env=os.environ | {"PYTHONPATH": folders}, capture_output=True)
    assert result.returncode == 0 and b"lost" not in result.stderr


def test_a_player_whose_own_memory_is_no_json_is_still_saved(path):
    opponent = partial(Keeper, what={(1, 2): "seen"}, attribute="memory")
    with pytest.warns(UserWarning, match=r"not JSON data.*has the key \(1, 2\)"):
        played(opponent).save(path)
    with pytest.warns(UserWarning, match=r"has lost what it kept in self\.memory"):
        hegemon.take_seat(position=path, opponent=opponent).play_out(turns=2)


@pytest.mark.parametrize("opponent", [WithAMethod, WithALayer])
def test_the_name_may_be_in_use_for_something_else(path, opponent):
    with warnings.catch_warnings(action="error"):
        played(opponent).save(path)
        hegemon.take_seat(position=path, opponent=opponent).play_out(turns=2)


def test_another_class_does_not_get_the_memory(path):
    played(Counter).save(path)
    with pytest.warns(UserWarning, match="does not fit test_memory:Keeper"):
        assert rival_of(hegemon.take_seat(position=path, opponent=Keeper)).memory == {}


@pytest.mark.parametrize(("opponent", "memories"), [(Counter, {}), (CountingBot, {"1": None})])
def test_a_position_from_before_memory_was_stored_says_so(path, opponent, memories):
    played(opponent).save(path)
    document = json.loads(gzip.decompress(path.read_bytes())) | {"memories": memories}
    path.write_text(json.dumps(document | {"digest": positions._digest(document)}))
    with pytest.warns(UserWarning, match="has lost all that it remembered"):
        hegemon.take_seat(position=path, opponent=opponent)
