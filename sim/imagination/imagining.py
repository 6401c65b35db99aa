"""A whole, legal game that agrees with all that a seat has seen. It is made from the view and a seed alone."""

from typing import Any

from librt.vecs import vec
from mypy_extensions import i8, i16, i64

from ..decisions import COMMAND
from ..fields import copied
from ..fog.view import View
from ..game import Brain, Game
from ..mechanics.diplomacy import set_relationship
from ..mechanics.research import research_cost
from ..mechanics.score import score_of
from ..numbers import NONE, bit
from ..rules.rows import MANHATTAN_PROJECT, NUCLEAR
from ..setup.opening import seat_the_scripts, set_difficulty, set_first_regards
from ..state.chance import MAP_STREAM, Chance, seed_for
from ..state.intel import Intel, KnownCity, Sighting
from ..state.objects import Errand, Unit
from ..state.player import Player
from ..state.strength import Tables
from ..state.teams import ALLIES, NEUTRAL
from ..turn import STUDY
from .dealings import copy_the_race, mirror_the_talks
from .furnishing import set_to_work
from .guess import Guess
from .land import imagine_world
from .rivals import guess_the_rest, place_what_was_seen, show_around


def imagine(view: View, seed: i64, brains: list[Brain], memo: dict[int, Any]) -> Game:
    """The seat is in command there, as it is here. `brains` is as for `new_game`.

    `memo` is filled as by `copied`, so that whatever else refers to the seat's units can be copied along.
    """
    seed = seed_for("imagining", seed)  # or the real game's own seed would draw the real map
    chance = Chance(seed, MAP_STREAM)
    scenario = view.known_scenario()
    world = imagine_world(view, scenario, chance)
    game = Game(view.rules, scenario, world, [view.me.start] * view.civilizations, seed)
    game.turn = view.turn()
    set_first_regards(game)
    me: Player = copied(view.me, memo)
    intel, me.intel, me.shares_sight = me.intel, None, False
    assert intel is not None
    scouted, tiles_scouted = me.scouted[:], me.tiles_scouted
    _move_in(game, me, intel.cities)
    if any(view.can_build(city, NUCLEAR) for city in view.me.cities):  # so somebody has the wonder, seen or not
        game.wonders_built |= bit(MANHATTAN_PROJECT)

    guess = Guess(view, game, chance)
    place_what_was_seen(guess)
    others = [player for player in game.players[: game.barbarians + 1] if player is not me]
    for rival in others[:-1]:
        rival.alive = view.is_in_game(rival.seat)
        if rival.alive:
            guess_the_rest(guess, rival)
    _relate(view, game, me)
    for player in others:
        set_to_work(guess, player)
    _put_back_the_seen(view, game)
    copy_the_race(view, game)
    mirror_the_talks(view, game)

    seat_the_scripts(game, brains, seed)
    for player in others[:-1]:
        if player.alive:
            show_around(guess, player)
    _keep_the_contacts(view, game, me)
    me.scouted, me.tiles_scouted, me.shares_sight = scouted, tiles_scouted, view.me.shares_sight
    me.intel = _renumbered(intel, game, guess.twins)
    for player in game.players:
        player.tables = Tables(world, player.units, player.cities)
        if player is not me:
            player.score = score_of(game, player) if intel.fog else view.score_of(player.seat)
    game.seat, game.phase, game.decision, game.proposal = me.seat, STUDY, COMMAND, 0
    game.shaken = False
    return game


def _move_in(game: Game, me: Player, foreign_cities: dict[int, KnownCity]) -> None:
    """Its units and cities are numbered afresh, since the true numbers tell how many the others have made."""
    game.players[me.seat] = me
    me.team_overrides = {}
    me.outside = 0
    numbers: dict[int, int] = {NONE: NONE}
    for city in me.cities:
        numbers[city.id] = len(game.cities)
        city.id, city.team = len(game.cities), me.seat
        game.cities.append(city)
        game.world.city_at[city.tile] = i16(city.id)
        game.world.holder[city.tile] = i8(me.seat)
        game.world.claim_around(city.tile, game.rules.constants.city_distance)
        for tile in city.worked:
            game.world.worked_by[tile] = i16(city.id)
        for building in game.rules.buildings:
            if building.wonder and city.has(building.id):
                game.wonder_city[building.id] = city.id
    for unit in me.units:
        unit.id, unit.team, unit.home = game.units_made, me.seat, numbers[unit.home]
        unit.sighted, unit.errand = False, Errand()
        game.units_made += 1
        game.stack(unit)
        if unit.tile not in foreign_cities:
            game.world.holder[unit.tile] = i8(me.seat)
    game.wonders_built = me.wonders | me.wonders_missed
    for building in game.rules.buildings:
        if building.obsoleted_by != NONE and me.knows(building.obsoleted_by):
            game.wonders_obsolete |= bit(building.id)


def _relate(view: View, game: Game, me: Player) -> None:
    """A rival is taken to regard the seat as the seat regards it. Among themselves only allies have met."""
    for relationship in game.scenario.relationships:
        if relationship.seat != me.seat:
            set_relationship(game, relationship)
            game.players[relationship.seat].met |= bit(relationship.other)
    for other in game.players[: game.civilizations]:
        if other is not me and view.me.has_met(other.seat):
            other.met |= bit(me.seat)
            other.regard[me.seat] = me.regard[other.seat]
            other.shares_sight = other.shares_sight or me.regard[other.seat] == ALLIES
            other.wants_peace |= bit(me.seat) if me.regard[other.seat] == NEUTRAL else 0
    set_difficulty(game, view.studied())
    me.box, me.research_factor = view.me.box, view.me.research_factor
    while research_cost(game, me) < view.research_cost():
        game.research_extra += 1


def _keep_the_contacts(view: View, game: Game, me: Player) -> None:
    """A rival that was shown its surroundings has not thereby met the seat."""
    for other in game.players[: game.civilizations]:
        if me.has_met(other.seat) and not view.me.has_met(other.seat):
            other.met &= ~bit(me.seat)
            other.stance_due &= ~bit(me.seat)
    me.met, me.stance_due, me.cues = view.me.met, view.me.stance_due, view.me.cues


def _put_back_the_seen(view: View, game: Game) -> None:
    """Founding the rivals' cities has laid works where none are in sight."""
    for tile in range(game.grid.tiles):
        if view.in_sight(tile):
            game.world.features[tile] = view.intel.features[tile]
    for city in game.players[view.seat].cities:
        city.routes = vec[i64]([tile for tile in city.routes if game.has_city(tile)])


def _renumbered(intel: Intel, game: Game, twins: dict[int, Unit]) -> Intel:
    """The seat's sightings, under the imagined game's numbers for units."""
    sightings: dict[int, Sighting] = {}
    for seen in intel.sightings.values():
        twin = twins.get(seen.serial)
        as_seen = Unit(game.units_made if twin is None else twin.id, seen.kind, seen.owner, seen.tile, NONE)
        game.units_made += i64(twin is None)
        sightings[as_seen.id] = Sighting(as_seen, seen.serial, seen.continent, seen.turn)
    intel.sightings = sightings
    return intel
