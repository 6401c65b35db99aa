"""`hegemon list`."""

import json

from ..configs.files import packaged, packaged_names, read_yaml
from ..configs.styles import STYLE_NAMES, load_style
from ..play.players import script_names, shipped_names
from .options import Json

PLAYERS = {
    "classic": "The 1991 game's unit_phase() and ai_order()",
    "planner": "marshal, with look-ahead in imagined games; planner:rollouts=N sets its effort",
    "campaign": "AIPlayer, doing what the game file's triggers say",
    "random": "Random at every decision",
    "random-strategy": "A random strategy, carried out by classic",
    "idle": "No brain",
    "skirmish": "One of the personalities below, drawn for each game",
}


def _description(folder: str, name: str) -> str:
    return str(read_yaml(packaged(folder) / f"{name}.yaml")["description"])


def list_names(as_json: Json = False) -> None:
    """List the players, presets and recipes."""
    described = PLAYERS | {name: load_style(name).description for name in STYLE_NAMES}
    players = {
        name: described.get(name) or _description("personalities", name.removeprefix("skirmish-"))
        for name in script_names()
    }
    sections = {
        "players": players | {name: f"Shipped policy. {_description('recipes', name)}" for name in shipped_names()},
        **{
            folder: {name: _description(folder, name) for name in packaged_names(folder)}
            for folder in ("presets", "recipes")
        },
    }
    if as_json:
        print(json.dumps({title: list(names) for title, names in sections.items()}))
        return
    sections["players"]["llm:..."] = "A language model, as llm:model=NAME,address=URL"  # JSON has only whole names
    for title, names in sections.items():
        print(f"{title.capitalize()} ({packaged(title if title != 'players' else 'personalities')})")
        print("\n".join(f"  {name:18}{description}" for name, description in names.items()))
