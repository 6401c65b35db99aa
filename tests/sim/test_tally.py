"""A tally beside its slow twin."""

import collections
import random

from hegemon.sim.tally import Tally


def test_a_tally_counts_as_a_counter_does():
    chance, tally, counter = random.Random(0), Tally(), collections.Counter()
    keys = [*range(-11, 200), *(chance.randrange(1 << 30) for _ in range(100))]
    for _ in range(3000):
        key = chance.choice(keys)
        amount = chance.choice([1, 7, -counter[key]])
        tally.add(key, amount)
        counter[key] += amount
    assert [tally.get(key) for key in keys] == [counter[key] for key in keys]


def test_keys_that_are_back_at_nothing_take_no_room():
    tally = Tally()
    for key in range(1000):
        tally.add(key, 1)
        tally.add(key, -1)
    assert len(tally.cells) == len(Tally().cells)
