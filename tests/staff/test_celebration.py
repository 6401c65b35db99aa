"""The staff foretells which cities a luxury rate would make grow."""

import pytest
from positions import board, town

from hegemon.sim.fog.view import View
from hegemon.sim.mechanics.economy import civ_economy
from hegemon.sim.mechanics.government import install
from hegemon.sim.rules import rows
from hegemon.staff.choices.state import growing_by_joy

RIVERS = ("r " * 25 + "\n") * 5


@pytest.mark.parametrize("government", [rows.MONARCHY, rows.REPUBLIC])
def test_it_counts_the_cities_that_then_grow_without_a_full_store(government):
    counts = []
    for luxury_rate in range(11):
        game = board(RIVERS, ("marshal", "idle"))
        player = game.players[0]
        plans = [
            (2, []),
            (3, ["Temple", "Marketplace"]),
            (5, ["Temple"]),
            (5, []),
            (10, ["Temple", "Marketplace", "Cathedral"]),
        ]
        cities = [town(game, 0, 2 + 5 * place, 2, *plan) for place, plan in enumerate(plans)]
        player.gold, player.science_rate, player.luxury_rate = 500, 0, luxury_rate
        install(game, player, government)
        civ_economy(game, player)  # a celebration brings citizens from its second turn on
        foretold, sizes = growing_by_joy(View(game, player.intel), luxury_rate), [city.size for city in cities]
        for city in cities:
            city.food_store = 5
        civ_economy(game, player)
        assert foretold == sum(city.size > size for city, size in zip(cities, sizes, strict=True))
        counts.append(foretold)
    assert set(counts) == ({0, 1, 2} if government == rows.REPUBLIC else {0})
