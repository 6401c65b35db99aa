"""Whom a script goes for. The cascade decides: an override if there is one, and otherwise the players' treaty."""

from mypy_extensions import i64

from ..sim.game import Game
from ..sim.mechanics.relations import override_between, owner_of, teams_on
from ..sim.numbers import NONE, Tile
from ..sim.rules.records import SEA
from ..sim.state.player import Player
from ..sim.state.teams import ENEMIES


def is_foe(game: Game, team: i64, other_team: i64) -> bool:
    """Whether a team is at war with another."""
    override = override_between(game, team, other_team)
    if override != NONE:
        return override == ENEMIES
    return game.players[owner_of(game, team)].at_war_with(owner_of(game, other_team))


def is_prey(game: Game, team: i64, other_team: i64) -> bool:
    """Whether no peace covers the other: it is a foe, a stranger, or one whose treaty is about to be cancelled."""
    override = override_between(game, team, other_team)
    if override != NONE:
        return override == ENEMIES
    return not game.players[owner_of(game, team)].covered_by_peace(owner_of(game, other_team))


def holds_prey(game: Game, team: i64, tile: Tile) -> bool:
    """Whether all that holds a foreign tile is a team's prey."""
    return all(is_prey(game, team, other) for other in teams_on(game, tile))


def is_prey_of_any(game: Game, player: Player, other_team: i64) -> bool:
    """For what a player plans for all its teams at once."""
    if not game.has_overrides:
        return is_prey(game, player.seat, other_team)
    return any(team.owner == player.seat and is_prey(game, team.id, other_team) for team in game.teams.values())


def is_menace(game: Game, team: i64, other_team: i64) -> bool:
    """Whether a team has the other to fear. Relationships are one-way, so this is asked from both ends."""
    theirs = override_between(game, other_team, team)
    return is_prey(game, team, other_team) if theirs == NONE else theirs == ENEMIES


def is_threatened(game: Game, team: i64, tile: Tile, reach: i64) -> bool:
    """Whether troops or aircraft that a team has to fear are within reach of a tile."""
    seat = owner_of(game, team)
    for near in game.grid.square(tile, reach):
        if game.is_foreign(near, seat):
            for unit in game.stacks[near]:
                if unit.kind.attack > 0 and unit.kind.domain != SEA and is_menace(game, team, unit.team):
                    return True
    return False
