format: 1
description: Command on duel against classic, by PPO from scratch
env: Hegemon/Command-v0
game: duel
opponents: [classic]
steps: 4_000_000
reward: growth
ppo: {num_envs: 128, n_steps: 128, batch_size: 1024, n_epochs: 1, learning_rate: 0.001, gamma: 0.99, gae_lambda: 0.9, ent_coef: 0.01}
validation_maps: 50
