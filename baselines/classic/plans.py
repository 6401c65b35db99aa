"""A plan for each continent."""

from mypy_extensions import i64

from ...sim.game import Game
from ...sim.map.regions import LAST_CONTINENT
from ...sim.numbers import has_bit
from ...sim.rules.rows import MAP_MAKING
from ...sim.state.player import Player
from ...sim.state.teams import ENEMIES, NEUTRAL
from .mind import ATTACK_PLAN, DEFEND_PLAN, DEVELOP, OVERSEAS, Mind


def is_crowded(defence: i64, area: i64, towns: i64, sites: i64) -> bool:
    """`defence` and `towns` are summed over all civilizations."""
    return 2 * defence > area or 6 * towns + 2 > sites


def enemy_counts(their_defence: i64, their_towns: i64, their_attack: i64, our_attack: i64) -> bool:
    return their_defence > 0 and (their_towns > 0 or their_attack > our_attack // 4)


def can_outfight(our_attack: i64, our_defence: i64, their_attack: i64, their_defence: i64) -> bool:
    return their_defence < our_attack or their_attack < our_defence


def human_looms(our_attack: i64, our_defence: i64, their_attack: i64, their_defence: i64) -> bool:
    return their_defence > 0 and their_attack > our_attack // 2 + our_defence


def choose_plan(outgrown: bool, prey: bool, threat: bool, absent: bool, only_partners: bool) -> i64:
    """Each rule overrides those before it."""
    plan: i64 = DEVELOP
    if outgrown:
        plan = OVERSEAS
    if prey:
        plan = ATTACK_PLAN
    if threat:
        plan = DEFEND_PLAN
    if absent and not only_partners:
        plan = ATTACK_PLAN
    return plan


def plan_continents(game: Game, player: Player, mind: Mind) -> None:
    mind.near_human = False
    for continent in range(i64(1), LAST_CONTINENT + 1):
        if game.world.area[continent] == 0:
            break
        mind.strategy.plans[continent] = plan_for(game, player, continent)
        mind.near_human = mind.near_human or is_near_human(game, player, continent)


def plan_for(game: Game, player: Player, continent: i64) -> i64:
    attack = player.tables.attack[continent]
    defence = player.tables.defence[continent]
    all_defence: i64 = 0
    all_towns: i64 = 0
    prey = player.seat != game.barbarians and game.players[game.barbarians].tables.towns[continent] > 0
    threat = partners = strangers = False
    for seat in range(game.civilizations):
        theirs = game.players[seat].tables
        their_defence = theirs.defence[continent]
        all_defence += their_defence
        all_towns += theirs.towns[continent]
        if seat == player.seat or their_defence == 0:
            continue
        their_attack = theirs.attack[continent]
        partners = partners or player.regard[seat] != ENEMIES
        strangers = strangers or player.regard[seat] == ENEMIES
        if player.at_war_with(seat) or has_bit(player.cancel_planned, seat):
            if enemy_counts(their_defence, theirs.towns[continent], their_attack, attack):
                if can_outfight(attack, defence, their_attack, their_defence):
                    prey = True
                else:
                    threat = True
        elif game.is_human(seat) and player.regard[seat] == NEUTRAL:
            threat = threat or human_looms(attack, defence, their_attack, their_defence)

    crowded = is_crowded(all_defence, game.world.area[continent], all_towns, game.world.city_sites[continent])
    absent = defence == 0 and player.tables.towns[continent] == 0
    return choose_plan(crowded and player.knows(MAP_MAKING), prey, threat, absent, partners and not strangers)


def is_near_human(game: Game, player: Player, continent: i64) -> bool:
    if player.tables.defence[continent] > 0:
        for seat in range(game.civilizations):
            if seat != player.seat and game.is_human(seat) and game.players[seat].tables.towns[continent] > 1:
                return True
    return False
