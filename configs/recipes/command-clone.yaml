format: 1
description: Command on duel, by imitating marshal and nothing else
env: Hegemon/Command-v1
game: duel
opponents: [classic, marshal, skirmish]
steps: 1_000_000
imitation: {share: 1, cloning: 0.5, expert: marshal, learning_rate: 0.003}
ppo: {num_envs: 256, n_steps: 64, batch_size: 256, n_epochs: 1, vf_coef: 0}
checkpoints: 2
validation_maps: 50
