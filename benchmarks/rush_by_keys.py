"""Is anything important out of the choices' reach? The plan of examples/blind_rush.py in keys and direct orders.

PYTHONPATH=examples:benchmarks python benchmarks/rush_by_keys.py
"""

import numpy as np
from blind_rush import ADVANCE, WAYS, BlindRush

import hegemon

STEPS = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
FIRST_SEED = 5_000_000


class RushByKeys(BlindRush):
    """It has the same beliefs. Its troops take single steps, on which they can strike whatever is beside them."""

    def play_turn(self, seat):
        view = seat.view
        is_armed = ADVANCE in view.advances
        if view.researching is None and view.can_research:
            seat.research(ADVANCE if ADVANCE in view.can_research else view.can_research[0])
        seat.set_rates(science=0 if is_armed else 10, luxury=0)
        for rival in view.rivals:
            if rival.stance == "peace":
                seat.set_stance(rival, "war")
        for unit in view.units:
            if not unit.attack and unit.mission is None and seat.outcome is None:
                self.decide(seat, unit)
            while unit.attack and seat.outcome is None and (rider := now(seat, unit)) and rider.moves:
                self.ride(seat, rider)
        for city in seat.view.cities if seat.outcome is None else ():
            self.decide(seat, city)
        for city in seat.view.cities if seat.outcome is None else ():
            if city.making == "Cavalry" and city.shields_stored and city.turns != 1 and now(seat, city).can_buy:
                seat.buy(city)

    def ride(self, seat, unit):
        view = seat.view
        ways = {(unit.at[0] + east, unit.at[1] + south): way for way, (east, south) in zip(WAYS, STEPS, strict=True)}
        enemies = {rival.id for rival in view.rivals if rival.relation == "war"} | {view.barbarians}
        city = min(view.foreign_cities, key=lambda each: view.steps(unit, each), default=None)
        strikes = [each for each in seat.choices(unit) if each.purpose == "strike" and each.at in ways]
        if city is not None and city.at in ways:
            is_ready = city.owner in enemies and (unit.moves >= 1 or not city.defenders)
            seat.order(unit, ways[city.at] if is_ready else "wait")
        elif strike := next((each for each in strikes if each.odds >= self.strike), None):
            seat.order(unit, ways[strike.at])
        else:
            step = self.step_towards(seat, unit, city) if city else self.step_into_the_unknown(view, unit)
            try:
                seat.order(unit, ways.get(step, "wait"))
            except ValueError:
                seat.order(unit, "wait")

    def step_towards(self, seat, unit, city):
        """It stops a tile short, rather than beside the garrison with no move left."""
        route = seat.route(unit, city.at)
        step = route.tiles[0] if route else None
        is_last = step and unit.moves <= 1 and seat.view.steps(step, city) == 1 and city.defenders
        return None if is_last else step

    def step_into_the_unknown(self, view, unit):
        """By known land to the lookout that has most pull for its distance."""
        planes, pull = view.map, self.pull(view, unit)
        is_open = (planes["land"] > 0) & ((planes["holder"] < 0) | (planes["holder"] == view.seat))
        unseen = np.pad(~planes["seen"], 1)
        first, reached, best, most = {unit.at: (None, 0)}, [unit.at], None, 0
        for x, y in reached:
            step, steps = first[x, y]
            if step and (found := unseen[y : y + 3, x : x + 3].sum()):
                way = round(np.arctan2(x - unit.at[0], unit.at[1] - y) / (np.pi / 4)) % 8
                worth = pull[way] * (2 + found) * (0.5 if planes["shore"][y, x] else 1) / (1 + steps)
                best, most = (step, worth) if worth > most else (best, most)
            for tile in ((x + east, y + south) for east, south in STEPS if not best or steps < 6):
                if tile not in first and 0 <= tile[0] < view.width and 0 <= tile[1] < view.height:
                    if is_open[tile[::-1]]:
                        first[tile] = (step or tile, steps + 1)
                        reached.append(tile)
        return best


def now(seat, thing):
    view = seat.view
    return next((each for each in (view.units if thing.kind == "unit" else view.cities) if each.id == thing.id), None)


if __name__ == "__main__":
    for rival in ("classic", "marshal"):
        for player in ("blind_rush:BlindRush", "rush_by_keys:RushByKeys"):
            result = hegemon.evaluate(player, vs=rival, maps=100, seed=FIRST_SEED, workers=1)
            print(f"{player} against {rival}: {result['score']:.3f}, {result['interval']}")
