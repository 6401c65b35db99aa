format: 1
description: Command on duel against classic, by PPO from scratch
env: Hegemon/Command-v1
game: duel
opponents: [classic]
steps: 2_800_000
reward: growth
network: {width: 64}
ppo: {num_envs: 64, n_steps: 128, batch_size: 1024, n_epochs: 1, optimizer: muon, learning_rate: 0.008, gamma: 0.99, gae_lambda: 0.88, ent_coef: 0.005, barrier: 0.002}
checkpoints: 2
validation_maps: 50
