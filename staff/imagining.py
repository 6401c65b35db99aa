"""An imagined game for a seat with a staff, in which its missions go on."""

from typing import Any

from mypy_extensions import i64

from ..sim.fields import copied
from ..sim.fog.view import View
from ..sim.game import Brain, Game
from ..sim.imagination.imagining import imagine
from ..sim.map.regions import NO_REGION
from ..sim.numbers import NONE
from .brain import StaffedBrain
from .knowledge.notes import Notes, Sea, Staff


def imagine_with_staff(staff: Staff, seed: i64, brains: list[Brain], memo: dict[int, Any]) -> Game:
    """The seat's own brain among `brains` must have a staff."""
    game = imagine(staff.view, seed, brains, memo)
    brain = game.brains[staff.view.seat]
    assert isinstance(brain, StaffedBrain)
    brain.notes = copied(staff.notes, memo)
    _renumber_lands(brain.notes, staff.view, game)
    return game


def _renumber_lands(notes: Notes, view: View, game: Game) -> None:
    numbers: dict[int, int] = {NONE: NONE, NO_REGION: NO_REGION}
    last: i64 = NO_REGION
    for tile in range(game.grid.tiles):
        land = view.land(tile)
        if land != last and land != NO_REGION:
            numbers[land], last = i64(game.world.regions.land.of[tile]), land
    notes.lands = {numbers[land]: survey for land, survey in notes.lands.items()}
    notes.seas = [Sea(sea.harbours, [numbers[land] for land in sea.shores], sea.has_frontier) for sea in notes.seas]
    for mission in notes.roster:
        mission.origin, mission.destination = numbers[mission.origin], numbers[mission.destination]
