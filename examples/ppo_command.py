"""Textbook PPO on Hegemon/Command-v1, in one file, after the manner of CleanRL.

    python examples/ppo_command.py --minutes 10

It trains from scratch on `duel` against `classic`, saves its weights, and scores them on maps that it has not seen.

One line departs from the textbook: time is discounted by the turn. A turn of a large empire has many steps, so
discounting by the step shortens the agent's sight as it grows. `--discount-by step` shows what that costs.
"""

import argparse
import collections
import functools
import time

import gymnasium as gym
import numpy as np
import torch
from torch import nn

import hegemon

KEYS = ("empire", "subject", "choices")


def parse_arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", default="duel")
    parser.add_argument("--opponent", default="classic")
    parser.add_argument("--minutes", type=float, default=10, help="of training, by the clock")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--num-envs", type=int, default=128)
    parser.add_argument("--workers", type=int, default=2, help="processes that play the games")
    parser.add_argument("--num-steps", type=int, default=64)
    parser.add_argument("--minibatch-size", type=int, default=512)
    parser.add_argument("--epochs", type=int, default=1)
    parser.add_argument("--learning-rate", type=float, default=1.5e-3)
    parser.add_argument("--gamma", type=float, default=0.99)
    parser.add_argument("--discount-by", choices=("turn", "step"), default="turn")
    parser.add_argument("--gae-lambda", type=float, default=0.9)
    parser.add_argument("--clip-coef", type=float, default=0.2)
    parser.add_argument("--ent-coef", type=float, default=0.015)
    parser.add_argument("--vf-coef", type=float, default=0.5)
    parser.add_argument("--max-grad-norm", type=float, default=0.5)
    parser.add_argument("--maps", type=int, default=200, help="on which to score it at the end")
    parser.add_argument("--first-map", type=int, default=0)
    parser.add_argument("--out", default="ppo_command.pt")
    return parser.parse_args()


class Agent(nn.Module):
    """One small network scores every choice, so what it learns of one row holds for all."""

    def __init__(self, names):
        super().__init__()
        inputs = len(names["empire"]) + len(names["subject"])
        self.trunk = nn.Sequential(nn.Linear(inputs, 128), nn.LayerNorm(128), nn.ReLU())
        self.critic = nn.Sequential(nn.Linear(128, 64), nn.ReLU(), nn.Linear(64, 1))
        self.situation = nn.Linear(128, 64)
        self.facts = nn.Linear(len(names["choices"]), 64)
        self.option = names["choices"].index("option")
        self.options = nn.Embedding(256, 64)
        self.score = nn.Sequential(nn.LayerNorm(64), nn.ReLU(), nn.Linear(64, 64), nn.ReLU(), nn.Linear(64, 1))
        nn.init.normal_(self.options.weight, std=0.1)
        nn.init.normal_(self.score[-1].weight, std=0.01)

    def forward(self, observation, mask):
        """The observation is in bytes. Returns the distribution over the choices, and the value."""
        hidden = self.trunk(torch.cat([observation["empire"], observation["subject"]], 1) / 255)
        game, row = mask.nonzero(as_tuple=True)
        choices = observation["choices"][game, row]
        read = self.facts(choices / 255) + self.options(choices[:, self.option].long()) + self.situation(hidden)[game]
        logits = torch.full(mask.shape, -1e8).index_put((game, row), self.score(read).squeeze(1))
        return torch.distributions.Categorical(logits=logits, validate_args=False), self.critic(hidden).squeeze(1)


class Player(hegemon.Bot):
    """The trained agent in a contest: `hegemon evaluate ppo_command:Player:weights=ppo_command.pt`."""

    env_id = "Hegemon/Command-v1"
    env_arguments = {"dtype": "uint8"}

    def __init__(self, weights="ppo_command.pt"):
        self.weights = weights

    def reset(self, seed):
        self.chance = np.random.default_rng(seed)
        self.agent = Agent(self.observation_names)
        self.agent.load_state_dict(torch.load(self.weights))

    @classmethod
    def act_batch(cls, bots, observations, masks):
        with torch.no_grad():
            logits = bots[0].agent(as_tensors(observations), torch.as_tensor(masks))[0].logits.numpy()
        return (logits + [bot.chance.gumbel(size=masks.shape[1]) for bot in bots]).argmax(1)


def as_tensors(observation):
    return {key: torch.as_tensor(observation[key]) for key in KEYS}


def train(args):
    torch.manual_seed(args.seed)
    torch.set_num_threads(1)  # idle threads would spin on the cores that the workers need
    envs = gym.make_vec(
        "Hegemon/Command-v1",
        args.num_envs,
        workers=args.workers,
        game=args.game,
        opponent=args.opponent,
        dtype="uint8",
        expert=None,
        autoreset_mode="SameStep",
    )
    agent = Agent(envs.observation_names)
    optimizer = torch.optim.Adam(agent.parameters(), args.learning_rate, eps=1e-5, fused=True)

    shape = (args.num_steps, args.num_envs)
    seen = {key: torch.zeros(shape + envs.single_observation_space[key].shape, dtype=torch.uint8) for key in KEYS}
    masks = torch.zeros((*shape, envs.single_action_space.n), dtype=torch.bool)
    actions = torch.zeros(shape, dtype=torch.long)
    log_probs, values, rewards, dones, elapsed, advantages = torch.zeros((6, *shape))

    observation, info = envs.reset(seed=args.seed * args.num_envs)
    wins, steps, started = collections.deque([0], maxlen=500), 0, time.perf_counter()
    while (left := 1 - (time.perf_counter() - started) / (60 * args.minutes)) > 0 or not steps:
        optimizer.param_groups[0]["lr"] = args.learning_rate * max(left, 0)

        # Play.
        for step in range(args.num_steps):
            observation, masks[step] = as_tensors(observation), torch.as_tensor(info["action_mask"])
            for key in KEYS:
                seen[key][step] = observation[key]
            with torch.no_grad():
                choices, values[step] = agent(observation, masks[step])
                actions[step] = choices.sample()
                log_probs[step] = choices.log_prob(actions[step])
            observation, reward, terminated, _, info = envs.step(actions[step].numpy())
            rewards[step], dones[step] = torch.as_tensor(reward), torch.as_tensor(terminated)
            elapsed[step] = torch.as_tensor(info["turns_elapsed"]) if args.discount_by == "turn" else 1
            if terminated.any():
                wins.extend(info["final_info"]["outcome"][terminated] == "win")
        steps += args.num_steps * args.num_envs

        # Generalized advantage estimation.
        with torch.no_grad():
            next_value, advantage = agent(as_tensors(observation), torch.as_tensor(info["action_mask"]))[1], 0
        for step in reversed(range(args.num_steps)):
            discount = args.gamma ** elapsed[step] * (1 - dones[step])
            delta = rewards[step] + discount * next_value - values[step]
            advantage = advantages[step] = delta + discount * args.gae_lambda * advantage
            next_value = values[step]
        returns = advantages + values

        # Learn.
        for _ in range(args.epochs):
            for batch in torch.randperm(actions.numel()).split(args.minibatch_size):
                at = (batch // args.num_envs, batch % args.num_envs)
                choices, value = agent({key: seen[key][at] for key in KEYS}, masks[at])
                ratio = (choices.log_prob(actions[at]) - log_probs[at]).exp()
                gain = (advantages[at] - advantages[at].mean()) / (advantages[at].std() + 1e-8)
                clipped = ratio.clamp(1 - args.clip_coef, 1 + args.clip_coef)
                policy_loss = -torch.min(gain * ratio, gain * clipped).mean()
                value_loss = 0.5 * (value - returns[at]).square().mean()
                entropy = choices.entropy().mean()
                optimizer.zero_grad()
                (policy_loss + args.vf_coef * value_loss - args.ent_coef * entropy).backward()
                nn.utils.clip_grad_norm_(agent.parameters(), args.max_grad_norm)
                optimizer.step()
        if steps // actions.numel() % 40 == 0:
            print(f"{steps:>11,} steps  won {np.mean(wins):.2f} of the last games  entropy {entropy:.2f}", flush=True)

    envs.close()
    torch.save(agent.state_dict(), args.out)


if __name__ == "__main__":
    args = parse_arguments()
    train(args)
    player = functools.partial(Player, weights=args.out)
    result = hegemon.evaluate(player, args.opponent, game=args.game, maps=args.maps, seed=args.first_map)
    print("Score against {}: {:.3f} [{:.3f}, {:.3f}]".format(args.opponent, result["score"], *result["interval"]))
