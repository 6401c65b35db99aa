"""Heuristics for `ppo-strategy`, `ppo-orders` and `ppo-empire` to imitate.

The scripts make poor teachers: they walk step by step to places that the pupil cannot see, for reasons that
they keep to themselves. These remember nothing and read only the observation, so all of them can be learnt.
"""

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from ..observations.keys.window import REACH
from ..observations.layout import Observation
from ..sim.map.grid import DIRECTIONS, DX, DY
from .bots import Bot

CITIES = 7
LAST_SETTLERS = 100  # the turn
RESEARCH = ("The Wheel", "Bronze Working")
DEFENDERS = ("Musketeers", "Phalanx", "Militia")
ATTACKERS = ("Knights", "Chariot", "Catapult", "Legion", "Cavalry")
LAST_SCOUTING = 90  # the turn
LEAST_ODDS = 0.9
CITY_PRIZE = 4
HEADINGS = dict(zip(zip(DX, DY, strict=True), DIRECTIONS, strict=True))

# For `duel`, from each of these turns on. A search over such tables found it, against `classic` and `skirmish-rush`.
TIMETABLE_PARTS = ("plan0", "stance0", "government", "science", "build", "research")
TIMETABLE = {
    0: ("attack", "peace", "Monarchy", "30%", "defenders", "trade"),
    10: ("attack", "peace", "Monarchy", "0%", "none", "military"),
    20: ("develop", "war", "Monarchy", "0%", "defenders", "military"),
    32: ("attack", "war", "Monarchy", "0%", "settlers", "military"),
    46: ("defend", "peace", "Monarchy", "100%", "settlers", "military"),
    64: ("attack", "peace", "Monarchy", "60%", "attackers", "military"),
    90: ("attack", "war", "Monarchy", "0%", "attackers", "trade"),
}

Columns = dict[str, float]


def unsquash(value: float, half: float) -> int:
    """The count behind a column that reads 1/2 at `half`."""
    return round(half * value / max(1 - value, 1e-3))


class StrategyTutor(Bot):
    """Keeps to a timetable. PPO draws each turn's plan afresh, so it seldom holds one for long enough to see it pay."""

    env_id = "Hegemon/Strategy-v0"

    def act(self, observation: Observation, mask: NDArray[np.int8]) -> list[int]:
        turn = unsquash(observation["empire"][self.observation_names["empire"].index("turn")], 100)
        wishes = dict(zip(TIMETABLE_PARTS, TIMETABLE[max(first for first in TIMETABLE if first <= turn)], strict=True))
        action, start = [], 0
        for part, choices in self.action_names.items():
            wish = choices.index(wishes.get(part, choices[0]))
            action.append(wish if mask[start + wish] else 0)
            start += len(choices)
        return action


class OrdersTutor(Bot):
    """Founds cities close together, and attacks. Each rule lists its wishes, and the first legal one is taken."""

    env_id = "Hegemon/Orders-v0"

    def reset(self, seed: int) -> None:
        self.actions = {name: action for action, name in enumerate(self.action_names["action"])}

    def act(self, observation: Observation, mask: NDArray[np.int8]) -> int:
        asked, empire = (self._named(key, observation[key]) for key in ("decision", "empire"))
        wishes = (self.actions[wish] for wish in self.wishes(asked, empire, observation) if wish in self.actions)
        return next((action for action in wishes if mask[action]), int(mask.argmax()))

    def wishes(self, asked: Columns, empire: Columns, observation: Observation) -> Iterator[str]:
        if asked["role_settle"]:
            return _settle(asked, empire, self._tile(observation, 0, 0))
        beside = [self._tile(observation, dx, dy) for dx, dy in zip(DX, DY, strict=True)]
        huts = observation["local"][self.observation_names["local"].index("hut")]
        return _fight(asked, empire, beside, huts)

    def _named(self, key: str, values: NDArray[np.float32]) -> Columns:
        return dict(zip(self.observation_names[key], values.tolist(), strict=True))

    def _tile(self, observation: Observation, dx: int, dy: int) -> Columns:
        return self._named("local", observation["local"][:, REACH + dy, REACH + dx])


class EmpireTutor(OrdersTutor):
    """A few cities, and then Chariots."""

    env_id = "Hegemon/Empire-v0"

    def wishes(self, asked: Columns, empire: Columns, observation: Observation) -> Iterator[str]:
        return super().wishes(asked, empire, observation) if asked["kind:order"] else _govern(asked, empire)


def _settle(unit: Columns, empire: Columns, underfoot: Columns) -> Iterator[str]:
    if not empire["cities"]:
        yield "found_city"
    if not unit["in_city"] and underfoot["food"] and not underfoot["move_cost"]:
        yield "found_city"
        if not underfoot["road"] and unsquash(unit["own_city_distance"], 4) <= 1:
            yield "road"
    yield "go_to_site"
    if not unit["in_city"]:
        yield "found_city"
    yield "go_to_unexplored"


def _fight(unit: Columns, empire: Columns, beside: list[Columns], huts: NDArray[np.float32]) -> Iterator[str]:
    if unit["role_defend"] and unit["in_city"] and not unit["other_defenders"]:
        yield "fortify"
    prospects = [_prospect(unit, tile) for tile in beside]
    for prospect, direction in sorted(zip(prospects, DIRECTIONS, strict=True), reverse=True):
        if prospect >= LEAST_ODDS:
            yield direction
    for dy, dx in sorted((np.argwhere(huts) - REACH).tolist(), key=lambda offset: math.hypot(*offset)):
        yield HEADINGS.get((np.sign(dx), np.sign(dy)), "wait")
    if unit["role_defend"]:
        if unsquash(empire["turn"], 100) < LAST_SCOUTING:
            yield "go_to_unexplored"
        yield "fortify" if unit["in_city"] else "go_to_own_city"
    yield "towards_target"
    if unit["foreign_city_known"] and unsquash(unit["foreign_city_distance"], 4) <= 1:
        yield "fortify"
    yield from ("go_to_foreign_city", "go_to_unexplored")


def _prospect(unit: Columns, tile: Columns) -> float:
    if not tile["hostile"]:
        return 0
    if not tile["foreign_defence"]:
        return math.inf
    odds = unsquash(unit["attack"], 24) / max(1, unsquash(tile["foreign_defence"], 24))
    return odds * CITY_PRIZE if tile["foreign_city"] else odds


def _govern(asked: Columns, empire: Columns) -> Iterator[str]:
    science = 0 if empire[f"knows:{RESEARCH[-1]}"] and empire[f"knows:{RESEARCH[0]}"] else 8
    if asked["kind:production"]:
        yield from (f"production:{item}" for item in _items(asked, empire))
    yield "buy:yes" if asked["city_progress"] else "buy:no"
    yield from (f"research:{advance}" for advance in RESEARCH)
    yield "review:nothing" if round(10 * empire["science_rate"]) == science else "review:rates"
    yield from (f"rates:science={science},luxury=0", "government:Despotism", "stance:war", "wake:no")


def _items(city: Columns, empire: Columns) -> Iterator[str]:
    if not city["city_defenders"]:
        yield from DEFENDERS
    size, food = unsquash(city["city_size"], 4), unsquash(city["city_food"], 4) - 2
    can_spare_people = food > 0 and (size > 1 or food > 1)
    wants_more = unsquash(empire["cities"], 8) + unsquash(empire["settlers"], 4) < CITIES
    if can_spare_people and wants_more and unsquash(empire["turn"], 100) < LAST_SETTLERS:
        yield "Settlers"
    yield from ATTACKERS
    if can_spare_people:
        yield "Settlers"
    yield from DEFENDERS
