"""A page for each game of a language model, with all that it was told and all that it answered."""

from pathlib import Path
from typing import Any

from ...arena.contests.models import TRANSCRIPTS, total_of
from ...arena.results.reading import Result
from ...arena.results.telling import ending_of
from ...configs.files import write_whole
from ...play.llm.transcript import read_transcript
from ..templates import page


def write_transcripts(folder: Path, result: Result) -> list[dict[str, Any]]:
    """Returns a row of the report's table for each."""
    stored = {path.stem: path for path in folder.glob(f"{TRANSCRIPTS}/*.json")}
    listed = []
    for game in result.rows:
        for model in game.get("models", []):
            if path := stored.get(model["transcript"]):
                entry = model | total_of([model["usage"]]) | {"game": game, "ending": ending_of(game)}
                summary = {"verdict": f"{model['player']} in seat {model['seat']}, on seed {game['seed']}", "notes": []}
                values = {"summary": summary, "conditions": [], "steps": read_transcript(path).steps, **entry}
                write_whole(path.with_suffix(".html"), page("report/page/transcript.html", **values))
                listed.append(entry | {"link": f"{TRANSCRIPTS}/{path.stem}.html"})
    return listed
