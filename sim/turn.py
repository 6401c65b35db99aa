"""The order of play. The game runs until it needs a decision from outside, and is plain data meanwhile."""

from typing import Final

from mypy_extensions import i64

from .decisions import (
    BUY,
    GOVERNMENT,
    ORDER,
    PRODUCTION,
    RATES,
    RESEARCH,
    REVIEW,
    REVIEW_CITIES,
    REVIEW_RATES,
    REVIEW_STANCES,
    REVIEW_UNITS,
    STANCE,
    STRATEGY,
    WAKE,
    carry_out,
    default_option,
    is_legal,
)
from .game import Game
from .mechanics.barbarians import raise_barbarians, wander
from .mechanics.diplomacy import has_stance_towards, run_treaty_timers
from .mechanics.economy import civ_economy
from .mechanics.endings import call_time, judge_goal, settle_fates
from .mechanics.government import can_adopt, is_government_review, run_anarchy_timer
from .mechanics.movement import face_perils, meet_neighbours
from .mechanics.orders import wants_orders
from .mechanics.production import can_build, can_buy
from .mechanics.research import turn_the_calendar
from .mechanics.score import score_of
from .mechanics.sight import survey
from .mechanics.triggers import fire_triggers
from .mechanics.units import full_moves
from .numbers import NONE, bit, has_bit
from .rules.records import GOVERNMENTS, ITEMS
from .state.objects import AWAKE, FORTIFIED, FORTIFYING, City
from .state.player import Player
from .state.scenario import EXPLORE
from .state.strength import Tables

ECONOMY: Final = 0
CITY_PHASE: Final = 1
UNIT_PHASE: Final = 2
UNIT_CLEANUP: Final = 3
STATE: Final = 4
CITIES: Final = 5
ROLL_CALL: Final = 6
MOVES: Final = 7

ASK_RESTING_EVERY: Final = 8


def run(game: Game, until_turn: i64 = NONE) -> None:
    """Play on until a policy must decide (`game.decision` is set), the game ends or `until_turn` begins."""
    while not game.is_over() and game.turn != until_turn:
        if game.decision == NONE:
            _play_phase(game, game.mover())
            if game.decision != NONE:
                _propose(game, game.mover())
        elif has_bit(game.mover().outside, game.decision):
            return
        else:
            _settle(game, game.proposal)


def answer(game: Game, option: i64) -> bool:
    """Answer the decision at hand, and say whether the option was legal. If not, the default is taken."""
    legal = is_legal(game, option)
    _settle(game, option if legal else default_option(game))
    return legal


def _play_phase(game: Game, player: Player) -> None:
    """Each phase is called until it has nothing more to ask."""
    phase = game.phase
    if phase == MOVES:
        _moves(game, player)
    elif phase == ECONOMY:
        _economy(game, player)
    elif phase == CITY_PHASE:
        _city_phase(game, player)
    elif phase == UNIT_PHASE:
        _unit_phase(game, player)
    elif phase == UNIT_CLEANUP:
        _unit_cleanup(game, player)
    elif phase == STATE:
        _affairs_of_state(game, player)
    elif phase == CITIES:
        _production(game, player)
    else:
        _roll_call(game, player)


def _economy(game: Game, player: Player) -> None:
    civ_economy(game, player)
    run_anarchy_timer(game, player)
    run_treaty_timers(game, player)
    player.attack_map.fade(game.turn)
    fire_triggers(game, player)
    _next_phase(game)
    if game.shaken:
        settle_fates(game)


def _city_phase(game: Game, player: Player) -> None:
    """The cities have had their turn: take stock, and name the next advance."""
    player.score = score_of(game, player)
    player.tables = Tables(game.world, player.units, player.cities)
    survey(game, player)
    _rouse_units(game, player)
    _next_phase(game)
    if player.researching == NONE and player.alive and player.seat < game.civilizations:
        _ask(game, RESEARCH, NONE)


def _rouse_units(game: Game, player: Player) -> None:
    for unit in player.units:
        unit.moves = full_moves(game, unit)
        if unit.activity == FORTIFYING:
            unit.activity = FORTIFIED
        unit.called = unit.activity != AWAKE and game.turn % ASK_RESTING_EVERY == 0
        meet_neighbours(game, unit)


def _unit_phase(game: Game, player: Player) -> None:
    if not player.alive:
        _end_turn(game, player)
        return
    game.brains[player.seat].unit_phase(game, player)
    _next_phase(game)
    _ask(game, STRATEGY, NONE)


def _unit_cleanup(game: Game, player: Player) -> None:
    game.brains[player.seat].unit_cleanup(game, player)
    _next_phase(game)
    _ask(game, REVIEW, NONE)


def _affairs_of_state(game: Game, player: Player) -> None:
    while game.cursor < 2 + game.civilizations and player.seat < game.civilizations:
        item = game.cursor
        game.cursor += 1
        if item == 0:
            if is_government_review(game, player) and _has_choice_of_government(game, player):
                _ask(game, GOVERNMENT, NONE)
                return
        elif item == 1:
            if game.reviewing & REVIEW_RATES:
                _ask(game, RATES, NONE)
                return
        elif game.reviewing & REVIEW_STANCES or has_bit(player.stance_due, item - 2):
            player.stance_due &= ~bit(item - 2)
            if has_stance_towards(game, player, item - 2):
                _ask(game, STANCE, item - 2)
                return
    _next_phase(game)


def _has_choice_of_government(game: Game, player: Player) -> bool:
    return sum(can_adopt(game, player, government) for government in range(i64(GOVERNMENTS))) > 1


def _production(game: Game, player: Player) -> None:
    """Two questions to each city that needs orders, or to all under review: what to build, and whether to buy it."""
    while game.cursor < 2 * len(player.cities):
        place = game.cursor >> 1
        city = player.cities[place]
        game.cursor += 1
        if game.cursor & 1 == 0:
            if can_buy(game, player, city):
                _ask(game, BUY, place)
                return
        elif (city.needs_orders or game.reviewing & REVIEW_CITIES) and _can_build_anything(game, player, city):
            _ask(game, PRODUCTION, place)
            return
        else:
            game.cursor += 1
    _next_phase(game)


def _can_build_anything(game: Game, player: Player, city: City) -> bool:
    return any(can_build(game, player, city, item) for item in range(i64(ITEMS)))


def _roll_call(game: Game, player: Player) -> None:
    while game.reviewing & REVIEW_UNITS and game.cursor < len(player.units):
        unit = player.units[game.cursor]
        game.cursor += 1
        if unit.activity != AWAKE and not unit.called:
            _ask(game, WAKE, game.cursor - 1)
            return
    game.unit_cursor = 0
    _next_phase(game)


def _moves(game: Game, player: Player) -> None:
    """The oldest unit that can still move goes first. Whatever upsets the list sets the cursor back to 0."""
    while game.unit_cursor < len(player.units):
        unit = player.units[game.unit_cursor]
        if wants_orders(game, unit):
            game.target = unit.errand.destination
            _ask(game, ORDER, game.unit_cursor)
            return
        game.unit_cursor += 1
    _end_turn(game, player)


def _end_turn(game: Game, player: Player) -> None:
    face_perils(game, player)
    if game.shaken:
        settle_fates(game)
    if game.scenario.goal == EXPLORE and not game.is_over():
        judge_goal(game)
    if game.is_over():
        return
    game.phase = ECONOMY
    game.seat += 1
    while game.seat < game.civilians and not _takes_turns(game, game.mover()):
        game.seat += 1
    if game.seat == game.civilians:
        _end_round(game)


def _takes_turns(game: Game, player: Player) -> bool:
    if player.seat == game.barbarians:
        return len(player.units) + len(player.cities) + player.tables.civ_held_cells > 0
    return player.alive


def _end_round(game: Game) -> None:
    wander(game)
    raise_barbarians(game)
    game.turn += 1
    turn_the_calendar(game)
    game.seat = 0
    if game.turn >= game.scenario.max_turns:
        call_time(game)


def _next_phase(game: Game) -> None:
    game.phase += 1
    game.cursor = 0


def _ask(game: Game, kind: i64, subject: i64) -> None:
    game.decision = kind
    game.subject = subject


def _propose(game: Game, player: Player) -> None:
    """The script always proposes, and is held to the same options as a policy."""
    proposal = game.brains[player.seat].propose(game, player)
    game.proposal = proposal if proposal != NONE and is_legal(game, proposal) else default_option(game)


def _settle(game: Game, option: i64) -> None:
    carry_out(game, option)
    if game.decision == PRODUCTION:
        game.city_asked().needs_orders = False
    game.decision = NONE
    if game.shaken:
        settle_fates(game)
