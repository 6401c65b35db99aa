"""Fits the weights of `planner`'s value to the outcomes of games, and writes configs/personalities/planner/value.yaml.

Both players follow plans at random, so that the games hold the kinds of position that a search will have to judge.
The maps are training maps. Usage: planner_value.py [SHARE], where a share of 2 plays twice the games.
"""

import random
import sys
from functools import partial
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from hegemon.baselines.planner.plans import AS_MARSHAL, Follower, open_plans
from hegemon.baselines.planner.value import EVEN_LEAD, HOLDINGS, STAGES, leads_of
from hegemon.configs.games import load_game
from hegemon.configs.plans import WEIGHTS, shipped_playbook
from hegemon.play.match import FIRST_TRAINING_SEED, Match
from hegemon.play.players import Contender
from hegemon.sim.numbers import NONE
from hegemon.sim.turn import run

GAMES = {"with_spaceship": {"ages": 450}, "without_spaceship": {"islands": 120, "duel": 100}}
STEPS = 20  # in a game of full length. After each the position is noted, and the players draw new plans
LAMBDA = 0.7  # of TD(lambda), for each step
SMOOTHING, SHRINKING = 1.0, 0.3  # penalties on the change of a weight from stage to stage, and on its size
SCALE = 100  # leads are fitted in units of so many


class Record(NamedTuple):
    """One game, as the first seat saw it."""

    progress: np.ndarray  # from 0 to 1, at each position
    leads: np.ndarray
    outcome: float  # from -1 to 1


def played(spec, seed):
    playbook, chance = shipped_playbook(), random.Random(seed)
    match = Match(spec, seed, [Contender("follower", partial(Follower, playbook))] * 2, 0)
    game, turns = match.game, spec.scenario.max_turns
    progress, leads = [], []
    while not game.is_over():
        until = game.turn + turns // STEPS
        for player, brain in zip(game.players[:2], game.brains, strict=False):
            drawn, held = chance.choice(open_plans(playbook, brain.staff(game, player))), (brain.plan, brain.prey)
            brain.hold(*chance.choice([(AS_MARSHAL, NONE), held, drawn, drawn]), until)
        run(game, until)
        if game.cause in ("", "score"):
            progress.append(game.turn / turns)
            leads.append(list(leads_of(game, 0)))
    return Record(np.array(progress), np.reshape(leads, (-1, len(HOLDINGS))), 2 * match.points(0) - 1)


def inputs_of(record):
    """A position's leads are shared between the two stages that it lies between."""
    shares = np.maximum(0, 1 - abs(record.progress[:, None] * (STAGES - 1) - np.arange(STAGES)))
    return (shares[:, :, None] * record.leads[:, None, :] / SCALE).reshape(-1, STAGES * len(HOLDINGS))


def squashed(leads):
    return leads / (1 + abs(leads))


def returns(values, outcome):
    """Each position's target: a blend of the values that follow it and the outcome."""
    targets = np.full(len(values), float(outcome))
    for step in reversed(range(len(values) - 1)):
        targets[step] = (1 - LAMBDA) * values[step + 1] + LAMBDA * targets[step + 1]
    return targets


def loss(weights, inputs, targets):
    leads = inputs @ weights
    errors = squashed(leads) - targets
    changes = np.diff(weights.reshape(STAGES, -1), axis=0)
    bends = -np.diff(changes, axis=0, prepend=0, append=0).ravel()
    total = errors @ errors + SMOOTHING * (changes**2).sum() + SHRINKING * weights @ weights
    return total, 2 * (inputs.T @ (errors / (1 + abs(leads)) ** 2) + SMOOTHING * bends + SHRINKING * weights)


def fitted(records):
    """No weight is negative: more of a thing never harms, and a search would exploit a fit which said that it did."""
    inputs = [inputs_of(record) for record in records]
    weights = np.zeros(STAGES * len(HOLDINGS))
    targets = [np.full(len(record.progress), record.outcome) for record in records]
    for _ in range(6):
        data = np.concatenate(inputs), np.concatenate(targets)
        weights = minimize(loss, weights, data, "L-BFGS-B", jac=True, bounds=[(0, None)] * len(weights)).x
        targets = [returns(squashed(x @ weights), each.outcome) for x, each in zip(inputs, records, strict=True)]
    return weights


def winners_told(weights, records):
    """In each quarter of the game, the share of positions whose value has the sign of the outcome."""
    quarters = np.concatenate([np.minimum(3, 4 * record.progress).astype(int) for record in records])
    told = np.concatenate([(1 + np.sign(inputs_of(record) @ weights) * record.outcome) / 2 for record in records])
    return [f"{told[quarters == quarter].mean():.0%}" for quarter in range(4)]


def table(name, weights):
    rows = np.rint(weights.reshape(STAGES, -1).T * EVEN_LEAD / SCALE).astype(int).tolist()
    return [f"{name}:", *(f"  {holding}: {row}" for holding, row in zip(HOLDINGS, rows, strict=True))]


def main(share=1):
    lines = [
        "# Written by benchmarks/planner_value.py. A row has a weight for each stage, from the first turn to the last."
    ]
    for name, games in GAMES.items():
        records = [
            played(spec, FIRST_TRAINING_SEED + seed)
            for spec, count in ((load_game(game), count) for game, count in games.items())
            for seed in range(round(float(share) * count))
        ]
        without_a_fifth = fitted([record for place, record in enumerate(records) if place % 5])
        print(name, "tells the winner of held-out games, by quarter:", *winners_told(without_a_fifth, records[::5]))
        lines += table(name, fitted(records))
    WEIGHTS.write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
