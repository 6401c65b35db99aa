import numpy as np
import pytest
import torch
from gymnasium import spaces
from stable_baselines3.common.buffers import RolloutBuffer

from hegemon.training.collecting.credit import Step, advantages_of


def test_with_a_turn_a_step_it_is_the_librarys_estimator():
    rng = np.random.default_rng(0)
    values, rewards, ends = rng.normal(size=60), rng.normal(size=60), rng.random(60) < 0.1
    buffer = RolloutBuffer(60, spaces.Discrete(1), spaces.Discrete(1), "cpu", gae_lambda=0.8, gamma=0.9)
    buffer.values[:, 0], buffer.rewards[:, 0], buffer.episode_starts[1:, 0] = values, rewards, ends[:-1]
    buffer.compute_returns_and_advantage(torch.tensor([0.5]), ends[-1:])
    steps = [Step(0, value, reward, 1, end) for value, reward, end in zip(values, rewards, ends, strict=True)]
    assert advantages_of(steps, 0.5, 0.9, 0.8) == pytest.approx(buffer.advantages[:, 0], abs=1e-5)


@pytest.mark.parametrize("dawdles", [0, 1, 50])
def test_more_decisions_do_not_put_off_a_loss(dawdles):
    steps = [*[Step(7, 0, 0, 0, False)] * dawdles, Step(7, 0, 0, 2, False), Step(7, 0, -1, 0, True)]
    assert advantages_of(steps, 0, 0.5, 1)[0] == -0.25


def test_a_move_is_judged_by_the_same_units_next_decision_or_else_by_the_turn_after_the_next():
    settlers, militia, phalanx = 1, 2, 3
    steps = [
        Step(settlers, value=1, reward=0, turns=0, ends_game=False),
        Step(militia, value=2, reward=10, turns=1, ends_game=False),  # never asked again
        Step(phalanx, value=100, reward=20, turns=0, ends_game=False),
        Step(settlers, value=1000, reward=0, turns=1, ends_game=False),
        Step(phalanx, value=10_000, reward=0, turns=0, ends_game=True),
        Step(militia, value=5, reward=0, turns=1, ends_game=False),  # of another game
    ]
    assert advantages_of(steps, 0, 1, 0)[:2] == [10 + 20 + 1000 - 1, 10 + 20 + 10_000 - 2]


def test_a_seats_decision_is_judged_by_its_own_next_turn_and_not_by_its_allys():
    steps = [
        Step(0, value=1, reward=0, turns=0, ends_game=False, seat=0),
        Step(0, value=10, reward=0, turns=1, ends_game=False, seat=2),
        Step(0, value=100, reward=0, turns=0, ends_game=False, seat=0),
        Step(0, value=1000, reward=0, turns=1, ends_game=False, seat=2),  # then it is knocked out
        Step(0, value=10_000, reward=0, turns=1, ends_game=True, seat=0),
        Step(0, value=5, reward=0, turns=1, ends_game=False, seat=2),  # of another game
    ]
    assert advantages_of(steps, 0, 1, 0)[:5] == [100 - 1, 1000 - 10, 10_000 - 100, 10_000 - 1000, -10_000]


def mission(outcome, is_asked_again, ends_in):
    """A unit is sent off, and `ends_in` turns later the game's value changes by `outcome`. Others decide each turn."""
    steps = [Step(7, 0, 0, 1, False)]
    for turn in range(1, 9):
        steps.append(Step(0, outcome * (turn > ends_in), 0, 0, False))
        if turn == ends_in and is_asked_again:
            steps.append(Step(7, outcome, 0, 0, False))
        steps.append(Step(8, outcome * (turn >= ends_in), 0, 1, False))
    return steps


@pytest.mark.parametrize("gae_lambda", [0, 0.8, 0.92])
@pytest.mark.parametrize("ends_in", [1, 2, 5])
def test_a_fair_gamble_has_no_advantage_though_only_the_winner_lives_to_be_asked_again(gae_lambda, ends_in):
    won = advantages_of(mission(1, True, ends_in), 1, 1, gae_lambda)[0]
    lost = advantages_of(mission(-1, False, ends_in), -1, 1, gae_lambda)[0]
    assert won + lost == pytest.approx(0) and (won > 0 or not gae_lambda)


@pytest.mark.parametrize("ends_in", [1, 2, 5])
def test_settlers_that_become_a_city_get_the_credit_of_a_unit_that_lives_on(ends_in):
    settlers, survivor = (advantages_of(mission(1, lives, ends_in), 1, 1, 0.8)[0] for lives in (False, True))
    assert settlers == pytest.approx(survivor) and settlers >= 0.8**ends_in
