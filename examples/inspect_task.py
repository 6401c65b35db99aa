"""Hegemon as a task for Inspect: one sample is one game, and the score is the share of games won.

inspect eval examples/inspect_task.py --model PROVIDER/NAME -T maps=10
python examples/inspect_task.py     # with a scripted model, and no server
"""

import inspect
import tempfile
from collections import defaultdict

from inspect_ai import Task, eval, task
from inspect_ai.agent import as_solver, react
from inspect_ai.dataset import Sample
from inspect_ai.model import ModelOutput, get_model
from inspect_ai.scorer import Score, mean, scorer, stderr
from inspect_ai.solver import solver
from inspect_ai.tool import ToolDef
from scripted_model import ScriptedModel

import hegemon

TOOLS = ("rules", "status", "look", "decisions", "act", "delegate", "advance")
POINTS = {"win": 1.0, "draw": 0.5, "loss": 0.0}


def as_tool(method):
    """Inspect's tools are coroutines."""

    async def tool(**arguments):
        return method(**arguments)

    tool.__signature__, tool.__annotations__ = inspect.signature(method), method.__annotations__
    tool.__doc__ = method.__doc__
    return ToolDef(tool, name=method.__name__, parallel=False).as_tool()


@solver
def play(game: str, opponent: str):
    async def solve(state, generate):
        played = hegemon.TextGame(game, opponent, state.metadata["seed"])
        state.user_prompt.text = played.reset()

        async def goes_on(_):
            state.store.set("outcome", played.outcome)
            state.store.set("tally", played.tally)
            return played.outcome is None

        tools = [as_tool(getattr(played, name)) for name in TOOLS]
        return await as_solver(react(tools=tools, submit=False, on_continue=goes_on))(state, generate)

    return solve


@scorer(metrics=[mean(), stderr()])
def outcome():
    """A game that the model does not finish within the limit counts as lost."""

    async def score(state, target):
        ending = state.store.get("outcome")
        return Score(value=POINTS.get(ending, 0.0), answer=ending or "unfinished", metadata=state.store.get("tally"))

    return score


@task
def strategy(game: str = "ages", opponent: str = "classic", maps: int = 10):
    samples = [Sample(input="Play.", id=f"seed {seed}", metadata={"seed": seed}) for seed in range(maps)]
    return Task(dataset=samples, solver=play(game, opponent), scorer=outcome(), message_limit=1000)


def scripted():
    models = defaultdict(ScriptedModel)  # by game, which its first message tells

    def answer(messages, *_):
        opening = next(message for message in messages if message.role == "user")
        return ModelOutput.for_tool_call("scripted", *models[opening.id](messages[-1].text))

    return get_model("mockllm/scripted", custom_outputs=answer)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as logs:
        (log,) = eval(strategy(maps=2), model=scripted(), log_dir=logs, display="none")
        assert log.status == "success", log.error
        endings = [sample.scores["outcome"].answer for sample in log.samples]
    assert "unfinished" not in endings
    print(f"{endings}: a score of {log.results.scores[0].metrics['mean'].value:.2f}")
