"""Language models in a contest: where their transcripts are kept, and what they used."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ...play.llm.player import LanguageModel, ModelClass
from ...play.llm.transcript import Scribe
from ...play.match import Match
from ...play.players import Contender, model_player
from ...play.seat.records.names import counted

TRANSCRIPTS = "transcripts"  # in a result's folder
DECISIONS = ("own_decisions", "delegated_decisions", "left_decisions")


def is_served(player: Contender) -> bool:
    """Whether its games depend on a server, and may cost money."""
    return isinstance(player.commander, ModelClass) and not player.commander.settings.is_control


def control_for(player: Contender) -> Contender:
    assert isinstance(player.commander, ModelClass)
    return model_player(player.commander.control)


def _models_in(match: Match) -> Iterator[tuple[int, LanguageModel]]:
    return (
        (seat, host.commander) for seat, host in match.commands.items() if isinstance(host.commander, LanguageModel)
    )


@dataclass(frozen=True)
class Transcripts:
    folder: Path
    is_closed: bool  # the result is written, so games are only played again from what is stored

    def attach(self, match: Match, game: str) -> None:
        for seat, model in _models_in(match):
            if not model.settings.is_control:
                model.scribe = Scribe(self.folder / f"{game}-{seat}.json", match.names[seat], self.is_closed)


def models_of(match: Match) -> list[dict[str, Any]]:
    """For a game's row. A model that fills a side has played one game, in several seats."""
    return [
        {
            "player": match.names[seat],
            "seat": seat,
            "transcript": model.scribe.path.stem if model.scribe else None,
            "usage": {"games": int(match.names.index(match.names[seat]) == seat), **model.usage()},
        }
        for seat, model in _models_in(match)
    ]


def total_of(usages: Iterable[Mapping[str, int]]) -> dict[str, Any]:
    total: Counter[str] = Counter()
    for usage in usages:
        total.update(usage)
    return {"usage": dict(total), "own_share": total["own_decisions"] / max(1, sum(total[each] for each in DECISIONS))}


def usage_in_words(entry: Mapping[str, Any]) -> str:
    usage = Counter(entry["usage"])
    words = (
        f" In {counted(usage['games'], 'game')} it made {counted(usage['calls'], 'call')}, for "
        f"{usage['input_tokens']:,} tokens in and {usage['output_tokens']:,} out. {usage['refused_orders']:,} of its "
        f"{counted(usage['orders'], 'order')} were refused, and {entry['own_share']:.0%} of the decisions were its own."
    )
    if usage["unusable_answers"]:
        words += (
            f" {usage['unusable_answers']:,} of its {counted(usage['answers'], 'answer')} were cut off or had no call."
        )
    if usage["forced_advances"]:
        words += f" The game had to be advanced for it {counted(usage['forced_advances'], 'time')}."
    if control := entry.get("control"):
        words += f" With the same delegation, a model that only advances scores {control['score']:.3f}."
    return words
