"""Looking up a player by its name."""

import hashlib
import importlib
import os
import re
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TypeAlias

from ..baselines.classic.player import ClassicPlayer, RandomStrategyPlayer
from ..baselines.marshal.player import Marshal
from ..baselines.random_player import RandomPlayer
from ..baselines.team.ai_player import AIPlayer
from ..baselines.team.skirmish import AISkirmishPlayer
from ..configs.files import packaged, packaged_names, suggest
from ..configs.rules import load_lore
from ..configs.teams import PersonalityForm, load_personality
from ..sim.errors import InputError
from ..sim.game import Brain
from .bots import Bot, BotPolicy, Policy

SHIPPED = packaged("").parent / "agents" / "shipped"
BOT_NAME = re.compile(r"[A-Za-z_][\w.]+:[A-Za-z_]\w*")


@dataclass(frozen=True)
class Contender:
    """A player: a script, and perhaps a policy that takes some of its decisions over."""

    name: str
    brain: Callable[[], Brain]
    policy: Policy | None = None
    fingerprint: str = ""  # of the file that it comes from, so that results are not mixed when that changes

    def __deepcopy__(self, memo: object) -> "Contender":
        return self


PlayerSource: TypeAlias = str | os.PathLike[str] | type[Bot] | Contender


def classic() -> Brain:
    return ClassicPlayer(load_lore())


def _random_strategy() -> Brain:
    return RandomStrategyPlayer(load_lore())


def _campaign() -> Brain:
    return AIPlayer(PersonalityForm().record("campaign"))


SCRIPTS: dict[str, Callable[[], Brain]] = {
    "classic": classic,
    "marshal": Marshal,
    "campaign": _campaign,
    "random": RandomPlayer,
    "random-strategy": _random_strategy,
    "idle": Brain,
}


def script_names() -> list[str]:
    return [*SCRIPTS, "skirmish", *(f"skirmish-{name}" for name in packaged_names("personalities"))]


def shipped_names() -> list[str]:
    return sorted(path.name for path in SHIPPED.glob("ppo-*"))


def find_player(source: PlayerSource, greedy: bool = False) -> Contender:
    """`greedy` makes a network take its likeliest action in place of drawing one."""
    if isinstance(source, Contender):
        return source
    if isinstance(source, type) and issubclass(source, Bot):
        name = f"{source.__module__}:{source.__qualname__}"
        return Contender(name, classic, BotPolicy(name, source))
    if not isinstance(source, str | os.PathLike):
        raise InputError(f"a player is a name, a path or a subclass of hegemon.Bot, not {source!r}")
    given = os.fspath(source)
    name = given.strip().lower() if isinstance(source, str) else ""
    if name in SCRIPTS:
        return Contender(name, SCRIPTS[name])
    if name in script_names():
        personalities = packaged_names("personalities") if name == "skirmish" else [name.removeprefix("skirmish-")]
        return Contender(name, partial(AISkirmishPlayer, [load_personality(each) for each in personalities]))
    if name in shipped_names():
        return _network_player(name, SHIPPED / name, greedy)
    if os.path.isfile(given) and Path(given).suffix.lower() in (".yaml", ".yml"):
        return Contender(given, partial(AISkirmishPlayer, [load_personality(Path(given))]), None, _hash_of(Path(given)))
    if os.path.exists(given):
        return _network_player(given, Path(given), greedy)
    if BOT_NAME.fullmatch(given):
        bot = _import_bot(given)
        module = getattr(sys.modules[bot.__module__], "__file__", None)
        return Contender(given, classic, BotPolicy(given, bot), _hash_of(Path(module)) if module else "")
    raise InputError(f"player '{given}' is no known name and no file{suggest(given, script_names() + shipped_names())}")


def _hash_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:16]


def _network_player(name: str, path: Path, greedy: bool) -> Contender:
    # By name and only now: it brings in torch, and `agents` stands above this package.
    policy: Policy = importlib.import_module("hegemon.agents.playing").load_policy(path, greedy)
    return Contender(name, classic, policy, _hash_of(path / "policy.safetensors" if path.is_dir() else path))


def _import_bot(name: str) -> type[Bot]:
    module, _, attribute = name.partition(":")
    try:
        bot = getattr(importlib.import_module(module), attribute)
    except Exception as error:
        raise InputError(f"cannot load bot {name}: {type(error).__name__}: {error}") from None
    if not (isinstance(bot, type) and issubclass(bot, Bot)):
        raise InputError(f"{name} is not a subclass of hegemon.Bot")
    return bot
