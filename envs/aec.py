"""The PettingZoo form: any number of seats are agents, and the rest are other players."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from ..play.layout import Observation
from ..play.match import FIRST_TRAINING_SEED, SEEDS, Match, observe, play_on
from ..play.players import PlayerSource, find_player
from ..play.rendering import render
from ..sim.errors import InputError
from ..sim.game import EVEN_DIFFICULTY
from ..sim.mechanics.endings import side_of
from ..sim.numbers import NONE
from .core.batch import OUTCOME_REWARDS, ending_info
from .core.episodes import info_rows, row_of
from .core.settings import METADATA, check_render_mode, resolve_settings
from .encoders.potential import SCALE
from .encoders.seating import POTENTIAL, Seating, act_all

AGENT = "agent"


class FlatlyMasked(spaces.MultiDiscrete):
    """PettingZoo's tools sample with `info["action_mask"]` as it is, and MultiDiscrete wants it cut into parts."""

    def sample(self, mask: Any = None, probability: Any = None) -> NDArray[Any]:
        if isinstance(mask, np.ndarray):
            mask = tuple(np.split(mask, np.cumsum(self.nvec[:-1])))
        return super().sample(mask, probability)


class HegemonAECEnv(AECEnv):  # type: ignore[misc]
    """An agent's reward for a step is paid when it is next asked, or is done, just as in the single-agent form."""

    metadata = METADATA | {"name": "hegemon_v0"}

    def __init__(
        self,
        env_id: str,
        players: Sequence[PlayerSource | None] | None,
        render_mode: str | None,
        arguments: dict[str, Any],
    ) -> None:
        super().__init__()
        for name in arguments.keys() & {"opponent", "seat"}:
            raise InputError(f"the PettingZoo form takes no '{name}': give players=['agent', 'classic', ...]")
        self._settings = settings = resolve_settings(env_id, **arguments)
        self._custom_reward = arguments["reward"] if callable(arguments.get("reward")) else None
        players = [AGENT] * settings.spec.seats if players is None else players
        if isinstance(players, str) or len(players) != settings.spec.seats:
            raise InputError(f"players needs an entry for each of the game's {settings.spec.seats} seats")
        self._seats = {f"player_{seat}": seat for seat, player in enumerate(players) if player in (AGENT, None)}
        if not self._seats:
            raise InputError("at least one of the players must be 'agent'")
        if len(self._seats) > 1 and settings.spec.scenario.difficulty != EVEN_DIFFICULTY:
            raise InputError(f"a game with several agents is played at difficulty {EVEN_DIFFICULTY}")
        self._contenders = [
            settings.agent if player in (AGENT, None) else find_player(player or "") for player in players
        ]

        layout = settings.layout
        self.possible_agents = list(self._seats)
        self.render_mode = check_render_mode(render_mode)
        self.observation_spaces = {agent: layout.observation_space() for agent in self._seats}
        self.action_spaces = {
            agent: FlatlyMasked(layout.choices) if len(layout.choices) > 1 else layout.action_space()
            for agent in self._seats
        }
        self.observation_names = dict(layout.observation_names)
        self.action_names = dict(layout.action_names)
        self._stream = np.random.default_rng()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._stream = np.random.default_rng(seed)
        game_seed = (options or {}).get("game_seed")
        if game_seed is None:
            game_seed = int(self._stream.integers(FIRST_TRAINING_SEED, SEEDS))
        settings = self._settings
        studied = next(iter(self._seats.values())) if len(self._seats) == 1 else None
        self._match = Match(settings.spec, game_seed, self._contenders, studied)
        self._seatings = {
            agent: Seating(self._match.game, seat, settings.layout.encoder, settings.fog)
            for agent, seat in self._seats.items()
        }
        self.agents = list(self._seats)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {}
        self._views: dict[str, NDArray[np.uint8]] = {}
        self._potentials: dict[str, float] = {}
        self._has_acted: set[str] = set()
        self._skip_agent_selection = None
        for agent in self.agents:
            self._look(agent)
        self._play_on()

    def step(self, action: Any) -> None:
        agent = self.agent_selection
        if self.terminations[agent]:
            self._was_dead_step(action)
            return
        actions = self._settings.layout.checked_actions(action, 1)
        self._cumulative_rewards[agent] = 0.0
        self._has_acted.add(agent)
        act_all([self._seatings[agent]], actions.ravel().tolist(), NONE)
        self._play_on()

    def _play_on(self) -> None:
        play_on([self._match])
        game = self._match.game
        self._clear_rewards()
        for agent in self.agents:
            seating = self._seatings[agent]
            side = side_of(game, seating.seat)
            done = game.is_over() or not any(player.alive and side >> player.seat & 1 for player in game.players)
            if done or seating.is_asked():
                self._settle_with(agent, done)
        self._accumulate_rewards()
        self.agent_selection = self.agents[0] if game.is_over() else f"player_{game.seat}"
        self._deads_step_first()

    def _settle_with(self, agent: str, done: bool) -> None:
        view, potential = self._views[agent], self._potentials[agent]
        self._look(agent)
        outcome = 0.0
        if done:
            self.terminations[agent] = True
            self.infos[agent] |= ending_info(self._match, self._seatings[agent])
            outcome = OUTCOME_REWARDS[self.infos[agent]["outcome"]]
        if agent not in self._has_acted:
            self.rewards[agent] = outcome
        elif self._custom_reward is not None:
            previous = self._settings.layout.unpack(view)
            self.rewards[agent] = float(self._custom_reward(previous, self.observe(agent), self.infos[agent]))
        else:
            self.rewards[agent] = float(self._settings.rewards(outcome, potential, self._potentials[agent]))

    def _look(self, agent: str) -> None:
        sight = observe([self._seatings[agent]])
        self._views[agent] = sight.observations[0]
        self._potentials[agent] = sight.numbers[0, POTENTIAL] / SCALE
        self.infos[agent] = info_rows(self._settings, sight)[0]

    def observe(self, agent: str) -> Observation:
        """What the agent saw when it was last asked. Its mask is in `infos[agent]["action_mask"]`."""
        return self._settings.layout.unpack(self._views[agent])

    def state(self) -> Observation:
        """The selected agent's observation without fog."""
        unfogged = np.frombuffer(self._seatings[self.agent_selection].unfogged(), np.uint8)
        return row_of(self._settings.layout.unpack(unfogged[None]), 0)

    def reseed(self, seed: int) -> None:
        self._match.reseed(seed)

    def render(self) -> Any:
        return None if self.render_mode is None else render(self._match.game, self.render_mode, None)

    def close(self) -> None:
        """There is nothing to release."""
