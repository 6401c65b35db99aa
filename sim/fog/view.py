"""The one door through the fog. Code that has a view, and may not import the game, knows only what the seat does."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from ..decisions import COMMAND, OFFER, is_legal, offer_meant
from ..fields import State
from ..game import TICKS_TO_A_TURN, Brain, Game
from ..map.passability import coastal
from ..map.regions import NO_REGION
from ..map.world import NO_WORLD
from ..mechanics.cities import food_needed
from ..mechanics.combat import best_defender, defence_strength
from ..mechanics.deals import can_accept, can_offer, is_talking, waiting_offer
from ..mechanics.diplomacy import has_stance_towards, turns_bound
from ..mechanics.economy import upkeep_of
from ..mechanics.endings import goal_progress, side_of
from ..mechanics.government import can_adopt, has_choice_of_government, is_government_review
from ..mechanics.mood import mood
from ..mechanics.movement import judge_step
from ..mechanics.orders import can_order
from ..mechanics.production import can_build, can_buy, open_items, price_to_buy, shields_needed
from ..mechanics.research import can_research, research_cost
from ..mechanics.score import is_closing
from ..mechanics.units import full_moves, is_airbase
from ..mechanics.yields import charted_yield, taxes_and_science
from ..numbers import NONE, SeatNumber, Tile, has_bit
from ..rules.records import ADVANCES, ITEMS, UnitType
from ..rules.stand_ins import NO_RULES
from ..state.intel import NEVER, Intel, KnownCity
from ..state.objects import City, Unit
from ..state.scenario import NO_SCENARIO, Scenario, known_to
from ..state.spaceship import Spaceship
from ..state.talks import Offer, Talks
from ..state.teams import ALLIES, ENEMIES

NOBODY: Final[list[Unit]] = []


@final
@mypyc_attr(acyclic=True)
class View(State):
    """It follows the game as that goes on, and looking through it changes nothing."""

    def __init__(self, game: Game, intel: Intel) -> None:
        self._game = game
        self.rules = game.rules
        self.grid = game.grid
        self.civilizations = game.civilizations
        self.barbarians = game.barbarians
        self.max_turns = game.scenario.max_turns
        self.goal = game.scenario.goal
        self.goal_amount = game.scenario.goal_amount
        self.has_barbarians = game.scenario.barbarians
        self.has_spaceship = game.scenario.spaceship
        self.has_deals = game.scenario.deals
        self.most_cities = game.most_cities()
        self.most_units = game.most_units()
        self.seat = intel.seat
        self.me = game.players[intel.seat]
        self.intel = intel

    @classmethod
    def stand_in(cls) -> "View":
        return View(Game(NO_RULES, NO_SCENARIO, NO_WORLD, [0], 0), Intel.stand_in())

    # The calendar, and the decision at hand.

    def turn(self) -> i64:
        return self._game.turn

    def is_over(self) -> bool:
        return self._game.is_over()

    def decision(self) -> i64:
        """The kind that this seat is being asked, or NONE."""
        return self._game.decision if self._game.seat == self.seat else NONE

    def is_in_command(self) -> bool:
        return self.decision() == COMMAND

    def unit_asked(self) -> Unit:
        assert self._game.seat == self.seat
        return self._game.unit_asked()

    def city_asked(self) -> City:
        assert self._game.seat == self.seat
        return self._game.city_asked()

    def rival_asked(self) -> SeatNumber:
        assert self._game.seat == self.seat
        return self._game.asked_rival

    def offer_meant(self, option: i64) -> Offer | None:
        """The terms of an option of the OFFER that it is being asked."""
        assert self.decision() == OFFER
        return offer_meant(self._game, option)

    # The seat's own affairs. What is legal never depends on anything that it cannot see.

    def is_legal(self, option: i64) -> bool:
        return self.decision() != NONE and is_legal(self._game, option)

    def can_order(self, unit: Unit, key: i64) -> bool:
        return can_order(self._game, unit, key)

    def judge_step(self, unit: Unit, tile: Tile) -> i64:
        """Of a tile beside the unit."""
        assert tile == NONE or self.grid.steps(unit.tile, tile) <= 1
        return judge_step(self._game, unit, tile)

    def is_airbase(self, tile: Tile) -> bool:
        return is_airbase(self._game, tile, self.seat)

    def full_moves(self, unit: Unit) -> i64:
        return full_moves(self._game, unit)

    def can_build(self, city: City, item: i64) -> bool:
        """Not once it has bought this turn: the turn asks what to make before it asks whether to buy."""
        if city.bought_on == self._game.turn or not 0 <= item < ITEMS:
            return False
        return can_build(self._game, self.me, city, item)

    def open_items(self, city: City) -> vec[i64]:
        """All that `can_build` allows, in order."""
        if city.bought_on == self._game.turn:
            return vec[i64]()
        return open_items(self._game, self.me, city)

    def can_buy(self, city: City) -> bool:
        return can_buy(self._game, self.me, city)

    def can_research(self, advance: i64) -> bool:
        """Research that is under way cannot be changed."""
        if self.me.researching != NONE:
            return advance == self.me.researching
        return 0 <= advance <= ADVANCES and can_research(self._game, self.me, advance)

    def upkeep_of(self, building: i64) -> i64:
        return upkeep_of(self._game, self.me, building)

    def mood_at(self, place: i64, luxury: i64) -> tuple[i64, i64]:
        """The happy and unhappy citizens that the city at this place in its list would have at this luxury rate."""
        return mood(self._game, self.me, self.me.cities[place], place, luxury)

    def revenue_at(self, city: City, science: i64, luxury: i64) -> tuple[i64, i64]:
        """The taxes and science that an own city would give at these rates."""
        return taxes_and_science(self._game, self.me, city, science, luxury)

    def home_of(self, unit: Unit) -> City | None:
        return None if unit.home == NONE else self._game.cities[unit.home]

    def can_adopt(self, government: i64) -> bool:
        return can_adopt(self._game, self.me, government)

    def has_choice_of_government(self) -> bool:
        return has_choice_of_government(self._game, self.me)

    def is_government_review(self) -> bool:
        return is_government_review(self._game, self.me)

    def has_stance_towards(self, rival: SeatNumber) -> bool:
        return has_stance_towards(self._game, self.me, rival)

    def turns_bound(self, rival: SeatNumber) -> i64:
        """For how many more turns a deal keeps it at peace."""
        return turns_bound(self._game, self.me, rival)

    def can_launch(self) -> bool:
        return self.me.spaceship.can_launch(self.rules)

    def is_talking(self, rival: SeatNumber) -> bool:
        """Whether it may make the rival an offer this turn."""
        return is_talking(self._game, self.me, rival)

    def can_offer(self, offer: Offer) -> bool:
        return can_offer(self._game, self.me, offer)

    def can_accept(self, rival: SeatNumber) -> bool:
        return can_accept(self._game, self.me, rival)

    def is_closing(self) -> bool:
        return is_closing(self._game)

    def food_needed(self, size: i64) -> i64:
        return food_needed(self.rules, self.me, size)

    def research_cost(self) -> i64:
        return research_cost(self._game, self.me)

    def shields_needed(self, item: i64) -> i64:
        return shields_needed(self._game, self.me, item)

    def price_to_buy(self, city: City) -> i64:
        return price_to_buy(self._game, self.me, city)

    def holds(self, tile: Tile) -> bool:
        return i64(self._game.world.holder[tile]) == self.seat

    def own_city_on(self, tile: Tile) -> City | None:
        return self._game.city_on(tile) if self.holds(tile) else None

    def is_worked(self, tile: Tile) -> bool:
        """By one of its own cities."""
        city = i64(self._game.world.worked_by[tile])
        return city != NONE and self._game.cities[city].owner == self.seat

    def is_enemy(self, seat: SeatNumber) -> bool:
        return seat != NONE and self.me.regard[seat] == ENEMIES

    def is_ally(self, seat: SeatNumber) -> bool:
        """A seat is its own ally."""
        return self.me.regard[seat] == ALLIES

    def stack_of(self, unit: Unit) -> list[Unit]:
        """An own unit, and all that stand with it."""
        return self._game.stacks[unit.tile]

    # The map.

    def has_seen(self, tile: Tile) -> bool:
        return self.intel.seen_at[tile] != NEVER

    def in_sight(self, tile: Tile) -> bool:
        return i64(self.intel.seen_at[tile]) == self._game.clock()

    def turns_since_seen(self, tile: Tile) -> i64:
        return self._game.turn - i64(self.intel.seen_at[tile]) // TICKS_TO_A_TURN

    def units_on(self, tile: Tile) -> list[Unit]:
        """Its own, or foreigners seen this turn: they stand still meanwhile, so they are still there."""
        if self.holds(tile) or (self.in_sight(tile) and self.intel.holder[tile] != NONE):
            return self._game.stacks[tile]
        return NOBODY

    def known_city(self, tile: Tile) -> KnownCity | None:
        """A foreign one, as last seen."""
        holder = i64(self.intel.holder[tile])
        return None if holder == NONE or holder == self.seat else self.intel.cities.get(tile)

    def defence_on(self, tile: Tile, walls_count: bool) -> i64:
        """The strength of the best defender among `units_on`, in eighths."""
        if not self.units_on(tile):
            return 0
        return defence_strength(self._game, best_defender(self._game, tile, walls_count), walls_count)

    def defence_of(self, unit: Unit) -> i64:
        """Of an own unit, where it stands."""
        return defence_strength(self._game, unit, True)

    def yield_of(self, tile: Tile) -> tuple[i64, i64, i64]:
        """Food, shields and trade as it last saw the tile, before any government has its say."""
        return charted_yield(self.rules, self.intel, tile, False)

    def route(self, kind: UnitType, start: Tile, goal: Tile, hasty: bool = False) -> vec[i64]:
        """By the seat's own chart, from the goal back to the start."""
        return self._game.paths().route(self.intel, kind, self.seat, start, goal, hasty)

    def nearest_unexplored(self, unit: Unit) -> Tile:
        """Only those are charted as barring nothing."""
        return self._game.paths().nearest_blank(self.intel, unit.kind, unit.tile, self.intel.passability)

    # All that is given beyond sight. docs/observations.md has the same list.

    def continent(self, tile: Tile) -> i64:
        """Of a seen tile, even if the land between was never seen. The number is the seat's own."""
        return self.intel.continent_of(self._game.world, tile)

    def land(self, tile: Tile) -> i64:
        """Likewise, but every land has one. It is the world's, which goes by size: compare it, and never show it."""
        return i64(self._game.world.regions.land.of[tile]) if self.has_seen(tile) else NO_REGION

    def is_same_land(self, seen: Tile, other: Tile) -> bool:
        """As by `land`, in one look, where the first tile is known to have been seen."""
        return i64(self._game.world.regions.land.of[seen]) == self.land(other)

    def is_shore(self, tile: Tile) -> bool:
        """Whether a city on a seen tile is a port, even if the water was never seen."""
        return self.has_seen(tile) and coastal(self.intel.passability[tile])

    def known_scenario(self) -> Scenario:
        return known_to(self._game.scenario, self.seat)

    def studied(self) -> SeatNumber:
        """The seat whose rivals the difficulty bears on."""
        return self._game.studied

    def is_in_game(self, seat: SeatNumber) -> bool:
        return self._game.players[seat].alive

    def score_of(self, rival: SeatNumber) -> i64:
        """0 under fog."""
        return 0 if self.intel.fog else self._game.players[rival].score

    def side(self) -> i64:
        """A bit for each seat with which it wins and loses, itself among them."""
        return side_of(self._game, self.seat)

    def side_score(self) -> i64:
        side = self.side()
        return sum(player.score for player in self._game.players if has_bit(side, player.seat))

    def goal_progress(self) -> i64:
        """0 unless the goal is its side's. The share that is explored tells how large the home continent is."""
        return goal_progress(self._game) if has_bit(self.side(), 0) else 0

    def apollo_builder(self) -> SeatNumber:
        """NONE until the race for space is open."""
        return self._game.apollo_builder

    def spaceship_of(self, seat: SeatNumber) -> Spaceship:
        """Anybody's. A launch also shows the capital's tile to all, for that moment."""
        return self._game.players[seat].spaceship

    def talks_with(self, rival: SeatNumber) -> Talks | None:
        """The latest, which told it the rival's advances. Its gold shows only in what it offers and accepts."""
        return self.me.talks.get(rival)

    def offer_from(self, rival: SeatNumber) -> Offer | None:
        """One that waits for this seat's answer."""
        return waiting_offer(self._game, rival, self.seat)

    def script(self) -> Brain:
        """The seat's own. If that is `classic`, it makes its plans, targets and proposals from the true map."""
        return self._game.brains[self.seat]

    def scripts_continent(self, continent: i64) -> i64:
        """The number under which `classic` keeps its plan for a continent. All but the largest lands share one."""
        return i64(self._game.world.continent[self.intel.landmarks[continent]])

    def target(self) -> Tile:
        """The script's, for the unit that is asked."""
        return NONE if self.decision() == NONE else self._game.target

    def proposal(self) -> i64:
        return NONE if self.decision() == NONE else self._game.proposal
