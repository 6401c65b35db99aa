"""An environment's arguments, checked and resolved."""

import os
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ...configs.games import GameSource, GameSpec, load_game
from ...play.layout import EMPIRE_ID, Layout, Observation, proper_id
from ...play.match import layout_for
from ...play.players import Contender, PlayerSource, classic, find_player
from ...sim.checksum import RULES_VERSION
from ...sim.errors import InputError
from ...sim.game import Brain

RewardFunction: TypeAlias = Callable[[Observation, Observation, dict[str, Any]], float]
Opponents: TypeAlias = PlayerSource | Sequence[PlayerSource] | None

METADATA: dict[str, Any] = {"render_modes": ["rgb_array", "ansi"], "render_fps": 8}


@dataclass(frozen=True)
class Settings:
    env_id: str
    spec: GameSpec
    opponents: tuple[Contender, ...]
    seat: int | None
    fog: bool
    shaped: bool
    gamma: float
    expert: Contender | None
    step_limit: int | None
    mask_in_observation: bool
    numeric_info: bool

    @property
    def layout(self) -> Layout:
        return layout_for(self.env_id, self.spec.scenario.map.grid)

    @property
    def agent(self) -> Contender:
        return Contender("agent", self.expert.brain if self.expert else Brain)

    def rewards(self, outcomes: Any, before: Any, after: Any) -> NDArray[np.float64]:
        """From the outcome's worth, if the game has just ended, and the potentials."""
        return np.asarray(outcomes + (self.gamma * after - before) if self.shaped else outcomes, np.float64)

    def with_opponent(self, opponent: Opponents) -> "Settings":
        return replace(self, opponents=_contenders(opponent, self.spec))

    def with_difficulty(self, difficulty: int) -> "Settings":
        if not isinstance(difficulty, int | np.integer) or not 0 <= difficulty <= 4:
            raise InputError(f"difficulty is a whole number from 0 to 4, not {difficulty!r}")
        scenario = replace(self.spec.scenario, difficulty=int(difficulty))
        return replace(self, spec=replace(self.spec, scenario=scenario))

    def __deepcopy__(self, memo: object) -> "Settings":
        return self


def resolve_settings(
    env_id: str,
    *,
    game: GameSource = "duel",
    opponent: Opponents = None,
    map: str | os.PathLike[str] | None = None,
    difficulty: int | None = None,
    max_turns: int | None = None,
    seat: int | None = None,
    fog: bool = True,
    reward: str | RewardFunction = "shaped",
    gamma: float = 1.0,
    expert: PlayerSource | None = "classic",
    max_episode_steps: int | None = None,
    mask_in_observation: bool = False,
    info: str | None = None,
) -> Settings:
    env_id = proper_id(env_id)
    spec = load_game(game, map, difficulty, max_turns)
    if not callable(reward) and reward not in ("outcome", "shaped"):
        raise InputError(f"reward is 'outcome', 'shaped' or a function, not {reward!r}")
    if not 0 < gamma <= 1:
        raise InputError(f"gamma is above 0 and at most 1, not {gamma!r}")
    if info not in (None, "numeric"):
        raise InputError(f"info is 'numeric' or None, not {info!r}")
    adviser = None if expert is None else find_player(expert)
    if adviser and adviser.brain().commands():
        raise InputError(
            f"'{adviser.name}' cannot be the expert in {env_id}: it gives a whole turn's orders at once and in its own "
            "order, so it has no answer to the single decisions that this environment asks. It can be the opponent"
        )
    if adviser and adviser.policy:
        raise InputError(f"the expert must be a script, and '{adviser.name}' is a policy")
    if env_id != EMPIRE_ID and (adviser is None or adviser.brain is not classic):
        raise InputError(f"in {env_id} the classic player carries the actions out, so the expert cannot be changed")
    seat = spec.fixed_seat if seat is None else spec.check_seat(seat)
    return Settings(
        env_id=env_id,
        spec=spec,
        opponents=_contenders(opponent, spec),
        seat=seat,
        fog=bool(fog),
        shaped=reward == "shaped",
        gamma=float(gamma),
        expert=adviser,
        step_limit=_step_limit(max_episode_steps),
        mask_in_observation=bool(mask_in_observation),
        numeric_info=info == "numeric",
    )


def _step_limit(steps: int | None) -> int | None:
    if steps is None or steps == -1:  # as gym.make spells "no limit"
        return None
    if not isinstance(steps, int | np.integer) or steps < 1:
        raise InputError(f"max_episode_steps is a whole number above 0, not {steps!r}")
    return int(steps)


def check_render_mode(render_mode: str | None) -> str | None:
    if render_mode is not None and render_mode not in METADATA["render_modes"]:
        raise InputError(f"render_mode is 'rgb_array', 'ansi' or None, not {render_mode!r}")
    return render_mode


def find_rival(source: PlayerSource) -> Contender:
    rival = find_player(source)
    training = rival.policy.training if rival.policy else None
    if training and training.rules_version != RULES_VERSION:
        warnings.warn(
            f"{rival.name} was trained under version {training.rules_version} of the rules, "
            f"and plays under version {RULES_VERSION}.",
            stacklevel=1,  # one place, so that it is said once
        )
    return rival


def _contenders(opponent: Opponents, spec: GameSpec) -> tuple[Contender, ...]:
    if opponent is None:
        return (find_rival(spec.opponent),)
    if isinstance(opponent, str) or not isinstance(opponent, Sequence):
        return (find_rival(opponent),)
    if not opponent:
        raise InputError("the list of opponents is empty")
    found = {source: find_rival(source) for source in set(opponent)}  # a name given twice is drawn twice as often
    return tuple(found[source] for source in opponent)
