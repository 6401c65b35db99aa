"""How each training game truly stands, fog aside. The reward and the critic may know this, but never the policy."""

import math

import numpy as np

from ...baselines.planner.value import HOLDINGS, UNIT, WON, leads_of, value_of, value_of_leads
from ...configs.plans import shipped_playbook
from ...sim.game import Game
from ...sim.state.scenario import NO_GOAL

FACTS = len(HOLDINGS) + 9
SWING_TURNS = 6
LARGEST_LEAD = 3  # doublings, beyond which the game is decided anyway


class Standings:
    """A row for each slot. The *lead* is `planner`'s value, from -1 to 1. It knows nothing of goals, and is then 0."""

    def __init__(self, slots: int) -> None:
        self.weights = shipped_playbook().weights
        self.games: dict[int, tuple[Game, int]] = {}
        self.leads = np.zeros(slots)
        self.swings = np.zeros(slots)  # how much the lead has moved in a turn, lately
        self.facts = np.zeros((slots, FACTS), np.float32)

    def begin(self, slot: int, game: Game, seat: int) -> None:
        self.games[slot] = game, seat
        self.take_stock(slot)
        self.swings[slot] = self.facts[slot, -1] = 0

    def take_stock(self, slot: int) -> float:
        """Returns how much the lead has grown."""
        (game, seat), before = self.games[slot], self.leads[slot]
        scenario, leads = game.scenario, leads_of(game, seat)
        value = value_of(game, seat, self.weights) if game.is_over() else value_of_leads(game, leads, self.weights)
        lead = self.leads[slot] = float(value) / float(WON) if scenario.goal == NO_GOAL else 0.0
        self.swings[slot] += (abs(lead - before) - self.swings[slot]) / SWING_TURNS
        past = float(game.turn) / float(scenario.max_turns)
        self.facts[slot] = [
            *(max(-LARGEST_LEAD, min(float(each) / float(UNIT), LARGEST_LEAD)) for each in leads),
            *(lead, abs(lead), past, lead * past),
            *(scenario.spaceship, scenario.goal != NO_GOAL, 2 / game.civilizations, math.log(game.grid.tiles / 1000)),
            math.log1p(50 * self.swings[slot]),
        ]
        return float(lead - before)
