"""How an imagined rival compares with the true one, for docs/look-ahead.md. `marshal` has the seat.

Usage: imagination.py [RIVAL [MAPS [FIRST_SEED]]]
"""

import sys

import numpy as np

from hegemon.configs.games import load_game
from hegemon.play.match import Match, brains_of
from hegemon.play.players import find_player
from hegemon.sim.decisions import COMMAND
from hegemon.sim.mechanics.score import score_of
from hegemon.sim.rules.records import ATTACK, DEFEND
from hegemon.sim.turn import run
from hegemon.staff.imagining import imagine_with_staff

TURNS = {"ages": (30, 80, 130), "islands": (45, 120, 200), "duel": (20, 40)}
GUESSES = 2
MEASURES = {
    "Cities": lambda game, rival: len(rival.cities),
    "Citizens": lambda game, rival: sum(city.size for city in rival.cities),
    "Shields": lambda game, rival: sum(city.shields for city in rival.cities),
    "Trade": lambda game, rival: sum(city.trade for city in rival.cities),
    "Advances": lambda game, rival: rival.advances,
    "Attack": lambda game, rival: sum(unit.kind.attack for unit in rival.units if unit.kind.role == ATTACK),
    "Defence": lambda game, rival: sum(unit.kind.defence for unit in rival.units if unit.kind.role == DEFEND),
    "Points": score_of,
}


def measured(game):
    return [measure(game, game.players[1]) for measure in MEASURES.values()]


def pairs(name, rival, seed):
    """For each of the turns that the game lasts to: the turn, and the rival as it is and as it is imagined."""
    players = [find_player("marshal"), find_player(rival)]
    game = Match(load_game(name), seed, players, 0).game
    seat = game.players[0]
    for turn in TURNS[name]:
        run(game, turn)
        seat.outside = 1 << COMMAND  # stops the game as the seat is about to give its orders
        run(game)
        seat.outside = 0
        for guess in range(0 if game.is_over() else GUESSES):
            imagined = imagine_with_staff(
                game.brains[0].staff(game, seat), GUESSES * seed + guess, brains_of(players), {}
            )
            yield turn, measured(game), measured(imagined)


def main(rival="marshal", maps=50, first=0):
    print("| Game | Turn |", " | ".join(MEASURES), "|\n" + "|---" * (2 + len(MEASURES)) + "|")
    for name, turns in TURNS.items():
        found = [pair for seed in range(int(maps)) for pair in pairs(name, rival, int(first) + seed)]
        for turn in turns:
            if alike := [pair for when, *pair in found if when == turn]:
                cells = [f"{imagined:.1f} / {true:.1f}" for true, imagined in np.mean(alike, 0).T]
                print(f"| `{name}` | {turn} |", " | ".join(cells), "|")


if __name__ == "__main__":
    main(*sys.argv[1:])
