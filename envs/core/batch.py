"""Some games with one agent in each, stepped together. Every Gymnasium and SB3 form is a thin layer on this."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode
from numpy.typing import NDArray

from ...play.match import FIRST_TRAINING_SEED, SEEDS, Match, Sight, checked_seed, observe, play_on
from ...play.players import find_player
from ...play.rendering import render
from ...sim.checksum import checksum
from ...sim.errors import InputError
from ...sim.numbers import NONE
from ..encoders.potential import SCALE
from ..encoders.seating import POTENTIAL, Seating, act_all
from .settings import Opponents, Settings

OUTCOME_REWARDS = {"win": 1.0, "draw": 0.0, "loss": -1.0}


@dataclass
class Ending:
    info: dict[str, Any]
    last_sight: Sight | None = None  # where the next game has already taken its row


@dataclass
class Frame:
    sight: Sight
    rewards: NDArray[np.float64]
    endings: dict[int, Ending] = field(default_factory=dict)


def ending_info(match: Match, seating: Seating) -> dict[str, Any]:
    game = match.game
    return {
        "outcome": match.outcome(seating.seat),
        "cause": game.cause or "eliminated",
        "score": game.players[seating.seat].score,
        "illegal_actions": seating.illegal_actions,
        "checksum": checksum(game),
    }


def read_options(options: Mapping[str, Any] | None) -> tuple[int | None, int | None]:
    options = options or {}
    for key in options.keys() - {"game_seed", "seat"}:
        raise InputError(f"unknown reset option '{key}': there are 'game_seed' and 'seat'")
    return options.get("game_seed"), options.get("seat")


class Batch:
    def __init__(self, settings: Settings, size: int, autoreset: AutoresetMode) -> None:
        self.settings = settings
        self.autoreset = autoreset
        self.streams = [np.random.default_rng() for _ in range(size)]
        self.matches: dict[int, Match] = {}
        self.seatings: list[Seating] = []
        self.potentials = np.zeros(size)
        self.ended: set[int] = set()

    def reset(
        self, seeds: Sequence[int | None], options: Sequence[Mapping[str, Any] | None], chosen: Sequence[bool]
    ) -> Frame:
        if not self.seatings and not all(chosen):
            raise InputError("the first reset must be of every game")
        for slot in np.flatnonzero(chosen).tolist():
            if seeds[slot] is not None:
                self.streams[slot] = np.random.default_rng(seeds[slot])
            self._deal(slot, *read_options(options[slot]))
        return self._frame_after_dealing(np.flatnonzero(chosen).tolist(), np.zeros(len(self.streams)), {})

    def _deal(self, slot: int, game_seed: int | None = None, seat: int | None = None) -> None:
        """Whatever is not given is drawn; for one exact game, from its own seed."""
        settings, stream = self.settings, self.streams[slot]
        if game_seed is None:
            game_seed = int(stream.integers(FIRST_TRAINING_SEED, SEEDS))
        else:
            stream = np.random.default_rng(checked_seed(game_seed))
        drawn = int(stream.integers(settings.spec.seats))
        seat = settings.spec.check_seat(seat) if seat is not None else drawn if settings.seat is None else settings.seat
        contenders = [settings.opponents[stream.integers(len(settings.opponents))] for _ in range(settings.spec.seats)]
        for ally in settings.spec.side_of(seat):
            contenders[ally] = settings.agent if ally == seat else find_player("classic")

        match = self.matches[slot] = Match(settings.spec, game_seed, contenders, seat)
        self.seatings[slot : slot + 1] = [Seating(match.game, seat, settings.layout.encoder, settings.fog)]
        self.ended.discard(slot)

    def _frame_after_dealing(self, dealt: list[int], rewards: NDArray[np.float64], endings: dict[int, Ending]) -> Frame:
        play_on(self.matches[slot] for slot in dealt)
        sight = observe(self.seatings)
        self.potentials = sight.numbers[:, POTENTIAL] / SCALE
        return Frame(sight, rewards, endings)

    def step(self, actions: NDArray[np.int64]) -> Frame:
        if not self.seatings:
            raise RuntimeError("call reset() before step()")
        if self.ended and self.autoreset == AutoresetMode.DISABLED:
            raise RuntimeError("the game is over: call reset()")
        stale = sorted(self.ended)
        waiting = act_all(self.seatings, actions.ravel().tolist(), NONE)
        outcomes = np.zeros(len(self.seatings))
        endings: dict[int, Ending] = {}
        if waiting:
            play_on(self.matches[slot] for slot in waiting)
            for slot in waiting:
                if self.matches[slot].game.is_over() and slot not in self.ended:
                    endings[slot] = Ending(ending_info(self.matches[slot], self.seatings[slot]))
                    outcomes[slot] = OUTCOME_REWARDS[endings[slot].info["outcome"]]
        self.ended.update(endings)

        dealt = list(endings) if self.autoreset == AutoresetMode.SAME_STEP else stale
        for slot in dealt:
            if slot in endings:
                endings[slot].last_sight = observe([self.seatings[slot]])
            self._deal(slot)
        before = self.potentials
        frame = self._frame_after_dealing(dealt, outcomes, endings)
        after = self.potentials
        if dealt:
            after = after.copy()
            after[dealt] = 0  # the potential of the game that ended, not of the one that follows it
        frame.rewards = self.settings.rewards(outcomes, before, after)
        return frame

    def set_opponent(self, opponent: Opponents) -> None:
        self.settings = self.settings.with_opponent(opponent)

    def set_difficulty(self, difficulty: int) -> None:
        self.settings = self.settings.with_difficulty(difficulty)

    def states(self) -> list[bytes]:
        return [seating.unfogged() for seating in self.seatings]

    def render(self, mode: str) -> list[Any]:
        return [render(seating.game, mode, seating.seat if self.settings.fog else None) for seating in self.seatings]

    def close(self) -> None:
        self.matches.clear()
        self.seatings.clear()
