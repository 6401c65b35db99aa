"""A rush with no scout: bank shields for Cavalry, and sweep the map where the rival is likeliest to be.

It takes nothing but choices. benchmarks/rush_by_keys.py plays the same plan in keys and direct orders.

cd examples
hegemon evaluate blind_rush:BlindRush --vs marshal
hegemon tune blind_rush:BlindRush --vs marshal --param cities=1:5 --param inland=0:3.0 --out rush.txt
"""

import numpy as np

import hegemon

WAYS = ("north", "north_east", "east", "south_east", "south", "south_west", "west", "north_west")
ADVANCE = "Horseback Riding"


class BlindRush(hegemon.Commander):
    """Its arguments are these.

    cities: How many it founds.
    haste: What a turn's walk takes from the worth of a site.
    spacing, doubt: The distance at which it expects the rival's start, and how far out that may be.
    inland: How much likelier it thinks the middle of the map than its edge.
    near: How much it prefers to look nearby.
    trail: How much likelier it thinks the land round a foreign unit.
    storm, charge, strike: The least odds at which it assaults a city, does so without waiting, and attacks units.
    """

    def __init__(
        self,
        cities=1,
        haste=25,
        spacing=13.0,
        doubt=4.0,
        inland=1.0,
        near=2.0,
        trail=3.0,
        storm=0,
        charge=50,
        strike=60,
    ):
        self.cities, self.haste, self.storm, self.strike = cities, haste, storm, strike
        self.charge = charge
        self.spacing, self.doubt, self.inland, self.near, self.trail = spacing, doubt, inland, near, trail

    def play_turn(self, seat):
        self.govern(seat)
        while subjects := seat.waiting:
            for subject in subjects:
                self.decide(seat, subject)

    def govern(self, seat):
        """The sweeps are also thought over afresh, since each turn shows where the rival is not."""
        for unit in seat.view.units:
            if unit.mission == "explore" and seat.outcome is None:
                self.decide(seat, unit)
        if seat.outcome is None:
            seat.choose(max(seat.choices("rates"), key=lambda choice: self.rate(seat.view, choice)))

    def decide(self, seat, subject):
        view, choices = seat.view, seat.choices(subject)
        best = max(choices, key=lambda choice: self.rate(view, choice))
        if subject.kind == "unit" and subject.attack and self.rate(view, best) < 50 and not view.foreign_cities:
            seat.choose(choices[-1])  # the sweeps are on the second page
            if sweeps := [each for each in seat.choices(subject) if each.purpose == "sweep"]:
                pull = self.pull(view, subject)
                best = max(sweeps, key=lambda sweep: pull[WAYS.index(sweep.option)] / (1 + sweep.turns))
        seat.choose(best)

    def likelihood(self, view):
        """Of the rival's city being on each tile."""
        y, x = np.indices((view.height, view.width))
        home_x, home_y = self.memory.setdefault("home", list((view.cities or view.units)[0].at))
        east, south = abs(x - home_x), abs(y - home_y)
        distance = np.maximum(east, south) + np.minimum(east, south) / 2
        outwards = (2 * x / view.width - 1) ** 2 + (2 * y / view.height - 1) ** 2
        odds = np.exp(-(((distance - self.spacing) / self.doubt) ** 2) / 2 - 2 * self.inland * outwards)
        for unit in view.foreign_units:
            if unit.owner != view.barbarians:
                odds *= 1 + self.trail * np.exp(-np.hypot(x - unit.at[0], y - unit.at[1]) / 4)
        return odds * ~view.map["seen"]

    def pull(self, view, unit):
        """Of each direction on the unit. It leaves a tile to a comrade that is nearer."""
        y, x = np.indices((view.height, view.width))
        steps = np.hypot(x - unit.at[0], y - unit.at[1])
        weight = self.likelihood(view) / (1 + steps) ** self.near
        for other in view.units:
            if other.attack and other.id != unit.id:
                weight *= np.where(np.hypot(x - other.at[0], y - other.at[1]) < steps, 0.3, 1)
        bearing = np.arctan2(x - unit.at[0], unit.at[1] - y)
        return [(weight * np.maximum(0, np.cos(bearing - way * np.pi / 4)) ** 4).sum() for way in range(8)]

    def rate(self, view, choice):
        is_armed = ADVANCE in view.advances
        match choice.purpose, choice.option:
            case "found", _:
                return 200 + choice.worth - self.haste * choice.turns
            case "storm", _ if choice.cost == 0 and choice.turns <= 1:
                return 300
            case "charge", _ if choice.odds >= self.charge:
                return 95
            case "strike", _ if choice.odds >= self.strike:
                return 100 + choice.odds
            case "storm", _ if choice.odds >= self.storm:
                return 90 + choice.sent - choice.turns
            case "scout" | "search", _ if not view.foreign_cities:
                return 10
            case "gather", _:
                return 5 - choice.turns / 10
            case "make", "Settlers":
                settlers = choice.sent + sum(unit.type == "Settlers" for unit in view.units)
                return 4 if len(view.cities) + settlers < self.cities and choice.risk < 100 else -1
            case ("make" | "buy", "Cavalry") | ("study", "Horseback Riding") | ("take_stance", "war"):
                return 3
            case "make", "Barracks":
                return 1  # to keep the shields until Cavalry can be made
            case "set_rates", (science, 0):
                return 1 + (10 - science if is_armed else science)
        return -1 if choice.purpose in ("disband", "more", "strike", "storm", "charge", "buy") else 0
