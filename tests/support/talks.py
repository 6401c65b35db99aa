"""Drawn positions for the spaceship and for deals, in which every seat is in command."""

from positions import board, town

from hegemon.configs.rules import numbers_of
from hegemon.sim.decisions import COMMAND
from hegemon.sim.mechanics.contact import make_contact
from hegemon.sim.numbers import bit
from hegemon.sim.state.talks import A_PEACE, AN_ADVANCE, SOME_GOLD, Offer, Term
from hegemon.sim.turn import answer, run
from hegemon.staff.agenda import choices_for, choose
from hegemon.staff.brain import StaffedBrain
from hegemon.staff.choices.choice import PURPOSE_NAMES

PROVINCE = {"size": 9, "improved": True, "garrison": ["Riflemen"] * 2, "buildings": ["Temple", "Cathedral", "Factory"]}


def space_age(seats=2, **keys):
    """A game file in which a ship can be built and flown within sixty turns. Each seat has an island."""
    rows = ["." * 12 * seats] + ["...pfpfpfp.." * seats, "...fpfpfpf.." * seats] * 3 + ["." * 12 * seats]
    plans = [
        {
            "advances": "all",
            "gold": 400,
            "government": "Monarchy",
            "cities": [PROVINCE | {"at": [12 * seat + x, y]} for x, y in ((5, 2), (8, 4), (4, 5))],
        }
        for seat in range(seats)
    ]
    game = {"map": {"text": "\n".join(rows)}, "seats": plans, "pace": {"production": 20}, "max_turns": 90}
    return game | {"spaceship": True, "deals": True} | keys


def empires(count=2, met=True, **keys):
    """Each has a capital at x = 8 * seat, and a second city three tiles east, out of its neighbours' sight."""
    game = board("g" * 8 * count, ["idle"] * count, **{"spaceship": True, "deals": True} | keys)
    for player in game.players[:count]:
        town(game, player.seat, 8 * player.seat, size=2)
        town(game, player.seat, 8 * player.seat + 3, size=2)
        player.science_rate = 0
        game.brains[player.seat] = StaffedBrain()
        game.brains[player.seat].begin(game, player)
        player.outside = bit(COMMAND)
        for other in range(player.seat if met else 0):
            make_contact(game, player.seat, other)
    game.events = []
    return game


def turn_of(game, seat, turn=0):
    """Play on to the seat's command in that turn or, if that has passed, its next. Returns its staff."""
    run(game)
    while not game.is_over() and (game.seat != seat or game.turn < turn):
        answer(game, 0)
        run(game)
    return game.brains[seat].staff(game, game.players[seat])


def term(given):
    if isinstance(given, int):
        return Term(SOME_GOLD, given)
    return Term(A_PEACE) if given == "peace" else Term(AN_ADVANCE, numbers_of("advances")[given])


def offer(proposer, receiver, give, ask):
    return Offer(proposer, receiver, term(give), term(ask))


def take(staff, subject, purpose):
    choose(staff, subject, next(each for each in choices_for(staff, subject) if PURPOSE_NAMES[each.purpose] == purpose))


def logged(game, *kinds):
    return [(event.what, event.seat, event.detail) for event in game.events if event.what in kinds]
