"""The staff's choices as users get them: named, read-only, and able to say what they are."""

from dataclasses import dataclass, field
from typing import Any

from ...sim.map.grid import DIRECTIONS
from ...sim.mechanics.diplomacy import STANCES
from ...sim.mechanics.government import rates_of
from ...sim.mechanics.orders import KEY_NAMES
from ...sim.numbers import NONE
from ...staff.choices import choice as staffs
from ...staff.choices.cities import NEVER_DONE
from ...staff.knowledge.notes import Staff
from .arguments import advance_name
from .records.names import At, at_of, city_name, counted, player_name
from .records.things import City, Matter, Unit

WORKS = {"road": "Build a road", "irrigate": "Irrigate", "mine": "Dig a mine"}
FACTS = ("turns", "cost", "worth", "odds", "risk", "threat", "strength", "sent", "by_sea")


@dataclass(frozen=True, slots=True)
class Choice:
    """One thing that a subject could do. `str(choice)` says it in words.

    The numbers are its *facts*. docs/seat.md says what each means for each purpose, and one that does not apply is 0.

    Attributes:
        purpose: What it is for, such as `found`, `storm` or `make`.
        subject: Who would do it.
        at: The tile that it is about.
        option: Which of its kind it is, such as the item to make.
        turns: How long it would take. For a unit this is a straight-line estimate, in which 0 means this turn. 999
            means never.
        cost: What it would take.
        worth: What it would bring.
        odds: The chance of success, in per cent.
        risk: In per cent.
        threat: For a unit, the summed attack of the enemies that could soon be at the place.
        strength: The own forces that bear on it.
        sent: How many others are at it already.
        by_sea: For a unit, whether it needs a ship.
    """

    purpose: str
    subject: Unit | City | Matter
    at: At | None
    option: Any
    turns: int
    cost: int
    worth: int
    odds: int
    risk: int
    threat: int
    strength: int
    sent: int
    by_sea: bool
    _key: tuple[int, ...] = field(compare=False, repr=False)
    _seat: int = field(compare=False, repr=False)
    _place: str = field(compare=False, repr=False)
    _owner: str = field(compare=False, repr=False)
    _terms: str = field(compare=False, repr=False)

    def __str__(self) -> str:
        facts = {name: getattr(self, name) for name in (*FACTS, "option", "subject")}
        time = counted(self.turns, "turn") if self.turns else "this turn"
        facts["turns"] = "never at last turn's rate" if self.turns >= NEVER_DONE else time
        facts["saved"] = "which it would never finish" if self.turns >= NEVER_DONE - 1 else f"{time} sooner"
        facts["way"] = str(self.option).replace("_", "-")
        facts["land"] = "this land" if self.at is None else f"the land at {self.at}"
        facts["passengers"] = counted(self.strength, "passenger")
        words = staffs.PURPOSE_WORDS[self.purpose].format(
            terms=self._terms, place=self._place, owner=self._owner, works=WORKS.get(self.option), **facts
        )
        words += f", {time} away" * (self.purpose == "strike" and self.turns > 0)
        is_errand = isinstance(self.subject, Unit) and self.purpose not in ("strike", "rebase")
        words += ", by sea" * (is_errand and self.by_sea)
        words += f", under a threat of {self.threat}" * (self.threat > 0 and (is_errand or self.purpose == "buy"))
        is_fatal = self.purpose in ("make", "buy") and self.option == "Settlers" and self.risk == 100
        return words + ", which would empty the city" * is_fatal


def key_of(choice: staffs.Choice) -> tuple[int, ...]:
    """What makes two choices of one subject the same, though their facts may have moved."""
    terms = () if choice.offer is None else (choice.offer.give.amount, choice.offer.ask.amount)
    return choice.purpose, choice.tile, choice.option, *terms


def offered(staff: Staff, subject: Unit | City | Matter, choice: staffs.Choice, seat_mark: int) -> Choice:
    tile = choice.tile
    at = None if tile == NONE else at_of(staff.grid, tile)
    is_city = at is not None and (tile in staff.intel.cities or staff.view.own_city_on(tile) is not None)
    is_hostile = choice.purpose in (staffs.STORM, staffs.CHARGE, staffs.STRIKE, staffs.INTRIGUE)
    return Choice(
        purpose=staffs.PURPOSE_NAMES[choice.purpose],
        subject=subject,
        at=at,
        option=choice.option if is_hostile else _option(staff, choice),
        **{name: getattr(choice, name) for name in FACTS},
        _key=key_of(choice),
        _seat=seat_mark,
        _place=f"{city_name(tile)} at {at}" if is_city else str(at),
        _owner=player_name(choice.option, staff.view.barbarians) if is_hostile else "",
        _terms="" if choice.offer is None else choice.offer.words(staff.rules),
    )


def _option(staff: Staff, choice: staffs.Choice) -> Any:
    match choice.purpose:
        case staffs.MAKE | staffs.BUY | staffs.AID_WONDER:
            return staff.rules.item_name(choice.option)
        case staffs.WORK:
            return KEY_NAMES[choice.option]
        case staffs.SWEEP | staffs.MOVE_ON:
            return DIRECTIONS[choice.option]
        case staffs.STUDY:
            return advance_name(staff.rules, choice.option)
        case staffs.ADOPT:
            return staff.rules.governments[choice.option].name
        case staffs.SET_RATES:
            return rates_of(choice.option)
        case staffs.TAKE_STANCE:
            return STANCES[choice.option]
        case staffs.OFFER | staffs.ACCEPT | staffs.DECLINE if offer := choice.offer:
            return tuple(term.gold() or term.words(staff.rules) for term in (offer.give, offer.ask))
    return None
