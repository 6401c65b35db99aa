"""`marshal`'s judgement as data: each constant with its range and its meaning. The values are in configs/styles."""

from dataclasses import dataclass, field
from typing import Any, Final, final

from mypy_extensions import i64

from ...sim.numbers import has_bit

# What a style can be told to do without.
BUILDINGS: Final = 0
WONDERS: Final = 1
SCIENCE: Final = 2
GOVERNMENT: Final = 3
WORKS: Final = 4
ATTACKERS: Final = 5
FORGONE: Final = ("buildings", "wonders", "science", "government", "works", "attackers")

# The ending that a style plays for.
WAR: Final = 0
GROWTH: Final = 1
SPACE: Final = 2
AIMS: Final = ("war", "growth", "space")


def constant(least: int, most: int, meaning: str) -> Any:
    return field(metadata={"least": least, "most": most, "meaning": meaning})


@final
@dataclass
class Style:
    """A *rank* says how pressing an item is for a city: 0 is unwanted, and 1,000 an emergency.

    A *worth* is in tenths of a point of trade each turn. The *age* is the turn plus twice the advances known.
    """

    aim: i64
    forgone: i64  # a bit for each

    # Settling and working the land.
    settlers_rank: i64 = constant(200, 900, "The rank of Settlers while there are sites for cities")
    settlers_hunger: i64 = constant(0, 400, "And how much less for each food that a city is short of two to spare")
    settlers_at_once: i64 = constant(1, 12, "The most Settlers that are on their way to sites")
    empire: i64 = constant(10, 80, "The most cities, in tenths of the number that its government keeps content")
    settles_until: i64 = constant(5, 60, "It makes no Settlers for sites when fewer turns are left")
    least_site: i64 = constant(10, 70, "The poorest site that it settles, where good Grassland is 100")
    site_haste: i64 = constant(2, 12, "What each turn of the walk takes from a site")
    site_room: i64 = constant(0, 40, "What ten tiles of land that no other city claims add to a site")
    workers: i64 = constant(0, 15, "Settlers that work the land, for every ten cities")
    workers_rank: i64 = constant(100, 900, "Their rank")
    works_urge: i64 = constant(5, 60, "How much it likes works, against walking to a site")

    # Buildings. A building's rank is its worth for every 1,000 shields.
    science_worth: i64 = constant(4, 40, "The worth of a point of science")
    money_worth: i64 = constant(4, 40, "The worth of a point of gold or luxury")
    shield_worth: i64 = constant(5, 60, "The worth of a shield")
    granary_worth: i64 = constant(0, 40, "The worth of a Granary, for each spare food")
    aqueduct_worth: i64 = constant(0, 60, "Likewise of an Aqueduct, to a city that is held back for lack of one")
    comfort_worth: i64 = constant(10, 90, "The worth of making an unhappy citizen content")
    payback: i64 = constant(10, 80, "With fewer turns left, a building's worth counts for less and its points for more")
    point_worth: i64 = constant(0, 40, "The worth of a point at the end of the game")
    persistence: i64 = constant(0, 150, "The rank that an item gains once it is begun")

    # Wonders.
    wonder_point_worth: i64 = constant(0, 30, "The worth of each of a wonder's points")
    wonder_effect: i64 = constant(0, 200, "How far it believes in a wonder's effect, in per cent")
    pyramids_worth: i64 = constant(0, 300, "The worth of having every government to choose from")
    respect_worth: i64 = constant(0, 400, "The worth of a wonder that keeps the 1991 player peaceful, among many")
    wonder_patience: i64 = constant(10, 120, "A wonder that would take a city more turns loses rank")
    wonders_at_once: i64 = constant(1, 10, "Wonders under way, for every twenty cities, beyond the first")
    caravans_rank: i64 = constant(0, 700, "The rank of Caravans that a wonder needs")
    routes_rank: i64 = constant(0, 400, "The rank of a Caravan for a trade route")

    # Research. It aims at the advance that gives most, with all that leads to it, for each advance needed.
    study_freedom: i64 = constant(0, 600, "The first government that does not stunt rich tiles")
    study_commerce: i64 = constant(0, 900, "The first government that adds to trade")
    study_honesty: i64 = constant(0, 600, "A government without corruption")
    study_comfort: i64 = constant(0, 400, "A building that makes citizens content")
    study_science: i64 = constant(0, 400, "A building that adds to science")
    study_money: i64 = constant(0, 400, "A building that adds to gold and luxury")
    study_growth: i64 = constant(0, 400, "A building that helps a city to grow")
    study_industry: i64 = constant(0, 900, "A building that adds to shields")
    study_railroad: i64 = constant(0, 900, "Railroads")
    study_wonders: i64 = constant(0, 300, "A wonder")
    study_attack: i64 = constant(0, 1500, "An attacker twice as good as its best")
    study_answer: i64 = constant(0, 1500, "The same, while it sees foreign attackers and knows no type to beat them")
    study_defence: i64 = constant(0, 900, "A defender twice as good as its best")
    study_ships: i64 = constant(0, 600, "A ship that it needs to reach other land")

    # Government, rates and gold.
    freedom: i64 = constant(0, 30, "What it expects, as a worth to a citizen, of tiles that are not stunted")
    commerce: i64 = constant(0, 40, "Likewise of a government that adds to trade")
    free_troops: i64 = constant(0, 400, "And, for each city, of keeping one that supports units for nothing")
    unrest_dread: i64 = constant(0, 60, "What an unhappy citizen takes from a government's worth")
    war_weariness: i64 = constant(0, 80, "And each one whom its army would anger on the warpath")
    taxes: i64 = constant(1, 10, "What a point of gold counts in setting the rates, where one of science is 10")
    entertainer_dread: i64 = constant(10, 100, "What an entertainer takes from the rates, on that scale")
    celebration: i64 = constant(0, 300, "What a city adds to them by celebrating, if it would grow by that")
    studies_until: i64 = constant(20, 100, "With this many advances it turns from science to gold")
    shield_price: i64 = constant(15, 60, "The gold that it pays for ten shields")
    savings: i64 = constant(0, 30, "The gold that it keeps for emergencies, for each city")
    tribute: i64 = constant(0, 40, "The gold that peace with a neighbour is worth, for each city")

    # The spaceship, which only the style of space builds.
    study_space: i64 = constant(0, 1500, "What an advance for the Apollo Program or a part adds in planning research")
    space_rank: i64 = constant(300, 950, "The rank of those")
    part_patience: i64 = constant(5, 60, "One that would take a city more turns loses rank")
    boosters: i64 = constant(0, 6, "The boosters that it adds to the smallest ship")
    ship_garrison: i64 = constant(0, 60, "The further defence of the capital, in tenths, once the ship is begun")
    parts_feared: i64 = constant(
        1, 20, "It goes to war with a rival that has so many parts and a lead, or has launched"
    )

    # Defence.
    guards_from: i64 = constant(0, 150, "The age from which every city has a defender, if a rival may be on its land")
    guards_rank: i64 = constant(200, 900, "The rank of a city's first defender")
    garrison: i64 = constant(0, 30, "The defence that it wants in a city, in tenths of its best defender's")
    wild_garrison: i64 = constant(0, 20, "And how much more in a game with barbarians")
    front_garrison: i64 = constant(0, 40, "And beside a rival")
    capital_garrison: i64 = constant(0, 40, "And in its capital")
    garrison_rank: i64 = constant(100, 900, "The rank of those further defenders")
    walls_rank: i64 = constant(0, 1200, "The rank of City Walls beside a rival, or in its capital")
    siege_walls_rank: i64 = constant(0, 1000, "And in a city that is threatened")
    reserve: i64 = constant(0, 15, "Attackers kept to strike at invaders, for every ten cities")
    answer: i64 = constant(0, 30, "And how many more for every ten foreign attackers seen on its land")
    reserve_rank: i64 = constant(200, 900, "Their rank")
    last_guard: i64 = constant(0, 20, "How many times its own cost a city's only guard stakes by striking out")
    strike_daring: i64 = constant(0, 30, "The shields that it will expect to lose by a strike in the open")

    # War.
    war_from: i64 = constant(30, 400, "The age at which it takes the warpath, if that serves its aim")
    army: i64 = constant(0, 40, "Attackers that it then wants, for every ten cities")
    army_rank: i64 = constant(200, 900, "Their rank")
    muster: i64 = constant(1, 16, "Attackers that must be ready before it marches")
    storm_odds: i64 = constant(5, 95, "The least odds, in per cent, at which it storms a city")
    siege_weapons: i64 = constant(0, 20, "How much it prefers a hard hitter once it has seen walls")
    speed: i64 = constant(0, 30, "How much it prefers a fast attacker")
    barracks_worth: i64 = constant(0, 15, "The worth of Barracks, for each shield of a city that is arming")
    bombers: i64 = constant(0, 10, "Bombers that it wants on the warpath, for every ten cities")
    least_punch: i64 = constant(0, 10, "The weakest attacker that it makes, in tenths of the best that it could")

    # Among three rivals or more, when a neighbour's cities are a way to points. These replace their namesakes.
    crowd_war_from: i64 = constant(20, 300, "The age at which it falls on its nearest neighbour")
    crowd_war_until: i64 = constant(100, 550, "And at which it leaves off")
    crowd_army: i64 = constant(0, 40, "Attackers that it then wants, for every ten cities")
    crowd_army_rank: i64 = constant(400, 950, "Their rank")
    crowd_muster: i64 = constant(1, 16, "Attackers that must be ready before it marches")
    crowd_storm_odds: i64 = constant(5, 95, "The least odds at which it storms a city")
    crowd_guards_rank: i64 = constant(400, 950, "The rank of a city's first defender")
    crowd_study_attack: i64 = constant(0, 1500, "What an attacker twice as good as its best adds in planning research")

    # Against a rival that can only come by sea.
    coast_guards_from: i64 = constant(0, 400, "The age from which a port has a defender")
    coast_alarm_from: i64 = constant(50, 400, "And from which it expects a landing")
    coast_exposure: i64 = constant(0, 100, "How far it then arms a port as if it stood beside the rival, in per cent")
    coast_garrison_rank: i64 = constant(100, 900, "The rank of its further defenders")
    coast_reserve: i64 = constant(0, 15, "Attackers that it then keeps, for every ten cities")
    coast_study_attack: i64 = constant(0, 1500, "What a better attacker adds in planning research")

    # A rush: an early attack, when the rival may be near and nobody has walls.
    rush_until: i64 = constant(0, 160, "The age until which it reckons with one")
    rush_settlers_rank: i64 = constant(300, 900, "The rank of Settlers meanwhile")
    rush_attackers: i64 = constant(0, 8, "The attackers that it then wants")
    rush_rank: i64 = constant(400, 900, "Their rank")
    rush_odds: i64 = constant(0, 80, "The least odds at which they storm a city")
    rush_charge: i64 = constant(20, 100, "And at which one attacks without waiting for the others")
    rush_guard_from: i64 = constant(0, 50, "The age from which defenders stay in the capital")
    rush_guards: i64 = constant(1, 3, "How many")
    rush_guard_rank: i64 = constant(400, 900, "Their rank")
    rush_riders: i64 = constant(0, 100, "How much it wants the advance for Cavalry")
    rush_chariots: i64 = constant(0, 100, "And for Chariots")
    rush_phalanx: i64 = constant(0, 100, "And for the Phalanx")
    rush_study_from: i64 = constant(1, 6, "With fewer cities it learns only those over 50, and then wants only gold")
    scout_rank: i64 = constant(0, 900, "The rank of its first scout")

    def forgoes(self, part: i64) -> bool:
        return has_bit(self.forgone, part)


@final
@dataclass
class Doctrine:
    """The styles that a player has, and when it takes which. With one style the constants are not read."""

    styles: list[Style]  # one, or one for each aim

    rush_age: i64 = constant(0, 200, "The age until which it takes to war against a near rival that has no walls")
    war_age: i64 = constant(0, 400, "The age from which it may choose war on the last rivals, if either of these holds")
    conquests: i64 = constant(1, 10, "It has taken so many more cities than it has lost")
    weak_defence: i64 = constant(0, 100, "Their cities' defence is under so many tenths of its best attack")
    ship_alarm: i64 = constant(1, 20, "It takes to war when a rival has so many parts of a ship, and it has none")
    space_advances: i64 = constant(20, 70, "With so many advances it takes to space, unless it is winning a war")
    space_from: i64 = constant(0, 100, "But not before this per cent of the turns has passed")

    def __deepcopy__(self, memo: dict[int, Any]) -> "Doctrine":
        return self
