format: 1
description: Stage 1 of ppo-command, which imitates marshal on games of every size
env: Hegemon/Command-v0
game:
  - {base: duel, opponent: marshal}
  - {base: duel, opponent: classic}
  - {base: duel, opponent: skirmish-rush}
  - {base: islands, opponent: marshal}
  - {base: islands, opponent: skirmish-naval}
  - {base: modern, opponent: marshal}
  - {base: world, opponent: classic}
  - {base: world, opponent: marshal, players: [3, 5], map: {width: 48, height: 32, layout: pangaea, land: 35, wrap: false}, max_turns: 250}
shares: [3, 1, 1, 2, 1, 3, 3, 2]
steps: 4_000_000
reward: outcome
growth_bonus: 2
imitation: {share: 1, cloning: 0.4, learning_rate: 0.008}
ppo: {num_envs: 128, n_steps: 256, batch_size: 1024, n_epochs: 2, optimizer: muon, gamma: 0.997, gae_lambda: 0.9, vf_coef: 0.1}
checkpoints: 1
validation_maps: 16
