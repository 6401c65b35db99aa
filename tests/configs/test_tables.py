import re

import pytest
from positions import RULES

from hegemon.sim.mechanics.government import rates_of, rates_option
from hegemon.sim.numbers import truncated
from hegemon.sim.rules import records, rows
from hegemon.sim.state.chance import Chance


def test_each_named_row_is_the_row_of_that_name():
    tables = (RULES.terrain, RULES.units, RULES.advances, RULES.governments, RULES.buildings)
    named = {(re.sub("[.']", "", row.name).upper().replace(" ", "_"), row.id) for table in tables for row in table}
    constants = {(name.removesuffix("_ADVANCE"), value) for name, value in vars(rows).items() if name.isupper()}
    assert len(constants) > 80
    assert constants <= named


def test_the_tables_are_whole():
    assert len(RULES.units) == records.FIRST_BUILDING + 1 == 29  # the last is the civilians'
    assert (len(RULES.advances), len(RULES.buildings), len(RULES.governments)) == (67, 43, 6)
    assert [row.id for row in RULES.buildings if row.wonder] == list(range(rows.PYRAMIDS, rows.SS_STRUCTURAL))
    assert records.FIRST_PART == records.FIRST_BUILDING + rows.SS_STRUCTURAL == records.ITEMS - 3


def test_division_truncates_towards_zero():
    assert [truncated(n, 4) for n in (-5, -4, -3, 3, 5)] == [-1, -1, 0, 0, 1]


def test_rates_are_numbered_without_a_gap():
    splits = [(science, luxury) for luxury in range(11) for science in range(11 - luxury)]
    assert [rates_of(option) for option in range(66)] == splits
    assert [rates_option(*split) for split in splits] == list(range(66))


def test_chance_is_even_and_neighbouring_seeds_are_unrelated():
    draws = [Chance(seed, 0).below(4) for seed in range(8000)]
    assert [draws.count(value) for value in range(4)] == pytest.approx([2000] * 4, abs=150)
    assert Chance(1, 0).below(0) == 0
