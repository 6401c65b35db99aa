"""`AIPlayer`: the campaign brain. It picks no enemy, and attacks only where the game file's triggers say."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from ...sim.decisions import (
    ANSWER,
    BUY,
    GOVERNMENT,
    LAUNCH,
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
    WAKE,
)
from ...sim.game import Game
from ...sim.mechanics.diplomacy import PEACE, has_stance_towards, stance_towards
from ...sim.mechanics.government import rates_option
from ...sim.mechanics.production import can_buy, price_to_buy
from ...sim.mechanics.units import join_team
from ...sim.numbers import NONE, SeatNumber, Tile
from ...sim.rules.records import DEFEND, FIRST_BUILDING
from ...sim.rules.rows import SETTLERS
from ...sim.state.objects import AWAKE, City, Unit
from ...sim.state.player import Player
from ...sim.state.scenario import ATTACK_WITH, BUILD_TEAM, Trigger
from ...sim.state.teams import ASSAULT, GUARD
from ..bargains import would_accept
from ..budget import affordable_science
from ..calm import calming_luxury
from ..space import wants_to_launch
from ..study import next_step_towards
from ..travel import is_passenger
from .base_building import do_base_building, fill_idle_cities
from .government import best_government
from .memory import ACTIVE, Memory, TaskForce
from .missions import direct_teams
from .pipeline import check_queued_teams, check_ready_teams, do_team_building, queue_team
from .tactics import order_unit

# Science rises by a tenth for each time that the treasury holds this much.
RICH: Final = 50
RICH_PER_CITY: Final = 5


@mypyc_attr(serializable=True)
class AIPlayer(Memory):
    def begin(self, game: Game, player: Player) -> None:
        self.prototypes = game.scenario.seats[player.seat].prototypes + self.personality.prototypes
        self.priorities = vec[i64]([prototype.priority for prototype in self.prototypes])
        for team in game.teams.values():
            if team.owner == player.seat and team.id != player.seat:
                force = TaskForce(team.id, self._prototype_named(team.name), team.mission, player.start, 0)
                places = [unit.tile for unit in force.members(player)] + [city.tile for city in force.cities(player)]
                force.rally = places[0]
                force.commanded = team.mission == GUARD
                force.enter(ACTIVE, 0)
                self.forces.append(force)

    def _prototype_named(self, name: str) -> i64:
        return [prototype.name for prototype in self.prototypes].index(name)

    def unit_phase(self, game: Game, player: Player) -> None:
        self.update(game, player)

    def update(self, game: Game, player: Player) -> None:
        """The ready queue comes before the build queue, so a team that is finished now sets out next turn at best."""
        do_base_building(game, player, self)
        check_ready_teams(game, player, self)
        check_queued_teams(game, player, self)
        do_team_building(game, player, self)
        self.do_upgrades_and_skills(game, player)
        fill_idle_cities(game, player, self)
        direct_teams(game, player, self)

    def do_upgrades_and_skills(self, game: Game, player: Player) -> None:
        """Set the rates, and move on to the next skillset when this one is learnt."""
        skillsets = self.personality.skillsets
        if skillsets and all(player.knows(advance) for advance in skillsets[self.skillset]):
            self.skillset = (self.skillset + 1) % len(skillsets)
        self.luxury = calming_luxury(game, player)
        wealth = player.gold // (RICH_PER_CITY * len(player.cities) + RICH)
        self.science = affordable_science(game, player, self.personality.science + wealth, self.luxury)

    def on_unit_produced(self, game: Game, unit: Unit, city: City) -> None:
        order = self.work.pop(city.id, None)
        if order is not None and order.item == unit.kind.id:
            team = game.teams[order.team]
            if not team.team_overrides and not team.player_overrides:
                join_team(unit, team)

    def on_trigger(self, game: Game, player: Player, trigger: Trigger, tile: Tile) -> None:
        number = self._prototype_named(trigger.team)
        if trigger.command == BUILD_TEAM:
            queue_team(game, player, self, number, True)
            return
        for force in self.forces:
            if force.prototype == number:
                force.commanded = True
                force.gathered = False
                force.mission = ASSAULT if trigger.command == ATTACK_WITH else GUARD
                force.target = tile if trigger.command == ATTACK_WITH else NONE
                force.rally = force.rally if trigger.command == ATTACK_WITH else tile

    def propose(self, game: Game, player: Player) -> i64:
        decision = game.decision
        if decision == ORDER:
            return order_unit(game, player, self, game.unit_asked())
        if decision == REVIEW:
            return self._topics(game, player)
        if decision == WAKE:
            return i64(self._is_needed(game, game.unit_asked()))
        if decision == PRODUCTION:
            return self._item_for(game.city_asked())
        if decision == BUY:
            return i64(self._wants_to_buy(game, player, game.city_asked()))
        if decision == RESEARCH:
            return self._next_skill(game, player)
        if decision == RATES:
            return rates_option(self.science, self.luxury)
        if decision == GOVERNMENT:
            return best_government(game, player, self)
        if decision == LAUNCH:
            return i64(wants_to_launch(game, player))
        if decision == ANSWER:
            return i64(self._would_accept(game, player, game.players[game.asked_rival]))
        return self.stance_for(game, player, game.asked_rival) if decision == STANCE else NONE

    def _would_accept(self, game: Game, player: Player, rival: Player) -> bool:
        is_afraid = rival.tables.military_table > 2 * player.tables.military_table
        return would_accept(game, player, rival, self.stance_for(game, player, rival.seat) == PEACE, is_afraid)

    def stance_for(self, game: Game, player: Player, other: SeatNumber) -> i64:
        return stance_towards(player, other)

    def _topics(self, game: Game, player: Player) -> i64:
        topics: i64 = 0
        if any(self._item_for(city) != city.item or self._wants_to_buy(game, player, city) for city in player.cities):
            topics |= REVIEW_CITIES
        if any(self._is_needed(game, unit) for unit in player.units):
            topics |= REVIEW_UNITS
        if self.science != player.science_rate or self.luxury != player.luxury_rate:
            topics |= REVIEW_RATES
        for other in range(game.civilizations):
            if has_stance_towards(game, player, other) and self.stance_for(game, player, other) != stance_towards(
                player, other
            ):
                topics |= REVIEW_STANCES
        return topics

    def _is_needed(self, game: Game, unit: Unit) -> bool:
        """Only the default team's defenders, and passengers, are left to rest."""
        if unit.team == unit.owner:
            return unit.is_dug_in() and unit.kind.role != DEFEND and len(game.stacks[unit.tile]) > 1
        return not is_passenger(game, unit) and unit.activity != AWAKE

    def _item_for(self, city: City) -> i64:
        order = self.work.get(city.id)
        return city.item if order is None else order.item

    def _wants_to_buy(self, game: Game, player: Player, city: City) -> bool:
        """Its upgrades: a defender for an empty city under attack at any price, and otherwise only bargains."""
        spare_unit = city.item < FIRST_BUILDING and self.is_idle(city.id)
        if spare_unit or (city.item == SETTLERS and city.size == 1) or not can_buy(game, player, city):
            return False
        if city.item < FIRST_BUILDING and not game.stacks[city.tile] and player.attack_map.at(city.tile) > 0:
            return True
        price = price_to_buy(game, player, city)
        return city.shield_store > 0 and price > 4 * city.shields and 2 * price + 4 * player.upkeep <= player.gold

    def _next_skill(self, game: Game, player: Player) -> i64:
        skillsets = self.personality.skillsets
        for turn in range(len(skillsets)):
            for goal in skillsets[(self.skillset + turn) % len(skillsets)]:
                if not player.knows(goal):
                    return next_step_towards(game, player, goal)
        return NONE
