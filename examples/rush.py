"""An early rush, written to beat `marshal`: learn one weapon, buy it with all that there is, and attack at once.

cd examples
hegemon evaluate marshal --vs rush:Rush:weapon=Cavalry,cities=1 --maps 200
"""

import hegemon

ADVANCES = {"Cavalry": "Horseback Riding", "Chariot": "The Wheel"}


class Rush(hegemon.Commander):
    """It founds so many `cities`, and storms the nearest of the rival's as soon as it has these `odds` in per cent."""

    def __init__(self, weapon="Chariot", cities=2, odds=0):
        self.weapon, self.cities, self.odds = weapon, cities, odds

    def play_turn(self, seat):
        view, advance = seat.view, ADVANCES[self.weapon]
        if view.researching is None and advance in view.can_research:
            seat.research(advance)
        seat.set_rates(science=0 if advance in view.advances else 10, luxury=0)
        for rival in view.rivals:
            if rival.stance == "peace":
                seat.set_stance(rival, "war")
        while subjects := seat.waiting:
            for subject in subjects:
                seat.choose(max(seat.choices(subject), key=lambda choice: self.rate(view, choice)))

    def rate(self, view, choice):
        match choice.purpose, choice.option:
            case "found", _:
                return 200 + choice.worth - 15 * choice.turns
            case "strike", _:
                return 100 + choice.odds if choice.odds > 55 else -1
            case "storm", _ if choice.cost == 0 and choice.turns <= 1:
                return 300
            case "storm", _ if choice.subject.type == self.weapon and choice.odds >= self.odds:
                return 90 + choice.sent - choice.turns
            case "scout", _:
                return 10 if not view.foreign_cities else -1
            case "gather" | "garrison", _:
                return 5 - choice.turns / 10
            case "make", "Militia":
                return 5 if choice.sent == 0 and all(unit.type == "Settlers" for unit in view.units) else -1
            case "make", "Settlers":
                settlers = choice.sent + sum(unit.type == "Settlers" for unit in view.units)
                return 4 if len(view.cities) + settlers < self.cities and choice.risk < 100 else -1
            case "make" | "buy", self.weapon:
                return 3
            case "make", "Barracks":
                return 1  # to keep the shields until the weapon is known
        return -1 if choice.purpose in ("disband", "more") else 0
