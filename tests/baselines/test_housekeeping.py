"""What keeps the scripts from wasting shields, rioting and going bankrupt, on positions."""

from dataclasses import replace

import pytest
from positions import board, item, put, retable, teach, town

from hegemon.baselines import budget, calm
from hegemon.baselines.classic import production
from hegemon.baselines.classic.ai_order import ai_order
from hegemon.baselines.classic.mind import ATTACK_PLAN
from hegemon.baselines.classic.state import choose_research
from hegemon.baselines.team.base_building import fill_idle_cities
from hegemon.baselines.team.government import best_government
from hegemon.baselines.team.memory import ACTIVE
from hegemon.baselines.team.missions import direct_teams
from hegemon.baselines.team.pipeline import queue_team
from hegemon.configs.rules import numbers_of
from hegemon.sim.map.world import IRRIGATION, ROAD
from hegemon.sim.mechanics.economy import civ_economy, count_dependants
from hegemon.sim.mechanics.orders import KEY_NAMES
from hegemon.sim.mechanics.yields import harvest, place_citizens
from hegemon.sim.numbers import NONE
from hegemon.sim.state.objects import FORTIFIED


def realm(size, *advances, script="classic", buildings=(), guards=1, features=ROAD):
    """One city at (2, 2) on grassland with roads, with its accounts made up."""
    game = board("\n".join(["g" * 12] * 5), [script, "idle"])
    for tile in range(game.grid.tiles):
        game.world.features[tile] |= features
    teach(game, 0, *advances)
    player, city = game.players[0], town(game, 0, 2, 2, size, buildings)
    for _ in range(guards):
        put(game, "Phalanx", 0, 2, 2).activity = FORTIFIED
    place_citizens(game, player, city)
    harvest(game, player, city)
    retable(game)
    return game, player, game.brains[0], city


def test_stored_shields_are_not_thrown_at_a_cheaper_item():
    game, player, mind, city = realm(2, "Iron Working", "Pottery")
    mind.plans[1] = ATTACK_PLAN
    put(game, "Phalanx", 0, 2, 2)
    for city.shield_store, choice in ((0, "Legion"), (55, "Granary")):
        assert production.choose_production(game, player, mind, city) == item(choice)


def test_an_empty_city_gives_up_its_store_for_a_defender_only_when_an_enemy_is_near():
    game, player, mind, city = realm(2, "Bronze Working", "Pottery", guards=0)
    city.item, city.shield_store = item("Granary"), 55
    assert production.choose_production(game, player, mind, city) == item("Granary")
    put(game, "Legion", 1, 4, 2)
    assert production.choose_production(game, player, mind, city) == item("Phalanx")


def test_a_wonder_that_a_rival_has_finished_is_dropped_at_once():
    game, player, mind, city = realm(2, "Bronze Working", "Pottery")
    city.item, city.shield_store, city.needs_orders = item("Colossus"), 150, False
    assert not production.must_choose_again(game, player, mind, city)
    town(game, 1, 9, 2, buildings=["Colossus"])
    assert production.must_choose_again(game, player, mind, city)
    assert production.choose_production(game, player, mind, city) == item("Hanging Gardens")


def test_it_buys_only_what_is_many_turns_off_and_keeps_the_upkeep():
    game, player, _, city = realm(2, "Pottery", buildings=["Colosseum"])
    city.item, player.gold = item("Granary"), 1000
    for city.shield_store, buys in ((55, False), (10, True)):
        assert production.wants_to_buy(game, player, city) == buys
    assert budget.spare_gold(game, player) == 1000 - 4


def test_science_allows_for_upkeep_that_has_not_been_paid_yet():
    game, player, _, _ = realm(3, buildings=["Bank"])
    assert player.upkeep == 0
    player.science_rate = budget.affordable_science(game, player, 10, 0)
    game.events = []
    civ_economy(game, player)
    assert player.science_rate < 10 and not any(event.what == "sold" for event in game.events)


@pytest.mark.parametrize("size", range(3, 8))
@pytest.mark.parametrize("guards", [0, 2])
def test_the_forecast_of_a_riot_comes_true(size, guards):
    game, player, _, city = realm(size, "Ceremonial Burial", buildings=["Temple"], guards=guards)
    player.gold, city.food_store = 50, (size + 1) * player.box
    foreseen = calm.is_outgrowing_its_calm(game, player, city, 0)
    civ_economy(game, player)
    assert foreseen == city.rioting == (size + 1 > 4 + guards)


def test_luxuries_rise_just_before_the_riot_that_they_avert():
    game, player, _, city = realm(4)
    assert calm.calming_luxury(game, player) == 0
    city.food_store = 5 * player.box
    player.luxury_rate = calm.calming_luxury(game, player)
    civ_economy(game, player)
    assert (player.luxury_rate, city.size, city.rioting) == (3, 5, False)


def test_a_temple_is_built_and_researched_before_the_riot():
    game, player, mind, city = realm(6, "Ceremonial Burial", "Pottery", guards=3)
    city.food_store = 6 * player.box
    assert production.choose_production(game, player, mind, city) == item("Temple")
    assert choose_research(game, player, mind) == numbers_of("advances")["Mysticism"]


def test_a_unit_that_keeps_order_stays():
    for size, stays in ((3, False), (5, True)):
        game, player, mind, _ = realm(size)
        assert (KEY_NAMES[ai_order(game, player, mind, put(game, "Legion", 0, 2, 2))] == "wait") == stays


def test_a_team_player_changes_government_when_that_pays():
    game, player, memory, city = realm(3, "Monarchy", script="skirmish-rush", features=IRRIGATION)
    assert best_government(game, player, memory) == numbers_of("governments")["Monarchy"]
    game, player, memory, city = realm(6, "Monarchy", script="skirmish-rush")
    for _ in range(6):
        put(game, "Legion", 0, 5, 2, home=city)
    count_dependants(game, player)
    assert best_government(game, player, memory) == NONE


def test_a_team_player_turns_a_hoard_into_science():
    game, player, memory, _ = realm(3, script="skirmish-turtle")
    for player.gold, science in ((0, 6), (500, 10)):
        memory.do_upgrades_and_skills(game, player)
        assert memory.science == science


def test_an_idle_city_trains_attackers_only_until_there_is_a_reserve():
    for legions, filler in ((0, "Legion"), (4, "Granary")):
        game, player, memory, city = realm(2, "Iron Working", "Pottery", script="skirmish-rush")
        memory.personality = replace(memory.personality, buildings=[])
        for _ in range(legions):
            put(game, "Legion", 0, 2, 2)
        fill_idle_cities(game, player, memory)
        assert memory.work[city.id].item == item(filler)


def test_a_team_with_nothing_to_attack_frees_its_units():
    game, player, memory, _ = realm(2, "Iron Working", script="skirmish-rush")
    wave = [prototype.name for prototype in memory.prototypes].index("wave")
    force, legion = queue_team(game, player, memory, wave, False), put(game, "Legion", 0, 4, 2)
    legion.team = force.team
    force.enter(ACTIVE, 0)
    for game.turn, team in ((16, force.team), (17, 0)):
        direct_teams(game, player, memory)
        assert legion.team == team
