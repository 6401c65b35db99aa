"""The classic player as a seat's brain."""

from typing import final

from mypy_extensions import i64, mypyc_attr

from ...sim.decisions import (
    ANSWER,
    BUY,
    GOVERNMENT,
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
)
from ...sim.game import Game
from ...sim.map.regions import LAST_CONTINENT
from ...sim.mechanics.diplomacy import stance_towards
from ...sim.mechanics.government import can_adopt, rates_option
from ...sim.numbers import NONE, Tile
from ...sim.rules.records import ATTACK, GOVERNMENTS
from ...sim.rules.rows import MAP_MAKING
from ...sim.state.objects import Unit
from ...sim.state.player import Player
from ..space import wants_to_launch
from .ai_order import ai_order
from .audience import choose_answer, choose_offer
from .mind import BUILD_FAVOURS, OVERSEAS, PLANS, RESEARCH_FAVOURS, Mind
from .production import choose_production, must_choose_again, wants_to_buy
from .sightings import note_foreigner_met, note_intruder
from .state import choose_research
from .unit_phase import follow_strategy, unit_phase


@mypyc_attr(serializable=True)
class ClassicPlayer(Mind):
    def begin(self, game: Game, player: Player) -> None:
        self.leader = self.lore.leaders[self.chance.below(len(self.lore.leaders))]

    def unit_phase(self, game: Game, player: Player) -> None:
        unit_phase(game, player, self)

    def unit_cleanup(self, game: Game, player: Player) -> None:
        follow_strategy(game, player, self)

    def propose(self, game: Game, player: Player) -> i64:
        decision = game.decision
        if decision == ORDER:
            return ai_order(game, player, self, game.unit_asked())
        if decision == STRATEGY:
            return NONE
        if decision == REVIEW:
            return self._topics(game, player)
        if decision == WAKE:
            return i64(game.unit_asked().errand.wake)
        if decision == PRODUCTION:
            city = game.city_asked()
            return (
                choose_production(game, player, self, city)
                if must_choose_again(game, player, self, city)
                else city.item
            )
        if decision == BUY:
            return i64(wants_to_buy(game, player, game.city_asked()))
        if decision == RESEARCH:
            return choose_research(game, player, self)
        if decision == RATES:
            return rates_option(self._science(player), self.luxury)
        if decision == GOVERNMENT:
            return self.strategy.government
        if decision == LAUNCH:
            return i64(wants_to_launch(game, player))
        if decision == OFFER:
            return choose_offer(game, player, self, game.players[game.asked_rival])
        if decision == ANSWER:
            return i64(choose_answer(game, player, self, game.players[game.asked_rival]))
        assert decision == STANCE
        return self.strategy.stances[game.asked_rival]

    def _science(self, player: Player) -> i64:
        return min(10 - self.luxury, player.science_rate if self.strategy.science == NONE else self.strategy.science)

    def _topics(self, game: Game, player: Player) -> i64:
        topics: i64 = REVIEW_UNITS if self.has_units_to_wake else 0
        for city in player.cities:
            if (not city.needs_orders and must_choose_again(game, player, self, city)) or wants_to_buy(
                game, player, city
            ):
                topics |= REVIEW_CITIES
                break
        if self._science(player) != player.science_rate or self.luxury != player.luxury_rate:
            topics |= REVIEW_RATES
        for other in range(game.civilizations):
            if self.strategy.stances[other] != NONE:
                if self.strategy.stances[other] != stance_towards(player, other):
                    topics |= REVIEW_STANCES
        return topics

    def on_encounter(self, game: Game, player: Player, mover: Unit, tile: Tile) -> None:
        if mover.owner == player.seat:
            note_foreigner_met(game, self, mover, tile)
        else:
            note_intruder(game, self, mover, tile)

    def on_pillage(self, game: Game, player: Player, tile: Tile) -> None:
        self.targets.add(tile, ATTACK, 4)


@final
@mypyc_attr(serializable=True)
class RandomStrategyPlayer(ClassicPlayer):
    """Draws every part of the strategy evenly, from what the mask would allow, and carries it out as `classic`."""

    def unit_phase(self, game: Game, player: Player) -> None:
        unit_phase(game, player, self)
        strategy = self.strategy
        chance = self.chance
        for continent in range(i64(1), LAST_CONTINENT + 1):
            draw = chance.below(len(PLANS) + 1)
            if player.tables.defence[continent] + player.tables.towns[continent] > 0:
                keeps = draw == len(PLANS) or (PLANS[draw] == OVERSEAS and not player.knows(MAP_MAKING))
                strategy.plans[continent] = self.plans[continent] if keeps else PLANS[draw]
        for other in range(game.civilizations):
            strategy.stances[other] = chance.below(3) + NONE
        governments = [government for government in range(i64(GOVERNMENTS)) if can_adopt(game, player, government)]
        draw = chance.below(len(governments) + 1)
        strategy.government = NONE if draw == len(governments) else governments[draw]
        strategy.science = chance.below(12) + NONE
        strategy.build_favour = chance.below(len(BUILD_FAVOURS))
        strategy.research_favour = chance.below(len(RESEARCH_FAVOURS))
