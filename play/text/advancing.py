"""Playing on until something needs the model, and telling it what has changed.

`set_out` begins a trip. Each turn is then closed with `close_turn`, and the next opened with `open_turn`, until that
says to stop. Whoever runs the game plays the other seats in between.
"""

from collections.abc import Iterable

from ..seat.records.names import city_name, player_name
from ..seat.records.news import Event
from ..seat.view import View
from . import decisions, pages, production, standing
from .desk import Desk, name_of
from .manual import with_uses
from .notebook import Trip
from .phrases import fitted, listed, page, sentence, some, tallied

QUIET_TURNS = 6  # for which routine decisions are gathered
ROOM_FOR_NEWS = 1500  # characters
ROOM_FOR_DECISIONS = 2400
ALARMS = ("war", "contact", "apollo", "launch", "ship_lost", "eliminated", "nuclear")
TOLD_AS_DECISIONS = ("offer",)


def set_out(desk: Desk, turns: int) -> None:
    view = desk.view
    desk.book.trip = Trip(
        first_turn=view.turn,
        last_turn=view.turn + turns,
        before=_measures(view),
        known_cities=[city.id for city in view.foreign_cities],
        threatened=[city.id for city in view.cities if city.threat > 0],
    )


def close_turn(desk: Desk) -> None:
    if desk.seat._host.is_open():  # it is not, if a rival failed in the last call
        _tidy_up(desk)
    before = desk.delegation.decisions
    desk.seat.end_turn()
    desk.book.tally.delegated += desk.delegation.decisions - before


def _tidy_up(desk: Desk) -> None:
    book, found = desk.book, decisions.needs(desk)
    keys = {need.key for need in found}
    book.shown = [key for key in book.shown if key in keys or key.startswith(decisions.ASKED_ONCE)]
    waiting = {name_of(asker) for asker in desk.seat.waiting[:]}
    book.tally.left += sum(name_of(need.asker) in waiting for need in found)
    production.note_the_work(desk)
    book.labels, book.decided, book.bought = {}, [], []


def open_turn(desk: Desk) -> bool:
    """Whether to stop here."""
    trip = desk.book.trip
    if desk.seat.outcome is None:
        for city, item in production.strike_off_the_finished(desk):
            trip.finished.setdefault(item, []).append(city.name)
        trip.alarms += standing.press_the_attacks(desk)
    if desk.seat.outcome is None:
        trip.lines += standing.carry_out(desk)
    view = desk.view
    _gather(trip, view, view.events)
    if desk.seat.outcome or trip.alarms or view.turn >= trip.last_turn:
        return True
    new = [need for need in decisions.needs(desk) if need.key not in desk.book.shown]
    if view.turn - trip.first_turn < QUIET_TURNS:
        return any(need.is_urgent for need in new)
    return bool(new) or any(city.threat > 0 and city.id not in trip.threatened for city in view.cities)


def _gather(trip: Trip, view: View, events: Iterable[Event]) -> None:
    for event in events:
        is_own = event.seat == view.seat
        if event.kind == "advance":
            trip.learnt.append(event.detail)
        elif event.kind == "riot" and event.at:
            trip.riots.append(city_name(event.at[1] * view.width + event.at[0]))
        elif event.kind in ("won", "lost"):
            attacker, _, defender = event.detail.partition("/")
            dead = defender if event.kind == "won" else attacker
            (trip.killed if is_own == (event.kind == "won") else trip.lost).append(dead)
        elif event.kind in ALARMS or (event.kind == "captured" and not is_own):
            trip.alarms.append(f"turn {event.turn}: {event.text}")
        elif event.kind not in TOLD_AS_DECISIONS and not (is_own and event.kind in ("wonder", "part")):
            trip.lines.append(f"Turn {event.turn}: {event.text}")


def _measures(view: View) -> dict[str, int]:
    citizens = sum(city.size for city in view.cities)
    return {"point": view.score, "city": len(view.cities), "citizen": citizens, "unit": len(view.units)}


def report(desk: Desk) -> str:
    view, trip = desk.view, desk.book.trip
    changes = [
        some(count, noun) + f" ({count - trip.before[noun]:+})" * (count != trip.before[noun])
        for noun, count in _measures(view).items()
    ]
    heading = [f"Turn {view.turn} of {view.max_turns}: {listed(changes)}."]
    news = fitted(_news(desk, view, trip), ROOM_FOR_NEWS, "({} more lines of news are left out.)")
    if desk.seat.outcome:
        return page(heading, news, pages.ending(desk))
    waiting = decisions.listing(desk, ROOM_FOR_DECISIONS, only_new=True)
    return page(
        heading, pages.treasury(desk), news, ["Waiting for you:", *waiting] if waiting else "Nothing waits for you."
    )


def _news(desk: Desk, view: View, trip: Trip) -> list[str]:
    """The weightiest first."""
    learnt = [with_uses(desk, name) for name in trip.learnt]
    finished = [
        f"{item} in {listed(cities)}" if len(cities) == 1 else f"{len(cities)} {item}"
        for item, cities in trip.finished.items()
    ]
    threatened = [
        f"{city.name} ({some(city.threat, 'attack point')} near, {some(len(city.garrison), 'unit')} inside)"
        for city in view.cities
        if city.threat > 0
    ]
    seen = [
        f"{city} of {player_name(city.owner, view.barbarians)}"
        for city in view.foreign_cities
        if city.id not in trip.known_cities
    ]
    riots = list(dict.fromkeys(trip.riots))
    lists = {"Threatened": threatened, "Learnt": learnt, "Finished": finished, "Riots": riots, "Newly seen": seen}
    return [
        *(f"! {sentence(alarm)}" for alarm in dict.fromkeys(trip.alarms)),
        *[sentence(f"Battles: you beat {tallied(trip.killed)}; you lost {tallied(trip.lost)}")]
        * bool(trip.killed or trip.lost),
        *(sentence(f"{title}: {listed(entries, 10)}") for title, entries in lists.items() if entries),
        *dict.fromkeys(trip.lines),
    ]
