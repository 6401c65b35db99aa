"""A choice: one purposeful thing to do about a unit, a city or a matter of state, with the facts to judge it by."""

from typing import Annotated, Final, final

from mypy_extensions import i64, mypyc_attr

from ...sim.bounds import below
from ...sim.fields import State
from ...sim.numbers import NONE, SeatNumber, Tile
from ...sim.state.objects import City, Unit
from ...sim.state.talks import Offer

MOST_CHOICES: Final = 16

# What a subject is.
A_UNIT: Final = 0
A_CITY: Final = 1
RESEARCH: Final = 2
GOVERNMENT: Final = 3
RATES: Final = 4
TREASURY: Final = 5
STANCE: Final = 6  # towards one rival
SPACESHIP: Final = 7
TALKS: Final = 8  # with one rival
AN_OFFER: Final = 9  # from one rival
SUBJECT_NAMES: Final = (
    "unit",
    "city",
    "research",
    "government",
    "rates",
    "treasury",
    "stance",
    "spaceship",
    "talks",
    "offer",
)

# A unit's purposes. `tile` is where.
FOUND: Final = 0
JOIN: Final = 1
WORK: Final = 2  # `option` is the key of the works
SCOUT: Final = 3
GARRISON: Final = 4
GATHER: Final = 5
STORM: Final = 6  # a city; `option` is its owner
STRIKE: Final = 7  # units in the open; `option` is their owner
FALL_BACK: Final = 8
REBASE: Final = 9
CARRY: Final = 10
OPEN_TRADE: Final = 11
AID_WONDER: Final = 12
INTRIGUE: Final = 13  # `option` is the victim
PAUSE: Final = 14
DISMISS: Final = 15
# The others'. `option` is the item, advance, government, rates or stance.
MAKE: Final = 16
BUY: Final = 17  # in the city on `tile`
SAVE: Final = 18
STUDY: Final = 19
ADOPT: Final = 20
SET_RATES: Final = 21
TAKE_STANCE: Final = 22
MORE: Final = 23  # turns to the next page of a list that is too long for one
# More of a unit's.
SEARCH: Final = 24  # for cities that were founded since the land was seen
SWEEP: Final = 25  # `option` is the direction
MOVE_ON: Final = 26  # one step; likewise
GARRISON_ALLY: Final = 27
GATHER_AT_ALLY: Final = 28
LAY_WASTE: Final = 29
BUILD_A_FORTRESS: Final = 30
REHOME: Final = 31
PUT_ASHORE: Final = 32
# The spaceship's, and those of talks.
POSTPONE: Final = 33  # the launch
LAUNCH: Final = 34
NO_OFFER: Final = 35
OFFER: Final = 36  # `option` is its place among the USUAL_OFFERS. Here and in the next two, `offer` has the terms
DECLINE: Final = 37
ACCEPT: Final = 38
CHARGE: Final = 39  # a unit's storm that waits for nobody

# A row for each purpose, in the order of their numbers: its name, and its words, which a seat fills in with the facts.
PURPOSE_WORDS: Final = {
    "found": "Found a city at {place}: {turns}, site worth {worth}",
    "join": "Join {place} as a citizen: {turns}",
    "work": "{works} at {place}: {turns}, worth {worth}, {risk}% risk",
    "scout": "Explore: {sent} exploring already",
    "garrison": "Guard {place}: {turns}, {sent} guarding already",
    "gather": "Gather in {place}: {turns}, {sent} sent already",
    "storm": "Assault {place}, of {owner}: {turns}, {odds}% odds for an army of {strength}, {cost} defending",
    "strike": "Attack the units of {owner} at {place}: {odds}% odds, to kill {worth} shields' worth",
    "fall_back": "Fall back to {place}: {turns}",
    "rebase": "Fly to a new base, {place}: {turns}",
    "carry": "Serve as a ferry: {worth} waiting to cross",
    "open_trade": "Open a trade route to {place}: {turns}, worth {worth}",
    "aid_wonder": "Help {place} to build {option}: {turns}, {cost} shields to go",
    "intrigue": "Subvert {place}, of {owner}: {turns}, worth {worth}",
    "pause": "Hold here for a few turns: {risk}% risk",
    "disband": "Disband, losing the {cost} shields that it cost",
    "make": "Make {option}: {cost} shields, {turns}",
    "buy": "Buy {option} in {place}: {cost} gold, {saved}",
    "save": "Buy nothing more this turn: 0 gold",
    "study": "Research {option}: {cost} science, {turns}",
    "adopt": "Be governed by {option}: output {worth}, {cost} shields for support, {threat} unhappy",
    "set_rates": "Set science {option[0]} and luxury {option[1]}: {strength} science and {worth:+} gold a turn, "
    "{threat} restless",
    "take_stance": "Want {option} with player {subject.rival}: own strength {strength}, theirs as seen {threat}",
    "more": "Show more choices",
    "search": "Search {land} for new cities: {worth} places where one could be, {sent} searching already",
    "sweep": "Explore to the {way}, from {place}: {turns}, {worth} tiles unseen there",
    "move": "Step {way} to {place}: {strength}% cover, {risk}% risk",
    "garrison_ally": "Guard an ally's {place}: {turns}, {cost} defending, {sent} sent already",
    "gather_at_ally": "Gather in an ally's {place}: {turns}, {sent} sent already",
    "pillage": "Pillage {place}: {turns}, to undo {worth} turns' work, {risk}% risk",
    "fortress": "Build a fortress at {place}: {turns}, {risk}% risk",
    "rehome": "Make {place} its home: {turns}, {strength} shields to spare there",
    "land": "Land {passengers} at {place}: {turns}",
    "postpone": "Do not launch yet: {cost} more shields would make the flight {turns}",
    "launch": "Launch the spaceship: it arrives in {turns}",
    "no_offer": "Make player {subject.rival} no offer",
    "offer": "Offer player {subject.rival} {terms}: own strength {strength}, theirs as seen {threat}",
    "decline": "Decline player {subject.rival}'s offer of {terms}",
    "accept": "Accept player {subject.rival}'s offer of {terms}: own strength {strength}, theirs as seen {threat}",
    "charge": "Attack {place}, of {owner}, without waiting: {turns}, {odds}% odds in one battle, {cost} defending",
}
PURPOSE_NAMES: Final = tuple(PURPOSE_WORDS)


@final
@mypyc_attr(acyclic=True)
class Subject(State):
    def __init__(self, kind: i64, unit: Unit | None = None, city: City | None = None, rival: SeatNumber = NONE) -> None:
        self.kind: Annotated[i64, below(len(SUBJECT_NAMES))] = kind
        self.unit = unit
        self.city = city
        self.rival = rival

    @classmethod
    def stand_in(cls) -> "Subject":
        return Subject(A_UNIT)

    def number(self) -> i64:
        """The same whenever it is the same unit, city or matter."""
        if self.unit is not None:
            return self.unit.serial * len(SUBJECT_NAMES) + self.kind
        return (self.rival + 1 if self.city is None else self.city.tile) * len(SUBJECT_NAMES) + self.kind


@final
@mypyc_attr(acyclic=True)
class Choice(State):
    """A fact that does not apply is 0. docs/seat.md says what each means for each purpose."""

    def __init__(self, purpose: i64, tile: Tile, option: i64) -> None:
        self.purpose: Annotated[i64, below(len(PURPOSE_NAMES))] = purpose
        self.tile = tile
        self.option = option
        self.turns: i64 = 0  # until it is done
        self.cost: i64 = 0  # in shields or gold
        self.worth: i64 = 0  # what it would bring
        self.odds: i64 = 0  # of success, in per cent
        self.risk: i64 = 0  # of harm, in per cent
        self.threat: i64 = 0  # the enemy's strength at the place
        self.strength: i64 = 0  # and the seat's own
        self.sent: i64 = 0  # how many are doing the same already
        self.by_sea = False
        self.offer: Offer | None = None

    @classmethod
    def stand_in(cls) -> "Choice":
        return Choice(PAUSE, NONE, NONE)
