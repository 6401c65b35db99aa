"""`marshal` in whole games: that it sees only its view, and does what a strong player must."""

import copy

import numpy as np
import pytest
from invariants import check_invariants
from positions import PRESETS, deal, everything_in, played
from scrambling import scramble

import hegemon
from hegemon.baselines.marshal.outlook import Outlook
from hegemon.baselines.marshal.player import rate
from hegemon.configs.styles import shipped_doctrine
from hegemon.play.match import play_on
from hegemon.sim.decisions import COMMAND
from hegemon.sim.turn import answer, run
from hegemon.staff import agenda


def thoughts(game, subject):
    """Every choice of the subject of this number, with its facts and marshal's rating."""
    staff = game.brains[0].staff(game, game.players[0])
    subject = next(each for each in agenda.waiting(staff) if each.number() == subject)
    outlook = Outlook(staff, subject.city, shipped_doctrine())
    facts = ("purpose", "tile", "option", "turns", "cost", "worth", "odds", "risk", "threat", "strength", "sent")
    return [
        (rate(staff, outlook, subject, choice), *(getattr(choice, fact) for fact in facts))
        for choice in agenda.choices_for(staff, subject)
    ]


@pytest.mark.parametrize(("preset", "every"), [("duel", 2), ("islands", 7), ("world", 23), ("modern", 11)])
def test_from_first_turn_to_last_hidden_things_change_no_rating(preset, every):
    game, chance, changes = deal(preset, 3, "marshal", "classic").game, np.random.default_rng(0), 0
    game.players[0].outside = 1 << COMMAND
    run(game)
    while not game.is_over():
        if game.turn % every == 0:
            honest, altered = copy.deepcopy(game), copy.deepcopy(game)
            changes += scramble(altered, 0, chance)
            for twin in (honest, altered):
                twin.brains[0].notes.surveyed_on = -1  # or the last survey would pass for honest
                twin.brains[0].take_stock(twin, twin.players[0])
            assert everything_in(honest.brains[0].notes) == everything_in(altered.brains[0].notes)
            for subject in agenda.waiting(honest.brains[0].staff(honest, honest.players[0])):
                assert thoughts(honest, subject.number()) == thoughts(altered, subject.number())
        game.brains[0].command(game, game.players[0])
        if not game.is_over():
            answer(game, 0)
            run(game)
    assert changes > 20


@pytest.mark.parametrize("preset", PRESETS)
def test_it_keeps_the_invariants(preset):
    match = deal(preset, 0, "marshal", "classic", "marshal", "skirmish")
    while not match.game.is_over():
        play_on([match], match.game.turn + 5)
        check_invariants(match.game)


def deeds(preset, seeds):
    games = [played(preset, seed, "marshal", "classic") for seed in range(5000, 5000 + seeds)]
    return [event for game in games for event in game.events if event.seat == 0]


def test_it_conquers_overseas():
    assert sum(event.what == "captured" for event in deeds("islands", 8)) >= 8


def test_it_changes_government_and_uses_the_late_games_units():
    events = deeds("modern", 6)
    assert {"Armor", "Bomber"} <= {event.detail.split("/")[0] for event in events if event.what in ("won", "lost")}
    assert any(event.what == "government" for event in events + deeds("world", 2))


def test_it_beats_classic_and_a_rush(monkeypatch, request):
    monkeypatch.syspath_prepend(request.config.rootpath / "examples")
    assert hegemon.evaluate("marshal", vs="classic", maps=30, workers=1)["interval"][0] > 0.6
    assert hegemon.evaluate("marshal", vs="rush:Rush", maps=20, workers=1)["score"] > 0.5


@pytest.mark.parametrize(("preset", "arms"), [("duel", True), ("islands", False)])
def test_with_no_sign_of_a_rival_it_arms_only_on_a_small_map(preset, arms):
    match = deal(preset, 0, "marshal", "idle")
    play_on([match], 4)
    staff = match.game.brains[0].staff(match.game, match.game.players[0])
    outlook = Outlook(staff, None, shipped_doctrine())
    assert outlook.is_exploring and not outlook.has_neighbour and outlook.is_rush == arms
