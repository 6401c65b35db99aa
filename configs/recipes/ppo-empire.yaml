format: 1
description: Empire on duel, by imitating skirmish-rush and then PPO against classic
env: Hegemon/Empire-v0
game: duel
opponents: [classic]
steps: 9_000_000
growth_bonus: 10
imitation: {share: 0.4, cloning: 0.1, expert: skirmish-rush, learning_rate: 0.003}
ppo: {num_envs: 128, n_steps: 128, batch_size: 1024, n_epochs: 1, learning_rate: 0.0003, gamma: 0.997, gae_lambda: 0.95, ent_coef: 0.001}
checkpoints: 10
validation_maps: 50
