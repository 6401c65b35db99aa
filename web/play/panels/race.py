"""The race to each of a game's endings: how it is won, and how far the seat has come."""

from dataclasses import dataclass, field
from typing import Any

from ....play.seat import handbook
from ....play.seat.counsel import Counsel
from ....play.seat.records.names import counted, goal_words
from ....play.seat.records.race import Ship, Spaceship, parts_in_words
from ....play.seat.view import View
from .offers import city_at

APOLLO = "Apollo Program"


@dataclass
class Lane:
    ending: str  # goal, conquest, spaceship or points
    title: str
    rule: str
    status: str
    share: float  # of the way, for a bar
    alarm: str = ""  # about a rival that is ahead
    details: list[str] = field(default_factory=list)


def lanes(view: View, counsel: Counsel) -> list[Lane]:
    if view.goal:
        return [_goal(view, counsel, *view.goal)]
    space = [_space(view, counsel, view.spaceship)] if view.spaceship else []
    has_rivals = any(rival.relation != "allied" for rival in view.rivals)
    return [*space, *[_conquest(view, counsel)] * has_rivals, _points(view, counsel)]


def _turns_left(view: View) -> str:
    return f"{counted(view.max_turns - view.turn, 'turn')} left"


def _goal(view: View, counsel: Counsel, kind: str, amount: int) -> Lane:
    title, rule = f"Goal: {goal_words(kind, amount)}", handbook.goal_in_words((kind, amount), [])
    if kind == "hold":
        return Lane("goal", title, rule, _turns_left(view), view.turn / view.max_turns)
    progress, unit = counsel.goal_progress(), "%" * (kind == "explore")
    return Lane("goal", title, rule, f"{progress}{unit} of {amount}{unit}, with {_turns_left(view)}", progress / amount)


def _conquest(view: View, counsel: Counsel) -> Lane:
    rivals = [rival.id for rival in view.rivals if rival.alive and rival.relation != "allied"]
    known, taken = sum(city.owner in rivals for city in view.foreign_cities), counsel.conquests()
    status = f"{taken} taken, {known} known" if known or taken else "No city found"
    return Lane(
        "conquest",
        "Conquest",
        "Take every rival city. A player with no city and no Settlers is out.",
        status if rivals else "No rival left",
        taken / (taken + max(1, known)) if rivals else 1,
        details=[f"You have taken {taken} and know of {known} more. The fog may hide others."] * bool(known or taken),
    )


def _points(view: View, counsel: Counsel) -> Lane:
    seen = [f"Player {rival.id} has {rival.score}." for rival in view.rivals if rival.score is not None]
    return Lane(
        "points",
        f"Points on turn {view.max_turns}",
        f"If nobody has won by turn {view.max_turns}, the most points win. They come from citizens and advances.",
        f"You have {view.score}",
        view.turn / view.max_turns,
        details=[*handbook.about_points(counsel.rules), " ".join(seen) or "The fog hides your rivals' points."],
    )


def _space(view: View, counsel: Counsel, race: Spaceship) -> Lane:
    """The advances are most of the way, and so take most of the bar."""
    needed = _advances_for_space(counsel)
    learnt, parts = len(needed.intersection(view.advances)), sum(handbook.smallest_ship(counsel.rules).values())
    built = parts - sum(race.lacks.values())
    if own := _own_launch(view, race):
        status = f"Arrives on turn {own.arrives_on}" + ", too late" * ((own.arrives_on or 0) > view.max_turns)
    elif race.can_launch:
        status = "Ready to launch"
    elif race.can_build and (built or learnt == len(needed)):
        status = f"{built} of {parts} parts"
    else:
        status = f"Build the {APOLLO}" if learnt == len(needed) else f"{learnt} of {len(needed)} advances"
    rule = (
        f"Research far enough, build the {APOLLO} and {parts} parts, and launch. "
        "The first ship to arrive wins, unless its capital falls first."
    )
    share = 1 if own else (learnt + built) / (len(needed) + parts + 1)
    return Lane("spaceship", "Spaceship", rule, status, share, _rival_in_space(view, race))


def _needs_of_space(counsel: Counsel) -> list[str]:
    needs = (counsel.rules.buildings[name].needs for name in (APOLLO, *handbook.smallest_ship(counsel.rules)))
    return list(dict.fromkeys(filter(None, needs)))


def _advances_for_space(counsel: Counsel) -> set[str]:
    needed = _needs_of_space(counsel)
    for name in needed:
        advance = counsel.rules.advances[name]
        needed += {advance.needs, advance.also_needs} - {None, *needed}
    return set(needed)


def _own_launch(view: View, race: Spaceship) -> Ship | None:
    return next((ship for ship in race.launches if ship.seat == view.seat), None)


def _is_friendly(view: View, ship: Ship) -> bool:
    return ship.seat == view.seat or any(each.id == ship.seat and each.relation == "allied" for each in view.rivals)


def _rival_in_space(view: View, race: Spaceship) -> str:
    ships = [ship for ship in (*race.launches, *race.building) if not _is_friendly(view, ship)]
    if in_time := [ship for ship in ships if ship.arrives_on and ship.arrives_on <= view.max_turns]:
        return f"Player {in_time[0].seat} arrives on turn {in_time[0].arrives_on}"
    parts, seat = max(((sum(ship.parts.values()), ship.seat) for ship in ships if not ship.arrives_on), default=(0, 0))
    return f"Player {seat} has {counted(parts, 'part')}" * (parts > 0)


def spaceship_panel(view: View, counsel: Counsel) -> dict[str, Any]:
    race = view.spaceship
    if race is None:
        return {"about": "This game has no spaceship."}
    needed, has_left = handbook.smallest_ship(counsel.rules), _own_launch(view, race) is not None
    others = [ship for ship in race.building if ship.seat != view.seat]
    return {
        "status": _space(view, counsel, race).status,
        "about": "The first spaceship to arrive wins the game.",
        "ships": [_ship(view, ship) for ship in (*race.launches, *others)],
        "stages": _stages(view, counsel, race) * (not race.can_launch),
        "meters": [(name, count, needed[name]) for name, count in race.parts.items()] * race.can_build * (not has_left),
        "has_tree": not _advances_for_space(counsel).issubset(view.advances),
        "question": "Launch now?",
    }


def _stages(view: View, counsel: Counsel, race: Spaceship) -> list[tuple[str, bool]]:
    """Each with whether it is done."""
    missing = _advances_for_space(counsel).difference(view.advances)
    slowest, fastest = counsel.flights()
    has_left = _own_launch(view, race) is not None
    parts = ", ".join(f"{count} {name}" for name, count in handbook.smallest_ship(counsel.rules).items())
    research = f"Learn {', '.join(_needs_of_space(counsel))}."
    haste = f" That takes {counted(len(missing), 'more advance')}, so found many cities and keep science high."
    launch = (
        f"Launch by turn {view.max_turns - slowest}, since that ship flies for {counted(slowest, 'turn')}. With "
        f"more Structurals and Components it flies for as few as {fastest}, and may leave until turn "
        f"{view.max_turns - fastest}."
    )
    return [
        (research + haste * bool(missing), not missing),
        (f"Make the {APOLLO} in any city. Anybody's opens the race to all.", race.can_build),
        (f"Make {parts}, in any cities.", has_left or race.can_launch),
        (launch, has_left),
        ("Guard your capital until the ship arrives: it is lost if that falls.", False),
    ]


def _ship(view: View, ship: Ship) -> dict[str, Any]:
    """As an item of news."""
    whose = "Your ship" if ship.seat == view.seat else f"Player {ship.seat}'s ship"
    if ship.arrives_on is None:
        return {"text": f"{whose} has {parts_in_words(ship.parts)}."}
    if ship.arrives_on > view.max_turns:
        return {"text": f"{whose} would arrive on turn {ship.arrives_on}, after the game has ended.", "at": ship.at}
    fate = f"unless {city_at(view, ship.at) or 'the capital'} falls"
    tone = "good" if _is_friendly(view, ship) else "bad"
    return {"text": f"{whose} arrives on turn {ship.arrives_on}, {fate}.", "at": ship.at, "tone": tone}
