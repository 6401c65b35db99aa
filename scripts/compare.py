"""`hegemon compare`."""

from typing import Annotated

from typer import Argument

from ..configs.games import load_game
from ..contests import MAPS
from ..play.match import SELF
from .contests import run_contest
from .options import Ally, Difficulty, Game, Greedy, Json, MapPath, Maps, MaxTurns, Out, Ray, Rival, Seed, Workers


def compare(
    a: Annotated[
        str, Argument(help="A player; or a method: a folder of runs, or runs or .zip models joined by commas.")
    ],
    b: Annotated[str, Argument(help="Another.")],
    vs: Rival = None,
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
    """Put two players or methods in the same seats against the same rival, and say which does better."""
    spec = load_game(game, map, difficulty, max_turns)
    run_contest("compare", spec, [a, b], vs, seed, maps, greedy, ally, workers, ray, out, as_json)
