format: 1
description: Stage 4 of ppo-command, which practises the opening
env: Hegemon/Command-v0
start_from: runs/ppo-command-3
game: [duel, duel]
shares: [3, 2]
cut_after: [200, null]
opponents: [marshal]
steps: 3_000_000
reward: outcome
growth_bonus: 2
ppo: {num_envs: 256, n_steps: 128, batch_size: 4096, n_epochs: 1, optimizer: muon, learning_rate: 0.004, gamma: 0.997, gae_lambda: 0.9, ent_coef: 0.003, barrier: 0.0015}
checkpoints: 1
validation_maps: 2
