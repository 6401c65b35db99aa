format: 1
description: Stage 2 of ppo-command, which makes the clone try other things on duel
env: Hegemon/Command-v0
start_from: runs/ppo-command-1
game: duel
opponents: [marshal]
steps: 2_000_000
reward: outcome
growth_bonus: 2
ppo: {num_envs: 256, n_steps: 128, batch_size: 4096, n_epochs: 1, optimizer: muon, learning_rate: 0.004, gamma: 0.997, gae_lambda: 0.9, ent_coef: 0.01, barrier: 0.005}
checkpoints: 1
validation_maps: 200
