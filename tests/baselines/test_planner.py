"""`planner`: that it thinks, that its games repeat, and that it knows no more than its view."""

import copy

import numpy as np
import pytest
from invariants import check_invariants
from positions import deal, played
from scrambling import scramble
from seats import sum_of

import hegemon
from hegemon.play.match import play_on
from hegemon.sim.checksum import checksum
from hegemon.sim.decisions import COMMAND
from hegemon.sim.turn import answer, run
from hegemon.staff import agenda

PLANNER = "planner:rollouts=24"


def end_of(player, seed):
    return checksum(played("duel", seed, player, "classic", max_turns=40))


def test_its_games_repeat_and_are_marshals_only_without_rollouts():
    """It departs from `marshal` in few games, so it takes several to find one."""
    seed = next(seed for seed in range(30) if end_of(PLANNER, seed) != end_of("marshal", seed))
    assert end_of(PLANNER, seed) == end_of(PLANNER, seed)
    assert end_of("marshal", seed) == end_of("planner:rollouts=0", seed)


def picks_in(game):
    """For each waiting subject, its pick and what rollouts make of two choices. And the turn of its last thought."""
    brain = game.brains[0]
    staff = brain.staff(game, game.players[0])
    picks = []
    for subject in agenda.waiting(staff):
        choices = agenda.choices_for(staff, subject)
        pick, worths = brain.pick(staff, subject, choices), brain._try_each(staff, subject, choices[:2], 12)
        picks.append((pick.purpose, pick.tile, pick.option, list(worths)))
    return picks, brain.thought_on


def checked_thoughts(seed):
    game, chance, thoughts = deal("duel", seed, PLANNER, "classic", max_turns=45).game, np.random.default_rng(0), 0
    game.players[0].outside = 1 << COMMAND
    run(game)
    while not game.is_over():
        honest, altered = copy.deepcopy(game), copy.deepcopy(game)
        scramble(altered, 0, chance)
        picks, thought_on = picks_in(honest)
        assert (picks, thought_on) == picks_in(altered)
        assert checksum(honest) == checksum(game)
        thoughts += thought_on == game.turn
        game.brains[0].command(game, game.players[0])
        if not game.is_over():
            answer(game, 0)
            run(game)
    return thoughts


def test_hidden_things_change_no_pick_and_thinking_changes_nothing():
    assert any(checked_thoughts(seed) >= 2 for seed in range(1, 6))


@pytest.mark.parametrize("preset", ["islands", "alliance", "modern", "world", "siege"])
def test_it_thinks_on_other_presets(preset):
    game = played(preset, 0, "planner:rollouts=10", "classic", max_turns=25)
    check_invariants(game)
    assert game.brains[0].thought_on >= 0 or not game.players[0].cities


def test_a_large_empire_rests_between_thoughts():
    """On `modern` it begins with over 25 units and cities, which an idle rival leaves it, and often has an attack."""
    match, thought_on = deal("modern", 0, "planner:rollouts=6", "idle"), set()
    for turn in range(1, 20):
        play_on([match], turn)
        thought_on.add(match.game.brains[0].thought_on)
    gaps = np.diff(sorted(turn for turn in thought_on if turn >= 0))
    assert len(gaps) and gaps.min() >= 5


def test_as_a_rival_it_goes_on_from_a_position(tmp_path):
    seat = hegemon.take_seat("duel", PLANNER, seed=2)
    seat.play_out(turns=10)
    seat.save(tmp_path / "position.json.gz")
    loaded = hegemon.take_seat(position=tmp_path / "position.json.gz")
    for each in (seat, loaded):
        each.play_out(turns=20)
    assert sum_of(seat) == sum_of(loaded)


@pytest.mark.parametrize("effort", ["rollouts=-1", "rollouts=many", "rollouts=100001", "seconds=5"])
def test_a_bad_effort_is_refused(cli, effort):
    result = cli("evaluate", f"planner:{effort}")
    assert result.code == 2 and "planner takes only rollouts=N" in result.err
