format: 1
description: Orders on duel, by imitating classic and then PPO against it
env: Hegemon/Orders-v0
game: duel
opponents: [classic]
steps: 10_000_000
imitation: {share: 0.15, cloning: 0.15, learning_rate: 0.003}
ppo: {num_envs: 128, n_steps: 128, batch_size: 1024, n_epochs: 1, learning_rate: 0.0005, gamma: 0.999, gae_lambda: 0.97, ent_coef: 0.002}
checkpoints: 20
validation_maps: 50
