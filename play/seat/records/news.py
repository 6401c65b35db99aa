"""What has happened since a seat's last turn, as data and in words."""

from dataclasses import dataclass

from ....sim.map.grid import Grid
from ....sim.numbers import NONE
from ....sim.state import events
from .names import At, at_of, city_name, player_name

WORDS = {
    "advance": "{who} learnt {detail}",
    "apollo": "{who} built the Apollo Program, so everybody may build a spaceship",
    "arrival": "{own} spaceship arrived",
    "bribe": "{who} bribed {whose} {detail} at {at}",
    "captured": "{who} took {city} from {whom}",
    "contact": "{who} met {whom}",
    "deal": "{whom} accepted {own} offer of {detail}",
    "destroyed": "{city} is no more",
    "eliminated": "{who} dropped out of the game",
    "founded": "{who} founded {city}",
    "government": "the government is now {detail}",
    "hut": "a hut at {at} held {detail}",
    "launch": "{who} launched a spaceship from {city}, to arrive on turn {detail}",
    "lost": "{own} {attacker} attacked {whose} {defender} at {at}, and lost",
    "no_deal": "{whom} declined {own} offer of {detail}",
    "nuclear": "{who} set off a nuclear weapon at {at}",
    "offer": "{who} offered {whom} {detail}",
    "part": "{who} built an {detail}",
    "peace": "{who} made peace with {whom}",
    "perished": "{own} {detail} perished at {at}",
    "riot": "{city} riots",
    "sabotage": "{own} Diplomat sabotaged {city}",
    "ship_lost": "{own} spaceship was lost with the capital",
    "sold": "{city} sold its {detail}, for want of gold",
    "theft": "{own} Diplomat stole an advance in {city}",
    "trade": "{own} Caravan opened a route to {city}",
    "war": "{who} went to war with {whom}",
    "won": "{own} {attacker} attacked {whose} {defender} at {at}, and won",
    "wonder": "{city} finished {detail}",
}
PROVOKED = "{whom} attacked {who} at {at}, and so broke the peace"  # a war that has a place. Its `seat` is the victim


@dataclass(frozen=True, slots=True)
class Event:
    """Something that the seat saw happen.

    Attributes:
        turn: When.
        kind: A word for what happened.
        seat: Who did it, or whose it was.
        other: The other seat in it, if any.
        at: Where, if anywhere.
        detail: Such as the name of a unit or an advance.
        text: All of it as a sentence.
    """

    turn: int
    kind: str
    seat: int
    other: int | None
    at: At | None
    detail: str
    text: str

    def __str__(self) -> str:
        return self.text


def all_told(news: list[events.Event], grid: Grid, reader: int, barbarians: int) -> tuple[Event, ...]:
    """Those that have no words are scripts' notes."""
    return tuple(told(event, grid, reader, barbarians) for event in news if event.what in WORDS)


def told(event: events.Event, grid: Grid, reader: int, barbarians: int) -> Event:
    def name(seat: int) -> str:
        return "you" if seat == reader else player_name(seat, barbarians)

    def possessive(seat: int) -> str:
        return "your" if seat == reader else name(seat) + ("'s" if seat < barbarians else "'")

    at = None if event.tile == NONE else at_of(grid, event.tile)
    attacker, _, defender = event.detail.partition("/")
    text = (PROVOKED if event.what == "war" and at else WORDS[event.what]).format(
        who=name(event.seat),
        own=possessive(event.seat),
        whom=name(event.other),
        whose=possessive(event.other),
        at=at,
        city=at and f"{city_name(event.tile)} at {at}",
        detail=event.detail,
        attacker=attacker,
        defender=defender,
    )
    other = None if event.other == NONE else event.other
    return Event(event.turn, event.what, event.seat, other, at, event.detail, f"{text[0].upper()}{text[1:]}.")
