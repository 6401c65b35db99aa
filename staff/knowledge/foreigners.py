"""The foreign units that a seat remembers, land by land, so that asking about one land costs nothing for the rest."""

from typing import final

from mypy_extensions import i64, mypyc_attr

from ...sim.fog.view import View
from ...sim.numbers import FAR, Tile, filled
from ...sim.rules.records import ATTACK
from ...sim.tally import Tally


@final
@mypyc_attr(acyclic=True)
class Foreigners:
    """Those of a land are a chain of places in `seen`, counted from 1, which ends with 0."""

    def __init__(self, view: View) -> None:
        self.seen = view.intel.units_seen()
        self.last_on = Tally()
        self.before = filled(len(self.seen) + 1, 0)
        for place in range(i64(1), len(self.before)):
            land = view.land(self.seen[place - 1].tile)
            self.before[place] = last = self.last_on.get(land)
            self.last_on.add(land, place - last)

    def attackers_on(self, view: View, land: i64) -> i64:
        """Allies' aside, as in the next."""
        attackers: i64 = 0
        place = self.last_on.get(land)
        while place != 0:
            sighting = self.seen[place - 1]
            attackers += i64(sighting.kind.role == ATTACK and not view.is_ally(sighting.owner))
            place = self.before[place]
        return attackers

    def steps_from(self, view: View, tile: Tile) -> i64:
        """To the nearest on the same land, or FAR."""
        least: i64 = FAR
        place = self.last_on.get(view.land(tile))
        while place != 0:
            sighting = self.seen[place - 1]
            if not view.is_ally(sighting.owner):
                least = min(least, view.grid.steps(tile, sighting.tile))
            place = self.before[place]
        return least
