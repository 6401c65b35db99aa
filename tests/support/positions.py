"""Positions that a reader can see, and other helpers for tests."""

import subprocess
import sys

import numpy as np

from hegemon.configs.games import load_game
from hegemon.configs.rules import load_rules, numbers_of
from hegemon.play.match import Match, play_on
from hegemon.play.players import find_player
from hegemon.sim.fields import State, is_vec
from hegemon.sim.map.grid import DIRECTIONS, Grid
from hegemon.sim.map.world import SHIELD
from hegemon.sim.mechanics.cities import add_building, found_city
from hegemon.sim.mechanics.orders import KEY_NAMES, can_order, give_order
from hegemon.sim.mechanics.research import learn
from hegemon.sim.mechanics.units import create_unit, full_moves
from hegemon.sim.numbers import NONE
from hegemon.sim.state.strength import Tables

RULES = load_rules()
# The newest of each. An older one has no code of its own, so only tests/observations sweeps those.
IDS = ("Hegemon/Strategy-v0", "Hegemon/Orders-v0", "Hegemon/Empire-v1", "Hegemon/Command-v1")
OLDER_IDS = ("Hegemon/Empire-v0", "Hegemon/Command-v0")
EXPERTS = dict(zip(IDS, ("classic", "classic", "classic", "marshal"), strict=True))
GOAL_PRESETS = ("settle", "explore", "siege", "defend", "crossing")
PRESETS = ("duel", "ages", "islands", "alliance", "world", "modern", "campaign", *GOAL_PRESETS)

# A position in which every kind of unit and order comes up at once.
TROOPS = ("Settlers", "Legion", "Bomber", "Fighter", "Nuclear", "Diplomat", "Caravan", "Armor")
FLEET = ("Trireme", "Transport", "Carrier", "Submarine", "Battleship")
ARSENAL = {
    "advances": "all",
    "gold": 3000,
    "cities": [{"size": 8}, {"size": 4, "distance": [2, 4]}],
    "units": [{"unit": name, "count": 2, "distance": [0, 3]} for name in TROOPS]
    + [{"unit": name, "distance": [0, 6]} for name in FLEET],
}
MELEE = {
    "map": {"width": 18, "height": 14, "land": 45, "shallows": 20},
    "seats": [ARSENAL] * 3,
    "alliances": [[0, 2]],
    "huts": True,
    "nomads": 5,
    "max_turns": 30,
}


def board(picture, players=("idle", "idle"), seed=0, **keys):
    """A game on the drawn map, without resources. Each seat's Settlers are parked out of sight below it."""
    rows = ["".join(row.split()) for row in picture.strip().splitlines()]
    width = max(len(rows[0]), 3 * len(players))
    parking = "".join(f"{seat}xx" for seat in range(len(players)))
    text = "\n".join(row.ljust(width, "x") for row in [*rows, *[""] * 6, parking])
    spec = load_game({"map": {"text": text}, "players": len(players), **keys})
    game = Match(spec, seed, [find_player(name) for name in players], None).game
    for tile in range(game.grid.tiles):
        game.world.features[tile] = SHIELD
    return game


def put(game, name, seat, x, y=0, home=None):
    kind = game.rules.units[numbers_of("units")[name]]
    unit = create_unit(game, kind, seat, game.grid.at(x, y), NONE if home is None else home.id)
    unit.moves = full_moves(game, unit)
    return unit


def town(game, seat, x, y=0, size=1, buildings=()):
    city = found_city(game, game.players[seat], game.grid.at(x, y))
    city.size = size
    for name in buildings:
        add_building(game, city, building(name))
    return city


def building(name):
    return numbers_of("buildings")[name]


def item(name):
    units = numbers_of("units")
    return units[name] if name in units else len(units) - 1 + building(name)


def teach(game, seat, *names):
    for name in names:
        learn(game, game.players[seat], numbers_of("advances")[name])


def retable(game):
    for player in game.players:
        player.tables = Tables(game.world, player.units, player.cities)


def may(game, unit, key):
    return can_order(game, unit, KEY_NAMES.index(key))


def press(game, unit, *keys):
    for key in keys:
        assert may(game, unit, key), f"{key} is not legal"
        give_order(game, unit, KEY_NAMES.index(key))


def open_ways(game, unit):
    return {way for way in DIRECTIONS if may(game, unit, way)}


def xy(game, thing):
    tile = thing if isinstance(thing, int) else thing.tile
    return game.grid.xs[tile], game.grid.ys[tile]


def deal(game, seed, *names, studied=0, **arguments):
    """The last name fills the other seats."""
    spec = load_game(game, **arguments)
    seats = [find_player(name) for name in [*names, *[names[-1]] * spec.seats][: spec.seats]]
    return Match(spec, seed, seats, studied)


def played(game, seed, *names, until=NONE, **arguments):
    match = deal(game, seed, *names, **arguments)
    match.game.events = []
    play_on([match], until)
    return match.game


def random_legal(env, mask, chance):
    """For one mask or a batch of them."""
    draws = chance.random(mask.shape) * mask
    sizes = [len(names) for names in env.unwrapped.action_names.values()]
    parts = np.stack([part.argmax(-1) for part in np.split(draws, np.cumsum(sizes[:-1], dtype=int), -1)], -1)
    return parts if len(sizes) > 1 else parts[..., 0]


def same(first, second):
    return first.keys() == second.keys() and all(np.array_equal(first[key], second[key]) for key in first)


def everything_in(value):
    """All that a piece of state holds, as plain data. It finds the fields in its own way, by `dir`."""
    if isinstance(value, State) and not isinstance(value, Grid):
        fields = {name: getattr(value, name) for name in dir(value) if name.islower() and not name.startswith("__")}
        shortcuts = set(value.DERIVED) - {"stacks"}
        return {name: everything_in(each) for name, each in fields.items() if not (callable(each) or name in shortcuts)}
    if isinstance(value, dict):
        return {key: everything_in(each) for key, each in value.items()}
    if isinstance(value, list):
        return [everything_in(each) for each in value]
    return bytes(value) if is_vec(value) else value


def hegemon_command(*arguments, **options):
    command = [sys.executable, "-m", "hegemon", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False, **options)
