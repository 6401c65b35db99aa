"""Measures what docs/results.md says of the game and its scripts. Run it as a script, with sections to run or none."""

import collections
import functools
import statistics
import sys

import gymnasium as gym
import numpy as np
from positions import GOAL_PRESETS, deal

import hegemon
from hegemon.arena.contest import Contest
from hegemon.arena.measuring import measure
from hegemon.baselines.classic.mind import OVERSEAS
from hegemon.configs.games import load_game
from hegemon.play.match import play_on
from hegemon.play.players import find_player
from hegemon.sim.rules.records import LAND

PERSONALITIES = [f"skirmish-{name}" for name in ("rush", "boom", "turtle", "naval")]


def constant(plan, stance, build, research="none", science="keep"):
    """A bot that gives one strategy throughout."""

    class Constant(hegemon.Bot):
        def reset(self, seed):
            wishes = {"plan": plan, "stance": stance, "build": build, "research": research, "science": science}
            parts = self.action_names.items()
            self.action = np.array(
                [names.index(wishes.get(part.rstrip("0123456789"), "keep")) for part, names in parts]
            )

        def act(self, observation, mask):
            return self.action

    return Constant


CONSTANTS = {
    "expand": constant("develop", "peace", "settlers"),
    "rush": constant("attack", "war", "attackers", "military"),
    "dig in": constant("defend", "peace", "defenders"),
}


def scored(player, rival="classic", game="duel", maps=200, first=0, **arguments):
    players = (find_player(player), find_player(rival))
    contest = Contest("evaluate", load_game(game, **arguments), players, ((0, 1),), range(first, first + maps), False)
    return measure(contest, 1, None, None, lambda _: None)[0]


def score(*arguments, **options):
    summary = scored(*arguments, **options)
    return "{:.2f} [{:.2f}, {:.2f}]".format(summary["score"], *summary["interval"])


def turn_by_turn(game, seed, *names):
    match = deal(game, seed, *names)
    match.game.events = []
    while not match.game.is_over():
        play_on([match], match.game.turn + 1)
        yield match.game


def has_landed(game, seat):
    there = game.players[1 - seat].start
    return any(
        unit.kind.domain == LAND and game.world.regions.can_walk(unit.tile, there) for unit in game.players[seat].units
    )


def saw_capture(game):
    return any(event.what == "captured" for event in game.events)


def duels():
    tally = collections.Counter()
    for seed in range(400):
        for game in turn_by_turn("duel", seed, "classic"):
            tally["seat turns"] += 2
            tally["under plan 5"] += sum(brain.plans[1] == OVERSEAS for brain in game.brains[:2])
        tally.update(
            {
                game.cause: 1,
                "seat 0 won": game.winners & 1,
                "drawn": game.drawn & 1,
                "with a capture": saw_capture(game),
            }
        )
    print("400 duels of classic:", dict(tally))
    for name, player in ({name: name for name in ("random", "random-strategy")} | CONSTANTS).items():
        print(f"{name} against classic:", score(player))
    print("classic against itself at difficulty 1, 3, 4:", [score("classic", difficulty=level) for level in (1, 3, 4)])


def worlds():
    cities, advances, leaders, captures, empires = [], [], [], 0, 0
    for seed in range(40):
        overseas = False
        for game in turn_by_turn("world", seed, "classic"):
            living = [player for player in game.players[:7] if player.alive]
            overseas |= any(sum(towns > 0 for towns in player.tables.towns) > 1 for player in living)
            if game.turn == 200:
                cities += [len(player.cities) for player in living]
                advances += [player.advances for player in living]
        leaders.append(max(living, key=lambda player: player.score).advances)
        captures, empires = captures + saw_capture(game), empires + overseas
    medians = map(statistics.median, (cities, advances, leaders))
    print("40 worlds: cities {} and advances {} at turn 200, leader's advances {} at the end".format(*medians))
    print(f"  with a capture {captures}, with cities on two continents {empires}")
    landings = sum(
        any(has_landed(game, 0) or has_landed(game, 1) for game in turn_by_turn("islands", seed, "classic"))
        for seed in range(40)
    )
    print("40 islands, with a landing:", landings)


def personalities():
    for name in PERSONALITIES:
        attacks, cities, landings = [], [], []
        for seed in range(200):
            for game in turn_by_turn("duel", seed, name, "classic"):
                if game.turn == 100:
                    cities.append(len(game.players[0].cities))
            attacks += [
                event.turn for event in game.events if event.what in ("won", "lost", "captured") and event.seat == 0
            ][:1]
            landings.append(
                next(
                    (game.turn for game in turn_by_turn("islands", seed, name, "classic") if has_landed(game, 0)), None
                )
            )
        landed = [turn for turn in landings if turn]
        print(f"| `{name}` | {score(name, 'random')} | {score(name)} | {score(name, game='islands')} |", end=" ")
        print(f"{statistics.median(attacks):.0f} | {statistics.median(cities):.0f} |", end=" ")
        print(f"{len(landed) / 2:.0f}%, turn {statistics.median(landed):.0f} |")


def goals():
    for preset in GOAL_PRESETS:
        print(preset, *(score(name, load_game(preset).opponent, preset, 500) for name in ("classic", "random")))


def best_constant():
    """One part at a time, on other maps than those that are reported."""
    names = gym.make("Hegemon/Strategy-v0").unwrapped.action_names
    parts = [names[part] for part in ("plan0", "stance0", "build", "research", "science")]
    tried = functools.cache(lambda wishes: scored(constant(*wishes), maps=100, first=5000)["score"])
    best = ("attack", "war", "attackers", "military", "keep")
    for place, options in 2 * list(enumerate(parts)):
        best = max(((*best[:place], option, *best[place + 1 :]) for option in options), key=tried)
    print("best constant:", *best)
    for rival in ("classic", *PERSONALITIES):
        print(f"  against {rival}:", score(constant(*best), rival, maps=500))
    for game in ("islands", "world"):
        print(f"  on {game}:", score(constant(*best), game=game, maps=500))


if __name__ == "__main__":
    for name in sys.argv[1:] or ("duels", "worlds", "personalities", "goals", "best_constant"):
        globals()[name]()
