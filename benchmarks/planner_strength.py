"""The strength and cost of `planner` against `marshal` on the test maps, for docs/look-ahead.md.

Usage: planner_strength.py GAME MAPS ENTRY..., where an entry is a number of rollouts, or the name of a plan that is
held whenever it is open, with no search.
"""

import sys
import time
from functools import partial

import numpy as np

from hegemon.arena.contests.statistics import score_interval
from hegemon.baselines.planner.plans import Follower, open_plans
from hegemon.baselines.planner.player import SHORTEST_HOLD
from hegemon.configs.games import load_game
from hegemon.configs.plans import shipped_playbook
from hegemon.play.match import Match, fair_seats, line_up
from hegemon.play.players import Contender, find_player
from hegemon.sim.turn import run


def points(spec, seed, seat, entry):
    follower = Contender(entry, partial(Follower, shipped_playbook()))
    player = find_player(f"planner:rollouts={entry}") if entry.isdecimal() else follower
    match = Match(spec, seed, line_up(spec, seat, player, find_player("marshal")), seat)
    game, brain = match.game, match.game.brains[seat]
    while not game.is_over():
        plans = open_plans(brain.playbook, brain.staff(game, game.players[seat])) if player is follower else []
        if held := next((each for each in plans if each[0] == entry), None):
            brain.hold(*held, game.turn + SHORTEST_HOLD)
        run(game, game.turn + SHORTEST_HOLD)
    return match.points(seat)


def main(game, maps, *entries):
    spec = load_game(game)
    for entry in entries:
        if not entry.isdecimal() and entry not in shipped_playbook().plans:
            sys.exit(f"'{entry}' is neither a number nor one of {', '.join(shipped_playbook().plans)}")
        began = time.process_time()
        found = np.array(
            [[points(spec, seed, seat, entry) for seat in fair_seats(spec, seed)] for seed in range(int(maps))]
        )
        seconds = (time.process_time() - began) / found.size
        low, high = score_interval(found.mean(1))
        print(
            f"| `{game}` | {entry} | {maps} | {found.mean():.3f} [{low:.3f}, {high:.3f}] | {seconds:.2f} |", flush=True
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
