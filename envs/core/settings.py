"""An environment's arguments, checked and resolved."""

import os
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

import numpy as np

from ...baselines.classic.player import ClassicPlayer
from ...configs.games import GameSource, GameSpec, largest_grid, load_games
from ...configs.interfaces import OUTCOME, REWARDS, SHAPED, interface_of
from ...observations.layout import Layout, Observation, checked_dtype, checked_extras, layout_for
from ...play.match import SELF, find_ally
from ...play.players import Contender, PlayerSource, classic, find_player
from ...play.seat.arguments import is_whole
from ...sim.checksum import RULES_VERSION
from ...sim.errors import InputError
from ...sim.game import Brain
from ...staff.brain import StaffedBrain
from .advice import Adviser

RewardFunction: TypeAlias = Callable[[Observation, Observation, dict[str, Any]], float]
Opponents: TypeAlias = PlayerSource | Sequence[PlayerSource] | None

METADATA: dict[str, Any] = {"render_modes": ["rgb_array", "ansi"], "render_fps": 8}
MOST_MAPS = (1 << 61) + 1
HELPERS: dict[str | None, Callable[[], Brain]] = {"classic": classic, "staff": StaffedBrain, None: Brain}
USUAL = "usual"  # as a default that depends on the environment
THE_AGENT = Contender(SELF, Brain)  # among the opponents


@dataclass(frozen=True)
class Settings:
    layout: Layout
    specs: tuple[GameSpec, ...]
    opponents: tuple[Contender, ...]
    has_own_rivals: bool  # none was named, so `opponents` has each game's own
    is_self_play: bool  # it was made with `THE_AGENT` among them, and so says what every seat is paid
    ally: Contender | None  # none: the agent answers for its whole side
    overrides: frozenset[str]  # those of map, difficulty and max_turns that were given
    difficulty: int | None  # that has been set since the games were loaded
    maps: int | None
    seat: int | None
    fog: bool
    reward: str  # "outcome" under a function
    gamma: float
    expert: Contender | None
    step_limit: int | None
    mask_in_observation: bool
    numeric_info: bool

    @property
    def agent(self) -> Contender:
        return Contender("agent", self.expert.brain if self.expert else HELPERS[self.layout.interface.helper])

    @property
    def most_seats(self) -> int:
        return max(spec.seats for spec in self.specs)

    def rivals_in(self, game: int) -> tuple[Contender, ...]:
        return self.opponents[game : game + 1] if self.has_own_rivals else self.opponents

    def adviser(self, slots: int) -> Adviser | None:
        return Adviser(self.expert.policy, self.layout, slots) if self.expert and self.expert.policy else None

    def with_opponent(self, opponent: Opponents) -> "Settings":
        opponents = _contenders(opponent, self.specs)
        if THE_AGENT in opponents and not self.is_self_play:
            raise InputError("'self' can be an opponent only in a Gymnasium environment that was made with it")
        return replace(self, opponents=opponents, has_own_rivals=opponent is None)

    def with_difficulty(self, difficulty: int) -> "Settings":
        if not isinstance(difficulty, int | np.integer) or not 0 <= difficulty <= 4:
            raise InputError(f"difficulty is a whole number from 0 to 4, not {difficulty!r}")
        return replace(self, difficulty=int(difficulty))

    def __deepcopy__(self, memo: object) -> "Settings":
        return self


def resolve_settings(
    env_id: str,
    *,
    game: GameSource | Sequence[GameSource] = "duel",
    opponent: Opponents = None,
    ally: PlayerSource = SELF,
    map: str | os.PathLike[str] | None = None,
    maps: int | None = None,
    difficulty: int | None = None,
    max_turns: int | None = None,
    seat: int | None = None,
    fog: bool = True,
    observe: Sequence[str] | None = None,
    dtype: Any = "float32",
    reward: str | RewardFunction = USUAL,
    gamma: float = 1.0,
    expert: PlayerSource | None = USUAL,
    max_episode_steps: int | None = None,
    mask_in_observation: bool = False,
    info: str | None = None,
) -> Settings:
    interface = interface_of(env_id)
    specs = load_games(game, map, difficulty, max_turns)
    layout = layout_for(interface.id, largest_grid(specs), checked_extras(observe), checked_dtype(dtype))
    if reward is USUAL:
        reward = interface.reward
    if not callable(reward) and reward not in REWARDS:
        raise InputError(f"reward is 'outcome', 'shaped', 'growth' or a function, not {reward!r}")
    if not 0 < gamma <= 1:
        raise InputError(f"gamma is above 0 and at most 1, not {gamma!r}")
    if gamma != 1 and reward != SHAPED:  # no error, since the default reward of some ids was once "shaped"
        warnings.warn("gamma is the discount inside reward='shaped', and does nothing under another", stacklevel=1)
    for name, switch in {"fog": fog, "mask_in_observation": mask_in_observation}.items():
        if switch not in (True, False):
            raise InputError(f"{name} is True or False, not {switch!r}")
    if seat is not None and not is_whole(seat):
        raise InputError(f"seat is a whole number, not {seat!r}")
    if info not in (None, "numeric"):
        raise InputError(f"info is 'numeric' or None, not {info!r}")
    if maps is not None and (
        isinstance(maps, bool) or not isinstance(maps, int | np.integer) or not 0 < maps < MOST_MAPS
    ):
        raise InputError(f"maps is a whole number from 1 to 2^61, not {maps!r}")
    for spec in specs if seat is not None else ():
        spec.check_seat(seat or 0)
    overrides = {"map": map, "difficulty": difficulty, "max_turns": max_turns}
    allied, opponents = find_ally(ally), _contenders(opponent, specs)
    if THE_AGENT in opponents and callable(reward):
        raise InputError("opponent='self' takes a reward by its name. For a function, use hegemon.make_parallel_env")
    return Settings(
        layout=layout,
        specs=specs,
        opponents=opponents,
        has_own_rivals=opponent is None,
        is_self_play=THE_AGENT in opponents,
        ally=allied and find_rival(allied),
        overrides=frozenset(name for name, value in overrides.items() if value is not None),
        difficulty=None,
        maps=None if maps is None else int(maps),
        seat=seat,
        fog=bool(fog),
        reward=reward if isinstance(reward, str) else OUTCOME,
        gamma=float(gamma),
        expert=None if expert is None else checked_expert(interface.expert if expert is USUAL else expert, layout, fog),
        step_limit=_step_limit(max_episode_steps),
        mask_in_observation=bool(mask_in_observation),
        numeric_info=info == "numeric",
    )


def checked_expert(source: PlayerSource, layout: Layout, fog: bool) -> Contender:
    expert = find_player(source)
    if obstacle := _obstacle(expert, layout, bool(fog)):
        raise InputError(f"'{expert.name}' cannot be the expert in {layout.env_id}: {obstacle}. It can be the opponent")
    return expert


def _obstacle(expert: Contender, layout: Layout, fog: bool) -> str | None:
    env_id, helper, brain = layout.env_id, layout.interface.helper, expert.brain()
    if policy := expert.policy:
        if (policy.env_id, policy.fog) != (env_id, fog):
            return f"it plays {policy.env_id} with fog={policy.fog}"
        lacking = [name for name in policy.observe if name not in layout.observe]
        return f"it needs observe={lacking}" if lacking else None
    if expert.commander or (brain.commands() and helper != "staff"):
        return (
            "it gives a whole turn's orders at once and in its own order, so it has no answer to the single decisions "
            "that this environment asks"
        )
    if helper == "staff":
        return None if brain.commands() else "it presses keys, and does not pick from the choices as marshal does"
    if helper == "classic" and not isinstance(brain, ClassicPlayer):
        return "here the classic player carries the actions out, so the expert is classic or a policy"
    return None


def _step_limit(steps: int | None) -> int | None:
    if steps is None or steps == -1:  # as gym.make spells "no limit"
        return None
    if not isinstance(steps, int | np.integer) or steps < 1:
        raise InputError(f"max_episode_steps is a whole number above 0, not {steps!r}")
    return int(steps)


def check_render_mode(render_mode: str | None, modes: Sequence[str]) -> str | None:
    if render_mode is not None and render_mode not in modes:
        raise InputError(f"render_mode is {', '.join(map(repr, modes))} or None, not {render_mode!r}")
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


def _opponent(source: PlayerSource) -> Contender:
    rival = find_ally(source)
    return THE_AGENT if rival is None else find_rival(rival)


def _contenders(opponent: Opponents, specs: Sequence[GameSpec]) -> tuple[Contender, ...]:
    if opponent is None:
        return tuple(find_rival(spec.opponent) for spec in specs)
    if isinstance(opponent, str) or not isinstance(opponent, Sequence):
        return (_opponent(opponent),)
    if not opponent:
        raise InputError("the list of opponents is empty")
    found = {source: _opponent(source) for source in set(opponent)}  # a name given twice is drawn twice as often
    return tuple(found[source] for source in opponent)
