"""What the tree of advances draws, made from a game's rules. page/tree.js describes it."""

from typing import Any

from ...play.seat.records.rulebook import Table

FOR_SPACE = ("Apollo Program", "SS Structural", "SS Component", "SS Module")


def tree_of(rules: Table, has_spaceship: bool) -> list[dict[str, Any]]:
    things = [*rules.governments.values(), *rules.units.values(), *rules.buildings.values()]
    things = [each for each in things if has_spaceship or not each.name.startswith("SS ")]
    tree = []
    for advance in rules.advances.values():
        allows = [each.name for each in things if each.needs == advance.name]
        tree.append(
            {
                "name": advance.name,
                "needs": [name for name in (advance.needs, advance.also_needs) if name],
                "allows": sorted(allows, key=lambda name: name not in FOR_SPACE),
                "for_space": has_spaceship and any(name in FOR_SPACE for name in allows),
            }
        )
    return tree
