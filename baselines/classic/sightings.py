"""The targets that come from meeting foreigners."""

from mypy_extensions import i64

from ...sim.game import Game
from ...sim.mechanics.relations import is_hostile, override_between, regard_between, teams_on
from ...sim.numbers import Tile
from ...sim.rules.records import AIR, ATTACK, DEFEND, LAND, NAVAL
from ...sim.rules.rows import DIPLOMAT
from ...sim.state.objects import Unit
from ...sim.state.teams import ENEMIES
from ..enmity import is_menace
from .mind import Mind


def note_foreigner_met(game: Game, mind: Mind, mover: Unit, tile: Tile) -> None:
    """Our unit has come beside theirs."""
    holder = i64(game.world.holder[tile])
    if game.has_city(tile) or not is_hostile(game, mover, tile):
        return
    other = game.stacks[tile][0]
    if game.world.at_sea(tile):
        if holder != game.barbarians:
            mind.targets.add(tile, NAVAL, 2)
    elif mover.kind.domain == LAND and not game.world.at_sea(mover.tile) and other.kind.domain != AIR:
        poor_prey = (
            holder == game.barbarians or other.kind.id == DIPLOMAT or (other.is_dug_in() and other.kind.role == DEFEND)
        )
        mind.targets.add(tile, ATTACK, 1 if poor_prey else 3)


def note_intruder(game: Game, mind: Mind, mover: Unit, tile: Tile) -> None:
    """Their unit has come beside our units or city on `tile`."""
    team = teams_on(game, tile)[0]
    regard = regard_between(game, team, mover.team)
    if game.world.at_sea(mover.tile):
        if regard == ENEMIES and mover.owner != game.barbarians:
            mind.targets.add(mover.tile, NAVAL, 2)
    elif mover.kind.domain != LAND or not is_menace(game, team, mover.team):
        return
    elif game.has_city(tile):
        if regard == ENEMIES:
            mind.targets.add(tile, ATTACK, 4)
        if regard == ENEMIES or override_between(game, mover.team, team) == ENEMIES:
            mind.targets.add(tile, DEFEND, 2)
    elif mover.kind.id != DIPLOMAT and not game.world.at_sea(tile):
        mind.targets.add(mover.tile, DEFEND, 1 if mover.owner == game.barbarians else 2)
