"""Measures what docs/results.md says of the game and its scripts. Run it as a script; --help lists the sections."""

import argparse
import collections
import functools
import statistics
import sys
import time
from pathlib import Path

import gymnasium as gym
import numpy as np
from orders_ceiling import play_with_missions
from positions import GOAL_PRESETS, deal, played
from seats import game_of

import hegemon
from hegemon.arena.contests.measuring import measure
from hegemon.arena.contests.plan import Contest
from hegemon.arena.contests.statistics import score_interval
from hegemon.baselines.classic.mind import OVERSEAS
from hegemon.configs.games import load_game
from hegemon.play.match import play_on
from hegemon.play.players import find_player
from hegemon.sim.decisions import STRATEGY
from hegemon.sim.mechanics.production import shields_needed
from hegemon.sim.numbers import NONE
from hegemon.sim.rules.records import ATTACK, LAND
from hegemon.sim.turn import answer, run

RUSHES = [("Cavalry", 1, 0), ("Cavalry", 2, 40), ("Chariot", 1, 0), ("Chariot", 2, 0), ("Chariot", 4, 50)]
COMMAND_MATCHES = [
    *(("duel", rival) for rival in ("classic", "marshal", "skirmish-turtle")),
    *((game, "classic") for game in ("islands", "world")),
]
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


def scored(player, maps, rival="classic", game="duel", first=0, **arguments):
    players = (find_player(player), find_player(rival))
    contest = Contest("evaluate", load_game(game, **arguments), players, ((0, 1),), range(first, first + maps), False)
    return measure(contest, 1, None, None, lambda _: None)[0]


def score(*arguments, digits=2, **options):
    summary = scored(*arguments, **options)
    return "{0:.{3}f} [{1:.{3}f}, {2:.{3}f}]".format(summary["score"], *summary["interval"], digits)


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


def duels(maps):
    tally = collections.Counter()
    for seed in range(2 * maps):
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
    print(f"{2 * maps} duels of classic:", dict(tally))
    for name, player in ({name: name for name in ("random", "random-strategy")} | CONSTANTS).items():
        print(f"{name} against classic:", score(player, maps))
    levels = [score("classic", maps, difficulty=level) for level in (1, 3, 4)]
    print("classic against itself at difficulty 1, 3, 4:", levels)


def worlds(maps):
    cities, advances, leaders, captures, empires = [], [], [], 0, 0
    for seed in range(maps // 5):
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
    print(maps // 5, "worlds: cities {} and advances {} at turn 200, leader's advances {} at the end".format(*medians))
    print(f"  with a capture {captures}, with cities on two continents {empires}")
    landings = sum(
        any(has_landed(game, 0) or has_landed(game, 1) for game in turn_by_turn("islands", seed, "classic"))
        for seed in range(maps // 5)
    )
    print(maps // 5, "islands, with a landing:", landings)


def count_shields(game, tally):
    """Play a game out. It is stopped just after each seat's cities have had their turn, to see what they did."""
    for player in game.players[: game.civilizations]:
        player.outside = 1 << STRATEGY
    while not game.is_over():
        before = {(city.owner, city.tile): (city.shield_store, city.item, city.rioting) for city in game.cities}
        next_turn = game.turn + 1
        run(game, next_turn)
        while game.decision != NONE and not game.is_over():
            for city in game.mover().cities:
                if (city.owner, city.tile) in before:
                    count_city(game, city, *before[city.owner, city.tile], tally)
            answer(game, 0)
            run(game, next_turn)


def count_city(game, city, store, item, rioted, tally):
    made = 0 if rioted else max(0, city.shields - city.support)
    cost = shields_needed(game, game.mover(), item)
    tally["shields made"] += made
    if store + made >= cost:
        cause = "by switching to a cheaper item" if store > cost else "on a full store" if store == cost else "over"
        lost = store + made - cost if city.shield_store == 0 else 0  # a store that cannot be used is kept
        tally.update({"shields lost": lost, f"lost {cause}": lost})


def waste(maps):
    tally = collections.Counter()
    for seed in range(maps // 5):
        game = deal("world", seed, "classic").game
        game.events = []
        count_shields(game, tally)
        happened = collections.Counter(event.what for event in game.events if event.seat < game.civilizations)
        tally.update({"riots": happened["riot"], "forced sales": happened["sold"]})
    print(maps // 5, "worlds of classic:", dict(tally))


def long_games(maps):
    """An attacker is idle if it stands on one tile at turns 290, 295 and 300."""
    rows = collections.defaultdict(list)
    for seed in range(maps // 5):
        names = [PERSONALITIES[(seed + seat) % len(PERSONALITIES)] for seat in range(7)]
        match = deal("world", seed, *names)
        places = []
        for turn in (290, 295, 300):
            play_on([match], turn)
            places.append({(unit.id, unit.tile) for player in match.game.players for unit in player.units})
        still = set.intersection(*places)
        for name, player in zip(names, match.game.players, strict=False):
            if player.cities:
                attackers = [(unit.id, unit.tile) for unit in player.units if unit.kind.role == ATTACK]
                free = player.government.name != "Despotism"
                rows[name].append((free, player.gold, len(attackers), len(still.intersection(attackers)), player.score))
    print(maps // 5, "worlds of skirmish players, means at turn 300:")
    for name, survivors in rows.items():
        means = "beyond Despotism {:.0%}, gold {:.0f}, attackers {:.1f}, of them idle {:.1f}, score {:.0f}"
        print(f"  {len(survivors)} of {name}:", means.format(*np.mean(survivors, axis=0)))


def modern(maps):
    games = collections.Counter()
    for seed in range(maps):
        game = played("modern", seed, "classic")
        strikers = {event.detail.split("/")[0] for event in game.events if event.what in ("won", "lost")}
        deeds = {event.what for event in game.events} & {"captured", "theft", "sabotage", "bribe", "trade", "nuclear"}
        games.update([game.cause, *deeds, *strikers & {"Armor", "Bomber", "Fighter", "Cruiser"}])
        games["seat 0 won"] += game.winners & 1
    print(f"of {maps} games of classic on modern:", dict(games))


def personalities(maps):
    for name in PERSONALITIES:
        attacks, cities, landings = [], [], []
        for seed in range(maps):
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
        scores = score(name, maps, "random"), score(name, maps), score(name, maps, game="islands")
        print(f"| `{name}` |", " | ".join(scores), end=" | ")
        print(f"{statistics.median(attacks):.0f} | {statistics.median(cities):.0f} |", end=" ")
        print(f"{len(landed) / maps:.0%}, turn {statistics.median(landed):.0f} |")


def goals(maps):
    for preset in GOAL_PRESETS:
        print(preset, *(score(name, 5 * maps, load_game(preset).opponent, preset) for name in ("classic", "random")))


def marshal(maps):
    sys.path.append(str(Path(__file__).parents[1] / "examples"))
    rushes = [f"rush:Rush:weapon={weapon},cities={cities},odds={odds}" for weapon, cities, odds in RUSHES]
    matches = [("duel", rival) for rival in ("classic", "skirmish-rush", "ppo-strategy", "ppo-empire", *rushes)]
    matches += [("islands", "skirmish-naval"), *((game, "classic") for game in ("alliance", "modern", "world"))]
    for game, rival in matches:
        print(f"| `{game}` | `{rival}` | {score('marshal', maps, rival, game, digits=3)} |", flush=True)


class FirstRow(hegemon.Bot):
    env_id = "Hegemon/Command-v0"

    def act(self, observation, mask):
        return 0


class RandomRow(FirstRow):
    def reset(self, seed):
        self.chance = np.random.default_rng(seed)

    def act(self, observation, mask):
        return self.chance.integers(mask.sum())


def command_controls(maps):
    for game, rival in COMMAND_MATCHES:
        scores = (score(bot, maps, rival, game) for bot in (FirstRow, RandomRow))
        print(f"`{game}`, `{rival}`: first row {next(scores)}, random row {next(scores)}", flush=True)


def orders_ceiling(maps):
    points = []
    for seed in range(maps):
        matches = [deal("duel", seed, "classic", studied=seat) for seat in range(2)]
        for seat, match in enumerate(matches):
            play_with_missions(match.game, seat)
        points.append(statistics.fmean(match.points(seat) for seat, match in enumerate(matches)))
    print("{:.3f} [{:.3f}, {:.3f}]".format(statistics.fmean(points), *score_interval(points)))


def guesses(maps):
    """What `imagine` makes of the rivals, who are `classic`, from the seat of `marshal`."""

    def holdings(seat):
        rivals = game_of(seat).players[1 : len(seat.view.rivals) + 1]
        return np.mean([(len(each.cities), each.tables.military_table, each.advances) for each in rivals], axis=0)

    for game, turns in (("duel", (20, 40, 80)), ("islands", (60, 150)), ("modern", (20,)), ("world", (100, 250))):
        pairs = collections.defaultdict(list)
        for seed in range(maps // 5 if game == "world" else maps):
            seat = hegemon.take_seat(game, seed=seed)
            for turn in turns:
                if seat.outcome is None:
                    seat.play_out(turns=turn - seat.view.turn)
                if seat.outcome is None:
                    pairs[turn].append((holdings(seat), holdings(seat.imagine(seed))))
        for turn, found in pairs.items():
            true, guessed = np.swapaxes(found, 0, 1)
            cells = map("{:.1f}, {:.1f}, {:.1f}".format, true.mean(0), guessed.mean(0), np.abs(true - guessed).mean(0))
            print(f"| `{game}` | {turn} | {len(found)} | {' | '.join(cells)} |")


def best_constant(maps):
    """One part at a time, on other maps than those that are reported."""
    names = gym.make("Hegemon/Strategy-v0").unwrapped.action_names
    parts = [names[part] for part in ("plan0", "stance0", "build", "research", "science")]
    tried = functools.cache(lambda wishes: scored(constant(*wishes), maps, first=5000)["score"])
    best = ("attack", "war", "attackers", "military", "keep")
    for place, options in 2 * list(enumerate(parts)):
        best = max(((*best[:place], option, *best[place + 1 :]) for option in options), key=tried)
    print("best constant:", *best)
    for rival in ("classic", *PERSONALITIES):
        print(f"  against {rival}:", score(constant(*best), 5 * maps, rival))
    for game in ("islands", "world"):
        print(f"  on {game}:", score(constant(*best), 5 * maps, game=game))


USUAL = [
    duels,
    worlds,
    waste,
    long_games,
    modern,
    personalities,
    goals,
    marshal,
    command_controls,
    orders_ceiling,
    guesses,
]
SECTIONS = {section.__name__: section for section in [*USUAL, best_constant]}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", help=f"of {', '.join(SECTIONS)}; the last runs only if named")
    parser.add_argument("--maps", type=int, default=50, help="maps to a score, at least 10; other counts follow it")
    options = parser.parse_args()
    if options.maps < 10 or set(options.sections) - set(SECTIONS):
        parser.error(f"give at least 10 maps, and sections among {', '.join(SECTIONS)}")
    for section in [SECTIONS[name] for name in options.sections] or USUAL:
        started = time.process_time()
        section(options.maps)
        print(f"({section.__name__}: {time.process_time() - started:.0f} CPU-seconds)", flush=True)
