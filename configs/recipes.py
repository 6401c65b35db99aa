"""What a training recipe may say."""

import json
import re
from typing import Annotated, Any, Self, TypeAlias

import pydantic
from pydantic import Field

from .files import (
    Form,
    Format,
    fill_form,
    suggest,
    tidy,
    tidy_keys,
)
from .interfaces import INTERFACES, REWARDS, SHAPED
from .players import is_built_in
from .rules import one_of
from .styles import StyleForm

Share = Annotated[float, Field(ge=0, le=1)]
Rate = Annotated[float, Field(gt=0, le=1)]
Anchor = Annotated[float, Field(ge=0, le=100)]
Difficulty = Annotated[int, Field(ge=0, le=4)]

EXTRAS = ("map", "entities")  # that `observe` may add
NETWORK_CLASS = re.compile(r"[^\W\d][\w.]*:[^\W\d][\w.]*")
MOST_OPPONENTS = 64
STAGE_KEYS = (
    *("name", "steps", "start_from", "game", "shares", "cut_after", "opponents", "curriculum", "self_play", "league"),
    *("reward", "growth_bonus", "lead_bonus", "points_bonus", "step_cost", "imitation", "ppo", "checkpoints"),
)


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


def _read_expert(given: Any) -> Any:
    """A player's name, or a style of `marshal` that is written out."""
    if isinstance(given, list):
        return [_read_expert(each) for each in given]
    return StyleForm.model_validate(given) if isinstance(given, dict) else given


Expert: TypeAlias = str | StyleForm
Experts = Annotated[Expert | list[Expert], pydantic.BeforeValidator(_read_expert)]


class ImitationForm(Form):
    share: Share = 0.0  # of the steps, before PPO takes over
    cloning: Share = 0.25  # of those, in which the expert plays; in the rest the network does (DAgger)
    expert: Experts = "classic"  # if it is not given, the environment's own. A list has one for each game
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
    focus: Rate = 1.0  # the share of a rollout that an epoch learns from, drawn by how much each step has to teach
    optimizer: Annotated[str, one_of(("adam", "muon"), "optimizer")] = "adam"

    @pydantic.model_validator(mode="after")
    def _check(self) -> Self:
        rollout = self.num_envs * self.n_steps
        if rollout % self.batch_size:  # a last minibatch of one sample would turn the weights to NaN
            raise ValueError(f"batch_size must divide num_envs x n_steps, which is {rollout}")
        if rollout > 1 << 18:
            raise ValueError(f"num_envs x n_steps is over the limit of {1 << 18}")
        return self


def _read_stage(given: Any) -> dict[str, Any]:
    if not isinstance(given, dict):
        raise ValueError("a stage is a set of keys, such as {steps: 1000, opponents: [marshal]}")
    stage = tidy_keys(given)
    for key in stage.keys() - STAGE_KEYS:
        raise ValueError(f"a stage cannot have '{key}'{suggest(key, STAGE_KEYS)}")
    if "steps" not in stage:
        raise ValueError("a stage needs its steps")
    for key in stage.keys() & {"imitation", "ppo"}:
        if not isinstance(stage[key], dict):
            raise ValueError(f"{key} is a set of keys, not {stage[key]!r}")
        stage[key] = tidy_keys(stage[key])
    heading = {key: stage[key] for key in stage.keys() & StageHeading.model_fields}
    return stage | StageHeading.model_validate(heading).model_dump()


class StageHeading(Form):
    name: str | None = None
    steps: int = Field(ge=1)
    start_from: str | None = None  # the name of an earlier stage; none: the one before


def _read_opponents(given: Any) -> Any:
    is_nested = isinstance(given, list) and any(isinstance(each, list) for each in given)
    names = Annotated[list[str], Field(max_length=MOST_OPPONENTS)]
    return pydantic.TypeAdapter(list[names] if is_nested else names).validate_python(given)


Opponents = Annotated[list[str] | list[list[str]], pydantic.BeforeValidator(_read_opponents)]
Stage = Annotated[dict[str, Any], pydantic.BeforeValidator(_read_stage)]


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
    lead_bonus: float = Field(default=0.0, ge=0, le=1000)  # likewise of the lead over the rivals, in the true state
    points_bonus: float = Field(default=0.0, ge=0, le=1000)  # likewise of its own side's points, half-made ones too
    step_cost: Share = 0.0  # the discount is by the turn, so without it a step that does nothing is free
    critic: Annotated[str, one_of(("own", "state"), "critic")] = "own"
    opponents: Opponents = []  # none: the game's own. It may be a list for each of the shares
    ally: str = "self"  # who plays the other seats of the learner's side
    curriculum: list[Difficulty] = Field(default=[], max_length=64)  # over equal parts of the run
    self_play: Share = 0.0  # of the games, against earlier checkpoints
    league: bool = False  # a rival is drawn more often the more it wins
    start_from: str | None = None
    stages: list[Stage] = Field(default=[], max_length=64)
    steps: int = Field(default=0, ge=1)  # with stages, their sum, or else a total that they share in proportion
    seed: int = Field(default=0, ge=0, lt=1 << 32)
    workers: int | None = Field(default=None, ge=1, le=256)  # none: by the machine's cores
    network: AnyNetworkForm = NetworkForm()
    imitation: ImitationForm = ImitationForm()
    ppo: PPOForm = PPOForm()
    checkpoints: int = Field(default=10, ge=1, le=1000)  # each is scored on the validation maps
    validation_maps: int = Field(default=100, ge=1, le=10_000)

    @property
    def games(self) -> list[str | dict[str, Any]]:
        return self.game if isinstance(self.game, list) else [self.game]

    @property
    def anchors(self) -> list[float]:
        """One for each of the `shares`, or without them just one."""
        anchor = self.imitation.anchor
        return anchor if isinstance(anchor, list) else [anchor] * max(1, len(self.shares))

    @property
    def experts(self) -> list[Expert]:
        """Likewise."""
        expert = self.imitation.expert
        return expert if isinstance(expert, list) else [expert] * max(1, len(self.shares))

    @property
    def has_own_network(self) -> bool:
        return isinstance(self.network, OwnNetworkForm)

    @property
    def opponents_by_game(self) -> list[list[str]]:
        """Empty, unless each game has a list of its own."""
        return [listed for listed in self.opponents if isinstance(listed, list)]

    @property
    def all_opponents(self) -> list[str]:
        return [name for each in self.opponents for name in ([each] if isinstance(each, str) else each)]

    @property
    def players_named(self) -> list[str]:
        """As opponents or experts. Any of them may be an earlier stage."""
        return [*self.all_opponents, *(expert for expert in self.experts if isinstance(expert, str))]

    def opponents_in(self, game: int) -> list[str]:
        return self.opponents_by_game[game] if self.opponents_by_game else self.all_opponents

    @property
    def stage_names(self) -> list[str | None]:
        return [stage["name"] for stage in self.stages]

    def stage(self, number: int) -> "Recipe":
        """What is trained in a stage, counted from 0. Its `steps` are those of the run when the stage ends."""
        if not self.stages:
            return self
        own = {key: value for key, value in self.stages[number].items() if key not in StageHeading.model_fields}
        fields = self.model_dump(exclude={"stages"})
        if "game" in own:
            drop_the_shares(fields, self)
        parts = {key: fields[key] | own.get(key, {}) for key in ("imitation", "ppo")}
        lengths = [stage["steps"] for stage in self.stages]
        end = max(1, self.steps * sum(lengths[: number + 1]) // sum(lengths))
        return fill_form(Recipe, fields | own | parts | {"steps": end}, f"stage {number + 1}")

    @pydantic.model_validator(mode="after")
    def _count_the_steps(self) -> Self:
        vars(self)["steps"] = self.steps or sum(stage["steps"] for stage in self.stages)
        if not self.steps:
            raise ValueError("steps: it is required")
        return self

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
        games = len(self.games)
        if self.shares and len(self.shares) != games:
            raise ValueError(f"shares needs a number for each game: it has {len(self.shares)}, for {games}")
        lists = {
            "cut_after": self.cut_after or None,
            "anchor": self.imitation.anchor,
            "expert": self.imitation.expert,
            "each game's opponents": self.opponents_by_game or None,
        }
        for key, listed in lists.items():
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

    @pydantic.model_validator(mode="after")
    def _check_stages(self) -> Self:
        for number, stage in enumerate(self.stages):
            name, earlier = stage["name"], self.stage_names[:number]
            if name is not None and (name in earlier or is_built_in(name)):
                raise ValueError(f"stage {number + 1}: the name {name} is taken, by a player or an earlier stage")
            if stage["start_from"] not in (None, *earlier):
                raise ValueError(f"stage {number + 1}: start_from names no earlier stage: {stage['start_from']}")
            for player in set(self.stage(number).players_named) & set(self.stage_names[number:]):
                raise ValueError(f"stage {number + 1}: it names {player}, which is a stage that is still to be trained")
        return self


def drop_the_shares(fields: dict[str, Any], recipe: Recipe) -> None:
    """They were those of other games."""
    fields["shares"] = fields["cut_after"] = []
    fields["imitation"]["anchor"] = min(recipe.anchors)
    if isinstance(recipe.imitation.expert, list):
        fields["imitation"]["expert"] = INTERFACES[recipe.env].expert
    fields["opponents"] = [] if recipe.opponents_by_game else fields["opponents"]
