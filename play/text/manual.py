"""The rules for a reader who has never played, with the numbers of the game at hand."""

from collections.abc import Callable, Iterator

from ...configs.files import tidy
from ...sim.state.spaceship import flight_turns
from ..seat import handbook
from ..seat.arguments import KEYS
from ..seat.records.names import goal_words
from ..seat.records.rulebook import Table
from .desk import DELEGABLE, Desk
from .phrases import listed, page, some
from .reading import RefusalError, matching, nearest, quoted

FUTURE = "Future Technology"
# A row for each order: its form, and what it does.
ORDERS = {
    "research": (
        "research ADVANCE, ...",
        "Goals, in order and however distant. All that they need is researched first",
    ),
    "build": ("build ITEM, ... in CITY", "Replaces its queue, as in `build Temple, 2 defender in all`. See production"),
    "plan": (
        "plan ITEM, ...",
        "For every city with an empty queue, as in `plan 1 defender per city, 3 Settlers, Temple, Library`",
    ),
    "buy": ("buy CITY", "Pays gold for the rest of what it is building"),
    "spend": ("spend above GOLD", "Each turn, gold above this buys what cities have begun, the cheapest first"),
    "science": ("science PERCENT", "Its share of trade. `science most` keeps it as high as the treasury allows"),
    "luxury": ("luxury PERCENT", "Its share of trade. What science and luxury leave becomes gold"),
    "rates": ("rates SCIENCE LUXURY", "Both at once"),
    "adopt": ("adopt GOVERNMENT", "At the first chance, which may be after you have learnt it"),
    "peace": ("peace PLAYER", "Want peace, which comes when both do"),
    "war": ("war PLAYER", "Want war. A peace then ends within some turns"),
    "offer": ("offer PLAYER GIVE for ASK", "In talks, as in `offer 1 Pottery for 30 gold`. See deals"),
    "accept": ("accept PLAYER", "Its offer"),
    "decline": ("decline PLAYER", "Its offer"),
    "attack": ("attack CITY with UNITS", "They keep at it until it falls. Without `with`, all your attackers go"),
    "order": ("order UNITS to MISSION PLACE", "As in `order 2 defenders to guard (4, 7)`. See missions"),
    "launch": ("launch", "Sends the spaceship off"),
    "note": ("note TEXT", "Replaces your notes, which status shows"),
}
FORMS = {verb: form for verb, (form, _) in ORDERS.items()}
MISSIONS = {
    "go_to": "Goes to the place. A land unit books a ship if it needs one",
    "explore": "Looks for unseen tiles",
    "settle": "Settlers found a city, or join one of yours",
    "improve": "Settlers build the roads, irrigation and mines that pay",
    "guard": "Goes there and fortifies",
    "rally": "Goes there and waits for the others who were sent",
    "assault": "Attacks. Before a city, land units first gather for up to 5 turns",
    "ferry": "A ship lands its passengers there, or waits to be booked",
    "trade": "A Caravan opens a trade route to the city, or helps with its wonder",
    "subvert": "A Diplomat buys an enemy city or lone unit, or else steals an advance or sabotages",
}
STYLES = "marshal, marshal-war (bent on conquest), marshal-growth (on points) and marshal-space (on the spaceship)"


def with_uses(desk: Desk, advance: str, most: int = 6) -> str:
    rules = desk.rules
    barred = () if desk.view.spaceship else handbook.smallest_ship(rules)
    uses = ["its government" for row in rules.governments.values() if row.needs == advance]
    rows = (*rules.units.values(), *rules.buildings.values())
    uses += [row.name for row in rows if row.needs == advance and row.name not in barred]
    return advance + f" (for {listed(uses, most)})" * bool(uses)


def _basics(desk: Desk) -> list[str]:
    return [
        "You lead a civilization on a map of square tiles, and see only what is near your own pieces. Settlers found "
        "cities. A city's citizens work the land for food (growth), shields (to build units and buildings) and trade "
        "(split into science, gold and luxury). Science buys advances, which allow better units, buildings and "
        "governments. More and larger cities give more of everything, and an unguarded city falls to any enemy.",
        *_winning(desk),
    ]


def _winning(desk: Desk) -> list[str]:
    view = desk.view
    if view.goal:
        return [f"Player 0's side wins if it can {goal_words(*view.goal)} by turn {view.max_turns}, and else loses."]
    space = "by landing a spaceship first, " * bool(view.spaceship)
    allies = [f"player {each.id}" for each in view.rivals if each.relation == "allied"]
    return [
        f"You win by conquest (every rival has lost all its cities and Settlers), {space}or by having the most points "
        f"at turn {view.max_turns}. {handbook.about_points(desk.rules)[0]}",
        f"Your allies ({listed(allies)}) share your sight, and a side's points are added." * bool(allies),
    ]


def _win(desk: Desk) -> list[str]:
    return [*_winning(desk), *(_spaceship(desk) if desk.view.spaceship else [])]


def _points(desk: Desk) -> list[str]:
    future = some(desk.rules.constants.points_per_future_technology, "point")
    return [
        *handbook.about_points(desk.rules),
        f"Each {FUTURE}, which comes after all other advances, is worth {future}. For points, a city's mood is counted "
        "from its buildings and your wonders, so rates, government and troops have no say. Rivals' points are hidden.",
    ]


def _spaceship(desk: Desk) -> list[str]:
    if not desk.view.spaceship:
        return ["This game has no spaceship."]
    rules, engine = desk.rules, desk.seat._host.staff().rules
    parts = [
        f"{count} {name} ({rules.buildings[name].cost} shields each, needs {rules.buildings[name].needs})"
        for name, count in handbook.smallest_ship(rules).items()
    ]
    flights = [flight_turns(engine, boosters) for boosters in range(rules.constants.ship_boosters + 1)]
    apollo = rules.buildings["Apollo Program"]
    return [
        f"Once anybody has built the wonder Apollo Program ({apollo.cost} shields, needs {apollo.needs}), any city can "
        f"build parts. The smallest ship has {listed(parts)}. A further Component with a further Structural is a "
        f"booster. With 0 to {len(flights) - 1} boosters the flight takes {listed(flights)} turns.",
        f"After `launch` the ship wins if it arrives first, and by turn {desk.view.max_turns}. Everybody sees the "
        "launch, and the ship is lost if its owner's capital falls.",
    ]


def _orders(desk: Desk) -> list[str]:
    absent = ("offer", "accept", "decline") * (not desk.has_deals) + ("launch",) * (not desk.view.spaceship)
    return [
        "`act` takes labels from `decisions`, such as 3b, and these orders at any time:",
        *(f"- {form}: {effect}." for verb, (form, effect) in ORDERS.items() if verb not in absent),
        "research, build, plan, spend and attack also take `nothing`. A PLACE is (x, y) or a city. UNITS are ids, a "
        "type, attackers, defenders, ships, aircraft or idle units, perhaps with a number before and `in PLACE` after.",
    ]


def _production(desk: Desk) -> list[str]:
    return [
        "A city puts its shields into one item at a time: a unit, a building, or a wonder, of which the world has only "
        "one each. It keeps its shields if it changes item, and loses what is left over when it finishes one.",
        "It works through its own queue (`build`), and then takes the first entry of the `plan` that it can build and "
        "that is still wanted. With neither, it asks you, and meanwhile saves its shields, perhaps towards its "
        "dearest building. Without one, or before its first order, it repeats its unit.",
        "In the plan, `4 Settlers` is wanted while you have fewer than 4, `1 defender per city` while that city "
        "supports none, and a unit without a number always. A building is built once in each city. Wonders and "
        "spaceship parts go to the more productive half of your cities. Entries wait until you can build them.",
        "`defender` and `attacker` stand for the best land unit of that role. Settlers take a citizen, so a city of "
        "one puts them off. Buying costs at least 2 gold a missing shield, and double if the item is not begun.",
    ]


def _cities(desk: Desk) -> list[str]:
    constants = desk.rules.constants
    return [
        "A city's size is its citizens. Each works one tile nearby and eats 2 food a turn. Spare food is stored, and "
        "when the store is full the city grows. It needs an Aqueduct to pass size 10. Cities stand at least "
        f"{some(constants.city_distance, 'tile')} apart. Settlers can also improve tiles with roads (trade), "
        "irrigation (food) and mines (shields).",
        "Each unit costs its home city 1 shield a turn as support, unless the government makes it free, and Settlers "
        "eat its food too. The capital is the city with the Palace, and trade is lost to corruption far from it.",
    ]


def _mood(desk: Desk) -> list[str]:
    return [
        f"In each city {some(desk.rules.constants.content_citizens, 'citizen')} are content and the rest unhappy, and "
        "more of them in a large empire. Temples, Colosseums and Cathedrals calm them, as units in the city do under "
        "some governments. Every 2 luxury make one citizen happier.",
        "A city with more unhappy citizens than happy ones riots, and gives no shields or gold. Its governor then "
        "takes citizens off work to entertain the rest. Under Republic or Democracy, a city of 3 or more with half its "
        "citizens happy and none unhappy celebrates, and grows every turn while it has spare food.",
    ]


def _trade(desk: Desk) -> list[str]:
    return [
        "The rates split all trade into science, luxury and gold, in steps of 10%. Gold pays the upkeep of buildings, "
        "and buys items. If it runs out, a building is sold. `look` at rates for a forecast of each split."
    ]


def _research(desk: Desk) -> list[str]:
    view = desk.view
    return [
        f"Each advance costs more science than the one before, whichever it is: the next costs {view.bulbs_needed} "
        "science. What is under way is finished first, and spare science carries over. With no goal you are asked "
        "after each advance, and if you let that pass the game picks from then on.",
        f"You know: {listed(view.advances, 80)}.",
    ]


def _combat(desk: Desk) -> list[str]:
    constants = desk.rules.constants
    return [
        "A battle is one random draw below the attacker's attack against one below the best defender's defence, and "
        "the loser dies. Equal strengths win 50% of battles, and double strength 75%. "
        "A veteran is 1.5 times as strong.",
        f"Defence is multiplied by the terrain, by 1.5 if fortified and by {constants.city_defence / 100:g} in a city. "
        f"City Walls multiply it by {constants.walls_defence / 100:g} in place of the last two. A stack in the open "
        "dies together. A city without walls loses a citizen with each defeat, and an empty city is taken by walking "
        "in, which also brings one of its owner's advances.",
        "A threat is the summed attack, in attack points, of the enemies that could be there in a few turns. An army's "
        "strength points are its summed attack and defence.",
    ]


def _diplomacy(desk: Desk) -> list[str]:
    constants = desk.rules.constants
    deals = (
        f"You have talks with a rival after meeting it, and then every {some(constants.talks_every, 'turn')}. You then "
        "learn its advances, and may make one offer: peace, an advance or gold, for peace, an advance or gold. The "
        f"giver keeps an advance too. {handbook.about_peace(desk.rules)} An offer that you leave unanswered is "
        "declined, and a rival may answer a refusal with war."
    )
    return [
        "Strangers are at war. After contact, peace comes when both want it. If one turns to war, its peace ends with "
        "a chance of one in three a turn. Only enemies can be attacked. Barbarians attack everybody.",
        deals if desk.has_deals else "This game has no deals.",
    ]


def _missions(desk: Desk) -> list[str]:
    return [
        "A mission is a standing order for a unit: `order UNITS to MISSION PLACE`. Without a place the unit picks one.",
        *(f"- {name}: {effect}." for name, effect in MISSIONS.items()),
        "It ends when it is done or impossible, or an enemy comes near, and a delegated unit then goes back to its "
        f"style. In place of a mission you can give one key, which acts at once: {listed(KEYS)}.",
    ]


def _delegation(desk: Desk) -> list[str]:
    allowed = DELEGABLE[desk.book.allowance]
    if not allowed:
        return ["In this game you decide everything yourself."]
    return [
        f"A scripted player decides your {listed(allowed)} for you, until you take them back with `delegate`. Your own "
        "orders go before its. Its units found cities, improve land, explore, guard, and attack those with whom you "
        "are at war when it sees fit. It may disband defenders that are obsolete, or beyond 2 a city. "
        f"Its styles are {STYLES}."
    ]


def _map(desk: Desk) -> list[str]:
    view = desk.view
    return [
        f"The map has {view.width} x {view.height} tiles{', and wraps from east to west' * view.wrap}. In (x, y), x "
        "grows to the east and y to the south. You see only the tiles near your units and cities, and remember the "
        "rest as you last saw it. A hut gives the first unit to enter it a gift or an ambush."
    ]


def _units(desk: Desk) -> list[str]:
    rows = [row for row in desk.rules.units.values() if row.cost]
    return [
        f"- {row.name}: attack {row.attack}, defence {row.defence}, {some(row.moves, 'move')}, "
        f"{row.domain}, {_price(row)}"
        for row in rows
    ]


def _price(row: Table) -> str:
    return f"{row.cost} shields" + f", needs {row.needs}" * bool(row.needs)


def _buildings(desk: Desk, wonders: bool = False) -> list[str]:
    rules = desk.rules
    rows = [
        row
        for row in rules.buildings.values()
        if row.wonder == wonders and row.name not in handbook.smallest_ship(rules)
    ]
    intro = (
        f"Each is worth {some(rules.constants.points_per_wonder, 'point')}, and only one city can have it." * wonders
    )
    return [intro, *(f"- {row.name} ({_price(row)}): {handbook.effect_of(rules, row.name)}" for row in rows)]


def _advances(desk: Desk) -> list[str]:
    ways = {name: len(way) for name in desk.rules.advances if (way := desk.seat.way_to(name))}
    return [
        "Those that you lack, the nearest first:",
        *(
            f"- {with_uses(desk, name)}: {some(ways[name], 'advance')} away"
            for name in sorted(ways, key=ways.__getitem__)
        ),
    ]


def _governments(desk: Desk) -> list[str]:
    constants = desk.rules.constants
    return [
        f"The government can be changed every {some(constants.government_review_every, 'turn')}, next on turn "
        f"{desk.counsel.next_review()}, through {some(constants.anarchy_turns, 'turn')} of Anarchy.",
        *(f"- {_government(row)}" for row in desk.rules.governments.values()),
    ]


def _government(row: Table) -> str:
    return f"{row.name}{f' (needs {row.needs})' * bool(row.needs)}: {handbook.about_government(row)}"


def _ground(row: Table) -> str:
    return (
        f"{row.name} ({row.letter} on the map): {row.food} food, {some(row.shields, 'shield')} and {row.trade} trade a "
        f"turn, {some(row.move_cost, 'move')} to enter, defence times {row.defence / 2:g}."
    )


# A row for each topic: its page, and the other terms that it explains.
TOPICS: dict[str, tuple[Callable[[Desk], list[str]], str]] = {
    "win": (_win, "how to win, winning, victory, goal, conquest, endings, ally"),
    "orders": (_orders, "act, labels, commands, research goal, groups, note, launch"),
    "production": (_production, "build, plan, queue, shields, buy, spend, item, defender, attacker"),
    "cities": (
        _cities,
        "city, citizen, size, food, growth, support, capital, corruption, road, irrigation, mine, port",
    ),
    "mood": (_mood, "happy, unhappy, happiness, riot, luxury, entertainer, celebration"),
    "trade": (_trade, "rates, gold, tax, upkeep, treasury"),
    "research": (_research, "science, technology"),
    "combat": (_combat, "battle, attack, defence, defense, veteran, fortify, threat, strength, stack, odds, risk"),
    "diplomacy": (_diplomacy, "war, peace, stance, deals, talks, offer, accept, decline, barbarians, rival"),
    "points": (_points, f"score, {FUTURE}"),
    "spaceship": (_spaceship, "space, ship, booster, parts, launch"),
    "missions": (_missions, f"order, keys, {', '.join(MISSIONS)}"),
    "delegation": (_delegation, "delegate, styles, marshal, marshal-war, marshal-growth, marshal-space"),
    "map": (_map, "fog, tile, place, hut, sight"),
    "units": (_units, ""),
    "buildings": (_buildings, ""),
    "wonders": (lambda desk: _buildings(desk, True), ""),
    "advances": (_advances, "technologies, tech tree"),
    "governments": (_governments, "adopt, revolution"),
    "terrain": (lambda desk: [f"- {_ground(row)}" for row in desk.rules.terrain.values()], ""),
}


def introduction(desk: Desk) -> list[str]:
    return [*_basics(desk), *_delegation(desk), *_orders(desk)]


def rules_on(desk: Desk, topic: str) -> str:
    if tidy(topic) in ("", "rules", "help", "basics", "overview", "how to play", "game"):
        index = f"Ask about any unit, building, advance, government or term, or one of: {listed(TOPICS)}."
        return page(introduction(desk), index)
    terms = {term: name for name, (_, others) in TOPICS.items() for term in others.split(", ") if term}
    terms |= {name: name for name in TOPICS}
    lines = list(_rows_on(desk, topic))
    if term := matching(topic, terms):
        lines += TOPICS[terms[term]][0](desk)
    if not lines:
        rules = desk.rules
        names = [*terms, *rules.units, *rules.buildings, *rules.advances, *rules.governments, *rules.terrain]
        raise RefusalError(f"the rules have nothing on {quoted(topic)}", nearest(topic, names, 6))
    return page(lines)


def _rows_on(desk: Desk, topic: str) -> Iterator[str]:
    """One name may be an advance, and a building or a government too."""
    rules = desk.rules
    for table in (rules.units, rules.buildings):
        if name := matching(topic, table):
            row = table[name]
            after = f" It needs a {row.needs_building} in the city." if row.get("needs_building") else ""
            until = f" {row.obsoleted_by} makes it obsolete." * bool(row.obsoleted_by)
            yield f"{name} ({_price(row)}): {handbook.about_item(rules, name)}{after}{until}"
    if name := matching(topic, rules.advances):
        way = desk.seat.way_to(name)
        distance = f"It is {some(len(way), 'advance')} away: {listed(way, 70)}." if way else "You know it."
        yield f"{name}, an advance: {handbook.about_advance(rules, name, bool(desk.view.spaceship))} {distance}"
    if name := matching(topic, rules.governments):
        yield f"The government {_government(rules.governments[name])}"
    if name := matching(topic, rules.terrain):
        yield _ground(rules.terrain[name])
