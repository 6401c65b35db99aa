"""Measures built-in players for the leaderboard, fits the rivals' ratings to them, and rates every entry by those.

No game is played twice. Each lot of 25 maps is kept in build/leaderboard for as long as the source stays the same, so
a run that was stopped, or one for more maps, plays only what is new. A match of two scripts also counts for the rival.
"""

import argparse
import json
import sys
import time
from dataclasses import replace
from pathlib import Path

from hegemon.arena.contests import executors
from hegemon.arena.contests.installation import source_hash
from hegemon.arena.gauntlet.matches import BOUTS, RIVALS, USUAL_MAPS, plan_gauntlet
from hegemon.arena.gauntlet.rating import STORED, fit_rivals
from hegemon.arena.gauntlet.results import read_gauntlet, summarize_gauntlet, with_figures, write_gauntlet
from hegemon.arena.gauntlet.standings import LEADERBOARD, leaderboard
from hegemon.arena.results.summary import summarize
from hegemon.configs.files import write_whole
from hegemon.play.players import script_names, shipped_names

KEPT = Path(__file__).parents[1] / "build" / "leaderboard"
BUILT_IN = list(dict.fromkeys((*RIVALS, *shipped_names(), *script_names())))
FEWER_MAPS = {"planner": 30}  # it takes seconds for a game
NEEDED = ("pairing", "player", "seed", "outcome", "points", "rank", "masked")
OPPOSITE = {"win": "loss", "draw": "draw", "loss": "win"}


def kept_at(contest, chunk):
    player, rival = (f"{each.name}{each.fingerprint}" for each in contest.players)
    return KEPT / source_hash() / player / f"{contest.spec.name}-{rival}-{chunk.seeds[0]}-{chunk.seeds[-1]}.json"


def kept_rows(contest, chunk):
    if (path := kept_at(contest, chunk)).is_file():
        return json.loads(path.read_text())
    # With two seats on even terms, it makes no difference to a game which of them is studied.
    turned = kept_at(replace(contest, players=contest.players[::-1]), chunk)
    if contest.spec.seats == 2 and contest.spec.is_even and turned.is_file():
        return [
            row | {"player": contest.players[0].name, "outcome": OPPOSITE[row["outcome"]], "points": 1 - row["points"]}
            for row in json.loads(turned.read_text())
        ]
    return None


def measure(player, maps, workers):
    contests = plan_gauntlet([player], maps, greedy=False)
    lots = [(place, chunk) for place, contest in enumerate(contests) for chunk in contest.chunks()]
    missing = [(place, chunk) for place, chunk in reversed(lots) if kept_rows(contests[place], chunk) is None]
    began = time.monotonic()
    for (place, chunk), rows in executors.play(contests, missing, workers, None):
        write_whole(kept_at(contests[place], chunk), json.dumps([{key: row[key] for key in NEEDED} for row in rows]))
        print(
            f"{time.monotonic() - began:6.1f} s  {player}: {BOUTS[place]}, to map {chunk.seeds.stop}", file=sys.stderr
        )
    played = [[row for chunk in contest.chunks() for row in kept_rows(contest, chunk)] for contest in contests]
    return summarize_gauntlet(
        contests, [(summarize(c, rows, []), rows) for c, rows in zip(contests, played, strict=True)]
    )


def fitted_rivals(entries):
    """To the results of the rivals alone, so that a new entry moves nobody's rating."""
    scores = {name: [match["score"] for match in entries[name]["matches"]] for name in RIVALS}
    return fit_rivals(scores, min(entries[name]["maps"] for name in RIVALS))


def rate_again():
    entries = leaderboard()
    if entries.keys() >= set(RIVALS):
        rivals = fitted_rivals(entries)
        write_whole(STORED, json.dumps({b.folder: r for b, r in zip(BOUTS, rivals, strict=True)}, indent=1) + "\n")
        for path in (LEADERBOARD / f"{name}.json" for name in entries):
            write_gauntlet(path, with_figures(read_gauntlet(path), rivals))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("players", nargs="*", default=BUILT_IN, help="by default all, the rivals first")
    parser.add_argument("--maps", type=int, help=f"by default {USUAL_MAPS}, but {FEWER_MAPS}")
    parser.add_argument("--workers", type=int, default=1)
    parser.add_argument("--again", action="store_true", help="also a player whose entry has as many maps already")
    parser.add_argument("--rate-only", action="store_true", help="play nothing")
    options = parser.parse_args()
    if unknown := set(options.players) - set(BUILT_IN):
        parser.error(f"no built-in player is called {', '.join(unknown)}")
    for player in [] if options.rate_only else options.players:
        maps = options.maps or FEWER_MAPS.get(player, USUAL_MAPS)
        if options.again or leaderboard().get(player, {"maps": 0})["maps"] < maps:
            write_gauntlet(LEADERBOARD / f"{player}.json", measure(player, maps, options.workers))
            rate_again()
            print(f"{player} is stored, with a score of {leaderboard()[player]['score']:.3f}.", flush=True)
    rate_again()
    print(*(f"{entry['maps']:3} maps: {entry['verdict']}" for entry in leaderboard().values()), sep="\n")


if __name__ == "__main__":
    main()
