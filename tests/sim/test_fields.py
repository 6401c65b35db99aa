"""No field of the state escapes the copy or the hash."""

import gc
import tracemalloc

import pytest
from positions import IDS, MELEE, deal, everything_in

from hegemon.configs.teams import TeamForm
from hegemon.observations.layout import layout_for
from hegemon.observations.policy_seat import PolicySeat
from hegemon.play.match import play_on
from hegemon.sim.checksum import checksum
from hegemon.sim.fields import Record, State, copy_of, digest_of, fields_of, is_vec
from hegemon.sim.numbers import is_among


@pytest.fixture(scope="module")
def game():
    match = deal(MELEE | {"alliances": []}, 1, "skirmish", "classic", "campaign")
    PolicySeat(match.game, 1, layout_for(IDS[2], match.game.grid).canvas, True)
    match.game.players[1].outside = 0
    match.game.events = []
    play_on([match], 8)
    return match.game


def changeable(value, found):
    """Every piece that play could edit in place, by its identity."""
    if isinstance(value, Record) or id(value) in found:
        return found
    if isinstance(value, State):
        parts = [getattr(value, name) for name in fields_of(value) if name not in value.FIXED]
    elif isinstance(value, list | dict):
        parts = value.values() if isinstance(value, dict) else value
    else:
        return found
    found[id(value)] = value
    for part in parts:
        changeable(part, found)
    return found


def test_a_copy_holds_all_that_the_original_holds(game):
    assert everything_in(copy_of(game)) == everything_in(game)


def test_a_copy_shares_nothing_that_can_change(game):
    twin, before = copy_of(game), everything_in(game)
    pieces = changeable(twin, {})
    assert len(pieces) > 100 and not pieces.keys() & changeable(game, {}).keys()
    for state in (piece for piece in pieces.values() if isinstance(piece, State)):
        for name in set(fields_of(state)) - set(state.FIXED):
            if is_vec(values := getattr(state, name)) and len(values):
                values[0] ^= 1
    assert everything_in(game) == before


@pytest.mark.parametrize("use", [copy_of, lambda game: is_among(1, game.world.terrain[:])])
def test_what_is_dropped_is_freed(game, use):
    use(game)
    tracemalloc.start()
    for _ in range(20):
        use(game)
    gc.collect()
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert held < 20 * game.grid.tiles


def test_what_two_fields_point_to_is_copied_once(game):
    twin = copy_of(game)
    assert all(city is twin.cities[city.id] for player in twin.players for city in player.cities)
    assert all(unit in twin.stacks[unit.tile] for player in twin.players for unit in player.units)


def test_every_number_of_the_position_moves_the_hash(game):
    twin, unmoved = copy_of(game), set()
    player = twin.players[0]
    states = [twin, twin.world, twin.world_chance, twin.teams[0], player, player.attack_map]
    for state in [*states, player.cities[0], player.units[0]]:
        for name, value in everything_in(state).items():
            before = digest_of(twin)
            if isinstance(value, int):
                setattr(state, name, not value if isinstance(value, bool) else value + 1)
            elif isinstance(value, bytes) and value and name not in state.FIXED:
                getattr(state, name)[0] ^= 1
            elif name.endswith("overrides"):
                getattr(state, name)[99] = 1
            else:
                continue
            if digest_of(twin) == before:
                unmoved.add(name)
    assert unmoved == {"studied", "target", "proposal", "outside"}


@pytest.mark.parametrize("overrides", [False, True])
def test_teams_count_in_the_checksum_only_where_a_rule_reads_them(game, overrides):
    twin = copy_of(game)
    twin.has_overrides = overrides
    before = checksum(twin)
    twin.players[0].units[0].team = twin.new_team(0, TeamForm(name="new").record()).id
    assert (checksum(twin) != before) == overrides
    before = checksum(twin)
    twin.players[0].cities[0].robbed ^= True
    assert checksum(twin) != before


def test_a_value_of_an_unknown_type_is_not_passed_over():
    for use in (copy_of, digest_of):
        game = deal("duel", 0, "idle").game
        game.cities.append({1.5})
        with pytest.raises(TypeError, match="cannot hold a set"):
            use(game)
