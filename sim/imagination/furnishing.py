"""The economy of an imagined rival, little of which can be seen. It is modelled on the seat's own, city by city."""

from typing import Final

from mypy_extensions import i16, i64

from ..map.passability import BUILDING_LAND
from ..map.world import IRRIGATION, MINE, RAILROAD, ROAD
from ..mechanics.cities import add_building, food_needed
from ..mechanics.economy import count_dependants
from ..mechanics.government import can_adopt, install
from ..mechanics.yields import harvest, place_citizens
from ..numbers import NONE, has_bit
from ..rules.records import FIRST_BUILDING, Building
from ..rules.rows import APOLLO_PROGRAM, CITY_WALLS, MANHATTAN_PROJECT, PALACE, RAILROAD_ADVANCE
from ..state.objects import City
from ..state.player import Player
from .guess import OPENING, Guess

LATELY: Final = 10  # turns for which works are taken to be as they were seen


def guess_the_state(guess: Guess, rival: Player) -> None:
    me = guess.view.me
    like = me.government.id if me.next_government == NONE else me.next_government
    install(guess.game, rival, like if can_adopt(guess.game, rival, like) else guess.beginning.government)
    rival.science_rate, rival.luxury_rate = me.science_rate, me.luxury_rate
    rival.gold = me.gold // 2 + guess.chance.below(10 + me.gold)


def furnish(guess: Guess, rival: Player) -> None:
    for place, city in enumerate(rival.cities):
        model = guess.model(place)
        if model is not None:
            _guess_size(guess, city, model)
            _guess_buildings(guess, rival, city, model)
            place_citizens(guess.game, rival, city)
            _guess_works(guess, rival, city, model)
    if rival.cities:
        _guess_wonders(guess, rival)


def _guess_size(guess: Guess, city: City, model: City) -> None:
    """A city that was seen has grown since at its model's rate."""
    turn = guess.view.turn()
    known = guess.view.intel.cities.get(city.tile)
    if known is None:
        city.size = model.size
    else:
        grown = (model.size * (turn - known.turn) + guess.chance.below(turn)) // max(1, turn)
        city.size = max(known.size, min(known.size + grown, model.size + 1))


def _guess_buildings(guess: Guess, rival: Player, city: City, model: City) -> None:
    known = guess.view.intel.cities.get(city.tile)
    shows_walls = known is not None and guess.view.turn() - known.turn < OPENING
    given = guess.beginning.cities
    for building in guess.game.rules.buildings:
        number = building.id
        if (
            model.has(number)
            and not building.wonder
            and number != PALACE
            and not (shows_walls and number == CITY_WALLS)
        ):
            if rival.knows(building.needs) or any(number in each.buildings for each in given):
                add_building(guess.game, city, number)


def _guess_works(guess: Guess, rival: Player, city: City, model: City) -> None:
    """On as many of its citizens' tiles as its model has them on."""
    view, world = guess.view, guess.world
    for place in range(i64(min(len(city.worked), len(model.worked)))):
        tile, like = city.worked[place], i64(view.intel.features[model.worked[place]])
        is_hidden = not view.has_seen(tile) or view.turns_since_seen(tile) > LATELY
        if is_hidden and not world.passability[tile] & BUILDING_LAND:
            ground = guess.game.rules.terrain[i64(world.terrain[tile])]
            world.features[tile] |= i16(like & (ROAD | RAILROAD if rival.knows(RAILROAD_ADVANCE) else ROAD))
            if like & (IRRIGATION | MINE) and not world.features[tile] & (IRRIGATION | MINE):
                is_mined = ground.mine_shields > ground.irrigation_food
                world.features[tile] |= i16(MINE if is_mined else IRRIGATION if ground.irrigation_food > 0 else 0)


def _guess_wonders(guess: Guess, rival: Player) -> None:
    """Its share of those that the seat has found to be taken, and then others, until it has as many as the seat."""
    view, game = guess.view, guess.game
    wonders = [each for each in game.rules.buildings if each.wonder]
    lacking: i64 = sum(has_bit(view.me.wonders, wonder.id) for wonder in wonders)
    for is_missed in (True, False):
        for wonder in wonders:
            if has_bit(view.me.wonders_missed, wonder.id) == is_missed and _could_have(guess, rival, wonder):
                if lacking > 0 or (is_missed and view.civilizations == 2):
                    add_building(game, rival.cities[guess.chance.below(len(rival.cities))], wonder.id)
                    lacking -= 1


def _could_have(guess: Guess, rival: Player, wonder: Building) -> bool:
    """The Apollo Program and the bomb would have shown. A wonder that the seat is making is given an even chance."""
    if wonder.id == APOLLO_PROGRAM or wonder.id == MANHATTAN_PROJECT or guess.game.wonder_city[wonder.id] != NONE:
        return False
    is_under_way = any(city.item == FIRST_BUILDING + wonder.id for city in guess.view.me.cities)
    return rival.knows(wonder.needs) and not (is_under_way and guess.chance.one_in(2))


def set_to_work(guess: Guess, player: Player) -> None:
    """Its units get homes, and its cities their stores and citizens' tiles."""
    game, view = guess.game, guess.view
    homeless: i64 = sum(unit.home == NONE for unit in view.me.units)
    for place, unit in enumerate(player.units):
        if player.cities and player.seat < game.civilizations and place < len(player.units) - homeless:
            here = game.city_on(unit.tile)
            is_away = here is None or here.owner != player.seat
            unit.home = player.cities[place % len(player.cities)].id if is_away else i64(game.world.city_at[unit.tile])
    count_dependants(game, player)
    for place, city in enumerate(player.cities):
        model = guess.model(place)
        city.food_store = guess.chance.below(min(food_needed(game.rules, player, city.size), 1 + 2 * view.turn()))
        city.shield_store = 0 if model is None else model.shield_store
        place_citizens(game, player, city)
        harvest(game, player, city)
