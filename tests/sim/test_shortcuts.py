"""Each shortcut that is taken for speed, against the slow and obvious way."""

import random

import numpy as np
import pytest
from gymnasium.vector import AutoresetMode
from positions import IDS, MELEE, deal

from hegemon.envs.core.batch import Batch
from hegemon.envs.core.settings import resolve_settings
from hegemon.observations.policy_seat import EXPERT, POTENTIAL
from hegemon.play.drivers import observe
from hegemon.play.match import play_on
from hegemon.sim.checksum import checksum
from hegemon.sim.fields import copy_of
from hegemon.sim.map.grid import OPPOSITE, RADIUS_DX, RADIUS_DY
from hegemon.sim.map.passability import walkable
from hegemon.sim.mechanics.mood import mood, mood_with
from hegemon.sim.mechanics.movement import is_beside_a_foreigner
from hegemon.sim.numbers import FAR, NONE, filled
from hegemon.sim.rules.records import ATTACK, ITEMS
from hegemon.sim.rules.rows import LEGION
from hegemon.sim.state.intel import NEVER
from hegemon.staff.choices.shortlist import Shortlist
from hegemon.staff.knowledge.danger import WARNING_STEPS, steps_to_a_rival
from hegemon.staff.knowledge.mission import MISSION_NAMES
from hegemon.staff.knowledge.sites import UNJUDGED, site_worth, site_worth_by


@pytest.fixture(scope="module")
def staffs():
    """Of seven `marshal`s in mid-game."""
    match = deal("world", 3, "marshal")
    play_on([match], 170)
    game = match.game
    return [game.brains[player.seat].staff(game, player) for player in game.players[:7] if player.alive]


def test_a_shortlist_keeps_what_sorting_would():
    chance = random.Random(0)
    for _ in range(300):
        length, offers = chance.randint(1, 5), [(tile, chance.randint(-4, 4)) for tile in range(chance.randint(0, 9))]
        shortlist = Shortlist(length)
        for tile, cost in offers + offers:
            shortlist.consider(tile, cost)
        assert list(shortlist.tiles()) == [tile for tile, _ in sorted(offers, key=lambda offer: offer[1])[:length]]


def test_each_place_of_a_radius_has_its_opposite():
    offsets = list(zip(RADIUS_DX, RADIUS_DY, strict=True))
    assert [offsets[place] for place in OPPOSITE] == [(-dx, -dy) for dx, dy in offsets]


def test_sites_are_worth_the_same_one_by_one_as_all_at_once(staffs):
    staff = staffs[0]
    plane = staff.grid.plane(UNJUDGED)
    assert all(site_worth_by(staff, tile, plane) == site_worth(staff, tile) for tile in range(staff.grid.tiles))


def test_a_chart_has_a_site_and_a_city_just_where_its_lists_do(staffs):
    for staff in staffs:
        intel, tiles = staff.intel, range(staff.grid.tiles)
        assert [intel.site(tile) > 0 for tile in tiles] == [intel.is_open_site[tile] == 1 for tile in tiles]
        assert {tile for tile in tiles if staff.view.known_city(tile)} == set(intel.cities)
        assert all(intel.holder[tile] != NONE for tile in tiles if intel.has_city[tile])
    assert any(staff.intel.cities for staff in staffs)


def test_the_derived_lists_and_tallies_say_what_the_dicts_do(staffs):
    for staff in staffs:
        notes, intel, missions = staff.notes, staff.intel, list(staff.notes.missions.values())
        assert notes.roster == missions and not any(mission.is_dismissed for mission in missions)
        assert intel.known_cities() == list(intel.cities.values())
        assert intel.units_seen() == list(intel.sightings.values())
        for tile in {NONE, *notes.shunned, *(mission.tile for mission in missions)}:
            assert staff.shuns(tile) == (notes.shunned.get(tile, 0) > staff.turn)
            for kind in range(len(MISSION_NAMES)):
                assert staff.sent(kind, tile) == sum((each.kind, each.tile) == (kind, tile) for each in missions)


def test_rivals_are_as_near_and_as_many_as_going_through_them_all_finds(staffs):
    for staff in staffs:
        view, steps = staff.view, staff.grid.steps
        units = [seen for seen in staff.intel.sightings.values() if not view.is_ally(seen.owner)]
        for tile in [city.tile for city in staff.me.cities] + [seen.tile for seen in units]:
            cities = [steps(tile, city) for city in staff.notes.rival_cities if view.is_same_land(city, tile)]
            near = [seen for seen in units if view.land(seen.tile) == view.land(tile)]
            expected = min(cities or [WARNING_STEPS + steps(tile, seen.tile) for seen in near] or [FAR])
            assert steps_to_a_rival(staff, tile) == steps_to_a_rival(staff, tile) == expected
            attackers = staff.foreigners().attackers_on(view, view.land(tile))
            assert attackers == sum(seen.kind.role == ATTACK for seen in near)


def test_the_open_items_are_those_that_can_be_built(staffs):
    for view, city in ((staff.view, city) for staff in staffs for city in staff.me.cities):
        assert list(view.open_items(city)) == [item for item in range(ITEMS) if view.can_build(city, item)]


def test_the_nearest_city_and_the_foreigners_beside_a_tile_are_those_of_a_plain_search(staffs):
    game = staffs[0].view._game
    cities = [city for city in game.cities if city.owner != NONE]
    assert len(cities) > 8, "too few for the search of the tiles nearby"
    for tile in range(0, game.grid.tiles, 3):
        assert game.nearest_city(tile) is min(cities, key=lambda city: game.grid.distance(tile, city.tile))
        beside = [game.grid.step(tile, direction) for direction in range(8)]
        assert is_beside_a_foreigner(game, tile, 0) == any(game.is_foreign(each, 0) for each in beside)


def test_a_square_is_confirmed_as_its_tiles_are_one_by_one(staffs):
    game, grid = staffs[0].view._game, staffs[0].grid
    whole, singly = copy_of(staffs[0].intel), copy_of(staffs[0].intel)
    for centre in (tile for tile in range(grid.tiles) if whole.seen_at[tile] != NEVER and grid.is_inner(tile, 2)):
        left = [not singly.confirm(game.world, tile, 9999) for tile in grid.square(centre, 2)]
        assert whole.confirm_square(game.world, centre, 2, 9999) == sum(each << bit for bit, each in enumerate(left))
    assert whole.seen_at == singly.seen_at


def test_a_flood_finds_what_a_plain_search_does(staffs):
    for staff in staffs:
        view, intel, start = staff.view, staff.intel, staff.me.cities[0].tile
        found = [start]
        for tile in found:
            for beside in (staff.grid.step(tile, direction) for direction in range(8)):
                is_held = not view.holds(beside) and (intel.has_city[beside] or view.units_on(beside))
                if intel.seen_at[beside] != NEVER and walkable(intel.passability[beside]) and not is_held:
                    found += [beside] * (beside not in found)
        flood = staff.flood()
        flood.begin(staff.rules.units[LEGION], start, False)
        assert list(iter(lambda flood=flood, view=view: flood.next(view), NONE)) == found


def test_a_forecast_of_mood_is_the_mood_of_the_city_once_it_has_grown(staffs):
    game, moods = staffs[0].view._game, set()
    for player in game.players:
        for place, city in enumerate(player.cities):
            for more, abroad, luxury in ((0, 0, 0), (1, 2, 1), (3, 0, 4)):
                grown = copy_of(city)
                grown.size, grown.worked, grown.abroad = city.size + more, filled(len(city.worked) + more, 0), abroad
                moods.add(expected := mood(game, player, grown, place, luxury))
                assert mood_with(game, player, city, place, luxury, more, abroad) == expected
    assert len(moods) > 5


def test_games_that_search_in_one_space_play_as_each_does_alone():
    slow_hills = {"base": "duel", "rules": {"terrain": {"Hills": {"move_cost": 5}}}}
    games = ("duel", "islands", slow_hills, "world")
    alone, together = ([deal(game, 0, "marshal", "classic") for game in games] for _ in range(2))
    play_on(alone, 90)
    for turn in range(1, 91):
        play_on(together, turn)
    assert [checksum(match.game) for match in together] == [checksum(match.game) for match in alone]


@pytest.mark.parametrize("limit", [None, 7])
@pytest.mark.parametrize("env_id", IDS)
def test_a_batch_shows_what_a_fresh_look_would_whether_or_not_it_describes_endings(env_id, limit):
    settings = resolve_settings(env_id, game=MELEE | {"max_turns": 3}, max_episode_steps=limit, reward="growth")
    batches = [Batch(settings, 3, AutoresetMode.SAME_STEP, describes) for describes in (True, False)]
    full, plain = (batch.reset([0, 1, 2], [None] * 3, [True] * 3) for batch in batches)
    endings = 0
    while endings < 4:
        full, plain = [batch.step(full.sight.numbers[:, EXPERT:]) for batch in batches]
        look = {name: each.copy() for name, each in vars(observe(batches[0].policy_seats)).items()}
        for slot, rotation in batches[0].rotations.items():  # allies are paid together
            look["numbers"][slot, POTENTIAL] = rotation.shown.potential()
        for name, fresh in look.items():
            assert np.array_equal(getattr(full.sight, name), fresh)
            assert np.array_equal(getattr(plain.sight, name), fresh)
        assert np.array_equal(full.rewards, plain.rewards) and full.endings.keys() == plain.endings.keys()
        endings += len(full.endings)
