"""No field of the state escapes the copy or the hash."""

import gc
import tracemalloc

import pytest
from positions import IDS, MELEE, deal, everything_in

from hegemon.configs.game_file import LONGEST_GAME
from hegemon.configs.teams import TeamForm
from hegemon.observations.layout import layout_for
from hegemon.observations.policy_seat import PolicySeat
from hegemon.play.match import play_on
from hegemon.sim.checksum import checksum
from hegemon.sim.fields import Record, State, clone_field_by_field, copy_of, digest_of, fields_of, is_vec
from hegemon.sim.game import TICKS_TO_A_TURN
from hegemon.sim.numbers import is_among
from hegemon.sim.state.objects import Unit


@pytest.fixture(scope="module")
def game():
    match = deal(MELEE | {"alliances": []}, 1, "skirmish", "classic", "marshal")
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


def test_a_copy_that_is_spelled_out_leaves_out_no_field(game):
    """Each number is first moved, since a field that was left out might have its first value still."""
    samples = {type(piece): piece for piece in changeable(copy_of(game), {}).values() if isinstance(piece, State)}
    samples[type(samples[Unit].errand)] = samples[Unit].errand
    spelled = [state for kind, state in samples.items() if "clone" in vars(kind) or state is samples[Unit].errand]
    assert {"Game", "Unit", "Errand", "City", "Mission"} <= {type(state).__name__ for state in spelled}
    for state in spelled:
        for name in fields_of(state):
            if isinstance(value := getattr(state, name), int):
                setattr(state, name, not value if isinstance(value, bool) else value + 1)
            elif is_vec(value) and len(value) == 0:
                setattr(state, name, type(value)([1]))
            elif isinstance(value, dict) and not value:
                value[1] = 1
    for state in spelled:
        assert everything_in(state.clone({})) == everything_in(clone_field_by_field(state, {}))


def test_a_copy_shares_nothing_that_can_change(game):
    twin, before = copy_of(game), everything_in(game)
    pieces = changeable(twin, {})
    assert len(pieces) > 100 and not pieces.keys() & changeable(game, {}).keys()
    for state in (piece for piece in pieces.values() if isinstance(piece, State)):
        for name in set(fields_of(state)) - set(state.FIXED):
            if is_vec(values := getattr(state, name)) and len(values):
                values[0] ^= 1
    assert everything_in(game) == before


@pytest.mark.parametrize("use", [copy_of, lambda game: is_among(1, game.grid.plane(0))])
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
        game.agenda.append({1.5})
        with pytest.raises(TypeError, match="cannot hold a set"):
            use(game)


def test_the_clock_of_the_longest_game_fits_the_plane_that_keeps_it(game):
    seen_at = game.players[1].intel.seen_at[:]
    seen_at[0] = last = TICKS_TO_A_TURN * (LONGEST_GAME + 1)
    assert seen_at[0] == last
