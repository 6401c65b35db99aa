"""Whether the text tools are enough to win with, and what a game costs in calls and characters.

    python benchmarks/text_tools.py --maps 50

The clients read nothing but the tools' text. `scripted` is examples/scripted_model.py. `labels` gives no standing
order, and takes a label at random for each decision, which is the dear way to play.
"""

import argparse
import random
import re
import runpy
from pathlib import Path
from statistics import fmean

import hegemon
from hegemon.arena.contests.statistics import score_interval
from hegemon.play.match import POINTS

ScriptedModel = runpy.run_path(str(Path(__file__).parents[1] / "examples" / "scripted_model.py"))["ScriptedModel"]


class LabelPicker:
    def __init__(self):
        self.chance = random.Random(0)

    def __call__(self, reply):
        rows = (re.findall(r"\[(\d+[a-z])\]", line) for line in reply.splitlines())
        labels = [self.chance.choice(row) for row in rows if row]
        return ("act", {"orders": labels}) if labels else ("advance", {"turns": 20})


CLIENTS = {"scripted": ScriptedModel, "labels": LabelPicker}


def play(game, client):
    """The opening and every reply."""
    replies = [game.reset()]
    while game.outcome is None:
        tool, arguments = client(replies[-1])
        replies.append(getattr(game, tool)(**arguments))
    return replies


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--client", choices=CLIENTS, default="scripted")
    parser.add_argument("--game", default="ages")
    parser.add_argument("--vs", default="classic")
    parser.add_argument("--maps", type=int, default=50, help="Each is played from seats 0 and 1.")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    scores, games, tallies = [], [], []
    for seed in range(options.seed, options.seed + options.maps):
        pair = [hegemon.TextGame(options.game, options.vs, seed, seat=seat) for seat in (0, 1)]
        games += [play(game, CLIENTS[options.client]()) for game in pair]
        scores.append(fmean(POINTS[game.outcome] for game in pair))
        tallies += [game.tally for game in pair]
    calls, sizes = [len(replies) - 1 for replies in games], [sum(map(len, replies)) for replies in games]
    total = {name: sum(tally[name] for tally in tallies) for name in tallies[0]}
    endings = [replies[-1].rpartition("The game is over: ")[2] for replies in games]
    print("score {:.3f} [{:.3f}, {:.3f}] in {} games".format(fmean(scores), *score_interval(scores), len(games)))
    print({ending: endings.count(ending) for ending in sorted(set(endings))})
    print(f"calls: mean {fmean(calls):.0f}, most {max(calls)}")
    print(f"characters: mean {fmean(sizes):,.0f}, most {max(sizes):,}")
    print(f"longest reply: {max(len(reply) for replies in games for reply in replies):,} characters")
    print(f"refused: {total['refused']} of {total['orders']} orders")
    print(f"own decisions: {total['own'] / (total['own'] + total['delegated'] + total['left']):.0%}")


if __name__ == "__main__":
    main()
