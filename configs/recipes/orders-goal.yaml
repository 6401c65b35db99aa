format: 1
description: Orders on a short preset, by imitation and then PPO; choose it with --game
env: Hegemon/Orders-v0
game: siege
reward: shaped
steps: 1_000_000
imitation: {share: 0.15, cloning: 0.3, learning_rate: 0.003}
ppo: {num_envs: 64, n_steps: 64, batch_size: 512, n_epochs: 2, learning_rate: 0.001, gamma: 0.99, gae_lambda: 0.9, ent_coef: 0.005}
checkpoints: 5
validation_maps: 200
