"""`hegemon tournament`."""

from typing import Annotated

from typer import Argument

from ..configs.games import load_game
from ..contests import MAPS
from ..play.match import SELF
from .contests import run_contest
from .options import Ally, Difficulty, Game, Greedy, Json, MapPath, Maps, MaxTurns, Out, Ray, Seed, Workers


def tournament(
    players: Annotated[list[str], Argument(help="Two or more players.")],
    ally: Ally = SELF,
    game: Game = "duel",
    map: MapPath = None,
    seed: Seed = 0,
    difficulty: Difficulty = None,
    max_turns: MaxTurns = None,
    maps: Maps = MAPS,
    greedy: Greedy = False,
    workers: Workers = 1,
    ray: Ray = None,
    out: Out = None,
    as_json: Json = False,
) -> None:
    """Play every pair against each other, and rate them."""
    spec = load_game(game, map, difficulty, max_turns)
    run_contest("tournament", spec, players, None, seed, maps, greedy, ally, workers, ray, out, as_json)
