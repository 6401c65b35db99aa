"""Helpers for the tests of `Seat`."""

from positions import building, everything_in
from talks import offer

import hegemon
from hegemon.play.seat.records.things import Matter
from hegemon.sim.checksum import checksum
from hegemon.sim.mechanics.cities import add_building
from hegemon.sim.mechanics.deals import make_offer, open_talks
from hegemon.sim.state.spaceship import Spaceship

WAR = [{"seat": 0, "towards": 1, "regard": "enemies"}, {"seat": 1, "towards": 0, "regard": "enemies"}]


def drawn(picture, units=(), cities=(), theirs=None, fog=False, own=None, **keys):
    """Seat 0 on the drawn map, at war with an idle rival. Each also has Settlers parked out of sight below it.

    A unit is `(type, x, y)`, and a city `(x, y)` or its keys in a game file.
    """
    rows = ["".join(row.split()) for row in picture.strip().splitlines()]
    text = "\n".join(row.ljust(max(6, len(rows[0])), "x") for row in [*rows, *[""] * 6, "0xx1"])

    def plan(seat, units=(), cities=(), **rest):
        placed = [{"unit": name, "at": [x, y]} for name, x, y in [*units, ("Settlers", 3 * seat, len(rows) + 6)]]
        towns = [city if isinstance(city, dict) else {"at": list(city), "size": 2} for city in cities]
        return {"units": placed, "cities": towns, **rest}

    seats = [plan(0, units, cities, **own or {}), plan(1, **theirs or {})]
    game = {"map": {"text": text}, "seats": seats, "relationships": WAR, **keys}
    return hegemon.take_seat(game, "idle", fog=fog)


def in_talks(**keys):
    """With a rival whose Militia are in sight. Each has 100 gold, and advances that the other lacks."""
    own = {"gold": 100, "advances": ["Pottery", "Masonry", "Space Flight", "Plastics"]}
    theirs = {"gold": 100, "advances": ["Alphabet", "Masonry"], "cities": [(11, 1)], "units": [("Militia", 3, 0)]}
    seat = drawn("\n".join(["g" * 12] * 3), [("Diplomat", 2, 0)], [(1, 1)], theirs, True, own, **{"deals": True} | keys)
    while not seat.view.rivals[0].can_offer and seat.view.turn < 1:
        seat.end_turn()
    return seat


def offer_to(seat, give, ask):
    """As if player 1 had made it in its last turn."""
    game = game_of(seat)
    open_talks(game, game.players[1])
    make_offer(game, game.players[1], offer(1, 0, give, ask))
    seat._view = None


def build_ship(seat, owner, parts):
    """After the Apollo Program, which the rival is given."""
    game = game_of(seat)
    if game.apollo_builder < 0:
        add_building(game, game.players[1].cities[0], building("Apollo Program"))
    game.players[owner].spaceship = Spaceship(*parts)
    seat._view = None


def game_of(seat):
    return seat._host.game


def sum_of(seat):
    return checksum(game_of(seat))


def all_of(seat):
    """The whole game, with the staff's notes and what each seat has seen, as plain data."""
    return everything_in(game_of(seat))


def unit(seat, number):
    """As it is now, or None. Drawn units are numbered from 1, after any garrisons."""
    return next((each for each in seat.view.units if each.id == number), None)


def turns_until(seat, is_done, most):
    for turns in range(most + 1):
        if is_done():
            return turns
        seat.end_turn()
    raise AssertionError(f"not done in {most} turns:\n{seat.view.text()}")


def take_first_choices(seat, turns):
    for _ in range(turns):
        if seat.outcome is None:
            for subject in seat.waiting:
                seat.choose(seat.choices(subject)[0])
        if seat.outcome is None:
            seat.end_turn()


def subjects_of(seat):
    view = seat.view
    dealings = [Matter(kind, rival.id) for rival in view.rivals for kind in ("talks", "offer")]
    return [
        *view.units,
        *view.cities,
        *view.rivals,
        *dealings,
        "research",
        "government",
        "rates",
        "treasury",
        "spaceship",
    ]
