"""Numbers and lists in words, and keeping a reply short."""

from collections import Counter
from collections.abc import Iterable, Sequence

from ...staff.choices.cities import NEVER_DONE
from ..seat.records.names import At, counted

LONGEST_REPLY = 6000  # characters


def some(number: float, noun: str) -> str:
    return f"{number} cities" if noun == "city" and number != 1 else counted(number, noun)


def time_of(turns: int | None) -> str:
    return "never at this rate" if turns is None or turns >= NEVER_DONE else counted(turns, "turn")


def place(at: At) -> str:
    return f"({at[0]}, {at[1]})"


def listed(names: Iterable[object], most: int = 40) -> str:
    names = list(names)
    return ", ".join(map(str, names[:most])) + f" and {len(names) - most} more" * (len(names) > most) or "none"


def tallied(names: Iterable[str], most: int = 12) -> str:
    return listed((f"{count} {name}" for name, count in Counter(names).most_common()), most)


def sentence(words: str) -> str:
    return f"{words[:1].upper()}{words[1:]}{'.' * (not words.endswith(('.', '?')))}"


def clipped(text: str, room: int) -> str:
    return text if len(text) <= room else text[: room - 3] + "..."


def fitted(lines: Sequence[str], room: int, rest: str) -> list[str]:
    """As many as there is room for. `rest` says what is left out, with `{}` for how many."""
    if sum(len(line) + 1 for line in lines) <= room:
        return list(lines)
    kept, room = [], room - len(rest) - 4
    for line in lines:
        room -= len(line) + 1
        if room < 0:
            break
        kept.append(line)
    return [*kept, rest.format(len(lines) - len(kept))]


def page(*sections: str | Sequence[str]) -> str:
    lines = [line for section in sections for line in ([section] if isinstance(section, str) else section) if line]
    return "\n".join(fitted(lines, LONGEST_REPLY, "({} more lines are left out.)"))
