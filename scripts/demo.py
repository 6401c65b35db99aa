"""`hegemon demo`."""

import itertools
import shlex
from pathlib import Path
from typing import Annotated

from typer import Option

from ..configs.claims import claimed
from ..configs.files import is_vacant
from ..configs.games import load_game
from ..configs.recipe_files import load_recipe
from ..play.match import SELF
from ..sim.errors import InputError
from .contests import run_contest
from .options import Maps
from .train import run_recipe


def demo(
    out: Annotated[Path | None, Option(help="Where to write; by default a new folder under runs/.")] = None,
    steps: Annotated[int | None, Option(min=1, help="In place of the recipe's.")] = None,
    maps: Maps = 200,
) -> None:
    """Train Command from scratch for a few minutes, then compare the policy with the classic player on unseen maps."""
    out = out or next(path for number in itertools.count(1) if is_vacant(path := Path(f"runs/demo-{number}")))
    with claimed(out):
        if not is_vacant(out):
            raise InputError(f"{out} is not empty: choose another --out")
        _train_and_compare(out, steps, maps)


def _train_and_compare(out: Path, steps: int | None, maps: int) -> None:
    policy, comparison = out / "policy", out / "comparison"
    run_recipe(load_recipe("command-duel", steps=steps), policy, False)
    print("\nThe new policy and classic, each against classic:")
    players = [str(policy), "classic"]
    again = shlex.join(["hegemon", "compare", *players, "--maps", str(maps), "--out", str(comparison)])
    run_contest(
        "compare", load_game("duel"), players, "classic", 0, maps, False, SELF, 1, None, comparison, False, again
    )
    for replay in sorted((comparison / "replays").glob("*.html"))[:1]:
        print(f"Replay: {replay}")
