"""PettingZoo's turn-based form: any number of seats are agents, and the rest are other players."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from gymnasium import Space
from pettingzoo import AECEnv

from ..configs.games import largest_grid
from ..observations.layout import Observation
from ..observations.policy_seat import PolicySeat, act_all
from ..play.drivers import Sight, observe
from ..play.match import Match, checked_seed, play_on
from ..play.pictures.rendering import render
from ..play.players import PlayerSource
from ..sim.errors import InputError
from ..sim.game import EVEN_DIFFICULTY
from ..sim.mechanics.endings import side_of
from ..sim.numbers import NONE
from .core import spaces
from .core.dealing import FROM_A_POSITION, checked_options, draw_game, draw_seed, resume_with
from .core.episodes import row_of
from .core.infos import deal_numbers, ending_info, info_rows
from .core.settings import METADATA, check_render_mode, find_rival, resolve_settings
from .core.sides import sides_among

AGENT = "agent"
OPTIONS = ("game_seed", "position")
PROBE = "options"  # the option that PettingZoo's api_test makes up, and expects to be taken


class WithMask(dict[str, Any]):
    """Tianshou takes an observation that has a mask to hold all the rest under "observation"."""

    def __missing__(self, key: str) -> Observation:
        if key != "observation":
            raise KeyError(key)
        return {name: array for name, array in self.items() if name != spaces.MASK}


class HegemonAECEnv(AECEnv):  # type: ignore[misc]
    """A side is paid when one of its agents is next asked, or is done, just as in the single-agent form."""

    metadata = METADATA | {"name": "hegemon_v0", "render_modes": [*METADATA["render_modes"], "human"]}

    def __init__(
        self,
        env_id: str,
        players: Sequence[PlayerSource | None] | None,
        render_mode: str | None,
        arguments: dict[str, Any],
    ) -> None:
        super().__init__()
        for name in arguments.keys() & {"opponent", "ally", "seat"}:
            raise InputError(f"the PettingZoo form takes no '{name}': give players=['agent', 'classic', ...]")
        settings = resolve_settings(env_id, **arguments)
        self._custom_reward = arguments["reward"] if callable(arguments.get("reward")) else None
        seats, fewest = settings.most_seats, min(spec.fewest_seats for spec in settings.specs)
        players = [AGENT] * seats if players is None else players
        if isinstance(players, str) or len(players) != seats:
            raise InputError(f"players needs an entry for each of the game's {seats} seats")
        self._seats = {f"player_{seat}": seat for seat, player in enumerate(players) if player in (AGENT, None)}
        if min(self._seats.values(), default=seats) >= fewest:
            raise InputError(f"at least one of the players must be 'agent', among the first {fewest}")
        if len(self._seats) > 1 and not all(spec.is_even for spec in settings.specs):
            raise InputError(f"a game with several agents is played at difficulty {EVEN_DIFFICULTY}")
        contenders = (settings.agent if player in (AGENT, None) else find_rival(player or "") for player in players)
        self._settings = replace(settings, opponents=tuple(contenders))  # a seat each

        layout = settings.layout
        self.possible_agents = list(self._seats)
        self.render_mode = check_render_mode(render_mode, self.metadata["render_modes"])
        self.observation_spaces = {agent: spaces.observation_space(settings) for agent in self._seats}
        self.action_spaces = {agent: spaces.action_space(layout) for agent in self._seats}
        self.state_space = layout.observation_space()
        self.observation_names = dict(layout.observation_names)
        self.action_names = dict(layout.action_names)
        self._stream = np.random.default_rng()

    def observation_space(self, agent: str) -> Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        options = checked_options({key: value for key, value in (options or {}).items() if key != PROBE}, OPTIONS)
        if seed is not None:
            self._stream = np.random.default_rng(seed)
        settings = self._settings
        game, seats = self._deal(options)
        self._policy_seats = {
            agent: PolicySeat(self._match.game, seat, settings.layout.canvas, settings.fog)
            for agent, seat in seats.items()
        }
        self._advisers = {agent: adviser for agent in seats if (adviser := settings.adviser(1))}
        for agent, adviser in self._advisers.items():
            adviser.begin(0, self._policy_seats[agent])
        self.agents = list(seats)
        self._sides = sides_among(self._match, self._policy_seats.values())
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {}
        self._deals = {
            agent: np.array([deal_numbers(settings, self._match, seat, game)]) for agent, seat in seats.items()
        }
        self._sights: dict[str, Sight] = {}
        self._steps = dict.fromkeys(self.agents, 0)
        self._skip_agent_selection = None
        self._turn_shown = NONE
        for agent in self.agents:
            self._look(agent)
        self._play_on()

    def _deal(self, options: dict[str, Any]) -> tuple[int, dict[str, int]]:
        """The game's place in the list, and the agents for whom it has a seat."""
        settings, stream = self._settings, self._stream
        if "position" in options:
            self._match = resume_with(settings, options, list(self._seats.values()))
            game = FROM_A_POSITION
        else:
            game_seed = options.get("game_seed")
            if game_seed is None:
                game_seed = draw_seed(settings, stream)
            else:
                stream = np.random.default_rng(checked_seed(game_seed))
            game, spec = draw_game(settings, stream, game_seed)
            studied = next(iter(self._seats.values())) if len(self._seats) == 1 else None
            self._match = Match(spec, game_seed, settings.opponents, studied)
        players = self._match.game.players[: self._match.spec.seats]
        return game, {agent: seat for agent, seat in self._seats.items() if seat < len(players) and players[seat].alive}

    def step(self, action: Any) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        actions = self._settings.layout.checked_actions(action, 1)
        self._cumulative_rewards[agent] = 0.0
        self._steps[agent] += 1
        act_all([self._policy_seats[agent]], actions.ravel().tolist(), NONE)
        self._play_on()

    def _play_on(self) -> None:
        play_on([self._match])
        game = self._match.game
        asked = self.agents[0] if game.is_over() else f"player_{game.seat}"
        cut = not game.is_over() and self._steps[asked] == self._settings.step_limit  # for all: none can play on alone
        for agent in self.agents:
            side = side_of(game, self._seats[agent])
            is_out = not any(player.alive and side >> player.seat & 1 for player in game.players)
            self.terminations[agent], self.truncations[agent] = game.is_over() or is_out, cut
        self._settle_with([agent for agent in self.agents if agent == asked or self.terminations[agent] or cut])
        self._accumulate_rewards()
        self.agent_selection = asked
        self._deads_step_first()
        if self.render_mode == "human" and game.turn != self._turn_shown:
            self._turn_shown = game.turn
            self.render()

    def _settle_with(self, shown: list[str]) -> None:
        """These agents get a new observation, and all the agents of their sides a reward."""
        seats = {self._seats[agent] for agent in shown}
        finished = {self._seats[agent] for agent in shown if self.terminations[agent]}
        earned: dict[int, float] = {}
        for side in self._sides:
            if any(each.seat in seats for each in side.policy_seats):
                earned |= side.settle(self._settings, self._match, finished)
        self.rewards = {agent: earned.get(self._seats[agent], 0.0) for agent in self.agents}
        for agent in shown:
            before, done = self._sights[agent], self.terminations[agent]
            self._look(agent)
            if done or self.truncations[agent]:
                self.infos[agent] |= ending_info(self._settings, self._match, self._policy_seats[agent], done)
            if self._custom_reward is not None and self._steps[agent]:
                previous = self._observation(before)
                self.rewards[agent] = float(self._custom_reward(previous, self.observe(agent), self.infos[agent]))

    def _look(self, agent: str) -> None:
        policy_seat = self._policy_seats[agent]
        sight = observe([policy_seat])
        if agent in self._advisers:
            sight = self._advisers[agent].advised(sight, [policy_seat], [0])
        self._sights[agent] = sight
        self.infos[agent] = info_rows(self._settings, sight, self._deals[agent])[0]

    def _observation(self, sight: Sight) -> Observation:
        observation = spaces.observation_of(self._settings, sight.observations[0], sight.masks[0])
        return WithMask(observation) if self._settings.mask_in_observation else observation

    def observe(self, agent: str) -> Observation:
        """What the agent saw when it was last asked. Its mask is in `infos[agent]["action_mask"]`."""
        return self._observation(self._sights[agent])

    def state(self) -> Observation:
        """The selected agent's observation without fog."""
        unfogged = np.frombuffer(self._policy_seats[self.agent_selection].unfogged(), np.uint8)
        return row_of(self._settings.layout.unpack(unfogged[None]), 0)

    def reseed(self, seed: int) -> None:
        self._match.reseed(seed)

    def render(self) -> Any:
        """The whole game, without fog. "human" prints it as text, and does so unasked once a turn."""
        room = largest_grid(self._settings.specs)
        if self.render_mode == "human":
            print(render(self._match.game, "ansi", None, room))
            return None
        return None if self.render_mode is None else render(self._match.game, self.render_mode, None, room)

    def close(self) -> None:
        """There is nothing to release."""
