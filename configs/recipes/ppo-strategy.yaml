format: 1
description: Strategy on duel, by PPO from scratch against classic and every personality but turtle
env: Hegemon/Strategy-v0
game: duel
opponents: [classic, classic, skirmish-rush, skirmish-rush, skirmish-rush, skirmish-boom, skirmish-naval]
steps: 12_000_000
ppo: {num_envs: 128, n_steps: 128, batch_size: 1024, n_epochs: 2, learning_rate: 0.001, gamma: 0.998, gae_lambda: 0.97, ent_coef: 0.003}
checkpoints: 8
validation_maps: 210
