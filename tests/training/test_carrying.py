"""`start_from` takes a policy to a later version of its id, on which it plays as it did and can learn what is new."""

from pathlib import Path

import gymnasium as gym
import numpy as np
import pytest
import torch
from eager import Eager
from paths import FIXTURES
from positions import IDS
from sample_games import SPACE_RACE
from tiny_recipes import tiny

from hegemon.agents import SHIPPED
from hegemon.agents.networks.architectures import build_network
from hegemon.agents.runs.checkpoints import load_checkpoint, read_run, start_from
from hegemon.configs.recipe_files import load_recipe
from hegemon.observations.layout import Layout

EMPIRE, COMMAND = IDS[2:]
SOURCES = {"command": COMMAND, "empire": EMPIRE}
RUNS = {"command": FIXTURES / "release-0.3.0" / "ppo-command", "empire": SHIPPED / "ppo-empire"}


@pytest.fixture(autouse=True)
def one_thread():
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    yield
    torch.set_num_threads(threads)


def carried(name):
    layout = Layout(SOURCES[name])
    network = build_network(layout, read_run(RUNS[name]).network)
    start_from(RUNS[name], network, layout)
    return network


def logits_of(network, observations, masks):
    batch = {key: torch.from_numpy(np.stack([each[key] for each in observations])) for key in observations[0]}
    return network(batch)[0].masked_fill(~torch.from_numpy(np.stack(masks)).bool(), -torch.inf)


def actions_of(env, mask):
    """What each legal action is, in terms that both versions share."""
    if len(mask) > 16:
        return {env.action_names["action"][action]: action for action in np.flatnonzero(mask)}
    docket = env._batch.policy_seats[0].view.script().docket
    return {(docket.subject.kind, row.purpose, row.option, row.tile): place for place, row in enumerate(docket.rows)}


@torch.no_grad()
def greedy_game(network, env_id, arguments):
    """The observation, the mask and the logit of each action at every decision, and the game's checksum."""
    env, decisions = gym.make(env_id, **arguments).unwrapped, []
    observation, info = env.reset(seed=0)
    while "outcome" not in info:
        logits = logits_of(network, [observation], [info["action_mask"]])[0]
        named = {name: float(logits[action]) for name, action in actions_of(env, info["action_mask"]).items()}
        decisions.append((observation, info["action_mask"], named))
        observation, *_, info = env.step(int(logits.argmax()))
    return decisions, info["checksum"]


@pytest.mark.parametrize("name", SOURCES)
@pytest.mark.parametrize(
    "arguments",
    [
        {"game": "duel", "max_turns": 60},
        {"game": "alliance", "max_turns": 25},
        {"game": SPACE_RACE, "opponent": Eager, "max_turns": 12},
    ],
    ids=["duel", "alliance", "space race"],
)
def test_a_carried_policy_has_the_same_logits_and_plays_the_same_game(name, arguments):
    old = load_checkpoint(RUNS[name])
    before, checksum = greedy_game(old.network, old.run.env_id, arguments)
    after, checksum_after = greedy_game(carried(name), SOURCES[name], arguments)
    assert checksum_after == checksum

    known, waiting, strays = {action for *_, named in before for action in named}, [named for *_, named in before], []
    for *_, named in after:
        if waiting and waiting[0].keys() <= named.keys():
            logits = waiting.pop(0)
            assert {action: named[action] for action in logits} == pytest.approx(logits, abs=1e-3)
        else:  # version 0 was not asked, since it had no choice
            logits = [max(named, key=named.get)]
        chances = dict(zip(named, torch.tensor([*named.values()]).softmax(0).tolist(), strict=True))
        strays.append(sum(chance for action, chance in chances.items() if action not in logits))
    assert not waiting and len(known) > 20
    assert np.mean(strays) < 1e-3


@pytest.mark.parametrize("name", SOURCES)
def test_it_can_learn_to_do_what_it_never_knew(name):
    network, layout = carried(name), Layout(SOURCES[name])
    decisions = greedy_game(network, layout.env_id, {"game": SPACE_RACE, "max_turns": 4})[0]
    observations, masks, _ = zip(*decisions, strict=True)
    if layout.interface.network == "command":
        is_new = np.stack(
            [each["choices"][:, layout.observation_names["choices"].index("part")] > 0 for each in observations]
        )
    else:
        is_new = np.stack(masks) * np.char.startswith(layout.action_names["action"], "production:SS") > 0
    places = np.flatnonzero(is_new.any(1))[:8]
    optimizer, chances = torch.optim.Adam(network.parameters(), 1e-3), []
    while len(chances) < 400 and max(chances, default=0) < 0.5:
        logs = logits_of(network, [observations[at] for at in places], [masks[at] for at in places]).log_softmax(1)
        logs = logs.masked_fill(~torch.from_numpy(is_new[places]), -torch.inf).logsumexp(1)
        chances.append(logs.exp().mean().item())
        optimizer.zero_grad()
        logs.mean().neg().backward()
        optimizer.step()
    assert chances[0] < 1e-3 and chances[-1] > 0.5


def test_a_recipe_starts_from_a_run_of_the_last_release_and_never_from_a_later_id(cli):
    old = FIXTURES / "release-0.3.0" / "command-run"
    keys = {"start_from": str(old), "network": read_run(old).network.model_dump()}
    assert cli("train", tiny(COMMAND, **keys), "--out", "run").code == 0
    new = load_checkpoint(Path("run"))
    assert new.run.env_id == COMMAND and new.network.unfamiliar.any()
    assert (
        "does not fit the network" in cli("train", tiny(COMMAND, **keys | {"network": {"width": 50}}), "--out", "a").err
    )
    assert f"was trained on {COMMAND}" in cli("train", tiny("Hegemon/Command-v0", start_from="run"), "--out", "b").err


@pytest.mark.parametrize("name", ["command-duel", "command-clone"])
def test_a_run_of_a_recipe_that_has_moved_on_resumes_on_its_own_id(name):
    today = load_recipe(name)
    begun = today.model_dump() | {"env": "Hegemon/Command-v0"}
    assert (today.env, load_recipe(name, begun).env) == (COMMAND, "Hegemon/Command-v0")
