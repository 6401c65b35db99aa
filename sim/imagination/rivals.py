"""The other players of an imagined game: where their cities are, and what they have seen."""

from typing import Final

from mypy_extensions import i64

from ..mechanics.cities import add_building, found_city
from ..mechanics.sight import look_from
from ..numbers import FAR, NONE, Tile
from ..rules.records import at_pace
from ..rules.rows import CITY_WALLS, PALACE
from ..setup.starts import draw_spacing
from ..state.intel import NEVER
from ..state.objects import City
from ..state.player import Player
from ..state.scenario import ISLANDS
from .advances import guess_advances
from .forces import guess_forces, place_the_units_seen
from .furnishing import furnish, guess_the_state
from .guess import OPENING, TRIES, Guess

TURNS_TO_A_CITY: Final = 24  # at a slow pace
TILES_TO_A_CITY: Final = 60  # of the map, land or water, by when a slow player has stopped
UNWATCHED: Final = 4  # turns after which a city may stand where none was seen


def place_what_was_seen(guess: Guess) -> None:
    view, game = guess.view, guess.game
    for known in view.intel.cities.values():
        if view.is_in_game(known.owner) and guess.world.holder[known.tile] == NONE:
            city = found_city(game, game.players[known.owner], known.tile)
            city.size = known.size
            if known.walls:
                add_building(game, city, CITY_WALLS)
    for rival in game.players[: view.civilizations]:
        site = view.spaceship_of(rival.seat).site
        if site != NONE and guess.world.holder[site] == NONE:  # whoever took the seat after the launch has no chart
            found_city(game, rival, site)
    place_the_units_seen(guess)


def guess_the_rest(guess: Guess, rival: Player) -> None:
    rival.start = _heartland(guess, rival)
    guess_advances(guess, rival)
    guess_the_state(guess, rival)
    if guess.view.turn() > 0 or guess.beginning.cities:
        _guess_cities(guess, rival)
    if rival.cities:
        _guess_the_capital(guess, rival)
    furnish(guess, rival)
    guess_forces(guess, rival)


def _heartland(guess: Guess, rival: Player) -> Tile:
    """Its first known city, or else a site in the fog: near its units, or as far from the others as starts are."""
    if rival.cities:
        return rival.cities[0].tile
    world = guess.world
    plan = guess.game.scenario.map
    spacing = draw_spacing(world, plan, guess.game.civilizations, guess.chance)
    others = [player.start for player in guess.game.players if player.cities or player.seat < rival.seat]
    others.append(guess.view.me.start)
    best: Tile = NONE
    most: i64 = -FAR
    for tile in range(guess.grid.tiles):
        if not guess.could_hide_a_city(tile):
            continue
        gap: i64 = FAR
        for other in others:
            gap = min(gap, guess.grid.distance(tile, other))
        worth = i64(world.site[tile]) + guess.chance.below(12) - 2 * max(0, spacing - gap) - max(0, gap - spacing) // 2
        worth -= 0 if guess.view.intel.seen_at[tile] == NEVER else 20
        if world.regions.can_walk(guess.view.me.start, tile) == (plan.layout == ISLANDS):
            worth -= 0 if guess.game.civilizations > 4 else 30
        if rival.units:
            worth -= guess.grid.distance(tile, rival.units[0].tile)
        if worth > most:
            best, most = tile, worth
    return best if best != NONE else rival.units[0].tile if rival.units else guess.view.me.start


def _guess_cities(guess: Guess, rival: Player) -> None:
    """It has founded about as many as the seat, where the fog has room for them. Some have changed hands since."""
    view, me = guess.view, guess.view.me
    given = max(1, i64(len(guess.beginning.cities)))
    founded = len(me.cities) - me.cities_captured + me.cities_lost - given
    slow = (view.turn() - OPENING) // at_pace(TURNS_TO_A_CITY, guess.pace.production)
    likely = given + guess.gained(founded, min(slow, guess.grid.tiles // (TILES_TO_A_CITY * view.civilizations)))
    if not view.is_ally(rival.seat):
        likely -= me.conquests // max(1, view.civilizations - 1)
    if not rival.cities and guess.could_hide_a_city(rival.start):
        found_city(guess.game, rival, rival.start)
    while rival.cities and len(rival.cities) < min(likely, view.most_cities):
        tile = _next_site(guess, rival)
        if tile == NONE:
            return
        found_city(guess.game, rival, tile)


def _next_site(guess: Guess, rival: Player) -> Tile:
    """Close to its other cities, on ground that was not seen empty of late. If none is found, it looks further."""
    view, world = guess.view, guess.world
    reach = guess.game.rules.constants.city_distance + 2
    best: Tile = NONE
    most: i64 = -FAR
    for tried in range(i64(4 * TRIES)):
        if tried >= TRIES and best != NONE:
            break
        centre = rival.cities[guess.chance.below(len(rival.cities))].tile
        tile = guess.near(centre, reach + tried // TRIES)
        if tile != NONE and guess.could_hide_a_city(tile) and world.regions.can_walk(centre, tile):
            is_unwatched = not view.has_seen(tile) or view.turns_since_seen(tile) > UNWATCHED
            worth = i64(world.site[tile]) // 4 - guess.grid.distance(rival.start, tile)
            if is_unwatched and worth > most:
                best, most = tile, worth
    return best


def _guess_the_capital(guess: Guess, rival: Player) -> None:
    """An empire grows outwards, so the city in the middle is taken for the oldest, and those round it for the next."""
    capital = rival.cities[0]
    least: i64 = FAR
    for city in rival.cities:
        if (spread := _spread_round(guess, rival, city)) < least:
            capital, least = city, spread
    rival.start = capital.tile
    add_building(guess.game, capital, PALACE)
    places = sorted([(guess.grid.distance(capital.tile, city.tile), city.id) for city in rival.cities])
    rival.cities[:] = [guess.game.cities[number] for _, number in places]


def _spread_round(guess: Guess, rival: Player, centre: City) -> i64:
    spread: i64 = 0
    for city in rival.cities:
        spread += guess.grid.distance(centre.tile, city.tile)
    return spread


def show_around(guess: Guess, rival: Player) -> None:
    """It knows the land about its home, and the seat's cities that it came near or, having met, may have found."""
    view = guess.view
    look_from(guess.game, rival, rival.start, min(10, 1 + view.turn() // 6))
    if not view.me.has_met(rival.seat):
        return
    sightings = [seen for seen in view.intel.sightings.values() if seen.owner == rival.seat]
    is_familiar = guess.chance.below(3 * OPENING) < view.turn()
    for city in view.me.cities:
        if is_familiar or any(guess.grid.steps(seen.tile, city.tile) <= 2 for seen in sightings):
            _show_the_way(guess, rival, city.tile)


def _show_the_way(guess: Guess, rival: Player, goal: Tile) -> None:
    look_from(guess.game, rival, goal, 1)
    tile = rival.start
    while tile != goal and guess.world.regions.can_walk(rival.start, goal):
        look_from(guess.game, rival, tile, 1)
        nearest = tile
        for direction in range(i64(8)):
            beside = guess.grid.step(tile, direction)
            if beside != NONE and guess.grid.distance(beside, goal) < guess.grid.distance(nearest, goal):
                nearest = beside
        tile = goal if nearest == tile else nearest
