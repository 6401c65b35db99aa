"""Train on Hegemon/Orders-v0 with TorchRL's PPO loss. Its masked distribution reads the mask from the observation.

python examples/torchrl_ppo.py
"""

import torch
from tensordict.nn import TensorDictModule
from torchrl.collectors import Collector
from torchrl.envs import GymEnv, SerialEnv, check_env_specs
from torchrl.modules import MaskedCategorical, ProbabilisticActor, ValueOperator
from torchrl.objectives import ClipPPOLoss
from torchrl.objectives.value import GAE

import hegemon  # noqa: F401  (registers the ids)

GAMES, STEPS, UPDATES = 4, 512, 5
KEYS = ["decision", "empire", "local"]


def make_env(env_id: str = "Hegemon/Orders-v0") -> GymEnv:
    env = GymEnv(env_id, categorical_action_encoding=True, game="settle", mask_in_observation=True, info="numeric")
    return env.auto_register_info_dict()


class Head(torch.nn.Module):
    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.layers = torch.nn.Sequential(torch.nn.Linear(inputs, 64), torch.nn.ReLU(), torch.nn.Linear(64, outputs))

    def forward(self, decision: torch.Tensor, empire: torch.Tensor, local: torch.Tensor) -> torch.Tensor:
        return self.layers(torch.cat([decision, empire, local.flatten(-3)], -1))


if __name__ == "__main__":
    torch.manual_seed(0)
    for name in ("Strategy-v0", "Orders-v0", "Empire-v1"):
        check_env_specs(make_env(f"Hegemon/{name}"))
    envs = SerialEnv(GAMES, make_env)
    envs.set_seed(0)
    inputs = sum(envs.observation_spec[key].shape[1:].numel() for key in KEYS)
    actor = ProbabilisticActor(
        TensorDictModule(Head(inputs, envs.action_spec.n), KEYS, ["logits"]),
        in_keys={"logits": "logits", "mask": "action_mask"},
        distribution_class=lambda logits, mask: MaskedCategorical(logits, mask=mask.bool()),
        return_log_prob=True,
    )
    critic = ValueOperator(Head(inputs, 1), KEYS)
    advantage, loss = GAE(gamma=0.99, lmbda=0.95, value_network=critic), ClipPPOLoss(actor, critic)
    optimizer = torch.optim.Adam(loss.parameters(), 1e-3)
    games = 0
    for update, batch in enumerate(Collector(envs, actor, frames_per_batch=STEPS, total_frames=STEPS * UPDATES), 1):
        with torch.no_grad():
            advantage(batch)
        for _ in range(4):
            losses = loss(batch.flatten())
            optimizer.zero_grad()
            (losses["loss_objective"] + losses["loss_critic"] + losses["loss_entropy"]).backward()
            optimizer.step()
        assert not batch["next", "illegal_actions"].any(), "the mask was not applied"
        games += int(batch["next", "done"].sum())
        print(f"steps {update * STEPS}, games {games}, mean reward {batch['next', 'reward'].mean():.4f}")
    assert games, "no game ended"
