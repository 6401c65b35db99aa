"""What Orders' seat can reach: `marshal`'s missions move the units, and `classic` runs the cities and the state."""

from hegemon.baselines.marshal.player import best_choice
from hegemon.configs.styles import shipped_doctrine
from hegemon.sim.decisions import COMMAND, ORDER, REVIEW, WAKE
from hegemon.sim.fog.view import View
from hegemon.sim.mechanics.orders import standing_order
from hegemon.sim.numbers import bit
from hegemon.sim.setup.opening import hand_to_policy
from hegemon.sim.turn import answer, run
from hegemon.staff.agenda import choices_for, choose, end_turn, is_waiting, take_stock, waiting
from hegemon.staff.knowledge.notes import Notes, Staff
from hegemon.staff.missions.duty import carry_on


def give_missions(staff):
    while units := [subject for subject in waiting(staff) if subject.unit is not None]:
        for subject in units:
            if is_waiting(staff, subject):
                choose(
                    staff, subject, best_choice(staff, subject, choices_for(staff, subject, False), shipped_doctrine())
                )


def move_units(game, staff):
    """A staff gives orders only while the game asks for a whole turn, and may not have cities choose again here."""
    due = [(city, city.needs_orders) for city in staff.me.cities]
    asked, game.decision = game.decision, COMMAND
    take_stock(staff)
    give_missions(staff)
    carry_on(staff)
    give_missions(staff)
    end_turn(staff)
    game.decision = asked
    for city, needs_orders in due:
        city.needs_orders = needs_orders


def play_with_missions(game, seat):
    """`seat` is `classic`'s."""
    intel, notes = hand_to_policy(game, seat, bit(REVIEW) | bit(ORDER) | bit(WAKE), True), Notes()
    run(game)
    while not game.is_over():
        if game.decision == REVIEW:  # once a turn
            move_units(game, Staff(View(game, intel), notes))
            option = game.proposal
        else:
            option = standing_order(game.unit_asked()) if game.decision == ORDER else 0
        if not game.is_over():
            answer(game, option)
        run(game)
