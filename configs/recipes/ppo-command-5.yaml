format: 1
description: Stage 5 of ppo-command, which takes up the long games again, with marshal as an anchor
env: Hegemon/Command-v0
start_from: runs/ppo-command-4
game:
  - {base: duel, opponent: marshal}
  - {base: duel, opponent: marshal}
  - {base: duel, opponent: marshal}
  - {base: duel, opponent: skirmish-rush}
  - {base: duel, opponent: skirmish-rush}
  - {base: duel, opponent: classic}
  - {base: islands, opponent: marshal}
  - {base: islands, opponent: skirmish-naval}
  - {base: modern, opponent: marshal}
  - {base: world, opponent: classic}
  - {base: world, opponent: marshal, players: [3, 5], map: {width: 48, height: 32, layout: pangaea, land: 35, wrap: false}, max_turns: 250}
shares: [28, 12, 12, 4, 5, 5, 9, 3, 8, 8, 6]
cut_after: [200, 600, null, 300, null, null, null, null, null, null, null]
steps: 20_000_000
reward: outcome
growth_bonus: 2
imitation: {anchor: [0, 0, 0, 0, 0, 0, 0.2, 0.2, 0.3, 0.2, 0.2]}
ppo: {num_envs: 256, n_steps: 128, batch_size: 4096, n_epochs: 1, optimizer: muon, learning_rate: 0.003, gamma: 0.997, gae_lambda: 0.9, ent_coef: 0.002, barrier: 0.001}
checkpoints: 1
validation_maps: 22
