"""What the environments have in common."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr, u8

from ...baselines.classic.mind import Mind
from ...sim.decisions import KINDS, STRATEGY
from ...sim.fields import Record, State
from ...sim.fog.view import View
from ...sim.numbers import Tile, filled
from ..columns import Key, RuleRows
from ..keys.subject import subject_number, tile_asked

PLAN: Final = STRATEGY
BUILD_FAVOUR: Final[i64] = len(KINDS)
RESEARCH_FAVOUR: Final[i64] = len(KINDS) + 1
TOPICS: Final = ("plan", *KINDS[1:], "build favour", "research favour")


@final
@mypyc_attr(serializable=True)
class Agreement(State):
    """By topic, how often a policy was asked, and how often it answered as its script would have."""

    def __init__(self) -> None:
        self.asked = filled(len(TOPICS), 0)
        self.agreed = filled(len(TOPICS), 0)

    def count(self, topic: i64, agreed: bool) -> None:
        self.asked[topic] += 1
        self.agreed[topic] += i64(agreed)


@mypyc_attr(serializable=True)
class Encoder(Record):
    """Turns a seat's decision into an observation and a mask, and an action into an answer. It sees only the view."""

    def kinds(self) -> i64:
        """A bit for each kind of decision that the policy takes over."""
        raise NotImplementedError

    def parts(self) -> i64:
        """How many numbers make an action."""
        return 1

    def action_names(self, rows: RuleRows, version: i64) -> dict[str, tuple[str, ...]]:
        """For each part of an action."""
        raise NotImplementedError

    def contents(self) -> list[Key]:
        """In the order in which they are drawn: the overview, then the details."""
        raise NotImplementedError

    def overview(self, view: View) -> list[object]:
        """A page for each of the keys that stand for a whole turn."""
        raise NotImplementedError

    def details(self, view: View, pages: list[object]) -> None:
        """Append a page for each of the keys that are about the decision at hand."""

    def tile_asked(self, view: View) -> Tile:
        """Of the unit or city that the decision is about, or NONE."""
        return tile_asked(view)

    def subject_number(self, view: View) -> i64:
        """The same for all decisions about one unit, or about one city. 0 for those about neither."""
        return subject_number(view)

    def mask(self, view: View) -> vec[u8]:
        """When the seat is not being asked, only the action 0 is legal."""
        raise NotImplementedError

    def expert(self, view: View, numbers: vec[i64], at: i64) -> None:
        """Write the script's proposal as an action."""
        raise NotImplementedError

    def compare(self, view: View, actions: vec[i64], at: i64, tally: Agreement) -> None:
        proposed = filled(1, 0)
        self.expert(view, proposed, 0)
        tally.count(view.decision(), actions[at] == proposed[0])

    def act(self, view: View, actions: vec[i64], at: i64) -> i64:
        """The option that an action stands for, or NONE if the action is masked."""
        raise NotImplementedError


def mind_of(view: View) -> Mind:
    mind = view.script()
    assert isinstance(mind, Mind)
    return mind
