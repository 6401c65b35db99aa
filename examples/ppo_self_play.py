"""PPO by self-play on Hegemon/Command-v1, in one file, after the manner of CleanRL.

    python examples/ppo_self_play.py --minutes 10

One network plays every seat of every game, from scratch. It is then scored, on maps that it has not seen, against its
untrained self and against a script that it has never met.

The seats of a game take turns in one row of the batch. So all that differs from `ppo_command.py` is `advantages_of`,
which goes from each decision to the next of the same seat.
"""

import argparse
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
    parser.add_argument("--script", default="classic", help="against which to score it at the end")
    parser.add_argument("--minutes", type=float, default=10, help="of training, by the clock")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--num-envs", type=int, default=128)
    parser.add_argument("--workers", type=int, default=2, help="processes that play the games")
    parser.add_argument("--num-steps", type=int, default=64)
    parser.add_argument("--minibatch-size", type=int, default=512)
    parser.add_argument("--epochs", type=int, default=1)
    parser.add_argument("--learning-rate", type=float, default=1.5e-3)
    parser.add_argument("--gamma", type=float, default=0.99, help="the discount of a turn")
    parser.add_argument("--gae-lambda", type=float, default=0.9)
    parser.add_argument("--clip-coef", type=float, default=0.2)
    parser.add_argument("--ent-coef", type=float, default=0.015)
    parser.add_argument("--vf-coef", type=float, default=0.5)
    parser.add_argument("--max-grad-norm", type=float, default=0.5)
    parser.add_argument("--maps", type=int, default=200, help="on which to score it at the end")
    parser.add_argument("--first-map", type=int, default=0)
    parser.add_argument("--out", default="ppo_self_play.pt")
    parser.add_argument("--untrained", default="ppo_self_play_untrained.pt", help="where the first weights go")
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
    """The trained agent in a contest: `hegemon evaluate ppo_self_play:Player:weights=ppo_self_play.pt`."""

    env_id = "Hegemon/Command-v1"
    env_arguments = {"dtype": "uint8"}

    def __init__(self, weights="ppo_self_play.pt"):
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


def advantages_of(args, seats, turns, values, rewards, dones):
    """Generalized advantage estimation, seat by seat. `rewards` is steps x games x seats, and the rest steps x games.

    Also says which decisions are followed by another of their seat, or by the end. The others have no advantage yet.
    """
    advantages, is_followed = torch.zeros_like(values), torch.zeros_like(dones)
    earned, next_value, next_advantage, next_turn = torch.zeros((4, *rewards.shape[1:]))
    has_next = torch.zeros(rewards.shape[1:], dtype=torch.bool)
    for step in reversed(range(len(values))):
        over, mover = dones[step], (torch.arange(values.shape[1]), seats[step])
        earned[over] = next_value[over] = next_advantage[over] = next_turn[over] = 0
        has_next[over] = True
        earned += rewards[step]
        discount = args.gamma ** (next_turn[mover] - turns[step]).clamp(min=0)
        delta = earned[mover] + discount * next_value[mover] - values[step]
        is_followed[step] = has_next[mover]
        advantages[step] = (delta + discount * args.gae_lambda * next_advantage[mover]) * is_followed[step]
        earned[mover], has_next[mover] = 0, True
        next_value[mover], next_advantage[mover], next_turn[mover] = values[step], advantages[step], turns[step]
    return advantages, is_followed


def train(args):
    torch.manual_seed(args.seed)
    torch.set_num_threads(1)  # idle threads would spin on the cores that the workers need
    envs = gym.make_vec(
        "Hegemon/Command-v1",
        args.num_envs,
        workers=args.workers,
        game=args.game,
        opponent="self",
        dtype="uint8",
        expert=None,
        autoreset_mode="SameStep",
    )
    agent = Agent(envs.observation_names)
    torch.save(agent.state_dict(), args.untrained)
    optimizer = torch.optim.Adam(agent.parameters(), args.learning_rate, eps=1e-5, fused=True)

    observation, info = envs.reset(seed=args.seed)
    shape = (args.num_steps, args.num_envs)
    seen = {key: torch.zeros(shape + envs.single_observation_space[key].shape, dtype=torch.uint8) for key in KEYS}
    masks = torch.zeros((*shape, envs.single_action_space.n), dtype=torch.bool)
    actions, seats = torch.zeros((2, *shape), dtype=torch.long)
    log_probs, values, turns = torch.zeros((3, *shape))
    rewards = torch.zeros((*shape, info["rewards"].shape[1]))
    dones = torch.zeros(shape, dtype=torch.bool)

    steps, started = 0, time.perf_counter()
    while (left := 1 - (time.perf_counter() - started) / (60 * args.minutes)) > 0 or not steps:
        optimizer.param_groups[0]["lr"] = args.learning_rate * max(left, 0)

        # Play.
        for step in range(args.num_steps):
            observation, masks[step] = as_tensors(observation), torch.as_tensor(info["action_mask"])
            seats[step], turns[step] = torch.as_tensor(info["seat"]), torch.as_tensor(info["turn"])
            for key in KEYS:
                seen[key][step] = observation[key]
            with torch.no_grad():
                choices, values[step] = agent(observation, masks[step])
                actions[step] = choices.sample()
                log_probs[step] = choices.log_prob(actions[step])
            observation, _, terminated, _, info = envs.step(actions[step].numpy())
            rewards[step], dones[step] = torch.as_tensor(info["rewards"]), torch.as_tensor(terminated)
        steps += args.num_steps * args.num_envs

        advantages, is_followed = advantages_of(args, seats, turns, values, rewards, dones)
        returns, usable = advantages + values, is_followed.nonzero()

        # Learn.
        for _ in range(args.epochs):
            for batch in usable[torch.randperm(len(usable))].tensor_split(
                max(1, actions.numel() // args.minibatch_size)
            ):
                at = batch.unbind(1)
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
            print(f"{steps:>11,} steps  mean value {values.mean():.2f}  entropy {entropy:.2f}", flush=True)

    print(f"{steps:>11,} steps in all")
    envs.close()
    torch.save(agent.state_dict(), args.out)


if __name__ == "__main__":
    args = parse_arguments()
    train(args)
    trained, untrained = (functools.partial(Player, weights=path) for path in (args.out, args.untrained))
    for name, rival in {"its untrained self": untrained, args.script: args.script}.items():
        result = hegemon.evaluate(trained, rival, game=args.game, maps=args.maps, seed=args.first_map)
        print("Score against {}: {:.3f} [{:.3f}, {:.3f}]".format(name, result["score"], *result["interval"]))
