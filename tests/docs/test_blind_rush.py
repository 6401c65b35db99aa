"""The rush that takes only choices, and its twin in keys."""

import pkgutil

import pytest
from seats import drawn


@pytest.mark.parametrize("player", ["blind_rush.BlindRush", "rush_by_keys.RushByKeys"])
def test_it_finds_and_takes_an_unseen_city(player, monkeypatch, request):
    for folder in ("examples", "benchmarks"):
        monkeypatch.syspath_prepend(request.config.rootpath / folder)
    rush = pkgutil.resolve_name(player)()
    rush.memory = {}
    field, rules = "\n".join(["g " * 20] * 7), {"units": {"Militia": {"cost": 999}}}
    seat = drawn(field, cities=[(2, 3)], theirs={"cities": [(15, 3)]}, fog=True, rules=rules)
    while seat.view.turn < 50 and not any(event.kind == "captured" for event in seat.view.events):
        seat.end_turn()
        rush.play_turn(seat)
    assert (15, 3) in [city.at for city in seat.view.cities]
