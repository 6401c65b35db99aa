"""Commanders for tests. They are in a module of their own so that worker processes can import them."""

import random

import hegemon


class Dabbler(hegemon.Commander):
    """Takes one of the first few choices by chance."""

    def __init__(self, among=2):
        self.among = among

    def reset(self, seed):
        self.chance = random.Random(seed)

    def play_turn(self, seat):
        self.seat = seat  # as users will, which must not keep an environment from being copied
        for subject in seat.waiting:
            seat.choose(self.chance.choice(seat.choices(subject)[: self.among]))


class Punctual(Dabbler):
    def play_turn(self, seat):
        super().play_turn(seat)
        seat.end_turn()
        seat.end_turn()
        assert seat.waiting == [] and all(seat.choices(unit) == [] for unit in seat.view.units)


class Clumsy(hegemon.Commander):
    def play_turn(self, seat):
        seat.research("Alchemy")


class Latecomer(hegemon.Commander):
    """Lets its first turns go by, so a short `delay` is known to beat a long one."""

    def __init__(self, delay=12, spare=0.5, motto=""):
        self.delay = delay

    def play_turn(self, seat):
        for subject in seat.waiting if seat.view.turn >= self.delay else ():
            if choices := seat.choices(subject):
                seat.choose(choices[0])
