"""War and peace."""

from typing import Final

from mypy_extensions import i64

from ...sim.game import Game
from ...sim.map.regions import LAST_CONTINENT
from ...sim.mechanics.diplomacy import PEACE, WAR, commands_respect, has_stance_towards, turns_bound
from ...sim.numbers import NONE, has_bit
from ...sim.rules.rows import NUCLEAR, NUCLEAR_FISSION
from ...sim.state.player import Player
from ...sim.state.talks import A_PEACE, DECLINED
from ..space import is_getting_away
from .mind import (
    Mind,
)

REVIEW_EVERY: Final = 4


def is_strong_enough(our_attack: i64, their_hold: i64, other_wars: i64, treaty: bool, aggression: i64) -> bool:
    """`their_hold` is half their attack plus their defence, on the continents that both are on."""
    return 4 * our_attack // (1 + their_hold) >= 4 + other_wars + i64(treaty) - aggression


def review_stances(game: Game, player: Player, mind: Mind) -> None:
    for other in range(game.civilizations):
        stance: i64 = NONE
        if game.turn % REVIEW_EVERY == 0 or has_bit(player.stance_due, other):
            if has_stance_towards(game, player, other):
                stance = WAR if wants_war(game, player, mind, game.players[other]) else PEACE
        mind.strategy.stances[other] = stance


def wants_war(game: Game, player: Player, mind: Mind, rival: Player) -> bool:
    if turns_bound(game, player, rival.seat) > 0:
        return False
    if is_getting_away(player, rival) or _was_defied(player, rival):
        return True
    if 2 * game.turn > game.scenario.max_turns and player.score < rival.score:
        return True  # peace would only keep the rival's lead
    if player.government.war_unhappiness > 0 or commands_respect(game, rival):
        return False
    if nuclear_stock(rival) > nuclear_stock(player):
        return False

    ours, theirs = player.tables, rival.tables
    attack: i64 = 0
    their_hold: i64 = 0
    home_front = False
    for continent in range(i64(1), LAST_CONTINENT + 1):
        at_home = ours.towns[continent] > 0
        if at_home and ours.attack[continent] // 2 + ours.defence[continent] < theirs.attack[continent]:
            return False
        if ours.attack[continent] > 0 and theirs.defence[continent] > 0:
            home_front = home_front or at_home
            attack += ours.attack[continent]
            their_hold += theirs.attack[continent] // 2 + theirs.defence[continent]
    other_wars = wars_of(game, player) - i64(player.at_war_with(rival.seat))
    treaty = not player.at_war_with(rival.seat)
    return not home_front or is_strong_enough(attack, their_hold, other_wars, treaty, mind.leader.aggression)


def _was_defied(player: Player, rival: Player) -> bool:
    """Whether the rival refused its demand in their latest talks."""
    talks = player.talks.get(rival.seat)
    if talks is None or talks.offer is None or talks.status != DECLINED:
        return False
    return talks.offer.give.kind == A_PEACE and talks.offer.ask.kind != A_PEACE


def wars_of(game: Game, player: Player) -> i64:
    wars: i64 = 0
    for other in range(game.civilizations):
        wars += i64(game.players[other].alive and (player.at_war_with(other) or has_bit(player.cancel_planned, other)))
    return wars


def nuclear_stock(player: Player) -> i64:
    stock: i64 = 0
    if player.knows(NUCLEAR_FISSION):
        for unit in player.units:
            stock += i64(unit.kind.id == NUCLEAR)
    return stock
