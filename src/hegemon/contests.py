"""The commands `evaluate` and `compare` as functions, and the holding of any contest."""

import contextlib
import json
import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .configs.claims import claimed
from .configs.games import GameSource, load_game
from .play.match import SELF
from .play.players import PlayerSource

if TYPE_CHECKING:
    from .arena.contests.plan import Contest

MAPS = 100


def evaluate(
    player: PlayerSource | Sequence[PlayerSource],
    vs: PlayerSource | None = None,
    *,
    ally: PlayerSource = SELF,
    maps: int = MAPS,
    game: GameSource = "duel",
    map: str | os.PathLike[str] | None = None,
    seed: int = 0,
    difficulty: int | None = None,
    max_turns: int | None = None,
    greedy: bool = False,
    workers: int = 1,
    ray: str | None = None,
    out: str | os.PathLike[str] | None = None,
) -> dict[str, Any]:
    """Score a player against a rival. Returns what `hegemon evaluate --json` prints.

    Args:
        player: A name, a path, a class or a `functools.partial` of a class; or a method, which is a folder of runs,
            or a list of runs or `.zip` models that differ only in their seed.
        vs: The rival. The default is the game's own.
        ally: Who plays the other seats of the player's side.
        maps: How many maps to play. With two sides, each is played from both.
        game: A preset, the path of a game file, or a dict.
        map: A map file, in place of the game's map.
        seed: That of the first map. The others count up from it.
        difficulty: From 0 to 4, in place of the game's.
        max_turns: In place of the game's.
        greedy: Networks take their likeliest action, and do not draw one.
        workers: How many processes play the games.
        ray: The address of a Ray cluster that plays them, or "local".
        out: A folder for the result, its report and its replays.
    """
    from .arena.measuring import plan_contest  # SciPy is slow to load

    players = player if isinstance(player, Sequence) and not isinstance(player, str) else [player]
    spec = load_game(game, map, difficulty, max_turns)
    return hold(plan_contest("evaluate", spec, players, vs, seed, maps, greedy, ally), workers, ray, out)


def compare(
    a: PlayerSource | Sequence[PlayerSource],
    b: PlayerSource | Sequence[PlayerSource],
    vs: PlayerSource | None = None,
    *,
    ally: PlayerSource = SELF,
    maps: int = MAPS,
    game: GameSource = "duel",
    map: str | os.PathLike[str] | None = None,
    seed: int = 0,
    difficulty: int | None = None,
    max_turns: int | None = None,
    greedy: bool = False,
    workers: int = 1,
    ray: str | None = None,
    out: str | os.PathLike[str] | None = None,
) -> dict[str, Any]:
    """Put two players in the same seats against the same rival. Returns what `hegemon compare --json` prints.

    Either may be a method. The arguments are those of `evaluate`.
    """
    from .arena.measuring import plan_contest

    spec = load_game(game, map, difficulty, max_turns)
    return hold(plan_contest("compare", spec, [a, b], vs, seed, maps, greedy, ally), workers, ray, out)


def hold(
    contest: "Contest",
    workers: int,
    ray: str | None,
    out: str | os.PathLike[str] | None,
    report_progress: Callable[[int], None] = lambda _: None,
) -> dict[str, Any]:
    """Play a contest, and write all of its folder under one claim. Internal."""
    from .arena.measuring import measure
    from .arena.results.reading import load_result
    from .web.report.pages import write_replays, write_report

    folder = None if out is None else Path(out)
    with claimed(folder) if folder else contextlib.nullcontext():
        ((summary, _),) = measure([contest], workers, ray, [folder] if folder else None, report_progress)
        if folder:
            result = load_result(folder)
            write_replays(folder, result, contest)
            write_report(folder, result)
    return _plain(summary)


def hold_gauntlet(
    contests: Sequence["Contest"],
    workers: int,
    ray: str | None,
    out: Path | None,
    report_progress: Callable[[int], None],
) -> dict[str, Any]:
    """Each match has a result folder of its own inside `out`, and is resumed as any contest is. Internal."""
    from .arena.gauntlet.matches import BOUTS, check_folder
    from .arena.gauntlet.results import GAUNTLET, summarize_gauntlet, write_gauntlet
    from .arena.measuring import measure
    from .arena.results.reading import load_result
    from .web.report.gauntlet import write_gauntlet_pages
    from .web.report.pages import write_replays

    folders = [out / bout.folder for bout in BOUTS] if out else []
    with contextlib.ExitStack() as claims:
        if out:
            claims.enter_context(claimed(out))
            check_folder(out, contests)
        for folder in folders:
            claims.enter_context(claimed(folder))
        summary = _plain(summarize_gauntlet(contests, measure(contests, workers, ray, folders, report_progress)))
        if out:
            write_gauntlet(out / GAUNTLET, summary)
            for folder, contest in zip(folders, contests, strict=True):
                write_replays(folder, load_result(folder), contest)
            write_gauntlet_pages(out, summary)
    return summary


def _plain(summary: dict[str, Any]) -> dict[str, Any]:
    plain: dict[str, Any] = json.loads(json.dumps(summary))  # without NumPy's numbers
    return plain
