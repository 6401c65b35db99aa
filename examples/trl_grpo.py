"""Train a language model on Hegemon with TRL's GRPO. A `TextGame` is an environment as it stands.

    python examples/trl_grpo.py Qwen/Qwen3-0.6B
    python examples/trl_grpo.py     # one step with a scripted model, and no download

A whole game has to fit in the model's context, so this plays short ones.
"""

import json
import re
import sys
from functools import partial

from datasets import Dataset
from scripted_model import ScriptedModel
from tokenizers import Tokenizer, decoders, models, pre_tokenizers
from torch.nn.utils.rnn import pad_sequence
from transformers import LlamaConfig, LlamaForCausalLM, PreTrainedTokenizerFast
from trl import GRPOConfig, GRPOTrainer
from trl.chat_template_utils import qwen2_5_chat_template

import hegemon

FIRST_TRAINING_SEED = 2**21  # smaller ones are kept for measuring


def outcome(environments, **_):
    """An unfinished game is worth less than a lost one, so that the model learns to play on."""
    return [{"win": 1.0, "draw": 0.5, "loss": 0.0, None: -0.5}[game.outcome] for game in environments]


def train(model, tokenizer=None, max_turns=40, **settings):
    # Each row goes to `reset`, whose text is added to the prompt.
    rows = [{"prompt": [{"role": "user", "content": ""}], "seed": FIRST_TRAINING_SEED + n} for n in range(1000)]
    trainer = GRPOTrainer(
        model=model,
        processing_class=tokenizer,
        train_dataset=Dataset.from_list(rows),
        environment_factory=partial(hegemon.TextGame, "ages", opponent="classic", max_turns=max_turns),
        reward_funcs=outcome,
        args=GRPOConfig("runs/trl", max_completion_length=16_000, **settings),
    )
    trainer.train()
    return trainer


def scripted():
    """A tiny network of bytes that TRL can train, with `ScriptedModel` in place of its sampling."""
    alphabet = {letter: number for number, letter in enumerate(sorted(pre_tokenizers.ByteLevel.alphabet()))}
    bytewise = Tokenizer(models.BPE(alphabet, []))
    bytewise.pre_tokenizer, bytewise.decoder = pre_tokenizers.ByteLevel(add_prefix_space=False), decoders.ByteLevel()
    tokenizer = PreTrainedTokenizerFast(tokenizer_object=bytewise, eos_token="<|im_end|>", pad_token="<|pad|>")
    tokenizer.chat_template = qwen2_5_chat_template

    def answer(ids):
        model = ScriptedModel()
        for reply in re.findall(r"<\|im_start\|>user\n(.*?)<\|im_end\|>", tokenizer.decode(ids), re.DOTALL):
            name, arguments = model(reply.removesuffix("\n</tool_response>"))
        call = json.dumps({"name": name, "arguments": arguments})
        text = "Over." if "The game is over" in reply else f"<tool_call>\n{call}\n</tool_call>"
        return ids.new_tensor([*ids.tolist(), *tokenizer.encode(text + tokenizer.eos_token)])

    sizes = {"hidden_size": 8, "intermediate_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1}
    network = LlamaForCausalLM(LlamaConfig(vocab_size=len(tokenizer), max_position_embeddings=32_768, **sizes))
    network.generate = lambda input_ids, **_: pad_sequence(list(map(answer, input_ids)), True, tokenizer.pad_token_id)
    return network, tokenizer


if __name__ == "__main__" and len(sys.argv) > 1:
    train(sys.argv[1])
elif __name__ == "__main__":
    small = {"max_steps": 1, "num_generations": 2, "per_device_train_batch_size": 2, "use_cpu": True, "bf16": False}
    games = train(*scripted(), max_turns=12, save_strategy="no", report_to="none", **small).environments
    assert all(game.outcome and game.tally["own"] for game in games)
    print([(game.outcome, game.tally) for game in games])
