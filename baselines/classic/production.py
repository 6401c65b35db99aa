"""What a city builds: the item of lowest rank."""

from typing import Final, final

from mypy_extensions import i64

from ...sim.game import Game
from ...sim.mechanics.caravans import MOST_ROUTES
from ...sim.mechanics.economy import upkeep_of
from ...sim.mechanics.production import can_build, can_buy, can_train, price_to_buy, shields_needed
from ...sim.mechanics.relations import regard_between
from ...sim.numbers import FAR, NONE, clamp, filled, has_bit
from ...sim.rules.records import (
    AIR,
    ATTACK,
    DEFEND,
    FIRST_BUILDING,
    ITEMS,
    LAND,
    NAVAL,
    SEA,
    SETTLE,
    SPECIAL,
    TRANSPORT,
    Building,
    UnitType,
)
from ...sim.rules.rows import (
    AQUEDUCT,
    BANK,
    BARRACKS,
    BOMBER,
    CARAVAN,
    CATHEDRAL,
    CITY_WALLS,
    COLOSSEUM,
    COURTHOUSE,
    DESPOTISM,
    DIPLOMAT,
    FACTORY,
    FIGHTER,
    GRANARY,
    GUNPOWDER,
    HYDRO_PLANT,
    LIBRARY,
    MANUFACTURING_PLANT,
    MARKETPLACE,
    MILITIA,
    NUCLEAR,
    NUCLEAR_PLANT,
    PALACE,
    POWER_PLANT,
    SETTLERS,
    TEMPLE,
    UNIVERSITY,
)
from ...sim.state.objects import City
from ...sim.state.player import Player
from ...sim.state.teams import ENEMIES
from ..budget import can_afford_upkeep, spare_gold, would_be_emptied
from ..calm import WARNING, is_outgrowing_its_calm, police_in
from ..enmity import is_foe, is_threatened
from ..space import next_part
from .mind import (
    ATTACK_PLAN,
    DEFEND_PLAN,
    FAVOUR_ATTACKERS,
    FAVOUR_BUILDINGS,
    FAVOUR_DEFENDERS,
    FAVOUR_SETTLERS,
    FAVOUR_SHIPS,
    FAVOUR_WONDERS,
    OVERSEAS,
    Mind,
)
from .specials import market_for
from .war import wars_of

NEVER: Final[i64] = FAR
UNLISTED: Final = 99
UNAFFORDABLE: Final = 999
PER_LOST_SHIELD: Final = 100  # added to the rank of an item that costs less than the city has stored
PER_OVERFLOW: Final = 8  # an overflow of an eighth of its cost doubles an item's rank
WELL_UNDER_WAY: Final = 40
TURNS_WORTH_BUYING: Final = 8
FAVOUR: Final = 4  # a favoured item's rank is divided by this
SMALLEST_NAVAL_SEA: Final = 32


def unit_rank(weight: i64, cost: i64, glut: i64, attack: i64, defence: i64, moves: i64) -> i64:
    """`cost` is in tens of shields, and `glut` grows with how many there are already."""
    return weight * (cost + 2) * glut // ((attack + defence) * (moves + 1))


def building_rank(base: i64, military: bool, war_footing: bool, civilized: i64, barracks: bool) -> i64:
    rank = 3 * base * (10 if military == war_footing else 20) // (civilized + 3)
    return rank + rank // 4 if barracks else rank


def danger_of(units: i64, defenders: i64, size: i64, war_footing: bool) -> i64:
    if units == 0:
        return 2
    return i64(defenders < size // 4 + i64(war_footing))


@final
class Situation:
    """What one city's choice depends on."""

    def __init__(self, game: Game, player: Player, mind: Mind, city: City) -> None:
        self.continent = i64(game.world.continent[city.tile])
        self.plan = mind.plans[self.continent]
        self.war_footing = self.plan == ATTACK_PLAN or self.plan == DEFEND_PLAN
        self.at_war = wars_of(game, player) > 0
        defenders: i64 = 0
        troops: i64 = 0
        for unit in game.stacks[city.tile]:
            defenders += i64(unit.kind.role == DEFEND)
            troops += i64(unit.kind.domain == LAND and unit.kind.attack > 0)
        self.danger = danger_of(troops, defenders, city.size, self.war_footing)
        self.restless = is_outgrowing_its_calm(game, player, city, 2 * WARNING)
        self.needs_police = self.restless and police_in(game, city) < player.government.martial_law

        # Stronger units rank lower, so modern ones would crowd out Settlers and buildings for good.
        # The best defence that it knows, which is 2 until Gunpowder, scales them back.
        self.era: i64 = 2
        if player.knows(GUNPOWDER):
            for kind in game.rules.units:
                if kind.role == DEFEND and player.knows(kind.needs):
                    self.era = max(self.era, kind.defence)

        # Land units count on this continent, ships and aircraft everywhere.
        self.owned = filled(FIRST_BUILDING, 0)
        self.ordered = filled(ITEMS, 0)
        self.wonders_ordered: i64 = 0
        for unit in player.units:
            if unit.kind.id < FIRST_BUILDING:
                self.owned[unit.kind.id] += i64(
                    unit.kind.domain != LAND or i64(game.world.continent[unit.tile]) == self.continent
                )
        for other in player.cities:
            is_under_way = game.rules.is_part(other.item) and other.shield_store >= WELL_UNDER_WAY
            if other is not city and (is_under_way or not other.needs_orders):
                land = other.item < FIRST_BUILDING and game.rules.units[other.item].domain == LAND
                self.ordered[other.item] += i64(not land or i64(game.world.continent[other.tile]) == self.continent)
                self.wonders_ordered += i64(game.rules.is_wonder(other.item))


def choose_production(game: Game, player: Player, mind: Mind, city: City) -> i64:
    if _is_worth_finishing(game, player, city):
        return city.item
    here = Situation(game, player, mind, city)
    in_peril = here.danger == 2 and (city.shield_store == 0 or is_threatened(game, city.team, city.tile, 3))
    best: i64 = NONE
    lowest: i64 = NEVER
    for item in range(i64(FIRST_BUILDING)):
        kind = game.rules.units[item]
        if player.knows(kind.needs) and can_train(game, player, city, kind):
            rank = _rank_unit(game, player, mind, city, here, kind)
            if rank != NEVER and _favours_unit(mind, kind):
                rank //= FAVOUR
            rank = _with_losses(game, player, city, item, rank)
            if rank < lowest:
                best, lowest = item, rank
    if in_peril and best != NONE:
        return best
    for building in game.rules.buildings:
        if player.knows(building.needs) and can_build(game, player, city, FIRST_BUILDING + building.id):
            rank = _rank_building(game, player, mind, city, here, building)
            rank = _with_losses(game, player, city, FIRST_BUILDING + building.id, rank)
            if rank < lowest:
                best, lowest = FIRST_BUILDING + building.id, rank
    return best


def _is_worth_finishing(game: Game, player: Player, city: City) -> bool:
    """A Palace, wonder or part that is well under way is kept."""
    is_great_work = game.rules.is_wonder(city.item) or game.rules.is_part(city.item)
    if city.item != FIRST_BUILDING + PALACE and not is_great_work:
        return False
    if city.shield_store < WELL_UNDER_WAY or has_bit(game.wonders_built, city.item - FIRST_BUILDING):
        return False
    return can_build(game, player, city, city.item) and len(game.stacks[city.tile]) > 0


def _with_losses(game: Game, player: Player, city: City, item: i64, rank: i64) -> i64:
    """Shields beyond an item's cost are lost: those already stored, and what its last turn makes too many."""
    cost = shields_needed(game, player, item)
    if rank == NEVER or city.shield_store > cost:
        return rank + PER_LOST_SHIELD * max(0, city.shield_store - cost)
    output = max(1, city.shields - city.support)
    overflow = output if city.shield_store == cost else (city.shield_store - cost) % output
    return rank + max(0, rank) * PER_OVERFLOW * overflow // cost


def _favours_unit(mind: Mind, kind: UnitType) -> bool:
    favour = mind.strategy.build_favour
    if kind.domain == SEA:
        return favour == FAVOUR_SHIPS
    if kind.role == SETTLE:
        return favour == FAVOUR_SETTLERS
    return (kind.role == ATTACK and favour == FAVOUR_ATTACKERS) or (kind.role == DEFEND and favour == FAVOUR_DEFENDERS)


def _rank_unit(game: Game, player: Player, mind: Mind, city: City, here: Situation, kind: UnitType) -> i64:
    if not _would_train(game, player, city, here, kind):
        return NEVER
    if kind.role == SPECIAL:
        base = _diplomat_base(game, player, mind, here) if kind.id == DIPLOMAT else _caravan_base(game, city, here)
        military = kind.id == DIPLOMAT
        return (
            NEVER if base == UNLISTED else building_rank(base, military, here.war_footing, mind.leader.civilized, False)
        )

    if here.danger > 0:
        glut = 2 // here.danger
    elif kind.role == DEFEND and here.needs_police:
        glut = 1
    elif kind.domain == LAND:
        glut = 2 * (1 + here.ordered[kind.id]) + here.owned[kind.id]
    else:
        fleet = 2 * here.ordered[kind.id] + here.owned[kind.id]
        glut = player.tables.defence[here.continent] * fleet // (len(player.units) + 1) + i64(kind.role != TRANSPORT)
    if kind.role != SETTLE and kind.role != DEFEND:
        glut *= 2 if kind.role == here.plan else 4
    if kind.role == TRANSPORT:
        glut = 3 * glut // 2

    weight = (4 if city.has(GRANARY) else 6) - mind.leader.civilized if kind.role == SETTLE else 8 * here.era
    rank = unit_rank(weight, kind.usual_cost // 10, glut, kind.attack, kind.defence, kind.moves)
    if kind.role == NAVAL:
        rank *= 4 if here.war_footing else 2
    if kind.domain == AIR:
        rank *= 2
    if len(player.units) > game.most_units() - 7:
        rank *= 4
    if not here.at_war or (not here.war_footing and city.shields <= city.supported):
        rank *= 2
    return rank


def _would_train(game: Game, player: Player, city: City, here: Situation, kind: UnitType) -> bool:
    if here.danger > 0 and (kind.role == DEFEND or kind.id != city.item or city.shield_store == 0):
        return kind.role == DEFEND
    if kind.flight_deck or (kind.id == MILITIA and player.government.id > DESPOTISM):
        return False
    if kind.role != SPECIAL and city.support > 0 and city.support + 1 >= city.shields:
        return False  # it could not be supported
    if kind.role == SETTLE:
        return _can_spare_settlers(game, player, city, here)
    if kind.domain != LAND and player.tables.defence[here.continent] < 8:
        return False
    if kind.domain == SEA and game.world.regions.water.sizes[game.world.largest_sea_at(city.tile)] < SMALLEST_NAVAL_SEA:
        return False
    if kind.role == TRANSPORT:
        return here.plan == OVERSEAS
    if kind.id == NUCLEAR:
        return here.owned[NUCLEAR] < 4 and here.ordered[NUCLEAR] < 2
    if kind.id == FIGHTER:
        return here.owned[FIGHTER] + here.ordered[FIGHTER] < _hostile_bombers(game, player) // 2
    return True


def _can_spare_settlers(game: Game, player: Player, city: City, here: Situation) -> bool:
    if would_be_emptied(game, player, city):
        return False
    return city.food >= max(2, player.government.settler_food) or (
        player.tables.settlers == 0 and here.ordered[SETTLERS] == 0
    )


def _hostile_bombers(game: Game, player: Player) -> i64:
    most: i64 = 0
    for rival in game.players:
        most = max(most, sum(unit.kind.id == BOMBER and is_foe(game, player.seat, unit.team) for unit in rival.units))
    return most


def _diplomat_base(game: Game, player: Player, mind: Mind, here: Situation) -> i64:
    base: i64 = UNLISTED
    if mind.near_human and here.ordered[DIPLOMAT] + here.owned[DIPLOMAT] == 0:
        for rival in game.players:
            if (
                game.is_human(rival.seat)
                and rival.advances > player.advances
                and rival.tables.towns[here.continent] > 0
            ):
                if any(regard_between(game, player.seat, city.team) == ENEMIES for city in rival.cities):
                    base = min(base, clamp(10 + player.advances - rival.advances, 5, 10))
    return base


def _caravan_base(game: Game, city: City, here: Situation) -> i64:
    routes: i64 = len(city.routes)
    if (
        routes >= MOST_ROUTES
        or here.owned[CARAVAN] + here.ordered[CARAVAN] >= 3
        or market_for(game, city, False) == NONE
    ):
        return UNLISTED
    return max(3, 10 - city.trade // 2 + 2 * routes)


def _rank_building(game: Game, player: Player, mind: Mind, city: City, here: Situation, building: Building) -> i64:
    favour = mind.strategy.build_favour
    military = building.id == BARRACKS or building.id == CITY_WALLS
    if building.wonder or building.id == PALACE:
        if has_bit(game.wonders_built, building.id) or here.ordered[FIRST_BUILDING + building.id] > 0:
            return NEVER
    if game.rules.is_part(FIRST_BUILDING + building.id):
        base = _part_base(game, player, city, here, building)
        if base == UNLISTED:
            return NEVER
        favoured = favour == FAVOUR_WONDERS
    elif building.wonder:
        # Its length in turns, give or take: the strongest cities take them on, one or two at a time.
        missing = max(0, building.cost - city.shield_store)
        base = missing // (6 * max(1, city.shields - city.support)) + 6 * here.wonders_ordered
        if FIRST_BUILDING + building.id != city.item and _would_lose_race(game, city, building):
            base += UNLISTED
        favoured = favour == FAVOUR_WONDERS
    else:
        base = _building_base(player, city, here, building.id)
        favoured = (favour == FAVOUR_BUILDINGS and not military) or (
            favour == FAVOUR_DEFENDERS and building.id == CITY_WALLS
        )
        calming = building.id == TEMPLE and base != UNLISTED
        if not calming and not can_afford_upkeep(player, upkeep_of(game, player, building.id)):
            base = UNAFFORDABLE
    rank = building_rank(base, military, here.war_footing, mind.leader.civilized, city.has(BARRACKS))
    return rank // FAVOUR if favoured and rank > 0 else rank


def _part_base(game: Game, player: Player, city: City, here: Situation, part: Building) -> i64:
    if next_part(game, player, city, here.ordered) != FIRST_BUILDING + part.id:
        return UNLISTED
    ships = [rival.spaceship for rival in game.players if rival is not player and game.is_human(rival.seat)]
    if any(ship.is_flying() for ship in ships):
        return UNLISTED
    return 2 if any(ship.is_begun() for ship in ships) else 4


def _would_lose_race(game: Game, city: City, wonder: Building) -> bool:
    item = FIRST_BUILDING + wonder.id
    return any(
        other.item == item and other.owner != NONE and other.shield_store > city.shield_store for other in game.cities
    )


def _building_base(player: Player, city: City, here: Situation, building: i64) -> i64:
    if building == TEMPLE or building == CATHEDRAL or building == COLOSSEUM or building == MARKETPLACE:
        order: i64 = 0 if building == TEMPLE else 1 if building == MARKETPLACE else 2 if building == CATHEDRAL else 3
        if city.rioting and (building == TEMPLE or city.size > 5):
            return order - 4
        if building == MARKETPLACE:
            return 10 - city.trade // 2
        # The governor ends riots with entertainers, so they are the sign of a city that needs calming.
        unrest = city.entertainers + 2 * i64(here.restless)
        return max(1, 4 + 2 * order - 2 * unrest) if unrest > 0 else UNLISTED
    if building == LIBRARY or building == BANK:
        return 10 - city.trade // 3
    if building == UNIVERSITY:
        return 10 - city.trade // 4
    if building == FACTORY or building == HYDRO_PLANT:
        return 13 - city.shields // 2
    if building == POWER_PLANT:
        return 12 - city.shields // 5
    if building == MANUFACTURING_PLANT or building == NUCLEAR_PLANT:
        return 12 - city.shields // 8
    if building == BARRACKS:
        return 5
    if building == CITY_WALLS:
        return 10 - city.size // 2 - (4 if city.has(PALACE) else 0)
    if building == GRANARY:
        return 4 if city.shields >= 3 else 8
    if building == COURTHOUSE:
        return 12 - 2 * city.corruption
    if building == AQUEDUCT and city.size + city.food // 2 >= 10:
        return 14 - city.size - city.food // 2
    return max(4, 14 - city.shields) if building == PALACE and player.capital == NONE else UNLISTED


def wants_to_buy(game: Game, player: Player, city: City) -> bool:
    """Never from an empty store, which doubles the price, unless the city is in peril."""
    unit = city.item < FIRST_BUILDING
    in_peril = unit and game.turn - city.attacked_on <= 1
    in_peril = in_peril or (unit and not game.stacks[city.tile] and is_threatened(game, city.team, city.tile, 3))
    if not in_peril and (city.shield_store == 0 or player.gold < 20):
        return False
    if (city.item == SETTLERS and city.size == 1) or not can_buy(game, player, city):
        return False
    missing = shields_needed(game, player, city.item) - city.shield_store
    output = city.shields - city.support
    price = price_to_buy(game, player, city)
    if in_peril:
        return missing > output
    if _would_calm(game, player, city) and is_outgrowing_its_calm(game, player, city, 1):
        return missing > output and price <= spare_gold(game, player)
    # The next turn's shields come on top of a full store and are lost, so it has to save a good many turns.
    share: i64 = 2 if city.rioting else 3
    return missing >= TURNS_WORTH_BUYING * output and price * share <= player.gold and price <= spare_gold(game, player)


def _would_calm(game: Game, player: Player, city: City) -> bool:
    if city.item >= FIRST_BUILDING:
        building = city.item - FIRST_BUILDING
        return building == TEMPLE or building == CATHEDRAL or building == COLOSSEUM
    if city.item == SETTLERS:
        return True
    return game.rules.units[city.item].role == DEFEND and police_in(game, city) < player.government.martial_law


def must_choose_again(game: Game, player: Player, mind: Mind, city: City) -> bool:
    if city.needs_orders or has_bit(mind.retargeted, i64(game.world.continent[city.tile])):
        return True
    if game.rules.is_wonder(city.item) and has_bit(game.wonders_built, city.item - FIRST_BUILDING):
        return True
    if city.item == SETTLERS:
        return would_be_emptied(game, player, city)
    due = (city.id + game.turn) % 4 == 0
    return due and not _would_calm(game, player, city) and is_outgrowing_its_calm(game, player, city, 2 * WARNING)
