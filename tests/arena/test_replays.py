"""What a replay holds, and what is said of it. The page that shows it is in test_viewer_page.py."""

import gzip
import json
from collections import Counter
from pathlib import Path

import gymnasium
import numpy as np
import pytest
import torch
from paths import FIXTURES
from positions import IDS
from sb3_contrib import MaskablePPO
from seats import in_talks

import hegemon
from hegemon.agents.bots import Answers, Policy
from hegemon.arena.replays.recording import Recorder, record
from hegemon.arena.replays.replay import Replay, read_replay, write_replay
from hegemon.arena.replays.sides import Rows
from hegemon.configs.games import load_game
from hegemon.observations.encoders.encoder import TOPICS
from hegemon.play.match import Match, play_on
from hegemon.play.players import Contender, find_player, script_for
from hegemon.sim.checksum import checksum
from hegemon.sim.mechanics.cities import add_building
from hegemon.sim.rules.rows import APOLLO_PROGRAM
from hegemon.sim.state.spaceship import Spaceship
from hegemon.web.viewer.verdict import verdict_on

STRATEGY_ID, ORDERS_ID, EMPIRE_ID, COMMAND_ID = IDS[:4]


def new_match(game, *players, seed=0, max_turns=None):
    spec = load_game(game, max_turns=max_turns)
    named = [find_player(player) if isinstance(player, str) else player for player in players]
    return Match(spec, seed, [named[seat % len(named)] for seat in range(spec.seats)], 0)


def recorded(*arguments, **options):
    match = new_match(*arguments, **options)
    return record(match, match.spec)


class Ranker(Policy):
    """Each allowed action is half as likely as the one before, and it takes the second. Its value counts its calls."""

    def __init__(self, env_id):
        self.env_id = env_id

    def begin(self, layout, seed):
        return []

    def answer(self, layout, memories, observation, masks):
        memories[0].append(None)
        parts = np.split(masks[0], np.cumsum(layout.choices[:-1], dtype=int))
        logits = np.concatenate([np.where(part, -np.log(2) * np.cumsum(part), -np.inf) for part in parts])
        actions = [np.flatnonzero(part)[:2][-1] for part in parts]
        return Answers(np.array([actions]), logits[None], np.array([len(memories[0])], float))


def ranker(env_id):
    return Contender("ranker", script_for(env_id), Ranker(env_id))


@pytest.mark.parametrize(
    ("game", "players"),
    [
        ("duel", ("random", "classic")),
        ("duel", ("sample_bots:Wanderer", "random-strategy")),
        ("duel", (ranker(COMMAND_ID), ranker(STRATEGY_ID))),
        ("islands", ("skirmish-naval", "classic")),
        ("alliance", ("classic", "skirmish-rush", "marshal", "skirmish")),
        ("modern", ("classic", "skirmish")),
        ("campaign", ("classic", "skirmish")),
        ("explore", ("classic",)),
    ],
)
def test_recording_does_not_change_the_game(game, players):
    plain = new_match(game, *players, max_turns=90)
    play_on([plain])
    assert recorded(game, *players, max_turns=90).checksum == checksum(plain.game)


def test_a_recorder_goes_on_from_a_stored_replay(tmp_path):
    match = new_match("alliance", "marshal", "classic", max_turns=40)
    recorder = Recorder(match)
    recorder.frame()
    while not match.game.is_over():
        play_on([match], match.game.turn + 1)
        if match.game.turn == 25:
            write_replay(tmp_path / "half.replay", recorder.replay())
            recorder = Recorder(match, read_replay(tmp_path / "half.replay"))
        recorder.frame()
    assert recorder.replay() == recorded("alliance", "marshal", "classic", max_turns=40)
    assert verdict_on(read_replay(tmp_path / "half.replay"))[0].startswith("The record stops on turn 24")


@pytest.mark.parametrize(
    ("env_id", "subject", "words"),
    [
        (STRATEGY_ID, "Plan for its home land", ["Develop", "Keep as it is", "Attack", "Defend"]),
        (ORDERS_ID, "Settlers at (", ["Step north", "Wait", "Step north-east", "Step east"]),
        (EMPIRE_ID, "What to be asked about", ["Cities", "Nothing", "Units", "Cities, units"]),
        (COMMAND_ID, "Settlers at (", ["Found a city at ("]),
    ],
)
def test_a_policys_decisions_are_its_own_with_their_probabilities(env_id, subject, words):
    match = new_match("duel", ranker(env_id), "classic", max_turns=25)
    replay = record(match, match.spec)
    told = [frame.seats[0] for frame in replay.frames]
    decisions = [decision for seat in told for decision in seat.decisions]
    assert replay.policies == {0: env_id}
    assert sorted({value for _, _, value, *_ in decisions}) == list(range(1, match.drivers[0].actions + 1))
    for _, _, _, allowed, options, *_ in (decision for decision in decisions if decision[3] > 1):
        halves = [0.5**rank / (1 - 0.5**allowed) for rank in (2, 1, 3, 4)[:allowed]]
        assert [probability for *_, probability in options] == pytest.approx(halves, abs=0.001)
    tally = match.drivers[0].policy_seat.agreement
    departures = {topic: asked - agreed for topic, asked, agreed in zip(TOPICS, tally.asked, tally.agreed, strict=True)}
    assert Counter(each.topic for each in decisions if each.instead) == +Counter(departures) != {}
    options = next(decision[4] for decision in decisions if decision[0].startswith(subject))
    assert all(option[0].startswith(start) for option, start in zip(options, words, strict=False))

    plans = {land[4] for seat in told for land in seat.tables}
    assert plans == {0 if env_id == STRATEGY_ID else -1} and not any(seat.targets for seat in told)
    games = (recorded("duel", ranker(env_id), "classic", seed=seed, max_turns=25) for seed in range(20))
    assert any(frame.seats[1].targets for each in games for frame in each.frames)  # so early, only some maps have one


@pytest.mark.parametrize(
    ("env_id", "answer", "offer"),
    [
        ("Hegemon/Empire-v1", "Whether to accept player 0's offer of peace for peace", "Offer peace for peace"),
        ("Hegemon/Command-v1", "Whether to accept player 0's offer", "Offer player 1 peace for peace: "),
    ],
)
def test_a_launch_an_offer_and_an_answer_are_recorded_in_words(env_id, answer, offer):
    spec = in_talks(spaceship=True, max_turns=13)._host.match.spec
    match = Match(spec, 0, [ranker(env_id)] * 2, 0)
    add_building(match.game, match.game.players[1].cities[0], APOLLO_PROGRAM)
    match.game.players[0].spaceship = Spaceship(4, 2, 3)
    frames = record(match, spec).frames
    taken = {each[0]: each[4][0][0] for frame in frames for seat in frame.seats for each in seat.decisions}
    assert taken["What to offer player 1"].startswith(offer) and {answer, "Whether to launch the spaceship"} <= set(
        taken
    )


def test_a_bots_decisions_have_no_probabilities():
    first = recorded("duel", "sample_bots:Wanderer", "classic", max_turns=2).frames[1].seats[0].decisions[0]
    assert (first[2], first[4]) == (None, [("Found a city", -1, None)])


def test_a_models_probabilities_and_value_are_the_librarys(tmp_path):
    model = MaskablePPO("MultiInputPolicy", hegemon.make_sb3_env(ORDERS_ID), seed=0, policy_kwargs={"net_arch": [8]})
    model.save(tmp_path / "mine.zip")
    replay = recorded("duel", find_player(str(tmp_path / "mine.zip"), greedy=True), "classic", max_turns=1)
    _, _, value, allowed, options, *_ = replay.frames[1].seats[0].decisions[0]

    env = gymnasium.make(ORDERS_ID, seat=0, max_turns=1)
    observation, info = env.reset(options={"game_seed": 0})
    batch = model.policy.obs_to_tensor(observation)[0]
    with torch.no_grad():
        chances = model.policy.get_distribution(batch, info["action_mask"].astype(bool)).distribution.probs
        assert value == pytest.approx(model.policy.predict_values(batch).item(), abs=0.001)
    assert options[0][2] == pytest.approx(chances.max().item(), abs=0.001) and allowed == info["action_mask"].sum()


def test_the_missions_are_those_of_the_staff():
    match = new_match("duel", "marshal", "classic", max_turns=45)
    missions = Rows()
    for frame in record(match, match.spec).frames:
        missions.absorb(frame.seats[0].missions)
    staff = match.game.brains[0].staff(match.game, match.game.players[0])
    truth = {unit.id: mission.tile for unit in staff.me.units if (mission := staff.mission_of(unit))}
    assert {number: tile for number, _, tile in missions.rows.values()} == truth and len(truth) > 2
    assert {"guard", "explore"} <= {name for _, name, _ in missions.rows.values()}


def test_the_buildings_and_advances_are_those_of_the_game():
    match = new_match("ages", "classic", max_turns=40)
    replay, buildings = record(match, match.spec), Rows()
    for frame in replay.frames:
        buildings.absorb(frame.buildings)
    player, rules = match.game.players[0], match.game.rules
    for city in player.cities:
        names = [replay.item_names[item] for item in buildings.rows.get(city.tile, ())[1:]]
        assert names == [each.name for each in rules.buildings if city.has(each.id)]
    learnt = [event[4] for frame in replay.frames for event in frame.events if event[:2] == ("advance", 0)]
    assert {*replay.frames[0].seats[0].known, *learnt} == {
        each.name for each in rules.advances if player.knows(each.id)
    }


def test_the_first_frame_has_the_points_that_a_game_file_gives():
    assert min(seat.score for seat in recorded("modern", "idle", max_turns=1).frames[0].seats[:2]) > 40


def ending(replay, cause, winners, points):
    last = replay.frames[-1]
    seats = [seat.model_copy(update={"score": each}) for seat, each in zip(last.seats, [*points, 0], strict=True)]
    frames = [*replay.frames[:-1], last.model_copy(update={"seats": seats})]
    return verdict_on(replay.model_copy(update={"cause": cause, "winners": winners, "frames": frames}))[0]


def test_the_verdict_fits_each_way_of_ending():
    allies = recorded("alliance", "classic", "marshal", max_turns=5)
    assert ending(allies, "score", [1, 3], [9, 6, 1, 5]) == (
        "marshal 1 and marshal 3 won on points, 11 to 10, after 5 turns."
    )
    assert ending(allies, "score", [], [9, 6, 2, 5]) == "A draw on points, 11 to 11, after 5 turns."
    assert ending(allies, "conquest", [], [0] * 4).startswith("A draw: on turn 5 nobody")
    three = recorded({"players": 3}, "idle", max_turns=1)
    assert ending(three, "score", [], [4, 2, 4]) == "A draw on points between idle 0 and idle 2, 4 to 4, after 1 turn."
    assert ending(three, "score", [], [4, 4, 4]) == "A draw on points, 4 to 4 to 4, after 1 turn."
    settle = recorded("settle", "classic", max_turns=1)
    assert verdict_on(settle)[0] == "classic lost: it had not reached its goal (to have 7 cities) after 1 turn."
    assert ending(settle, "goal", [0], [1]) == "classic won: it reached its goal (to have 7 cities) on turn 1."
    defend = recorded("defend", "idle", "classic", max_turns=1)
    assert "idle lost: it lost a city on turn 1, and so missed" in ending(defend, "defeat", [1], [1, 1])

    headline, reasons = verdict_on(read_replay(FIXTURES / "replay-1.replay"))
    assert headline == "skirmish-rush won by conquest on turn 110."
    assert "captured 3" in reasons[1] and "6 cities" in reasons[2] and "11 advances" in reasons[2]


@pytest.mark.parametrize(
    "view", [{"tiles": [[640, 1, 0]]}, {"cities": [[3, 4, 1, False, 0, -1]]}, {"units": [[1, 3, 1, 29, -1]]}]
)
def test_a_view_of_what_does_not_exist_is_refused(cli, view):
    stored = json.loads(recorded("duel", "idle", max_turns=1).as_json())
    assert Replay.model_validate(stored).format == 3
    stored["frames"][1]["seats"][0]["view"] = view
    Path("bad.replay").write_bytes(gzip.compress(json.dumps(stored).encode()))
    assert "does not exist" in cli("view", "bad.replay", "--out", "a.html").err
