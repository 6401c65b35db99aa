"""What a recipe trains on, against whom, and how that is divided among the actors."""

import itertools
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from types import MappingProxyType
from typing import TypeAlias

import loky

from ...agents.networks.layers import Network
from ...configs.games import GameSpec
from ...configs.interfaces import OUTCOME, SHAPED
from ...configs.recipes import Expert, Recipe
from ...envs.core.settings import Settings, checked_expert, resolve_settings
from ...observations.layout import layout_for
from ...play.players import Contender, find_player, style_player
from ...sim.errors import InputError
from ...sim.map.grid import Grid
from .actor import Actor
from .games import slots_by_share
from .rollouts import ObservationBuffer

# Unless a recipe asks for more. An actor with fewer games spends its time calling the network.
MOST_ACTORS = 8
GAMES_TO_AN_ACTOR = 16

Players: TypeAlias = Mapping[str, Contender]
NOBODY: Players = MappingProxyType({})


def usual_workers(recipe: Recipe, cores: int) -> int:
    return max(1, min(cores, MOST_ACTORS, recipe.ppo.num_envs // GAMES_TO_AN_ACTOR))


def rivals_in(recipe: Recipe, specs: Sequence[GameSpec], stages: Players = NOBODY) -> list[tuple[Contender, ...]]:
    """For each game."""
    names = [recipe.opponents_in(game) or [spec.opponent] for game, spec in enumerate(specs)]
    found = {name: stages.get(name) or find_player(name) for name in dict.fromkeys(itertools.chain(*names))}
    return [tuple(found[name] for name in listed) for listed in names]


class Mixture:
    """With `shares`, each game is a kind with slots of its own. Without, there is one kind, which draws its game."""

    def __init__(
        self, recipe: Recipe, specs: tuple[GameSpec, ...], stages: Players = NOBODY, room: Grid | None = None
    ) -> None:
        """`stages` are the players that earlier ones have left. Observations have `room` for the maps of all."""
        self.recipe = recipe
        if not recipe.opponents and not recipe.shares and len({spec.opponent for spec in specs}) > 1:
            raise InputError("the recipe's games have different rivals of their own, so it needs opponents or shares")
        whole = resolve_settings(
            recipe.env,
            reward=OUTCOME if recipe.reward == SHAPED else recipe.reward,  # `TrainingGames` adds the shaping
            expert=None,
            opponent="idle",
            **recipe.model_dump(include={"game", "ally", "map", "difficulty", "max_turns", "fog", "observe"}),
        )
        self.layout = layout_for(recipe.env, room, whole.layout.observe) if room else whole.layout
        self.ally = whole.ally
        self.rivals = rivals_in(recipe, specs, stages)
        games = [(spec,) for spec in specs] if recipe.shares else [specs]
        limits = recipe.cut_after or [None] * len(games)
        experts = [_expert_of(recipe, expert, whole, stages) for expert in recipe.experts]
        self.kinds = [
            replace(
                whole,
                layout=self.layout,
                specs=each,
                opponents=self.rivals[kind],
                expert=experts[kind],
                step_limit=limits[kind],
            )
            for kind, each in enumerate(games)
        ]

    def name_of(self, kind: int) -> str:
        rivals = ", ".join(dict.fromkeys(rival.name for rival in self.rivals[kind]))
        return f"game {kind + 1} against {rivals}"

    def actors(self, network: Network, buffer: ObservationBuffer) -> list[Callable[[], Actor]]:
        """Still to be made, each in its own process."""
        recipe, games = self.recipe, self.recipe.ppo.num_envs
        count = min(recipe.workers or usual_workers(recipe, loky.cpu_count()), games)
        slots = slots_by_share(recipe.shares or [1], games)
        shares = [slots[actor::count] for actor in range(count)]
        return [
            partial(Actor, recipe, self.kinds, share, sum(map(len, shares[:actor])), network, buffer)
            for actor, share in enumerate(shares)
        ]


def _expert_of(recipe: Recipe, named: Expert, whole: Settings, stages: Players) -> Contender | None:
    is_asked = recipe.imitation.share or any(recipe.anchors)
    if isinstance(named, str) and named in stages:
        return stages[named] if is_asked else None
    expert = find_player(named) if isinstance(named, str) else style_player(f"a style of {named.base}", named)
    if expert.policy and (expert.policy.env_id, expert.policy.fog) != (recipe.env, recipe.fog):
        raise InputError(f"the expert {expert.name} does not play {recipe.env} with fog={recipe.fog}")
    if expert.policy and (set(expert.policy.observe) - set(recipe.observe) or expert.policy.dtype != "float32"):
        raise InputError(
            f"the expert {expert.name} needs other observations than the recipe trains on: "
            f"{expert.policy.dtype}, with observe: [{', '.join(expert.policy.observe)}]"
        )
    return checked_expert(expert, whole.layout, recipe.fog) if is_asked else None
