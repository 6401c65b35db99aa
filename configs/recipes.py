"""Training recipes."""

import json
import os
import re
from pathlib import Path
from typing import Annotated, Any, Self

import pydantic
from pydantic import Field

from ..sim.errors import InputError
from .files import Form, Format, fill_form, packaged, packaged_names, packaged_or_path, read_yaml, tidy, tidy_keys
from .interfaces import INTERFACES, REWARDS, SHAPED
from .players import is_built_in
from .rules import one_of

Share = Annotated[float, Field(ge=0, le=1)]
Rate = Annotated[float, Field(gt=0, le=1)]
Anchor = Annotated[float, Field(ge=0, le=100)]
Difficulty = Annotated[int, Field(ge=0, le=4)]

EXTRAS = ("map", "entities")  # that `observe` may add
NETWORK_CLASS = re.compile(r"[^\W\d][\w.]*:[^\W\d][\w.]*")
TUTORS = "hegemon.agents.tutor:"
DEFAULTS_KEPT = ("reward", "ally")  # a release has changed their defaults, and a run goes on as it began


class NetworkForm(Form):
    width: int = Field(default=128, ge=8, le=1024)
    sees: Annotated[str, one_of(("everything", "turn"), "input")] = "everything"


class OwnNetworkForm(pydantic.BaseModel):
    """It is written as `{class: module:Class, ...}`. The other keys are the class's arguments, and are not tidied."""

    model_config = pydantic.ConfigDict(frozen=True)

    name: str
    arguments: dict[str, Any]

    @property
    def module(self) -> str:
        return self.name.partition(":")[0]

    @property
    def path(self) -> str:
        return self.name.partition(":")[2]

    @pydantic.model_serializer
    def _as_written(self) -> dict[str, Any]:
        return {"class": self.name, **self.arguments}


def _read_network(given: Any) -> Any:
    if isinstance(given, str) and ":" in given:
        raise ValueError(f"write it as {{class: {given}}}")
    keys = [key for key in given if tidy(str(key)) == "class"] if isinstance(given, dict) else []
    if not keys:
        return given if isinstance(given, OwnNetworkForm) else NetworkForm.model_validate(given)
    name, arguments = given[keys[0]], {key: value for key, value in given.items() if key != keys[0]}
    if not isinstance(name, str) or not NETWORK_CLASS.fullmatch(name.strip()):
        raise ValueError(f"its class is written module:Class, with any arguments as keys beside it, and not {name!r}")
    for key, value in arguments.items():
        if not _survives_storing({key: value}):
            raise ValueError(f"'{key}' must be text, a finite number, true, false, null, or a list or dict of those")
    return OwnNetworkForm(name=name.strip(), arguments=arguments)


def _survives_storing(value: Any) -> bool:
    try:
        return bool(json.loads(json.dumps(value, allow_nan=False)) == value)
    except (TypeError, ValueError):
        return False


def _read_extras(given: Any) -> list[str]:
    listed = [tidy(str(name)) for name in (given if isinstance(given, list | tuple) else [given])]
    if set(listed) - set(EXTRAS):
        raise ValueError(f"it is a list of map and entities, not {given!r}")
    return [name for name in EXTRAS if name in listed]


Extras = Annotated[list[str], pydantic.BeforeValidator(_read_extras)]
AnyNetworkForm = Annotated[NetworkForm | OwnNetworkForm, pydantic.BeforeValidator(_read_network)]


class ImitationForm(Form):
    share: Share = 0.0  # of the steps, before PPO takes over
    cloning: Share = 0.25  # of those, in which the expert plays; in the rest the network does (DAgger)
    expert: str = "classic"  # if it is not given, the environment's own
    learning_rate: Rate = 2e-3
    anchor: Anchor | list[Anchor] = 0.0  # the weight that imitation keeps beside PPO; a list has one for each game


class PPOForm(Form):
    num_envs: int = Field(default=64, ge=1, le=4096)
    n_steps: int = Field(default=128, ge=2, le=8192)
    batch_size: int = Field(default=1024, ge=2)
    n_epochs: int = Field(default=2, ge=1, le=32)
    learning_rate: Rate = 1e-3  # falls in a line to 0
    gamma: Rate = 0.999
    gae_lambda: Share = 0.95
    clip_range: Rate = 0.2
    ent_coef: Share = 0.005  # falls likewise
    barrier: Share = 0.0  # keeps every legal action in play; falls likewise
    vf_coef: float = Field(default=0.5, ge=0, le=10)
    optimizer: Annotated[str, one_of(("adam", "muon"), "optimizer")] = "adam"

    @pydantic.model_validator(mode="after")
    def _check(self) -> Self:
        rollout = self.num_envs * self.n_steps
        if rollout % self.batch_size:  # a last minibatch of one sample would turn the weights to NaN
            raise ValueError(f"batch_size must divide num_envs x n_steps, which is {rollout}")
        if rollout > 1 << 18:
            raise ValueError(f"num_envs x n_steps is over the limit of {1 << 18}")
        return self


class Recipe(Form):
    format: Format = 1
    description: str = ""
    env: Annotated[str, one_of(tuple(INTERFACES), "environment")]
    game: str | dict[str, Any] | list[str | dict[str, Any]] = "duel"
    shares: list[Annotated[float, Field(gt=0, le=1e6)]] = []  # of the steps, for each game of a list
    cut_after: list[Annotated[int, Field(ge=2)] | None] = []  # steps, for each of the shares; none: play to the end
    map: str | None = None
    max_turns: int | None = None
    difficulty: Difficulty | None = None
    fog: bool = True
    observe: Extras = []
    reward: Annotated[str, one_of(REWARDS, "reward")] = SHAPED  # if it is not given, the environment's own
    growth_bonus: float = Field(default=0.0, ge=0, le=1000)  # paid for each rise of the potential, and not taken back
    opponents: list[str] = Field(default=[], max_length=64)  # none: the game's own
    ally: str = "self"  # who plays the other seats of the learner's side
    curriculum: list[Difficulty] = Field(default=[], max_length=64)  # over equal parts of the run
    self_play: Share = 0.0  # of the games, against earlier checkpoints
    start_from: str | None = None
    steps: int = Field(ge=1)
    seed: int = Field(default=0, ge=0, lt=1 << 32)
    workers: int | None = Field(default=None, ge=1, le=256)  # none: by the machine's cores
    network: AnyNetworkForm = NetworkForm()
    imitation: ImitationForm = ImitationForm()
    ppo: PPOForm = PPOForm()
    checkpoints: int = Field(default=10, ge=1, le=1000)  # each is scored on the validation maps
    validation_maps: int = Field(default=100, ge=1, le=10_000)

    @property
    def anchors(self) -> list[float]:
        """One for each of the `shares`, or without them just one."""
        anchor = self.imitation.anchor
        return anchor if isinstance(anchor, list) else [anchor] * max(1, len(self.shares))

    @property
    def has_own_network(self) -> bool:
        return isinstance(self.network, OwnNetworkForm)

    @pydantic.model_validator(mode="after")
    def _take_the_environments_defaults(self) -> Self:
        interface = INTERFACES[self.env]
        if "reward" not in self.model_fields_set:
            vars(self)["reward"] = interface.reward  # by `vars`, since a form is frozen
        if "expert" not in self.imitation.model_fields_set:
            vars(self)["imitation"] = self.imitation.model_copy(update={"expert": interface.expert})
        return self

    @pydantic.model_validator(mode="after")
    def _check_shares(self) -> Self:
        games = len(self.game) if isinstance(self.game, list) else 1
        if self.shares and len(self.shares) != games:
            raise ValueError(f"shares needs a number for each game: it has {len(self.shares)}, for {games}")
        for key, listed in {"cut_after": self.cut_after or None, "anchor": self.imitation.anchor}.items():
            if isinstance(listed, list) and not 0 < len(self.shares) == len(listed):
                raise ValueError(f"a list for {key} needs shares, and as many entries as they have")
        if len(self.shares) > self.ppo.num_envs:
            raise ValueError(f"with shares, num_envs must be at least the number of games, which is {games}")
        return self

    @pydantic.model_validator(mode="after")
    def _needs_to_see_the_choices(self) -> Self:
        is_blind = isinstance(self.network, NetworkForm) and self.network.sees == "turn"
        if is_blind and INTERFACES[self.env].network == "command":
            raise ValueError("in Command a network must see the choices to tell them apart, so `sees` cannot be turn")
        return self


def load_recipe(name: str | os.PathLike[str], begun: dict[str, Any] | None = None, /, **changes: Any) -> Recipe:
    """`changes` that are not None replace the file's values. Paths in a file start from its folder.

    A shipped recipe may have been tuned since a run was `begun` with it. It then stands for the one of that time.
    """
    path = packaged_or_path(name, "recipes", "recipe")
    kept = {key: begun[key] for key in DEFAULTS_KEPT if begun and key in begun}
    recipe = fill_form(Recipe, kept | tidy_keys(read_yaml(path)), path)
    if path.parent == packaged("recipes"):
        if begun and begun.get("description") == recipe.description:
            recipe = fill_form(Recipe, begun | {"workers": recipe.workers}, "the run's recipe")
            _check_runs_no_code(recipe, name)
        elif changes.get("map") and not changes.get("game") and isinstance(recipe.game, list):
            changes["game"] = recipe.game[0]  # the others may have more players than the map has room for

    fields = recipe.model_dump()
    fields["map"] = _located(recipe.map, path.parent)
    for key in ("start_from", "opponents", "ally"):
        fields[key] = _located_player(fields[key], path.parent)
    fields["game"] = _located_game(recipe.game, path.parent)
    if isinstance(changes.get("game"), str | dict) and len(recipe.shares) > 1:
        fields["shares"] = fields["cut_after"] = []  # they were those of other games
        fields["imitation"]["anchor"] = min(recipe.anchors)
    fields["imitation"]["expert"] = _located_player(recipe.imitation.expert, path.parent)
    return fill_form(Recipe, fields | {key: value for key, value in changes.items() if value is not None}, "option")


def _check_runs_no_code(stored: Recipe, shipped: object) -> None:
    """The user has named only a shipped recipe, and none of those has a class or a model from elsewhere."""
    games = stored.game if isinstance(stored.game, list) else [stored.game]
    rivals = [tidy_keys(game).get("opponent", "classic") for game in games if isinstance(game, dict)]
    players = map(str, (*stored.opponents, *rivals, stored.ally, stored.imitation.expert))
    foreign = [name for name in players if not (is_built_in(name) or name == "self" or name.startswith(TUTORS))]
    foreign += [stored.network.name] if isinstance(stored.network, OwnNetworkForm) else []
    if foreign:
        raise InputError(f"the run was begun with {foreign[0]}, which {shipped} does not have: name its own recipe")


def _located(name: Any, folder: Path) -> Any:
    """From the folder, if that has such a file, or such a run before an `@`."""
    if not isinstance(name, str):
        return name
    run = name.rpartition("@")[0]
    return str(folder / name) if os.path.exists(folder / name) or (run and os.path.isdir(folder / run)) else name


def _located_player(name: Any, folder: Path) -> Any:
    """As on the command line, `marshal` is the built-in player, and `./marshal` a folder of that name."""
    if isinstance(name, list):
        return [_located_player(each, folder) for each in name]
    if not isinstance(name, str) or is_built_in(name):
        return name
    located = _located(name, folder)
    return name if is_built_in(located) else located  # in the working folder, a `Path` drops the `./`


def _located_game(game: Any, folder: Path) -> Any:
    """A game that is written out in the recipe may name a map's file and a rival."""
    if isinstance(game, list):
        return [_located_game(each, folder) for each in game]
    if isinstance(game, str):
        return game if tidy(game) in packaged_names("presets") else _located(game, folder)
    located = dict(game)
    for key, value in game.items():
        if tidy(str(key)) == "opponent":
            located[key] = _located_player(value, folder)
        elif tidy(str(key)) == "file":
            located[key] = _located(value, folder)
        elif tidy(str(key)) == "map" and isinstance(value, dict):
            located[key] = _located_game(value, folder)
    return located
