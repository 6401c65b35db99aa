"""The figures and the picture of docs/ages.md. Name any of: endings, marshal, parts, retuned, cost, picture."""

import itertools
import statistics
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

import gymnasium as gym
import numpy as np
from matplotlib.figure import Figure

import hegemon
from hegemon.arena.contests.statistics import score_interval
from hegemon.configs.games import load_game
from hegemon.play.match import Match, line_up, play_on
from hegemon.play.pictures.painting import SEAT_COLOURS, paint
from hegemon.play.pictures.snapshot import snapshot
from hegemon.play.players import find_player

MAPS = 200
AGES = load_game("ages")
STYLES = WAR, GROWTH, SPACE = ("marshal-war", "marshal-growth", "marshal-space")
PICTURE = Path(__file__).parents[1] / "docs" / "ages.png"
TUNED = Path(__file__).parents[1] / "build" / "ages"


def dealt(player, rival, seed, seat=0):
    return Match(AGES, seed, line_up(AGES, seat, find_player(player), find_player(rival)), seat)


def figure(score, interval):
    return "{:.2f} [{:.2f}, {:.2f}]".format(score, *interval)


def endings():
    everything, early, advances = Counter(), 0, []
    for player, rival in itertools.combinations(STYLES, 2):
        causes, points = Counter(), np.zeros((MAPS, 2))
        for seed, seat in itertools.product(range(MAPS), (0, 1)):
            play_on([match := dealt(player, rival, seed, seat)])
            game = match.game
            causes[game.cause] += 1
            points[seed, seat] = match.points(seat)
            early += 3 * game.turn <= AGES.scenario.max_turns
            advances += [each.advances for each in game.players if game.winners >> each.seat & 1]
        print(player, "against", rival, figure(points.mean(), score_interval(points.mean(1))), shares(causes))
        everything += causes
    print("All:", shares(everything), f"in the first third {early / everything.total():.1%}")
    print("The winner's advances, median:", statistics.median(advances))


def shares(causes):
    return {cause: f"{count / causes.total():.0%}" for cause, count in sorted(causes.items())}


def marshal():
    for rival in (*STYLES, "classic"):
        result = hegemon.evaluate("marshal", rival, game="ages", maps=MAPS)
        print("marshal against", rival, figure(result["score"], result["interval"]))


def score_after_tuning(player, name, minutes):
    out = TUNED / f"{name}-tuned.yaml"
    tuning = ["tune", player, "--vs", "marshal", "--game", "ages", "--minutes", str(minutes), "--out", out]
    subprocess.run([sys.executable, "-m", "hegemon", *tuning], check=True)
    result = hegemon.evaluate(str(out), "marshal", game="ages", maps=MAPS)
    print(name, "against marshal", figure(result["score"], result["interval"]), flush=True)


def parts():
    TUNED.mkdir(parents=True, exist_ok=True)
    for part in ("buildings", "science", "government", "works", "attackers"):
        (style := TUNED / f"no-{part}.yaml").write_text(f"base: marshal\nforgo: [{part}]\n")
        score_after_tuning(style, style.stem, 2)


def retuned():
    score_after_tuning("marshal", "marshal", 20)


def cost():
    began = time.process_time()
    for seed in range(MAPS):
        play_on([dealt("marshal", "marshal", seed)])
    print(f"A game between two of marshal: {1000 * (time.process_time() - began) / MAPS:.0f} ms of CPU")
    envs = gym.make_vec("Hegemon/Command-v1", 50, game="ages", opponent="marshal")
    _, info = envs.reset(options={"game_seed": list(range(50))})
    steps, is_over = np.zeros(50, int), np.zeros(50, bool)
    while not is_over.all():
        steps += ~is_over
        _, _, terminated, _, info = envs.step(info["expert_action"])
        is_over |= terminated
    print(f"Command steps of a seat, on 50 maps: mean {steps.mean():.0f}, most {steps.max()}")


def picture():
    """For each ending, the first test map on which the style that is bent on it wins so."""
    stories = [(WAR, SPACE, "conquest"), (GROWTH, SPACE, "score"), (SPACE, GROWTH, "spaceship")]
    sheet = Figure(figsize=(13, 7), layout="constrained")
    columns = sheet.subplots(4, 3, height_ratios=(3.2, 1, 1, 1)).T
    for (player, rival, cause), (board, *charts) in zip(stories, columns, strict=True):
        for seed in itertools.count():
            match, record = dealt(player, rival, seed), []
            match.game.events = []
            while not match.game.is_over():
                play_on([match], match.game.turn + 1)
                record.append([(len(each.cities), each.advances, each.score) for each in match.game.players[:2]])
            if match.game.cause == cause and match.outcome(0) == "win":
                break
        board.imshow(paint(snapshot(match.game, None)))
        board.set_axis_off()
        board.set_title(f"{player} wins {'on points' if cause == 'score' else 'by ' + cause} on turn {match.game.turn}")
        launches = [event.turn for event in match.game.events if event.what == "launch"]
        for place, (chart, label) in enumerate(zip(charts, ("Cities", "Advances", "Points"), strict=True)):
            for seat, name in enumerate((player, rival)):
                chart.plot(np.array(record)[:, seat, place], color=SEAT_COLOURS[seat], label=name)
            for turn in launches:
                chart.axvline(turn, color="grey", linestyle=":", label="a launch" if turn == launches[0] else None)
            chart.set(ylabel=label, xlim=(0, AGES.scenario.max_turns), ylim=(0, None))
        charts[-1].legend(loc="upper left", fontsize="small", frameon=False)
        charts[-1].set_xlabel(f"Turn, on map {seed}")
    sheet.savefig(PICTURE, dpi=85)


if __name__ == "__main__":
    for part in sys.argv[1:] or ("endings", "marshal", "parts", "retuned", "cost", "picture"):
        globals()[part]()
