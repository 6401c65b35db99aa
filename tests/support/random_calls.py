"""Calls of a `Seat` drawn at random, good and bad."""

from positions import RULES
from seats import subjects_of

from hegemon.configs.styles import STYLE_NAMES
from hegemon.play.seat.arguments import KEYS, MISSIONS
from hegemon.play.seat.delegation import GROUPS
from hegemon.sim.rules.records import ITEMS

ITEM_NAMES = [RULES.item_name(item) for item in range(ITEMS)]


def random_call(seat, chance):
    view = seat.view
    actor, city = chance.choice([*view.units, 0]), chance.choice([*view.cities, 0])
    x, y = getattr(actor, "at", (0, 0))
    near = (x + chance.randint(-5, 5), y + chance.randint(-5, 5))
    at = chance.choice(
        [None, near, near, chance.choice([*view.foreign_cities, *view.foreign_units, *view.cities, near])]
    )
    choices = seat.choices(chance.choice(seat.waiting[:] or subjects_of(seat)))
    assert len(choices) <= 16 and all(str(choice) for choice in choices)
    terms = ["peace", chance.randint(0, 60), chance.choice(RULES.advances).name, *view.advances[-1:]]
    calls = [
        *[lambda: seat.choose(chance.choice([each for each in choices if each.purpose != "disband"] or [None]))] * 4,
        *[lambda: seat.order(actor, chance.choice(MISSIONS), at)] * 6,
        *[lambda: seat.order(actor, chance.choice(KEYS))] * 2,
        lambda: seat.build(city, chance.choice(ITEM_NAMES)),
        lambda: seat.buy(city),
        lambda: seat.research(chance.choice(RULES.advances).name),
        lambda: seat.aim_for(chance.choice([None, chance.choice(RULES.advances).name])),
        lambda: seat.set_rates(chance.randint(0, 10), chance.randint(0, 5)),
        lambda: seat.adopt(chance.choice(RULES.governments).name),
        lambda: seat.set_stance(chance.randint(0, 3), chance.choice(["peace", "war"])),
        seat.launch,
        lambda: seat.offer(chance.randint(0, 3), chance.choice(terms), chance.choice(terms)),
        lambda: seat.answer(chance.choice([*view.offers, None]), chance.random() < 0.7),
        lambda: seat.choose(seat.advice(chance.choice(subjects_of(seat)), chance.choice(STYLE_NAMES))),
        lambda: seat.delegate(chance.choice([*GROUPS, actor, city]), chance.choice([None, None, *STYLE_NAMES])),
        lambda: seat.route(actor, at),
    ]
    return chance.choice(calls)
