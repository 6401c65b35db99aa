"""What the three environments have in common."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr, u8

from ...baselines.classic.mind import Mind
from ...sim.decisions import KINDS, STRATEGY, WAKE
from ...sim.game import Game
from ...sim.numbers import NONE, filled
from ...sim.state.intel import Intel
from ...sim.state.player import Player
from .overview import draw_overview

PLAN: Final = STRATEGY
BUILD_FAVOUR: Final = WAKE + 1
RESEARCH_FAVOUR: Final = WAKE + 2
TOPICS: Final = ("plan", *KINDS[1:], "build favour", "research favour")


@final
@mypyc_attr(serializable=True)
class Agreement:
    """By topic, how often a policy was asked, and how often it answered as its script would have."""

    def __init__(self) -> None:
        self.asked = filled(len(TOPICS), 0)
        self.agreed = filled(len(TOPICS), 0)

    def count(self, topic: i64, agreed: bool) -> None:
        self.asked[topic] += 1
        self.agreed[topic] += i64(agreed)

    def copy(self) -> "Agreement":
        twin = Agreement()
        twin.asked = self.asked[:]
        twin.agreed = self.agreed[:]
        return twin


@mypyc_attr(serializable=True)
class Encoder:
    """Turns a seat's decision into an observation and a mask, and an action into an answer. It holds no state."""

    def kinds(self) -> i64:
        """A bit for each kind of decision that the policy takes over."""
        raise NotImplementedError

    def parts(self) -> i64:
        """How many numbers make an action."""
        return 1

    def observe(self, game: Game, player: Player, intel: Intel, pages: list[object]) -> None:
        """Append the observation's bytes, in one or more pieces."""
        raise NotImplementedError

    def mask(self, game: Game, player: Player, intel: Intel) -> vec[u8]:
        """When the seat is not being asked, only the action 0 is legal."""
        raise NotImplementedError

    def expert(self, game: Game, player: Player, intel: Intel, numbers: vec[i64], at: i64) -> None:
        """Write the script's proposal as an action."""
        raise NotImplementedError

    def compare(self, game: Game, player: Player, intel: Intel, actions: vec[i64], at: i64, tally: Agreement) -> None:
        proposed = filled(1, 0)
        self.expert(game, player, intel, proposed, 0)
        tally.count(game.decision, actions[at] == proposed[0])

    def act(self, game: Game, player: Player, intel: Intel, actions: vec[i64], at: i64) -> bool:
        """Answer the decision, and say whether the action was legal."""
        raise NotImplementedError


def is_asked(game: Game, player: Player) -> bool:
    return game.decision != NONE and game.seat == player.seat


def mind_of(game: Game, player: Player) -> Mind:
    mind = game.brains[player.seat]
    assert isinstance(mind, Mind)
    return mind


def overview_of(game: Game, player: Player, intel: Intel, mind: Mind | None, blocks: bool) -> vec[u8]:
    """Like the scripts' tables, it is drawn at the seat's first decision of a turn and then stands."""
    if intel.overview_at != game.clock() or not is_asked(game, player):
        intel.overview = draw_overview(game, player, intel, mind, blocks)
        intel.overview_at = game.clock()
    return intel.overview
