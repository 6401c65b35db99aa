"""A rival is drawn more often the more it wins."""

from pathlib import Path

import pytest
from tiny_recipes import tiny

from hegemon.agents.runs.record import read_run
from hegemon.training import trainer
from hegemon.training.collecting.rollouts import Episode
from hegemon.training.league import League


def league_after(points, favours_winners=True):
    league = League({}, favours_winners, 0.2)
    league.note(Episode(0, won, 0, 1, "ages", frozenset([rival])) for rival, won in [*points.items()] * 300)
    return league


def test_tickets_grow_with_the_square_of_a_rivals_wins_and_the_selves_keep_their_share():
    points = {"old self": 1, "new self": 0.5, "strong": 0, "equal": 0.5, "weak": 1}
    names = ["old self", "new self"], ["strong", "equal", "weak", "untried"]

    def per_mille(league, game):
        tickets = league.tickets([game], *names)
        return [1000 * each / sum(tickets) for each in tickets]

    assert per_mille(league_after(points), "ages") == pytest.approx([14, 186, 516, 137, 10, 137], abs=1)
    assert per_mille(league_after(points), "duel") == [100, 100, 200, 200, 200, 200]
    assert per_mille(league_after(points, favours_winners=False), "ages") == [100, 100, 200, 200, 200, 200]


def test_in_a_run_a_rival_that_always_loses_fades_out_and_stays_out_after_a_resumption(cli, monkeypatch):
    shares, roll_out = [], trainer.Trainer._roll_out

    def spy(it):
        names = [rival.name for rival in it.actors.here[0].games.batches[0].settings.opponents]
        shares.append(names.count("idle") / len(names))
        return roll_out(it)

    monkeypatch.setattr(trainer.Trainer, "_roll_out", spy)
    recipe = tiny(league=True, opponents=["idle", "classic"], max_turns=12, steps=1024, checkpoints=1)
    cli("train", recipe, "--out", "run")
    before = len(shares)
    cli("train", recipe, "--out", "run", "--resume", "--steps", 1088)
    assert shares[0] == 0.5 and shares[before] < 0.35
    assert read_run(Path("run")).progress.league.keys() == {"duel against idle", "duel against classic"}
