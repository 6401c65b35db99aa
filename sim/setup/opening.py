"""Laying out a new game from a scenario and a seed."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from ..errors import MapError
from ..game import EVEN_DIFFICULTY, Brain, Game
from ..map.passability import buildable, coastal, flyable, navigable, walkable
from ..map.world import HUT, World
from ..mechanics.cities import add_building, found_city
from ..mechanics.diplomacy import set_relationship
from ..mechanics.economy import count_dependants
from ..mechanics.government import install
from ..mechanics.relations import are_allied
from ..mechanics.research import learn
from ..mechanics.units import create_unit, join_team, spare_berths
from ..mechanics.works import improve_around
from ..mechanics.yields import harvest, place_citizens
from ..numbers import NONE, SeatNumber, Tile, bit
from ..rules.records import AIR, LAND, SEA, Rules, UnitType
from ..rules.rows import NOMADS, SETTLERS, VOID
from ..state.chance import FIRST_SCRIPT_STREAM, MAP_STREAM, Chance
from ..state.intel import Intel
from ..state.objects import FORTIFIED, ON_SENTRY
from ..state.player import Player
from ..state.scenario import Place, Scenario, SeatPlan, UnitPlacement
from ..state.strength import Tables
from ..state.teams import ALLIES, NEUTRAL, Team
from .starts import choose_starts
from .worldgen import generate_terrain

MAP_TRIES: Final = 20


def new_game(rules: Rules, scenario: Scenario, seed: i64, brains: list[Brain], studied: SeatNumber) -> Game:
    """`brains` has one for each civilization, then the barbarians'. The seed alone decides the position."""
    game = _lay_out(rules, scenario, seed)
    set_difficulty(game, studied)
    seat_the_scripts(game, brains, seed)
    return game


def set_difficulty(game: Game, studied: SeatNumber) -> None:
    scenario = game.scenario
    game.studied = studied
    for player in game.players[: game.civilizations]:
        if studied != NONE and not are_allied(game, studied, player.seat):
            player.box -= 2 * (scenario.difficulty - EVEN_DIFFICULTY)
            player.research_factor -= scenario.difficulty - EVEN_DIFFICULTY


def seat_the_scripts(game: Game, brains: list[Brain], seed: i64) -> None:
    for seat, brain in enumerate(brains):
        game.brains[seat] = brain
        brain.chance = Chance(seed, FIRST_SCRIPT_STREAM + seat)
        brain.begin(game, game.players[seat])


def hand_to_policy(game: Game, seat: SeatNumber, kinds: i64, fog: bool) -> Intel:
    """From now on the game stops at this seat's decisions of these kinds, a bit for each. It keeps what it has seen."""
    player = game.players[seat]
    player.outside = kinds
    if player.intel is None or player.intel.fog != fog:
        player.intel = Intel(game.world, seat, player.start, fog)
    return player.intel


def _lay_out(rules: Rules, scenario: Scenario, seed: i64) -> Game:
    chance = Chance(seed, MAP_STREAM)
    for _ in range(0 if scenario.map.terrain else MAP_TRIES):
        try:
            return _try_layout(rules, scenario, seed, chance)
        except MapError:
            continue  # a generated map may lack the land, or a tile at some distance, that the position needs
    return _try_layout(rules, scenario, seed, chance)


def _try_layout(rules: Rules, scenario: Scenario, seed: i64, chance: Chance) -> Game:
    plan = scenario.map
    seats: i64 = len(scenario.seats)
    terrain = append(vec[i64](plan.terrain), VOID) if plan.terrain else generate_terrain(plan, seats, chance)
    world = World(rules, plan.grid, terrain, chance.below(32), scenario.huts)
    game = Game(rules, scenario, world, choose_starts(world, plan, seats, chance), seed)
    set_first_regards(game)
    for seat in range(seats):
        _place_cities(game, game.players[seat], scenario.seats[seat], chance)
    for seat in range(seats):
        _place_units(game, game.players[seat], scenario.seats[seat], chance)
    for relationship in scenario.relationships:
        set_relationship(game, relationship)
        game.players[relationship.seat].met |= bit(relationship.other)
    _scatter_nomads(game, chance)
    for player in game.players:  # or the first seat would find its rivals' tables empty
        player.tables = Tables(world, player.units, player.cities)
    return game


def set_first_regards(game: Game) -> None:
    for player in game.players:
        player.regard[player.seat] = ALLIES
        if player.seat != game.civilians:
            player.regard[game.civilians] = game.players[game.civilians].regard[player.seat] = NEUTRAL


def _place_cities(game: Game, player: Player, plan: SeatPlan, chance: Chance) -> None:
    player.gold = plan.gold
    install(game, player, plan.government)
    for advance in plan.advances:
        learn(game, player, advance)
    for placement in plan.cities:
        city = found_city(game, player, _draw_tile(game, player, placement.place, None, chance))
        city.size = placement.size
        if placement.improved:
            improve_around(game, player, city)
        for building in placement.buildings:
            add_building(game, city, building)
        count_dependants(game, player)
        place_citizens(game, player, city)
        harvest(game, player, city)
    if player.cities:
        player.start = player.cities[0].tile


def _place_units(game: Game, player: Player, plan: SeatPlan, chance: Chance) -> None:
    if not plan.cities and not plan.units:
        game.world.features[player.start] &= ~HUT
        create_unit(game, game.rules.units[SETTLERS], player.seat, player.start, NONE)
    teams: dict[str, Team] = {}
    for prototype in plan.prototypes:
        if prototype.name in [unit.team for unit in plan.units] + [city.team for city in plan.cities]:
            teams[prototype.name] = game.new_team(player.seat, prototype)
    for city, founded in zip(player.cities, plan.cities, strict=True):
        if founded.team:
            city.team = teams[founded.team].id
        for kind in founded.garrison:
            on_land = game.rules.units[kind].domain == LAND
            guard = UnitPlacement(kind, 1, Place(city.tile, NONE, 0, 0), False, on_land, founded.team)
            _place_unit(game, player, guard, teams.get(guard.team), chance)
    for placement in plan.units:
        for _ in range(placement.count):
            _place_unit(game, player, placement, teams.get(placement.team), chance)


def _place_unit(game: Game, player: Player, placement: UnitPlacement, team: Team | None, chance: Chance) -> None:
    kind = game.rules.units[placement.kind]
    tile = _draw_tile(game, player, placement.place, kind, chance)
    game.world.features[tile] &= ~HUT
    unit = create_unit(game, kind, player.seat, tile, NONE)
    unit.veteran = placement.veteran
    if kind.domain == LAND and game.world.at_sea(tile):
        unit.activity = ON_SENTRY
    elif placement.fortified:
        unit.activity = FORTIFIED
    if team is not None:
        join_team(unit, team)


def _draw_tile(game: Game, player: Player, place: Place, kind: UnitType | None, chance: Chance) -> Tile:
    """Where a unit of this type goes, or with no type a city."""
    grid = game.grid
    what = "a city" if kind is None else kind.name
    if place.tile != NONE:
        if not _has_room(game, player, place.tile, kind):
            raise MapError(
                f"seat {player.seat} cannot have {what} at ({i64(grid.xs[place.tile])}, {i64(grid.ys[place.tile])})"
            )
        return place.tile
    centre = game.players[place.near].start
    world = game.world
    tiles = [
        tile
        for tile in grid.square(centre, place.most)
        if tile != NONE
        and place.least <= grid.distance(centre, tile) <= place.most
        and _has_room(game, player, tile, kind)
        and (
            world.regions.can_walk(centre, tile)
            if kind is None or kind.domain != SEA
            else world.largest_sea_at(tile) == 1 and _is_offshore_of(game, centre, tile)
        )
    ]
    if not tiles:
        where = f"{place.least} to {place.most} from the start of seat {place.near}"
        raise MapError(f"seat {player.seat} has no place for {what} {where}")
    return tiles[chance.below(len(tiles))]


def _is_offshore_of(game: Game, start: Tile, tile: Tile) -> bool:
    return any(game.world.regions.can_walk(start, beside) for beside in game.grid.square(tile, 1))


def _has_room(game: Game, player: Player, tile: Tile, kind: UnitType | None) -> bool:
    word = game.world.passability[tile]
    holder = i64(game.world.holder[tile])
    if holder != NONE and holder != player.seat:
        return False
    if kind is None:
        return buildable(word)
    if kind.domain == SEA:
        return navigable(word) or (game.has_city(tile) and coastal(word))
    return flyable(word) if kind.domain == AIR else walkable(word) or spare_berths(game, tile) > 0


def _scatter_nomads(game: Game, chance: Chance) -> None:
    civilians = game.players[game.civilians]
    for _ in range(20 * game.scenario.nomads):
        tile = chance.below(game.grid.tiles)
        if len(civilians.units) < game.scenario.nomads and buildable(game.world.passability[tile]):
            if game.world.holder[tile] == NONE:
                create_unit(game, game.rules.units[NOMADS], game.civilians, tile, NONE)
