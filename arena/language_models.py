"""What a contest does for a language model: it never pays for an answer twice, and it plays the model's control."""

import contextlib
import hashlib
import json
import shutil
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from ..agents.user_classes import BotError
from ..configs.claims import claimed
from ..sim.errors import InputError
from .contests import executors
from .contests.models import TRANSCRIPTS, Transcripts, control_for, is_served
from .contests.plan import Contest
from .results.summary import Summary, record_of
from .results.writing import ResultFolder, identity

UNFINISHED = Path("runs", "unfinished")  # the transcripts of a contest that has no folder, until it is finished
CARRY_ON = "No unfinished game is scored. Run the same command again to go on from here: the answers so far are kept"


@contextlib.contextmanager
def transcribed(
    contests: Sequence[Contest], folders: Sequence[ResultFolder | None], ray: str | None
) -> Iterator[list[Contest]]:
    """The contests, each with a place for its transcripts if it needs one."""
    if not any(contest.is_served for contest in contests):
        yield list(contests)
        return
    if ray not in (None, "local"):
        raise InputError("a language model's transcripts are kept on this machine: use --workers in place of --ray")
    with contextlib.ExitStack() as claims:
        places = [_place_for(contest, folder, claims) for contest, folder in zip(contests, folders, strict=True)]
        try:
            yield [replace(contest, transcripts=place) for contest, place in zip(contests, places, strict=True)]
        except BotError as error:
            if all(place.is_closed for place in places):
                raise
            raise BotError(f"{error}. {CARRY_ON}") from error
        passing = [place.folder for place, folder in zip(places, folders, strict=True) if folder is None]
        for path in (path for folder in passing for path in folder.glob("[!.]*")):
            shutil.rmtree(path) if path.is_dir() else path.unlink()
    for folder in passing:
        with contextlib.suppress(OSError):  # one that this run made has gone with its claim
            folder.rmdir()


def _place_for(contest: Contest, folder: ResultFolder | None, claims: contextlib.ExitStack) -> Transcripts:
    if folder:
        folder.write_plan()  # or the transcripts would pass for somebody else's files
        return Transcripts(folder.path.absolute() / TRANSCRIPTS, folder.is_concluded)
    path = UNFINISHED.absolute() / hashlib.sha256(json.dumps(identity(contest)).encode()).hexdigest()[:16]
    claims.enter_context(claimed(path))
    return Transcripts(path, is_closed=False)


def controls_of(contest: Contest, workers: int, ray: str | None) -> dict[str, Summary]:
    """By a model's name, the record of one that only advances, with the same delegation, seats, maps and rival."""
    records = {}
    for pairing, (place, _) in enumerate(contest.pairings if contest.command != "tournament" else ()):
        if is_served(player := contest.players[place]):
            assert contest.transcripts is not None
            control = replace(
                contest,
                players=(control_for(player), contest.players[-1]),
                pairings=((0, 1),),
                transcripts=replace(contest.transcripts, folder=contest.transcripts.folder / f"control-{pairing}"),
            )
            chunks = [(0, chunk) for chunk in control.chunks() if chunk.pairing == 0]
            with contextlib.closing(executors.play([control], chunks, workers, ray)) as games:
                records[player.name] = record_of([row for _, rows in games for row in rows])
    return records
