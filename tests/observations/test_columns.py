"""Each column that version 1 added reads what the view says, on the scale that the manual gives it."""

import re

import gymnasium as gym
import numpy as np
import pytest
from eager import Eager, eager_action
from episodes import game_of
from positions import GOAL_PRESETS, IDS, MELEE, OLDER_IDS, building, random_legal
from sample_games import SPACE_RACE

import hegemon
from hegemon.observations.columns import Group
from hegemon.observations.layout import Layout, rule_rows
from hegemon.sim.decisions import KINDS
from hegemon.sim.mechanics.government import rates_of
from hegemon.sim.mechanics.usual_offers import SWAP
from hegemon.sim.state.scenario import GOALS
from hegemon.sim.state.talks import AN_ADVANCE, DECLINED
from hegemon.staff.choices.choice import PURPOSE_NAMES, SUBJECT_NAMES
from hegemon.staff.choices.state import growing_by_joy
from hegemon.staff.knowledge.danger import threat_at
from hegemon.staff.knowledge.mission import MISSION_NAMES
from hegemon.staff.knowledge.notes import Staff

TUNED = {"pace": {"research": 40, "production": 70, "growth": 150}, "rules": {"constants": {"points_per_wonder": 7}}}
PARTS = {"SS Structural": "structurals", "SS Component": "components", "SS Module": "modules"}
CARGO = [{"unit": unit, "at": [3, 1]} for unit in ("Transport", "Settlers", "Settlers", "Armor", "Armor", "Armor")]
FERRIES = {  # and a rival that soon falls
    "map": {"text": "g0g....gggggg\nggg....g1gggg\nggg....ggggg2"},
    "seats": [
        {"cities": [{"at": [2, 1], "size": 4}], "units": [*CARGO, {"unit": "Armor", "at": [11, 2]}]},
        {"cities": [{"size": 3, "garrison": ["Mech. Inf."] * 3}]},
        {"cities": [{}]},
    ],
    "diplomacy": False,
    "pace": {"production": 10},
    "max_turns": 25,
}
SPIES = {
    "map": {"text": "g0gggggggg1g"},
    "seats": [{"cities": [{}], "units": [{"unit": "Diplomat", "count": 6}], "gold": 500}, {"cities": [{}]}],
    "diplomacy": False,
    "max_turns": 14,
}
GAMES = [
    *({"game": preset} for preset in GOAL_PRESETS),
    {"game": MELEE | TUNED, "fog": False, "seat": 0},
    {"game": "duel", "max_turns": 60},
    {"game": FERRIES, "seat": 0},
    *({"game": SPACE_RACE, "opponent": Eager, "seat": seat} for seat in range(3)),
]
# Played only until the missions that the expert passes over have come up.
AT_RANDOM = 5 * [
    {"game": "ages", "opponent": "idle", "max_turns": 60},  # a search is of land that has gone back into the fog
    *({"game": game, "fog": False, "seat": 0} for game in (SPIES, FERRIES, MELEE)),
]


def scales_of(table, prefix=""):
    for column in table.columns:
        if isinstance(column, Group):
            for inner in column.prefixes:
                yield from scales_of(column.inner, prefix + inner)
        else:
            yield from ((prefix + name, column.scale) for name in column.names(rule_rows(), 1))


def on_scale(scale, value):
    """A share is given as a pair, and None stands for the 0 of a scale that begins with "0, or"."""
    if value is None:
        return 0
    if isinstance(value, tuple):
        return min(1, value[0] / max(1, value[1]))
    number = int(re.findall(r"\d+", scale)[-1])
    if scale.startswith("x / (x"):
        return max(0, value) / (max(0, value) + number)
    if scale.startswith("0, or ½"):
        return 0.5 + 0.5 * value / (value + number)
    return number / (value + number) if scale.startswith("0, or") else value / number


def seen_of(view, seats):
    cities = [city for city in view.intel.cities.values() if city.owner in seats]
    return cities, [unit for unit in view.intel.sightings.values() if unit.owner in seats]


def attack_near(view, units, cities):
    return sum(unit.kind.attack for unit in units if any(view.grid.steps(unit.tile, c.tile) <= 4 for c in cities))


def affairs(view):
    me = view.me
    return {f"great_{name}": getattr(me, name) for name in ("score", "gold", "income", "upkeep", "science")} | {
        "great_population": sum(city.size for city in me.cities),
        "great_shields": sum(city.shields - city.support for city in me.cities),
        "building_parts": (sum(view.rules.item_name(city.item) in PARTS for city in me.cities), len(me.cities)),
        "great_might": me.tables.military_table,
        "advances_share": (sum(map(me.knows, range(67))), 67),
        "research_turns": np.ceil(view.research_cost() / max(1, me.science)),
    }


def race(view, game):
    goal, seats = GOALS[view.goal], range(view.civilizations)
    side, first = [seat for seat in seats if view.is_ally(seat)], game.players[0]
    home = [tile for tile in range(view.grid.tiles) if game.world.continent[tile] == game.world.continent[first.start]]
    progress = {
        "none": (0, 1),
        "cities": (len(first.cities), view.goal_amount),
        "explore": (100 * sum(map(view.has_seen, home)) // len(home), view.goal_amount),
        "capture": (first.conquests, view.goal_amount),
        "hold": (view.turn(), view.max_turns),
        "overseas": (sum(city.tile not in home for city in first.cities), view.goal_amount),
    }
    return {f"goal:{name}": name == goal for name in GOALS[1:]} | {
        "goal_is_own": goal != "none" and 0 in side,
        "goal_amount": 0 if goal in ("none", "hold") else view.goal_amount,
        "goal_progress": progress[goal if 0 in side else "none"],
        "ending:conquest": goal == "none" and len(side) < len(seats),
        "conquest_progress": (
            sum(goal == "none" and not view.is_in_game(seat) for seat in seats if seat not in side),
            len(seats) - len(side),
        ),
        "ending:score": goal == "none",
        "side_score": sum(game.players[seat].score for seat in side),
        "turns_to_go": view.max_turns - view.turn(),
        "closing": view.is_closing(),
    }


def ship(view, seat):
    """Of a game in which the parts cost 1, 2 and 4 in proportion."""
    built, constants = view.spaceship_of(seat), view.rules.constants
    has = np.array([getattr(built, parts) for parts in PARTS.values()])
    needs = np.array([getattr(constants, f"ship_{parts}") for parts in PARTS.values()])
    return {
        "ship_progress": (np.minimum(has, needs) @ [1, 2, 4], needs @ [1, 2, 4]),
        "ship_boosters": (max(0, min((has - needs)[:2])), constants.ship_boosters),
        "ship_flying": built.arrives_on >= 0,
        "ship_arrival": built.arrives_on - view.turn() if built.arrives_on >= 0 else None,
    } | {f"lacks_{parts}": lack for parts, lack in zip(PARTS.values(), needs - has, strict=True)}


def space(view, game):
    arrivals = [view.spaceship_of(seat).arrives_on for seat in range(view.civilizations) if not view.is_ally(seat)]
    apollo = building("Apollo Program")
    return ship(view, view.seat) | {
        "ending:spaceship": True,
        "apollo": game.wonder_city[apollo] >= 0,
        "space_deadline": min([view.max_turns, *(turn - 1 for turn in arrivals if turn >= 0)]) - view.turn(),
    }


def talks(view, seat):
    last = view.talks_with(seat)
    leads = [last.known[advance] - view.me.knows(advance) for advance in range(67)] if last else []
    return {
        "advances_ahead": leads.count(1),
        "advances_behind": leads.count(-1),
        "offers": view.offer_from(seat) is not None,
        "declined": last is not None and last.status == DECLINED,
        "bound": view.me.bound_until.get(seat, 0) - view.turn(),
    }


def deal(view, offer):
    if offer is None:
        return {}
    values = {"deal_peace": "peace" in offer.words(view.rules).split()}
    for verb, term in zip(
        ("gives", "gains"), (offer.give, offer.ask)[:: 1 if offer.proposer == view.seat else -1], strict=True
    ):
        allowed = [kind for kind in view.rules.units if term.kind == AN_ADVANCE and kind.needs == term.amount]
        values[f"deal_{verb}_advance"] = term.kind == AN_ADVANCE
        values[f"deal_{verb}_might"] = max((kind.attack + kind.defence for kind in allowed), default=0)
        values[f"deal_{verb}_gold"] = term.amount * term.words(view.rules).endswith(" gold")
    return values


def terms(view, game, name):
    kind, _, field = name.partition(":")
    if name in ("game:fog", "rule:most_cities"):
        return view.intel.fog if kind == "game" else view.most_cities
    return getattr({"game": game.scenario, "pace": view.rules.pace, "rule": view.rules.constants}[kind], field)


def camp(view, prefix, seats):
    cities, units = seen_of(view, seats)
    enemies = seen_of(view, list(filter(view.is_enemy, range(view.civilizations + 1))))[1]
    return {
        f"{prefix}_left": len(seats),
        f"{prefix}_cities": len(cities),
        f"{prefix}_population": sum(city.size for city in cities),
        f"{prefix}_attack": sum(unit.kind.attack for unit in units),
        f"{prefix}_defence": sum(unit.kind.defence for unit in units),
        f"{prefix}_beset": attack_near(view, enemies if prefix == "allies" else view.me.units, cities),
    }


def rival(view, seat):
    me, (cities, units) = view.me, seen_of(view, [seat])
    population, might = sum(city.size for city in cities), sum(unit.kind.attack + unit.kind.defence for unit in units)
    return {
        "score_share": (view.score_of(seat), view.score_of(seat) + me.score),
        "population_share": (population, population + sum(city.size for city in me.cities)),
        "might_share": (might, might + me.tables.military_table),
        "best_attack": max((unit.kind.attack for unit in units if unit.kind.name != "Nuclear"), default=0),
        "best_defence": max([0, *(unit.kind.defence for unit in units), *(city.defence for city in cities)]),
        "walled": (sum(city.walls for city in cities), len(cities)),
        "freshness": sum(view.turn() - city.turn for city in cities) // len(cities) if cities else None,
        "nearness": min((view.grid.steps(city.tile, own.tile) for city in cities for own in me.cities), default=None),
        "attack_nearby": attack_near(view, units, me.cities),
    }


def empire(view, game, names):
    others = [(view.seat + step) % view.civilizations for step in range(1, view.civilizations)]
    living = [seat for seat in others if view.is_in_game(seat)]
    values = affairs(view) | race(view, game) | (space(view, game) if view.has_spaceship else {})
    values |= {name: terms(view, game, name) for name in names if name.startswith(("game:", "pace:", "rule:"))}
    values |= camp(view, "allies", [seat for seat in living if view.is_ally(seat)])
    values |= camp(view, "rivals", [seat for seat in living if not view.is_ally(seat)])
    for seat in living:
        known = rival(view, seat) | talks(view, seat) | ship(view, seat)
        values |= {f"rival{others.index(seat)}:{name}": value for name, value in known.items()}
    return values


def city_columns(city):
    return {"city_great_shields": city.shields - city.support, "city_great_trade": city.trade} if city else {}


def subject(view):
    brain = view.script()
    asked, missions = brain.docket.subject, [each for each in brain.notes.missions.values() if each.unit.alive]
    assaults = [each for each in missions if MISSION_NAMES[each.kind] == "assault"]
    thing = asked.unit or asked.city
    return {
        **city_columns(asked.city),
        **{f"missions_{name}": sum(MISSION_NAMES[each.kind] == name for each in missions) for name in MISSION_NAMES},
        f"kind:{SUBJECT_NAMES[asked.kind]}": True,
        "elbow_room": (view.grid.width * view.grid.height / view.civilizations, 1000),
        "great_gold": view.me.gold,
        "great_threat": threat_at(Staff(view, brain.notes), thing.tile) if thing else 0,
        "great_store": asked.city.shield_store if asked.city else 0,
        "missions_waiting": sum(each.waiting_since >= 0 for each in missions),
        "missions_by_sea": sum(each.ship is not None for each in missions),
        "assault_attack": sum(each.unit.kind.attack for each in assaults),
        "assault_steps": sum(view.grid.steps(each.unit.tile, each.tile) for each in assaults) // max(1, len(assaults)),
    }


def row(view, choice):
    purpose, ships = PURPOSE_NAMES[choice.purpose], map(view.spaceship_of, range(view.civilizations))
    return deal(view, choice.offer) | {
        "part": purpose in ("make", "buy") and view.rules.item_name(choice.option) in PARTS,
        "launch_site": any(each.is_flying() and each.site == choice.tile for each in ships),
        "more_for_unit": purpose == "more" and view.script().docket.subject.unit is not None,
        f"purpose:{purpose}": True,
        "celebrating": growing_by_joy(view, rates_of(choice.option)[1]) if purpose == "set_rates" else 0,
        "great_cost": choice.cost,
        "great_threat": choice.threat,
        "great_strength": choice.strength,
    }


def decision(view):
    kind = KINDS[view.decision()]
    if kind in ("production", "buy"):
        return city_columns(view.city_asked()) | {f"building:{view.rules.item_name(view.city_asked().item)}": True}
    offer = (
        view.offer_from(view.rival_asked()) if kind == "answer" else view.offer_meant(SWAP) if kind == "offer" else None
    )
    return deal(view, offer) | {f"kind:{kind}": True}


def block(view, x, y):
    def inside(things):
        return [each for each in things if (view.grid.xs[each.tile] // 4, view.grid.ys[each.tile] // 4) == (x, y)]

    cities, units = map(inside, seen_of(view, [seat for seat in range(view.civilizations) if view.is_ally(seat)]))
    return {
        "ally_cities": max((city.size for city in cities), default=None),
        "ally_units": min((view.turn() - unit.turn for unit in units), default=None),
    }


def twins(env, observation, is_first_of_turn):
    """A key, some of its values, and what they should be. The overview is drawn at a turn's first decision."""
    view, is_command = env._batch.policy_seats[0].view, "choices" in observation
    if is_first_of_turn:
        yield "empire", observation["empire"], empire(view, game_of(env), env.observation_names["empire"])
    if is_command:
        yield "subject", observation["subject"], subject(view)
        for place, choice in enumerate(view.script().docket.rows):
            yield "choices", observation["choices"][place], row(view, choice)
        if asked := view.script().docket.subject.unit:
            x, y = view.grid.xs[asked.tile] // 4, view.grid.ys[asked.tile] // 4
            yield "fog_map", observation["fog_map"][:, 2, 2], block(view, x, y)
    else:
        yield "decision", observation["decision"], decision(view)
        for y, x in np.ndindex(observation["fog_map"].shape[1:]) if is_first_of_turn else ():
            yield "fog_map", observation["fog_map"][:, y, x], block(view, x, y)


@pytest.mark.parametrize(("env_id", "older"), list(zip(IDS[2:], OLDER_IDS, strict=True)))
def test_every_new_column_comes_up_and_reads_what_the_view_says(env_id, older):
    layout, old = Layout(env_id), Layout(older).observation_names
    scales = {key.name: dict(scales_of(key.table)) for key in layout.canvas.contents()}
    new = {key: [name for name in names if name not in old[key]] for key, names in layout.observation_names.items()}
    unlit = {(key, re.sub(r"^rival\d:", "", name)) for key, names in new.items() for name in names}
    chance = np.random.default_rng(0)
    for number, arguments in enumerate(GAMES + AT_RANDOM):
        env, briefed, is_random = gym.make(env_id, **arguments).unwrapped, {}, number >= len(GAMES)
        observation, info = env.reset(seed=number * is_random)
        while "outcome" not in info and (unlit or not is_random):
            for key, values, expected in twins(env, observation, briefed.get(info["seat"]) != info["turn"]):
                shown = dict(zip(layout.observation_names[key], values.tolist(), strict=True))
                for name in new[key]:
                    assert abs(shown[name] - on_scale(scales[key][name], expected.get(name))) < 0.015, (name, expected)
                unlit -= {(key, re.sub(r"^rival\d:", "", name)) for name in new[key] if shown[name]}
            briefed[info["seat"]] = info["turn"]
            action = info["expert_action"]
            if is_random:
                action = random_legal(env, info["action_mask"], chance)
            elif isinstance(arguments["game"], dict):
                action = eager_action(env, observation, info["action_mask"], action, chance)
            observation, *_, info = env.step(action)
    assert not unlit, sorted(unlit)


def test_a_rival_is_told_the_goal_and_not_how_near_it_is():
    env = hegemon.make_aec_env(IDS[3], game="siege", players=["agent", "agent"])
    env.reset(seed=0)
    env.unwrapped._match.game.players[0].conquests = 1
    names = env.unwrapped.observation_names["empire"]
    shown = dict(zip(names, env.observe("player_1")["empire"], strict=True))
    assert (shown["goal:capture"], shown["goal_is_own"], shown["goal_progress"]) == (1, 0, 0)
