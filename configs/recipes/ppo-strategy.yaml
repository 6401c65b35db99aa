format: 1
description: Strategy on duel, islands and world together, by PPO from scratch
env: Hegemon/Strategy-v0
game:
  - {base: duel, opponent: classic}
  - {base: duel, opponent: skirmish-rush}
  - {base: islands, opponent: classic}
  - {base: world, opponent: classic}
shares: [3, 1, 3, 3]
steps: 4_000_000
reward: outcome
growth_bonus: 3
ppo: {num_envs: 64, n_steps: 128, batch_size: 1024, n_epochs: 1, optimizer: muon, learning_rate: 0.005, gamma: 0.998, gae_lambda: 0.96, ent_coef: 0.002}
checkpoints: 2
validation_maps: 120
