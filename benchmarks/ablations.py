"""Short runs of `command-ages`, each without one part of the learner: the table in docs/results.md.

python benchmarks/ablations.py STEPS SEED [VARIANT ...]
"""

import contextlib
import sys
import tempfile
from pathlib import Path
from unittest.mock import patch

import numpy as np

from hegemon.agents.networks import command
from hegemon.configs.games import load_game
from hegemon.configs.recipe_files import load_recipe
from hegemon.play.match import FIRST_VALIDATION_SEED, Match, fair_seats, line_up, play_on
from hegemon.play.players import find_player
from hegemon.training.collecting import credit
from hegemon.training.trainer import train

MAPS = range(FIRST_VALIDATION_SEED, FIRST_VALIDATION_SEED + 32)


def favouring_gambles():
    """A unit's next decision judges it, however late that comes, and one that has died is judged by the next turn."""
    return patch.object(credit, "_judge", lambda asked_again, next_turn: asked_again or next_turn)


def without_sectors():
    sectors = command.over_the_sectors
    return patch.object(command, "over_the_sectors", lambda side: 0 * sectors(side))


PATCHES = {"biased-credit": favouring_gambles, "no-sectors": without_sectors}
KEYS = {"own-critic": {"critic": "own"}, "no-points": {"points_bonus": 0}, "no-step-cost": {"step_cost": 0}}


def share_of_the_points(player):
    """So short a run seldom wins, and this still tells how near it came."""
    spec, rival = load_game("ages"), find_player("classic")
    games = [
        (Match(spec, seed, line_up(spec, seat, player, rival), seat), seat)
        for seed in MAPS
        for seat in fair_seats(spec, seed)
    ]
    play_on(match for match, _ in games)
    points = np.array([[match.game.players[each].score for each in (seat, 1 - seat)] for match, seat in games])
    return np.mean(points[:, 0] / points.sum(1))


def main(steps, seed, *variants):
    for variant in variants or ("whole", *PATCHES, *KEYS):
        keys = {"steps": int(steps), "seed": int(seed), "workers": 1, "checkpoints": 1, "validation_maps": 1}
        recipe = load_recipe("command-ages", **keys, **({} if variant in ("whole", *PATCHES) else KEYS[variant]))
        with PATCHES.get(variant, contextlib.nullcontext)(), tempfile.TemporaryDirectory() as folder:
            train(recipe, Path(folder, "run"), False, lambda _: None)
            print(f"{variant}, seed {seed}: {share_of_the_points(find_player(f'{folder}/run')):.3f}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
