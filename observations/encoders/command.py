"""Command: one choice for one subject. An action is a row of `choices`."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr, u8

from ...sim.decisions import ANSWER, BUY, CHOICE, GOVERNMENT, LAUNCH, OFFER, ORDER, PRODUCTION, RATES, RESEARCH, STANCE
from ...sim.fog.view import View
from ...sim.numbers import NONE, Tile, bit
from ...staff.brain import StaffedBrain
from ...staff.choices.choice import MOST_CHOICES, Subject
from ...staff.docket import harmless
from ...staff.knowledge.notes import Staff
from ...staff.knowledge.situation import Situation
from ..columns import Key, RuleRows
from ..keys.affairs import EMPIRE_KEY, draw_empire
from ..keys.blocks import NEARBY_KEY, draw_nearby
from ..keys.briefing import SUBJECT_KEY, blank_briefing, draw_briefing
from ..keys.choices import CHOICES_KEY, draw_choices
from ..keys.continents import REGIONS_KEY, STRENGTH_KEY, draw_regions, draw_strength
from ..keys.window import WAYS_KEY, draw_ways
from .encoder import Agreement, Encoder

TOPIC_OF_SUBJECT: Final = vec[i64]([ORDER, PRODUCTION, RESEARCH, GOVERNMENT, RATES, BUY, STANCE, LAUNCH, OFFER, ANSWER])


def _brain_of(view: View) -> StaffedBrain:
    brain = view.script()
    assert isinstance(brain, StaffedBrain)
    return brain


def _subject_of(view: View) -> Subject | None:
    return _brain_of(view).docket.subject if view.is_in_command() else None


@final
@mypyc_attr(serializable=True)
class CommandEncoder(Encoder):
    def kinds(self) -> i64:
        return bit(CHOICE)

    def action_names(self, rows: RuleRows, version: i64) -> dict[str, tuple[str, ...]]:
        return {"action": tuple(f"choice{row}" for row in range(MOST_CHOICES))}

    def contents(self) -> list[Key]:
        return [STRENGTH_KEY, REGIONS_KEY, EMPIRE_KEY, NEARBY_KEY, WAYS_KEY, SUBJECT_KEY, CHOICES_KEY]

    def overview(self, view: View) -> list[object]:
        return [draw_strength(view), draw_regions(view, None), draw_empire(view)]

    def details(self, view: View, pages: list[object]) -> None:
        tile = self.tile_asked(view)
        home = view.me.start if view.me.capital == NONE else view.me.capital
        pages.append(draw_nearby(view, home if tile == NONE else tile))
        pages.append(draw_ways(view, tile))
        subject = _subject_of(view)
        if subject is None:
            pages.append(blank_briefing(view))
            pages.append(draw_choices(view, None, [], NONE))
            return
        brain = _brain_of(view)
        staff = Staff(view, brain.notes)
        situation = Situation(staff, subject.city)
        pages.append(draw_briefing(staff, subject, situation))
        pages.append(draw_choices(view, subject, brain.docket.rows, situation.neighbour))

    def tile_asked(self, view: View) -> Tile:
        subject = _subject_of(view)
        if subject is not None and subject.unit is not None:
            return subject.unit.tile
        return subject.city.tile if subject is not None and subject.city is not None else NONE

    def subject_number(self, view: View) -> i64:
        subject = _subject_of(view)
        if subject is not None and subject.unit is not None:
            return 1 + subject.unit.id
        return -1 - subject.city.id if subject is not None and subject.city is not None else 0

    def mask(self, view: View) -> vec[u8]:
        mask = vec[u8]([0] * MOST_CHOICES)
        rows: i64 = 1 if _subject_of(view) is None else len(_brain_of(view).docket.rows)
        for row in range(rows):
            mask[row] = 1
        return mask

    def expert(self, view: View, numbers: vec[i64], at: i64) -> None:
        numbers[at] = _brain_of(view).docket.proposal

    def compare(self, view: View, actions: vec[i64], at: i64, tally: Agreement) -> None:
        docket = _brain_of(view).docket
        assert docket.subject is not None
        tally.count(TOPIC_OF_SUBJECT[docket.subject.kind], actions[at] == docket.proposal)

    def act(self, view: View, actions: vec[i64], at: i64) -> i64:
        """The staff carries the answer out when the game runs on."""
        docket = _brain_of(view).docket
        is_legal = actions[at] < len(docket.rows)
        docket.answer = actions[at] if is_legal else docket.row_of(harmless(docket.choices))
        return docket.answer if is_legal else NONE
