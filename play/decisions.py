"""What a policy decided, in words, for a replay. All of it comes from the seat's view and the policy's answer."""

import re

import numpy as np
from librt.vecs import vec
from mypy_extensions import i64
from numpy.typing import NDArray

from ..agents.bots import Answers
from ..observations.encoders.command import TOPIC_OF_SUBJECT
from ..observations.encoders.encoder import TOPICS, Agreement, Encoder
from ..observations.encoders.orders import OFFSETS, TO_TILE, UNIT_ACTION_NAMES
from ..observations.encoders.strategy import GOVERNMENT_AT, STANCES_AT
from ..observations.keys.subject import tile_asked
from ..observations.layout import Layout
from ..observations.slots import rival_in_slot
from ..sim.decisions import ANSWER, BUY, KINDS, OFFER, ORDER, PRODUCTION, RATES, STRATEGY, WAKE
from ..sim.fog.view import View
from ..sim.map.grid import DIRECTIONS
from ..sim.mechanics.usual_offers import USUAL_OFFERS
from ..sim.numbers import NONE, filled
from ..staff.brain import StaffedBrain
from ..staff.choices.choice import SUBJECT_NAMES
from ..staff.knowledge.notes import Staff
from .seat.choices import offered
from .seat.records.names import at_of, city_name
from .seat.subjects import asker_of

ALTERNATIVES = 3  # the likeliest so many of the actions that were not taken are kept, if they are not negligible
NEGLIGIBLE = 0.005

MATTERS = {
    "research": "What to research",
    "government": "Government",
    "rates": "How to share trade between science, luxuries and taxes",
    "review": "What to be asked about this turn",
    "treasury": "What to buy",
    **dict.fromkeys(("spaceship", "launch"), "Whether to launch the spaceship"),
    "stance": "Stance towards player {rival}",
    "talks": "What to offer player {rival}",
    "offer": "Whether to accept player {rival}'s offer",
}
STRATEGY_MATTERS = {  # by topic, in the order of an action's last parts
    "government": "Government",
    "rates": "Share of trade for science",
    "build favour": "What cities should favour",
    "research favour": "What research should favour",
}
KEY_WORDS = {
    "road": "Build a road",
    "mine": "Dig a mine",
    "fortress": "Build a fortress",
    "found_city": "Found a city",
    "fortify": "Dig in, to defend better",
    "sentry": "Sleep until an enemy comes",
    "pillage": "Wreck this tile's works",
    "unload": "Put the passengers ashore",
    "make_home": "Make this city its home",
    "open_route": "Open a trade route",
    "help_wonder": "Help to build a wonder",
    "sabotage": "Sabotage a city",
    "incite": "Buy a city",
    "bribe": "Buy a unit",
    "go_to_own_city": "Go to the nearest own city",
    "go_to_foreign_city": "Go to the nearest foreign city",
    "go_to_unexplored": "Go to the nearest unexplored tile",
    "go_to_site": "Go to the best site for a city",
    "towards_target": "Step towards the script's target",
    "keep": "Keep as it is",
    "none": "Nothing in particular",
}


Option = tuple[str, int, float | None]  # in words, the tile that it leads to or NONE, its probability
# The subject in words, its tile or NONE, the value, how many actions were allowed, and first the option that was taken.
# Then one of TOPICS, and what the script beside the policy would have taken, if that differs.
Decision = tuple[str, int, float | None, int, list[Option], str, Option | None]


def decisions_of(view: View, layout: Layout, mask: NDArray[np.int8], answers: Answers, row: int) -> list[Decision]:
    """Before the answer is carried out. A Strategy action has a decision for each part that offers a choice."""
    value = None if answers.values is None else round(float(answers.values[row]), 3)
    actions = answers.actions[row].ravel().tolist()
    encoder, proposed = layout.canvas.encoder, filled(len(actions), 0)
    encoder.expert(view, proposed, 0)
    decisions, end = [], 0
    for part, names in enumerate(layout.action_names.values()):
        span = slice(end, end := end + len(names))
        allowed = int(np.count_nonzero(mask[span]))
        if allowed < 2 and view.decision() == STRATEGY:
            continue
        chances = None if answers.logits is None else _softmax(answers.logits[row, span].astype(float))
        listed = _likeliest(actions[part], chances)
        departs = _departs(encoder, view, proposed, part, actions[part])
        options: list[Option] = []
        for action in listed + [proposed[part]] * departs:
            words, tile = _option(view, action, names[action])
            probability = None if chances is None else round(float(chances[action]), 3)
            options.append((words if mask[span][action] else f"{words} (not allowed)", tile, probability))
        instead = options.pop() if departs else None
        decisions.append((*_subject(view, part), value, allowed, options, _topic(view, part), instead))
    return decisions


def _softmax(logits: NDArray[np.float64]) -> NDArray[np.float64]:
    weights: NDArray[np.float64] = np.exp(logits - logits.max())
    return weights / float(weights.sum())


def _likeliest(taken: int, chances: NDArray[np.float64] | None) -> list[int]:
    if chances is None:
        return [taken]
    ranked = np.argsort(-chances, kind="stable")[: ALTERNATIVES + 1].tolist()
    others = [action for action in ranked if action != taken and chances[action] >= NEGLIGIBLE]
    return [taken, *others[:ALTERNATIVES]]


def _departs(encoder: Encoder, view: View, proposed: vec[i64], part: int, taken: int) -> bool:
    """From the script's proposal in this one part, as a report's table of agreement counts it."""
    action, tally = proposed[:], Agreement()
    action[part] = taken
    encoder.compare(view, action, 0, tally)
    return sum(tally.agreed) < sum(tally.asked)


def _topic(view: View, part: int) -> str:
    if view.decision() == STRATEGY:
        return (
            "plan"
            if part < STANCES_AT
            else "stance"
            if part < GOVERNMENT_AT
            else [*STRATEGY_MATTERS][part - GOVERNMENT_AT]
        )
    subject = _brain_of(view).docket.subject if view.is_in_command() else None
    return TOPICS[view.decision() if subject is None else TOPIC_OF_SUBJECT[subject.kind]]


def _subject(view: View, part: int) -> tuple[str, int]:
    if view.decision() == STRATEGY:
        return _part_of_strategy(view, part)
    if view.is_in_command():
        subject = _brain_of(view).docket.subject
        assert subject is not None
        if subject.unit is not None:
            return f"{subject.unit.kind.name} at {at_of(view.grid, subject.unit.tile)}", subject.unit.tile
        if subject.city is not None:
            return f"What {city_name(subject.city.tile)} builds", subject.city.tile
        return MATTERS[SUBJECT_NAMES[subject.kind]].format(rival=subject.rival), NONE
    kind, tile = view.decision(), tile_asked(view)
    if kind in (ORDER, WAKE):
        unit = f"{view.unit_asked().kind.name} at {at_of(view.grid, tile)}"
        return unit if kind == ORDER else f"Whether to wake {unit}", tile
    if kind == PRODUCTION:
        return f"What {city_name(tile)} builds", tile
    if kind == BUY:
        return f"Whether to buy {view.rules.item_name(view.city_asked().item)} in {city_name(tile)}", tile
    if kind == ANSWER and (offer := view.offer_from(view.rival_asked())):
        return f"{MATTERS['offer'].format(rival=offer.proposer)} of {offer.words(view.rules)}", NONE
    return MATTERS["talks" if kind == OFFER else KINDS[kind]].format(rival=view.rival_asked()), NONE


def _part_of_strategy(view: View, part: int) -> tuple[str, int]:
    if part < STANCES_AT:
        tile = view.intel.landmarks[view.intel.continents[part]]
        is_home = view.intel.continents[part] == view.continent(view.me.start)
        return "Plan for its home land" if is_home else f"Plan for the land at {at_of(view.grid, tile)}", tile
    if part < GOVERNMENT_AT:
        return f"Stance towards player {rival_in_slot(view, part - STANCES_AT)}", NONE
    return STRATEGY_MATTERS[_topic(view, part)], NONE


def _option(view: View, action: int, name: str) -> tuple[str, int]:
    if view.is_in_command():
        return _choice(view, action)
    if view.decision() == ORDER and name in DIRECTIONS:
        return f"Step {name.replace('_', '-')}", view.grid.step(view.unit_asked().tile, DIRECTIONS.index(name))
    if view.decision() == ORDER and TO_TILE <= action < len(UNIT_ACTION_NAMES):
        tile = view.grid.shifted(view.unit_asked().tile, *OFFSETS[action - TO_TILE])
        return f"Go to {'beyond the edge' if tile == NONE else at_of(view.grid, tile)}", tile
    if view.decision() == OFFER and (usual := name.partition("offer:")[2]) in USUAL_OFFERS:
        offer = view.offer_meant(USUAL_OFFERS.index(usual))
        return "No offer" if offer is None else f"Offer {offer.words(view.rules)}", NONE
    if view.decision() == RATES and (rates := re.search(r"science=(\d+),luxury=(\d+)", name)):
        science, luxury = (10 * int(tenths) for tenths in rates.groups())
        return f"Science {science}%, luxuries {luxury}%, taxes {100 - science - luxury}%", NONE
    words = KEY_WORDS.get(name, name.rpartition(":")[2]).replace("_", " ").replace("+", ", ")
    return words[0].upper() + words[1:], NONE


def _choice(view: View, row: int) -> tuple[str, int]:
    brain = _brain_of(view)
    staff, subject = Staff(view, brain.notes), brain.docket.subject
    assert subject is not None
    if row >= len(brain.docket.rows):
        return f"Choice {row}", NONE
    choice = brain.docket.rows[row]
    return str(offered(staff, asker_of(staff, subject, 0), choice, 0)), choice.tile


def _brain_of(view: View) -> StaffedBrain:
    brain = view.script()
    assert isinstance(brain, StaffedBrain)
    return brain
