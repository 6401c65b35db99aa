"""What the start screen offers. A request can name nothing else, and so no code or file of its own choosing."""

import contextlib
from dataclasses import dataclass
from datetime import datetime
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from ....agents import SHIPPED
from ....agents.runs.record import RUN, read_run
from ....configs.files import packaged, packaged_names, read_yaml
from ....configs.games import GameSpec, load_game
from ....configs.styles import is_style, load_style
from ....play.players import shipped_names
from ....play.positions.files import parse_position
from ....sim.errors import InputError
from .saves import POSITION, Save, save_at
from .setups import SHELF, Options, lasting

FIRST_GAMES = ("ages", "duel")
MOST_FOUND = 50  # of runs, of style files and of saved games: the latest
SCRIPTS = {
    "classic": "The computer player of 1991. The rival to begin with.",
    "marshal": "Our own heuristic, which changes among its three styles. It is far stronger than classic.",
    "marshal-war": "Marshal, bent on conquest.",
    "marshal-growth": "Marshal, bent on points.",
    "marshal-space": "Marshal, bent on the spaceship.",
    "planner": "Marshal with look-ahead. It takes its time.",
    "campaign": "It follows the triggers of its game.",
    "random": "It decides at random.",
    "idle": "It does nothing.",
}
ALLIES = {"classic": "classic", "marshal": "marshal", "self": "You play them too"}


@dataclass(frozen=True)
class Player:
    name: str
    group: str
    about: str


def games(options: Options) -> list[dict[str, Any]]:
    presets = sorted(packaged_names("presets"), key=lambda name: (*FIRST_GAMES, name).index(name))
    given = [options.game] if options.game and options.game.lower() not in presets else []
    return [_game(name, _preset(name) if name in presets else load_game(name)) for name in given + presets]


@cache
def _preset(name: str) -> GameSpec:
    return load_game(name)


def _game(name: str, spec: GameSpec) -> dict[str, Any]:
    allies = spec.side_of(spec.fixed_seat or 0)[1:]
    return {
        "name": name,
        "about": spec.description,
        "is_task": bool(spec.document.get("goal")),
        "turns": spec.scenario.max_turns,
        "rival": lasting(spec.opponent),
        "difficulty": spec.scenario.difficulty,
        "has_rivals": spec.seats > 1 + len(allies),
        "has_allies": bool(allies),
    }


def rivals(options: Options) -> list[Player]:
    teams = {name: read_yaml(packaged("personalities") / f"{name}.yaml") for name in packaged_names("personalities")}
    listed = [
        *(Player(name, "Scripts", about) for name, about in SCRIPTS.items()),
        *(Player(f"skirmish-{name}", "Scripts", f"{team['description']}.") for name, team in teams.items()),
        *(Player(name, "Shipped policies", _about_run(SHIPPED / name)) for name in shipped_names()),
        *_own_runs(),
        *_own_styles(),
    ]
    given = [options.vs, load_game(options.game).opponent if options.game else None]
    unlisted = dict.fromkeys(lasting(name) for name in given if name).keys() - {player.name for player in listed}
    return listed + [Player(name, "From the command line", "") for name in sorted(unlisted)]


def _latest(paths: list[Path]) -> list[Path]:
    return sorted(filter(Path.is_file, paths), key=lambda path: path.stat().st_mtime, reverse=True)[:MOST_FOUND]


def _about_run(folder: Path) -> str:
    return f"A network that was trained in {read_run(folder).env_id}."


def _own_runs() -> list[Player]:
    found = []
    for path in _latest([*SHELF.parent.glob(f"*/{RUN}"), *SHELF.parent.glob(f"*/*/{RUN}")]):
        with contextlib.suppress(InputError):
            found.append(Player(str(path.parent), "Your runs", _about_run(path.parent)))
    return found


def _own_styles() -> list[Player]:
    found = []
    for path in _latest([*Path().glob("*.yaml"), *Path().glob("*.yml")]):
        with contextlib.suppress(InputError):  # a game, a recipe, or anything else
            if is_style(read_yaml(path)):
                style = load_style(path)
                found.append(Player(str(path), "Your styles", style.description or f"Based on {style.base}."))
    return found


def saved_games() -> dict[str, Save]:
    """By their folders' names, the latest first."""
    folders = [position.parent for position in _latest(list(SHELF.glob(f"*/{POSITION}")))]
    return {folder.name: Save(folder) for folder in folders if save_at(folder)}


def about_saved(save: Save) -> dict[str, Any]:
    written = save.position.stat().st_mtime
    entry = {"name": save.folder.name, "when": datetime.fromtimestamp(written).astimezone().isoformat()}
    return entry | {"is_over": save.replay.exists()} | _summary(save.position.resolve(), written)


@lru_cache(maxsize=2 * MOST_FOUND)
def _summary(path: Path, written: float) -> dict[str, Any]:
    try:
        position = parse_position(path)
    except InputError as error:
        return {"error": str(error)}
    return {"game": position.game, "turn": position.turn, "players": position.players}
