"""The part of an observation that is drawn once a turn: strength, fog_map, regions and empire.

It reads the seat's own things and its `Intel`, and nothing else of the game but which continent a
seen tile is on, and who has been eliminated.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, u8

from ...baselines.classic.mind import PLAN_NAMES, PLANS, Mind
from ...sim.game import MOST_CIVILIZATIONS, Game
from ...sim.map.grid import BLOCK
from ...sim.map.regions import CONTINENT_NUMBERS, LAST_CONTINENT
from ...sim.mechanics.cities import total_size
from ...sim.mechanics.government import is_government_review
from ...sim.mechanics.research import research_cost
from ...sim.numbers import NONE, filled, has_bit
from ...sim.rules.records import ADVANCES, DEFEND, FIRST_BUILDING, GOVERNMENTS, ROLES
from ...sim.state.intel import DRY, IMPASSABLE, OPEN_SITE, SEEN, WET, Intel
from ...sim.state.player import Player
from ...sim.state.teams import ALLIES, ENEMIES, NEUTRAL
from .columns import FULL, Sheet, share, squash

RIVALS: Final = MOST_CIVILIZATIONS - 1
CONTINENTS: Final = LAST_CONTINENT
STRENGTH_ROWS: Final = RIVALS + 2  # itself, its rivals in the order of play, the barbarians

STRENGTH_COLUMNS: Final = ("defence", "attack", "cities")
FOG_PLANES: Final = ("city", *ROLES, "scouted", "rival_cities", "rival_units", "attack_map")
BLOCK_PLANES: Final = ("land", "water", "impassable", "open_sites")
REGION_COLUMNS: Final = ("found", "size", "open_sites", "on_foot", "by_ship")
PLAN_COLUMNS: Final = tuple([f"plan_{name}" for name in PLAN_NAMES])
EMPIRE_COLUMNS: Final = (
    "turns_left",
    "turn",
    "score",
    "gold",
    "income",
    "upkeep",
    "science",
    "science_rate",
    "luxury_rate",
    "advances",
    "research_progress",
    "cities",
    "population",
    "rioting",
    "shields",
    "food",
    "might",
    "troops",
    "settlers",
    "held_cells",
    "cities_captured",
    "cities_lost",
    "building_settlers",
    "building_attackers",
    "building_defenders",
    "building_others",
    "building_buildings",
    "building_wonders",
    "government_review",
)
RIVAL_COLUMNS: Final = (
    "in_game",
    "met",
    "at_war",
    "at_peace",
    "allied",
    "wants_peace",
    "cancel_planned",
    "cities_seen",
    "population_seen",
    "might_seen",
    "score",
)
STRENGTH_SIZE: Final = STRENGTH_ROWS * CONTINENTS * 3


def rival_in_slot(game: Game, seat: i64, slot: i64) -> i64:
    return (seat + 1 + slot) % game.civilizations if slot < game.civilizations - 1 else NONE


def draw_overview(game: Game, player: Player, intel: Intel, mind: Mind | None, blocks: bool) -> vec[u8]:
    """`mind` adds its plans to `regions`, and `blocks` adds the passability of each block."""
    planes = len(FOG_PLANES) + (len(BLOCK_PLANES) if blocks else 0)
    columns = len(REGION_COLUMNS) + (0 if mind is None else len(PLAN_COLUMNS))
    empire = len(EMPIRE_COLUMNS) + GOVERNMENTS + ADVANCES + RIVALS * len(RIVAL_COLUMNS)
    sheet = Sheet(STRENGTH_SIZE + planes * game.grid.blocks + CONTINENTS * columns + empire)
    _strength(sheet, game, player, intel)
    _fog_map(sheet, game, player, intel)
    _regions(sheet, player, intel, mind, columns)
    _empire(sheet, game, player)
    _rivals(sheet, game, player, intel)
    if blocks:
        for tally in (DRY, WET, IMPASSABLE, OPEN_SITE):
            _tally_plane(sheet, game, intel, tally)
    return sheet.cells


def _strength(sheet: Sheet, game: Game, player: Player, intel: Intel) -> None:
    seen = filled(3 * CONTINENT_NUMBERS * (game.civilizations + 1), 0)
    for sighting in intel.sightings.values():
        place = 3 * (sighting.owner * CONTINENT_NUMBERS + game.world.continent[sighting.tile])
        seen[place] += sighting.kind.defence
        seen[place + 1] += sighting.kind.attack
    for city in intel.cities.values():
        seen[3 * (city.owner * CONTINENT_NUMBERS + game.world.continent[city.tile]) + 2] += 1

    for slot in range(i64(len(intel.continents))):
        continent = intel.continents[slot]
        own = 3 * (player.seat * CONTINENT_NUMBERS + continent)
        seen[own] = player.tables.defence[continent]
        seen[own + 1] = player.tables.attack[continent]
        seen[own + 2] = player.tables.towns[continent]
        for other in range(game.civilizations + 1):
            row: i64 = STRENGTH_ROWS - 1 if other == game.barbarians else (other - player.seat) % game.civilizations
            source = 3 * (other * CONTINENT_NUMBERS + continent)
            cell = sheet.at + 3 * (row * CONTINENTS + slot)
            if game.players[other].alive:
                sheet.put(cell, squash(seen[source], 30))
                sheet.put(cell + 1, squash(seen[source + 1], 30))
                sheet.put(cell + 2, squash(seen[source + 2], 8))
    sheet.skip(STRENGTH_SIZE)


def _fog_map(sheet: Sheet, game: Game, player: Player, intel: Intel) -> None:
    blocks = game.grid.blocks
    block_of = game.grid.block_of
    for block in range(blocks):
        marks = player.tables.fog_map[block]
        plane: i64 = 0
        while marks != 0:
            sheet.put(sheet.at + plane * blocks + block, FULL * (marks & 1))
            marks >>= 1
            plane += 1
    sheet.skip((1 + len(ROLES)) * blocks)
    _tally_plane(sheet, game, intel, SEEN)
    for city in intel.cities.values():
        _raise(sheet, block_of[city.tile], 128 + squash(city.size, 6) // 2)
    sheet.skip(blocks)
    for sighting in intel.sightings.values():
        _raise(sheet, block_of[sighting.tile], FULL - squash(game.turn - sighting.turn, 6))
    sheet.skip(blocks)
    for tile in player.attack_map.hurt:
        _raise(sheet, block_of[tile], player.attack_map.at(tile))
    sheet.skip(blocks)


def _raise(sheet: Sheet, block: i64, value: i64) -> None:
    sheet.put(sheet.at + block, max(value, i64(sheet.cells[sheet.at + block])))


def _tally_plane(sheet: Sheet, game: Game, intel: Intel, tally: i64) -> None:
    first = tally * game.grid.blocks
    for block in range(game.grid.blocks):
        sheet.put(sheet.at + block, FULL * intel.block_tallies[first + block] // (BLOCK * BLOCK))
    sheet.skip(game.grid.blocks)


def _regions(sheet: Sheet, player: Player, intel: Intel, mind: Mind | None, columns: i64) -> None:
    end = sheet.at + CONTINENTS * columns
    for continent in intel.continents:
        on_foot = player.tables.defence[continent] + player.tables.towns[continent] > 0
        sheet.flag(True)
        sheet.add(squash(intel.area[continent], 150))
        sheet.add(squash(intel.open_sites[continent], 30))
        sheet.flag(on_foot)
        sheet.flag(not on_foot)
        if mind is not None:
            for plan in PLANS:
                sheet.flag(mind.plans[continent] == plan)
    sheet.at = end


def _empire(sheet: Sheet, game: Game, player: Player) -> None:
    cities: i64 = len(player.cities)
    rioting: i64 = 0
    shields: i64 = 0
    food: i64 = 0
    building = filled(6, 0)
    for city in player.cities:
        rioting += i64(city.rioting or city.entertainers > 0)
        shields += city.shields - city.support
        food += city.food
        if city.item < FIRST_BUILDING:
            building[min(game.rules.units[city.item].role, DEFEND + 1)] += 1
        else:
            building[5 if game.rules.is_wonder(city.item) else 4] += 1

    sheet.add(share(game.scenario.max_turns - game.turn, game.scenario.max_turns))
    sheet.add(squash(game.turn, 100))
    sheet.add(squash(player.score, 80))
    sheet.add(squash(player.gold, 100))
    sheet.add(squash(player.income, 15))
    sheet.add(squash(player.upkeep, 15))
    sheet.add(squash(player.science, 20))
    sheet.add(share(player.science_rate, 10))
    sheet.add(share(player.luxury_rate, 10))
    sheet.add(squash(player.advances, 15))
    sheet.add(share(player.bulbs, research_cost(game, player)))
    sheet.add(squash(cities, 8))
    sheet.add(squash(total_size(player), 30))
    sheet.add(share(rioting, cities))
    sheet.add(squash(shields, 30))
    sheet.add(squash(food, 15))
    sheet.add(squash(player.tables.military_table, 80))
    sheet.add(squash(player.tables.troops_total, 20))
    sheet.add(squash(player.tables.settlers, 4))
    sheet.add(squash(player.tables.civ_held_cells, 12))
    sheet.add(squash(player.cities_captured, 3))
    sheet.add(squash(player.cities_lost, 3))
    for count in building:
        sheet.add(share(count, cities))
    sheet.flag(is_government_review(game, player))
    sheet.one_hot(player.government.id, GOVERNMENTS)
    for advance in range(i64(ADVANCES)):
        sheet.add(FULL * player.known[advance])


def _rivals(sheet: Sheet, game: Game, player: Player, intel: Intel) -> None:
    for slot in range(i64(RIVALS)):
        rival = rival_in_slot(game, player.seat, slot)
        if rival == NONE or not game.players[rival].alive:
            sheet.skip(len(RIVAL_COLUMNS))
            continue
        cities: i64 = 0
        population: i64 = 0
        might: i64 = 0
        for city in intel.cities.values():
            if city.owner == rival:
                cities += 1
                population += city.size
        for sighting in intel.sightings.values():
            if sighting.owner == rival:
                might += sighting.kind.attack + sighting.kind.defence
        sheet.flag(True)
        sheet.flag(player.has_met(rival))
        sheet.flag(player.has_met(rival) and player.regard[rival] == ENEMIES)
        sheet.flag(player.regard[rival] == NEUTRAL)
        sheet.flag(player.regard[rival] == ALLIES)
        sheet.flag(has_bit(player.wants_peace, rival))
        sheet.flag(has_bit(player.cancel_planned, rival))
        sheet.add(squash(cities, 8))
        sheet.add(squash(population, 30))
        sheet.add(squash(might, 80))
        sheet.add(0 if intel.fog else squash(game.players[rival].score, 80))
