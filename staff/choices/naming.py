"""What an older environment id cannot name is not offered to it."""

from mypy_extensions import i64

from ...sim.versions import ITEMS_NAMED, NEWEST, PURPOSES_NAMED, SUBJECTS_NAMED
from .choice import AID_WONDER, BUY, MAKE, Choice, Subject


def named(subject: Subject, choices: list[Choice], version: i64) -> list[Choice]:
    """A subject that it cannot name has only its first choice, which changes nothing, and so is never asked about."""
    if version == NEWEST:
        return choices
    if subject.kind >= SUBJECTS_NAMED[version]:
        return choices[:1]
    for choice in choices:
        if not _is_named(choice, version):  # seldom, so no new list is made before
            return [each for each in choices if _is_named(each, version)]
    return choices


def _is_named(choice: Choice, version: i64) -> bool:
    if choice.purpose == MAKE or choice.purpose == BUY or choice.purpose == AID_WONDER:
        return choice.option < ITEMS_NAMED[version]
    return choice.purpose < PURPOSES_NAMED[version]
