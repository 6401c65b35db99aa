"""The whole state of a game, paused or running, and the brain that a seat's script implements."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from .map.paths import Pathfinder
from .map.world import World
from .numbers import FAR, NONE, filled, has_bit
from .rules.records import BUILDINGS, Rules
from .state.chance import COMBAT_STREAM, FIRST_SCRIPT_STREAM, WORLD_STREAM, Chance
from .state.objects import City, Unit
from .state.player import Player
from .state.scenario import Scenario, Trigger
from .state.teams import Team, TeamPrototype

MOST_CIVILIZATIONS: Final = 7
EVEN_DIFFICULTY: Final = 3
NOBODY_HERE: Final[list[Unit]] = []  # shared by all empty tiles, and never added to


@final
@mypyc_attr(serializable=True)
class Event:
    """Something for a replay's log."""

    def __init__(self, turn: i64, what: str, seat: i64, other: i64, tile: i64, detail: str) -> None:
        self.turn = turn
        self.what = what
        self.seat = seat
        self.other = other
        self.tile = tile
        self.detail = detail


@mypyc_attr(serializable=True)
class Brain:
    """A seat's script. This base answers every decision with its default: it is the `idle` player.

    A brain may change its own memory, its units' errands and teams, and nothing else.
    """

    def __init__(self) -> None:
        self.chance = Chance(0, 0)

    def begin(self, game: "Game", player: Player) -> None:
        """The game is laid out, and nobody has moved."""

    def unit_phase(self, game: "Game", player: Player) -> None:
        """The tables are fresh: make this turn's plans."""

    def unit_cleanup(self, game: "Game", player: Player) -> None:
        """The turn's strategy is settled: act on it, before any unit moves."""

    def propose(self, game: "Game", player: Player) -> i64:
        """An answer to `game.decision`, or NONE for its default."""
        return NONE

    def on_unit_produced(self, game: "Game", unit: Unit, city: City) -> None:
        pass

    def on_encounter(self, game: "Game", player: Player, mover: Unit, tile: i64) -> None:
        """`mover` stands beside the foreign units or city on `tile`. Both sides are told."""

    def on_pillage(self, game: "Game", player: Player, tile: i64) -> None:
        pass

    def on_trigger(self, game: "Game", player: Player, trigger: Trigger, tile: i64) -> None:
        pass

    def copy(self) -> "Brain":
        return Brain()


@final
@mypyc_attr(serializable=True)
class Game:
    """Civilizations sit in seats 0 .. civilizations - 1; the barbarians and the civilians follow."""

    def __init__(self, rules: Rules, scenario: Scenario, world: World, starts: list[i64], seed: i64) -> None:
        self.rules = rules
        self.scenario = scenario
        self.world = world
        self.grid = world.grid
        self.seed = seed
        self.civilizations: i64 = len(starts)
        self.barbarians = self.civilizations
        self.civilians = self.civilizations + 1
        self.studied: i64 = NONE
        seats = self.civilizations + 2
        self.players = [
            Player(seat, seats, rules, world, starts[seat] if seat < len(starts) else 0) for seat in range(seats)
        ]
        self.brains = [Brain() for _ in range(seats)]
        self.teams: dict[int, Team] = {seat: Team(seat, seat, None) for seat in range(seats)}
        self.teams_made = seats
        self.has_overrides = False  # until a team has one, relationships need no cascade
        self.cities: list[City] = []  # by id; a destroyed city keeps its place until it is reused
        self.stacks: list[list[Unit]] = [NOBODY_HERE] * (world.grid.tiles + 1)  # oldest first
        self.units_made: i64 = 0
        self.wonder_city = filled(BUILDINGS, NONE)
        self.wonders_built: i64 = 0
        self.wonders_obsolete: i64 = 0
        self.research_extra: i64 = 0
        self.world_chance = Chance(seed, WORLD_STREAM)
        self.combat_chance = Chance(seed, COMBAT_STREAM)

        # Where play has got to.
        self.turn: i64 = 0
        self.seat: i64 = 0
        self.phase: i64 = 0
        self.cursor: i64 = 0
        self.unit_cursor: i64 = 0
        self.reviewing: i64 = 0
        self.decision: i64 = NONE
        self.subject: i64 = NONE  # the place of the unit or city in its owner's list, or the rival's seat
        self.target: i64 = NONE  # the destination that the script had for that unit when it was asked
        self.proposal: i64 = NONE
        self.shaken = False  # something happened that may have ended a player or the game
        self.cause = ""  # of the ending; empty until then
        self.winners: i64 = 0  # a bit a seat
        self.drawn: i64 = 0

        self.events: list[Event] | None = None  # a list while a replay is being recorded
        self.pathfinder: Pathfinder | None = None

    def is_over(self) -> bool:
        return len(self.cause) > 0

    def clock(self) -> i64:
        """Counts players' turns."""
        return 16 * self.turn + self.seat

    def mover(self) -> Player:
        return self.players[self.seat]

    def unit_asked(self) -> Unit:
        return self.players[self.seat].units[self.subject]

    def city_asked(self) -> City:
        return self.players[self.seat].cities[self.subject]

    def city_on(self, tile: i64) -> City | None:
        number = self.world.city_at[tile]
        return None if number == NONE else self.cities[number]

    def has_city(self, tile: i64) -> bool:
        return self.world.city_at[tile] != NONE

    def is_foreign(self, tile: i64, seat: i64) -> bool:
        """Whether a city or units of another player, civilians aside, are on the tile."""
        holder = self.world.holder[tile]
        return holder != NONE and holder != seat and holder != self.civilians

    def nearest_city(self, tile: i64) -> City | None:
        nearest: i64 = NONE
        least: i64 = FAR
        for city in self.cities:
            if city.owner != NONE:
                distance = self.grid.distance(tile, city.tile)
                if distance < least:
                    nearest, least = city.id, distance
        return None if nearest == NONE else self.cities[nearest]

    def is_human(self, seat: i64) -> bool:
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
        return 48 * self._scale()

    def _scale(self) -> i64:
        return min(4, 1 + self.grid.tiles // 8000)

    def new_team(self, owner: i64, prototype: TeamPrototype) -> Team:
        team = Team(self.teams_made, owner, prototype)
        self.teams[team.id] = team
        self.teams_made += 1
        return team

    def paths(self) -> Pathfinder:
        if self.pathfinder is None:
            self.pathfinder = Pathfinder(self.rules, self.grid)
        return self.pathfinder

    def log(self, what: str, seat: i64, other: i64, tile: i64, detail: str) -> None:
        if self.events is not None:
            self.events.append(Event(self.turn, what, seat, other, tile, detail))

    def reseed(self, seed: i64) -> None:
        """Redraw all chance from here on. The position stays."""
        self.world_chance = Chance(seed, WORLD_STREAM)
        self.combat_chance = Chance(seed, COMBAT_STREAM)
        for seat, brain in enumerate(self.brains):
            brain.chance = Chance(seed, FIRST_SCRIPT_STREAM + seat)

    def copy(self) -> "Game":
        """An independent game that goes on exactly as this one would."""
        twin = Game.__new__(Game)
        twin.rules = self.rules
        twin.scenario = self.scenario
        twin.world = self.world.copy()
        twin.grid = self.grid
        twin.seed = self.seed
        twin.civilizations = self.civilizations
        twin.barbarians = self.barbarians
        twin.civilians = self.civilians
        twin.studied = self.studied
        twin.brains = [brain.copy() for brain in self.brains]
        twin.teams = {number: team.copy() for number, team in self.teams.items()}
        twin.teams_made = self.teams_made
        twin.has_overrides = self.has_overrides
        twin.units_made = self.units_made
        twin.wonder_city = self.wonder_city[:]
        twin.wonders_built = self.wonders_built
        twin.wonders_obsolete = self.wonders_obsolete
        twin.research_extra = self.research_extra
        twin.world_chance = self.world_chance.copy()
        twin.combat_chance = self.combat_chance.copy()
        twin.turn = self.turn
        twin.seat = self.seat
        twin.phase = self.phase
        twin.cursor = self.cursor
        twin.unit_cursor = self.unit_cursor
        twin.reviewing = self.reviewing
        twin.decision = self.decision
        twin.subject = self.subject
        twin.target = self.target
        twin.proposal = self.proposal
        twin.shaken = self.shaken
        twin.cause = self.cause
        twin.winners = self.winners
        twin.drawn = self.drawn
        twin.events = None if self.events is None else self.events.copy()
        twin.pathfinder = None
        self._copy_objects_to(twin)
        return twin

    def _copy_objects_to(self, twin: "Game") -> None:
        twin.cities = [city.copy() for city in self.cities]
        twin.stacks = [NOBODY_HERE] * len(self.stacks)
        twin.players = []
        for player in self.players:
            double = player.copy()
            double.cities = [twin.cities[city.id] for city in player.cities]
            double.units = [unit.copy() for unit in player.units]
            for unit in double.units:
                twin.stack(unit)
            twin.players.append(double)

    def stack(self, unit: Unit) -> None:
        stack = self.stacks[unit.tile]
        if not stack:
            self.stacks[unit.tile] = [unit]
        else:
            place = len(stack)
            while place > 0 and stack[place - 1].id > unit.id:
                place -= 1
            stack.insert(place, unit)

    def __deepcopy__(self, memo: object) -> "Game":
        return self.copy()
