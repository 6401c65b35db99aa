"""What the classic player favours by itself.

The 1991 player leans on its gifts. Without them, and without these two reflexes, any early rush beats it.
"""

from typing import Final

from mypy_extensions import i64

from ...sim.game import Game
from ...sim.map.regions import LAST_CONTINENT
from ...sim.state.player import Player
from .mind import FAVOUR_ATTACKERS, FAVOUR_SETTLERS, MILITARY_RESEARCH, NO_FAVOUR, Mind

OPENING_CITIES: Final = 3


def review_favours(game: Game, player: Player, mind: Mind) -> None:
    outgunned = is_outgunned(game, player)
    opening = len(player.cities) < OPENING_CITIES
    mind.strategy.build_favour = FAVOUR_ATTACKERS if outgunned else FAVOUR_SETTLERS if opening else NO_FAVOUR
    mind.strategy.research_favour = MILITARY_RESEARCH if outgunned else NO_FAVOUR


def is_outgunned(game: Game, player: Player) -> bool:
    """Whether an enemy has more attack than it has, on a continent with cities of its own."""
    for other in range(game.civilizations):
        if player.has_met(other) and not player.covered_by_peace(other):
            theirs = game.players[other].tables.attack
            for continent in range(i64(1), LAST_CONTINENT + 1):
                if player.tables.towns[continent] > 0 and theirs[continent] > player.tables.attack[continent]:
                    return True
    return False
