"""`hegemon.Seat`: look, give orders in any order, end the turn."""

import os
from collections.abc import Callable, Collection
from typing import Any, Protocol, TypeAlias

from ...sim.errors import InputError
from ...staff import agenda
from ...staff.knowledge.notes import Staff
from . import orders
from .arguments import advance_name, is_whole, shown, subject_from, tile_from, unit_from
from .choices import Choice, offered
from .delegation import GROUPS, Delegation, deputy_from, is_common, matters_from
from .locking import Lock, one_thread_at_a_time
from .records.news import Event, all_told
from .records.routes import Route, route_of
from .records.rulebook import Table, rulebook_of
from .records.things import City, Matter, Offer, Rival, Term, Unit
from .research import advance_from, way_to
from .subjects import Asker, Waiting, asker_of
from .view import View, look

Named: TypeAlias = Asker | Rival | Offer | int | str  # a subject, as a caller may give it
Style: TypeAlias = str | os.PathLike[str]
Events: TypeAlias = tuple[Event, ...]


class Host(Protocol):
    """Whoever runs the game for a seat."""

    mark: int  # tells this seat's units, cities and choices from those of any other seat or game
    lock: Lock
    seat: int
    delegations: dict[int, Delegation]  # of each seat that it plays

    def staff(self) -> Staff: ...

    def outcome(self) -> str | None: ...

    def cause(self) -> str:
        """Of the game's ending. It is empty until then."""

    def is_open(self) -> bool:
        """Whether the seat may give orders now."""

    def after_order(self) -> None: ...

    def end_turn(self) -> None: ...

    def play_out(self, player: Any, turns: int | None) -> None: ...

    def save(self, path: str | os.PathLike[str]) -> None: ...

    def imagine(self, seed: int, rival: Any) -> "Seat": ...


@one_thread_at_a_time
class Seat:
    """One player's place in a game. `hegemon.take_seat` makes one, and a `Commander` is handed one each turn.

    Orders act at once, and return the events that they caused. An illegal call raises ValueError, says why, and changes
    nothing. A unit or a city is given as its object from a view or as its `id`, and a city also by its name. Names may
    be in any letter case.

    `copy.deepcopy(seat)` is a game of its own, with the same chance to come and all that the fog hides, and it accepts
    the original's choices. Threads may share a seat: each call, copy and save waits for the one under way.
    """

    def __init__(self, host: Host) -> None:
        self._host = host
        self._view: View | None = None
        self._rules: Table | None = None

    @property
    def view(self) -> View:
        """What the seat knows now."""
        if self._view is None:
            self._view = look(self._host.staff(), self._host.mark)
        return self._view

    @property
    def rules(self) -> Table:
        """This game's `units`, `buildings`, `advances`, `governments`, `terrain`, `constants` and `pace`, read-only.

        A key is also an attribute, as in `rules.units["Chariot"].cost`. Costs are at the game's pace. The spaceship's
        parts are among the `buildings` in every game.
        """
        if self._rules is None:
            self._rules = rulebook_of(self._host.staff().rules)
        return self._rules

    @property
    def outcome(self) -> str | None:
        """None until it is "win", "draw" or "loss".

        A seat that is out loses at once, unless its side plays on. The game is then played until that is decided.
        """
        return self._host.outcome()

    @property
    def waiting(self) -> list[Asker]:
        """The *subjects* that need a decision and have not been delegated: units, cities and matters of state.

        A loop over the list passes over those that have gone, or have got their orders, since it was made.
        """
        staff, delegation = self._host.staff(), self._host.delegations[self._host.seat]
        subjects = agenda.waiting(staff) if self._host.is_open() else []
        subjects = [each for each in subjects if delegation.is_left_to_the_seat(staff, each)]
        askers = [asker_of(staff, each, self._host.mark) for each in subjects]
        return Waiting(askers, self._still_waits)

    @property
    def research_goal(self) -> str | None:
        """The advance that `aim_for` named, until it is known."""
        staff = self._host.staff()
        way = self._host.delegations[self._host.seat].way_to_the_goal(staff)
        return advance_name(staff.rules, way[-1]) if way else None

    def way_to(self, advance: str) -> tuple[str, ...]:
        """The advances that `aim_for` would research, in order. The last is this one, and a known one has none."""
        staff = self._host.staff()
        return tuple(advance_name(staff.rules, each) for each in way_to(staff, advance_from(staff, advance)))

    def choices(self, subject: Named) -> list[Choice]:
        """The subject's choices, of which there are at most 16. One that has gone, or cannot be decided now, has none.

        Besides those in `waiting`, the subject may be any own unit or city, one of `view.rivals` or `view.offers`, or
        "research", "government", "rates", "treasury" or "spaceship".
        """
        staff, mark = self._host.staff(), self._host.mark
        found = subject_from(staff, subject, mark)
        if found is None or not self._host.is_open():
            return []
        asker = asker_of(staff, found, mark)
        return [offered(staff, asker, choice, mark) for choice in agenda.choices_for(staff, found)]

    def advice(self, subject: Named, style: Style = "marshal") -> Choice | None:
        """The choice that this style would take, on whichever page it is. None if the subject has no choices."""
        staff, mark, deputy = self._host.staff(), self._host.mark, deputy_from(style)
        found = subject_from(staff, subject, mark)
        if found is None or not self._host.is_open() or (choice := deputy.pick(staff, found)) is None:
            return None
        return offered(staff, asker_of(staff, found, mark), choice, mark)

    def route(self, unit: Unit | int, at: Any) -> Route | None:
        """The unit's way there by the seat's own map, on which unseen tiles count as open.

        It is None if there is no way, or if the unit would need a ship or a stop for fuel.
        """
        staff = self._host.staff()
        return route_of(staff, unit_from(staff, unit, self._host.mark), tile_from(staff.grid, at))

    def delegate(self, matters: Named | Collection[Named], style: Style | None = "marshal") -> None:
        """From now on the style decides these, if you have not by the turn's end. `style=None` takes them back.

        `matters` is one or a list of "units", "cities", "state", and single subjects. "state" is all that is neither a
        unit nor a city, purchases and deals included. What you say of a single subject holds until you name its whole
        group again. With `ally="self"`, a group, or a matter such as "rates", is delegated in every seat of your side.

        If you delegate all three groups, the game is the one that the style would play alone. Copies, imagined seats,
        positions and saved games keep a delegation.
        """
        self._check_open()
        host, deputy = self._host, None if style is None else deputy_from(style)
        names = matters_from(host.staff(), matters, host.mark)
        for name in sorted(names, key=lambda name: name not in GROUPS):
            for seat in host.delegations if is_common(name) else [host.seat]:
                host.delegations[seat].assign(name, deputy)

    def choose(self, choice: Choice) -> Events:
        """Carry out a choice. An old one is accepted if its subject still has it, on any page."""
        return self._give(orders.choose, self._host.mark, choice)

    def order(self, unit: Unit | int, order: str, at: Any = None) -> Events:
        """Press one key, or give a mission. Either replaces the unit's mission, and acts at once."""
        return self._give(orders.order, self._host.mark, unit, order, at)

    def build(self, city: City | int | str, item: str) -> Events:
        """Make a unit, a building or a wonder. The shields gathered so far are kept."""
        return self._give(orders.build, self._host.mark, city, item)

    def buy(self, city: City | int | str) -> Events:
        """Pay for the rest of what the city is making. It is finished next turn, and cannot be changed in this one."""
        return self._give(orders.buy, self._host.mark, city)

    def research(self, advance: str) -> Events:
        """Choose an advance, while none is being researched. If the bulbs in hand pay for it, it is learnt at once."""
        return self._give(orders.research, advance)

    def aim_for(self, advance: str | None) -> Events:
        """Set a research goal, or drop it with None. Until it is known, the seat researches `way_to(advance)` unasked.

        What is under way is finished first. The goal goes before a style that "state" was delegated to, and is kept
        wherever a delegation is. `play_out` does not follow it.
        """
        return self._give(orders.aim_for, self._host.delegations[self._host.seat], advance)

    def set_rates(self, science: int, luxury: int) -> Events:
        """Split the empire's trade, in tenths. What is left after science and luxury is tax."""
        return self._give(orders.set_rates, science, luxury)

    def adopt(self, government: str) -> Events:
        """Start a revolution, which brings this government after two turns of anarchy.

        That is possible on turns 6, 14, 22 and so on, unless the game's rules say otherwise.
        """
        return self._give(orders.adopt, government)

    def set_stance(self, rival: Rival | int, stance: str) -> Events:
        """Want "peace" or "war" with a rival that the seat has met. Peace comes when both sides want it."""
        return self._give(orders.set_stance, rival, stance)

    def launch(self) -> Events:
        """Send the spaceship off. Everybody is told where from, and on which turn it arrives."""
        return self._give(orders.launch)

    def offer(self, rival: Rival | int, give: Term, ask: Term) -> Events:
        """Each term is "peace", the name of an advance, or a number of gold. The rival answers in its next turn."""
        return self._give(orders.offer, rival, give, ask)

    def answer(self, offer: Offer | Matter, accept: bool) -> Events:
        """One of `view.offers`. Those that are left unanswered are declined as the turn ends."""
        return self._give(orders.answer, self._host.mark, offer, accept)

    def end_turn(self) -> None:
        """Let what was delegated be decided, the missions go on, and the other seats play.

        What was left undecided stays as it is, except that research takes the first open advance, offers are declined,
        and aircraft and Triremes make for safety. What the missions bring up, such as a new city, is among the next
        turn's `waiting`.
        """
        self._view = None
        self._host.end_turn()
        if self._host.is_open():  # so that the view shows what is researched next
            self._host.delegations[self._host.seat].pursue_the_goal(self._host.staff())

    def imagine(self, seed: int, rival: Any = "classic") -> "Seat":
        """This seat in a made-up game that agrees with all that it has seen. Other seeds fill the fog otherwise.

        The new seat is at the same point of the same turn, with the same view, missions and waiting subjects, and takes
        this one's units, cities and choices as its own. `rival` plays every other seat there, allies included.
        """
        self._check_open()
        return self._host.imagine(seed, rival)

    def play_out(self, player: Any = "marshal", turns: int | None = None) -> None:
        """Let a script play this seat, from the rest of this turn on: for so many turns, or to the end.

        `marshal` keeps the missions. Any other script begins afresh, and leaves none.
        """
        if turns is not None and not (is_whole(turns) and turns >= 0):
            raise InputError(f"turns is a whole number from 0, or None for the rest of the game, not {shown(turns)}")
        self._view = None
        self._host.play_out(player, None if turns is None else int(turns))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a position, from which `hegemon.take_seat(position=path)` goes on."""
        self._host.save(path)

    def __getstate__(self) -> dict[str, Any]:
        """Another thread may play on before the host is copied, so the copy takes its own view."""
        return vars(self) | {"_view": None, "_rules": None}

    def __repr__(self) -> str:
        staff = self._host.staff()
        return f"<Seat {staff.view.seat} on turn {staff.turn}{f': {self.outcome}' if self.outcome else ''}>"

    def _check_open(self) -> None:
        if outcome := self._host.outcome():
            raise game_over(outcome)
        if not self._host.is_open():
            raise InputError("this seat's turn is over")

    def _give(self, order: Callable[..., None], *arguments: Any) -> Events:
        self._check_open()
        staff = self._host.staff()
        known = len(staff.intel.news or ())
        order(staff, *arguments)
        events = all_told((staff.intel.news or [])[known:], staff.grid, staff.view.seat, staff.view.barbarians)
        self._view = None
        self._host.after_order()
        return events

    def _still_waits(self, asker: Asker) -> bool:
        host, staff = self._host, self._host.staff()
        subject = subject_from(staff, asker, host.mark)
        if subject is None or not host.is_open():
            return False
        return host.delegations[host.seat].is_left_to_the_seat(staff, subject) and agenda.is_waiting(staff, subject)


def game_over(outcome: str) -> InputError:
    return InputError(f"the game is over, with a {outcome} for this seat")
