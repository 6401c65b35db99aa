"""Which games and players come up, and how often. All do, and the dear ones more seldom."""

from functools import cache

from positions import MELEE, PRESETS
from sample_games import ALL_ADVANCES

from hegemon.configs.games import load_game
from hegemon.play.players import find_player, script_names

GAMES = {preset: preset for preset in PRESETS} | {"all advances": ALL_ADVANCES, "melee": MELEE}
HOW_OFTEN = {"world": 0.1, "all advances": 0.03, "alliance": 0.3, "modern": 0.4, "islands": 0.5, "melee": 0.6}
QUICK_PLANNER = "planner:rollouts=2"
SCRIPTS = dict.fromkeys(script_names(), 1.0) | {"classic": 4, "marshal": 3, "planner": 0.002, QUICK_PLANNER: 0.1}

player = cache(find_player)


@cache
def spec_of(name):
    return load_game(GAMES[name])


def some_game(chance):
    return chance.choices(list(GAMES), [HOW_OFTEN.get(name, 1) for name in GAMES])[0]


def some_script(chance):
    return chance.choices(list(SCRIPTS), list(SCRIPTS.values()))[0]
