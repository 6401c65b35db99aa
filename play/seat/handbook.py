"""What things are good for, in words for somebody who has never seen the game."""

from .records.names import counted, goal_words
from .records.rulebook import Table

BUILDINGS = {
    "Palace": "Moves the capital here. Cities lose less trade the nearer they are to it.",
    "Barracks": "Units made here are veterans, half as strong again.",
    "Granary": "Keeps half the food when the city grows, so it grows twice as fast.",
    "Temple": "Calms one unhappy citizen, or two once you know Mysticism.",
    "Marketplace": "Half as much again of gold and luxuries here.",
    "Library": "Half as much again of science here.",
    "Courthouse": "Halves the trade that is lost far from the capital.",
    "City Walls": "Defenders are {walls:g} times as strong as in the open, and a lost battle costs no citizen.",
    "Aqueduct": "Lets the city grow beyond size 10.",
    "Bank": "Half as much again of gold and luxuries, on top of the Marketplace.",
    "Cathedral": "Calms four unhappy citizens.",
    "University": "Adds as much science as the Library does.",
    "Colosseum": "Calms three unhappy citizens.",
    "Factory": "Half as many shields again here.",
    "Manufacturing Plant": "Doubles the shields here.",
    "SDI Defense": "Shelters the city's units from nuclear weapons.",
    **dict.fromkeys(("Power Plant", "Hydro Plant", "Nuclear Plant"), "Adds as many shields as a Factory does."),
    "Pyramids": "Opens every government, after only one turn of anarchy.",
    **dict.fromkeys(("Hanging Gardens", "Cure for Cancer"), "One more happy citizen in every city."),
    "Colossus": "One more trade from each of this city's tiles that gives any.",
    **dict.fromkeys(("Lighthouse", "Magellan's Expedition"), "Your ships have one more move."),
    "Great Library": "Gives you each advance that a second rival learns.",
    "Oracle": "Doubles what your Temples do.",
    **dict.fromkeys(("Great Wall", "United Nations"), "Rivals are slower to break a peace with you."),
    "Michelangelo's Chapel": "Your Cathedrals calm six citizens in place of four.",
    "Copernicus' Observatory": "Doubles the science here.",
    "Shakespeare's Theatre": "Nobody here is unhappy.",
    "Isaac Newton's College": "More science from your Libraries and Universities.",
    "J.S. Bach's Cathedral": "Calms two citizens in each of your cities on this continent.",
    "Darwin's Voyage": "Gives two advances at once.",
    "Hoover Dam": "Serves as a Power Plant for your cities on this continent.",
    "Women's Suffrage": "Units away from home make fewer citizens unhappy.",
    "Manhattan Project": "Lets every player make nuclear weapons.",
    "Apollo Program": "Reveals the whole map. In a game with a spaceship, it lets every player build one.",
    "SETI Program": "Half as much again of science in every city.",
    "SS Structural": "A part of your spaceship. Each one beyond the least that it needs carries a further Component.",
    "SS Component": "A part of your spaceship. Each one beyond the least that it needs shortens the flight.",
    "SS Module": "A part of your spaceship.",
}
UNITS = {
    "Settlers": "Founds a city, or improves the land.",
    "Diplomat": "Steals advances, and buys enemy units and cities.",
    "Caravan": "Opens a trade route, or helps to build a wonder.",
    "Nuclear": "Destroys all units on and beside a tile, and itself.",
}
USES = {
    "attack": "An attacker.",
    "defend": "A defender, for guarding cities.",
    "naval": "A warship.",
    "air": "An aircraft that can attack other aircraft.",
    "transport": "A ship that carries {cargo} land units.",
}


def goal_in_words(goal: tuple[str, int] | None, allies: list[int], has_spaceship: bool = False) -> str:
    """`allies` are the others on the seat's side."""
    space = "land a spaceship, " * has_spaceship
    if goal is None and allies:
        named = " and ".join(f"Player {seat}" for seat in allies)
        points = "have the most points in all when the turns run out"
        return f"With {named} on your side, conquer your rivals, {space}or {points}."
    if goal is None:
        return f"Conquer your rivals, {space}or have the most points when the turns run out."
    return f"{goal_words(*goal).capitalize()} before the turns run out."


def about_points(rules: Table) -> list[str]:
    constants = rules.constants
    worths = (
        f"Each citizen is worth {counted(constants.points_per_citizen, 'point')}, a happy one twice that and an "
        f"unhappy one none. An advance is worth {constants.points_per_advance}, "
        f"and a wonder {constants.points_per_wonder}."
    )
    delay = (
        "What you buy, and a citizen who comes by Settlers, count only after "
        f"{counted(constants.settling_in, 'turn')}. Your first city counts at once."
    )
    return [worths, delay] if constants.settling_in else [worths]


def smallest_ship(rules: Table) -> dict[str, int]:
    constants = rules.constants
    return {
        "SS Structural": constants.ship_structurals,
        "SS Component": constants.ship_components,
        "SS Module": constants.ship_modules,
    }


def about_peace(rules: Table) -> str:
    return f"A peace that is made by a deal binds both for {counted(rules.constants.peace_binds, 'turn')}."


def use_of(kind: Table) -> str:
    use = UNITS.get(kind.name) or USES.get(kind.role, "").format(cargo=kind.cargo)
    use += " It may sink if it ends a turn away from the coast." * ("hugs_coast" in kind.traits)
    use += " It ignores walls." * ("ignores_walls" in kind.traits)
    return use + (f" It must land within {counted(kind.fuel, 'turn')}." if kind.fuel else "")


def about_item(rules: Table, name: str) -> str:
    if kind := rules.units.get(name):
        strengths = f" Attack {kind.attack}, defence {kind.defence}, {counted(kind.moves, 'move')}."
        return use_of(kind) + (strengths if kind.attack else "") + " Takes a citizen." * (name == "Settlers")
    building = rules.buildings[name]
    points = f"A wonder, worth {counted(rules.constants.points_per_wonder, 'point')}. " if building.wonder else ""
    return points + effect_of(rules, name)


def effect_of(rules: Table, building: str) -> str:
    upkeep: int = rules.buildings[building].upkeep
    effect = BUILDINGS[building].format(walls=rules.constants.walls_defence / 100)
    return effect + f" Costs {upkeep} gold a turn." * (upkeep > 0)


def about_advance(rules: Table, name: str, has_spaceship: bool) -> str:
    if name not in rules.advances:
        return f"Worth {counted(rules.constants.points_per_future_technology, 'point')} each time."
    units = [each for each in rules.units.values() if each.needs == name]
    buildings = [each for each in rules.buildings.values() if has_spaceship or each.name not in smallest_ship(rules)]
    allows = [
        *(f"{each.name} (attack {each.attack}, defence {each.defence})" for each in units),
        *(each.name + " (a wonder)" * each.wonder for each in buildings if each.needs == name),
        *(f"{each.name} (a government)" for each in rules.governments.values() if each.needs == name),
    ]
    leads = [each.name for each in rules.advances.values() if name in (each.needs, each.also_needs)]
    return " ".join(f"{verb} {', '.join(names)}." for verb, names in (("Allows", allows), ("Leads to", leads)) if names)


def about_government(government: Table) -> str:
    if government.name == "Anarchy":
        return "No gold and no science come in until the new government takes over."
    traits = {
        "Rich tiles give less.": government.tile_penalty,
        "Tiles give more trade.": government.trade_bonus,
        "Some units cost their city nothing.": government.free_units > 0,
        "Every unit costs its city a shield a turn.": government.free_units == 0,
        "Units in a city keep order.": government.martial_law > 0,
        "Units away from home make citizens unhappy.": government.war_unhappiness > 0,
        "No trade is lost far from the capital.": government.corruption_divisor == 0,
    }
    return " ".join(words for words, holds in traits.items() if holds)
