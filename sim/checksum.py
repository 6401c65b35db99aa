"""One number for a position."""

from typing import Final

from .fields import copy_of, digest_of
from .game import Game

# Raised whenever a change to the rules or the scripts moves a pinned checksum.
RULES_VERSION: Final = 3


def checksum(game: Game) -> str:
    """Of every field but those that their class names as UNHASHED, such as scripts' memories and what a policy saw."""
    if game.teams_made > len(game.players) and not _rules_read_teams(game):
        return digest_of(_without_teams(game))
    return digest_of(game)


def _rules_read_teams(game: Game) -> bool:
    """If not, teams are only a script's memory, and one that merely advises a policy must leave no trace."""
    for seat in game.scenario.seats:
        for trigger in seat.triggers:
            change = trigger.relationship
            if change is not None and (change.team != "" or change.other_team != ""):
                return True
    return game.has_overrides


def _without_teams(game: Game) -> Game:
    twin = copy_of(game)
    twin.teams = {number: team for number, team in twin.teams.items() if number < len(twin.players)}
    twin.teams_made = len(twin.players)
    for player in twin.players:
        for unit in player.units:
            unit.team = player.seat
        for city in player.cities:
            city.team = player.seat
    return twin
