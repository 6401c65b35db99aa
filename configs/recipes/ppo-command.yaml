format: 1
description: Command on games of every size. It is the last of six stages, and plays for the win more than for growth
env: Hegemon/Command-v0
start_from: runs/ppo-command-5
game:
  - {base: duel, opponent: marshal}
  - {base: duel, opponent: marshal}
  - {base: duel, opponent: marshal}
  - {base: duel, opponent: skirmish-rush}
  - {base: duel, opponent: classic}
  - {base: islands, opponent: marshal}
  - {base: modern, opponent: marshal}
  - {base: world, opponent: classic}
  - {base: world, opponent: marshal, players: [3, 5], map: {width: 48, height: 32, layout: pangaea, land: 35, wrap: false}, max_turns: 250}
shares: [36, 14, 22, 3, 5, 6, 6, 5, 3]
cut_after: [150, 500, null, null, null, null, null, null, null]
steps: 8_000_000
reward: outcome
growth_bonus: 0.5
imitation: {anchor: [0, 0, 0, 0, 0, 0.2, 0.3, 0.2, 0.2]}
ppo: {num_envs: 256, n_steps: 128, batch_size: 4096, n_epochs: 1, optimizer: muon, learning_rate: 0.0015, gamma: 0.999, gae_lambda: 0.92, ent_coef: 0.001, barrier: 0.0004}
checkpoints: 1
validation_maps: 9
