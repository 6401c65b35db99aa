"""An older id keeps exactly the columns and actions that it was released with, whatever later ones gain."""

import hashlib
import json

import gymnasium as gym
import pytest
from eager import Eager
from episodes import follow_expert, game_of
from librt.vecs import vec
from mypy_extensions import i64
from paths import FIXTURES
from positions import OLDER_IDS
from sample_games import SPACE_RACE

from hegemon.agents import SHIPPED
from hegemon.envs.single import HegemonEnv
from hegemon.observations.columns import Count, Flag, Flags, Group, Mark, Table
from hegemon.observations.layout import Layout
from hegemon.sim import versions
from hegemon.sim.decisions import STANCE
from hegemon.sim.rules.records import FIRST_BUILDING
from hegemon.staff.choices.choice import A_CITY, A_UNIT, MAKE, PAUSE, SAVE, Choice, Subject
from hegemon.staff.choices.naming import named

NAMES_AS_RELEASED = {
    "Hegemon/Strategy-v0": "873309edbeb9c86b",
    "Hegemon/Orders-v0": "5b43ec444cf354ef",
    "Hegemon/Empire-v0": "d8e03188cda54369",
    "Hegemon/Command-v0": "6a4bf5cedf1b294c",
}


@pytest.mark.parametrize("env_id", NAMES_AS_RELEASED)
def test_a_released_id_has_the_names_that_it_had(env_id):
    env = gym.make(env_id, observe=["map", "entities"]).unwrapped
    names = json.dumps([env.observation_names, env.action_names])
    assert hashlib.sha256(names.encode()).hexdigest()[:16] == NAMES_AS_RELEASED[env_id], "a new column needs `since`"


@pytest.mark.parametrize(
    "run", [*sorted(SHIPPED.iterdir()), FIXTURES / "release-0.3.0" / "command-run"], ids=lambda run: run.name
)
def test_and_those_that_its_stored_runs_were_trained_on(run):
    stored = json.loads((run / "run.json").read_text())
    assert Layout(stored["env_id"]).describe() == stored["layout"]


@pytest.mark.parametrize("env_id", OLDER_IDS)
@pytest.mark.parametrize(
    ("game", "turns"), [("world", 60), ("modern", 12), (SPACE_RACE, 40)], ids=["world", "modern", "race"]
)
def test_an_older_id_plays_games_with_ships_and_deals_and_takes_no_part_in_them(env_id, game, turns):
    env = gym.make(env_id, game=game, max_turns=turns, opponent=Eager if game is SPACE_RACE else "classic")
    for seed in range(20):  # the expert often wins the race by conquest before anybody has launched
        info = env.reset(seed=seed)[1]
        game_of(env).events = events = []
        info = follow_expert(env, info)[2]
        seat = info["seat"]
        assert info["illegal_actions"] == 0
        assert not any(each.seat == seat for each in events if each.what in ("part", "offer"))
        answers = {each.what for each in events if each.other == seat and each.what in ("deal", "no_deal")}
        assert "deal" not in answers
        if game is not SPACE_RACE or (answers and any(each.what == "launch" for each in events)):
            return
    pytest.fail("no game had both an offer to the seat and a launch")


def env_of(name, version, **arguments):
    return HegemonEnv(f"Hegemon/{name}-v{version}", **arguments)


def view_of(env):
    return env._batch.policy_seats[0].view


@pytest.mark.parametrize(
    ("version", "expected"),
    [
        (0, {"is:a": 255, "is:b": 0, "mine_size": 0, "theirs_size": 127, "last": 9}),
        (
            1,
            {"is:a": 255, "is:b": 0, "is:c": 255, "new": 255}
            | {"mine_old": 0, "mine_size": 0, "theirs_old": 255, "theirs_size": 127, "last": 9},
        ),
    ],
)
def test_a_column_or_a_flag_is_only_in_the_versions_that_name_it(version, expected):
    inner, table = Table(), Table()
    is_old = Flag(inner, "old", "", since=1)
    size = Count(inner, "size", 4, "")
    kind = Flags(table, "is:{}", "abc", "", named=vec[i64]([2, versions.ALL]))
    new = Mark(table, "new", "", "", since=1)
    each = Group(table, inner, ["mine_", "theirs_"], "")
    last = Mark(table, "last", "", "")

    env = env_of("Command", version)
    env.reset(seed=0)
    page = table.rows(view_of(env), 1)
    kind.put(page, 0)
    kind.put(page, 2)
    new.put(page, 255)
    last.put(page, 9)
    each.enter(page, 1)
    is_old.put(page, True)
    size.put(page, 4)
    assert list(zip(table.names({}, version), bytes(page.cells), strict=True)) == list(expected.items())
    assert new.is_on(page) == (version == 1)


def test_a_purpose_item_or_subject_that_was_appended_is_offered_only_to_the_newest():
    pause, appended = Choice(PAUSE, 0, -1), Choice(versions.PURPOSES_NAMED[0], 0, -1)
    militia, part = Choice(MAKE, 0, 1), Choice(MAKE, 0, versions.ITEMS_NAMED[0])
    for kind, choices, kept in (
        (A_UNIT, [appended, pause], [pause]),
        (A_CITY, [part, militia], [militia]),
        (versions.SUBJECTS_NAMED[0], [appended, Choice(SAVE, 0, -1)], [appended]),
    ):
        assert named(Subject(kind), choices, 0) == kept
        assert named(Subject(kind), choices, versions.NEWEST) == choices


@pytest.fixture
def fewer():
    """Takes version 0 to have been released before some list had its last entries."""
    lists = (versions.KINDS_NAMED, versions.ITEMS_NAMED)
    released = [counts[0] for counts in lists]
    yield lists
    for counts, count in zip(lists, released, strict=True):
        counts[0] = count


def views_in_play(env, steps):
    info = env.reset(seed=0)[1]
    for _ in range(steps):
        if "outcome" in info:
            return
        yield view_of(env)
        info = env.step(info["expert_action"])[-1]


@pytest.mark.parametrize("version", [0, 1])
def test_a_kind_of_decision_that_an_id_cannot_name_is_not_asked(fewer, version):
    env = env_of("Empire", version, opponent="skirmish-rush")
    fewer[0][0] = STANCE
    views = [(view.decision(), view.me.has_met(1 - view.seat)) for view in views_in_play(env, 900)]
    assert views[-1][1] and ((STANCE, True) in views) == (version == 1)


@pytest.mark.parametrize("version", [0, 1])
def test_an_item_that_an_id_cannot_name_is_not_among_its_choices(fewer, version):
    env = env_of("Command", version)
    fewer[1][0] = FIRST_BUILDING
    items = {row.option for view in views_in_play(env, 60) for row in view.script().docket.rows if row.purpose == MAKE}
    assert (max(items) >= FIRST_BUILDING) == (version == 1)
