"""How far each camp came towards each ending, from the annals of its games. Releases before 0.4.0 stored none."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median_low
from typing import Any

from ..map.tree import tree_of
from ..premise import Premise
from .camps import Camp
from .setting import Setting


@dataclass(frozen=True)
class Tally:
    games: int
    turn: int | None  # the median over those games


def annals_of(camp: Camp) -> list[dict[str, Any]]:
    return [row["annals"][half] for row, half in camp.games]


def tally_of(turns: Sequence[int | None]) -> Tally:
    reached = [turn for turn in turns if turn is not None]
    return Tally(len(reached), median_low(reached) if reached else None)


def milestones_of(camps: list[Camp], setting: Setting) -> list[tuple[str, list[Tally]]]:
    """Those that the game allows, each with a tally for each camp."""
    can_conquer = setting.has_rival and not setting.has_goal
    rows = (
        ("goal", "Reached the goal", setting.has_goal),
        ("captured", "Captured a city", setting.has_rival),
        ("conquest", "Won by conquest", can_conquer),
        ("out", "Was knocked out", setting.has_rival),
        ("part", "Began a spaceship", setting.has_spaceship),
        ("launch", "Launched it", setting.has_spaceship),
        ("ship_lost", "Lost it with the capital", setting.has_spaceship),
        ("arrival", "Saw it arrive", setting.has_spaceship),
        ("spaceship", "Won by spaceship", setting.has_spaceship),
        ("score", "Won on points", not setting.has_goal),
    )
    return [
        (words, [tally_of([annals["firsts"].get(name) for annals in annals_of(camp)]) for camp in camps])
        for name, words, is_possible in rows
        if is_possible
    ]


def deals_of(camps: list[Camp]) -> list[tuple[str, list[int]]]:
    """In all their games."""
    rows = (("offers", "Offers made"), ("deals", "Of those, accepted"))
    return [(words, [sum(annals[name] for annals in annals_of(camp)) for camp in camps]) for name, words in rows]


def learning_of(camps: list[Camp], premise: Premise) -> list[dict[str, Any]]:
    """The tree of advances. Each has for each camp the share of games in which it was known, and from which turn."""
    tree = tree_of(premise.rulebook(), premise.spaceship)
    by_camp = [zip(*(annals["learnt_on"] for annals in annals_of(camp)), strict=False) for camp in camps]
    for advance, *turns in zip(tree, *by_camp, strict=False):
        tallies = [tally_of(each) for each in turns]
        advance["learnt"] = [(it.games / len(camp.games), it.turn) for it, camp in zip(tallies, camps, strict=True)]
    return tree
