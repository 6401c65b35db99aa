format: 1
description: Orders on duel, by imitating classic and then PPO against it
env: Hegemon/Orders-v0
game: duel
opponents: [classic]
steps: 6_000_000
growth_bonus: 10
imitation: {share: 0.15, cloning: 0.15, learning_rate: 0.003}
ppo: {num_envs: 128, n_steps: 128, batch_size: 1024, n_epochs: 1, learning_rate: 0.0005, gamma: 0.997, gae_lambda: 0.95, ent_coef: 0.002}
checkpoints: 10
validation_maps: 50
