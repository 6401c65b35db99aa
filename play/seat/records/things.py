"""What a view lists: plain read-only records."""

from dataclasses import dataclass, field
from typing import ClassVar, TypeAlias

from ....sim.fog.view import View
from ....sim.mechanics.diplomacy import STANCES, stance_towards
from ....sim.numbers import NONE, has_bit
from ....sim.rules.records import DOMAINS, ITEMS, MOVE, ROLES
from ....sim.state import objects, talks
from ....sim.state.scenario import NO_GOAL
from ....staff.choices.cities import NEVER_DONE, turns_to_make
from ....staff.knowledge.danger import threat_at
from ....staff.knowledge.mission import MISSION_NAMES
from ....staff.knowledge.notes import Staff
from ....staff.routes.crossing import is_afloat
from .names import At, at_of, city_name

ACTIVITIES = ("awake", "fortifying", "fortified", "sentry", "working", "travelling")
RELATIONS = ("war", "peace", "allied")
WITH_A_RIVAL = {"stance": "towards", "talks": "with", "offer": "from"}  # matters, and how each is worded

Term: TypeAlias = str | int  # "peace", the name of an advance, or so much gold


@dataclass(frozen=True, slots=True)
class Unit:
    """One of the seat's own units.

    Attributes:
        id: It lasts. A seat numbers units as it makes or meets them, so an id tells nothing of what others have made.
        type: A key of `View.unit_types`.
        at: Its tile, as `(x, y)`.
        attack: That of its type.
        defence: That of its type.
        role: `settle`, `attack`, `defend`, `naval`, `air`, `transport` or `special`.
        domain: Whether it moves on land, at sea or in the air.
        moves: Those that it has left this turn.
        veteran: A veteran is half as strong again.
        activity: `awake`, `fortifying`, `fortified`, `sentry`, `working` or `travelling`.
        aboard: Whether a ship carries it.
        fuel: The turns that an aircraft can stay up.
        home: The id of the city that supports it.
        mission: The name of its mission.
        target: The tile that its mission leads to.
    """

    kind: ClassVar[str] = "unit"

    id: int
    type: str
    at: At
    attack: int
    defence: int
    role: str
    domain: str
    moves: float
    veteran: bool
    activity: str
    aboard: bool
    fuel: int
    home: int | None
    mission: str | None
    target: At | None
    _seat: int = field(compare=False, repr=False)  # tells one seat's things from those of any other seat or game

    def __str__(self) -> str:
        return f"{self.type} {self.id} at {self.at}"


@dataclass(frozen=True, slots=True)
class City:
    """One of the seat's own cities.

    Attributes:
        id: `y * width + x`, from which its name is made too.
        name: It may stand for the city in any call.
        at: Its tile, as `(x, y)`.
        size: Its citizens.
        food: The surplus each turn.
        shields: The surplus each turn, after the support of its units.
        trade: Each turn.
        food_stored: Towards the next citizen.
        shields_stored: Towards what it is making.
        happy: Citizens.
        unhappy: Citizens.
        rioting: If so, it makes no shields and pays no taxes.
        making: The name of a unit, building or wonder.
        turns: Until that is done, or None for never.
        price: The gold that would buy the rest.
        can_buy: Whether `Seat.buy` is allowed now.
        can_build: The names that `Seat.build` takes.
        buildings: Those that it has, and its wonders.
        garrison: The ids of the seat's units in it.
        port: Whether it stands beside water.
        threat: The summed attack of the enemies that could soon be there.
    """

    kind: ClassVar[str] = "city"

    id: int
    name: str
    at: At
    size: int
    food: int
    shields: int
    trade: int
    food_stored: int
    shields_stored: int
    happy: int
    unhappy: int
    rioting: bool
    making: str
    turns: int | None
    price: int
    can_buy: bool
    can_build: tuple[str, ...]
    buildings: tuple[str, ...]
    garrison: tuple[int, ...]
    port: bool
    threat: int
    _seat: int = field(compare=False, repr=False)

    def __str__(self) -> str:
        return f"{self.name} at {self.at}"


@dataclass(frozen=True, slots=True)
class Matter:
    """A matter of state that needs a decision. A unit and a city have a `kind` too: "unit" and "city".

    Attributes:
        kind: `research`, `government`, `rates`, `treasury` or `spaceship`; or with a rival, `stance`, `talks` or
            `offer`.
        rival: The seat that it is about, if any.
    """

    kind: str
    rival: int | None = None

    def __str__(self) -> str:
        return self.kind if self.rival is None else f"{self.kind} {WITH_A_RIVAL[self.kind]} player {self.rival}"


@dataclass(frozen=True, slots=True)
class ForeignUnit:
    """Another player's unit as it was last seen. It is forgotten after 24 turns.

    Attributes:
        id: A number below 0, which lasts.
        type: A key of `View.unit_types`.
        at: Where it was.
        owner: Its seat.
        attack: That of its type.
        defence: That of its type.
        turn: When it was last seen.
        in_sight: Whether it can be seen now.
    """

    id: int
    type: str
    at: At
    owner: int
    attack: int
    defence: int
    turn: int
    in_sight: bool

    def __str__(self) -> str:
        return f"{self.type} {self.id} at {self.at}"


@dataclass(frozen=True, slots=True)
class ForeignCity:
    """Another player's city as it was last seen.

    Attributes:
        id: `y * width + x`.
        name: Its name.
        at: Its tile, as `(x, y)`.
        owner: Its seat.
        size: Its citizens.
        walls: Whether it had City Walls.
        defenders: How many units stood in it.
        defence: That of the best type among them.
        turn: When it was last seen.
        in_sight: Whether it can be seen now.
    """

    id: int
    name: str
    at: At
    owner: int
    size: int
    walls: bool
    defenders: int
    defence: int
    turn: int
    in_sight: bool

    def __str__(self) -> str:
        return f"{self.name} at {self.at}"


@dataclass(frozen=True, slots=True)
class Rival:
    """Another civilization, which may be an ally.

    Attributes:
        id: Its seat.
        met: Whether the two have made contact.
        alive: Whether it is still in the game.
        relation: `war`, `peace` or `allied`.
        stance: What this seat wants, `peace` or `war`; None if it can take no stance.
        notice_given: Whether this seat has turned to war under a treaty that still holds.
        score: Its points, or None under fog.
        can_offer: Whether there are talks this turn, in which the seat has made no offer yet.
        next_talks: The later turn on which there will be talks, if any.
        advances: Those that it had at the last talks; None before the first.
        offered: What the seat would give and what it asks, while its offer waits for an answer.
        peace_binds: The turns for which a deal still keeps the two at peace.
    """

    id: int
    met: bool
    alive: bool
    relation: str
    stance: str | None
    notice_given: bool
    score: int | None
    can_offer: bool
    next_talks: int | None
    advances: tuple[str, ...] | None
    offered: tuple[Term, Term] | None
    peace_binds: int


@dataclass(frozen=True, slots=True)
class Offer:
    """A rival's offer that waits for an answer. A term is "peace", the name of an advance, or a number of gold.

    Attributes:
        rival: Who has made it.
        give: What the rival would give.
        ask: What it asks of this seat.
        can_accept: False if the seat lacks the gold, or has learnt the advance meanwhile.
    """

    rival: int
    give: Term
    ask: Term
    can_accept: bool
    _seat: int = field(compare=False, repr=False)

    def __str__(self) -> str:
        return f"player {self.rival}'s offer of {term_in_words(self.give)} for {term_in_words(self.ask)}"


@dataclass(frozen=True, slots=True)
class Region:
    """A known land or sea.

    Attributes:
        id: The seat's home is land 1. Other numbers may change as the known map grows.
        kind: `land` or `sea`.
        tiles: How many of its tiles have been seen.
        explored: Whether that is all of them.
        touches: The ids of the regions of the other kind that lie beside it.
    """

    id: int
    kind: str
    tiles: int
    explored: bool
    touches: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Strength:
    """What one player is known to have on one land.

    Attributes:
        owner: Its seat.
        region: The land's id. 0 holds those at sea, or on a tile that was never seen.
        attack: The sum over its units there.
        defence: The sum over its units there.
        cities: How many it has there.
    """

    owner: int
    region: int
    attack: int
    defence: int
    cities: int


@dataclass(frozen=True, slots=True)
class UnitType:
    """A type of unit, under this game's rules.

    Attributes:
        attack: Its strength when it attacks.
        defence: Its strength when it is attacked.
        moves: Each turn.
        cost: In shields.
        role: As for a `Unit`.
        domain: As for a `Unit`.
        cargo: How many units it can carry.
        needs: The advance that allows it.
    """

    attack: int
    defence: int
    moves: int
    cost: int
    role: str
    domain: str
    cargo: int
    needs: str | None


def own_unit(staff: Staff, unit: objects.Unit, seat_mark: int) -> Unit:
    mission = staff.mission_of(unit)
    home = staff.view.home_of(unit)
    return Unit(
        id=unit.serial,
        type=unit.kind.name,
        at=at_of(staff.grid, unit.tile),
        attack=unit.kind.attack,
        defence=unit.kind.defence,
        role=ROLES[unit.kind.role],
        domain=DOMAINS[unit.kind.domain],
        moves=unit.moves / MOVE,
        veteran=unit.veteran,
        activity=ACTIVITIES[unit.activity],
        aboard=is_afloat(staff.view, unit),
        fuel=unit.fuel,
        home=None if home is None else home.tile,
        mission=None if mission is None else MISSION_NAMES[mission.kind],
        target=None if mission is None or mission.tile == NONE else at_of(staff.grid, mission.tile),
        _seat=seat_mark,
    )


def own_city(staff: Staff, city: objects.City, seat_mark: int) -> City:
    view, rules = staff.view, staff.rules
    turns = turns_to_make(view, city, city.item)
    return City(
        id=city.tile,
        name=city_name(city.tile),
        at=at_of(staff.grid, city.tile),
        size=city.size,
        food=city.food,
        shields=city.shields - city.support,
        trade=city.trade,
        food_stored=city.food_store,
        shields_stored=city.shield_store,
        happy=city.happy,
        unhappy=city.unhappy,
        rioting=city.rioting,
        making=rules.item_name(city.item),
        turns=None if turns == NEVER_DONE else turns,
        price=view.price_to_buy(city),
        can_buy=view.can_buy(city),
        can_build=tuple([rules.item_name(item) for item in range(ITEMS) if view.can_build(city, item)]),
        buildings=tuple([building.name for building in rules.buildings if city.has(building.id)]),
        garrison=tuple([unit.serial for unit in view.units_on(city.tile) if unit.owner == view.seat]),
        port=view.is_shore(city.tile),
        threat=threat_at(staff, city.tile),
        _seat=seat_mark,
    )


def rival(staff: Staff, seat: int) -> Rival:
    view, me = staff.view, staff.me
    last = view.talks_with(seat)
    return Rival(
        id=seat,
        met=me.has_met(seat),
        alive=view.is_in_game(seat),
        relation=RELATIONS[me.regard[seat]],
        stance=STANCES[stance_towards(me, seat)] if view.has_stance_towards(seat) else None,
        notice_given=has_bit(me.cancel_planned, seat),
        score=None if staff.intel.fog else view.score_of(seat),
        can_offer=view.is_talking(seat),
        next_talks=next_talks(view, seat),
        advances=tuple(each.name for each in staff.rules.advances if last.known[each.id]) if last else None,
        offered=terms_of(view, last.offer) if last and last.offer and last.status == talks.WAITING else None,
        peace_binds=view.turns_bound(seat),
    )


def next_talks(view: View, rival: int) -> int | None:
    if not view.has_deals or not view.me.has_met(rival) or not view.is_in_game(rival) or view.is_ally(rival):
        return None
    constants, last = view.rules.constants, view.talks_with(rival)
    turn = max(view.turn() + 1, last.turn + constants.talks_every if last else 0)
    return turn if turn < view.max_turns - constants.settling_in * (view.goal == NO_GOAL) else None


def terms_of(view: View, offer: talks.Offer) -> tuple[Term, Term]:
    return offer.give.gold() or offer.give.words(view.rules), offer.ask.gold() or offer.ask.words(view.rules)


def term_in_words(term: Term) -> str:
    return term if isinstance(term, str) else f"{term} gold"


def offer_from(view: View, rival: int, seat_mark: int) -> Offer | None:
    offer = view.offer_from(rival)
    return None if offer is None else Offer(rival, *terms_of(view, offer), view.can_accept(rival), seat_mark)
