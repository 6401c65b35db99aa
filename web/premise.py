"""What a game is, in words, from the settings that a result or a replay stores."""

from collections.abc import Mapping
from itertools import permutations
from typing import Annotated, Any, TypeAlias

from pydantic import BaseModel, Field

from ..configs.files import fill_form
from ..configs.game_file import LONGEST_GAME, RelationshipForm
from ..configs.ranges import drawn_from, filled_in, ranges_in
from ..configs.rule_changes import read_rule_changes
from ..configs.rules import changed_rules, one_of
from ..play.seat.records.names import counted, goal_words
from ..play.seat.records.rulebook import Table, rulebook_of
from ..sim.state.scenario import GOAL_WORDS, MOST_CIVILIZATIONS

DAMAGED = "the game's stored settings are damaged"

Amount: TypeAlias = int | tuple[int, int]  # a range is drawn from for each seed
Seats = Annotated[int, Field(ge=1, le=MOST_CIVILIZATIONS)]
Turns = Annotated[int, Field(ge=1, le=LONGEST_GAME)]


class Goal(BaseModel):
    kind: Annotated[str, one_of(tuple(GOAL_WORDS), "goal")]
    amount: Amount = 1

    def words(self) -> str:
        most = most_of(self.amount)
        return goal_words(self.kind, most).replace(str(most), told(self.amount))


class Premise(BaseModel):
    players: Seats | tuple[Seats, Seats] | None = None
    seats: list[Any] = Field(default=[], max_length=MOST_CIVILIZATIONS)
    alliances: list[list[int]] = []
    relationships: list[RelationshipForm] = []
    goal: Goal | None = None
    max_turns: Turns | tuple[Turns, Turns]
    barbarians: bool = False
    spaceship: bool = False
    deals: bool = False
    rules: Any = None

    def rulebook(self) -> Table:
        """Today's tables with the game's changes, but not at its pace."""
        return rulebook_of(changed_rules(read_rule_changes(self.rules)))

    def sides(self) -> list[tuple[int, ...]]:
        """As the game begins. A side is the seats that have the very same allies."""
        seats = range(most_of(self.players or len(self.seats) or 2))
        regard = {pair: "allies" for alliance in self.alliances for pair in permutations(alliance, 2)}
        regard |= {(it.seat, it.towards): it.regard for it in self.relationships if not it.team + it.towards_team}
        allies = [
            {one, *(other for other in seats if regard.get((one, other)) == regard.get((other, one)) == "allies")}
            for one in seats
        ]
        return sorted({tuple(other for other in seats if allies[other] == allies[seat]) for seat in seats})

    def lines(self) -> list[tuple[str, str]]:
        """Each has a title."""
        return [
            ("Sides", self._sides() + " Barbarians raid, and cannot win." * self.barbarians),
            ("Goal", f"Seat 0 must {self.goal.words()}." if self.goal else "To win, by any of these endings."),
            ("Endings", self._endings()),
            ("Turn limit", f"{told(self.max_turns)} turn{'s' * (self.max_turns != 1)}, counted from 0."),
            *[("Deals", "Players that have met can offer each other peace, an advance or gold.")] * self.deals,
        ]

    def _sides(self) -> str:
        sides = self.sides()
        seats = sum(map(len, sides))
        if seats == 1:
            return "One civilization plays alone."
        many = f"{told(self.players or seats)} civilizations"
        if len(sides) == seats:
            return f"{many}, each for itself."
        named = " against ".join(map(_listed, sides))
        return f"{many} on {counted(len(sides), 'side')}: {named}. A side wins and loses together."

    def _endings(self) -> str:
        if self.goal and self.goal.kind == "hold":
            return "It wins at the turn limit, and loses as soon as it loses a city."
        if self.goal:
            return "It wins as soon as it reaches the goal. It loses at the turn limit, or if it is knocked out."
        ways = [
            *["by conquest, when no other has a city or Settlers left; "] * (len(self.sides()) > 1),
            *["by spaceship, when its own is the first to arrive; "] * self.spaceship,
        ]
        return f"A side wins {''.join(ways)}{'or ' * bool(ways)}on points, when it has the most at the turn limit."


def premise_of(settings: Mapping[str, Any] | None, seed: int | None = None) -> Premise | None:
    """Of all a game's seeds, or of one. Release 0.1.0 stored no settings."""
    if not settings:
        return None
    drawn = {} if seed is None else drawn_from(ranges_in(dict(settings), DAMAGED), seed)
    return fill_form(Premise, filled_in(settings, drawn), DAMAGED)


def most_of(amount: Amount) -> int:
    return amount if isinstance(amount, int) else max(amount)


def told(amount: Amount) -> str:
    return str(amount) if isinstance(amount, int) else "{} to {}".format(*amount)


def _listed(seats: tuple[int, ...]) -> str:
    *others, last = map(str, seats)
    return f"seats {', '.join(others)} and {last}" if others else f"seat {last}"
