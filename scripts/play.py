"""`hegemon play`."""

import json
import sys
import time
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from ..arena.contests.conditions import player_notes
from ..configs.games import GameSpec, load_game
from ..play.match import Match, play_on
from ..play.players import Contender, find_player
from ..sim.checksum import checksum
from ..sim.errors import InputError
from ..sim.game import EVEN_DIFFICULTY
from .options import Difficulty, Game, Greedy, Json, MapPath, MaxTurns, Seed
from .output import prints_aside

STANDING = "points {score}, cities {cities} ({cities_captured} taken), units {units}, advances {advances}, {government}"


def play(
    players: Annotated[list[str], Argument(help="The first takes --seat, and the last fills the seats left over.")],
    games: Annotated[int, Option(min=1, help="How many, with seeds counting up.")] = 1,
    seat: Annotated[int, Option(help="The first player's seat, which is the studied one.")] = 0,
    as_tournament: Annotated[
        bool, Option("--as-tournament", help="No seat is the studied one, as in a tournament's games.")
    ] = False,
    record: Annotated[
        Path | None, Option(help="Write a replay; of several games, one each, with the seed in its name.")
    ] = None,
    game: Game = "duel",
    map: MapPath = None,
    seed: Seed = 0,
    difficulty: Difficulty = None,
    max_turns: MaxTurns = None,
    greedy: Greedy = False,
    as_json: Json = False,
) -> None:
    """Play games and print how each ended."""
    spec = load_game(game, map, difficulty, max_turns)
    if as_tournament and not spec.is_even:
        raise InputError(f"with --as-tournament no seat is studied, so the difficulty must be {EVEN_DIFFICULTY}")
    with prints_aside(as_json):
        named = [find_player(name, greedy) for name in players]
    contenders = _seated(spec, named, spec.check_seat(seat))
    for game_seed in range(seed, seed + games):
        started = time.perf_counter()
        with prints_aside(as_json):
            match = Match(spec, game_seed, contenders, None if as_tournament else seat)
            if record is None:
                play_on([match])
            else:
                path = record if games == 1 else record.with_name(f"{record.stem}-{game_seed}{record.suffix}")
                _record(match, path)
        result = _result(match, time.perf_counter() - started)
        print(json.dumps(result) if as_json else _telling(result), flush=True)
    for note in dict.fromkeys(note for player in named for note in player_notes(player, spec)):
        print(note, file=sys.stderr)


def _record(match: Match, path: Path) -> None:
    from ..arena.replays.recording import record
    from ..arena.replays.replay import notes_on, write_replay

    for note in notes_on(write_replay(path, record(match, match.spec))):
        print(note, file=sys.stderr)


def _seated(spec: GameSpec, players: list[Contender], seat: int) -> list[Contender]:
    """Names go to the other seats in order. Where there are only two names and two sides, each fills a side."""
    if len(players) > max(2, spec.seats):
        raise InputError(f"{len(players)} players are named, but '{spec.name}' has {spec.seats} seat(s)")
    side = spec.side_of(seat) if len(players) <= 2 else [seat]
    rest = iter(players[1:])
    return [players[0] if other in side else next(rest, players[-1]) for other in range(spec.seats)]


def _result(match: Match, seconds: float) -> dict[str, Any]:
    game = match.game
    winners = [seat for seat in range(game.civilizations) if match.outcome(seat) == "win"]
    return {
        "seed": game.seed,
        "turns": game.turn,
        "winner": winners[0] if winners else None,
        "winners": winners,
        "cause": game.cause,
        "checksum": checksum(game),
        "seconds": round(seconds, 4),
        "players": [
            {
                "name": name,
                "alive": player.alive,
                "score": player.score,
                "cities": len(player.cities),
                "units": len(player.units),
                "advances": player.advances,
                "government": player.government.name,
                "continents": len({game.world.regions.land.of[city.tile] for city in player.cities}),
                "cities_captured": player.cities_captured,
            }
            for name, player in zip(match.names, game.players, strict=False)
        ],
    }


def _telling(result: dict[str, Any]) -> str:
    cause = result["cause"].replace("score", "points")
    winners = " and ".join(f"seat {seat}" for seat in result["winners"]) or "nobody"
    lines = [f"Seed {result['seed']}: won by {winners} ({cause}) on turn {result['turns']}"]
    width = max(len(player["name"]) for player in result["players"])
    for seat, player in enumerate(result["players"]):
        lines.append(f"  {seat} {player['name']:{width}}  {STANDING.format(**player) if player['alive'] else 'out'}")
    return "\n".join(lines)
