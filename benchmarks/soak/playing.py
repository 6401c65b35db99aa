"""Whole games between the built-in players, and random steps in the environments."""

import math
import random
from functools import cache

import gymnasium as gym
import numpy as np
from invariants import check_invariants
from positions import IDS, random_legal

from hegemon.play.match import Match, play_on
from hegemon.play.players import shipped_names

from .mix import GAMES, player, some_game, some_script, spec_of

STRATEGY, ORDERS, EMPIRE, COMMAND = IDS
# The steps of a case. Empire has the cheapest, and every kind of decision.
STEPS = {STRATEGY: 1_500, ORDERS: 20_000, EMPIRE: 182_000, COMMAND: 19_000}
FEWER_STEPS = {"world": 0.05, "all advances": 0.05, "alliance": 0.15, "islands": 0.4, "defend": 0.4}
RIVALS = ("classic", "classic", "skirmish", "random", "random", "idle", "marshal")
LONGEST_TURN = 500  # steps
NETWORKS_EVERY = 400  # games. One game at a time, they are slow


def games(case):
    chance = random.Random(case)
    name = some_game(chance)
    players = [some_script(chance) for _ in range(spec_of(name).seats)]
    if case % NETWORKS_EVERY == 0:
        players[0] = shipped_names()[case // NETWORKS_EVERY % len(shipped_names())]
    match = Match(spec_of(name), case, [player(each) for each in players], 0)
    while not match.game.is_over():
        play_on([match], match.game.turn + chance.randint(1, 120))
        check_invariants(match.game)
    kinds = {"a network" if each in shipped_names() else each.partition(":")[0] for each in players}
    return {"games": 1, "turns": match.game.turn, f"of {name}": 1} | {f"with {kind}": 1 for kind in kinds}


def steps(case):
    """The cases go round every id on every game."""
    chance, env_id, name = np.random.default_rng(case), IDS[case % len(IDS)], list(GAMES)[case // len(IDS) % len(GAMES)]
    wanted = int(STEPS[env_id] * FEWER_STEPS.get(name, 1))
    size = min(128, 1 + wanted // 600)  # so that each game gets far
    envs = gym.make_vec(
        env_id,
        size,
        game=GAMES[name],
        opponent=list(RIVALS),
        max_turns=min(spec_of(name).scenario.max_turns, int(chance.choice([40, 200]))),
        fog=bool(chance.random() < 0.8),
        observe=["map", "entities"] if chance.random() < 0.05 else [],
        dtype="uint8",
        autoreset_mode="SameStep",
    )
    names = envs.unwrapped.action_names.get("action", ())
    info, since, episodes = envs.reset(seed=case)[1], np.zeros(size), 0
    rounds = math.ceil(wanted / size)
    for step in range(rounds):
        turns, mask = info["turn"], info["action_mask"] * 1.0
        if "disband" in names:
            mask[:, names.index("disband")] *= 0.6  # or it would disband its way out of most games at once
        _, rewards, ended, _, info = envs.step(random_legal(envs, mask, chance))
        assert np.isfinite(rewards).all()
        assert not ended.any() or not info["final_info"]["illegal_actions"].any()
        since = np.where(ended | (info["turn"] != turns), 0, since + 1)
        assert since.max() < LONGEST_TURN, "a turn does not end"
        if step % 16 == 0:
            check_invariants(envs._episodes.batch.matches[step // 16 % size].game)
        episodes += int(ended.sum())
    envs.close()
    return {"random legal steps": rounds * size, "episodes": episodes, f"in {env_id}": rounds * size}


@cache
def lasting_env(env_id):
    return gym.make(env_id, opponent=["classic", "skirmish", "marshal"])


def resets(case):
    env = lasting_env(IDS[case % len(IDS)])
    info = env.reset(seed=case)[1]
    for _ in range(3):
        info = env.step(info["expert_action"])[4]
    return {"resets of the same four environments": 1}


def vectors(case):
    envs = gym.make_vec(IDS[case % len(IDS)], 2, workers=2 if case % 5 == 0 else 1)
    envs.step(envs.reset(seed=case)[1]["expert_action"])
    envs.close()
    return {"vectors made and closed": 1, "of them with workers": int(case % 5 == 0)}
