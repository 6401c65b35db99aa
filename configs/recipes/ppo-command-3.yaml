format: 1
description: Stage 3 of ppo-command, which explores less
env: Hegemon/Command-v0
start_from: runs/ppo-command-2
game: duel
opponents: [marshal]
steps: 2_500_000
reward: outcome
growth_bonus: 2
ppo: {num_envs: 256, n_steps: 128, batch_size: 4096, n_epochs: 1, optimizer: muon, learning_rate: 0.004, gamma: 0.997, gae_lambda: 0.9, ent_coef: 0.004, barrier: 0.001}
checkpoints: 1
validation_maps: 200
