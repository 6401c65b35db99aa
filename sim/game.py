"""The whole state of a game, paused or running, and the brain that a seat's script implements."""

from typing import Annotated, ClassVar, Final, final

from mypy_extensions import i64, mypyc_attr

from .bounds import Always, Count, Id, Length, Numbers, below, none_or_below
from .fields import Memo, State, copied, twin_of
from .map.grid import Grid
from .map.paths import Pathfinder, pathfinder_for
from .map.world import NO_WORLD, World
from .numbers import FAR, NONE, SeatNumber, Tile, filled, has_bit
from .rules.records import BUILDINGS, Rules
from .rules.stand_ins import NO_RULES
from .state.chance import COMBAT_STREAM, FIRST_SCRIPT_STREAM, WORLD_STREAM, Chance
from .state.events import Event
from .state.objects import City, Unit
from .state.player import Player
from .state.scenario import NO_SCENARIO, Scenario, Trigger
from .state.teams import Team, TeamPrototype

EVEN_DIFFICULTY: Final = 3
TICKS_TO_A_TURN: Final = 16  # of the clock: more than there are seats
NOBODY_HERE: Final[list[Unit]] = []  # shared by all empty tiles, and never added to


@final
@mypyc_attr(acyclic=True)
class Question(State):
    """A decision that waits its turn. It is about a unit, a city or a rival, or about none of them."""

    def __init__(self, kind: i64, unit: Unit | None = None, city: City | None = None, rival: SeatNumber = NONE) -> None:
        self.kind: Annotated[i64, below("questions")] = kind
        self.unit = unit
        self.city = city
        self.rival = rival

    @classmethod
    def stand_in(cls) -> "Question":
        return Question(0)


@mypyc_attr(serializable=True)
class Brain(State):
    """A seat's script. This base answers every decision with its default: it is the `idle` player.

    A brain may change its own memory, its units' errands and teams. It acts only through its answers or `Controls`.
    """

    def __init__(self) -> None:
        self.chance = Chance(0, 0)

    def begin(self, game: "Game", player: Player) -> None:
        """The game is laid out, and nobody has moved."""

    def commands(self) -> bool:
        """Whether it takes each turn whole, through `Controls`, in place of answering the turn's questions."""
        return False

    def take_stock(self, game: "Game", player: Player) -> None:
        """It is in command, and is about to give its orders or to have them given from outside."""

    def command(self, game: "Game", player: Player) -> bool:
        """Give the turn's orders. True if it has stopped to have a choice made outside, and is to be called again."""
        return False

    def unit_phase(self, game: "Game", player: Player) -> None:
        """The tables are fresh: make this turn's plans."""

    def unit_cleanup(self, game: "Game", player: Player) -> None:
        """The turn's strategy is settled: act on it, before any unit moves."""

    def puts_off(self, question: Question) -> bool:
        """Whether research, a stance or a city's production is to stay open until it is next in command."""
        return False

    def propose(self, game: "Game", player: Player) -> i64:
        """An answer to `game.decision`, or NONE for its default."""
        return NONE

    def on_unit_produced(self, game: "Game", unit: Unit, city: City) -> None:
        pass

    def on_encounter(self, game: "Game", player: Player, mover: Unit, tile: Tile) -> None:
        """`mover` stands beside the foreign units or city on `tile`. Both sides are told."""

    def on_pillage(self, game: "Game", player: Player, tile: Tile) -> None:
        pass

    def on_trigger(self, game: "Game", player: Player, trigger: Trigger, tile: Tile) -> None:
        pass


@final
class Game(State):
    """Civilizations sit in seats 0 .. civilizations - 1; the barbarians and the civilians follow."""

    DERIVED: ClassVar[tuple[str, ...]] = ("stacks",)
    UNHASHED: ClassVar[tuple[str, ...]] = ("grid", "studied", "brains", "target", "proposal", "events")

    def __init__(self, rules: Rules, scenario: Scenario, world: World, starts: list[i64], seed: i64) -> None:
        self.rules = rules
        self.scenario = scenario
        self.world = world
        self.grid: Grid = world.grid
        self.seed = seed
        self.civilizations: i64 = len(starts)
        self.barbarians = self.civilizations
        self.civilians = self.civilizations + 1
        self.studied: SeatNumber = NONE  # the seat whose rivals the difficulty bears on
        seats = self.civilizations + 2 if starts else i64(0)
        self.players: list[Player] = [
            Player(seat, seats, rules, world, starts[seat] if seat < len(starts) else 0) for seat in range(seats)
        ]
        self.brains = [Brain() for _ in range(seats)]
        self.teams: dict[Id, Team] = {seat: Team(seat, seat, None) for seat in range(seats)}
        self.teams_made: Count = seats
        self.has_overrides = False  # until a team has one, relationships need no cascade
        self.cities: list[City] = []  # by id; a destroyed city keeps its place until it is reused
        self.units_made: Count = 0
        # By wonder, the id of the city that built it.
        self.wonder_city: Annotated[Numbers, Length(BUILDINGS), none_or_below("cities")] = filled(BUILDINGS, NONE)
        self.wonders_built: i64 = 0  # a bit for each, like the next
        self.wonders_obsolete: i64 = 0
        self.apollo_builder: SeatNumber = NONE  # stays NONE in a game without the spaceship
        self.research_extra: Count = 0  # added to everybody's research factor in AD years
        self.world_chance = Chance(seed, WORLD_STREAM)
        self.combat_chance = Chance(seed, COMBAT_STREAM)

        # Where play has got to.
        self.turn: Annotated[i64, below("turns")] = 0
        self.seat: Always[SeatNumber] = 0  # whose turn it is
        self.phase: Annotated[i64, below("phases")] = 0  # the next of that turn to begin
        self.reviewing: i64 = 0  # a bit for each topic that the player wants to be asked about
        self.agenda: list[Question] = []  # what this phase has still to ask
        self.next_to_move: Count = 0  # no unit before this place in the player's list wants orders

        # The decision at hand, and what it is about.
        self.decision: Annotated[i64, none_or_below("decisions")] = NONE
        self.asked_unit: Unit | None = None
        self.asked_city: City | None = None
        self.asked_rival: SeatNumber = NONE
        self.target: Tile = NONE  # the destination that the script had for that unit when it was asked
        self.proposal: i64 = NONE  # the script's answer
        self.shaken = False  # something happened that may have ended a player or the game
        self.cause = ""  # of the ending; empty until then
        self.winners: i64 = 0  # a bit a seat
        self.drawn: i64 = 0

        self.events: list[Event] | None = None  # a list while a replay is being recorded

        self.stacks: list[list[Unit]] = []  # by tile, oldest first
        self.derive()

    @classmethod
    def stand_in(cls) -> "Game":
        return Game(NO_RULES, NO_SCENARIO, NO_WORLD, [], 0)

    def derive(self) -> None:
        self.stacks = [NOBODY_HERE] * (self.grid.tiles + 1)
        for player in self.players:
            for unit in player.units:
                self.stack(unit)

    def clone(self, memo: Memo) -> "Game":
        twin = memo[id(self)] = Game.stand_in()  # first, since a script may hold what leads back to it
        twin.rules, twin.scenario, twin.grid, twin.seed = self.rules, self.scenario, self.grid, self.seed
        twin.civilizations, twin.barbarians, twin.civilians = self.civilizations, self.barbarians, self.civilians
        twin.studied, twin.teams_made, twin.has_overrides = self.studied, self.teams_made, self.has_overrides
        twin.units_made, twin.wonders_built = self.units_made, self.wonders_built
        twin.wonders_obsolete, twin.apollo_builder = self.wonders_obsolete, self.apollo_builder
        twin.research_extra, twin.turn, twin.seat, twin.phase = self.research_extra, self.turn, self.seat, self.phase
        twin.reviewing, twin.next_to_move, twin.decision = self.reviewing, self.next_to_move, self.decision
        twin.asked_rival, twin.target, twin.proposal = self.asked_rival, self.target, self.proposal
        twin.shaken, twin.cause, twin.winners, twin.drawn = self.shaken, self.cause, self.winners, self.drawn
        twin.world, twin.wonder_city = twin_of(self.world, memo), self.wonder_city[:]
        twin.world_chance, twin.combat_chance = self.world_chance.clone(memo), self.combat_chance.clone(memo)
        twin.players = [twin_of(player, memo) for player in self.players]
        twin.cities = [twin_of(city, memo) for city in self.cities]
        twin.teams = {number: twin_of(team, memo) for number, team in self.teams.items()}
        twin.brains = [twin_of(brain, memo) for brain in self.brains]
        twin.agenda, twin.events = copied(self.agenda, memo), copied(self.events, memo)
        twin.asked_unit, twin.asked_city = copied(self.asked_unit, memo), copied(self.asked_city, memo)
        twin.derive()
        return twin

    def is_over(self) -> bool:
        return len(self.cause) > 0

    def clock(self) -> i64:
        """Counts players' turns."""
        return TICKS_TO_A_TURN * self.turn + self.seat

    def mover(self) -> Player:
        return self.players[self.seat]

    def unit_asked(self) -> Unit:
        assert self.asked_unit is not None
        return self.asked_unit

    def city_asked(self) -> City:
        assert self.asked_city is not None
        return self.asked_city

    def city_on(self, tile: Tile) -> City | None:
        number = i64(self.world.city_at[tile])
        return None if number == NONE else self.cities[number]

    def has_city(self, tile: Tile) -> bool:
        return self.world.city_at[tile] != NONE

    def is_foreign(self, tile: Tile, seat: SeatNumber) -> bool:
        """Whether a city or units of another player, civilians aside, are on the tile."""
        holder = i64(self.world.holder[tile])
        return holder != NONE and holder != seat and holder != self.civilians

    def nearest_city(self, tile: Tile) -> City | None:
        """Of equals the one with the lowest id. Where cities are many, the tiles nearby are fewer to look through."""
        grid, city_at = self.grid, self.world.city_at
        nearest: i64 = NONE
        least: i64 = FAR
        reach: i64 = 2
        while 2 * reach * reach < len(self.cities) and grid.is_inner(tile, reach):
            for dy in range(-reach, reach + 1):
                middle = tile + dy * grid.width
                for near in range(middle - reach, middle + reach + 1):
                    if city_at[near] != NONE:
                        distance, number = grid.distance(tile, near), i64(city_at[near])
                        if distance < least or (distance == least and number < nearest):
                            nearest, least = number, distance
            if least <= reach:
                return self.cities[nearest]
            reach *= 2
        least = FAR
        for city in self.cities:
            if city.owner != NONE and (distance := grid.distance(tile, city.tile)) < least:
                nearest, least = city.id, distance
        return None if nearest == NONE else self.cities[nearest]

    def is_human(self, seat: SeatNumber) -> bool:
        """Whether the classic rules treat this seat as "the human"."""
        if seat >= self.civilizations:
            return False
        return self.civilizations == 2 or self.studied == NONE or seat == self.studied

    def enjoys(self, player: Player, wonder: i64) -> bool:
        return has_bit(player.wonders & ~self.wonders_obsolete, wonder)

    def anyone_knows(self, advance: i64) -> bool:
        return any(player.knows(advance) for player in self.players)

    def most_units(self) -> i64:
        return 127 * self._scale()

    def most_cities(self) -> i64:
        return self.rules.constants.most_cities * self._scale()

    def _scale(self) -> i64:
        return min(4, 1 + self.grid.tiles // 8000)

    def new_team(self, owner: SeatNumber, prototype: TeamPrototype) -> Team:
        team = Team(self.teams_made, owner, prototype)
        self.teams[team.id] = team
        self.teams_made += 1
        return team

    def paths(self) -> Pathfinder:
        return pathfinder_for(self.rules, self.grid)

    def log(self, what: str, seat: SeatNumber, other: SeatNumber, tile: Tile, detail: str) -> None:
        event = Event(self.turn, what, seat, other, tile, detail)
        if self.events is not None:
            self.events.append(event)
        for player in self.players:
            intel = player.intel
            if intel is not None and intel.news is not None and event.is_known_to(player.seat):
                intel.news.append(event)

    def reseed(self, seed: i64) -> None:
        """Redraw all chance from here on. The position stays."""
        self.world_chance = Chance(seed, WORLD_STREAM)
        self.combat_chance = Chance(seed, COMBAT_STREAM)
        for seat, brain in enumerate(self.brains):
            brain.chance = Chance(seed, FIRST_SCRIPT_STREAM + seat)

    def stack(self, unit: Unit) -> None:
        stack = self.stacks[unit.tile]
        if not stack:
            self.stacks[unit.tile] = [unit]
        else:
            place: i64 = len(stack)
            while place > 0 and stack[place - 1].id > unit.id:
                place -= 1
            stack.insert(place, unit)
