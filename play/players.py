"""Looking up a player by its name."""

import hashlib
import os
import re
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Literal, TypeAlias

from ..agents import SHIPPED
from ..agents.bots import Bot, BotPolicy, Policy
from ..agents.user_classes import CLASS_NAME, UserClass, given_class, import_class
from ..baselines.classic.barbarians import BarbarianPlayer
from ..baselines.classic.player import ClassicPlayer, RandomStrategyPlayer
from ..baselines.marshal.player import Marshal
from ..baselines.planner.player import MOST_ROLLOUTS, Planner
from ..baselines.random_player import RandomPlayer
from ..baselines.team.ai_player import AIPlayer
from ..baselines.team.skirmish import AISkirmishPlayer
from ..configs.files import packaged_names, read_yaml, suggest
from ..configs.interfaces import interface_of
from ..configs.plans import USUAL_ROLLOUTS, shipped_playbook
from ..configs.players import script_names as script_names
from ..configs.rules import load_lore
from ..configs.styles import STYLE_NAMES, StyleForm, doctrine_of, is_style, load_style, shipped_doctrine
from ..configs.teams import PersonalityForm, load_personality
from ..sim.errors import InputError
from ..sim.game import Brain
from ..staff.brain import StaffedBrain
from .llm.player import ModelClass, model_class
from .llm.settings import is_llm
from .seat.commander import Commander

USER_BASES = (Bot, Commander)
OWN_VIEW = "only its view"


@dataclass(frozen=True)
class Contender:
    """A player: a script, and perhaps a policy that takes some of its decisions over, or a commander that takes all."""

    name: str
    brain: Callable[[], Brain]
    policy: Policy | None = None
    fingerprint: str = ""  # of the file that it comes from, so that results are not mixed when that changes
    # The modules of the user's that it runs. They can load anything, so no fingerprint shows such a player unchanged.
    modules: tuple[str, ...] = ()
    sees: str = "the true map"  # of a script; results state it
    commander: UserClass | None = None

    def __deepcopy__(self, memo: object) -> "Contender":
        return self


PlayerSource: TypeAlias = str | os.PathLike[str] | type[Bot] | type[Commander] | partial[Any] | Contender
SEAT = Contender("seat", StaffedBrain, sees=OWN_VIEW)  # whoever has called `take_seat`


def classic() -> Brain:
    return ClassicPlayer(load_lore())


def script_for(env_id: str) -> Callable[[], Brain]:
    """The script beside a policy: it carries the actions out, or proposes its own for comparison."""
    return SCRIPTS[interface_of(env_id).expert]


def _random_strategy() -> Brain:
    return RandomStrategyPlayer(load_lore())


def _marshal(style: str) -> Brain:
    return Marshal(shipped_doctrine(style))


def _planner(rollouts: int) -> Brain:
    return Planner(shipped_playbook(), rollouts, BarbarianPlayer(load_lore()))


def _campaign() -> Brain:
    return AIPlayer(PersonalityForm().record("campaign"))


SCRIPTS: dict[str, Callable[[], Brain]] = {
    "classic": classic,
    **{name: partial(_marshal, name) for name in STYLE_NAMES},
    "planner": partial(_planner, USUAL_ROLLOUTS),
    "campaign": _campaign,
    "random": RandomPlayer,
    "random-strategy": _random_strategy,
    "idle": Brain,
}
SIGHTS = dict.fromkeys((*STYLE_NAMES, "planner"), OWN_VIEW) | {"random": "nothing", "idle": "nothing"}


def shipped_names() -> list[str]:
    return sorted(path.name for path in SHIPPED.glob("ppo-*"))


def find_player(source: PlayerSource, greedy: bool = False) -> Contender:
    """`greedy` makes a network take its likeliest action in place of drawing one."""
    if isinstance(source, Contender):
        return source
    if isinstance(source, type | partial):
        return _user_player(given_class(source, USER_BASES), "")
    if isinstance(source, USER_BASES):
        raise InputError(
            f"a player is made afresh for each game: give the class {type(source).__name__} and not an instance, "
            "with any arguments in a functools.partial"
        )
    if not isinstance(source, str | os.PathLike):
        raise InputError(
            f"a player is a name, a path or a subclass of hegemon.Bot or hegemon.Commander, not {source!r}"
        )
    given = os.fspath(source)
    name = given.strip().lower() if isinstance(source, str) else ""
    if name in SCRIPTS:
        return Contender(name, SCRIPTS[name], sees=SIGHTS.get(name, Contender.sees))
    if is_llm(name):
        return model_player(model_class(given))
    if is_planner(name):
        rollouts = _rollouts_of(name)
        return Contender(f"planner:rollouts={rollouts}", partial(_planner, rollouts), sees=OWN_VIEW)
    if name in script_names():
        personalities = packaged_names("personalities") if name == "skirmish" else [name.removeprefix("skirmish-")]
        return Contender(name, partial(AISkirmishPlayer, [load_personality(each) for each in personalities]))
    if name in shipped_names():
        return _network_player(name, SHIPPED / name, None, greedy)
    if os.path.isfile(given) and Path(given).suffix.lower() in (".yaml", ".yml"):
        return _personality_player(given, Path(given))
    if os.path.exists(given):
        return _network_player(given, Path(given), None, greedy)
    run, _, at = given.rpartition("@")
    folder = SHIPPED / run.lower() if run.lower() in shipped_names() else Path(run)
    if run and os.path.isdir(folder):
        return _network_player(given, folder, _steps_of(at, given), greedy)
    if CLASS_NAME.fullmatch(given):
        user = import_class(given, USER_BASES)
        file = getattr(sys.modules.get(user.kind.__module__), "__file__", None)
        return _user_player(user, _hash_of(Path(file)) if file and os.path.isfile(file) else "")
    raise InputError(f"player '{given}' is no known name and no file{suggest(given, script_names() + shipped_names())}")


def model_player(model: ModelClass) -> Contender:
    return Contender(model.name, StaffedBrain, sees=OWN_VIEW, commander=model)


def style_player(name: str, form: StyleForm, fingerprint: str = "") -> Contender:
    return Contender(name, partial(Marshal, doctrine_of(form)), None, fingerprint, sees=OWN_VIEW)


def _personality_player(name: str, path: Path) -> Contender:
    if is_style(read_yaml(path)):
        return style_player(name, load_style(path), _hash_of(path))
    return Contender(name, partial(AISkirmishPlayer, [load_personality(path)]), None, _hash_of(path))


def is_planner(name: str) -> bool:
    """With arguments. A module of the user's that is called planner has a class after its colon, and no `=`."""
    return re.match(r"planner:\s*\w*\s*=", name) is not None


def _rollouts_of(name: str) -> int:
    given = re.fullmatch(r"planner:\s*rollouts\s*=\s*([0-9]{1,9})", name)
    if given is None or int(given[1]) > MOST_ROLLOUTS:
        raise InputError(f"player '{name}': planner takes only rollouts=N, a whole number from 0 to {MOST_ROLLOUTS:,}")
    return int(given[1])


def _hash_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:16]


def _steps_of(at: str, name: str) -> Literal["last"] | int:
    if at.lower() == "last":
        return "last"
    digits = at.replace(",", "").replace("_", "")  # as `train` prints them, and as Python writes them
    if not digits.isdecimal():
        raise InputError(f"player '{name}': after the @ comes 'last' or a number of steps, not '{at}'")
    return int(digits)


def _network_player(name: str, path: Path, at: Literal["last"] | int | None, greedy: bool) -> Contender:
    from ..agents.runs.playing import load_policy  # only now, since it brings in torch

    policy, fingerprint, modules = load_policy(path, at, greedy)
    return Contender(name, script_for(policy.env_id), policy, fingerprint, modules)


def _user_player(user: UserClass, fingerprint: str) -> Contender:
    modules = (user.kind.__module__,)
    if issubclass(user.kind, Commander):
        return Contender(user.name, StaffedBrain, None, fingerprint, modules, OWN_VIEW, user)
    policy = BotPolicy(user)
    return Contender(user.name, script_for(policy.env_id), policy, fingerprint, modules)
