"""What must hold of every position, checked the slow and obvious way."""

from hegemon.sim.decisions import is_legal, option_count
from hegemon.sim.map.passability import FOUNDATION_OBSTRUCTION, coastal, flyable, navigable, walkable
from hegemon.sim.mechanics.relations import controlling_player, is_welcome
from hegemon.sim.numbers import NONE
from hegemon.sim.rules.records import AIR, LAND, SEA
from hegemon.sim.rules.rows import PALACE, SS_COMPONENT, SS_MODULE, SS_STRUCTURAL
from hegemon.sim.state.spaceship import parts_needed
from hegemon.sim.state.talks import UNMADE, WAITING
from hegemon.sim.state.teams import ENEMIES


def check_invariants(game):
    units = [unit for player in game.players for unit in player.units]
    assert len({unit.id for unit in units}) == len(units)
    assert sum(map(len, game.stacks)) == len(units), "a unit is in no stack, or a dead one is in one"
    for player in game.players:
        check_player(game, player)
        check_spaceship(game, player)
        check_talks(game, player)
    held = {unit.tile for unit in units} | {city.tile for city in game.cities if city.owner != NONE}
    assert {tile for tile, holder in enumerate(game.world.holder) if holder != NONE} == held
    for tile in held:
        check_tile(game, tile)
    if game.decision != NONE:
        assert any(is_legal(game, option) for option in range(option_count(game.decision))), "nothing is legal"
        assert is_legal(game, game.proposal)


def check_player(game, player):
    assert player.gold >= 0
    assert player.science_rate + player.luxury_rate <= 10
    assert player.alive or not (player.units or player.cities)
    assert len(player.units) <= game.most_units()
    assert sorted(city.id for city in player.cities) == [city.id for city in game.cities if city.owner == player.seat]
    assert [city.tile for city in player.cities if city.has(PALACE)] == [player.capital][: player.capital != NONE]
    wonders = [row.id for row in game.rules.buildings if row.wonder and any(city.has(row.id) for city in player.cities)]
    assert player.wonders == sum(1 << wonder for wonder in wonders)
    for unit in player.units:
        assert unit.alive and unit.moves >= 0
        assert unit.owner == player.seat == controlling_player(game, unit), "a unit is not in a team of its player"
        assert unit in game.stacks[unit.tile]
        assert unit.home == NONE or game.cities[unit.home].owner == player.seat, "a unit's home is gone"
    for city in player.cities:
        assert controlling_player(game, city) == player.seat, "a city is not in a team of its player"
        assert city.size >= 1 and game.world.city_at[city.tile] == city.id
        assert all(game.world.worked_by[tile] == city.id for tile in city.worked)
        assert all(game.has_city(tile) for tile in city.routes)
        assert game.world.passability[city.tile] & FOUNDATION_OBSTRUCTION


def check_spaceship(game, player):
    ship = player.spaceship
    assert game.scenario.spaceship or game.apollo_builder == NONE
    assert not ship.is_begun() or (game.apollo_builder != NONE and player.capital != NONE), "a ship cannot be lost"
    assert ship.site == (player.capital if ship.is_flying() else NONE)
    assert not ship.is_flying() or ship.arrives_on > game.turn or game.cause == "spaceship"
    for part in (SS_STRUCTURAL, SS_COMPONENT, SS_MODULE):
        assert ship.count(part) <= parts_needed(game.rules, part, game.rules.constants.ship_boosters)
        assert not any(city.has(part) for city in player.cities), "a part stands in a city"


def check_talks(game, player):
    assert game.scenario.deals or not (player.talks or player.bound_until)
    assert all(player.regard[other] != ENEMIES for other in player.bound_until)
    for other, talks in player.talks.items():
        assert player.has_met(other) and talks.turn <= game.turn
        assert (talks.offer is None) == (talks.status == UNMADE)
        if talks.status == WAITING:
            assert (talks.offer.proposer, talks.offer.receiver) == (player.seat, other)
            assert player.alive and game.players[other].alive
            assert (game.turn, game.seat) <= (talks.turn + (other < player.seat), other), (
                "an offer has outlived its answer"
            )


def check_tile(game, tile):
    stack, city, word = game.stacks[tile], game.city_on(tile), game.world.passability[tile]
    holder = game.world.holder[tile]
    assert holder == (city.owner if city else stack[0].owner)
    for unit in stack:
        assert unit.owner == holder or (city and is_welcome(game, unit, tile)), "two owners on a tile"
        if unit.kind.domain == SEA:
            assert navigable(word) or (city and coastal(word)), "a ship is aground"
        elif unit.kind.domain == AIR:
            assert flyable(word) and unit.fuel > 0
    if not walkable(word):
        aboard = sum(unit.kind.domain == LAND for unit in stack)
        assert aboard <= sum(unit.kind.cargo for unit in stack), "a land unit is swimming"
