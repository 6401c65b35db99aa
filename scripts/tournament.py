"""`hegemon tournament`."""

from typing import Annotated

from typer import Argument, Option

from ..arena.contests.cross_play import checkpoints_of
from ..configs.games import load_game
from ..contests import MAPS
from ..play.match import SELF
from .contests import run_contest
from .options import Ally, Difficulty, Game, Greedy, Json, MapPath, Maps, MaxTurns, Out, Ray, Seed, Workers


def tournament(
    players: Annotated[
        list[str], Argument(help="Two or more players; or one run, whose checkpoints then play each other.")
    ],
    ally: Ally = SELF,
    game: Game = "duel",
    map: MapPath = None,
    seed: Seed = 0,
    difficulty: Difficulty = None,
    max_turns: MaxTurns = None,
    maps: Maps = MAPS,
    checkpoints: Annotated[
        int, Option(min=2, help="How many of one run's checkpoints play, evenly spread from its first to its last.")
    ] = 5,
    greedy: Greedy = False,
    workers: Workers = 1,
    ray: Ray = None,
    out: Out = None,
    as_json: Json = False,
) -> None:
    """Play every pair against each other, and rate them."""
    spec = load_game(game, map, difficulty, max_turns)
    if len(players) == 1:
        players = checkpoints_of(players[0], checkpoints)
    run_contest("tournament", spec, players, None, seed, maps, greedy, ally, workers, ray, out, as_json)
