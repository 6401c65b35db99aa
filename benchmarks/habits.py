"""What players do differently against `marshal`: the medians in docs/results.md.

python benchmarks/habits.py GAME MAPS PLAYER [PLAYER ...]
"""

import collections
import sys

import numpy as np

from hegemon.configs.games import load_game
from hegemon.play.match import Match, fair_seats, line_up, play_on
from hegemon.play.players import find_player
from hegemon.sim.rules.records import ATTACK, DEFEND, SETTLE

STOPS = (15, 30, 45)  # in per cent of the turns


def holdings(player):
    roles = collections.Counter(unit.kind.role for unit in player.units)
    return {
        "cities": len(player.cities),
        "settlers": roles[SETTLE],
        "attackers": roles[ATTACK],
        "defenders": roles[DEFEND],
        "advances": player.advances,
        "wonders": player.wonders.bit_count(),
        "kills": player.kills,
        "cities taken": player.conquests,
    }


def main(game, maps, *names):
    spec, rival = load_game(game), find_player("marshal")
    for name in names:
        player = find_player(name)
        games = [
            (Match(spec, seed, line_up(spec, seat, player, rival), seat), seat)
            for seed in range(int(maps))
            for seat in fair_seats(spec, seed)
        ]
        print(name)
        for turn in (spec.scenario.max_turns * stop // 100 for stop in STOPS):
            play_on((match for match, _ in games), turn)
            rows = [holdings(match.game.players[seat]) for match, seat in games]
            print(f"  turn {turn}:", ", ".join(f"{key} {np.median([row[key] for row in rows]):g}" for key in rows[0]))
        play_on(match for match, _ in games)
        endings = collections.Counter(f"{match.outcome(seat)} by {match.game.cause}" for match, seat in games)
        print(f"  last turn {np.median([match.game.turn for match, _ in games]):g}:", dict(endings.most_common()))


if __name__ == "__main__":
    main(*sys.argv[1:])
