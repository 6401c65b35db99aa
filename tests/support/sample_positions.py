"""Games under way, for tests of position files."""

import hegemon

OWN_GAME = {
    "base": "duel",
    "map": {"width": 16, "height": 12, "spacing": 6},
    "rules": {"units": {"Militia": {"cost": 5}}},
}


def in_mid_turn(game="duel", opponent="classic", turns=12, **arguments):
    seat = hegemon.take_seat(game, opponent, seed=4, **arguments)
    seat.play_out(turns=turns)
    for subject in seat.waiting[:2]:
        seat.choose(seat.choices(subject)[0])
    return seat
