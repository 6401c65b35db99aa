"""What the classic player offers in talks. It reads the rival's true strength and treasury."""

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from ...sim.game import Game
from ...sim.map.regions import LAST_CONTINENT
from ...sim.mechanics.deals import advances_to_give
from ...sim.mechanics.diplomacy import commands_respect, turns_bound
from ...sim.mechanics.usual_offers import (
    DEMAND_ADVANCE,
    FIRST_GIFT,
    FIRST_TRIBUTE,
    GIFTS,
    NO_OFFER,
    SWAP,
    TREATY,
    TRIBUTES,
    YIELD_ADVANCE,
)
from ...sim.numbers import clamp, has_bit
from ...sim.rules.rows import REPUBLIC
from ...sim.state.player import Player
from ..bargains import would_accept
from ..space import is_getting_away
from .mind import Mind
from .war import nuclear_stock, wants_war


@final
class Audience:
    """How it stands towards one rival."""

    def __init__(self, game: Game, player: Player, rival: Player) -> None:
        self.fear: i64 = 0
        self.leverage: i64 = 0
        self.is_hostile = False
        for continent in range(i64(1), LAST_CONTINENT + 1):
            self._weigh(game, player, rival, continent)
        ours, theirs = nuclear_stock(player), nuclear_stock(rival)
        if ours > 0 and theirs > 0:
            self.leverage = self.leverage // 2 * ours // theirs
        elif ours > 0:
            self.is_hostile, self.leverage = True, max(100, self.leverage)
        elif theirs > 0:
            self.fear = 4

    def _weigh(self, game: Game, player: Player, rival: Player, continent: i64) -> None:
        ours, theirs = player.tables, rival.tables
        towns, danger = ours.towns[continent], theirs.attack[continent]
        if danger > ours.defence[continent] and (towns >= 2 or towns == len(player.cities) == 1):
            self.fear += (4 if game.scenario.difficulty == 0 else 2) * danger // (ours.defence[continent] + 1)
            return
        self.is_hostile = self.is_hostile or (ours.defence[continent] > 0 and theirs.defence[continent] > 0)
        if theirs.towns[continent] > 0:
            self.leverage += ours.attack[continent] - (danger if towns >= 2 else 0)
        elif towns > 0:
            self.leverage += (ours.defence[continent] - danger) // 2
        else:
            self.leverage += (ours.attack[continent] - danger) // 4


def tribute_of(leverage: i64, difficulty: i64, their_gold: i64) -> i64:
    tribute = 50 * clamp((difficulty + 1) * leverage // 32, 0, 20)
    return their_gold // 50 * 50 if their_gold < tribute <= 2 * their_gold else tribute


def choose_offer(game: Game, player: Player, mind: Mind, rival: Player) -> i64:
    """One that turns out not to be legal, such as a swap with nothing to gain, is no offer."""
    if is_getting_away(player, rival):
        return NO_OFFER
    is_human = game.is_human(rival.seat) and game.scenario.diplomacy
    audience = Audience(game, player, rival)
    tribute = tribute_of(audience.leverage, game.scenario.difficulty, rival.gold)
    if is_human and tribute > 0 and _stays_hostile(game, player, mind, rival, audience):
        if player.covered_by_peace(rival.seat) and player.tables.military_table < rival.tables.military_table:
            return NO_OFFER
        return FIRST_TRIBUTE + _largest_within(TRIBUTES, tribute) if tribute <= rival.gold else DEMAND_ADVANCE
    if wants_war(game, player, mind, rival):
        return NO_OFFER
    return _sue_for_peace(player, rival, audience.fear) if is_human and player.at_war_with(rival.seat) else SWAP


def _stays_hostile(game: Game, player: Player, mind: Mind, rival: Player, audience: Audience) -> bool:
    might, theirs = player.tables.military_table, rival.tables.military_table
    if not audience.is_hostile or audience.fear > 0 or commands_respect(game, rival) or 3 * might < theirs:
        return False
    if turns_bound(game, player, rival.seat) > 1 or (player.government.id == REPUBLIC and 3 * theirs > 2 * might):
        return False
    restraint = -mind.leader.aggression - i64(theirs < might)
    for other in game.players[: game.civilizations]:
        if other is not rival and player.at_war_with(other.seat):
            restraint += i64(4 * other.tables.military_table > might) + i64(other.tables.military_table > might)
    return restraint <= i64(player.at_war_with(rival.seat))


def _sue_for_peace(player: Player, rival: Player, fear: i64) -> i64:
    """It pays only once its stance of peace has been to no avail."""
    if not has_bit(player.wants_peace, rival.seat):
        return TREATY
    if fear >= 4 and advances_to_give(player, rival.seat):
        return YIELD_ADVANCE
    gift = 50 * clamp(2 * fear - 4, 0, player.gold // 50)
    return FIRST_GIFT + _largest_within(GIFTS, gift) if gift > 0 else TREATY


def _largest_within(sums: vec[i64], gold: i64) -> i64:
    """Its place in the list."""
    return sum(each <= gold for each in sums) - 1


def choose_answer(game: Game, player: Player, mind: Mind, rival: Player) -> bool:
    is_afraid = Audience(game, player, rival).fear > 0
    return would_accept(game, player, rival, not wants_war(game, player, mind, rival), is_afraid)
