"""Recorded games, for the tests of the viewer."""

from hegemon.arena.replays.recording import record
from hegemon.configs.games import load_game
from hegemon.play.match import Match
from hegemon.play.players import find_player


def recorded(game, *players, seed=0, max_turns=None):
    spec = load_game(game, max_turns=max_turns)
    return record(Match(spec, seed, [find_player(player) for player in players], 0), spec)
