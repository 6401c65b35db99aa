"""What `planner` goes by: its plans, the weights of its value, and the settings of its search."""

from functools import cache
from typing import Annotated

from ..baselines.planner.plans import NEEDS, Plan, Playbook
from ..baselines.planner.value import HOLDINGS, Weights
from ..sim.numbers import NONE
from .files import Form, fill_form, packaged, read_yaml
from .rules import numbers_of, one_of
from .styles import MARSHAL, STYLE_NAMES, StyleForm, doctrine_of

USUAL_ROLLOUTS = 8
PLAYBOOK = packaged("personalities/planner") / "playbook.yaml"
WEIGHTS = PLAYBOOK.with_name("value.yaml")


class PlanForm(StyleForm):
    name: str
    base: Annotated[str, one_of(STYLE_NAMES, "style")] = MARSHAL
    goal: str | None = None
    attacks: bool = False
    needs: tuple[Annotated[str, one_of(NEEDS, "need")], ...] = ()
    earliest: int = 0
    latest: int = 100

    def record(self) -> Plan:
        goal = NONE if self.goal is None else numbers_of("advances")[self.goal]
        needs = sum(1 << NEEDS.index(need) for need in self.needs)
        return Plan(self.name, doctrine_of(self), goal, self.attacks, needs, self.earliest, self.latest)


class PlaybookForm(Form):
    horizon: int
    holdings_to_a_turn: int
    plans: list[PlanForm]

    def record(self, weights: Weights) -> Playbook:
        plans = {form.name: form.record() for form in self.plans}
        return Playbook(plans, weights, self.horizon, self.holdings_to_a_turn)


def _weights() -> Weights:
    """The file has a row for each holding, which is easier to read than one for each stage."""
    tables = {
        name: [list(stage) for stage in zip(*(rows[holding] for holding in HOLDINGS), strict=True)]
        for name, rows in read_yaml(WEIGHTS).items()
    }
    return Weights(**tables)


@cache
def shipped_playbook() -> Playbook:
    return fill_form(PlaybookForm, read_yaml(PLAYBOOK), PLAYBOOK).record(_weights())
