"""The order of play. The game runs until it needs a decision from outside, and is plain data meanwhile."""

from typing import Final

from mypy_extensions import i64

from .decisions import (
    ANSWER,
    BUY,
    COMMAND,
    GOVERNMENT,
    KINDS,
    LAUNCH,
    OFFER,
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
from .game import Game, Question
from .mechanics.barbarians import raise_barbarians, wander
from .mechanics.deals import decline_the_rest, is_talking, open_talks, waiting_offer
from .mechanics.diplomacy import has_stance_towards, run_treaty_timers
from .mechanics.economy import civ_economy
from .mechanics.endings import call_time, judge_goal, land_spaceships, settle_fates
from .mechanics.government import has_choice_of_government, is_government_review, run_anarchy_timer
from .mechanics.movement import face_perils, meet_neighbours
from .mechanics.orders import next_unit_to_move
from .mechanics.production import can_build, can_buy
from .mechanics.research import turn_the_calendar
from .mechanics.score import score_of
from .mechanics.sight import survey
from .mechanics.triggers import fire_triggers
from .mechanics.units import full_moves
from .numbers import NONE, SeatNumber, bit, has_bit
from .rules.records import ITEMS
from .state.objects import AWAKE, FORTIFIED, FORTIFYING, City, Unit
from .state.player import Player
from .state.scenario import EXPLORE
from .state.strength import Tables
from .versions import KINDS_NAMED, version_of

ECONOMY: Final = 0
CITY_PHASE: Final = 1
STUDY: Final = 2
UNIT_PHASE: Final = 3
UNIT_CLEANUP: Final = 4
STATE: Final = 5
CITIES: Final = 6
ROLL_CALL: Final = 7
MOVES: Final = 8

ASK_RESTING_EVERY: Final = 8


def run(game: Game, until_turn: i64 = NONE) -> None:
    """Play on until a policy must decide (`game.decision` is set), the game ends or `until_turn` begins."""
    while not game.is_over() and game.turn != until_turn:
        if game.decision != NONE:
            if has_bit(game.mover().outside, game.decision):
                if not KINDS_NAMED[version_of(game.mover())] <= game.decision < len(KINDS):
                    return
                game.proposal = default_option(game)  # an older id cannot name it, and so declines
            if game.decision == COMMAND and game.brains[game.seat].command(game, game.mover()):
                return
            _settle(game, game.proposal)
        elif game.agenda:
            question = game.agenda.pop(0)
            _ask(game, question.kind, question.unit, question.city, question.rival)
        else:
            _play_phase(game, game.mover())


def answer(game: Game, option: i64) -> bool:
    """Answer the decision at hand, and say whether the option was legal. If not, the default is taken."""
    legal = is_legal(game, option)
    _settle(game, option if legal else default_option(game))
    return legal


def _play_phase(game: Game, player: Player) -> None:
    """A player's turn, in order. What a phase puts on the agenda is asked before the next begins."""
    phase = game.phase
    game.phase = min(phase + 1, MOVES)  # the last phase comes round again until no unit can move
    if phase == ECONOMY:
        _economy(game, player)
    elif phase == CITY_PHASE:
        _city_phase(game, player)
    elif phase == STUDY:
        _study(game, player)
    elif phase == UNIT_PHASE:
        _unit_phase(game, player)
    elif phase == UNIT_CLEANUP:
        _unit_cleanup(game, player)
    elif phase == STATE:
        _affairs_of_state(game, player)
    elif phase == CITIES:
        _production(game, player)
    elif phase == ROLL_CALL:
        _roll_call(game, player)
    else:
        _moves(game, player)


def _economy(game: Game, player: Player) -> None:
    civ_economy(game, player)
    run_anarchy_timer(game, player)
    run_treaty_timers(game, player)
    player.attack_map.fade(game.turn)
    fire_triggers(game, player)
    if game.shaken:
        settle_fates(game)


def _city_phase(game: Game, player: Player) -> None:
    """The cities have had their turn: take stock. A seat in command plays now, and leaves the later phases little."""
    player.score = score_of(game, player)
    player.tables = Tables(game.world, player.units, player.cities)
    survey(game, player)
    _rouse_units(game, player)
    open_talks(game, player)
    if player.alive and game.brains[player.seat].commands():
        _ask(game, COMMAND, None, None, NONE)
        game.brains[player.seat].take_stock(game, player)


def _study(game: Game, player: Player) -> None:
    if player.researching == NONE and player.alive and player.seat < game.civilizations:
        _bring_up(game, Question(RESEARCH))


def _bring_up(game: Game, question: Question) -> bool:
    """False if the seat in command has had no chance to decide it, and will in its next turn."""
    if game.brains[game.seat].puts_off(question):
        return False
    game.agenda.append(question)
    return True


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
    _ask(game, STRATEGY, None, None, NONE)


def _unit_cleanup(game: Game, player: Player) -> None:
    game.brains[player.seat].unit_cleanup(game, player)
    _ask(game, REVIEW, None, None, NONE)


def _affairs_of_state(game: Game, player: Player) -> None:
    if player.seat == game.barbarians:
        return
    _space_and_deals(game, player)
    if is_government_review(game, player) and has_choice_of_government(game, player):
        game.agenda.append(Question(GOVERNMENT))
    if game.reviewing & REVIEW_RATES:
        game.agenda.append(Question(RATES))
    still_due: i64 = 0
    for rival in range(game.civilizations):
        is_due = game.reviewing & REVIEW_STANCES != 0 or has_bit(player.stance_due, rival)
        if is_due and has_stance_towards(game, player, rival) and not _bring_up(game, Question(STANCE, rival=rival)):
            still_due |= bit(rival)
    player.stance_due = still_due


def _space_and_deals(game: Game, player: Player) -> None:
    """A seat in command has had its say. Nor does a script deal for an older id, whose stances that would overrule."""
    if not (game.scenario.spaceship or game.scenario.deals) or game.brains[player.seat].commands():
        return
    if player.spaceship.can_launch(game.rules):
        game.agenda.append(Question(LAUNCH))
    if KINDS_NAMED[version_of(player)] <= ANSWER:
        return
    for rival in range(game.civilizations):
        if waiting_offer(game, rival, player.seat) is not None:
            game.agenda.append(Question(ANSWER, rival=rival))
        if is_talking(game, player, rival):
            game.agenda.append(Question(OFFER, rival=rival))


def _production(game: Game, player: Player) -> None:
    for city in player.cities:
        if (city.needs_orders or game.reviewing & REVIEW_CITIES) and _can_build_anything(game, player, city):
            _bring_up(game, Question(PRODUCTION, city=city))


def _can_build_anything(game: Game, player: Player, city: City) -> bool:
    return any(can_build(game, player, city, item) for item in range(i64(ITEMS)))


def _roll_call(game: Game, player: Player) -> None:
    game.next_to_move = 0
    if game.reviewing & REVIEW_UNITS:
        for unit in player.units:
            if unit.activity != AWAKE and not unit.called:
                game.agenda.append(Question(WAKE, unit=unit))


def _moves(game: Game, player: Player) -> None:
    unit = next_unit_to_move(game, player)
    if unit is None:
        _end_turn(game, player)
    else:
        game.target = unit.errand.destination
        _ask(game, ORDER, unit, None, NONE)


def _end_turn(game: Game, player: Player) -> None:
    decline_the_rest(game, player)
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
    land_spaceships(game)
    if game.turn >= game.scenario.max_turns and not game.is_over():
        call_time(game)


def _ask(game: Game, kind: i64, unit: Unit | None, city: City | None, rival: SeatNumber) -> None:
    """The script always proposes, and is held to the same options as a policy."""
    game.decision = kind
    game.asked_unit = unit
    game.asked_city = city
    game.asked_rival = rival
    proposal = game.brains[game.seat].propose(game, game.mover())
    game.proposal = proposal if proposal != NONE and is_legal(game, proposal) else default_option(game)


def _settle(game: Game, option: i64) -> None:
    carry_out(game, option)
    if game.decision == PRODUCTION and can_buy(game, game.mover(), game.city_asked()):
        game.agenda.insert(0, Question(BUY, city=game.city_asked()))
    elif game.decision == RESEARCH:
        _study(game, game.mover())  # the bulbs left over may have paid for that one too
    elif game.decision == ANSWER and not any(question.kind == RESEARCH for question in game.agenda):
        _study(game, game.mover())  # the deal may have brought the one under way
    game.decision = NONE
    if game.shaken:
        settle_fates(game)
