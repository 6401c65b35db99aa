"""The other players of an imagined game: what was seen of them, and a guess at the rest.

A rival is taken to have begun as the seat did, and to have grown since at a pace between the usual one and the seat's.
"""

from typing import Final, final

from mypy_extensions import i64

from ..fog.view import View
from ..game import Game
from ..map.passability import buildable, coastal, navigable, walkable
from ..mechanics.cities import add_building, food_needed, found_city
from ..mechanics.combat import best_defender, defence_strength
from ..mechanics.economy import count_dependants
from ..mechanics.government import install
from ..mechanics.research import learn, open_advances, research_cost
from ..mechanics.sight import look_from
from ..mechanics.units import create_unit, has_room_for_unit
from ..mechanics.works import improve_around
from ..mechanics.yields import harvest, place_citizens
from ..numbers import FAR, NONE, SeatNumber, Tile
from ..rules.records import (
    ADVANCES,
    AIR,
    ATTACK,
    BUILDINGS,
    DEFEND,
    FIRST_BUILDING,
    FIRST_PART,
    LAND,
    SEA,
    UnitType,
    at_pace,
)
from ..rules.rows import APOLLO_PROGRAM, CITY_WALLS, MILITIA, PALACE, SETTLERS
from ..setup.starts import draw_spacing
from ..state.chance import Chance
from ..state.intel import NEVER, KnownCity, Sighting
from ..state.objects import AWAKE, FORTIFIED, City, Unit
from ..state.player import Player
from ..state.scenario import ISLANDS
from ..state.talks import ACCEPTED, AN_ADVANCE

# The usual pace, between those of `classic` and `marshal`.
OPENING: Final = 24  # turns in which a lone city has made no Settlers yet
TURNS_TO_A_CITY: Final = 18
TURNS_TO_AN_ADVANCE: Final = 17
TURNS_TO_A_CITIZEN: Final = 25
TURNS_TO_AN_ATTACKER: Final = 24
LARGEST_GROWN: Final = 4
TRIES: Final = 24  # tiles that are tried for each thing whose place is a guess


def _attackers_of(player: Player) -> i64:
    return sum(unit.kind.role == ATTACK for unit in player.units)


@final
class Guesser:
    def __init__(self, view: View, game: Game, chance: Chance) -> None:
        self.view = view
        self.game = game
        self.chance = chance
        self.grid = game.grid
        self.world = game.world
        self.pace = game.rules.pace
        self.beginning = game.scenario.seats[view.seat]
        self.twins: dict[int, Unit] = {}  # of the units sighted, by the sighting's serial

    def place_what_was_seen(self) -> None:
        view = self.view
        for known in view.intel.cities.values():
            if view.is_in_game(known.owner) and self.world.holder[known.tile] == NONE:
                self._known_city(known)
        for rival in self.game.players[: view.civilizations]:
            site = view.spaceship_of(rival.seat).site
            if site != NONE and self.world.holder[site] == NONE:  # whoever took the seat after the launch has no chart
                found_city(self.game, rival, site)
        for tile in range(self.grid.tiles):
            if view.units_on(tile):
                self._stack_in_sight(tile)
        for seen in view.intel.sightings.values():
            if seen.serial not in self.twins and view.is_in_game(seen.owner):
                self._remembered_unit(seen)

    def _known_city(self, known: KnownCity) -> None:
        city = found_city(self.game, self.game.players[known.owner], known.tile)
        grown = known.size + (self.view.turn() - known.turn) // at_pace(TURNS_TO_A_CITIZEN, self.pace.growth)
        city.size = max(known.size, min(grown, LARGEST_GROWN))
        if known.walls:
            add_building(self.game, city, CITY_WALLS)

    def _stack_in_sight(self, tile: Tile) -> None:
        """Whether they are veterans or dug in shows only in the strength of the best, so that is matched."""
        view = self.view
        stack = [
            create_unit(self.game, unit.kind, unit.owner, tile, NONE)
            for unit in view.units_on(tile)
            if unit.owner != view.seat
        ]
        untaken = list(stack)
        for seen in view.intel.sightings.values():
            if seen.tile == tile and seen.turn == view.turn():
                for unit in untaken:
                    if unit.kind is seen.kind and unit.owner == seen.owner:
                        self.twins[seen.serial] = unit
                        untaken.remove(unit)
                        break
        for bonuses in range(i64(0 if view.holds(tile) else 4)):
            for unit in stack:
                unit.activity = FORTIFIED if bonuses & 1 and unit.kind.domain == LAND else AWAKE
                unit.veteran = bonuses & 2 != 0
            if defence_strength(self.game, best_defender(self.game, tile, True), True) == view.defence_on(tile, True):
                return

    def _remembered_unit(self, seen: Sighting) -> None:
        """The longer ago, the further it has gone, and the likelier that it is dead."""
        age = self.view.turn() - seen.turn
        stays = self.world.city_at[seen.tile] != NONE and seen.kind.role == DEFEND
        if stays or self.chance.below(30) >= age:
            tile = self._hiding_place(seen.kind, seen.owner, seen.tile, 0 if stays else min(4, 1 + age))
            if (unit := self._raise(seen.kind, seen.owner, tile)) is not None:
                self.twins[seen.serial] = unit

    def _near(self, centre: Tile, reach: i64) -> Tile:
        return self.grid.shifted(centre, self.chance.between(-reach, reach), self.chance.between(-reach, reach))

    def _hiding_place(self, kind: UnitType, owner: SeatNumber, centre: Tile, reach: i64) -> Tile:
        world = self.world
        for _ in range(TRIES if reach > 0 else 1):
            tile = self._near(centre, reach)
            if (
                tile == NONE
                or self.view.in_sight(tile)
                or (world.holder[tile] != NONE and i64(world.holder[tile]) != owner)
            ):
                continue
            word = world.passability[tile]
            in_city = world.city_at[tile] != NONE
            if kind.domain == AIR:
                fits = in_city
            elif kind.domain == SEA:
                fits = navigable(word) or (in_city and coastal(word))
            else:
                fits = walkable(word) and world.regions.can_walk(centre, tile)
            if fits:
                return tile
        return NONE

    def _raise(self, kind: UnitType, owner: SeatNumber, tile: Tile) -> Unit | None:
        if tile == NONE or not has_room_for_unit(self.game, owner):
            return None
        unit = create_unit(self.game, kind, owner, tile, NONE)
        if kind.role == DEFEND and self.world.city_at[tile] != NONE:
            unit.activity = FORTIFIED
        return unit

    def _gained(self, by_the_seat: i64, turns: i64, turns_to_one: i64) -> i64:
        """Halfway between the seat's gain and the usual one, give or take three tenths."""
        tenths = (10 * max(0, by_the_seat) + 10 * max(0, turns) // turns_to_one) // 2
        return (tenths * self.chance.between(7, 13) // 10 + self.chance.below(10)) // 10

    def guess_the_rest(self, rival: Player) -> None:
        rival.start = self._heartland(rival)
        install(self.game, rival, self.beginning.government)
        rival.gold = self.chance.below(10 + self.beginning.gold // 2 + self.view.me.gold + self.view.turn() // 2)
        self._guess_advances(rival)
        if self.view.turn() > 0 or self.beginning.cities:
            self._guess_cities(rival)
        self._guess_forces(rival)

    def _heartland(self, rival: Player) -> Tile:
        """Its first known city, or else a site in the fog: near its units, or as far from the others as starts are."""
        if rival.cities:
            return rival.cities[0].tile
        world = self.world
        plan = self.game.scenario.map
        spacing = draw_spacing(world, plan, self.game.civilizations, self.chance)
        others = [player.start for player in self.game.players if player.cities or player.seat < rival.seat]
        others.append(self.view.me.start)
        best: Tile = NONE
        most: i64 = -FAR
        for tile in range(self.grid.tiles):
            if not self._could_hide_a_city(tile):
                continue
            gap: i64 = FAR
            for other in others:
                gap = min(gap, self.grid.distance(tile, other))
            worth = (
                i64(world.site[tile]) + self.chance.below(12) - 2 * max(0, spacing - gap) - max(0, gap - spacing) // 2
            )
            worth -= 0 if self.view.intel.seen_at[tile] == NEVER else 20
            if world.regions.can_walk(self.view.me.start, tile) == (plan.layout == ISLANDS):
                worth -= 0 if self.game.civilizations > 4 else 30
            if rival.units:
                worth -= self.grid.distance(tile, rival.units[0].tile)
            if worth > most:
                best, most = tile, worth
        return best if best != NONE else rival.units[0].tile if rival.units else self.view.me.start

    def _could_hide_a_city(self, tile: Tile) -> bool:
        return (
            buildable(self.world.passability[tile]) and self.world.holder[tile] == NONE and not self.view.in_sight(tile)
        )

    def _guess_advances(self, rival: Player) -> None:
        talks = self.view.talks_with(rival.seat)
        for advance in range(i64(ADVANCES)):
            if advance in self.beginning.advances if talks is None else talks.known[advance] == 1:
                learn(self.game, rival, advance)
        told = rival.advances
        self._teach_what_its_dealings_show(rival)
        for seen in self.view.intel.sightings.values():
            if seen.owner == rival.seat:
                self._teach(rival, seen.kind.needs)
        if any(city.has(CITY_WALLS) for city in rival.cities):
            self._teach(rival, self.game.rules.buildings[CITY_WALLS].needs)
        me, given = self.view.me, i64(len(self.beginning.advances))
        usual = min(
            ADVANCES,
            given
            + self._gained(me.advances - given, self.view.turn() - 8, at_pace(TURNS_TO_AN_ADVANCE, self.pace.research)),
        )
        if talks is not None:
            gained = max(0, usual - given) * (self.view.turn() - talks.turn) // max(1, self.view.turn())
            usual = min(ADVANCES, told + gained)
        while rival.advances < usual:
            choices = open_advances(self.game, rival)
            weapons = [advance for advance in choices if any(kind.needs == advance for kind in self.game.rules.units)]
            for likelier in (weapons, [advance for advance in choices if me.knows(advance)]):
                choices = likelier if likelier and not self.chance.one_in(4) else choices
            learn(self.game, rival, choices[self.chance.below(len(choices))])
        rival.discoveries = max(0, rival.advances - given)
        rival.bulbs = self.chance.below(min(research_cost(self.game, rival), 1 + self.view.turn()))

    def _teach_what_its_dealings_show(self, rival: Player) -> None:
        view, buildings = self.view, self.game.rules.buildings
        if view.apollo_builder() == rival.seat:
            self._teach(rival, buildings[APOLLO_PROGRAM].needs)
        for part in range(i64(FIRST_PART - FIRST_BUILDING), i64(BUILDINGS)):
            if view.spaceship_of(rival.seat).count(part) > 0:
                self._teach(rival, buildings[part].needs)
        talks = view.talks_with(rival.seat)
        for offer in (view.offer_from(rival.seat), None if talks is None or talks.status != ACCEPTED else talks.offer):
            if offer is not None and offer.give.kind == AN_ADVANCE:
                self._teach(rival, offer.give.amount)

    def _teach(self, rival: Player, advance: i64) -> None:
        if not rival.knows(advance):
            self._teach(rival, self.game.rules.advances[advance].needs)
            self._teach(rival, self.game.rules.advances[advance].also_needs)
            learn(self.game, rival, advance)

    def _guess_cities(self, rival: Player) -> None:
        view = self.view
        taken = 0 if view.is_ally(rival.seat) else view.me.conquests // max(1, view.civilizations - 1)
        given = max(1, i64(len(self.beginning.cities)))
        founded = len(view.me.cities) - view.me.conquests - given
        usual = (
            given + self._gained(founded, view.turn() - OPENING, at_pace(TURNS_TO_A_CITY, self.pace.production)) - taken
        )
        if not rival.cities and self._could_hide_a_city(rival.start):
            self._hidden_city(rival, rival.start)
        while rival.cities and len(rival.cities) < min(usual, view.most_cities):
            tile = self._next_site(rival)
            if tile == NONE:
                return
            self._hidden_city(rival, tile)

    def _next_site(self, rival: Player) -> Tile:
        """Beside its other cities, on ground that was not seen empty of late."""
        best: Tile = NONE
        most: i64 = 0
        for _ in range(TRIES):
            centre = rival.cities[self.chance.below(len(rival.cities))].tile
            tile = self._near(centre, 4)
            if tile != NONE and self._could_hide_a_city(tile) and self.world.regions.can_walk(centre, tile):
                is_stale = not self.view.has_seen(tile) or self.view.turns_since_seen(tile) > TURNS_TO_A_CITY
                if is_stale and 1 + i64(self.world.site[tile]) > most:
                    best, most = tile, 1 + i64(self.world.site[tile])
        return best

    def _hidden_city(self, rival: Player, tile: Tile) -> None:
        city = found_city(self.game, rival, tile)
        city.size = 1 + self.chance.below(min(LARGEST_GROWN, 1 + self.view.turn() // 12))
        if len(rival.cities) <= len(self.beginning.cities):
            city.size = self.beginning.cities[len(rival.cities) - 1].size

    def _guess_forces(self, rival: Player) -> None:
        view = self.view
        for place, city in enumerate(rival.cities):
            self._guess_garrison(rival, city, place)
        for placement in self.beginning.units:
            kind = self.game.rules.units[placement.kind]
            for _ in range(placement.count - sum(unit.kind is kind for unit in rival.units)):
                if self.chance.below(60) >= view.turn():
                    self._raise_at_home(rival, kind, 0 if kind.domain == AIR else 3)
        attacker = self._best_type(rival, ATTACK)
        usual = self._gained(_attackers_of(view.me), view.turn(), at_pace(TURNS_TO_AN_ATTACKER, self.pace.production))
        for _ in range(min(usual, 2 + len(rival.cities)) - _attackers_of(rival)):
            self._raise_at_home(rival, attacker, 6)
        settlers = (len(rival.cities) + self.chance.below(4)) // 4 if view.turn() > OPENING else 0
        for _ in range(max(settlers, i64(not rival.cities)) - sum(unit.kind.id == SETTLERS for unit in rival.units)):
            self._raise_at_home(rival, self.game.rules.units[SETTLERS], 3 if rival.cities else 0)

    def _guess_garrison(self, rival: Player, city: City, place: i64) -> None:
        view = self.view
        known = view.intel.cities.get(city.tile)
        usual = i64(self.chance.below(2 * OPENING) < view.turn())
        if place < len(self.beginning.cities):
            usual = max(usual, len(self.beginning.cities[place].garrison))
        if known is not None:
            is_unchanged = self.chance.below(OPENING) >= view.turn() - known.turn
            usual = known.defenders if is_unchanged else max(usual, known.defenders)
        for _ in range(0 if view.in_sight(city.tile) else usual - len(self.game.stacks[city.tile])):
            self._raise(self._best_type(rival, DEFEND), rival.seat, city.tile)

    def _raise_at_home(self, rival: Player, kind: UnitType, reach: i64) -> None:
        centre = rival.cities[self.chance.below(len(rival.cities))].tile if rival.cities else rival.start
        self._raise(kind, rival.seat, self._hiding_place(kind, rival.seat, centre, reach))

    def _best_type(self, rival: Player, role: i64) -> UnitType:
        best = self.game.rules.units[MILITIA]
        for kind in self.game.rules.units:
            if kind.role == role and kind.domain == LAND and rival.knows(kind.needs):
                if (kind.attack > best.attack) if role == ATTACK else (kind.defence > best.defence):
                    best = kind
        return best

    def show_around(self, rival: Player) -> None:
        """It knows the land about its home, and the seat's cities that it came near or, having met, may have found."""
        view = self.view
        look_from(self.game, rival, rival.start, min(10, 1 + view.turn() // 6))
        if not view.me.has_met(rival.seat):
            return
        sightings = [seen for seen in view.intel.sightings.values() if seen.owner == rival.seat]
        is_familiar = self.chance.below(3 * OPENING) < view.turn()
        for city in view.me.cities:
            if is_familiar or any(self.grid.steps(seen.tile, city.tile) <= 2 for seen in sightings):
                self._show_the_way(rival, city.tile)

    def _show_the_way(self, rival: Player, goal: Tile) -> None:
        look_from(self.game, rival, goal, 1)
        tile = rival.start
        while tile != goal and self.world.regions.can_walk(rival.start, goal):
            look_from(self.game, rival, tile, 1)
            nearest = tile
            for direction in range(i64(8)):
                beside = self.grid.step(tile, direction)
                if beside != NONE and self.grid.distance(beside, goal) < self.grid.distance(nearest, goal):
                    nearest = beside
            tile = goal if nearest == tile else nearest

    def set_to_work(self, player: Player) -> None:
        """Its units get homes, and its cities their buildings, stores and citizens' tiles."""
        game = self.game
        for place, unit in enumerate(player.units):
            if player.cities and player.seat < game.civilizations and not self.beginning.cities:
                unit.home = player.cities[place % len(player.cities)].id
        count_dependants(game, player)
        for place, city in enumerate(player.cities):
            if place < len(self.beginning.cities) and player.seat < game.civilizations:
                self._furnish(player, city, place)
            city.food_store = self.chance.below(
                min(food_needed(self.game.rules, player, city.size - 1), 1 + 2 * self.view.turn())
            )
            city.shield_store = self.chance.below(min(20, 1 + self.view.turn()))
            place_citizens(game, player, city)
            harvest(game, player, city)

    def _furnish(self, player: Player, city: City, place: i64) -> None:
        model = self.beginning.cities[place]
        is_known = city.tile in self.view.intel.cities
        for building in model.buildings:
            if not self.game.rules.buildings[building].wonder and building != PALACE:
                if building != CITY_WALLS or not is_known:
                    add_building(self.game, city, building)
        if model.improved:
            improve_around(self.game, player, city)
