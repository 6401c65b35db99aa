"""Each rule of `unit_phase()` on worked numbers, at its boundaries; then `ai_order()` on positions."""

import pytest
from positions import board, item, played, put, retable, teach, town

from hegemon.baselines.classic import city_targets, dispatch, plans, production
from hegemon.baselines.classic.ai_order import ai_order, defenders_needed
from hegemon.baselines.classic.mind import ATTACK_PLAN, DEFEND_PLAN, DEVELOP, OVERSEAS
from hegemon.baselines.classic.settlers import is_worth_founding
from hegemon.baselines.classic.steps import attack_worth
from hegemon.baselines.classic.targets import SITES, TARGETS, TargetList
from hegemon.baselines.classic.unit_phase import follow_strategy, unit_cleanup, unit_phase
from hegemon.baselines.classic.war import is_strong_enough, wants_war
from hegemon.sim.mechanics.contact import make_contact
from hegemon.sim.mechanics.orders import KEY_NAMES
from hegemon.sim.mechanics.relations import set_regard
from hegemon.sim.rules.records import ATTACK, DEFEND, NAVAL, SETTLE
from hegemon.sim.state.objects import FORTIFIED
from hegemon.sim.state.strength import Tables
from hegemon.sim.state.teams import NEUTRAL

CLASSIC = ("classic", "classic")
FIELD = "\n".join(["g g g g g g g g g g g g"] * 3)


def classic(picture=FIELD, players=CLASSIC, **keys):
    game = board(picture, players, **keys)
    return game, game.players[0], game.brains[0]


def test_strength_tables_and_fog_map():
    game = board("g g g g g . . . . . . . .")
    city = town(game, 0, 0)
    units = [
        put(game, name, 0, x)
        for name, x in [("Phalanx", 0), ("Settlers", 1), ("Legion", 4), ("Nuclear", 4), ("Sail", 8), ("Knights", 8)]
    ]
    tables = Tables(game.world, units, [city])
    assert (tables.defence[1], tables.attack[1], tables.towns[1]) == (2 + 1 + 1, 1 + 3, 1)
    assert (tables.military_table, tables.troops_total, tables.settlers) == (3 + 1 + 4 + 2 + 6, 4, 1)
    assert list(tables.fog_map)[:4] == [1 | 2 | 8, 4, 4 | 64, 0]
    assert tables.civ_held_cells == 3


def test_fog_map_has_a_block_for_every_four_tiles():
    grid = played("world", 0, "idle", max_turns=1).grid
    assert (grid.blocks_wide, grid.blocks_high) == (20, 13)


@pytest.mark.parametrize(
    ("rule", "numbers", "holds"),
    [
        (plans.is_crowded, (50, 100, 0, 99), False),
        (plans.is_crowded, (51, 100, 0, 99), True),
        (plans.is_crowded, (0, 100, 3, 20), False),
        (plans.is_crowded, (0, 100, 3, 19), True),
        (plans.enemy_counts, (0, 3, 9, 8), False),
        (plans.enemy_counts, (1, 1, 0, 8), True),
        (plans.enemy_counts, (1, 0, 2, 8), False),
        (plans.enemy_counts, (1, 0, 3, 8), True),
        (plans.can_outfight, (10, 5, 5, 10), False),
        (plans.can_outfight, (10, 5, 5, 9), True),
        (plans.can_outfight, (10, 5, 4, 10), True),
        (plans.human_looms, (9, 5, 9, 1), False),
        (plans.human_looms, (9, 5, 10, 1), True),
        (plans.human_looms, (9, 5, 10, 0), False),
        (city_targets.may_target, (True, True, False, 999, 3), False),
        (city_targets.may_target, (False, True, True, 0, 3), True),
        (city_targets.may_target, (False, False, False, 0, 3), True),
        (city_targets.may_target, (False, False, True, 50, 4), False),
        (city_targets.may_target, (False, False, True, 67, 3), True),
        (city_targets.is_skipped, (3, 5), True),
        (city_targets.is_skipped, (3, 6), False),
        (dispatch.is_disband_turn, (5, 27), True),
        (dispatch.is_disband_turn, (5, 19), False),
        (dispatch.is_surplus, (True, False, False, DEVELOP), True),
        (dispatch.is_surplus, (False, True, False, DEVELOP), False),
        (dispatch.is_surplus, (False, True, True, DEVELOP), True),
        (dispatch.is_surplus, (False, True, False, OVERSEAS), True),
        (dispatch.is_surplus, (False, False, True, OVERSEAS), False),
        (dispatch.is_kept, (False, False, False, ATTACK_PLAN), False),
        (dispatch.is_kept, (True, False, False, ATTACK_PLAN), True),
        (dispatch.is_kept, (False, True, False, ATTACK_PLAN), True),
        (dispatch.is_kept, (False, False, True, ATTACK_PLAN), True),
        (dispatch.is_kept, (False, False, False, DEFEND_PLAN), True),
        (dispatch.starting_slots, (31,), 3),
        (dispatch.starting_slots, (32,), 4),
        (dispatch.target_cost, (3, 11, 5), 5),
        (dispatch.is_too_dear, (26, 2, 3), False),
        (dispatch.is_too_dear, (27, 2, 3), True),
        (dispatch.draws_fortified_unit, (1, 0, 3, 3), False),
        (dispatch.draws_fortified_unit, (2, 99, 3, 3), True),
        (dispatch.draws_fortified_unit, (2, 6, 4, 3), True),
        (dispatch.draws_fortified_unit, (2, 7, 4, 3), False),
        (dispatch.bomber_considers, (ATTACK, 5, 0, 2), True),
        (dispatch.bomber_considers, (NAVAL, 3, 1, 1), True),
        (dispatch.bomber_considers, (ATTACK, 5, 0, 4), False),
        (dispatch.bomber_considers, (ATTACK, 4, 0, 2), False),
        (dispatch.bomber_considers, (DEFEND, 5, 0, 2), False),
        (dispatch.bomber_cost, (8, 3, 8), 4),
        (dispatch.bomber_cost, (9, 3, 8), 9),
        (is_worth_founding, (11, 4), True),
        (is_worth_founding, (10, 4), False),
        (is_worth_founding, (7, 99), False),
        (attack_worth, (24, 24, 2, 2), 10),
        (defenders_needed, (4, False, False, ATTACK_PLAN), 2),
        (defenders_needed, (4, False, False, DEVELOP), 1),
        (defenders_needed, (4, True, True, DEVELOP), 3),
        (is_strong_enough, (10, 9, 0, False, 0), True),
        (is_strong_enough, (10, 9, 0, True, 0), False),
        (is_strong_enough, (10, 9, 0, True, 1), True),
        (production.unit_rank, (16, 2, 3, 1, 2, 1), 32),
        (production.building_rank, (4, False, False, 1, False), 30),
        (production.building_rank, (4, False, True, 1, True), 75),
        (production.danger_of, (0, 0, 1, False), 2),
        (production.danger_of, (1, 1, 4, False), 0),
        (production.danger_of, (1, 1, 4, True), 1),
    ],
)
def test_a_rule_on_worked_numbers(rule, numbers, holds):
    assert rule(*numbers) == holds


def test_later_plans_override_earlier_ones():
    rules = [[True] * count + [False] * (4 - count) for count in range(5)]
    assert [plans.choose_plan(*held, False) for held in rules] == [
        DEVELOP,
        OVERSEAS,
        ATTACK_PLAN,
        DEFEND_PLAN,
        ATTACK_PLAN,
    ]
    assert plans.choose_plan(False, False, False, True, True) == DEVELOP


def test_plans_on_a_position():
    game, player, _ = classic()

    def plan():
        retable(game)
        return plans.plan_for(game, player, 1)

    assert plan() == ATTACK_PLAN  # it is not there
    town(game, 0, 0), put(game, "Phalanx", 0, 0), town(game, 1, 11), put(game, "Militia", 1, 11)
    assert plan() == DEVELOP  # they have not met
    make_contact(game, 0, 1)
    assert plan() == ATTACK_PLAN
    put(game, "Legion", 1, 11)
    assert plan() == DEFEND_PLAN
    set_regard(game, 0, 1, NEUTRAL)
    assert plan() == DEFEND_PLAN  # the human looms, even at peace
    put(game, "Riflemen", 0, 0)
    assert plan() == DEVELOP
    for x in (2, 4, 6, 8):
        town(game, 0, x)
    assert plan() == DEVELOP
    teach(game, 0, "Map Making")
    assert plan() == OVERSEAS
    town(game, game.barbarians, 1, 2)
    assert plan() == ATTACK_PLAN


def test_near_human_needs_two_of_its_cities():
    game, player, _ = classic()
    put(game, "Militia", 0, 0)
    for x, near in ((8, False), (11, True)):
        town(game, 1, x)
        retable(game)
        assert plans.is_near_human(game, player, 1) == near


def test_city_targets():
    game, player, mind = classic()
    game.turn = 101
    own, walled, empty = town(game, 0, 0), town(game, 1, 4, buildings=["City Walls"]), town(game, 1, 8)
    skipped = town(game, 1, 11)
    put(game, "Militia", 1, 4), put(game, "Militia", 1, 11)
    city_targets.add_city_targets(game, player, mind)
    assert skipped.id == 3
    assert mind.targets.entries() == [
        (empty.tile, ATTACK, 5),
        (own.tile, DEFEND, 4),
        (walled.tile, ATTACK, 3),
        (empty.tile, DEFEND, 2),
    ]


def test_the_target_list():
    targets = TargetList(TARGETS)
    for entry in [(1, ATTACK, 3), (2, ATTACK, 3), (1, ATTACK, 3), (1, ATTACK, 2), (1, DEFEND, 2), (1, ATTACK, 5)]:
        targets.add(*entry)
    assert targets.entries() == [(1, ATTACK, 5), (1, ATTACK, 3), (2, ATTACK, 3), (1, DEFEND, 2)]
    for tile in range(10, 39):
        targets.add(tile, ATTACK, 3)
    targets.add(99, ATTACK, 3)
    assert (len(targets.entries()), targets.entries()[-1]) == (32, (38, ATTACK, 3))


def test_cleanup_leaves_only_the_sites_and_an_erased_one_leaves_a_gap():
    game, _, mind = classic()
    for tile in range(20):
        mind.sites.add(tile, SETTLE, 2)
    mind.sites.erase(1)
    mind.sites.add(30, SETTLE, 2)
    mind.targets.add(5, ATTACK, 5)
    unit_cleanup(game, mind)
    assert [tile for tile, _, _ in mind.targets.entries()] == [0, 30, *range(2, SITES)]


def test_units_take_the_cheapest_target_of_their_role_and_spread_out():
    game, player, mind = classic("g g g g g g g g g g g g . g")
    mind.targets.add(0, ATTACK, 2), mind.targets.add(11, ATTACK, 2), mind.targets.add(13, ATTACK, 5)
    legions, phalanx = [put(game, "Legion", 0, 5) for _ in range(3)], put(game, "Phalanx", 0, 5)
    dispatch.send_units(game, player, mind)
    assert [unit.errand.destination for unit in (*legions, phalanx)] == [
        0,
        0,
        11,
        -1,
    ]  # costs 5, 6 (the first of equals), 6


def test_fortified_units_never_leave_a_city():
    game, player, mind = classic()
    town(game, 0, 0)
    inside, outside = put(game, "Phalanx", 0, 0), put(game, "Phalanx", 0, 2)
    inside.activity = outside.activity = FORTIFIED
    mind.targets.add(5, DEFEND, 4)
    dispatch.send_units(game, player, mind)
    assert (inside.errand.wake, outside.errand.wake) == (False, True)


def test_an_obsolete_unit_is_disbanded_on_its_sixteenth_turn():
    game, player, mind = classic()
    teach(game, 0, "Gunpowder")
    phalanx = put(game, "Phalanx", 0, 3)
    keys = []
    for game.turn in (15 - phalanx.id, 16 - phalanx.id):
        dispatch.send_units(game, player, mind)
        keys.append(KEY_NAMES[ai_order(game, player, mind, phalanx)] == "disband")
    assert keys == [False, True]


def test_a_change_of_plan_retargets_the_cities_there():
    game, player, mind = classic()
    city = town(game, 0, 0)
    city.needs_orders = False
    for plan, again in ((DEVELOP, False), (DEFEND_PLAN, True), (DEFEND_PLAN, False)):
        mind.strategy.plans[1] = plan
        follow_strategy(game, player, mind)
        assert production.must_choose_again(game, player, mind, city) == again


def test_barbarians_stop_after_the_plans():
    game, _, _ = classic()
    town(game, 0, 0)
    legion, barbarians, mind = (
        put(game, "Legion", game.barbarians, 2),
        game.players[game.barbarians],
        game.brains[game.barbarians],
    )
    game.turn = 101
    unit_phase(game, barbarians, mind)
    assert mind.targets.entries()
    follow_strategy(game, barbarians, mind)
    assert (mind.plans[1], legion.errand.destination, mind.strategy.science) == (ATTACK_PLAN, -1, -1)


def test_orders_on_positions():
    game, player, mind = classic()
    town(game, 0, 0), town(game, 0, 0, 2), town(game, 1, 6), put(game, "Settlers", 1, 10, 2)
    units = [
        put(game, "Phalanx", 0, 0),
        put(game, "Legion", 0, 0, 2),
        put(game, "Legion", 0, 5),
        put(game, "Legion", 0, 9, 2),
    ]
    assert [KEY_NAMES[ai_order(game, player, mind, unit)] for unit in units] == ["fortify", "wait", "east", "east"]


def test_an_empty_city_builds_its_best_defender():
    game, player, mind = classic()
    teach(game, 0, "Bronze Working", "Pottery", "Iron Working")
    assert production.choose_production(game, player, mind, town(game, 0, 0)) == item("Phalanx")


def test_it_wants_war_when_it_trails_after_half_the_turns():
    game, player, mind = classic()
    town(game, 0, 0), put(game, "Militia", 0, 0), put(game, "Riflemen", 1, 9)
    retable(game)
    game.players[1].score = 1
    for game.turn, war in ((100, False), (101, True)):
        assert wants_war(game, player, mind, game.players[1]) == war


def test_it_beats_random_and_crosses_the_sea():
    assert all(played("duel", seed, "classic", "random").winners == 1 for seed in range(20))
    games = [played("islands", seed, "classic") for seed in range(10)]
    assert sum(any(event.what == "captured" for event in game.events) for game in games) >= 5


def test_a_carrier_lies_off_an_enemy_port_and_a_bomber_flies_out_to_it():
    game, player, mind = classic("g " + ". " * 14 + "g")
    town(game, 0, 0)
    port, bomber = town(game, 1, 15), put(game, "Bomber", 0, 0)
    carriers = put(game, "Carrier", 0, 7), put(game, "Carrier", 0, 11)
    bomber.errand.destination = port.tile
    ai_order(game, player, mind, bomber)
    assert bomber.errand.destination == carriers[0].tile
    make_contact(game, 0, 1)
    assert [KEY_NAMES[ai_order(game, player, mind, carrier)] for carrier in carriers] == ["east", "wait"]


def test_a_caravan_takes_a_home_and_helps_a_wonder_when_there_is_no_market():
    game, player, mind = classic()
    home, builder = town(game, 0, 0), town(game, 0, 3)
    builder.item = item("Colossus")
    caravans = put(game, "Caravan", 0, 0), put(game, "Caravan", 0, 0, home=home), put(game, "Caravan", 0, 3, home=home)
    keys = [KEY_NAMES[ai_order(game, player, mind, caravan)] for caravan in caravans]
    assert (keys[0], caravans[1].errand.destination, keys[2]) == ("make_home", builder.tile, "help_wonder")


def test_most_games_of_modern_see_a_capture_and_an_air_raid():
    games = [played("modern", seed, "classic").events for seed in range(6)]
    assert sum(any(event.what == "captured" for event in events) for events in games) > 3
    assert sum(any(event.detail.startswith("Bomber/") for event in events) for events in games) > 3
