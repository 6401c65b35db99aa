"""What each version of the environment ids can name.

The lists below only ever grow at the end, so an older version names the first so many of each. Whatever is appended
therefore belongs to the newest version alone, with no more said. Scripts and seats are of the newest.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from .state.player import Player

NEWEST: Final = 1
ALL: Final = 1 << 20

# By version.
KINDS_NAMED: Final = vec[i64]([10, ALL])  # of decision
REVIEW_TOPICS_NAMED: Final = vec[i64]([4, ALL])
ITEMS_NAMED: Final = vec[i64]([68, ALL])
SUBJECTS_NAMED: Final = vec[i64]([7, ALL])
PURPOSES_NAMED: Final = vec[i64]([24, ALL])

# A player's `outside` has the kinds of decision below this bit, and from it on how many versions its policy is behind.
BEHIND_AT: Final = 32


def outside_of(kinds: i64, version: i64) -> i64:
    return kinds | (NEWEST - version) << BEHIND_AT


def version_of(player: Player) -> i64:
    return NEWEST - (player.outside >> BEHIND_AT)
