"""What an imagined rival knows: all that talks, units, walls and ships have shown, and then as much as the seat."""

from typing import Final

from mypy_extensions import i64

from ..mechanics.research import learn, open_advances, research_cost
from ..rules.records import ADVANCES, BUILDINGS, FIRST_BUILDING, FIRST_PART, at_pace
from ..rules.rows import APOLLO_PROGRAM, CITY_WALLS
from ..state.player import Player
from ..state.talks import ACCEPTED, AN_ADVANCE
from .guess import Guess

TURNS_TO_AN_ADVANCE: Final = 30  # at a slow pace
STRAYS_ONE_IN: Final = 6  # advances, from those that the seat has chosen too


def guess_advances(guess: Guess, rival: Player) -> None:
    view, game, chance = guess.view, guess.game, guess.chance
    talks = view.talks_with(rival.seat)
    for advance in range(i64(ADVANCES)):
        if advance in guess.beginning.advances if talks is None else talks.known[advance] == 1:
            learn(game, rival, advance)
    told = rival.advances
    _teach_what_was_seen(guess, rival)
    _teach_what_its_dealings_show(guess, rival)
    given: i64 = len(guess.beginning.advances)
    slow = view.turn() // at_pace(TURNS_TO_AN_ADVANCE, guess.pace.research)
    gained = guess.gained(view.me.advances - given, slow)
    likely = given + gained if talks is None else told + gained * (view.turn() - talks.turn) // max(1, view.turn())
    while rival.advances < min(ADVANCES, likely):
        choices = open_advances(game, rival)
        shared = [advance for advance in choices if view.me.knows(advance)]
        choices = shared if shared and not chance.one_in(STRAYS_ONE_IN) else choices
        learn(game, rival, choices[chance.below(len(choices))])
    rival.discoveries = max(0, rival.advances - given)
    rival.bulbs = chance.below(min(research_cost(game, rival), 1 + view.me.science * view.turn()))


def _teach_what_was_seen(guess: Guess, rival: Player) -> None:
    for seen in guess.view.intel.sightings.values():
        if seen.owner == rival.seat:
            _teach(guess, rival, seen.kind.needs)
    given = any(CITY_WALLS in city.buildings for city in guess.beginning.cities)
    if sum(city.has(CITY_WALLS) for city in rival.cities) > i64(given):
        _teach(guess, rival, guess.game.rules.buildings[CITY_WALLS].needs)


def _teach_what_its_dealings_show(guess: Guess, rival: Player) -> None:
    view, buildings = guess.view, guess.game.rules.buildings
    if view.apollo_builder() == rival.seat:
        _teach(guess, rival, buildings[APOLLO_PROGRAM].needs)
    for part in range(i64(FIRST_PART - FIRST_BUILDING), i64(BUILDINGS)):
        if view.spaceship_of(rival.seat).count(part) > 0:
            _teach(guess, rival, buildings[part].needs)
    talks = view.talks_with(rival.seat)
    for offer in (view.offer_from(rival.seat), None if talks is None or talks.status != ACCEPTED else talks.offer):
        if offer is not None and offer.give.kind == AN_ADVANCE:
            _teach(guess, rival, offer.give.amount)


def _teach(guess: Guess, rival: Player, advance: i64) -> None:
    if not rival.knows(advance):
        _teach(guess, rival, guess.game.rules.advances[advance].needs)
        _teach(guess, rival, guess.game.rules.advances[advance].also_needs)
        learn(guess.game, rival, advance)
